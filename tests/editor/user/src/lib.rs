//! The crate that the tests open in the editor.

use spirv_inlay::ash_0_38::{BufferRange, StorageImage};
use spirv_inlay::prelude::*;
use spirv_inlay::{ImageFormat, ShaderSet};

pub mod step {
    spirv_inlay::shader! { path: "shaders/step.comp" }
}

pub mod draw {
    spirv_inlay::shader! { path: "shaders/draw.vert" }
}

pub const STEPPING: Program = Program::link(&[step::entry::MAIN]);

#[derive(ShaderLayout)]
#[inlay(matches = step::Particle, vertex = draw::entry::MAIN)]
#[repr(C)]
pub struct Body {
    pub position: [f32; 3],
    pub mass: f32,
}

#[derive(ShaderSet)]
#[inlay(matches = STEPPING)]
pub struct Frame {
    #[inlay(binding = step::bindings::PARTICLES)]
    pub bodies: BufferRange<step::Particles>,
    #[inlay(format = ImageFormat::Rgba8)]
    pub canvas: StorageImage,
}

pub fn settings(damping: f32) -> step::Sim {
    let down = [0.0, -9.8, 0.0];
    pack!(step::Sim { gravity: down, damping })
}

pub fn read(sim: step::Sim) -> f32 {
    sim.damping
}
