//! The features that Vulkan's run-time SPIR-V rules ask for, but no capability shows.
//!
//! A device validates a module as a whole, so these read all of it.

use super::code::{Code, Type};
use crate::DescriptorKind;
use alloc::format;
use alloc::string::String;
use spirv_inlay_reflect::binary::spirv::{
    Decoration, ExecutionMode, ImageOperands, Op, Scope, StorageClass,
};
use spirv_inlay_reflect::binary::{Id, Instruction};

/// A feature as ash spells its field, and the reason, worded for error messages.
pub(super) type Implied = (String, &'static str);

/// A feature in [`Needs::implied`](super::Needs::implied) that is needed only beside the Vulkan memory model.
pub const DEVICE_SCOPE: &str = "vulkan_memory_model_device_scope";

/// A feature in [`Needs::implied`](super::Needs::implied) to enable where the device has it, since
/// only the layout of the block could say if it is needed.
pub const SHARED_SCALAR_LAYOUT: &str = "workgroup_memory_explicit_layout_scalar_block_layout";

pub(super) fn implied<'a>(code: &'a Code<'_>) -> impl Iterator<Item = Implied> + 'a {
    code.module.instructions().flat_map(move |own| {
        [
            by_opcode(code, own),
            subgroup_type(code, own),
            device_scope(code, own),
            atomic_type(code, own),
            dynamic_index(code, own),
            dynamic_offset(own),
            narrow_storage(code, own, 8),
            narrow_storage(code, own, 16),
            block_layout(code, own),
        ]
        .into_iter()
        .flatten()
    })
}

fn result_type<'a>(code: &Code<'a>, instruction: Instruction<'_>) -> Option<Type<'a>> {
    code.ty(instruction.result_type()?.0)
}

fn by_opcode(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    let (feature, reason) = match (instruction.op()?, instruction.operands()) {
        (Op::ExecutionModeId, &[_, mode, ..]) if mode == ExecutionMode::LocalSizeId as u32 => {
            ("maintenance4", "LocalSizeId")
        }
        (Op::Variable, &[class, _]) | (Op::UntypedVariableKHR, &[class, _, _])
            if class == StorageClass::Workgroup as u32 =>
        {
            let feature = "shader_zero_initialize_workgroup_memory";
            (feature, "a shared variable with an initializer")
        }
        (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, &[_, _, id])
            if code.is_dynamic(id) =>
        {
            let reason = "a broadcast from an invocation that is no constant";
            ("subgroup_broadcast_dynamic_id", reason)
        }
        (Op::GroupNonUniformRotateKHR, [_, _, _, _cluster_size]) => {
            ("shader_subgroup_rotate_clustered", "a clustered rotation")
        }
        (Op::ReadClockKHR, &[scope]) => match Scope::from_u32(code.constant(scope)?)? {
            Scope::Device => ("shader_device_clock", "the device's clock"),
            _ => ("shader_subgroup_clock", "the subgroup's clock"),
        },
        (
            Op::BitCount
            | Op::BitReverse
            | Op::BitFieldInsert
            | Op::BitFieldSExtract
            | Op::BitFieldUExtract,
            &[base, ..],
        ) if code.type_of(base)?.widths != 32 => {
            ("maintenance9", "a bit operation on 8, 16 or 64 bits")
        }
        (Op::FmaKHR, _) => {
            let width = result_type(code, instruction)?.widths;
            return Some((format!("shader_fma_float{width}"), "a fused multiply-add"));
        }
        _ => return None,
    };
    Some((feature.into(), reason))
}

fn subgroup_type(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    let core = Op::GroupNonUniformElect as u16..=Op::GroupNonUniformQuadSwap as u16;
    let ty = match (instruction.op()?, instruction.operands()) {
        (Op::GroupNonUniformAllEqual, &[_, value])
        | (Op::GroupNonUniformPartitionEXT, &[value]) => code.type_of(value)?,
        (op, _) if op == Op::GroupNonUniformRotateKHR || core.contains(&instruction.opcode()) => {
            result_type(code, instruction)?
        }
        _ => return None,
    };
    let is_extended = matches!((ty.widths, ty.is_float), (8 | 16, _) | (64, false));
    let reason = "a subgroup operation on 8 or 16 bits, or on 64-bit integers";
    is_extended.then(|| ("shader_subgroup_extended_types".into(), reason))
}

fn is_atomic(op: Op) -> bool {
    (Op::AtomicLoad as u32..=Op::AtomicXor as u32).contains(&(op as u32))
        || matches!(
            op,
            Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT
        )
}

fn device_scope(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    let scope = match (instruction.op()?, instruction.operands()) {
        (Op::MemoryBarrier, &[scope, ..]) | (Op::ControlBarrier, &[_, scope, ..]) => scope,
        (op, &[_, scope, ..]) if is_atomic(op) => scope,
        _ => return None,
    };
    let reason = "an atomic or a barrier of device scope beside the Vulkan memory model";
    (code.constant(scope)? == Scope::Device as u32).then(|| (DEVICE_SCOPE.into(), reason))
}

/// Each place, type and operation has its own feature. Exchanging floats has no capability at all.
fn atomic_type(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    let op = instruction.op().filter(|op| is_atomic(*op))?;
    let (class, ty) = code.pointee(instruction.literal(0).ok()?)?;
    let place = match class {
        StorageClass::Uniform
        | StorageClass::StorageBuffer
        | StorageClass::PhysicalStorageBuffer => "buffer",
        StorageClass::Workgroup => "shared",
        StorageClass::Image => "image",
        _ => return None,
    };
    let operation = match op {
        Op::AtomicFAddEXT => "atomic_add",
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "atomic_min_max",
        _ => "atomics",
    };
    let number = match (ty.innermost.op()?, ty.widths) {
        (Op::TypeFloat, _) => "float",
        (Op::TypeInt, 64) => "int",
        _ => return None,
    };
    let feature = format!("shader_{place}_{number}{}_{operation}", ty.widths);
    Some((feature, "an atomic operation"))
}

/// It goes by the pointer's type, so it also finds an array that is a function's argument.
fn dynamic_index(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    let (Op::AccessChain | Op::InBoundsAccessChain, [base, indices @ ..]) =
        (instruction.op()?, instruction.operands())
    else {
        return None;
    };
    let (class, ty) = code.pointee(*base)?;
    let mut indices = indices.iter().take(ty.dimensions);
    if !indices.any(|index| code.is_dynamic(*index)) {
        return None;
    }
    let kind = match code.descriptor(class, ty)? {
        DescriptorKind::UniformBuffer => "uniform_buffer",
        DescriptorKind::StorageBuffer => "storage_buffer",
        DescriptorKind::StorageImage => "storage_image",
        DescriptorKind::UniformTexelBuffer => "uniform_texel_buffer",
        DescriptorKind::StorageTexelBuffer => "storage_texel_buffer",
        DescriptorKind::InputAttachment => "input_attachment",
        _ => "sampled_image",
    };
    let reason = "an array of descriptors whose index is no constant";
    Some((format!("shader_{kind}_array_dynamic_indexing"), reason))
}

fn dynamic_offset(instruction: Instruction<'_>) -> Option<Implied> {
    let mask = match instruction.op()? {
        Op::ImageSampleImplicitLod
        | Op::ImageSampleExplicitLod
        | Op::ImageSampleProjImplicitLod
        | Op::ImageSampleProjExplicitLod
        | Op::ImageFetch
        | Op::ImageSparseSampleImplicitLod
        | Op::ImageSparseSampleExplicitLod
        | Op::ImageSparseFetch => 2,
        Op::ImageSampleDrefImplicitLod
        | Op::ImageSampleDrefExplicitLod
        | Op::ImageSampleProjDrefImplicitLod
        | Op::ImageSampleProjDrefExplicitLod
        | Op::ImageSparseSampleDrefImplicitLod
        | Op::ImageSparseSampleDrefExplicitLod => 3,
        _ => return None,
    };
    let has_offset = instruction.literal(mask).ok()? & ImageOperands::OFFSET.bits() != 0;
    has_offset.then(|| ("maintenance8".into(), "a texel offset that is no constant"))
}

/// A module may leave out the capability for this where it declares one that implies it.
fn narrow_storage(code: &Code<'_>, instruction: Instruction<'_>, width: u32) -> Option<Implied> {
    let (class, ty) = match (instruction.op()?, instruction.operands()) {
        (Op::Variable, _) => code.pointee(instruction.result_id()?.0)?,
        (Op::TypePointer, &[class, ty]) if class == StorageClass::PhysicalStorageBuffer as u32 => {
            (StorageClass::StorageBuffer, code.ty(ty)?)
        }
        _ => return None,
    };
    if ty.widths & width == 0 {
        return None;
    }
    let feature = match class {
        StorageClass::StorageBuffer | StorageClass::ShaderRecordBufferKHR => {
            format!("storage_buffer{width}_bit_access")
        }
        StorageClass::Uniform if code.is_decorated(ty, Decoration::Block) => {
            format!("uniform_and_storage_buffer{width}_bit_access")
        }
        StorageClass::PushConstant => format!("storage_push_constant{width}"),
        StorageClass::Input | StorageClass::Output => format!("storage_input_output{width}"),
        _ => return None,
    };
    Some((feature, "numbers of that width in its interface"))
}

fn block_layout(code: &Code<'_>, instruction: Instruction<'_>) -> Option<Implied> {
    instruction.op().filter(|op| *op == Op::Variable)?;
    let (class, block) = code.pointee(instruction.result_id()?.0)?;
    let last = Id(*block.innermost.operands().last()?);
    let (feature, reason) = match class {
        _ if !code.is_decorated(block, Decoration::Block) => return None,
        StorageClass::Workgroup => (SHARED_SCALAR_LAYOUT, "a shared block"),
        StorageClass::Uniform if code.module.definition(last)?.op()? == Op::TypeRuntimeArray => {
            let reason = "a runtime array in a uniform block";
            ("shader_uniform_buffer_unsized_array", reason)
        }
        _ => return None,
    };
    Some((feature.into(), reason))
}
