//! Past the end of an array in a buffer, a load gives zero and a store is dropped, as on wgpu with a
//! robust device. naga can write such tests itself, but then refuses atomics.

use std::collections::HashMap;
use std::mem::take;

use spirv_inlay_reflect::binary::spirv::{GlslStd450Op, Op, StorageClass};
use spirv_inlay_reflect::edit::Editor;

/// An index, and the last one that is in bounds.
type Clamp = [u32; 2];

/// naga must have clamped each index, so that the outermost `UMin` of one is never the shader's own.
pub(super) fn skip_outside_buffers(editor: &mut Editor) {
    let classes = [StorageClass::Uniform, StorageClass::StorageBuffer];
    let mut clamps: HashMap<u32, Clamp> = HashMap::new();
    let mut chains: HashMap<u32, Vec<Clamp>> = HashMap::new();
    // For each block that is split, the label of its last part.
    let (mut block, mut ends) = (0, HashMap::new());
    for inst in take(&mut editor.code) {
        match (inst.op, &inst.args[..]) {
            (Op::Label, _) => block = inst.id,
            (Op::ExtInst, &[_, function, index, last]) if function == GlslStd450Op::UMin as u32 => {
                clamps.insert(inst.id, [index, last]);
            }
            (Op::AccessChain, [_, indices @ ..])
                if (editor.globals.get(&inst.ty)).is_some_and(|ty| ty.is_pointer_in(&classes)) =>
            {
                let clamped = indices.iter().filter_map(|it| clamps.get(it).copied());
                chains.insert(inst.id, clamped.collect());
            }
            (op, [pointer, ..]) if matches!(op, Op::Load | Op::Store) || inst.is_atomic() => {
                if let Some(test) = chains.get(pointer).and_then(|it| in_bounds(editor, it)) {
                    let code = editor.only_if(test, true, &inst);
                    let last = code.iter().rfind(|it| it.op == Op::Label);
                    ends.insert(block, last.map_or(block, |it| it.id));
                    editor.code.extend(code);
                    continue;
                }
            }
            _ => {}
        }
        editor.code.push(inst);
    }
    for phi in editor.code.iter_mut().filter(|it| it.op == Op::Phi) {
        for parent in phi.args.iter_mut().skip(1).step_by(2) {
            *parent = ends.get(parent).copied().unwrap_or(*parent);
        }
    }
}

/// Computes whether no index was out of bounds. `None` if none can be.
fn in_bounds(editor: &mut Editor, clamps: &[Clamp]) -> Option<u32> {
    let mut test = None;
    for clamp in clamps {
        let bool = editor.bool();
        let fits = editor.emit(Op::ULessThanEqual, bool, clamp);
        test = Some(test.map_or(fits, |all| editor.emit(Op::LogicalAnd, bool, &[all, fits])));
    }
    test
}
