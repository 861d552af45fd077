//! Two rays at one triangle: one hits, and one misses.

use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk::{self, BufferUsageFlags as Usage};
use spirv_inlay::ash_0_38::{BufferRange, RayTracingPipeline};
use spirv_inlay::{Pipeline, Program, ShaderSet, ShaderStruct};
use spirv_inlay_device_tests::{Arena, validated};
use spirv_inlay_examples::Result;

spirv_inlay::shader! {
    vulkan_version: "1.2",
    src: "
        #version 460
        #extension GL_EXT_ray_tracing : require
        struct Bounce { float distance; uint label; };
        layout(binding = 0) uniform accelerationStructureEXT world;
        layout(binding = 1) buffer Results { Bounce bounces[2]; } results;
        layout(push_constant) uniform Labels { uint on_hit; uint on_miss; };
        #ifdef RESULT
        layout(location = 0) rayPayloadInEXT Bounce bounce;
        void main() { bounce = RESULT; }
        #else
        layout(location = 0) rayPayloadEXT Bounce bounce;
        void main() {
            traceRayEXT(world, gl_RayFlagsOpaqueEXT, 255, 0, 0, 0, vec3(gl_LaunchIDEXT.x * 9, 0, 0), 0, vec3(0, 0, 1), 99, 0);
            results.bounces[gl_LaunchIDEXT.x] = bounce;
        }
        #endif
    ",
    shaders: {
        raygen: { stage: "raygen" },
        miss: { stage: "miss", define: [("RESULT", "Bounce(-1, on_miss)")] },
        hit: { stage: "closesthit", define: [("RESULT", "Bounce(gl_HitTEXT, on_hit)")] },
    },
}

const TRACE: Program = Program::link(&[raygen::entry::MAIN, miss::entry::MAIN, hit::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = TRACE)]
struct Scene {
    world: vk::AccelerationStructureKHR,
    results: BufferRange<Results>,
}

const TRACING: Pipeline<Scene, Labels> = Pipeline::ray_tracing(TRACE);

#[test]
fn each_ray_gets_the_payload_of_its_stage() {
    let results = validated(|validation| {
        let mut addresses =
            vk::PhysicalDeviceVulkan12Features::default().buffer_device_address(true);
        let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default()
            .acceleration_structure(true);
        let gpu = super::open(
            TRACE,
            vk::DeviceCreateInfo::default()
                .push_next(&mut addresses)
                .push_next(&mut structures),
            validation,
        )?;
        // SAFETY: the device has both extensions.
        unsafe { trace(&Arena::new(&gpu)) }
    });
    assert_eq!(
        results
            .bounces
            .map(|bounce| (bounce.distance, bounce.label)),
        [(2.0, 11), (-1.0, 22)]
    );
}

unsafe fn trace(arena: &Arena<'_>) -> Result<Results> {
    let (instance, device) = (&arena.gpu.instance, &arena.gpu.device);
    let (builder, tracer) = (
        acceleration_structure::Device::new(&instance.raw, device),
        ray_tracing_pipeline::Device::new(&instance.raw, device),
    );
    let input = Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
    let corners = upload(
        arena,
        input,
        bytemuck::bytes_of(&[[-1.0_f32, -1.0, 2.0], [3.0, -1.0, 2.0], [-1.0, 3.0, 2.0]]),
    )?;
    let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
        .vertex_format(vk::Format::R32G32B32_SFLOAT)
        .vertex_data(vk::DeviceOrHostAddressConstKHR {
            device_address: corners,
        })
        .vertex_stride(12)
        .max_vertex(2)
        .index_type(vk::IndexType::NONE_KHR);
    let geometry = vk::AccelerationStructureGeometryKHR::default();
    let group = |ty| {
        vk::RayTracingShaderGroupCreateInfoKHR::default()
            .ty(ty)
            .general_shader(vk::SHADER_UNUSED_KHR)
            .closest_hit_shader(vk::SHADER_UNUSED_KHR)
            .any_hit_shader(vk::SHADER_UNUSED_KHR)
            .intersection_shader(vk::SHADER_UNUSED_KHR)
    };
    let (general, hit) = (
        group(vk::RayTracingShaderGroupTypeKHR::GENERAL),
        group(vk::RayTracingShaderGroupTypeKHR::TRIANGLES_HIT_GROUP),
    );
    let groups = [
        general.general_shader(0),
        general.general_shader(1),
        hit.closest_hit_shader(2),
    ];

    // SAFETY: all objects are of this device, and are destroyed once the queue is idle.
    unsafe {
        let bottom = build(
            arena,
            &builder,
            geometry.geometry(vk::AccelerationStructureGeometryDataKHR { triangles }),
        )?;
        let address =
            vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(bottom);
        // A `VkAccelerationStructureInstanceKHR`: the identity, a mask, no flags, and the address.
        let identity = [
            [1.0_f32, 0.0, 0.0, 0.0],
            [0.0, 1.0, 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
        ];
        let placed = [
            bytemuck::bytes_of(&identity),
            &[0, 0, 0, 255, 0, 0, 0, 0],
            &builder
                .get_acceleration_structure_device_address(&address)
                .to_le_bytes(),
        ]
        .concat();
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(
            vk::DeviceOrHostAddressConstKHR {
                device_address: upload(arena, input, &placed)?,
            },
        );
        let world = build(
            arena,
            &builder,
            geometry
                .geometry_type(vk::GeometryTypeKHR::INSTANCES)
                .geometry(vk::AccelerationStructureGeometryDataKHR { instances }),
        )?;

        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(1);
        let pipeline =
            RayTracingPipeline::new(device, &tracer, Default::default(), &TRACING, info)?;
        let mut limits = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        instance.raw.get_physical_device_properties2(
            instance.physical,
            &mut vk::PhysicalDeviceProperties2::default().push_next(&mut limits),
        );
        let size = u64::from(limits.shader_group_handle_size);
        let [raygen, miss, hit] = [0, 1, 2].map(|group| {
            let handle = tracer
                .get_ray_tracing_shader_group_handles(pipeline.raw(), group, 1, size as usize)
                .unwrap();
            vk::StridedDeviceAddressRegionKHR {
                device_address: upload(arena, Usage::SHADER_BINDING_TABLE_KHR, &handle).unwrap(),
                stride: size,
                size,
            }
        });

        let results = arena.buffer(Usage::STORAGE_BUFFER, &[0; size_of::<Results>()])?;
        let set = arena.set(&Scene {
            world,
            results: results.holding(),
        })?;
        arena.gpu.submit(|commands| {
            pipeline.bind(
                device,
                commands,
                &set,
                &Labels {
                    on_hit: 11,
                    on_miss: 22,
                },
            )?;
            tracer.cmd_trace_rays(commands, &raygen, &miss, &hit, &Default::default(), 2, 1, 1);
            Ok(())
        })?;
        pipeline.destroy(device);
        for structure in [world, bottom] {
            builder.destroy_acceleration_structure(structure, None);
        }
        Ok(Results::from_bytes(&results.read())?)
    }
}

/// The address of a buffer that holds `bytes`.
fn upload(arena: &Arena<'_>, usage: Usage, bytes: &[u8]) -> Result<u64> {
    let buffer = arena.buffer(usage | Usage::SHADER_DEVICE_ADDRESS, bytes)?;
    // SAFETY: the buffer is this device's, and has memory and the usage.
    Ok(unsafe {
        arena
            .gpu
            .device
            .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer.raw))
    })
}

/// A structure of one triangle, or of one instance.
unsafe fn build(
    arena: &Arena<'_>,
    builder: &acceleration_structure::Device,
    geometry: vk::AccelerationStructureGeometryKHR<'_>,
) -> Result<vk::AccelerationStructureKHR> {
    let level = match geometry.geometry_type {
        vk::GeometryTypeKHR::INSTANCES => vk::AccelerationStructureTypeKHR::TOP_LEVEL,
        _ => vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
    };
    let (geometries, mut sizes) = (
        [geometry],
        vk::AccelerationStructureBuildSizesInfoKHR::default(),
    );
    let info = vk::AccelerationStructureBuildGeometryInfoKHR::default()
        .ty(level)
        .geometries(&geometries);
    // SAFETY: the buffers have the sizes that the device asks for.
    unsafe {
        builder.get_acceleration_structure_build_sizes(
            vk::AccelerationStructureBuildTypeKHR::DEVICE,
            &info,
            &[1],
            &mut sizes,
        );
        let usage = Usage::ACCELERATION_STRUCTURE_STORAGE_KHR | Usage::SHADER_DEVICE_ADDRESS;
        let storage = arena.buffer(usage, &vec![0; sizes.acceleration_structure_size as usize])?;
        let create = vk::AccelerationStructureCreateInfoKHR::default()
            .buffer(storage.raw)
            .size(sizes.acceleration_structure_size)
            .ty(level);
        let structure = builder.create_acceleration_structure(&create, None)?;
        let scratch = upload(
            arena,
            Usage::STORAGE_BUFFER,
            &vec![0; sizes.build_scratch_size as usize + 256],
        )?;
        let info =
            info.dst_acceleration_structure(structure)
                .scratch_data(vk::DeviceOrHostAddressKHR {
                    device_address: scratch.next_multiple_of(256),
                });
        let range = [vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(1)];
        arena.gpu.submit(|commands| {
            builder.cmd_build_acceleration_structures(commands, &[info], &[&range]);
            Ok(())
        })?;
        Ok(structure)
    }
}
