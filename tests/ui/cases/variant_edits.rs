//! An edit that breaks two variants of twelve gives one error, which names the first.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler};
use spirv_inlay::{Pipeline, Program, ShaderLayout, ShaderSet, Target, VertexBuffer};

macro_rules! edited {
    ($($name:ident: $($define:literal)*,)*) => {$(
        pub mod $name {
            spirv_inlay::shader! {
                define: [$($define),*],
                variants: { SHADOWS: bool, FOG: bool, QUALITY: { Low: 0, Medium: 1, High: 2 } },
                warnings: false,
                shaders: { vs: { path: "../shaders/material.vert" }, fs: { path: "../shaders/material.frag" } },
            }
        }
    )*};
}

macro_rules! program {
    ($name:ident) => { Program::link(&[$name::vs::entry::MAIN, $name::fs::entry::MAIN]) };
}

edited! {
    syntax: "SYNTAX",
    moved: "MOVED",
    other_type: "OTHER_TYPE",
    other_stride: "OTHER_STRIDE",
    other_kind: "OTHER_KIND",
}
edited! {
    before: ,
    new_binding: "NEW_BINDING",
    new_push: "NEW_PUSH",
    new_input: "NEW_INPUT",
    new_output: "NEW_OUTPUT",
    new_varying: "NEW_VARYING",
}

const BEFORE: Program = program!(before);
const NEW_BINDING: Program = program!(new_binding);

#[derive(ShaderSet)]
#[inlay(matches = [BEFORE])]
struct Material {
    surface: BufferRange<before::fs::Surface>,
    lights: BufferRange<[before::fs::Light]>,
    albedo: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = [BEFORE, NEW_BINDING])]
struct GainsABinding {
    surface: BufferRange<before::fs::Surface>,
    lights: BufferRange<[before::fs::Light]>,
    albedo: CombinedImageSampler,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Vertex { position: [f32; 4] }

const VERTEX: &[VertexBuffer] = &[VertexBuffer::per_vertex::<Vertex>()];
type Drawing = Pipeline<'static, Material, before::fs::Push>;

const GAINS_A_PUSH: Drawing = Pipeline::graphics(program!(new_push), VERTEX, &[Target::FLOAT]);
const GAINS_AN_INPUT: Drawing = Pipeline::graphics(program!(new_input), VERTEX, &[Target::FLOAT]);
const GAINS_AN_OUTPUT: Drawing = Pipeline::graphics(program!(new_output), VERTEX, &[Target::FLOAT]);
const GAINS_A_VARYING: Program = program!(new_varying);

mod twins {
    use super::*;

    edited! {
        moved: "MOVED_OUTSIDE",
        moved_to_end: "MOVED_TO_END",
        other_type: "OWN_MEMBER",
        other_stride: "STRIDE_OUTSIDE",
        other_kind: "OWN_BINDING",
        new_varying: "NEW_VARYING" "WRITES_VARYING",
    }

    #[derive(ShaderSet)]
    #[inlay(matches = [BEFORE, NEW_BINDING])]
    struct GainsABinding {
        surface: BufferRange<before::fs::Surface>,
        lights: BufferRange<[before::fs::Light]>,
        albedo: CombinedImageSampler,
        shadow_map: CombinedImageSampler,
    }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Vertex { position: [f32; 4], tangent: [f32; 4] }

    const SYNTAX: Drawing = Pipeline::graphics(BEFORE, VERTEX, &[Target::FLOAT]);
    const GAINS_A_PUSH: Pipeline<Material, new_push::fs::Push> = Pipeline::graphics(program!(new_push), VERTEX, &[Target::FLOAT]);
    const GAINS_AN_INPUT: Drawing = Pipeline::graphics(program!(new_input), &[VertexBuffer::per_vertex::<Vertex>()], &[Target::FLOAT]);
    const GAINS_AN_OUTPUT: Drawing = Pipeline::graphics(program!(new_output), VERTEX, &[Target::FLOAT, Target::UINT]);
    const GAINS_A_VARYING: Program = program!(new_varying);
}

fn main() {}
