//! Gives a function that takes images or samplers a copy for each set of variables that it gets.
//!
//! naga can pass neither a comparison sampler nor an element of an array of them. A copy names the
//! variables itself, and takes only the index of such an element.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};
use core::mem::take;

use spirv::{Op, StorageClass};

use super::Result;
use super::editor::{Editor, Inst, functions, malformed};

/// A variable, and how it is indexed.
type Origin = (u32, Index);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Index {
    None,
    /// By this constant. naga takes any parameter for non-uniform, which needs a feature.
    Constant(u32),
    /// By a parameter of this type.
    Passed(u32),
}

/// A function, and for each parameter that is an image or a sampler, where it comes from.
type Call = (u32, Vec<Option<Origin>>);

pub(super) fn specialize(editor: &mut Editor) -> Result<()> {
    let code = take(&mut editor.code);
    let functions = functions(&code);
    let mut pending: Vec<Vec<Inst>> = functions.values().map(|body| body.to_vec()).collect();
    let mut copies: BTreeMap<Call, u32> = BTreeMap::new();
    while let Some(mut body) = pending.pop() {
        for at in Vec::from_iter((0..body.len()).filter(|&at| body[at].op == Op::FunctionCall)) {
            let (callee, arguments) = (body[at].arg(0), body[at].args_from(1).to_vec());
            let sources = Vec::from_iter(
                arguments
                    .iter()
                    .map(|&argument| source(editor, &body, argument)),
            );
            if sources.iter().all(Option::is_none) {
                continue;
            }
            let call = (
                callee,
                Vec::from_iter(
                    sources
                        .iter()
                        .map(|source| source.map(|(origin, _)| origin)),
                ),
            );
            let copy = match copies.get(&call) {
                Some(&copy) => copy,
                None => {
                    let copy = copy(
                        editor,
                        functions.get(&callee).ok_or_else(malformed)?,
                        &call.1,
                    )?;
                    let id = *copies.entry(call).or_insert(copy[0].id);
                    pending.push(copy);
                    id
                }
            };
            let passed = arguments
                .iter()
                .zip(sources)
                .filter_map(|(&argument, source)| {
                    source.map_or(Some(argument), |(_, index)| index)
                });
            body[at].args = [copy].into_iter().chain(passed).collect();
        }
        editor.code.append(&mut body);
    }
    Ok(())
}

/// Where an image or a sampler, or a pointer to one, comes from, and the index to pass.
fn source(editor: &Editor, body: &[Inst], id: u32) -> Option<(Origin, Option<u32>)> {
    let definition = |id: u32| {
        editor
            .globals
            .get(&id)
            .or_else(|| body.iter().find(|inst| inst.id == id))
    };
    let (mut inst, mut index) = (definition(id)?, None);
    for _ in 0..8 {
        match (inst.op, &inst.args[..]) {
            _ if inst.is_variable_in(&[StorageClass::UniformConstant]) => {
                return Some(match index {
                    None => ((inst.id, Index::None), None),
                    Some(id) if editor.value_of(id).is_some() => {
                        ((inst.id, Index::Constant(id)), None)
                    }
                    Some(id) => ((inst.id, Index::Passed(definition(id)?.ty)), index),
                });
            }
            (Op::Load | Op::CopyObject, _) => {}
            (Op::AccessChain, &[_, only]) if index.is_none() => index = Some(only),
            _ => return None,
        }
        inst = definition(inst.arg(0))?;
    }
    None
}

fn copy(editor: &mut Editor, body: &[Inst], origins: &[Option<Origin>]) -> Result<Vec<Inst>> {
    let mut renamed: BTreeMap<u32, u32> = body
        .iter()
        .filter(|inst| inst.id != 0)
        .map(|inst| (inst.id, editor.new_id()))
        .collect();
    let (mut signature, mut start, mut origins) = (vec![body[0].ty], Vec::new(), origins.iter());
    let mut copy = Vec::new();
    for inst in body {
        editor.step(0)?;
        let id = renamed.get(&inst.id).copied().unwrap_or(0);
        if let Some(annotations) = editor.annotations.get(&inst.id).cloned() {
            editor.annotations.insert(id, annotations);
        }
        if inst.op == Op::FunctionParameter
            && let Some(&Some((mut pointer, index))) = origins.next()
        {
            let value_type = editor.pointee(inst.ty).unwrap_or(inst.ty);
            let index = match index {
                Index::None => None,
                Index::Constant(id) => Some(id),
                Index::Passed(ty) => {
                    let id = editor.new_id();
                    signature.push(ty);
                    copy.push(Inst::value(Op::FunctionParameter, ty, id, &[]));
                    Some(id)
                }
            };
            if let Some(index) = index {
                let element = editor.new_id();
                let ty = editor.pointer(StorageClass::UniformConstant as u32, value_type);
                start.push(Inst::value(Op::AccessChain, ty, element, &[pointer, index]));
                pointer = element;
            }
            if value_type == inst.ty {
                start.push(Inst::value(Op::Load, inst.ty, id, &[pointer]));
            } else {
                renamed.insert(inst.id, pointer);
            }
            continue;
        }
        match inst.op {
            Op::FunctionParameter => signature.push(inst.ty),
            // Variables must come first in a function.
            Op::Function | Op::Label | Op::Variable => {}
            _ => copy.append(&mut start),
        }
        let args = inst.args.iter().enumerate().map(|(at, &arg)| {
            renamed
                .get(&arg)
                .copied()
                .filter(|_| inst.is_id(at))
                .unwrap_or(arg)
        });
        copy.push(Inst::value(inst.op, inst.ty, id, &Vec::from_iter(args)));
    }
    let ty = editor.intern(Op::TypeFunction, 0, &signature);
    copy.first_mut().ok_or_else(malformed)?.args = vec![0, ty];
    Ok(copy)
}
