//! A fountain of particles, stepped by `shaders/step.comp`.

pub mod cpu;
pub mod on_ash;
#[cfg(feature = "vulkano")]
pub mod on_vulkano;
#[cfg(feature = "wgpu")]
pub mod on_wgpu;

use crate::picture::Picture;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3};
use spirv_inlay::prelude::*;

/// The shader's Rust side.
pub mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

/// The program's own struct. `cargo check` compares it with the shader's, field by field.
#[derive(Clone, Copy, Debug, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
pub struct Particle {
    /// Where it is.
    pub position: Vec3,
    /// Seconds until it stops.
    pub life: f32,
    /// Where it goes.
    pub velocity: Vec3,
    _pad: f32,
}

/// The one stage. Each graphics crate has its own set for it.
pub const STEP: Program = Program::link(&[step::entry::MAIN]);

/// The shader's constants.
pub const SPEC: step::Specialization = step::Specialization::new()
    .with_local_size_x(64)
    .with_use_gravity(true)
    .with_substeps(192)
    .checked();

/// The forces, as plain values, so that the CPU's version does not depend on generated layouts.
pub struct Forces {
    world: Mat4,
    spin: Mat3,
    gravity: Vec3,
    damping: f32,
    weights: [f32; 4],
    dt: f32,
    wind: Vec3,
}

impl Default for Forces {
    fn default() -> Self {
        Self {
            world: Mat4::from_translation(Vec3::X * 0.1)
                * Mat4::from_rotation_y(0.4)
                * Mat4::from_scale(Vec3::splat(-0.05)),
            spin: Mat3::from_rotation_y(0.004),
            gravity: Vec3::NEG_Y * 4.0,
            damping: 0.998,
            weights: [0.6, 0.8, 1.1, 1.5],
            dt: 1.0 / 64.0,
            wind: Vec3::new(0.15, 0.0, -0.1),
        }
    }
}

impl Forces {
    /// The uniform block.
    pub fn sim(&self) -> step::Sim {
        pack!(step::Sim {
            world: self.world,
            spin: self.spin,
            gravity: self.gravity,
            damping: self.damping,
            weights: self.weights,
            enabled: true,
        })
    }

    /// The push constants.
    pub fn push(&self) -> step::Push {
        pack!(step::Push {
            dt: self.dt,
            wind: self.wind
        })
    }
}

/// Particles that leave the origin in a ring of jets.
pub fn fountain() -> Vec<Particle> {
    const JETS: u32 = 28;
    let particle = |index: u32| {
        // Multiples of irrational numbers, as noise that is the same on every run.
        let noise = |step: f64| (f64::from(index) * step).fract() as f32;
        let around =
            Mat3::from_rotation_y(std::f32::consts::TAU * (index % JETS) as f32 / JETS as f32);
        Particle {
            position: Vec3::ZERO,
            life: 3.0 * noise(0.819_172_513),
            velocity: around
                * Vec3::new(
                    1.8 + 0.12 * noise(0.671_043_607),
                    5.0 + 0.12 * noise(0.549_700_478),
                    0.0,
                ),
            _pad: 0.0,
        }
    };
    (0..20_000).map(particle).collect()
}

/// The particles from the side, with a colour for each weight.
pub fn picture(particles: &[Particle]) -> Picture {
    const COLORS: [[u8; 4]; 4] = [
        [110, 220, 255, 255],
        [130, 255, 170, 255],
        [255, 215, 100, 255],
        [255, 120, 130, 255],
    ];
    let [width, height] = [640, 480];
    let mut picture = Picture::from_fn([width, height], |_, _| [14, 17, 28, 255]);
    for (particle, color) in particles.iter().zip(COLORS.iter().cycle()) {
        let (x, y) = (
            290.0 + 50.0 * particle.position.x,
            250.0 - 50.0 * particle.position.y,
        );
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            picture.pixels[y as usize * width as usize + x as usize] = *color;
        }
    }
    picture
}
