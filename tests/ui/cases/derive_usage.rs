//! Types and attributes that the derive refuses. The structs that hold them add no error.

use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
struct Light {
    color: [f32; 3],
    range: f32,
}

#[derive(ShaderLayout)]
#[repr(u32)]
enum Mode {
    Off,
}

#[derive(ShaderLayout)]
#[repr(transparent)]
struct Wrapper<T>(T);

#[derive(ShaderLayout)]
#[repr(C)]
struct Pair(f32, f32);

#[derive(ShaderLayout)]
#[repr(transparent)]
struct Color(#[inlay(normalized)] [u8; 4]);

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct Holder {
    dt: Wrapper<f32>,
    mode: Mode,
    pair: Pair,
    wind: Light,
}

#[derive(ShaderLayout)]
#[inlay(matchs = step::Light)]
#[repr(C)]
struct MisspelledKey {
    color: [f32; 3],
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = "step::Light")]
#[repr(C)]
struct Quoted {
    color: [f32; 3],
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct BadFieldAttributes {
    #[inlay(renamed = "color")]
    tint: [f32; 3],
    #[inlay(rename = range)]
    reach: f32,
}

mod twins {
    use super::*;

    mod vs {
        spirv_inlay::shader! { path: "../shaders/mesh.vert" }
    }

    // And of `MisspelledKey` and `Quoted`.
    #[derive(ShaderLayout)]
    #[inlay(matches = step::Light)]
    #[repr(C)]
    struct Light { color: [f32; 3], range: f32 }

    #[derive(ShaderLayout)]
    #[repr(transparent)]
    struct Mode(u32);

    #[derive(ShaderLayout)]
    #[repr(transparent)]
    struct Wrapper(f32);

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Pair { low: f32, high: f32 }

    #[derive(ShaderLayout)]
    #[repr(transparent)]
    struct Color([u8; 4]);

    #[derive(ShaderLayout)]
    #[inlay(vertex = vs::entry::MAIN)]
    #[repr(C)]
    struct HoldsColor { position: [f32; 3], #[inlay(normalized)] color: Color }

    #[derive(ShaderLayout)]
    #[inlay(matches = step::Light)]
    #[repr(C)]
    struct BadFieldAttributes { #[inlay(rename = "color")] tint: [f32; 3], #[inlay(rename = "range")] reach: Wrapper }
}

fn main() {}
