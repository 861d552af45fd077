//! Features that no capability shows, and chains that `enable` must keep valid.

use crate::adapters::assert_refused;
use ash::vk::{self, API_VERSION_1_1 as V1_1, API_VERSION_1_3 as V1_3};
use spirv_inlay_device_tests::{Arena, needed, needed_with, requirements};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{Gpu, Instance};

spirv_inlay::shader! { vulkan_version: "1.1", shaders: {
    half: { path: "tests/device/adapters/on_ash/shaders/subgroup_half.comp" },
    zeroed: { path: "tests/device/adapters/on_ash/shaders/zeroed_shared.comp" },
    model: { path: "tests/device/adapters/on_ash/shaders/model.comp" },
    layer: { path: "tests/device/adapters/on_ash/shaders/layer.vert" },
    core_layer: { path: "tests/device/adapters/on_ash/shaders/layer.vert", vulkan_version: "1.2" },
    equal: { stage: "compute", src: "
        #version 450
        #extension GL_KHR_shader_subgroup_vote : require
        #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
        #extension GL_EXT_shader_subgroup_extended_types_int64 : require
        layout(binding = 0) buffer Data { u64vec2 key; bool is_same; };
        void main() { is_same = subgroupAllEqual(key); }
    " },
    counts: { stage: "compute", src: "
        #version 450
        layout(binding = 0) buffer Data { uint total; };
        void main() { atomicAdd(total, 1); }
    " },
    fences: { stage: "compute", src: "
        #version 450
        void main() { memoryBarrier(); }
    " },
    picks: { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform Source { uint next; } sources[2];
        layout(binding = 1) buffer Target { uint value; } targets[2];
        void main() { targets[sources[gl_WorkGroupID.x].next].value = 1; }
    " },
    samples: { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform sampler2D pictures[2];
        layout(binding = 1) buffer Target { vec4 color; };
        void main() { color = textureLod(pictures[gl_WorkGroupID.x], vec2(0), 0); }
    " },
    fixed: { stage: "compute", src: "
        #version 450
        layout(constant_id = 0) const uint LAST = 1;
        layout(binding = 0) buffer Target { uint values[4]; } targets[2];
        void main() { targets[LAST - 1].values[gl_WorkGroupID.x] = targets[1].values[0]; }
    " },
    long: { stage: "vertex", src: "
        #version 450
        layout(location = 0) out vec4 tint;
        void main() { tint = gl_Position = vec4(1); }
    " },
    short: { stage: "fragment", src: "
        #version 450
        layout(location = 0) in vec3 tint;
        layout(location = 0) out vec4 color;
        void main() { color = tint.rgbr; }
    " },
} }

#[test]
fn subgroup_operations_on_extended_types() {
    let extended = "shader_subgroup_extended_types";
    for version in [V1_1, V1_3] {
        let features = needed(version, &[half::entry::MAIN]);
        assert_eq!(features, ["shader_float16", extended]);
    }
    let features = needed(V1_3, &[equal::entry::MAIN]);
    assert_eq!(features, ["shader_int64", extended]);
}

#[test]
fn initialized_shared_memory() {
    for version in [V1_1, V1_3] {
        let features = needed(version, &[zeroed::entry::MAIN]);
        assert_eq!(features, ["shader_zero_initialize_workgroup_memory"]);
    }
}

#[test]
fn device_scope_beside_the_memory_model() {
    let both = ["vulkan_memory_model", "vulkan_memory_model_device_scope"];
    let (model, counts) = (model::entry::MAIN, counts::entry::MAIN);
    assert_eq!(needed(V1_3, &[counts, model]), both);
    assert_eq!(needed(V1_3, &[model, fences::entry::MAIN]), both);

    let mut theirs = vk::PhysicalDeviceVulkan12Features::default().vulkan_memory_model(true);
    let info = vk::DeviceCreateInfo::default().push_next(&mut theirs);
    // SAFETY: `info` borrows what is alive.
    let features = unsafe { needed_with(V1_3, info, &[counts], |_| Ok(())) };
    assert_eq!(features, [""; 0]);
    assert_eq!(theirs.vulkan_memory_model_device_scope, vk::TRUE);
}

#[test]
fn only_a_computed_index_of_descriptors_is_dynamic() {
    let expected = [
        "shader_storage_buffer_array_dynamic_indexing",
        "shader_uniform_buffer_array_dynamic_indexing",
    ];
    assert_eq!(needed(V1_3, &[picks::entry::MAIN]), expected);
    assert_eq!(needed(V1_3, &[fixed::entry::MAIN]), [""; 0]);
}

/// Debian 12's lavapipe lacks the feature, and a current one has it.
#[test]
fn dynamic_indexing_is_enabled_or_refused() -> Result<()> {
    let instance = Instance::new(None)?;
    // SAFETY: the device is the instance's.
    let has = unsafe { instance.raw.get_physical_device_features(instance.physical) };
    let needs = requirements(&instance, V1_3, &[samples::entry::MAIN]);
    let feature = "shader_sampled_image_array_dynamic_indexing";
    match has.shader_sampled_image_array_dynamic_indexing {
        vk::FALSE => assert_refused(needs, &[feature, "whose index is no constant"]),
        _ => assert_eq!(Vec::from_iter(needs?.features()), [feature]),
    }
    Ok(())
}

#[test]
fn an_output_that_is_longer_than_its_input() {
    let features = needed(V1_3, &[long::entry::MAIN, short::entry::MAIN]);
    assert_eq!(features, ["maintenance4"]);
}

/// The layer refuses both calls unless the caller's features are still on.
fn use_the_callers_features(gpu: &Gpu) -> Result<()> {
    let mut timeline =
        vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
    let info = vk::SemaphoreCreateInfo::default().push_next(&mut timeline);
    // SAFETY: the semaphore is new, and nothing uses it.
    unsafe {
        let semaphore = gpu.device.create_semaphore(&info, None)?;
        gpu.device.destroy_semaphore(semaphore, None);
    }
    Arena::new(gpu).buffer(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS, &[0; 4])?;
    Ok(())
}

#[test]
fn the_callers_structs_move_into_vulkan_1_2_features() {
    for entry in [layer::entry::MAIN, core_layer::entry::MAIN] {
        let mut timeline =
            vk::PhysicalDeviceTimelineSemaphoreFeatures::default().timeline_semaphore(true);
        let mut between = vk::PhysicalDeviceVulkan13Features::default();
        let mut addresses =
            vk::PhysicalDeviceBufferDeviceAddressFeatures::default().buffer_device_address(true);
        let mut numbers = vk::PhysicalDeviceShaderFloat16Int8Features::default();
        let names = [
            vk::KHR_DRAW_INDIRECT_COUNT_NAME.as_ptr(),
            vk::KHR_SAMPLER_MIRROR_CLAMP_TO_EDGE_NAME.as_ptr(),
        ];
        let info = vk::DeviceCreateInfo::default()
            .enabled_extension_names(&names)
            .push_next(&mut timeline)
            .push_next(&mut between)
            .push_next(&mut addresses)
            .push_next(&mut numbers);
        let shaders = [entry, half::entry::MAIN, zeroed::entry::MAIN];
        // SAFETY: `info` borrows what is alive.
        let features = unsafe { needed_with(V1_3, info, &shaders, use_the_callers_features) };
        assert!(features.contains(&"shader_output_layer"), "{features:?}");
    }
}
