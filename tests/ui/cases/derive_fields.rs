//! Fields that are missing, extra, misnamed or at the wrong byte.

use glam::{Vec3, Vec3A};
use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct Push {
    dt: f32,
    wind: Vec3,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct TooMuchPadding {
    dt: f32,
    _pad: [f32; 4],
    wind: Vec3,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Missing {
    position: Vec3,
    _pad0: f32,
    velocity: Vec3,
    _pad1: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Extra {
    position: Vec3,
    life: f32,
    velocity: Vec3,
    mass: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Misnamed {
    position: Vec3,
    age: f32,
    velocity: Vec3,
    _pad: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Swapped {
    velocity: Vec3,
    life: f32,
    position: Vec3,
    _pad: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct Twice {
    dt: f32,
    #[inlay(rename = "dt")]
    step: f32,
    _pad: [f32; 2],
    wind: Vec3,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Twins)]
#[repr(C)]
struct Ambiguous {
    minsize: f32,
    other: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Wide {
    position: Vec3A,
    life: f32,
    velocity: Vec3A,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Short {
    position: Vec3,
    life: f32,
    velocity: Vec3,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particles)]
#[repr(C)]
struct ShortHeader {
    count: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particles)]
#[repr(C)]
struct HeaderWithArray {
    count: u32,
    _pad: [u32; 3],
    items: [step::Particle; 8],
}

// The correct twins.

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct GoodPush {
    dt: f32,
    _pad: [f32; 3],
    wind: Vec3,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct GoodParticle {
    position: Vec3,
    #[inlay(rename = "life")]
    age: f32,
    velocity: Vec3A,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Twins)]
#[repr(C)]
struct GoodTwins {
    #[inlay(rename = "minSize")]
    minsize: f32,
    min_size: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particles)]
#[repr(C)]
struct GoodHeader {
    count: u32,
    _pad: [u32; 3],
}

fn main() {}
