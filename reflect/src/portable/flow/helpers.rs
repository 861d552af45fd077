//! Demotion to a helper invocation, which naga does not have.
//!
//! A killed invocation gives its neighbours no derivatives. So where the code takes any, a demotion
//! only sets a flag. The flag stops all writes to memory, and kills at the end of the entry point.

use alloc::{collections::BTreeSet, vec};

use spirv::{Op, StorageClass};

use super::function::Function;
use crate::portable::Result;
use crate::portable::editor::{Editor, Inst};

pub(super) struct Helpers {
    /// The variable that says whether the invocation is demoted, if the kill must wait.
    flag: Option<u32>,
    /// The pointers into buffers.
    in_buffers: BTreeSet<u32>,
}

fn takes_derivative(op: Op) -> bool {
    use Op::*;
    (DPdx..=FwidthCoarse).contains(&op)
        || matches!(
            op,
            ImageSampleImplicitLod
                | ImageSampleDrefImplicitLod
                | ImageSampleProjImplicitLod
                | ImageSampleProjDrefImplicitLod
        )
}

impl Helpers {
    pub fn of(editor: &mut Editor) -> Result<Self> {
        let ops = || editor.code.iter().map(|inst| inst.op);
        let waits =
            ops().any(|op| op == Op::DemoteToHelperInvocation) && ops().any(takes_derivative);
        let classes = [StorageClass::Uniform, StorageClass::StorageBuffer];
        let is_in_buffer = |inst: &&Inst| {
            editor
                .get(inst.ty)
                .is_ok_and(|ty| ty.is_pointer_in(&classes))
        };
        let pointers = editor.code.iter().filter(is_in_buffer);
        let mut helpers = Self {
            flag: None,
            in_buffers: pointers.map(|inst| inst.id).collect(),
        };
        if waits {
            let bool = editor.bool();
            let no = editor.intern(Op::ConstantFalse, bool, &[]);
            helpers.flag = Some(editor.private_variable(no)?);
        }
        Ok(helpers)
    }

    pub fn rewrite(&self, editor: &mut Editor, function: &mut Function) {
        let id = function.head.first().map(|inst| inst.id);
        let is_entry = editor.entries.iter().any(|entry| {
            Some(entry.function) == id && entry.model == spirv::ExecutionModel::Fragment as u32
        });
        let kill = Inst::new(Op::Kill, &[]);
        function.expand(editor, |editor, inst| {
            let demotes = inst.op == Op::DemoteToHelperInvocation;
            if !demotes && self.flag.is_none() {
                return None;
            }
            let bool = editor.bool();
            let yes = editor.intern(Op::ConstantTrue, bool, &[]);
            // Unlike a demotion, a kill ends its block.
            let Some(flag) = self.flag else {
                return Some(editor.only_if(yes, true, &kill));
            };
            let (when, guarded) = match inst.op {
                _ if demotes => return Some(vec![Inst::new(Op::Store, &[flag, yes])]),
                Op::Return if is_entry => (true, &kill),
                _ if self.writes(inst) => (false, inst),
                _ => return None,
            };
            let load = editor.new_value(Op::Load, bool, &[flag]);
            let mut code = editor.only_if(load.id, when, guarded);
            code.insert(0, load);
            code.extend(when.then(|| inst.clone()));
            Some(code)
        });
    }

    fn writes(&self, inst: &Inst) -> bool {
        inst.op == Op::ImageWrite
            || ((inst.op == Op::Store || inst.is_atomic())
                && self.in_buffers.contains(&inst.arg(0)))
    }
}
