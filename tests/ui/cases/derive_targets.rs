//! Paths in `matches` and `vertex` that lead to the wrong thing.

use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Lihgt)]
#[repr(C)]
struct NoSuchType {
    color: [f32; 3],
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = String)]
#[repr(C)]
struct NoLayout {
    color: [f32; 3],
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(vertex = step::WORDS)]
#[repr(C)]
struct NoEntryPoint {
    position: [f32; 3],
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct CorrectTwin {
    color: [f32; 3],
    range: f32,
}

// The twin of `NoLayout`: a target of your own needs only the derive.
#[derive(ShaderLayout)]
#[inlay(matches = CorrectTwin)]
#[repr(C)]
struct OwnTarget {
    color: [f32; 3],
    range: f32,
}

fn main() {}
