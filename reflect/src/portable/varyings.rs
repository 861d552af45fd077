//! Gives each location of an input or output a variable of its own.
//!
//! A block, struct, array or matrix becomes a private variable, and a new entry function copies it
//! from or to its parts, around a call of the old one.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};
use core::mem::take;

use spirv::StorageClass::{Input, Output, Private};
use spirv::{BuiltIn, Decoration, ExecutionModel, Op};

use super::Result;
use super::editor::{Editor, Inst, malformed};
use super::number::Kind;

/// What a part has if any of the things around it does.
const INHERITED: [Decoration; 7] = [
    Decoration::Flat,
    Decoration::NoPerspective,
    Decoration::Centroid,
    Decoration::Sample,
    Decoration::Invariant,
    Decoration::Index,
    Decoration::Component,
];

/// A scalar or a vector in a variable, or on the way there.
#[derive(Clone)]
struct Part {
    ty: u32,
    /// The ids of the indices that lead to it.
    path: Vec<u32>,
    name: String,
    decorations: Vec<(Decoration, u32)>,
}

/// A composite variable, with the new variable of each of its parts.
struct Split {
    is_input: bool,
    parts: Vec<(u32, Part)>,
}

pub(super) fn split(editor: &mut Editor) -> Result<()> {
    let mut splits = BTreeMap::new();
    for variable in editor.variables(&[Input, Output]) {
        let ty = editor.pointee(variable.ty)?;
        let is_built_in = [(variable.id, None), (ty, Some(0))]
            .iter()
            .any(|&(id, member)| editor.decoration(id, member, Decoration::BuiltIn).is_some());
        // It is an array here, and a scalar in WGSL.
        if editor.decoration(variable.id, None, Decoration::BuiltIn)
            == Some(BuiltIn::SampleMask as u32)
        {
            return Err(editor.unsupported("SampleMask"));
        }
        let is_per_vertex = editor
            .decoration(variable.id, None, Decoration::PerVertexKHR)
            .is_some();
        if !is_built_in && !is_per_vertex && is_composite(editor, ty)? {
            splits.insert(variable.id, split_variable(editor, &variable, ty)?);
        }
    }
    let mut private: BTreeSet<u32> = splits.keys().copied().collect();
    for mut inst in take(&mut editor.code) {
        if matches!(inst.op, Op::AccessChain | Op::CopyObject) && private.contains(&inst.arg(0)) {
            inst.ty = editor.pointer(Private as u32, editor.pointee(inst.ty)?);
            private.insert(inst.id);
        }
        editor.code.push(inst);
    }
    for index in 0..editor.entries.len() {
        wrap(editor, index, &splits)?;
        flatten_integers(editor, index)?;
    }
    Ok(())
}

fn is_composite(editor: &Editor, ty: u32) -> Result<bool> {
    Ok(matches!(
        editor.get(ty)?.op,
        Op::TypeStruct | Op::TypeArray | Op::TypeMatrix
    ))
}

fn split_variable(editor: &mut Editor, variable: &Inst, ty: u32) -> Result<Split> {
    let whole = Part {
        ty,
        path: Vec::new(),
        name: editor.name(variable.id, None).unwrap_or_default(),
        decorations: Vec::new(),
    };
    let mut split = Split {
        is_input: variable.is_variable_in(&[Input]),
        parts: Vec::new(),
    };
    add_parts(editor, whole, Some((variable.id, None)), &mut 0, &mut split)?;
    editor.undecorate(
        variable.id,
        &[&INHERITED[..], &[Decoration::Location]].concat(),
    );
    editor.undecorate(ty, &[Decoration::Block]);
    let pointer = editor.pointer(Private as u32, ty);
    let args = [&[Private as u32], variable.args_from(1)].concat();
    editor.redeclare(Inst::value(Op::Variable, pointer, variable.id, &args));
    Ok(split)
}

/// `decorated` is the variable, or the struct and member, whose decorations apply to `part`.
fn add_parts(
    editor: &mut Editor,
    mut part: Part,
    decorated: Option<(u32, Option<u32>)>,
    location: &mut u32,
    split: &mut Split,
) -> Result<()> {
    editor.step(part.path.len())?;
    if let Some((id, member)) = decorated {
        *location = editor
            .decoration(id, member, Decoration::Location)
            .unwrap_or(*location);
        part.decorations.extend(
            INHERITED
                .iter()
                .filter_map(|&kind| Some((kind, editor.decoration(id, member, kind)?))),
        );
    }
    if is_composite(editor, part.ty)? {
        let is_struct = editor.get(part.ty)?.op == Op::TypeStruct;
        for index in 0..editor.part_count(part.ty).ok_or_else(malformed)? {
            let mut inner = Part {
                ty: editor.part_type(part.ty, index)?,
                ..part.clone()
            };
            inner.path.push(editor.constant(index));
            inner.name = match editor.name(part.ty, Some(index)) {
                Some(member) if part.name.is_empty() => member,
                Some(member) => format!("{}.{member}", part.name),
                None => format!("{}[{index}]", part.name),
            };
            add_parts(
                editor,
                inner,
                is_struct.then_some((part.ty, Some(index))),
                location,
                split,
            )?;
        }
        return Ok(());
    }

    let class = if split.is_input { Input } else { Output } as u32;
    let pointer = editor.pointer(class, part.ty);
    let variable = editor.declare(Op::Variable, pointer, &[class]);
    editor.set_name(variable, &part.name);
    editor.decorate(variable, None, Decoration::Location, &[*location]);
    for &(kind, operand) in &part.decorations {
        let has_operand = matches!(kind, Decoration::Index | Decoration::Component);
        editor.decorate(variable, None, kind, &[operand][..usize::from(has_operand)]);
    }
    let is_wide = (editor.number(part.ty)).is_ok_and(|it| it.width == 64 && it.len > 2);
    *location = location.saturating_add(1 + u32::from(is_wide));
    split.parts.push((variable, part));
    Ok(())
}

fn wrap(editor: &mut Editor, index: usize, splits: &BTreeMap<u32, Split>) -> Result<()> {
    let (old, interface) = (
        editor.entries[index].function,
        editor.entries[index].interface.clone(),
    );
    let own: Vec<(u32, &Split)> = interface
        .iter()
        .filter_map(|id| Some((*id, splits.get(id)?)))
        .collect();
    if own.is_empty() {
        return Ok(());
    }
    let function = editor.begin_function();
    for inputs in [true, false] {
        for (whole, split) in own.iter().filter(|(_, split)| split.is_input == inputs) {
            for (variable, part) in &split.parts {
                editor.step(0)?;
                let pointer = editor.pointer(Private as u32, part.ty);
                let inner = editor.emit(
                    Op::AccessChain,
                    pointer,
                    &[&[*whole], &part.path[..]].concat(),
                );
                let (from, to) = if inputs {
                    (*variable, inner)
                } else {
                    (inner, *variable)
                };
                let value = editor.emit(Op::Load, part.ty, &[from]);
                editor.push(Op::Store, &[to, value]);
            }
        }
        if inputs {
            editor.call(old);
        }
    }
    editor.push(Op::Return, &[]);
    editor.push(Op::FunctionEnd, &[]);

    let modes = editor.modes.iter().filter(|mode| mode.arg(0) == old);
    let modes = Vec::from_iter(
        modes.map(|mode| Inst::new(mode.op, &[&[function], mode.args_from(1)].concat())),
    );
    editor.modes.extend(modes);
    let lists_private = editor.lists_all_variables();
    let entry = &mut editor.entries[index];
    entry.function = function;
    entry
        .interface
        .retain(|id| lists_private || !splits.contains_key(id));
    entry.interface.extend(
        own.iter()
            .flat_map(|(_, split)| &split.parts)
            .map(|(variable, _)| variable),
    );
    Ok(())
}

/// naga wants `flat` on every integer between the stages, and Vulkan only on some.
fn flatten_integers(editor: &mut Editor, index: usize) -> Result<()> {
    let is_vertex = editor.entries[index].model == ExecutionModel::Vertex as u32;
    for id in editor.entries[index].interface.clone() {
        let (variable, has) = (editor.get(id)?, |kind: Decoration| {
            editor.decoration(id, None, kind).is_some()
        });
        if variable.is_variable_in(&[if is_vertex { Output } else { Input }])
            && has(Decoration::Location)
            && !has(Decoration::Flat)
            && (editor.number(editor.pointee(variable.ty)?))
                .is_ok_and(|it| matches!(it.kind, Kind::Signed | Kind::Unsigned))
        {
            editor.decorate(id, None, Decoration::Flat, &[]);
        }
    }
    Ok(())
}
