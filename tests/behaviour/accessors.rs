//! What entry points, bindings, programs and vertex buffers say of themselves.

use spirv_inlay::prelude::*;
use spirv_inlay::{
    Access, AnyBinding, Binding, DescriptorKind, ImageDimension, ImageFormat, ImageInfo, Scalar,
    Stage, Stages, resource,
};
use spirv_inlay::{ProgramBinding, PushConstants, PushRange, StageVariable};
use spirv_inlay::{VertexAttribute, VertexBuffer, VertexFormat, VertexInput};

mod vs {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(push_constant) uniform Push { vec2 shift; };
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec4 tint;
        layout(location = 0) out vec4 color;
        void main() { color = tint; gl_Position = camera.view * vec4(position.xy + shift, 0, 1); }
    " }
}

mod fs {
    spirv_inlay::shader! { stage: "fragment", types: { Camera: super::vs::Camera }, src: "
        #version 450
        layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(set = 1, binding = 0) uniform sampler2D albedo;
        layout(location = 0) in vec4 color;
        layout(location = 0) out vec4 result;
        void main() { result = color * texture(albedo, camera.view[0].xy); }
    " }
}

#[derive(ShaderLayout)]
#[inlay(crate = spirv_inlay, vertex = vs::entry::MAIN)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    #[inlay(location = 1, normalized)]
    color: [u8; 4],
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Instance {
    id: u32,
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const INPUT: VertexInput = VertexInput::new(
    vs::entry::MAIN,
    &[
        VertexBuffer::per_vertex::<Vertex>(),
        VertexBuffer::per_instance::<Instance>(),
    ],
);

#[test]
fn ask_an_entry_point() {
    let main = vs::entry::MAIN;
    assert_eq!(
        (main.name(), main.c_name(), main.stage(), main.words()),
        ("main", c"main", Stage::Vertex, vs::WORDS)
    );
    assert_eq!(
        (
            main.workgroup_size(),
            main.group_counts([1; 3]),
            main.can_discard()
        ),
        (None, None, false)
    );
    assert_eq!(
        (
            main.needs_scalar_layout(),
            main.needs_uniform_standard_layout(),
            main.extensions().len()
        ),
        (false, false, 0)
    );
    assert!(main.capabilities().eq([spirv_inlay::Capability(1)]) && !main.source_name().is_empty());

    let push: PushConstants<'static> = main.push_constants().unwrap();
    assert_eq!(
        (push.name(), push.range(), push.offset(), push.size()),
        ("Push", 0..8, 0, 8)
    );

    let v: StageVariable<'static> = main.inputs().next().unwrap();
    assert_eq!(
        (
            v.name(),
            v.location(),
            v.location_count(),
            v.component(),
            v.index()
        ),
        ("position", 0, 1, 0, 0)
    );
    assert_eq!(
        (
            v.scalar(),
            v.component_count(),
            v.column_count(),
            v.array_len(),
            v.is_patch()
        ),
        (Scalar::F32, 3, 1, None, false)
    );
    assert_eq!(main.outputs().len(), 1);
}

#[test]
fn ask_a_binding() {
    let camera: Binding<vs::Camera> = fs::bindings::CAMERA;
    assert_eq!(
        (camera.name(), camera.set(), camera.binding(), camera.kind()),
        ("camera", 0, 0, DescriptorKind::UniformBuffer)
    );
    assert_eq!(
        (camera.count(), camera.is_array(), camera.is_runtime_array()),
        (Some(1), false, false)
    );
    assert_eq!(
        (camera.access(), camera.declared_access()),
        (Access::Read, Access::Read)
    );
    assert_eq!(
        (
            camera.block_size(),
            camera.element_size(),
            camera.input_attachment_index()
        ),
        (Some(64), None, None)
    );

    let albedo: Binding<resource::CombinedImageSampler> = fs::bindings::ALBEDO;
    let erased: [AnyBinding<'static>; 3] = [
        albedo.erase(),
        albedo.into(),
        fs::entry::MAIN.bindings().last().unwrap(),
    ];
    assert_eq!(
        erased.map(|any| (any.set(), any.is_comparison())),
        [(1, false); 3]
    );
    let image: ImageInfo = albedo.image().unwrap();
    assert_eq!(
        (image.dimension(), image.format(), image.sampled_type()),
        (ImageDimension::D2, ImageFormat::Unknown, Scalar::F32)
    );
    assert_eq!(
        [
            image.is_arrayed(),
            image.is_multisampled(),
            image.is_depth()
        ],
        [false; 3]
    );
}

#[test]
fn ask_a_program() {
    let both = Stages::NONE.union(Stages::of(Stage::Vertex)) | Stage::Fragment.into();
    assert_eq!(
        (
            DRAW.stages(),
            DRAW.set_count(),
            DRAW.entries().len(),
            DRAW.set(1).count()
        ),
        (both, 2, 2, 1)
    );
    assert_eq!(
        (
            both.bits(),
            both.is_empty(),
            both.contains(Stage::Mesh),
            both.iter().count()
        ),
        (0x11, false, false, 2)
    );

    let b: ProgramBinding<'static> = DRAW.bindings().next().unwrap();
    assert_eq!(
        (
            b.name(),
            b.set(),
            b.binding(),
            b.kind(),
            b.count(),
            b.stages()
        ),
        ("camera", 0, 0, DescriptorKind::UniformBuffer, Some(1), both)
    );
    assert_eq!(
        (
            b.access(),
            b.declared_access(),
            b.block_size(),
            b.declaration().name()
        ),
        (Access::Read, Access::Read, Some(64), "camera")
    );

    let range: PushRange = DRAW.push_ranges().next().unwrap();
    assert_eq!(
        (range.stages(), range.range(), range.offset(), range.size()),
        (Stage::Vertex.into(), 0..8, 0, 8)
    );
    assert!(DRAW.pushes(vs::Push::RANGE).eq([range]));
}

#[test]
fn describe_vertex_buffers() {
    assert!(
        INPUT
            .buffers()
            .map(|buffer| (buffer.stride(), buffer.is_per_instance()))
            .eq([(16, false), (4, true)])
    );
    let a: VertexAttribute = INPUT.attributes().last().unwrap();
    let format: VertexFormat = a.format();
    assert_eq!(
        (a.name(), a.location(), a.buffer(), a.offset()),
        ("color", 1, 0, 12)
    );
    assert_eq!(
        (
            format.scalar(),
            format.component_count(),
            format.is_normalized()
        ),
        (Scalar::U8, 4, true)
    );
}
