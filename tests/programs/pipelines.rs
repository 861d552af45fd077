//! A renderer that states its whole pipelines, and reloads them.

use spirv_inlay::ash_0_38::{
    BufferRange, CombinedImageSampler, InputAttachment, SampledImage, StorageImage,
};
use spirv_inlay::resource::StorageBuffer;
use spirv_inlay::{
    ImageFormat, LinkErrorKind, Live, Pipeline, Program, PushList, ReloadError, Reloadable, Scalar,
    SetList, ShaderLayout, ShaderSet, Stage, Target, VertexBuffer,
};

spirv_inlay::shader! { shaders: {
    vs: { stage: "vertex", src: "
        #version 450
        layout(constant_id = 0) const float SCALE = 1;
        layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(push_constant) uniform Place { vec4 shift; };
        layout(location = 0) in vec3 position;
        void main() { gl_Position = camera.view * vec4(position, SCALE) + shift; }
    " },
    fs: { stage: "fragment", src: "
        #version 450
        layout(binding = 1) uniform samplerCube sky;
        layout(binding = 2) uniform sampler2DArray shadowMaps[2];
        layout(set = 1, binding = 0) uniform utexture2DMS labels;
        layout(set = 1, binding = 1) uniform sampler nearest;
        layout(set = 1, binding = 2, r32ui) uniform uimage2D marks;
        layout(set = 1, binding = 3, input_attachment_index = 0) uniform subpassInput before;
        layout(push_constant) uniform Tint { layout(offset = 16) vec4 tint; };
        layout(location = 0) out vec4 color;
        layout(location = 1) out vec4 glow;
        layout(location = 3) out uint id;
        layout(location = 4) out int side;
        void main() {
            color = texture(sky, tint.xyz) + texture(shadowMaps[1], tint.xyz) + subpassLoad(before);
            id = texelFetch(usampler2DMS(labels, nearest), ivec2(0), 0).x + imageLoad(marks, ivec2(0)).x;
        }
    " },
    cull: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(set = 2, binding = 0) buffer Words { uint word; } words[];
        layout(set = 2, binding = 0) buffer Floats { float value; } floats[];
        void main() { floats[words[gl_WorkGroupID.x].word].value = camera.view[0].x; }
    " },
    rays: { stage: "raygen", src: "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}" },
} }

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const CULL: Program = Program::link(&[cull::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = DRAW, matches = CULL)]
struct Frame {
    #[inlay(dynamic)]
    camera: BufferRange<Camera>,
    #[inlay(image = "cube", rename = "sky")]
    environment: CombinedImageSampler,
    #[inlay(image = "2d_array")]
    shadow_maps: [CombinedImageSampler; 2],
}

#[derive(ShaderSet)]
#[inlay(matches = fs::entry::MAIN, crate = spirv_inlay)]
struct Material {
    #[inlay(multisampled, sample = "uint")]
    labels: SampledImage,
    #[inlay(binding = fs::bindings::NEAREST, filterable = false)]
    sampler: ash::vk::Sampler,
    #[inlay(format = ImageFormat::R32ui)]
    marks: StorageImage,
    before: InputAttachment,
}

#[derive(ShaderSet)]
#[inlay(matches = CULL)]
struct Heap {
    #[inlay(aliased, count = 4096, partial, update_after_bind)]
    words: Vec<BufferRange<StorageBuffer>>,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
}

const CULLING: Pipeline<(Heap, Frame)> = Pipeline::compute(CULL);
const TRACING: Pipeline = Pipeline::ray_tracing(Program::link(&[rays::entry::MAIN]));
const DRAWING: Pipeline<(Frame, Material), (vs::Place, fs::Tint)> = Pipeline::graphics(
    DRAW,
    &[VertexBuffer::per_vertex::<Vertex>()],
    &[
        Target::FLOAT.named("color"),
        Target::UNUSED.named("glow"),
        Target::UNUSED,
        Target::UINT,
        Target::INT,
    ],
);

fn stage_count<Sets: SetList, Push: PushList>(pipeline: &Pipeline<'_, Sets, Push>) -> usize {
    Program::from(pipeline).entries().count()
}

#[test]
fn sets_know_their_numbers_and_stages() {
    assert_eq!((Frame::SET, Material::SET, Heap::SET), (0, 1, 2));
    assert_eq!(Frame::STAGES, DRAW.stages() | CULL.stages());
}

#[test]
fn a_pipeline_describes_itself() {
    assert_eq!((stage_count(&DRAWING), stage_count(&TRACING)), (2, 1));
    let color: Target = DRAWING.targets()[0];
    assert_eq!(
        (color.scalar(), color.name()),
        (Some(Scalar::F32), Some("color"))
    );
    assert_eq!(DRAWING.vertex_input().unwrap().attributes().count(), 1);
    assert!(CULLING.entry(Stage::Vertex).is_none());
    assert_eq!(CULLING.clone().program().set_count(), 3);
}

#[test]
fn a_stage_is_replaced_at_run_time() -> Result<(), Box<dyn std::error::Error>> {
    let doubled = vs::Specialization::new().with_scale(2.0);
    let main = doubled.specialize(vs::entry::MAIN)?;
    for pipeline in [DRAWING.with(main)?, DRAWING.with_at(0, main)?] {
        assert!(
            pipeline
                .entry(Stage::Vertex)
                .unwrap()
                .specialization()
                .is_some()
        );
    }
    assert_eq!(
        CULLING.with(main).unwrap_err().kind(),
        LinkErrorKind::Pipeline
    );
    Ok(())
}

fn polled<T: Reloadable>(built: T) -> Result<Live<T>, ReloadError> {
    let mut live = Live::new(built);
    assert!(!live.poll()?);
    Ok(live)
}

#[test]
fn shaders_that_nobody_saves_stay_as_they_were_built() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!(stage_count(&polled(DRAWING)?.get()), 2);
    assert_eq!(polled(DRAW)?.get().stages(), DRAW.stages());
    assert_eq!(polled(cull::entry::MAIN)?.get().words(), cull::WORDS);
    Ok(())
}
