//! The step through vulkano.

use super::{Forces, Particle, SPEC, STEP, step};
use crate::Result;
use crate::setup::vulkano::{Gpu, host_memory, usage};
use spirv_inlay::vulkano_0_35::{ComputePipeline, HeaderBuffer, SetPool};
use spirv_inlay::{Pipeline, ShaderSet, pack};
use vulkano::buffer::{Buffer, BufferUsage, Subbuffer};

#[derive(ShaderSet)]
#[inlay(matches = STEP)]
struct Buffers {
    sim: Subbuffer<step::Sim>,
    particles: HeaderBuffer<step::Particles, Particle>,
}

const STEPPING: Pipeline<Buffers, step::Push> = Pipeline::compute(STEP);

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let (memory, count) = (gpu.memory.clone(), particles.len() as u32);
    let specialized = STEPPING.with(SPEC.specialize(step::entry::MAIN)?)?;
    let pipeline = ComputePipeline::new(gpu.device.clone(), None, &specialized)?;

    let uniform = usage(BufferUsage::UNIFORM_BUFFER);
    let storage = usage(BufferUsage::STORAGE_BUFFER);
    let header = pack!(step::Particles { count });
    let buffers = Buffers {
        sim: Buffer::from_data(memory.clone(), uniform, host_memory(), forces.sim())?,
        particles: HeaderBuffer::from_data(memory, storage, host_memory(), &header, particles)?,
    };
    let set = SetPool::new(gpu.descriptors.clone())?.create_set(&buffers)?;

    let mut commands = gpu.record()?;
    // SAFETY: the shader stays below `count`, and the buffer has that many particles.
    unsafe { pipeline.dispatch(&mut commands, &set, &forces.push(), [count, 1, 1])? };
    gpu.submit(commands)?;
    Ok(buffers.particles.elements().read()?.to_vec())
}
