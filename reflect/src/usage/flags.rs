//! Which ids can refer to a resource. Their types decide that, so most instructions are skipped.

use alloc::{vec, vec::Vec};

use spirv::{Op, StorageClass};

use crate::context::{Context, Kind};
use crate::error::Result;

pub(super) type Flags = u8;

/// An opaque handle such as an image, a pointer into a resource, or a composite that contains one.
pub(super) const RESOURCE: Flags = 1;
/// A pointer into a resource's contents: loading through it reads the resource.
pub(super) const DATA_POINTER: Flags = 2;
/// A pointer to the shader's own memory, where a `RESOURCE` value may be stored.
pub(super) const LOCAL_POINTER: Flags = 4;
/// A global variable that is a `RESOURCE`.
pub(super) const VARIABLE: Flags = 8;
pub(super) const FUNCTION: Flags = 16;
/// An extended instruction set that never discards and accesses no resource, except through GLSL's
/// `Modf` and `Frexp`.
pub(super) const KNOWN_SET: Flags = 32;
pub(super) const GLSL_SET: Flags = 64;
/// Of an unknown type or storage class: it may point to a resource, or into one.
pub(super) const UNKNOWN_TYPE: Flags = 128;

/// The flags that a value takes from its type.
pub(super) const OF_TYPE: Flags = RESOURCE | DATA_POINTER | LOCAL_POINTER | UNKNOWN_TYPE;

/// The flags by id. The scan fills in the flags of ids inside functions.
pub(super) fn global_flags(cx: &Context<'_>) -> Result<Vec<Flags>> {
    let (module, outline) = (&cx.module, &cx.module.outline);
    let mut flags = vec![0; module.definitions.len()];
    if outline.has_unknown_opcodes {
        for (flags, _) in flags
            .iter_mut()
            .zip(&module.definitions)
            .filter(|(_, at)| **at == 0)
        {
            *flags = RESOURCE | UNKNOWN_TYPE;
        }
    }
    let get = |flags: &[Flags], id: u32| flags.get(id as usize).map_or(0, |flags| flags & OF_TYPE);

    for &declaration in &outline.types {
        let of_type = match declaration.op() {
            Some(
                Op::TypeVoid
                | Op::TypeBool
                | Op::TypeInt
                | Op::TypeFloat
                | Op::TypeVector
                | Op::TypeMatrix,
            )
            | Some(Op::TypeFunction | Op::TypeRayQueryKHR) => continue,
            Some(Op::TypeStruct) => {
                let members = cx.constituents(declaration)?;
                members
                    .iter()
                    .fold(0, |all, &member| all | get(&flags, member) & RESOURCE)
            }
            _ => match cx.declared(declaration)?.kind {
                Kind::Array { element, .. } => get(&flags, element.0) & RESOURCE,
                Kind::Pointer { class, pointee } => {
                    pointer(class, pointee.is_none_or(|id| get(&flags, id.0) != 0))
                }
                Kind::Other if is_plain_data(declaration.op()) => 0,
                _ => RESOURCE,
            },
        };
        flags[declaration.defined_id()?.0 as usize] = of_type;
    }
    for variable in &outline.variables {
        let of_type = variable.result_type().map_or(0, |ty| get(&flags, ty.0));
        if of_type != 0 {
            flags[variable.defined_id()?.0 as usize] = of_type | VARIABLE;
        }
    }
    for function in &outline.functions {
        flags[module.words[function.start + 2] as usize] = FUNCTION;
    }
    for import in &outline.imports {
        let (name, _) = import.string(0)?;
        let known = ["NonSemantic.", "SPV_AMD_", "OpenCL.DebugInfo.", "DebugInfo"];
        flags[import.defined_id()?.0 as usize] = match name.as_str() {
            "GLSL.std.450" => KNOWN_SET | GLSL_SET,
            name if known.iter().any(|prefix| name.starts_with(prefix)) => KNOWN_SET,
            _ => 0,
        };
    }
    Ok(flags)
}

fn is_plain_data(op: Option<Op>) -> bool {
    matches!(
        op,
        Some(Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV | Op::TypeVectorIdEXT)
    )
}

fn pointer(class: Option<StorageClass>, may_hold_resource: bool) -> Flags {
    match class {
        Some(StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM) => RESOURCE,
        Some(
            StorageClass::Uniform
            | StorageClass::StorageBuffer
            | StorageClass::PushConstant
            | StorageClass::ShaderRecordBufferKHR
            | StorageClass::Image
            | StorageClass::AtomicCounter,
        ) => RESOURCE | DATA_POINTER,
        None => RESOURCE | DATA_POINTER | UNKNOWN_TYPE,
        Some(StorageClass::PhysicalStorageBuffer) => 0,
        Some(_) if may_hold_resource => RESOURCE | LOCAL_POINTER,
        Some(_) => 0,
    }
}
