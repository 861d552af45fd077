//! Vulkan's feature structs: ash's, and those that came after its headers of 1.3.281.

pub(super) use ash::vk::*;
use core::ffi::c_void;
use core::marker::PhantomData;

/// `Name = its sType { its flags, in order }`.
macro_rules! feature_structs {
    ($($name:ident = $s_type:literal { $($flag:ident),* })*) => {$(
        #[repr(C)]
        pub(super) struct $name<'a> {
            s_type: StructureType,
            p_next: *mut c_void,
            $(pub $flag: Bool32,)*
            chain: PhantomData<&'a ()>,
        }

        impl $name<'_> {
            pub const STRUCTURE_TYPE: StructureType = StructureType::from_raw($s_type);
        }
    )*};
}

feature_structs! {
    PhysicalDeviceVulkan14Features = 55 {
        global_priority_query, shader_subgroup_rotate, shader_subgroup_rotate_clustered,
        shader_float_controls2, shader_expect_assume, rectangular_lines, bresenham_lines,
        smooth_lines, stippled_rectangular_lines, stippled_bresenham_lines, stippled_smooth_lines,
        vertex_attribute_instance_rate_divisor, vertex_attribute_instance_rate_zero_divisor,
        index_type_uint8, dynamic_rendering_local_read, maintenance5, maintenance6,
        pipeline_protected_access, pipeline_robustness, host_image_copy, push_descriptor
    }
    PhysicalDeviceDescriptorHeapFeaturesEXT = 1_000_135_009 {
        descriptor_heap, descriptor_heap_capture_replay
    }
    PhysicalDeviceShaderBfloat16FeaturesKHR = 1_000_141_000 {
        shader_b_float16_type, shader_b_float16_dot_product, shader_b_float16_cooperative_matrix
    }
    PhysicalDeviceComputeShaderDerivativesFeaturesKHR = 1_000_201_000 {
        compute_derivative_group_quads, compute_derivative_group_linear
    }
    PhysicalDeviceShaderUntypedPointersFeaturesKHR = 1_000_387_000 { shader_untyped_pointers }
    PhysicalDeviceShaderRelaxedExtendedInstructionFeaturesKHR = 1_000_558_000 {
        shader_relaxed_extended_instruction
    }
    PhysicalDeviceShaderReplicatedCompositesFeaturesEXT = 1_000_564_000 {
        shader_replicated_composites
    }
    PhysicalDeviceShaderFloat8FeaturesEXT = 1_000_567_000 {
        shader_float8, shader_float8_cooperative_matrix
    }
    PhysicalDeviceMaintenance8FeaturesKHR = 1_000_574_000 { maintenance8 }
    PhysicalDeviceShaderFmaFeaturesKHR = 1_000_579_000 {
        shader_fma_float16, shader_fma_float32, shader_fma_float64
    }
    PhysicalDeviceRayTracingInvocationReorderFeaturesEXT = 1_000_581_000 {
        ray_tracing_invocation_reorder
    }
    PhysicalDeviceMaintenance9FeaturesKHR = 1_000_584_000 { maintenance9 }
    PhysicalDeviceShader64BitIndexingFeaturesEXT = 1_000_627_000 { shader64_bit_indexing }
    PhysicalDeviceShaderLongVectorFeaturesEXT = 1_000_635_000 { long_vector }
    PhysicalDeviceShaderUniformBufferUnsizedArrayFeaturesEXT = 1_000_642_000 {
        shader_uniform_buffer_unsized_array
    }
    PhysicalDeviceShaderSubgroupPartitionedFeaturesEXT = 1_000_662_000 {
        shader_subgroup_partitioned
    }
}
