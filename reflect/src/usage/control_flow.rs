//! Which basic blocks of a function are reachable. Conditions are not evaluated, since
//! specialization and optimization must not change the answer.

use alloc::vec;

use spirv::Op;

use super::Block;
use super::scan::Scanner;
use crate::binary::Id;

impl Scanner<'_, '_> {
    pub fn switch(&mut self, selector: Id, default: u32, cases: &[u32]) {
        let module = &self.cx.module;
        let ty = module
            .definition(selector)
            .and_then(|value| module.definition(value.result_type()?));
        // A case's literal is as wide as the selector. If that is unknown, any word may be a label.
        let literal_words = match ty.filter(|ty| ty.is(Op::TypeInt)).map(|ty| ty.operands()) {
            Some(&[width, ..]) => width.div_ceil(32) as usize,
            _ => 0,
        };
        self.successors.push(default);
        self.successors
            .extend(cases.iter().skip(literal_words).step_by(literal_words + 1));
    }

    pub fn start_block(&mut self) {
        self.block = self.code.blocks.len() as u32;
        self.code.blocks.push(Block {
            function: self.code.functions.len() as u32,
            is_reachable: false,
            first_successor: self.successors.len() as u32,
        });
    }

    pub fn mark_reachable(&mut self, first_block: u32) {
        let (blocks, successors) = (self.code.blocks.as_mut_slice(), self.successors.as_slice());
        blocks[first_block as usize].is_reachable = true;
        let mut pending = vec![first_block];
        while let Some(block) = pending.pop() {
            let start = blocks[block as usize].first_successor as usize;
            let next = blocks.get(block as usize + 1);
            let end = next.map_or(successors.len(), |next| next.first_successor as usize);
            for &label in &successors[start..end] {
                if label >= self.ids {
                    continue;
                }
                // Anything but a label of this function has a lower position.
                let target = self.positions[label as usize];
                if target > first_block && !blocks[target as usize].is_reachable {
                    blocks[target as usize].is_reachable = true;
                    pending.push(target);
                }
            }
        }
    }
}
