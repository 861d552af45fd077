//! Splits each combined image sampler into an image, which keeps its id, and a sampler.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, vec::Vec};
use core::mem::take;

use spirv::{Decoration, Op, StorageClass};

use super::editor::{Editor, Inst};
use super::{Result, SAMPLER_BINDING_SHIFT};

pub(super) fn split(editor: &mut Editor) -> Result<()> {
    let halves = split_types(editor);
    // For the id of each image: its sampler, and the type of the two together.
    let mut twins: BTreeMap<u32, (u32, u32)> = BTreeMap::new();
    let variables = editor.variables(&[StorageClass::UniformConstant]);
    let (samplers, images): (Vec<&Inst>, Vec<&Inst>) = variables
        .iter()
        .partition(|variable| is_sampler(editor, variable.ty));
    let taken: BTreeSet<(u32, u32)> = images.iter().map(|image| editor.place(image.id)).collect();
    let shift = |editor: &mut Editor, sampler: u32, (set, binding): (u32, u32)| {
        editor.decorate(sampler, None, Decoration::DescriptorSet, &[set]);
        editor.decorate(
            sampler,
            None,
            Decoration::Binding,
            &[binding.saturating_add(SAMPLER_BINDING_SHIFT)],
        );
    };
    // An image and a sampler at one binding are a combined descriptor too.
    for sampler in samplers {
        let place = editor.place(sampler.id);
        if taken.contains(&place) {
            shift(editor, sampler.id, place);
        }
    }
    for variable in images {
        let Some(&[image_type, sampler_type]) = halves.get(&variable.ty) else {
            continue;
        };
        editor.redeclare(Inst::value(
            Op::Variable,
            image_type,
            variable.id,
            &variable.args,
        ));
        let sampler = editor.declare(Op::Variable, sampler_type, &[variable.arg(0)]);
        shift(editor, sampler, editor.place(variable.id));
        if let Some(name) = editor.name(variable.id, None) {
            editor.set_name(sampler, &format!("{name}_sampler"));
        }
        for entry in editor
            .entries
            .iter_mut()
            .filter(|entry| entry.interface.contains(&variable.id))
        {
            entry.interface.push(sampler);
        }
        twins.insert(variable.id, (sampler, variable.ty));
    }
    for inst in take(&mut editor.code) {
        rewrite(editor, inst, &halves, &mut twins)?;
    }
    Ok(())
}

/// For each type that is, repeats or points to a combined sampler: the same for its two halves.
fn split_types(editor: &mut Editor) -> BTreeMap<u32, [u32; 2]> {
    let mut halves: BTreeMap<u32, [u32; 2]> = BTreeMap::new();
    for ty in Vec::from_iter(editor.declarations().cloned()) {
        let at = usize::from(ty.op == Op::TypePointer);
        let split = match (ty.op, halves.get(&ty.arg(at))) {
            (Op::TypeSampledImage, _) => [ty.arg(0), editor.intern(Op::TypeSampler, 0, &[])],
            (Op::TypePointer | Op::TypeArray | Op::TypeRuntimeArray, Some(inner)) => {
                inner.map(|inner| {
                    let args = [&ty.args[..at], &[inner], ty.args_from(at + 1)].concat();
                    editor.intern(ty.op, 0, &args)
                })
            }
            _ => continue,
        };
        halves.insert(ty.id, split);
    }
    halves
}

fn is_sampler(editor: &Editor, pointer: u32) -> bool {
    let Ok(ty) = editor.pointee(pointer).and_then(|ty| editor.get(ty)) else {
        return false;
    };
    let is_array = matches!(ty.op, Op::TypeArray | Op::TypeRuntimeArray);
    ty.op == Op::TypeSampler
        || (is_array
            && editor
                .get(ty.arg(0))
                .is_ok_and(|element| element.op == Op::TypeSampler))
}

fn rewrite(
    editor: &mut Editor,
    mut inst: Inst,
    halves: &BTreeMap<u32, [u32; 2]>,
    twins: &mut BTreeMap<u32, (u32, u32)>,
) -> Result<()> {
    let twin = twins.get(&inst.arg(0)).copied();
    match (inst.op, halves.get(&inst.ty), twin) {
        (
            Op::Load | Op::AccessChain | Op::CopyObject,
            Some(&[image_type, sampler_type]),
            Some((sampler, _)),
        ) => {
            let args = [&[sampler], inst.args_from(1)].concat();
            editor
                .code
                .push(Inst::value(inst.op, image_type, inst.id, &inst.args));
            let sampler = editor.emit(inst.op, sampler_type, &args);
            twins.insert(inst.id, (sampler, inst.ty));
            return Ok(());
        }
        (Op::SampledImage | Op::CopyObject | Op::FunctionParameter, Some(_), _) => {}
        (_, Some(_), _) => {
            return Err(
                "stores, returns or chooses a combined sampler at run time, which wgpu cannot"
                    .into(),
            );
        }
        // These alone take a sampled image, which must be made in the block that uses it.
        (op, _, Some((sampler, combined))) if samples(op) && !inst.args.is_empty() => {
            inst.args[0] = editor.emit(Op::SampledImage, combined, &[inst.arg(0), sampler])
        }
        _ => {}
    }
    editor.code.push(inst);
    Ok(())
}

fn samples(op: Op) -> bool {
    let ranges = [
        Op::ImageSampleImplicitLod..=Op::ImageSampleProjDrefExplicitLod,
        Op::ImageGather..=Op::ImageDrefGather,
        Op::Image..=Op::Image,
        Op::ImageQueryLod..=Op::ImageQueryLod,
        Op::ImageSparseSampleImplicitLod..=Op::ImageSparseDrefGather,
    ];
    ranges.iter().any(|range| range.contains(&op))
}
