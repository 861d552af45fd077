//! Shader edits that a pipeline no longer fits, and the twins that follow each help.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, SampledImage, StorageImage};
use spirv_inlay::{ImageFormat, Pipeline, Program, ShaderLayout, ShaderSet, Target, VertexBuffer};

spirv_inlay::shader! {
    path: "../shaders/lit.frag",
    shaders: {
        vs: { path: "../shaders/lit.vert" },
        tangent: { path: "../shaders/lit.vert", define: ["TANGENT"] },
        fs: {},
        new_set: { define: [("MORE", "fog.density")] },
        new_push: { define: [("MORE", "fade")] },
        added: { define: [("OUTPUTS", "layout(location = 0) out vec4 color; layout(location = 1) out vec4 glow; layout(location = 2) out uint id")] },
        retyped: { define: [("OUTPUTS", "layout(location = 0) out vec4 color; layout(location = 1) out uvec4 glow")] },
        swapped: { define: [("OUTPUTS", "layout(location = 1) out vec4 color; layout(location = 0) out vec4 glow")] },
        removed: { define: [("OUTPUTS", "layout(location = 0) out vec4 color")] },
        crossed: { define: [("INPUTS", "layout(location = 1) in vec3 world; layout(location = 0) in vec3 normal")] },
        prefixed: { define: [("INPUTS", "layout(location = 1) in vec3 inWorld; layout(location = 0) in vec3 inNormal")] },
        renamed: { define: [("INPUTS", "layout(location = 1) in vec3 up; layout(location = 0) in vec3 at")] },
        skipped: { define: [("OUTPUTS", "layout(location = 1) out vec4 glow")] },
        foggy: { stage: "compute", src: "#version 450\nlayout(set = 1, binding = 0) uniform Fog { float density; } fog;\nvoid main() { float used = fog.density; }" },
        idle: { stage: "compute", src: "#version 450\nvoid main() {}" },
    },
}

mod other {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(push_constant) uniform Tint { vec4 tint; };
        void main() { vec4 used = tint; }
    " }
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const NEW_SET: Program = Program::link(&[vs::entry::MAIN, new_set::entry::MAIN]);
const NEW_PUSH: Program = Program::link(&[vs::entry::MAIN, new_push::entry::MAIN]);
const TANGENT: Program = Program::link(&[tangent::entry::MAIN, fs::entry::MAIN]);
const ADDED: Program = Program::link(&[vs::entry::MAIN, added::entry::MAIN]);
const RETYPED: Program = Program::link(&[vs::entry::MAIN, retyped::entry::MAIN]);
const SWAPPED: Program = Program::link(&[vs::entry::MAIN, swapped::entry::MAIN]);
const REMOVED: Program = Program::link(&[vs::entry::MAIN, removed::entry::MAIN]);
const CROSSED: Program = Program::link(&[vs::entry::MAIN, crossed::entry::MAIN]);
const PREFIXED: Program = Program::link(&[vs::entry::MAIN, prefixed::entry::MAIN]);
const TINT: Program = Program::link(&[other::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    camera: BufferRange<Camera>,
    #[inlay(image = "cube")]
    sky: CombinedImageSampler,
    shadows: [CombinedImageSampler; 2],
    noise: SampledImage,
    #[inlay(format = ImageFormat::Rgba8)]
    history: StorageImage,
}

#[derive(ShaderSet)]
#[inlay(matches = NEW_SET)]
struct Weather {
    fog: BufferRange<Fog>,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
}

#[derive(ShaderLayout)]
#[repr(C, packed)]
struct Packed {
    flag: u8,
    position: [f32; 3],
}

const VERTEX: VertexBuffer = VertexBuffer::per_vertex::<Vertex>();
const COLOR: Target = Target::FLOAT.named("color");
const GLOW: Target = Target::FLOAT.named("glow");
type Drawing = Pipeline<'static, Frame, Place>;

const USES_A_NEW_SET: Drawing = Pipeline::graphics(NEW_SET, &[VERTEX], &[COLOR, GLOW]);
const GAINS_A_PUSH: Drawing = Pipeline::graphics(NEW_PUSH, &[VERTEX], &[COLOR, GLOW]);
const WRONG_PUSH: Pipeline<Frame, other::Tint> = Pipeline::graphics(DRAW, &[VERTEX], &[COLOR, GLOW]);
const SPARE_PUSH: Pipeline<(), (other::Tint, Push)> = Pipeline::compute(TINT);
const SET_TWICE: Pipeline<(Frame, Frame), Place> = Pipeline::graphics(DRAW, &[VERTEX], &[COLOR, GLOW]);
const GAINS_AN_INPUT: Drawing = Pipeline::graphics(TANGENT, &[VERTEX], &[COLOR, GLOW]);
const MISALIGNED: Drawing = Pipeline::graphics(DRAW, &[VertexBuffer::per_vertex::<Packed>()], &[COLOR, GLOW]);
const OUTPUT_ADDED: Drawing = Pipeline::graphics(ADDED, &[VERTEX], &[COLOR, GLOW]);
const OUTPUT_RETYPED: Drawing = Pipeline::graphics(RETYPED, &[VERTEX], &[COLOR, GLOW]);
const OUTPUTS_SWAPPED: Drawing = Pipeline::graphics(SWAPPED, &[VERTEX], &[COLOR, GLOW]);
const OUTPUT_REMOVED: Drawing = Pipeline::graphics(REMOVED, &[VERTEX], &[COLOR, GLOW]);
const UNNAMED: Drawing = Pipeline::graphics(DRAW, &[VERTEX], &[Target::FLOAT, Target::FLOAT]);
const VARYINGS_SWAPPED: Drawing = Pipeline::graphics(CROSSED, &[VERTEX], &[COLOR, GLOW]);
const PREFIXED_SWAPPED: Drawing = Pipeline::graphics(PREFIXED, &[VERTEX], &[COLOR, GLOW]);
const OTHER_KIND: Drawing = Pipeline::compute(DRAW);
const NO_PUSH_BLOCK: Pipeline<(), Camera> = Pipeline::compute(TINT);
const MIXED: Pipeline = Pipeline::compute(Program::link(&[vs::entry::MAIN, idle::entry::MAIN]));
const OUTPUT_SKIPPED: Drawing = Pipeline::graphics(SKIPPED, &[VERTEX], &[COLOR, GLOW]);
const DISCARDED: Drawing = Pipeline::graphics(ADDED, &[VERTEX], &[COLOR, Target::UNUSED.named("glow")]);
const OTHER_STAGE: Pipeline<Weather> = Pipeline::compute(FOGGY);
const NO_VERTICES: Pipeline<Frame> = Pipeline::graphics(Program::link(&[fs::entry::MAIN]), &[], &[COLOR, GLOW]);
const FOGGY: Program = Program::link(&[foggy::entry::MAIN]);
const SKIPPED: Program = Program::link(&[vs::entry::MAIN, skipped::entry::MAIN]);
const SECOND_OF_ITS_TYPE: Drawing = Pipeline::graphics(DRAW, &[VERTEX], &[Target::FLOAT]);

mod twins {
    use super::*;

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct WithTangent { position: [f32; 3], tangent: [f32; 4] }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Unpacked { flag: u8, position: [f32; 3] }

    #[derive(ShaderSet)]
    #[inlay(matches = NEW_SET, matches = FOGGY)]
    struct Weather { fog: BufferRange<Fog> }

    const OTHER_STAGE: Pipeline<Weather> = Pipeline::compute(FOGGY);
    const USES_A_NEW_SET: Pipeline<(Frame, Weather), Place> = Pipeline::graphics(NEW_SET, &[VERTEX], &[COLOR, GLOW]);
    const GAINS_A_PUSH: Pipeline<Frame, (Place, Push)> = Pipeline::graphics(NEW_PUSH, &[VERTEX], &[COLOR, GLOW]);
    // And of `SET_TWICE`, `UNNAMED`, `SECOND_OF_ITS_TYPE`, `OTHER_KIND`, `NO_VERTICES`, and of the varyings at the same locations.
    const WRONG_PUSH: Pipeline<Frame, Place> = Pipeline::graphics(DRAW, &[VERTEX], &[COLOR, GLOW]);
    const SPARE_SET: Pipeline<super::Weather, other::Tint> = Pipeline::compute(TINT);
    // And of `NO_PUSH_BLOCK`.
    const SPARE_PUSH: Pipeline<(), other::Tint> = Pipeline::compute(TINT);
    const GAINS_AN_INPUT: Drawing = Pipeline::graphics(TANGENT, &[VertexBuffer::per_vertex::<WithTangent>()], &[COLOR, GLOW]);
    const MISALIGNED: Drawing = Pipeline::graphics(DRAW, &[VertexBuffer::per_vertex::<Unpacked>()], &[COLOR, GLOW]);
    const OUTPUT_ADDED: Drawing = Pipeline::graphics(ADDED, &[VERTEX], &[COLOR, GLOW, Target::UINT]);
    const OUTPUT_RETYPED: Drawing = Pipeline::graphics(RETYPED, &[VERTEX], &[COLOR, Target::UINT.named("glow")]);
    const OUTPUTS_SWAPPED: Drawing = Pipeline::graphics(SWAPPED, &[VERTEX], &[GLOW, COLOR]);
    const OUTPUT_REMOVED: Drawing = Pipeline::graphics(REMOVED, &[VERTEX], &[COLOR, Target::UNUSED]);
    const MIXED: Pipeline = Pipeline::compute(Program::link(&[idle::entry::MAIN]));
    const OUTPUT_SKIPPED: Drawing = Pipeline::graphics(SKIPPED, &[VERTEX], &[Target::UNUSED, GLOW]);
    const DISCARDED: Drawing = Pipeline::graphics(ADDED, &[VERTEX], &[COLOR, Target::UNUSED.named("glow"), Target::UINT]);

    mod or {
        use super::*;

        #[derive(ShaderLayout)]
        #[repr(C)]
        struct Located { position: [f32; 3], #[inlay(location = 1)] along: [f32; 4] }

        #[derive(ShaderLayout)]
        #[repr(C, packed)]
        struct Padded { flag: u8, _pad: [u8; 3], position: [f32; 3] }

        const GAINS_AN_INPUT: Drawing = Pipeline::graphics(TANGENT, &[VertexBuffer::per_vertex::<Located>()], &[COLOR, GLOW]);
        const MISALIGNED: Drawing = Pipeline::graphics(DRAW, &[VertexBuffer::per_vertex::<Padded>()], &[COLOR, GLOW]);
        const OUTPUT_REMOVED: Drawing = Pipeline::graphics(REMOVED, &[VERTEX], &[COLOR]);
        const VARYINGS_SWAPPED: Drawing = Pipeline::graphics(Program::link(&[vs::entry::MAIN, renamed::entry::MAIN]), &[VERTEX], &[COLOR, GLOW]);
    }
}

fn main() {}
