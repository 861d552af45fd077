//! Reshapes the control flow that naga misreads.

mod function;
mod helpers;
mod spill;
mod switches;

use alloc::vec::Vec;
use core::mem::take;

use spirv::Op;

use super::Result;
use super::editor::{Editor, Inst};
use function::Function;
use helpers::Helpers;

pub(super) fn rewrite(editor: &mut Editor) -> Result<()> {
    let helpers = Helpers::of(editor)?;
    let code = take(&mut editor.code);
    for body in code.split_inclusive(|inst| inst.op == Op::FunctionEnd) {
        let mut function = Function::read(editor, body)?;
        switches::rewrite(editor, &mut function)?;
        function.expand(editor, |editor, inst| match inst.op {
            Op::AtomicCompareExchange => Some(retried(editor, inst)),
            _ => None,
        });
        spill::for_continue_constructs(editor, &mut function)?;
        helpers.rewrite(editor, &mut function);
        function.write(editor);
    }
    Ok(())
}

/// naga's compare-and-swap is weak: on Metal it may fail though the values are equal. So it is
/// repeated until it has swapped, or has found another value.
fn retried(editor: &mut Editor, swap: &Inst) -> Vec<Inst> {
    let [header, body, again, merge, swapped, differs, is_done] = [(); 7].map(|()| editor.new_id());
    let ty = editor.bool();
    let test = |op: Op, id: u32, args: [u32; 2]| Inst::value(op, ty, id, &args);
    Vec::from([
        Inst::new(Op::Branch, &[header]),
        Inst::label(header),
        Inst::new(Op::LoopMerge, &[merge, again, 0]),
        Inst::new(Op::Branch, &[body]),
        Inst::label(body),
        swap.clone(),
        // The marker.
        test(Op::IEqual, swapped, [swap.id, swap.id]),
        test(Op::INotEqual, differs, [swap.id, swap.arg(5)]),
        test(Op::LogicalOr, is_done, [swapped, differs]),
        Inst::new(Op::Branch, &[again]),
        Inst::label(again),
        Inst::new(Op::BranchConditional, &[is_done, merge, header]),
        Inst::label(merge),
    ])
}
