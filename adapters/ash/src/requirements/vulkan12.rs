//! Vulkan's rules for a chain that has `Vulkan12Features`. Some features are in no other struct, so
//! `enable` may have to add it to a chain that was valid only without it.

use super::chain::ChainPtr;
use ash::vk::{self, TaggedStructure};
use core::ffi::CStr;
use core::mem::offset_of;
use core::ops::RangeInclusive;

type Combined = vk::PhysicalDeviceVulkan12Features<'static>;

macro_rules! replaced {
    ($($ty:ident: $first:ident ..= $last:ident,)*) => {
        &[$((vk::$ty::STRUCTURE_TYPE, offset_of!(Combined, $first)..=offset_of!(Combined, $last))),*]
    };
}

/// The structs that must not stand beside it, and the offsets at which it has their flags, in order.
static REPLACED: &[(vk::StructureType, RangeInclusive<usize>)] = replaced! {
    PhysicalDevice8BitStorageFeatures: storage_buffer8_bit_access..=storage_push_constant8,
    PhysicalDeviceShaderAtomicInt64Features: shader_buffer_int64_atomics..=shader_shared_int64_atomics,
    PhysicalDeviceShaderFloat16Int8Features: shader_float16..=shader_int8,
    PhysicalDeviceDescriptorIndexingFeatures: shader_input_attachment_array_dynamic_indexing..=runtime_descriptor_array,
    PhysicalDeviceScalarBlockLayoutFeatures: scalar_block_layout..=scalar_block_layout,
    PhysicalDeviceImagelessFramebufferFeatures: imageless_framebuffer..=imageless_framebuffer,
    PhysicalDeviceUniformBufferStandardLayoutFeatures: uniform_buffer_standard_layout..=uniform_buffer_standard_layout,
    PhysicalDeviceShaderSubgroupExtendedTypesFeatures: shader_subgroup_extended_types..=shader_subgroup_extended_types,
    PhysicalDeviceSeparateDepthStencilLayoutsFeatures: separate_depth_stencil_layouts..=separate_depth_stencil_layouts,
    PhysicalDeviceHostQueryResetFeatures: host_query_reset..=host_query_reset,
    PhysicalDeviceTimelineSemaphoreFeatures: timeline_semaphore..=timeline_semaphore,
    PhysicalDeviceBufferDeviceAddressFeatures: buffer_device_address..=buffer_device_address_multi_device,
    PhysicalDeviceVulkanMemoryModelFeatures: vulkan_memory_model..=vulkan_memory_model_availability_visibility_chains,
};

/// If `chain` has a `Vulkan12Features`, moves the structs that it replaces into it, and sets the
/// flags that must agree with `extensions`.
///
/// # Safety
///
/// `chain` is null, or a valid and writable chain of Vulkan structs.
pub(super) unsafe fn merge(chain: &mut ChainPtr, extensions: &[&CStr]) {
    // SAFETY: each struct starts with a `BaseOutStructure`, and is as large as its `sType` says.
    // A feature struct has only flags after that.
    unsafe {
        let mut combined = *chain;
        while !combined.is_null() && (*combined).s_type != Combined::STRUCTURE_TYPE {
            combined = (*combined).p_next;
        }
        if combined.is_null() {
            return;
        }
        let mut link: *mut ChainPtr = chain;
        while !(*link).is_null() {
            let own = *link;
            let Some((_, offsets)) = REPLACED.iter().find(|(ty, _)| *ty == (*own).s_type) else {
                link = &raw mut (*own).p_next;
                continue;
            };
            let flags = own.add(1).cast::<vk::Bool32>();
            for (index, offset) in offsets.clone().step_by(size_of::<vk::Bool32>()).enumerate() {
                *combined.byte_add(offset).cast::<vk::Bool32>() |= *flags.add(index);
            }
            *link = (*own).p_next;
        }
        follow_extensions(&mut *combined.cast(), extensions);
    }
}

/// These extensions have no feature struct, and Vulkan 1.2 made each a feature.
fn follow_extensions(features: &mut Combined, extensions: &[&CStr]) {
    let has = |name| vk::Bool32::from(extensions.contains(&name));
    features.draw_indirect_count |= has(vk::KHR_DRAW_INDIRECT_COUNT_NAME);
    features.sampler_mirror_clamp_to_edge |= has(vk::KHR_SAMPLER_MIRROR_CLAMP_TO_EDGE_NAME);
    features.descriptor_indexing |= has(vk::EXT_DESCRIPTOR_INDEXING_NAME);
    features.sampler_filter_minmax |= has(vk::EXT_SAMPLER_FILTER_MINMAX_NAME);
    features.shader_output_viewport_index |= has(vk::EXT_SHADER_VIEWPORT_INDEX_LAYER_NAME);
    features.shader_output_layer |= has(vk::EXT_SHADER_VIEWPORT_INDEX_LAYER_NAME);
}
