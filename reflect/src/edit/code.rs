//! Makes the instructions of functions.

use alloc::{vec, vec::Vec};

use spirv::Op;

use super::{Editor, Inst};

impl Editor {
    /// An instruction with a new id, which is not yet in the module.
    pub fn new_value(&mut self, op: Op, ty: u32, args: &[u32]) -> Inst {
        Inst::value(op, ty, self.new_id(), args)
    }

    /// Appends an instruction with a result to the code.
    pub fn emit(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let id = self.new_id();
        self.code.push(Inst::value(op, ty, id, args));
        id
    }

    /// Appends an instruction without a result to the code.
    pub fn push(&mut self, op: Op, args: &[u32]) {
        self.code.push(Inst::new(op, args));
    }

    /// Code that runs `inst` if `test` is `when`. Otherwise its result is zero.
    ///
    /// It ends the current block and starts another, so an `OpPhi` that names the block is outdated.
    pub fn only_if(&mut self, test: u32, when: bool, inst: &Inst) -> Vec<Inst> {
        let [run, skip, merge, result] = [(); 4].map(|()| self.new_id());
        let [yes, no] = if when { [run, skip] } else { [skip, run] };
        let id = if inst.id == 0 { 0 } else { result };
        let mut code = vec![
            Inst::new(Op::SelectionMerge, &[merge, 0]),
            Inst::new(Op::BranchConditional, &[test, yes, no]),
            Inst::label(run),
            Inst::value(inst.op, inst.ty, id, &inst.args),
        ];
        if inst.op != Op::Kill {
            code.push(Inst::new(Op::Branch, &[merge]));
        }
        code.extend([
            Inst::label(skip),
            Inst::new(Op::Branch, &[merge]),
            Inst::label(merge),
        ]);
        if inst.id != 0 {
            let zero = self.intern(Op::ConstantNull, inst.ty, &[]);
            let values = [result, run, zero, skip];
            code.push(Inst::value(Op::Phi, inst.ty, inst.id, &values));
        }
        code
    }
}
