//! The pass over function bodies.
//!
//! Like parsing, it runs unoptimized inside a macro, so the common instructions are handled with
//! slices and integers alone.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::flags::{Flags, RESOURCE, global_flags};
use super::roles::{ALL, ROLES, Role};
use super::{Code, DISCARD, EVERYWHERE, Function, INVOCATION, READ, UNKNOWN, WRITE};
use crate::binary::grammar::OPCODE_COUNT;
use crate::binary::{Id, Instruction};
use crate::context::Context;
use crate::error::Result;

impl Code {
    pub fn scan(cx: &Context<'_>) -> Result<Self> {
        let outline = &cx.module.outline;
        let mut flags = global_flags(cx)?;
        let ids = flags.len();
        let (mut origins, mut positions, mut first_flows) =
            (vec![0; ids], vec![0; ids], vec![0; ids]);
        let mut scanner = Scanner {
            cx,
            ids: ids as u32,
            flags: &mut flags,
            origins: &mut origins,
            positions: &mut positions,
            first_flows: &mut first_flows,
            code: Self::default(),
            successors: Vec::new(),
            function: 0,
            block: EVERYWHERE,
        };
        for &variable in &outline.variables {
            scanner.initializer(variable);
        }
        for instruction in &outline.unknown {
            scanner.unknown_global(instruction.operands());
        }
        for function in &outline.functions {
            scanner.function(function)?;
        }
        let code = scanner.code;
        Ok(Self {
            origins,
            positions,
            first_flows,
            ..code
        })
    }
}

pub(super) struct Scanner<'s, 'a> {
    pub cx: &'s Context<'a>,
    /// The length of the four tables below, which are indexed by id.
    pub ids: u32,
    pub flags: &'s mut [Flags],
    pub origins: &'s mut [u32],
    pub positions: &'s mut [u32],
    pub first_flows: &'s mut [u32],
    pub code: Code,
    /// The labels that the blocks of the current function branch to.
    pub successors: Vec<u32>,
    pub function: u32,
    pub block: u32,
}

impl<'a> Scanner<'_, 'a> {
    fn function(&mut self, range: &Range<usize>) -> Result<()> {
        let words = self.cx.module.words;
        let (first_touch, first_call) = (self.code.touches.len(), self.code.calls.len());
        self.function = words[range.start + 2];
        self.positions[self.function as usize] = self.code.functions.len() as u32;
        self.successors.clear();
        // The parameters get a basic block of their own, which branches to the first label.
        self.start_block();
        let first_block = self.block;

        let (mut next, end) = (range.start, range.end);
        while next < end {
            let at = next;
            let (count, opcode) = ((words[at] >> 16) as usize, (words[at] & 0xFFFF) as usize);
            next += count;
            let role = if opcode < OPCODE_COUNT {
                ROLES[opcode]
            } else {
                Role::Unknown
            };
            match role {
                Role::Inert => {}
                Role::Load if count > 3 => self.load(words[at + 1], words[at + 2], words[at + 3]),
                Role::Store if count > 2 => self.store(words[at + 1], words[at + 2]),
                Role::Derive(base) if count > 3 + base as usize => {
                    self.derive(words[at + 1], words[at + 2], words[at + 3 + base as usize]);
                }
                Role::Merge(_) if self.flags(words[at + 1]) == 0 => {}
                Role::Label => {
                    if self.block == first_block {
                        self.successors.push(words[at + 1]);
                    }
                    self.start_block();
                    self.positions[words[at + 1] as usize] = self.block;
                }
                Role::Branch if count > 1 => self.successors.push(words[at + 1]),
                _ => self.instruction(role, Instruction::at(words, at))?,
            }
        }

        self.mark_reachable(first_block);
        let (touches, calls) = (
            first_touch..self.code.touches.len(),
            first_call..self.code.calls.len(),
        );
        self.code.functions.push(Function { touches, calls });
        Ok(())
    }

    fn instruction(&mut self, role: Role, instruction: Instruction<'a>) -> Result<()> {
        let operands = instruction.operands();
        let first = |count: u8| match operands.split_at_checked(count.into()) {
            Some((ids, _)) if count != ALL => ids,
            _ => operands,
        };
        match (role, instruction.words()) {
            (Role::Touch(effects, count), _) => self.touch_all(first(count), effects),
            (Role::Merge(count), &[_, ty, result, ..]) => {
                self.define(ty, result);
                first(count)
                    .iter()
                    .for_each(|&source| self.alias(result, source));
            }
            (Role::BranchConditional, &[_, _, then, otherwise, ..]) => {
                self.successors.extend([then, otherwise])
            }
            (Role::Switch, [_, selector, default, cases @ ..]) => {
                self.switch(Id(*selector), *default, cases)
            }
            (Role::Discard, _) => self.note(INVOCATION, DISCARD),
            (Role::Parameter, &[_, ty, result, ..]) => self.define(ty, result),
            (Role::Variable, &[_, ty, result, ..]) => {
                self.define(ty, result);
                self.initializer(instruction);
            }
            (Role::Call, &[_, ty, result, callee, ref arguments @ ..]) => {
                self.define(ty, result);
                self.call(result, callee, arguments)?;
            }
            (Role::Return, &[_, value, ..]) if self.flags(value) & RESOURCE != 0 => {
                self.alias(self.function, value);
            }
            (Role::Return, [_, _, ..]) => {}
            (Role::Copy, &[_, target, source, ..]) => self.copy(target, source),
            (Role::Cast, &[_, ty, result, value, ..]) => self.cast(ty, result, value),
            (Role::Extended, &[_, _, _, set, number, ref arguments @ ..]) => {
                self.extended(set, number, arguments)
            }
            (Role::Sample, _) => self.sample(first(1)),
            (Role::Callback, _) => self.callback(instruction),
            (Role::Unknown, _) => {
                // Any operand may be the id of a resource, a callee or a branch target.
                self.note(INVOCATION, UNKNOWN);
                self.touch_all(operands, READ | WRITE);
                self.successors.extend_from_slice(operands);
            }
            _ => return Err(instruction.too_short()),
        }
        Ok(())
    }
}
