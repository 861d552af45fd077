//! Removes what no entry point reaches: naga reads everything, and may refuse it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use spirv::{Op, StorageClass};

use super::editor::{Editor, functions};

pub(super) fn run(editor: &mut Editor) {
    let functions = functions(&editor.code);
    let is_varying = |id: &u32| {
        editor
            .get(*id)
            .is_ok_and(|inst| inst.is_variable_in(&[StorageClass::Input, StorageClass::Output]))
    };
    let mut pending: Vec<u32> = (editor.entries.iter())
        .flat_map(|entry| {
            entry
                .interface
                .iter()
                .copied()
                .filter(is_varying)
                .chain([entry.function])
        })
        .collect();
    let mut live = BTreeSet::new();
    while let Some(id) = pending.pop() {
        let body = functions
            .get(&id)
            .copied()
            .or_else(|| editor.globals.get(&id).map(core::slice::from_ref));
        if let Some(body) = body
            && live.insert(id)
        {
            for inst in body {
                let ids = (0..inst.args.len())
                    .filter(|&at| inst.is_id(at))
                    .map(|at| inst.args[at]);
                pending.extend(ids.chain([inst.ty]));
            }
        }
    }

    let mut is_kept = false;
    editor.code.retain(|inst| {
        if inst.op == Op::Function {
            is_kept = live.contains(&inst.id);
        }
        is_kept
    });
    editor.order.retain(|id| live.contains(id));
    editor.globals.retain(|id, _| live.contains(id));
    let entries = &mut editor.entries;
    entries
        .iter_mut()
        .for_each(|entry| entry.interface.retain(|id| live.contains(id)));
    editor
        .modes
        .retain(|mode| entries.iter().any(|entry| entry.function == mode.arg(0)));
    let locals: BTreeSet<u32> = editor.code.iter().map(|inst| inst.id).collect();
    editor
        .annotations
        .retain(|id, _| live.contains(id) || locals.contains(id));
}
