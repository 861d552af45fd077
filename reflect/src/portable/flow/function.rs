//! A function as blocks that can be split and rewired.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use core::mem::{replace, take};

use spirv::Op;

use crate::portable::Result;
use crate::portable::editor::{Editor, Inst, malformed};

/// It has no `OpPhi`, so an edge can move. A loop's header holds no code, so any code can be split.
pub(super) struct Function {
    /// Up to its first label.
    pub head: Vec<Inst>,
    entry: u32,
    /// The local variables that were added.
    variables: Vec<Inst>,
    /// By label, and without it.
    pub blocks: BTreeMap<u32, Vec<Inst>>,
}

/// The positions of the labels among the operands of a block's last instruction.
pub(super) fn targets(last: &Inst) -> Vec<usize> {
    let positions = 0..last.args.len();
    Vec::from_iter(positions.filter(|at| match last.op {
        Op::Branch => true,
        Op::BranchConditional => matches!(at, 1 | 2),
        Op::Switch => at % 2 == 1,
        _ => false,
    }))
}

/// The merge block and the continue target that `block` declares.
pub(super) fn declared(block: &[Inst]) -> &[u32] {
    let (merge, count) = match block {
        [.., merge, _] if merge.op == Op::LoopMerge => (merge, 2),
        [.., merge, _] if merge.op == Op::SelectionMerge => (merge, 1),
        _ => return &[],
    };
    merge.args.get(..count).unwrap_or_default()
}

/// The labels that `block` declares, and then its branch targets, the last first.
pub(super) fn successors(block: &[Inst]) -> Vec<u32> {
    let branches = (block.last().into_iter())
        .flat_map(|last| targets(last).into_iter().rev().map(|at| last.args[at]));
    declared(block).iter().copied().chain(branches).collect()
}

pub(super) fn retarget(block: &mut [Inst], from: u32, to: u32) {
    if let Some(last) = block.last_mut() {
        for at in targets(last) {
            if last.args[at] == from {
                last.args[at] = to;
            }
        }
    }
}

impl Function {
    pub fn read(editor: &mut Editor, body: &[Inst]) -> Result<Self> {
        let start = body.iter().position(|inst| inst.op == Op::Label);
        let (head, code) = body.split_at(start.ok_or_else(malformed)?);
        let mut function = Self {
            head: head.into(),
            entry: code[0].id,
            variables: Vec::new(),
            blocks: BTreeMap::new(),
        };
        function.add(
            code.iter()
                .filter(|inst| inst.op != Op::FunctionEnd)
                .cloned(),
        );
        function.replace_phis(editor)?;
        function.empty_loop_headers(editor);
        // naga lets a case fall through unless its last statement leaves.
        let result = body[0].ty;
        for last in function.blocks.values_mut().filter_map(|it| it.last_mut()) {
            if last.op == Op::Unreachable {
                *last = match editor.get(result)?.op {
                    Op::TypeVoid => Inst::new(Op::Return, &[]),
                    _ => Inst::new(
                        Op::ReturnValue,
                        &[editor.intern(Op::ConstantNull, result, &[])],
                    ),
                };
            }
        }
        Ok(function)
    }

    /// `code` starts with a label.
    pub fn add(&mut self, code: impl IntoIterator<Item = Inst>) {
        let mut label = 0;
        for inst in code {
            match inst.op {
                Op::Label => label = inst.id,
                _ => self.blocks.entry(label).or_default().push(inst),
            }
        }
    }

    /// Declares a local variable.
    pub fn variable(&mut self, editor: &mut Editor, ty: u32) -> u32 {
        self.variables.push(editor.new_local(ty));
        self.variables[self.variables.len() - 1].id
    }

    /// Adds `inst` to the block `label`, before it branches.
    pub fn append(&mut self, label: u32, inst: Inst) -> Result<()> {
        let block = self.blocks.get_mut(&label).ok_or_else(malformed)?;
        let end = block.len() - if declared(block).is_empty() { 1 } else { 2 };
        block.insert(end, inst);
        Ok(())
    }

    /// Each becomes a variable that its predecessors store to, as in naga itself.
    fn replace_phis(&mut self, editor: &mut Editor) -> Result<()> {
        let (mut blocks, mut stores) = (take(&mut self.blocks), Vec::new());
        for phi in (blocks.values_mut().flatten()).filter(|inst| inst.op == Op::Phi) {
            let variable = self.variable(editor, phi.ty);
            let pairs = replace(&mut phi.args, vec![variable]);
            stores.extend(pairs.chunks_exact(2).map(|it| (it[1], [variable, it[0]])));
            phi.op = Op::Load;
        }
        self.blocks = blocks;
        (stores.into_iter())
            .try_for_each(|(label, it)| self.append(label, Inst::new(Op::Store, &it)))
    }

    fn empty_loop_headers(&mut self, editor: &mut Editor) {
        let mut added = Vec::new();
        for (&label, block) in &mut self.blocks {
            if declared(block).len() != 2 {
                continue;
            }
            let (mut merge, rest) = (block.remove(block.len() - 2), editor.new_id());
            // A loop of one block gets a continue target of its own.
            if merge.args[1] == label {
                merge.args[1] = editor.new_id();
                retarget(block, label, merge.args[1]);
                added.extend([Inst::label(merge.args[1]), Inst::new(Op::Branch, &[label])]);
            }
            added.push(Inst::label(rest));
            added.extend(replace(block, vec![merge, Inst::new(Op::Branch, &[rest])]));
        }
        self.add(added);
    }

    /// Puts the code that `expand` gives, which may start new blocks, in an instruction's place.
    pub fn expand(
        &mut self,
        editor: &mut Editor,
        mut expand: impl FnMut(&mut Editor, &Inst) -> Option<Vec<Inst>>,
    ) {
        for (label, block) in take(&mut self.blocks) {
            let mut code = vec![Inst::label(label)];
            for inst in block {
                match expand(editor, &inst) {
                    Some(expanded) => code.extend(expanded),
                    None => code.push(inst),
                }
            }
            self.add(code);
        }
    }

    /// The labels that `start` leads to without passing one of `ends`. Every construct comes before its
    /// merge block, as naga expects.
    pub fn region(&self, start: u32, ends: &[u32]) -> Vec<u32> {
        let (mut seen, mut finished) = (BTreeSet::from_iter(ends.iter().copied()), Vec::new());
        let mut pending = vec![(start, false)];
        while let Some((label, is_finished)) = pending.pop() {
            if is_finished {
                finished.push(label);
            } else if let (Some(block), true) = (self.blocks.get(&label), seen.insert(label)) {
                pending.push((label, true));
                pending.extend(successors(block).into_iter().rev().map(|it| (it, false)));
            }
        }
        finished.reverse();
        finished
    }

    /// The labels of the blocks that the entry leads to.
    pub fn labels(&self) -> Vec<u32> {
        self.region(self.entry, &[])
    }

    pub fn write(mut self, editor: &mut Editor) {
        editor.code.append(&mut self.head);
        for label in self.labels() {
            editor.code.push(Inst::label(label));
            editor.code.append(&mut self.variables);
            editor
                .code
                .extend(self.blocks.remove(&label).into_iter().flatten());
        }
        editor.push(Op::FunctionEnd, &[]);
    }
}
