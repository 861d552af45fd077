//! Vertex structs that do not feed their shader.

use spirv_inlay::{ShaderLayout, VertexBuffer, VertexInput};

mod vs {
    spirv_inlay::shader! { path: "../shaders/mesh.vert" }
}

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

mod skinned {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        layout(location = 0) in uvec4 joints;
        layout(location = 1) in mat4 model;
        void main() { gl_Position = model[joints.x]; }
    " }
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct Missing {
    position: [f32; 3],
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    color: [u8; 4],
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct Integers {
    position: [i32; 3],
    color: [f32; 4],
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct TooFewComponents {
    position: [f32; 2],
    color: [f32; 4],
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct NormalizedFloats {
    #[inlay(normalized)]
    position: [f32; 3],
    color: [f32; 4],
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct StaleLocations {
    #[inlay(location = 1)]
    position: [f32; 4],
    #[inlay(location = 0)]
    color: [f32; 4],
}

#[derive(ShaderLayout)]
#[inlay(vertex = skinned::entry::MAIN)]
#[repr(C)]
struct FloatJoints {
    joints: [f32; 4],
    model: glam::Mat4,
}

#[derive(ShaderLayout)]
#[inlay(vertex = skinned::entry::MAIN)]
#[repr(C)]
struct SmallMatrix {
    joints: [u8; 4],
    model: glam::Mat3,
}

#[derive(ShaderLayout)]
#[inlay(vertex = step::entry::MAIN)]
#[repr(C)]
struct NoVertexStage {
    position: [f32; 3],
}

mod namesakes {
    spirv_inlay::shader! { bytes: "../shaders/namesakes.spv" }
}

#[derive(ShaderLayout)]
#[inlay(vertex = namesakes::entry::MAIN)]
#[repr(C)]
struct OneForTwo {
    tint: f32,
}

const TWO_FEEDS: VertexInput = VertexInput::new(
    vs::entry::MAIN,
    &[VertexBuffer::per_vertex::<GoodVertex>(), VertexBuffer::per_instance::<Tint>()],
);

// These are right.

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct GoodVertex {
    position: [f32; 3],
    #[inlay(normalized)]
    color: [u8; 4],
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Point {
    #[inlay(location = 0)]
    xyz: glam::Vec3,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Tint {
    color: [f32; 4],
}

const GOOD: VertexInput = VertexInput::new(
    vs::entry::MAIN,
    &[VertexBuffer::per_vertex::<Point>(), VertexBuffer::per_instance::<Tint>()],
);

macro_rules! feeding {
    ($($name:ident: $shader:ident { $($fields:tt)* })*) => {$(
        #[derive(ShaderLayout)]
        #[inlay(vertex = $shader::entry::MAIN)]
        #[repr(C)]
        struct $name { $($fields)* }
    )*};
}

feeding! {
    NormalizedWords: vs { position: [f32; 3], #[inlay(normalized)] color: [u32; 4] }
    NormalizedJoints: skinned { #[inlay(normalized)] joints: [i8; 4], model: glam::Mat4 }
    Doubles: vs { position: [f64; 3], color: [f32; 4] }
}

// `GoodVertex` is the twin of `Vertex` and `NormalizedWords`.
mod twins {
    use super::*;

    feeding! {
        // And of `Integers`, `TooFewComponents`, `NormalizedFloats`, `Doubles`, and of `Vertex` with `f32`.
        Missing: vs { position: [f32; 3], color: [f32; 4] }
        StaleLocations: vs { position: [f32; 4], color: [f32; 4] }
        // And of `SmallMatrix` and `NormalizedJoints`.
        FloatJoints: skinned { joints: [u8; 4], model: glam::Mat4 }
        OneForTwo: namesakes { #[inlay(location = 0)] tint: f32, #[inlay(location = 1)] instance_tint: f32 }
    }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Tint { #[inlay(location = 1)] color: [f32; 4] }

    const TWO_FEEDS: VertexInput = VertexInput::new(
        vs::entry::MAIN,
        &[VertexBuffer::per_vertex::<GoodVertex>(), VertexBuffer::per_instance::<Tint>()],
    );

    mod or {
        use super::*;

        feeding! {
            Missing: vs { position: [f32; 3], #[inlay(location = 1)] tint: [f32; 4] }
            StaleLocations: vs { #[inlay(location = 1)] tint: [f32; 4], #[inlay(location = 0)] xyzw: [f32; 4] }
        }
    }
}

fn main() {}
