//! The device features for each capability. A device test compares this with vk.xml.

use super::chain::FeatureField;
use super::extensions::Provider::{self, Core, Extension, Promoted};
use super::structs::{self as vk, TaggedStructure};
use core::mem::offset_of;

pub(super) const MEMORY_MODEL: &str = "vulkan_memory_model";

#[derive(Debug)]
pub(super) struct Feature {
    /// The name of ash's field.
    pub name: &'static str,
    pub provider: Provider,
    /// Its field in each struct that has one. The first struct is used to query and to enable it.
    pub fields: &'static [FeatureField],
    /// Names of capabilities and SPIR-V extensions. Where several features list one, any suffices.
    /// A feature without any is asked for by its name.
    pub allows: &'static [&'static str],
}

macro_rules! field {
    ($ty:ident $(. $inner:ident)?, $field:ident) => {
        FeatureField {
            s_type: vk::$ty::STRUCTURE_TYPE,
            size: size_of::<vk::$ty<'_>>(),
            offset: offset_of!(vk::$ty<'_>, $($inner.)? $field),
        }
    };
}

macro_rules! features {
    ($($ty:ident $(. $inner:ident)? $(or $also:ident)?, $provider:ident $details:tt $fields:tt)*) => {
        &[$(features!(@group [$ty $(. $inner)? $(or $also)?] ($provider $details) $fields)),*]
    };
    (@group $structs:tt $provider:tt { $($field:ident: $($allows:expr),*;)* }) => {
        &[$(features!(@one $structs $provider $field [$($allows),*])),*]
    };
    (@one [$ty:ident $(. $inner:ident)? $(or $also:ident)?] ($provider:expr) $field:ident $allows:expr) => {
        Feature {
            name: stringify!($field),
            provider: $provider,
            fields: &[field!($ty $(. $inner)?, $field), $(field!($also, $field))?],
            allows: &$allows,
        }
    };
}

pub(super) fn all() -> impl Iterator<Item = &'static Feature> + Clone {
    BY_STRUCT.iter().copied().flatten()
}

static BY_STRUCT: &[&[Feature]] = features! {
    PhysicalDeviceFeatures2.features, Core(0) {
        geometry_shader: "Geometry";
        tessellation_shader: "Tessellation";
        shader_float64: "Float64";
        shader_int64: "Int64";
        shader_int16: "Int16";
        shader_tessellation_and_geometry_point_size: "TessellationPointSize", "GeometryPointSize";
        shader_image_gather_extended: "ImageGatherExtended";
        shader_storage_image_multisample: "StorageImageMultisample", "ImageMSArray";
        shader_uniform_buffer_array_dynamic_indexing: "UniformBufferArrayDynamicIndexing";
        shader_sampled_image_array_dynamic_indexing: "SampledImageArrayDynamicIndexing";
        shader_storage_buffer_array_dynamic_indexing: "StorageBufferArrayDynamicIndexing";
        shader_storage_image_array_dynamic_indexing: "StorageImageArrayDynamicIndexing";
        shader_clip_distance: "ClipDistance";
        shader_cull_distance: "CullDistance";
        image_cube_array: "ImageCubeArray", "SampledCubeArray";
        sample_rate_shading: "SampleRateShading", "InterpolationFunction";
        shader_resource_residency: "SparseResidency";
        shader_resource_min_lod: "MinLod";
        shader_storage_image_read_without_format: "StorageImageReadWithoutFormat";
        shader_storage_image_write_without_format: "StorageImageWriteWithoutFormat";
        multi_viewport: "MultiViewport";
        independent_blend:;
        vertex_pipeline_stores_and_atomics:;
        fragment_stores_and_atomics:;
    }
    PhysicalDeviceVulkan12Features, Core(2) {
        shader_output_viewport_index: "ShaderViewportIndex", "ShaderViewportIndexLayerEXT";
        shader_output_layer: "ShaderLayer", "ShaderViewportIndexLayerEXT";
        subgroup_broadcast_dynamic_id:;
    }
    PhysicalDeviceShaderDrawParametersFeatures or PhysicalDeviceVulkan11Features, Core(1) {
        shader_draw_parameters: "DrawParameters";
    }
    PhysicalDeviceMultiviewFeatures or PhysicalDeviceVulkan11Features, Core(1) {
        multiview: "MultiView";
    }
    PhysicalDeviceVariablePointersFeatures or PhysicalDeviceVulkan11Features, Core(1) {
        variable_pointers_storage_buffer: "VariablePointersStorageBuffer";
        variable_pointers: "VariablePointers";
    }
    PhysicalDevice16BitStorageFeatures or PhysicalDeviceVulkan11Features, Core(1) {
        storage_buffer16_bit_access: "StorageBuffer16BitAccess";
        uniform_and_storage_buffer16_bit_access: "UniformAndStorageBuffer16BitAccess";
        storage_push_constant16: "StoragePushConstant16";
        storage_input_output16: "StorageInputOutput16";
    }
    PhysicalDeviceShaderAtomicInt64Features or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_shader_atomic_int64", 2) {
        shader_buffer_int64_atomics: "Int64Atomics";
        shader_shared_int64_atomics: "Int64Atomics";
    }
    PhysicalDeviceDescriptorIndexingFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_EXT_descriptor_indexing", 2) {
        runtime_descriptor_array: "RuntimeDescriptorArray";
        shader_input_attachment_array_dynamic_indexing: "InputAttachmentArrayDynamicIndexing";
        shader_uniform_texel_buffer_array_dynamic_indexing: "UniformTexelBufferArrayDynamicIndexing";
        shader_storage_texel_buffer_array_dynamic_indexing: "StorageTexelBufferArrayDynamicIndexing";
        shader_uniform_buffer_array_non_uniform_indexing: "UniformBufferArrayNonUniformIndexing";
        shader_sampled_image_array_non_uniform_indexing: "SampledImageArrayNonUniformIndexing";
        shader_storage_buffer_array_non_uniform_indexing: "StorageBufferArrayNonUniformIndexing";
        shader_storage_image_array_non_uniform_indexing: "StorageImageArrayNonUniformIndexing";
        shader_input_attachment_array_non_uniform_indexing: "InputAttachmentArrayNonUniformIndexing";
        shader_uniform_texel_buffer_array_non_uniform_indexing: "UniformTexelBufferArrayNonUniformIndexing";
        shader_storage_texel_buffer_array_non_uniform_indexing: "StorageTexelBufferArrayNonUniformIndexing";
        descriptor_binding_uniform_buffer_update_after_bind:;
        descriptor_binding_sampled_image_update_after_bind:;
        descriptor_binding_storage_image_update_after_bind:;
        descriptor_binding_storage_buffer_update_after_bind:;
    }
    PhysicalDeviceShaderFloat16Int8Features or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_shader_float16_int8", 2) {
        shader_float16: "Float16";
        shader_int8: "Int8";
    }
    PhysicalDevice8BitStorageFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_8bit_storage", 2) {
        storage_buffer8_bit_access: "StorageBuffer8BitAccess";
        uniform_and_storage_buffer8_bit_access: "UniformAndStorageBuffer8BitAccess";
        storage_push_constant8: "StoragePushConstant8";
    }
    PhysicalDeviceVulkanMemoryModelFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_vulkan_memory_model", 2) {
        vulkan_memory_model: "VulkanMemoryModel";
        vulkan_memory_model_device_scope: "VulkanMemoryModelDeviceScope";
    }
    PhysicalDeviceBufferDeviceAddressFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_buffer_device_address", 2) {
        buffer_device_address: "PhysicalStorageBufferAddresses";
    }
    PhysicalDeviceScalarBlockLayoutFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_EXT_scalar_block_layout", 2) {
        scalar_block_layout:;
    }
    PhysicalDeviceUniformBufferStandardLayoutFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_uniform_buffer_standard_layout", 2) {
        uniform_buffer_standard_layout:;
    }
    PhysicalDeviceShaderSubgroupExtendedTypesFeatures or PhysicalDeviceVulkan12Features, Promoted(c"VK_KHR_shader_subgroup_extended_types", 2) {
        shader_subgroup_extended_types:;
    }
    PhysicalDeviceZeroInitializeWorkgroupMemoryFeatures or PhysicalDeviceVulkan13Features, Promoted(c"VK_KHR_zero_initialize_workgroup_memory", 3) {
        shader_zero_initialize_workgroup_memory:;
    }
    PhysicalDeviceShaderDemoteToHelperInvocationFeatures or PhysicalDeviceVulkan13Features, Promoted(c"VK_EXT_shader_demote_to_helper_invocation", 3) {
        shader_demote_to_helper_invocation: "DemoteToHelperInvocation";
    }
    PhysicalDeviceShaderIntegerDotProductFeatures or PhysicalDeviceVulkan13Features, Promoted(c"VK_KHR_shader_integer_dot_product", 3) {
        shader_integer_dot_product: "DotProductInputAll", "DotProductInput4x8Bit", "DotProductInput4x8BitPacked", "DotProduct";
    }
    PhysicalDeviceMaintenance4Features or PhysicalDeviceVulkan13Features, Promoted(c"VK_KHR_maintenance4", 3) {
        maintenance4:;
    }
    PhysicalDeviceShaderImageAtomicInt64FeaturesEXT, Extension(c"VK_EXT_shader_image_atomic_int64") {
        shader_image_int64_atomics: "Int64Atomics", "Int64ImageEXT";
    }
    PhysicalDeviceShaderAtomicFloat2FeaturesEXT, Extension(c"VK_EXT_shader_atomic_float2") {
        shader_buffer_float16_atomics:;
        shader_shared_float16_atomics:;
        shader_buffer_float16_atomic_add: "AtomicFloat16AddEXT";
        shader_shared_float16_atomic_add: "AtomicFloat16AddEXT";
        shader_buffer_float16_atomic_min_max: "AtomicFloat16MinMaxEXT";
        shader_shared_float16_atomic_min_max: "AtomicFloat16MinMaxEXT";
        shader_buffer_float32_atomic_min_max: "AtomicFloat32MinMaxEXT";
        shader_shared_float32_atomic_min_max: "AtomicFloat32MinMaxEXT";
        shader_image_float32_atomic_min_max: "AtomicFloat32MinMaxEXT";
        shader_buffer_float64_atomic_min_max: "AtomicFloat64MinMaxEXT";
        shader_shared_float64_atomic_min_max: "AtomicFloat64MinMaxEXT";
    }
    PhysicalDeviceShaderAtomicFloatFeaturesEXT, Extension(c"VK_EXT_shader_atomic_float") {
        shader_buffer_float32_atomics:;
        shader_shared_float32_atomics:;
        shader_image_float32_atomics:;
        shader_buffer_float64_atomics:;
        shader_shared_float64_atomics:;
        shader_buffer_float32_atomic_add: "AtomicFloat32AddEXT";
        shader_shared_float32_atomic_add: "AtomicFloat32AddEXT";
        shader_image_float32_atomic_add: "AtomicFloat32AddEXT";
        shader_buffer_float64_atomic_add: "AtomicFloat64AddEXT";
        shader_shared_float64_atomic_add: "AtomicFloat64AddEXT";
    }
    PhysicalDeviceRayTracingPipelineFeaturesKHR, Extension(c"VK_KHR_ray_tracing_pipeline") {
        ray_tracing_pipeline: "RayTracingKHR";
        ray_traversal_primitive_culling: "RayTraversalPrimitiveCullingKHR";
    }
    PhysicalDeviceRayQueryFeaturesKHR, Extension(c"VK_KHR_ray_query") {
        ray_query: "RayQueryKHR", "RayTraversalPrimitiveCullingKHR";
    }
    PhysicalDeviceRayTracingMaintenance1FeaturesKHR, Extension(c"VK_KHR_ray_tracing_maintenance1") {
        ray_tracing_maintenance1: "RayCullMaskKHR";
    }
    PhysicalDeviceTransformFeedbackFeaturesEXT, Extension(c"VK_EXT_transform_feedback") {
        transform_feedback: "TransformFeedback";
        geometry_streams: "GeometryStreams";
    }
    PhysicalDeviceFragmentDensityMapFeaturesEXT, Extension(c"VK_EXT_fragment_density_map") {
        fragment_density_map: "FragmentDensityEXT";
    }
    PhysicalDeviceFragmentShaderInterlockFeaturesEXT, Extension(c"VK_EXT_fragment_shader_interlock") {
        fragment_shader_sample_interlock: "FragmentShaderSampleInterlockEXT";
        fragment_shader_pixel_interlock: "FragmentShaderPixelInterlockEXT";
        fragment_shader_shading_rate_interlock: "FragmentShaderShadingRateInterlockEXT";
    }
    PhysicalDeviceFragmentShadingRateFeaturesKHR, Extension(c"VK_KHR_fragment_shading_rate") {
        pipeline_fragment_shading_rate: "FragmentShadingRateKHR";
        primitive_fragment_shading_rate: "FragmentShadingRateKHR";
        attachment_fragment_shading_rate: "FragmentShadingRateKHR";
    }
    PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR, Extension(c"VK_KHR_workgroup_memory_explicit_layout") {
        workgroup_memory_explicit_layout: "WorkgroupMemoryExplicitLayoutKHR";
        workgroup_memory_explicit_layout_scalar_block_layout:;
        workgroup_memory_explicit_layout8_bit_access: "WorkgroupMemoryExplicitLayout8BitAccessKHR";
        workgroup_memory_explicit_layout16_bit_access: "WorkgroupMemoryExplicitLayout16BitAccessKHR";
    }
    PhysicalDeviceFragmentShaderBarycentricFeaturesKHR, Extension(c"VK_KHR_fragment_shader_barycentric") {
        fragment_shader_barycentric: "FragmentBarycentricKHR";
    }
    PhysicalDeviceRayTracingPositionFetchFeaturesKHR, Extension(c"VK_KHR_ray_tracing_position_fetch") {
        ray_tracing_position_fetch: "RayTracingPositionFetchKHR", "RayQueryPositionFetchKHR";
    }
    PhysicalDeviceShaderTileImageFeaturesEXT, Extension(c"VK_EXT_shader_tile_image") {
        shader_tile_image_color_read_access: "TileImageColorReadAccessEXT";
        shader_tile_image_depth_read_access: "TileImageDepthReadAccessEXT";
        shader_tile_image_stencil_read_access: "TileImageStencilReadAccessEXT";
    }
    PhysicalDeviceCooperativeMatrixFeaturesKHR, Extension(c"VK_KHR_cooperative_matrix") {
        cooperative_matrix: "CooperativeMatrixKHR";
    }
    PhysicalDeviceShaderSubgroupRotateFeaturesKHR or PhysicalDeviceVulkan14Features, Promoted(c"VK_KHR_shader_subgroup_rotate", 4) {
        shader_subgroup_rotate: "GroupNonUniformRotateKHR";
        shader_subgroup_rotate_clustered:;
    }
    PhysicalDeviceShaderExpectAssumeFeaturesKHR or PhysicalDeviceVulkan14Features, Promoted(c"VK_KHR_shader_expect_assume", 4) {
        shader_expect_assume: "ExpectAssumeKHR";
    }
    PhysicalDeviceShaderFloatControls2FeaturesKHR or PhysicalDeviceVulkan14Features, Promoted(c"VK_KHR_shader_float_controls2", 4) {
        shader_float_controls2: "FloatControls2";
    }
    PhysicalDeviceDynamicRenderingLocalReadFeaturesKHR or PhysicalDeviceVulkan14Features, Promoted(c"VK_KHR_dynamic_rendering_local_read", 4) {
        dynamic_rendering_local_read:;
    }
    PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR, Extension(c"VK_KHR_shader_subgroup_uniform_control_flow") {
        shader_subgroup_uniform_control_flow: "SPV_KHR_subgroup_uniform_control_flow";
    }
    PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR, Extension(c"VK_KHR_shader_maximal_reconvergence") {
        shader_maximal_reconvergence: "SPV_KHR_maximal_reconvergence";
    }
    PhysicalDeviceShaderQuadControlFeaturesKHR, Extension(c"VK_KHR_shader_quad_control") {
        shader_quad_control: "QuadControlKHR";
    }
    PhysicalDeviceMeshShaderFeaturesEXT, Extension(c"VK_EXT_mesh_shader") {
        mesh_shader: "MeshShadingEXT";
        task_shader:;
        primitive_fragment_shading_rate_mesh_shader:;
    }
    PhysicalDeviceShaderClockFeaturesKHR, Extension(c"VK_KHR_shader_clock") {
        shader_subgroup_clock: "ShaderClockKHR";
        shader_device_clock: "ShaderClockKHR";
    }
    PhysicalDeviceComputeShaderDerivativesFeaturesKHR, Extension(c"VK_KHR_compute_shader_derivatives") {
        compute_derivative_group_quads: "ComputeDerivativeGroupQuadsKHR";
        compute_derivative_group_linear: "ComputeDerivativeGroupLinearKHR";
    }
    PhysicalDeviceDescriptorHeapFeaturesEXT, Extension(c"VK_EXT_descriptor_heap") {
        descriptor_heap: "DescriptorHeapEXT";
    }
    PhysicalDeviceMaintenance8FeaturesKHR, Extension(c"VK_KHR_maintenance8") {
        maintenance8:;
    }
    PhysicalDeviceMaintenance9FeaturesKHR, Extension(c"VK_KHR_maintenance9") {
        maintenance9:;
    }
    PhysicalDeviceRayTracingInvocationReorderFeaturesEXT, Extension(c"VK_EXT_ray_tracing_invocation_reorder") {
        ray_tracing_invocation_reorder: "SPV_EXT_shader_invocation_reorder";
    }
    PhysicalDeviceShader64BitIndexingFeaturesEXT, Extension(c"VK_EXT_shader_64bit_indexing") {
        shader64_bit_indexing: "Shader64BitIndexingEXT";
    }
    PhysicalDeviceShaderBfloat16FeaturesKHR, Extension(c"VK_KHR_shader_bfloat16") {
        shader_b_float16_type: "BFloat16TypeKHR";
        shader_b_float16_dot_product: "BFloat16DotProductKHR";
        shader_b_float16_cooperative_matrix: "BFloat16CooperativeMatrixKHR";
    }
    PhysicalDeviceShaderFloat8FeaturesEXT, Extension(c"VK_EXT_shader_float8") {
        shader_float8: "Float8EXT";
        shader_float8_cooperative_matrix: "Float8CooperativeMatrixEXT";
    }
    PhysicalDeviceShaderFmaFeaturesKHR, Extension(c"VK_KHR_shader_fma") {
        shader_fma_float16: "FMAKHR";
        shader_fma_float32: "FMAKHR";
        shader_fma_float64: "FMAKHR";
    }
    PhysicalDeviceShaderLongVectorFeaturesEXT, Extension(c"VK_EXT_shader_long_vector") {
        long_vector: "LongVectorEXT";
    }
    PhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR, Extension(c"VK_KHR_shader_relaxed_extended_instruction") {
        shader_relaxed_extended_instruction: "SPV_KHR_relaxed_extended_instruction";
    }
    PhysicalDeviceShaderReplicatedCompositesFeaturesEXT, Extension(c"VK_EXT_shader_replicated_composites") {
        shader_replicated_composites: "ReplicatedCompositesEXT";
    }
    PhysicalDeviceShaderSubgroupPartitionedFeaturesEXT, Extension(c"VK_EXT_shader_subgroup_partitioned") {
        shader_subgroup_partitioned: "GroupNonUniformPartitionedEXT";
    }
    PhysicalDeviceShaderUniformBufferUnsizedArrayFeaturesEXT, Extension(c"VK_EXT_shader_uniform_buffer_unsized_array") {
        shader_uniform_buffer_unsized_array:;
    }
    PhysicalDeviceShaderUntypedPointersFeaturesKHR, Extension(c"VK_KHR_shader_untyped_pointers") {
        shader_untyped_pointers: "UntypedPointersKHR";
    }
};

#[cfg(test)]
mod tests {
    use super::super::extensions::SPIRV_EXTENSIONS;
    use super::*;
    use alloc::vec::Vec;
    use spirv_inlay_core::Capability;

    #[test]
    fn every_need_is_a_capability_or_an_extension() {
        let names = Vec::from_iter((0..10_000).filter_map(|number| Capability(number).name()));
        for need in all().flat_map(|feature| feature.allows) {
            let is_capability = names.iter().any(|name| name == need);
            let is_extension = SPIRV_EXTENSIONS.iter().any(|(name, _)| name == need);
            assert!(is_capability || is_extension, "{need}");
        }
    }
}
