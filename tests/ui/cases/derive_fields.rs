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
    min_size_: f32,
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

// Removing the field is right only where the later ones are too late.
#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct Inserted {
    color: Vec3,
    power: f32,
    range: f32,
}

macro_rules! matching {
    ($($name:ident: $target:path { $($fields:tt)* })*) => {$(
        #[derive(ShaderLayout)]
        #[inlay(matches = $target)]
        #[repr(C)]
        struct $name { $($fields)* }
    )*};
}

mod twins {
    use super::*;

    matching! {
        Push: step::Push { dt: f32, _pad: [u8; 12], wind: Vec3 }
        TooMuchPadding: step::Push { dt: f32, _pad: [f32; 3], wind: Vec3 }
        Missing: step::Particle { position: Vec3, life: f32, velocity: Vec3, _pad1: f32 }
        Extra: step::Particle { position: Vec3, life: f32, velocity: Vec3, _mass: f32 }
        Misnamed: step::Particle { position: Vec3, life: f32, velocity: Vec3, _pad: f32 }
        Swapped: step::Particle { position: Vec3, life: f32, velocity: Vec3, _pad: f32 }
        Twice: step::Push { dt: f32, _step: f32, _pad: [f32; 2], wind: Vec3 }
        Ambiguous: step::Twins { #[inlay(rename = "minSize")] minsize: f32, min_size_: f32 }
        Wide: step::Particle { position: Vec3, life: f32, velocity: Vec3A }
        Short: step::Particle { position: Vec3, life: f32, velocity: Vec3, _pad: [u8; 4] }
        ShortHeader: step::Particles { count: u32, _pad: [u8; 12] }
        HeaderWithArray: step::Particles { count: u32, _pad: [u32; 3] }
        Inserted: step::Light { color: Vec3, range: f32 }
    }

    mod or {
        use super::*;

        matching! {
            Misnamed: step::Particle { position: Vec3, #[inlay(rename = "life")] age: f32, velocity: Vec3, _pad: f32 }
            Wide: step::Particle { position: [f32; 3], life: f32, velocity: Vec3A }
        }
    }
}

fn main() {}
