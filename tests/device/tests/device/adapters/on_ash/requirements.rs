use crate::adapters::assert_refused;
use ash::vk;
use spirv_inlay::EntryPoint;
use spirv_inlay_device_tests::{create_shaders, requirements as check, validated};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{API_VERSION, Gpu, Instance};

spirv_inlay::shader! { shaders: {
    greedy: { stage: "compute", vulkan_version: "1.1", src: "
        #version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_KHR_shader_subgroup_arithmetic : require
        layout(buffer_reference) buffer Far { uint value; };
        layout(binding = 0, scalar) buffer Data { vec3 points[2]; uint8_t byte; uint16_t short_; double wide; Far far; };
        void main() { wide = subgroupAdd(points[1].x) + far.value + uint(byte + byte) + uint(short_); }
    " },
    newest: { stage: "compute", vulkan_version: "1.3", src: "
        #version 450
        layout(local_size_x_id = 0) in;
        void main() {}
    " },
    marks: { stage: "fragment", src: "
        #version 450
        layout(binding = 0) buffer Seen { uint seen; };
        void main() { seen = 1; }
    " },
    rays: { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_ray_query : require
        layout(binding = 0) uniform accelerationStructureEXT world;
        void main() {
            rayQueryEXT query;
            rayQueryInitializeEXT(query, world, 0, 255, vec3(0), 0, vec3(1), 1);
        }
    " },
    vendor: { stage: "compute", src: "
        #version 450
        #extension GL_NV_compute_shader_derivatives : require
        layout(local_size_x = 4, derivative_group_linearNV) in;
        void main() {}
    " },
} }

const SHADERS: [EntryPoint; 2] = [greedy::entry::MAIN, newest::entry::MAIN];

#[test]
fn features_are_found_by_name() -> Result<()> {
    let instance = Instance::new(None)?;
    let needs = check(
        &instance,
        API_VERSION,
        &[greedy::entry::MAIN, newest::entry::MAIN, marks::entry::MAIN],
    )?;
    let mut features = Vec::from_iter(needs.features());
    features.sort_unstable();
    let expected = [
        "buffer_device_address",
        "fragment_stores_and_atomics",
        "maintenance4",
        "scalar_block_layout",
        "shader_float64",
        "shader_int8",
        "storage_buffer16_bit_access",
        "storage_buffer8_bit_access",
    ];
    assert_eq!(features, expected);
    assert_eq!(
        needs.extensions().count() + needs.unknown_extensions().count(),
        0
    );

    let needs = check(&instance, API_VERSION, &[vendor::entry::MAIN])?;
    assert!(
        needs
            .unknown_extensions()
            .eq(["SPV_NV_compute_shader_derivatives"])
    );
    Ok(())
}

/// Slang leaves out the capabilities for storage buffers, since others imply them.
#[test]
fn narrow_storage_is_found_without_its_capabilities() -> Result<()> {
    use spirv_inlay::__private::{EntryInfo, ModuleInfo};
    const OP_CAPABILITY: u32 = 2 << 16 | 17;
    let (header, mut rest) = greedy::WORDS.split_at(5);
    while let [OP_CAPABILITY, _, later @ ..] = rest {
        rest = later;
    }
    let module = ModuleInfo {
        words: [header, &[OP_CAPABILITY, 1], rest].concat().leak(),
        ..ModuleInfo::EMPTY
    };
    let undeclared = EntryInfo {
        module: Box::leak(Box::new(module)),
        ..EntryInfo::EMPTY
    };
    let entries = [EntryPoint::new(&undeclared)];
    let needs = check(&Instance::new(None)?, API_VERSION, &entries)?;
    let expected = ["storage_buffer16_bit_access", "storage_buffer8_bit_access"];
    assert_eq!(Vec::from_iter(needs.features()), expected);
    Ok(())
}

#[test]
fn an_older_version_takes_extensions() -> Result<()> {
    let needs = check(
        &Instance::new(None)?,
        vk::API_VERSION_1_1,
        &[greedy::entry::MAIN],
    )?;
    let expected = [
        c"VK_EXT_scalar_block_layout",
        c"VK_KHR_8bit_storage",
        c"VK_KHR_buffer_device_address",
        c"VK_KHR_shader_float16_int8",
    ];
    assert_eq!(Vec::from_iter(needs.extensions()), expected);
    Ok(())
}

#[test]
fn what_is_enabled_satisfies_the_layer() {
    validated(|validation| create_shaders(&Gpu::for_shaders(&SHADERS, validation)?, &SHADERS));
}

/// Vulkan forbids a feature's own struct beside the one for its whole version.
#[test]
fn features_join_the_callers_structs() {
    validated(|validation| {
        let instance = Instance::new(validation)?;
        let mut needs = check(&instance, API_VERSION, &SHADERS)?;
        let (core, names) = (
            vk::PhysicalDeviceFeatures::default().depth_clamp(true),
            [ash::khr::maintenance4::NAME.as_ptr()],
        );
        let mut v1_2 = vk::PhysicalDeviceVulkan12Features::default().host_query_reset(true);
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&core)
            .enabled_extension_names(&names)
            .push_next(&mut v1_2);
        // SAFETY: `info` borrows what is alive, and so does the result of `enable`.
        let gpu = unsafe {
            let info = needs.enable(info);
            let core = *info.p_enabled_features;
            assert_eq!(
                (
                    core.depth_clamp,
                    core.shader_float64,
                    info.enabled_extension_count
                ),
                (vk::TRUE, vk::TRUE, 1)
            );
            Gpu::new(instance, info)?
        };
        assert_eq!(
            (v1_2.host_query_reset, v1_2.scalar_block_layout),
            (vk::TRUE, vk::TRUE)
        );
        create_shaders(&gpu, &SHADERS)
    });
}

#[test]
fn core_features_join_a_features2_in_the_chain() {
    validated(|validation| {
        let instance = Instance::new(validation)?;
        let mut needs = check(&instance, API_VERSION, &SHADERS)?;
        let mut all = vk::PhysicalDeviceFeatures2::default();
        // SAFETY: the info borrows what is alive, and so does the result of `enable`.
        let gpu = unsafe {
            Gpu::new(
                instance,
                needs.enable(vk::DeviceCreateInfo::default().push_next(&mut all)),
            )?
        };
        assert_eq!(all.features.shader_float64, vk::TRUE);
        create_shaders(&gpu, &SHADERS)
    });
}

#[test]
fn what_the_device_lacks_is_named() -> Result<()> {
    let instance = Instance::new(None)?;
    assert_refused(
        check(&instance, vk::API_VERSION_1_2, &SHADERS),
        &["needs Vulkan 1.3 for SPIR-V 1.6"],
    );
    assert_refused(
        check(&instance, vk::API_VERSION_1_0, &SHADERS),
        &["takes Vulkan 1.1"],
    );

    // SAFETY: the device is the instance's.
    let offered = unsafe {
        instance
            .raw
            .enumerate_device_extension_properties(instance.physical)?
    };
    let rays = check(&instance, API_VERSION, &[rays::entry::MAIN]);
    if offered
        .iter()
        .any(|own| own.extension_name_as_c_str() == Ok(ash::khr::ray_query::NAME))
    {
        let expected = [
            c"VK_KHR_acceleration_structure",
            c"VK_KHR_deferred_host_operations",
            c"VK_KHR_ray_query",
        ];
        assert_eq!(Vec::from_iter(rays?.extensions()), expected);
    } else {
        assert_refused(
            rays,
            &[
                "the extension VK_KHR_ray_query",
                "the feature `ray_query` for RayQueryKHR",
            ],
        );
    }
    Ok(())
}
