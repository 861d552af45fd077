//! The blocks that code reaches through a descriptor heap. They have no variable.

use alloc::{collections::BTreeSet, vec::Vec};

use spirv::{Capability, Op, StorageClass};

use crate::binary::Id;
use crate::context::{Context, Kind, Ty};
use crate::error::Result;

/// Every block that is no variable's type, and whether it is read as a uniform buffer.
pub(super) fn blocks<'a>(cx: &Context<'a>) -> Result<Vec<(Ty<'a>, bool)>> {
    let outline = &cx.module.outline;
    let mut capabilities = outline.capabilities.iter();
    if !capabilities.any(|found| found.operands() == [Capability::DescriptorHeapEXT as u32]) {
        return Ok(Vec::new());
    }
    let mut declared = BTreeSet::new();
    for &variable in &outline.variables {
        if let Some(ty) = cx.data_type(variable)? {
            declared.insert(cx.peel_arrays(ty)?.1.id);
        }
    }
    let (uniform, mut blocks) = (uniform_types(cx)?, Vec::new());
    for &at in outline.types.iter().filter(|at| at.is(Op::TypeStruct)) {
        let ty = cx.declared(at)?;
        let decorations = cx.decorations(ty.id)?;
        if decorations.is_block() && !declared.contains(&ty.id) {
            blocks.push((ty, decorations.block && uniform.contains(&ty.id)));
        }
    }
    Ok(blocks)
}

/// The types behind `Uniform` pointers. An untyped pointer gets one where it is used.
fn uniform_types(cx: &Context<'_>) -> Result<BTreeSet<Id>> {
    let mut types = BTreeSet::new();
    for at in cx.module.instructions() {
        cx.spend(1)?;
        let (pointer, used_as) = match at.op() {
            Some(Op::BufferPointerEXT) => (Some(at), None),
            Some(Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR) => {
                (Some(at), Some(at.id(0)?))
            }
            Some(Op::Load) => (cx.module.definition(at.id(0)?), at.result_type()),
            _ => continue,
        };
        if let Some(pointer) = pointer
            && let Kind::Pointer {
                class: Some(StorageClass::Uniform),
                pointee,
            } = cx.type_of(pointer)?.kind
        {
            types.extend(pointee.or(used_as));
        }
    }
    Ok(types)
}
