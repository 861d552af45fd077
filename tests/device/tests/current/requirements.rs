//! `Requirements` on Vulkan 1.4, and for features that only a current device has.

use ash::vk::{self, API_VERSION_1_3 as V1_3};
use spirv_inlay_device_tests::{needed, needed_with, requirements};
use spirv_inlay_examples::{Result, setup::ash::Instance};

const V1_4: u32 = vk::make_api_version(0, 1, 4, 0);

spirv_inlay::shader! { vulkan_version: "1.2", shaders: {
    rotates: { stage: "compute", src: "
        #version 450
        #extension GL_KHR_shader_subgroup_rotate : require
        layout(binding = 0) buffer Data { uint value; };
        void main() { value = subgroupClusteredRotate(value, 1, 2); }
    " },
    broadcasts: { stage: "compute", src: "
        #version 450
        #extension GL_KHR_shader_subgroup_ballot : require
        layout(binding = 0) buffer Data { uint value; };
        void main() { value = subgroupBroadcast(value, gl_WorkGroupID.x); }
    " },
    exchanges: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_shader_atomic_float : require
        layout(binding = 0) buffer Data { float value; };
        shared float last;
        void main() { atomicExchange(value, atomicExchange(last, 1.0)); }
    " },
    bits: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
        layout(binding = 0) buffer Data { uint64_t mask; uint count; };
        void main() { count = uint(bitCount(mask)); }
    " },
    offsets: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_texture_offset_non_const : require
        layout(binding = 0) uniform sampler2D picture;
        layout(binding = 1) buffer Data { ivec2 offset; vec4 color; };
        void main() { color = textureLodOffset(picture, vec2(0), 0, offset); }
    " },
    derives: { stage: "compute", src: "
        #version 450
        #extension GL_KHR_compute_shader_derivatives : require
        layout(local_size_x = 4, derivative_group_linearKHR) in;
        layout(binding = 0) buffer Data { float value; };
        void main() { value = dFdx(value); }
    " },
    clocks: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_shader_realtime_clock : require
        layout(binding = 0) buffer Data { uvec2 now; };
        void main() { now = clockRealtime2x32EXT(); }
    " },
    packs: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_shared_memory_block : require
        #extension GL_EXT_scalar_block_layout : require
        layout(scalar) shared Packed { vec3 points[2]; };
        void main() { points[1] = vec3(1); }
    " },
    images: { stage: "fragment", vulkan_version: "1.1", src: "
        #version 450
        layout(binding = 0) uniform sampler2D pictures[2];
        layout(binding = 1, r32f) readonly uniform image2D fields[2];
        layout(binding = 2) uniform samplerBuffer tables[2];
        layout(binding = 3, r32f) readonly uniform imageBuffer lists[2];
        layout(binding = 4, input_attachment_index = 0) uniform subpassInput layers[2];
        layout(push_constant) uniform Push { int at; };
        layout(location = 0) out vec4 color;
        vec4 pick(sampler2D choices[2]) { return texture(choices[at], vec2(0)); }
        void main() {
            color = pick(pictures) + imageLoad(fields[at], ivec2(0)) + texelFetch(tables[at], 0)
                + imageLoad(lists[at], 0) + subpassLoad(layers[at]);
        }
    " },
    positions: { stage: "compute", src: "
        #version 460
        #extension GL_EXT_ray_query : require
        #extension GL_EXT_ray_tracing_position_fetch : require
        layout(binding = 0) uniform accelerationStructureEXT world;
        layout(binding = 1) buffer Data { vec3 corner; };
        void main() {
            rayQueryEXT query;
            rayQueryInitializeEXT(query, world, 0, 255, vec3(0), 0, vec3(1), 1);
            vec3 corners[3];
            rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners);
            corner = corners[0];
        }
    " },
    task: { stage: "task", src: "
        #version 460
        #extension GL_EXT_mesh_shader : require
        layout(local_size_x_id = 0) in;
        taskPayloadSharedEXT vec4 batch[1 << 16];
        void main() { batch[0] = vec4(1); EmitMeshTasksEXT(1, 1, 1); }
    " },
} }

#[test]
fn vulkan_1_4_needs_no_extension_that_it_promoted() -> Result<()> {
    let (instance, shaders) = (Instance::with_version(V1_4, None)?, [rotates::entry::MAIN]);
    let extensions = |version| {
        Ok::<_, spirv_inlay::ash_0_38::Error>(Vec::from_iter(
            requirements(&instance, version, &shaders)?.extensions(),
        ))
    };
    assert_eq!(extensions(V1_3)?, [vk::KHR_SHADER_SUBGROUP_ROTATE_NAME]);
    assert_eq!(extensions(V1_4)?, [c""; 0]);
    for version in [V1_3, V1_4] {
        let expected = ["shader_subgroup_rotate", "shader_subgroup_rotate_clustered"];
        assert_eq!(needed(version, &shaders), expected);
    }
    Ok(())
}

#[test]
fn features_join_the_callers_vulkan_1_4_features() {
    #[repr(C)]
    struct Vulkan14Features(vk::BaseOutStructure<'static>, [vk::Bool32; 21]);

    let header = vk::BaseOutStructure {
        s_type: vk::StructureType::from_raw(55),
        ..Default::default()
    };
    let mut theirs = Vulkan14Features(header, [vk::FALSE; 21]);
    let info = vk::DeviceCreateInfo {
        p_next: (&raw mut theirs).cast(),
        ..Default::default()
    };
    // SAFETY: the chain is one struct, which is alive and can be written.
    unsafe { needed_with(V1_4, info, &[rotates::entry::MAIN], |_| Ok(())) };
    assert_eq!(theirs.1[..4], [vk::FALSE, vk::TRUE, vk::TRUE, vk::FALSE]);
}

#[test]
fn the_code_shows_what_no_capability_does() {
    let cases: [(_, &[&str]); 9] = [
        (
            clocks::entry::MAIN,
            &["shader_device_clock", "shader_subgroup_clock"],
        ),
        (
            packs::entry::MAIN,
            &[
                "workgroup_memory_explicit_layout",
                "workgroup_memory_explicit_layout_scalar_block_layout",
            ],
        ),
        (broadcasts::entry::MAIN, &["subgroup_broadcast_dynamic_id"]),
        (
            exchanges::entry::MAIN,
            &[
                "shader_buffer_float32_atomics",
                "shader_shared_float32_atomics",
            ],
        ),
        (bits::entry::MAIN, &["maintenance9", "shader_int64"]),
        (
            offsets::entry::MAIN,
            &["maintenance8", "shader_image_gather_extended"],
        ),
        (derives::entry::MAIN, &["compute_derivative_group_linear"]),
        (
            positions::entry::MAIN,
            &["ray_query", "ray_tracing_position_fetch"],
        ),
        (
            images::entry::MAIN,
            &[
                "shader_input_attachment_array_dynamic_indexing",
                "shader_sampled_image_array_dynamic_indexing",
                "shader_storage_image_array_dynamic_indexing",
                "shader_storage_texel_buffer_array_dynamic_indexing",
                "shader_uniform_texel_buffer_array_dynamic_indexing",
            ],
        ),
    ];
    for (entry, expected) in cases {
        assert_eq!(needed(V1_4, &[entry]), expected);
    }
}

#[test]
fn a_task_stage_has_limits_of_its_own() -> Result<()> {
    let wide = task::Specialization::new().with_local_size_x(1 << 20);
    let shaders = [wide.specialize(task::entry::MAIN)?];
    let result = requirements(&Instance::new(None)?, V1_3, &shaders);
    let message = result.unwrap_err().to_string();
    for part in [
        "1048576 invocations in a workgroup, but the device's `max_task_work_group_invocations`",
        "1048576 bytes of payload, but the device's `max_task_payload_size`",
    ] {
        assert!(message.contains(part), "{message}");
    }
    Ok(())
}
