//! Array types have no names, so messages borrow one from a variable or a member.

use alloc::{collections::BTreeMap, format, string::String};

use spirv::Op;

use crate::binary::{Id, Instruction};
use crate::context::{Context, Ty};
use crate::error::Result;

/// By id.
type Names = BTreeMap<u32, Option<String>>;

/// Prefers a global variable, then a member, then a local variable.
pub(super) fn array_names(cx: &Context<'_>, arrays: impl Iterator<Item = Id>) -> Result<Names> {
    let mut names = Names::default();
    arrays.for_each(|id| _ = names.insert(id.0, None));
    let outline = &cx.module.outline;
    for &variable in &outline.variables {
        offer_variable(cx, &mut names, variable)?;
    }
    for &parent in outline.types.iter().filter(|ty| ty.is(Op::TypeStruct)) {
        let id = parent.defined_id()?;
        let (members, decorations) = (cx.constituents(parent)?, cx.decorations(id)?);
        for (&ty, member) in members
            .iter()
            .zip(cx.member_decorations(id, members.len())?)
        {
            offer(cx, &mut names, cx.ty(parent, Id(ty))?, || {
                Ok(match (cx.name(&decorations)?, cx.name(&member)?) {
                    (Some(parent), Some(member)) => Some(format!("{parent}.{member}")),
                    (parent, member) => parent.or(member),
                })
            })?;
        }
    }
    if names.values().any(Option::is_none) {
        for function in &outline.functions {
            // A function declares its variables in its first block.
            let mut labels = 0;
            for instruction in cx.module.instructions_from(function.start) {
                labels += usize::from(instruction.is(Op::Label));
                if labels > 1 || instruction.word_offset() == function.end {
                    break;
                }
                if instruction.is(Op::Variable) {
                    offer_variable(cx, &mut names, instruction)?;
                }
            }
        }
    }
    Ok(names)
}

fn offer_variable<'a>(
    cx: &Context<'a>,
    names: &mut Names,
    variable: Instruction<'a>,
) -> Result<()> {
    match cx.data_type(variable)? {
        Some(ty) => offer(cx, names, ty, || {
            cx.name(&cx.decorations(variable.defined_id()?)?)
        }),
        None => Ok(()),
    }
}

fn offer<'a>(
    cx: &Context<'a>,
    names: &mut Names,
    ty: Ty<'a>,
    name: impl Fn() -> Result<Option<String>>,
) -> Result<()> {
    for array in cx.peel_arrays(ty)?.0 {
        if let Some(slot @ None) = names.get_mut(&array.id.0) {
            *slot = name()?;
        }
    }
    Ok(())
}
