//! The step through wgpu.

use super::{Forces, Particle, SPEC, STEP, step};
use crate::Result;
use crate::setup::wgpu::Gpu;
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set};
use spirv_inlay::{Pipeline, ShaderSet, pack};
use step::bindings::{PARTICLES, SIM};
use wgpu::BufferUsages as Usages;

#[derive(ShaderSet)]
#[inlay(matches = STEP)]
struct Buffers {
    sim: BlockBuffer<step::Sim>,
    particles: BlockBuffer<step::Particles>,
}

const STEPPING: Pipeline<Buffers, step::Push> = Pipeline::compute(STEP);

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let (device, queue, count) = (&gpu.device, &gpu.queue, particles.len() as u32);
    let specialized = STEPPING.with(SPEC.specialize(step::entry::MAIN)?)?;
    let pipeline = ComputePipeline::new(device, &specialized)?;

    let header = pack!(step::Particles { count });
    let buffers = Buffers {
        sim: BlockBuffer::new(device, SIM, &forces.sim(), Usages::empty()),
        particles: BlockBuffer::with_elements(
            device,
            PARTICLES,
            &header,
            particles,
            Usages::COPY_SRC,
        ),
    };
    let set = Set::new(device, &buffers)?;
    pipeline.submit(device, queue, &set, &forces.push(), [count, 1, 1])?;
    Ok(buffers.particles.read_elements(device, queue)?.1)
}
