//! `entry::` and `bindings::`.

use spirv_inlay::{
    Access, Binding, DescriptorKind, ImageDimension, ImageFormat, Scalar, Stage, resource,
};

cases! {
    descriptor_array_of_blocks: "cases/descriptor_array_of_blocks.comp",
    descriptor_array_unsized: "cases/descriptor_array_unsized.comp",
}

mod shade {
    spirv_inlay::shader! { stage: "fragment", src: "
        #version 450
        layout(set = 0, binding = 0) uniform Camera { mat4 view; };
        layout(set = 0, binding = 1) buffer Stats { uint drawn; } stats;
        layout(set = 0, binding = 2) readonly buffer Unused { uint nothing; } unused;
        layout(set = 1, binding = 0) uniform sampler2DArrayShadow shadowMaps[3];
        layout(set = 1, binding = 1) uniform textureCube sky;
        layout(set = 1, binding = 2) uniform sampler smoothly;
        layout(set = 1, binding = 3, r32ui) uniform uimage2D counts;
        layout(set = 1, binding = 4) uniform samplerBuffer table;
        layout(set = 1, binding = 5, rgba8) writeonly uniform imageBuffer log;
        layout(set = 2, binding = 0, input_attachment_index = 4) uniform subpassInputMS behind;
        layout(location = 0) in vec3 normal;
        layout(location = 1) flat in ivec2 cell;
        layout(location = 1, component = 2) flat in int layer;
        layout(location = 2) in mat3x2 frame;
        layout(location = 0) out vec4 colors[2];
        void main() {
            if (layer < 0) discard;
            stats.drawn = imageAtomicAdd(counts, cell, 1);
            imageStore(log, 0, texelFetch(table, 0) + subpassLoad(behind, 0));
            colors[0] = view * texture(samplerCube(sky, smoothly), normal);
            colors[1] = vec4(texture(shadowMaps[1], vec4(frame[0], 0, 0)));
        }
    " }
}

mod trace {
    spirv_inlay::shader! { stage: "raygen", src: "
        #version 460
        #extension GL_EXT_ray_tracing : require
        layout(binding = 0) uniform accelerationStructureEXT world;
        layout(shaderRecordEXT) buffer Record { float range; vec3 origin; };
        layout(location = 0) rayPayloadEXT vec4 payload;
        void main() { traceRayEXT(world, 0, 255, 0, 0, 0, origin, 0, vec3(1), range, 0); }
    " }
}

#[test]
fn a_binding_is_typed_by_its_block_or_its_kind() {
    use shade::bindings::*;
    let _: (Binding<shade::Camera>, Binding<shade::Stats>) = (CAMERA, STATS);
    let _: (
        Binding<resource::CombinedImageSampler>,
        Binding<resource::SampledImage>,
    ) = (SHADOW_MAPS, SKY);
    let _: (Binding<resource::Sampler>, Binding<resource::StorageImage>) = (SMOOTHLY, COUNTS);
    let _: (
        Binding<resource::UniformTexelBuffer>,
        Binding<resource::StorageTexelBuffer>,
    ) = (TABLE, LOG);
    let _: (
        Binding<resource::InputAttachment>,
        Binding<resource::AccelerationStructure>,
    ) = (BEHIND, trace::bindings::WORLD);
    assert_eq!(
        (CAMERA.kind(), STATS.kind()),
        (DescriptorKind::UniformBuffer, DescriptorKind::StorageBuffer)
    );
    assert_eq!(
        (
            COUNTS.set(),
            COUNTS.binding(),
            BEHIND.input_attachment_index()
        ),
        (1, 3, Some(4))
    );
    assert_eq!(
        (CAMERA.name(), SHADOW_MAPS.erase().name()),
        ("Camera", "shadowMaps")
    );
}

#[test]
fn images_have_their_dimension_and_format() {
    use shade::bindings::*;
    let counts = COUNTS.image().unwrap();
    assert_eq!(
        (counts.dimension(), counts.format(), counts.sampled_type()),
        (ImageDimension::D2, ImageFormat::R32ui, Scalar::U32)
    );
    assert_eq!(SKY.image().unwrap().dimension(), ImageDimension::Cube);
    assert!(SHADOW_MAPS.image().unwrap().is_arrayed() && BEHIND.image().unwrap().is_multisampled());
    assert_eq!(
        (
            SHADOW_MAPS.is_comparison(),
            SMOOTHLY.is_comparison(),
            SMOOTHLY.image()
        ),
        (true, false, None)
    );
}

#[test]
fn descriptor_arrays_have_one_struct_and_a_count() {
    assert_layout!(descriptor_array_of_blocks::Data { a: 0, b: 12 } = 16);
    assert_eq!(descriptor_array_of_blocks::bindings::U.count(), Some(4));
    assert_eq!(
        (
            shade::bindings::SHADOW_MAPS.count(),
            shade::bindings::SKY.count()
        ),
        (Some(3), Some(1))
    );
    let unsized_array = descriptor_array_unsized::bindings::S;
    assert_eq!(
        (
            unsized_array.count(),
            unsized_array.is_runtime_array(),
            unsized_array.element_size()
        ),
        (None, true, Some(8))
    );
}

#[test]
fn an_entry_point_lists_what_it_uses_and_how() {
    let used = Vec::from_iter(
        shade::entry::MAIN
            .bindings()
            .map(|binding| (binding.name(), binding.access())),
    );
    let expected = [
        ("Camera", Access::Read),
        ("stats", Access::Write),
        ("shadowMaps", Access::Read),
        ("sky", Access::Read),
        ("smoothly", Access::Read),
        ("counts", Access::ReadWrite),
        ("table", Access::Read),
        ("log", Access::Write),
        ("behind", Access::Read),
    ];
    assert_eq!(used, expected);
    let unused = shade::bindings::UNUSED;
    assert_eq!(
        (unused.access(), unused.declared_access()),
        (Access::None, Access::Read)
    );
}

#[test]
fn an_entry_point_lists_its_inputs_and_outputs() {
    let main = shade::entry::MAIN;
    assert_eq!(
        (
            main.name(),
            main.stage(),
            main.can_discard(),
            main.workgroup_size()
        ),
        ("main", Stage::Fragment, true, None)
    );
    let inputs = main.inputs().map(|v| {
        (
            v.name(),
            v.location(),
            v.component(),
            v.scalar(),
            v.component_count(),
            v.location_count(),
        )
    });
    let expected = [
        ("normal", 0, 0, Scalar::F32, 3, 1),
        ("cell", 1, 0, Scalar::I32, 2, 1),
        ("layer", 1, 2, Scalar::I32, 1, 1),
        ("frame", 2, 0, Scalar::F32, 2, 3),
    ];
    assert_eq!(Vec::from_iter(inputs), expected);
    assert_eq!(
        Vec::from_iter(main.outputs().map(|v| (v.name(), v.array_len()))),
        [("colors", Some(2))]
    );
}

#[test]
fn ray_tracing_needs_its_extension_and_has_a_record() {
    let main = trace::entry::MAIN;
    assert_eq!(
        (main.stage(), Vec::from_iter(main.extensions())),
        (Stage::RayGeneration, vec!["SPV_KHR_ray_tracing"])
    );
    assert!(
        main.capabilities()
            .any(|capability| capability.to_string() == "RayTracingKHR")
    );
    assert_layout!(
        trace::Record {
            range: 0,
            origin: 16
        } = 32
    );
}

#[test]
fn the_words_are_a_constant_that_is_stored_once() {
    const MAGIC: u32 = shade::WORDS[0];
    assert_eq!(MAGIC, 0x0723_0203);
    assert!(std::ptr::eq(shade::WORDS, shade::entry::MAIN.words()));
}
