//! What the other tests of this binary may take for granted.

use ash::vk;
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::setup::ash::Instance;

#[test]
fn the_device_has_descriptor_indexing_mesh_shading_and_ray_tracing() {
    let mut indexing = vk::PhysicalDeviceDescriptorIndexingFeatures::default();
    let mut mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT::default();
    let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let mut pipelines = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
    let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default();
    validated(|validation| {
        let instance = Instance::new(validation)?;
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut indexing)
            .push_next(&mut mesh)
            .push_next(&mut structures)
            .push_next(&mut pipelines)
            .push_next(&mut queries);
        // SAFETY: the structs are alive, and a driver leaves alone those that it does not know.
        unsafe { (instance.raw).get_physical_device_features2(instance.physical, &mut features) };
        Ok(())
    });

    macro_rules! require {
        ($($feature:expr,)*) => {
            $(assert_eq!($feature, vk::TRUE, "the device lacks {}", stringify!($feature));)*
        };
    }
    require![
        indexing.runtime_descriptor_array,
        indexing.descriptor_binding_partially_bound,
        indexing.descriptor_binding_variable_descriptor_count,
        indexing.shader_sampled_image_array_non_uniform_indexing,
        indexing.shader_storage_buffer_array_non_uniform_indexing,
        mesh.mesh_shader,
        mesh.task_shader,
        structures.acceleration_structure,
        pipelines.ray_tracing_pipeline,
        queries.ray_query,
    ];
}
