//! Drops and replaces single instructions that naga does not know.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::mem::take;

use spirv::{Capability as C, Decoration, Op, StorageClass};

use super::editor::{Editor, Inst, malformed};
use super::{Options, Result};
use crate::Stage;
use crate::binary::decode_string;

/// naga finds non-uniform indices itself.
const NEEDLESS_CAPABILITIES: [C; 6] = [
    C::DemoteToHelperInvocation,
    C::ShaderNonUniform,
    C::SampledImageArrayNonUniformIndexing,
    C::StorageImageArrayNonUniformIndexing,
    C::SampledImageArrayDynamicIndexing,
    C::StorageImageArrayDynamicIndexing,
];

const NEEDLESS_EXTENSIONS: [&str; 6] = [
    "SPV_EXT_demote_to_helper_invocation",
    "SPV_KHR_terminate_invocation",
    "SPV_GOOGLE_decorate_string",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type",
    "SPV_KHR_relaxed_extended_instruction",
];

pub(super) fn run(editor: &mut Editor, options: &Options<'_>) -> Result<()> {
    if let Some((name, stage)) = options.entry {
        editor
            .entries
            .retain(|entry| entry.name == name && Stage::from_word(entry.model) == stage);
    }
    drop_debug_information(editor);
    let debug_sets = drop_needless(editor);
    for variable in editor.variables(&[StorageClass::UniformConstant]) {
        if options.write_only.contains(&editor.place(variable.id)) {
            editor.decorate(variable.id, None, Decoration::NonReadable, &[]);
        }
    }

    let types: BTreeMap<u32, u32> = (editor.globals.values().chain(&editor.code))
        .map(|inst| (inst.id, inst.ty))
        .collect();
    for inst in take(&mut editor.code) {
        match inst.op {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if debug_sets.contains(&inst.arg(0)) => {}
            Op::TerminateInvocation => editor.push(Op::Kill, &[]),
            // naga ignores the promise, and later passes then meet one kind of chain.
            Op::InBoundsAccessChain => editor.code.push(Inst {
                op: Op::AccessChain,
                ..inst
            }),
            Op::CopyLogical => {
                let from = *types.get(&inst.arg(0)).ok_or_else(malformed)?;
                let copy = convert(editor, inst.arg(0), from, inst.ty, 0)?;
                editor
                    .code
                    .push(Inst::value(Op::CopyObject, inst.ty, inst.id, &[copy]));
            }
            _ => editor.code.push(inst),
        }
    }
    Ok(())
}

/// Leaves out what only debuggers and other tools read, and hints that naga does not. Names stay, for messages.
fn drop_debug_information(editor: &mut Editor) {
    let hints = [Decoration::NonUniform, Decoration::RelaxedPrecision].map(|it| it as u32);
    editor.sources.clear();
    editor.globals.retain(|_, inst| inst.id != 0);
    for section in [&mut editor.preamble, &mut editor.modes, &mut editor.code] {
        section.retain(|inst| !matches!(inst.op, Op::Line | Op::NoLine | Op::Nop));
    }
    for all in editor.annotations.values_mut() {
        all.retain(|it| it.is_plain() && !hints.contains(&it.number));
    }
}

/// Returns the ids of the instruction sets for debuggers.
fn drop_needless(editor: &mut Editor) -> BTreeSet<u32> {
    let mut debug_sets = BTreeSet::new();
    editor.preamble.retain(|inst| {
        let name = || {
            decode_string(&inst.args)
                .map(|(name, _)| name)
                .unwrap_or_default()
        };
        match inst.op {
            Op::Capability => NEEDLESS_CAPABILITIES
                .iter()
                .all(|&needless| needless as u32 != inst.arg(0)),
            Op::Extension => !NEEDLESS_EXTENSIONS.contains(&&*name()),
            Op::ExtInstImport
                if !matches!(&*name(), "GLSL.std.450" | "NonSemantic.DebugPrintf")
                    && (name().starts_with("NonSemantic.") || name().contains("DebugInfo")) =>
            {
                debug_sets.insert(inst.id);
                false
            }
            _ => true,
        }
    });
    debug_sets
}

/// `value` as the type `to`, which has the same parts as `from`.
fn convert(editor: &mut Editor, value: u32, from: u32, to: u32, depth: usize) -> Result<u32> {
    editor.step(depth)?;
    if from == to {
        return Ok(value);
    }
    let mut parts = Vec::new();
    for index in 0..editor.part_count(to).ok_or_else(malformed)? {
        let (from, to) = (editor.part_type(from, index)?, editor.part_type(to, index)?);
        let part = editor.emit(Op::CompositeExtract, from, &[value, index]);
        parts.push(convert(editor, part, from, to, depth + 1)?);
    }
    Ok(editor.emit(Op::CompositeConstruct, to, &parts))
}
