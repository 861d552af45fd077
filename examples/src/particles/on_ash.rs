//! The step through ash.

use super::{Forces, Particle, SPEC, STEP, step};
use crate::Result;
use crate::setup::ash::{Arena, Gpu};
use ash::vk::BufferUsageFlags as Usage;
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Pipeline, ShaderSet, prelude::*};

#[derive(ShaderSet)]
#[inlay(matches = STEP)]
struct Buffers {
    sim: BufferRange<step::Sim>,
    particles: BufferRange<step::Particles>,
}

const STEPPING: Pipeline<Buffers, step::Push> = Pipeline::compute(STEP);

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let (arena, count) = (Arena::new(gpu), particles.len() as u32);
    let pipeline = arena.compute(&STEPPING.with(SPEC.specialize(step::entry::MAIN)?)?)?;

    let bytes = pack!(step::Particles { count }).with_elements(particles);
    let storage = arena.buffer(Usage::STORAGE_BUFFER, &bytes)?;
    let set = arena.set(&Buffers {
        sim: arena.uniform(&forces.sim())?,
        particles: storage.holding(),
    })?;

    // SAFETY: every object is of this device, and the shader stays below `count`.
    unsafe {
        gpu.submit(|commands| {
            Ok(pipeline.dispatch(&gpu.device, commands, &set, &forces.push(), [count, 1, 1])?)
        })?;
    }
    Ok(step::Particles::read(&storage.read())?.1)
}
