//! The specialization constants that the application can set.

use alloc::vec::Vec;

use spirv::Op;

use crate::binary::Instruction;
use crate::context::{Context, Kind};
use crate::error::{ErrorKind, Result};
use crate::{Scalar, SpecConstant};

/// One for each `SpecId`, ascending.
pub(super) fn spec_constants(cx: &Context<'_>) -> Result<Vec<SpecConstant>> {
    let mut all = Vec::new();
    for &instruction in &cx.module.outline.spec_constants {
        let Some((scalar, default)) = literal(cx, instruction)? else {
            continue;
        };
        let decorations = cx.decorations(instruction.defined_id()?)?;
        if let Some(id) = decorations.spec_id {
            let name = cx.name(&decorations)?;
            let constant = SpecConstant {
                id,
                name,
                scalar,
                default,
                workgroup_axis: None,
                defaults_differ: false,
            };
            all.push((constant, instruction.word_offset()));
        }
    }
    // The first of each id represents it: prefer a named one, then a number to a `bool`.
    all.sort_by_key(|(it, _)| (it.id, it.name.is_none(), it.scalar == Scalar::Bool));

    let mut merged: Vec<SpecConstant> = Vec::with_capacity(all.len());
    for (constant, offset) in all {
        match merged.last_mut() {
            Some(first) if first.id == constant.id => {
                let sizes = [first.scalar.size(), constant.scalar.size()];
                if sizes[0] != sizes[1] {
                    return Err(ErrorKind::ConflictingSpecId {
                        id: first.id,
                        sizes,
                    }
                    .at(offset));
                }
                first.defaults_differ |= first.default != constant.default;
            }
            _ => merged.push(constant),
        }
    }
    Ok(merged)
}

/// The type and bits of a scalar constant with a literal value, specializable or not.
pub(super) fn literal<'a>(
    cx: &Context<'a>,
    constant: Instruction<'a>,
) -> Result<Option<(Scalar, u64)>> {
    match constant.op() {
        Some(Op::ConstantTrue | Op::SpecConstantTrue) => Ok(Some((Scalar::Bool, 1))),
        Some(Op::ConstantFalse | Op::SpecConstantFalse) => Ok(Some((Scalar::Bool, 0))),
        Some(Op::Constant | Op::SpecConstant) => {
            let Kind::Scalar(scalar) = cx.type_of(constant)?.kind else {
                return Ok(None);
            };
            let high = if scalar.size() == 8 {
                constant.literal(1)?
            } else {
                0
            };
            let bits = u64::from(high) << 32 | u64::from(constant.literal(0)?);
            Ok(Some((scalar, scalar.truncate(bits))))
        }
        _ => Ok(None),
    }
}
