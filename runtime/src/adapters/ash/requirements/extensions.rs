//! The device extension for each SPIR-V extension. A device test compares this with vk.xml 1.3.281.

use Provider::{Core, Extension, Promoted};
use core::ffi::CStr;

/// The Vulkan version or device extension that provides something. Numbers are minor versions.
#[derive(Clone, Copy, Debug)]
pub(super) enum Provider {
    Core(u32),
    Extension(&'static CStr),
    /// An extension, and the version that made it core.
    Promoted(&'static CStr, u32),
}

/// By SPIR-V extension. The last is a capability that needs its extension even on Vulkan 1.2.
#[rustfmt::skip]
pub(super) static SPIRV_EXTENSIONS: &[(&str, Provider)] = &[
    ("SPV_AMD_gcn_shader", Extension(c"VK_AMD_gcn_shader")),
    ("SPV_AMD_gpu_shader_half_float", Extension(c"VK_AMD_gpu_shader_half_float")),
    ("SPV_AMD_gpu_shader_int16", Extension(c"VK_AMD_gpu_shader_int16")),
    ("SPV_AMD_shader_ballot", Extension(c"VK_AMD_shader_ballot")),
    ("SPV_AMD_shader_explicit_vertex_parameter", Extension(c"VK_AMD_shader_explicit_vertex_parameter")),
    ("SPV_AMD_shader_fragment_mask", Extension(c"VK_AMD_shader_fragment_mask")),
    ("SPV_AMD_shader_image_load_store_lod", Extension(c"VK_AMD_shader_image_load_store_lod")),
    ("SPV_AMD_shader_trinary_minmax", Extension(c"VK_AMD_shader_trinary_minmax")),
    ("SPV_AMD_texture_gather_bias_lod", Extension(c"VK_AMD_texture_gather_bias_lod")),
    ("SPV_EXT_demote_to_helper_invocation", Promoted(c"VK_EXT_shader_demote_to_helper_invocation", 3)),
    ("SPV_EXT_descriptor_indexing", Promoted(c"VK_EXT_descriptor_indexing", 2)),
    ("SPV_EXT_fragment_fully_covered", Extension(c"VK_EXT_conservative_rasterization")),
    ("SPV_EXT_fragment_invocation_density", Extension(c"VK_EXT_fragment_density_map")),
    ("SPV_EXT_fragment_shader_interlock", Extension(c"VK_EXT_fragment_shader_interlock")),
    ("SPV_EXT_mesh_shader", Extension(c"VK_EXT_mesh_shader")),
    ("SPV_EXT_opacity_micromap", Extension(c"VK_EXT_opacity_micromap")),
    ("SPV_EXT_physical_storage_buffer", Extension(c"VK_EXT_buffer_device_address")),
    ("SPV_EXT_shader_atomic_float16_add", Extension(c"VK_EXT_shader_atomic_float2")),
    ("SPV_EXT_shader_atomic_float_add", Extension(c"VK_EXT_shader_atomic_float")),
    ("SPV_EXT_shader_atomic_float_min_max", Extension(c"VK_EXT_shader_atomic_float2")),
    ("SPV_EXT_shader_image_int64", Extension(c"VK_EXT_shader_image_atomic_int64")),
    ("SPV_EXT_shader_stencil_export", Extension(c"VK_EXT_shader_stencil_export")),
    ("SPV_EXT_shader_tile_image", Extension(c"VK_EXT_shader_tile_image")),
    ("SPV_EXT_shader_viewport_index_layer", Promoted(c"VK_EXT_shader_viewport_index_layer", 2)),
    ("SPV_GOOGLE_decorate_string", Extension(c"VK_GOOGLE_decorate_string")),
    ("SPV_GOOGLE_hlsl_functionality1", Extension(c"VK_GOOGLE_hlsl_functionality1")),
    ("SPV_GOOGLE_user_type", Extension(c"VK_GOOGLE_user_type")),
    ("SPV_KHR_16bit_storage", Core(1)),
    ("SPV_KHR_8bit_storage", Promoted(c"VK_KHR_8bit_storage", 2)),
    ("SPV_KHR_cooperative_matrix", Extension(c"VK_KHR_cooperative_matrix")),
    ("SPV_KHR_device_group", Core(1)),
    ("SPV_KHR_expect_assume", Extension(c"VK_KHR_shader_expect_assume")),
    ("SPV_KHR_float_controls", Promoted(c"VK_KHR_shader_float_controls", 2)),
    ("SPV_KHR_float_controls2", Extension(c"VK_KHR_shader_float_controls2")),
    ("SPV_KHR_fragment_shader_barycentric", Extension(c"VK_KHR_fragment_shader_barycentric")),
    ("SPV_KHR_fragment_shading_rate", Extension(c"VK_KHR_fragment_shading_rate")),
    ("SPV_KHR_integer_dot_product", Promoted(c"VK_KHR_shader_integer_dot_product", 3)),
    ("SPV_KHR_maximal_reconvergence", Extension(c"VK_KHR_shader_maximal_reconvergence")),
    ("SPV_KHR_multiview", Core(1)),
    ("SPV_KHR_non_semantic_info", Promoted(c"VK_KHR_shader_non_semantic_info", 3)),
    ("SPV_KHR_physical_storage_buffer", Promoted(c"VK_KHR_buffer_device_address", 2)),
    ("SPV_KHR_post_depth_coverage", Extension(c"VK_EXT_post_depth_coverage")),
    ("SPV_KHR_quad_control", Extension(c"VK_KHR_shader_quad_control")),
    ("SPV_KHR_ray_cull_mask", Extension(c"VK_KHR_ray_tracing_maintenance1")),
    ("SPV_KHR_ray_query", Extension(c"VK_KHR_ray_query")),
    ("SPV_KHR_ray_tracing", Extension(c"VK_KHR_ray_tracing_pipeline")),
    ("SPV_KHR_ray_tracing_position_fetch", Extension(c"VK_KHR_ray_tracing_position_fetch")),
    ("SPV_KHR_shader_ballot", Extension(c"VK_EXT_shader_subgroup_ballot")),
    ("SPV_KHR_shader_clock", Extension(c"VK_KHR_shader_clock")),
    ("SPV_KHR_shader_draw_parameters", Core(1)),
    ("SPV_KHR_storage_buffer_storage_class", Core(1)),
    ("SPV_KHR_subgroup_rotate", Extension(c"VK_KHR_shader_subgroup_rotate")),
    ("SPV_KHR_subgroup_uniform_control_flow", Promoted(c"VK_KHR_shader_subgroup_uniform_control_flow", 3)),
    ("SPV_KHR_subgroup_vote", Extension(c"VK_EXT_shader_subgroup_vote")),
    ("SPV_KHR_terminate_invocation", Promoted(c"VK_KHR_shader_terminate_invocation", 3)),
    ("SPV_KHR_variable_pointers", Core(1)),
    ("SPV_KHR_vulkan_memory_model", Promoted(c"VK_KHR_vulkan_memory_model", 2)),
    ("SPV_KHR_workgroup_memory_explicit_layout", Extension(c"VK_KHR_workgroup_memory_explicit_layout")),
    ("ShaderViewportIndexLayerEXT", Extension(c"VK_EXT_shader_viewport_index_layer")),
];

/// Each extension's dependencies, but for those that are core in Vulkan 1.1.
#[rustfmt::skip]
pub(super) static DEPENDENCIES: &[(&CStr, Provider)] = &[
    (c"VK_EXT_mesh_shader", Promoted(c"VK_KHR_spirv_1_4", 2)),
    (c"VK_EXT_opacity_micromap", Extension(c"VK_KHR_acceleration_structure")),
    (c"VK_EXT_opacity_micromap", Promoted(c"VK_KHR_synchronization2", 3)),
    (c"VK_EXT_shader_atomic_float2", Extension(c"VK_EXT_shader_atomic_float")),
    (c"VK_EXT_shader_tile_image", Core(3)),
    (c"VK_KHR_acceleration_structure", Extension(c"VK_KHR_deferred_host_operations")),
    (c"VK_KHR_acceleration_structure", Promoted(c"VK_EXT_descriptor_indexing", 2)),
    (c"VK_KHR_acceleration_structure", Promoted(c"VK_KHR_buffer_device_address", 2)),
    (c"VK_KHR_fragment_shading_rate", Promoted(c"VK_KHR_create_renderpass2", 2)),
    (c"VK_KHR_ray_query", Extension(c"VK_KHR_acceleration_structure")),
    (c"VK_KHR_ray_query", Promoted(c"VK_KHR_spirv_1_4", 2)),
    (c"VK_KHR_ray_tracing_maintenance1", Extension(c"VK_KHR_acceleration_structure")),
    (c"VK_KHR_ray_tracing_pipeline", Extension(c"VK_KHR_acceleration_structure")),
    (c"VK_KHR_ray_tracing_pipeline", Promoted(c"VK_KHR_spirv_1_4", 2)),
    (c"VK_KHR_ray_tracing_position_fetch", Extension(c"VK_KHR_acceleration_structure")),
    (c"VK_KHR_shader_float_controls2", Promoted(c"VK_KHR_shader_float_controls", 2)),
    (c"VK_KHR_shader_quad_control", Extension(c"VK_KHR_shader_maximal_reconvergence")),
    (c"VK_KHR_shader_quad_control", Promoted(c"VK_KHR_vulkan_memory_model", 2)),
    (c"VK_KHR_spirv_1_4", Promoted(c"VK_KHR_shader_float_controls", 2)),
];
