//! The step through vulkano.

use super::{Forces, Particle, SPEC, step};
use crate::Result;
use crate::setup::vulkano::{Gpu, host_memory, usage};
use spirv_inlay::prelude::*;
use spirv_inlay::vulkano_0_35::{HeaderBuffer, PushBlockExt, load, write};
use step::bindings::{PARTICLES, SIM};
use vulkano::buffer::{Buffer, BufferUsage};
use vulkano::descriptor_set::DescriptorSet;
use vulkano::pipeline::{Pipeline, PipelineBindPoint};

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let count = particles.len() as u32;
    let main = SPEC.specialize(step::entry::MAIN)?;
    let pipeline = gpu.compute_pipeline(load(gpu.device.clone(), main)?)?;
    let layout = pipeline.layout().clone();

    let sim = Buffer::from_data(
        gpu.memory.clone(),
        usage(BufferUsage::UNIFORM_BUFFER),
        host_memory(),
        forces.sim(),
    )?;
    let storage = HeaderBuffer::from_data(
        gpu.memory.clone(),
        usage(BufferUsage::STORAGE_BUFFER),
        host_memory(),
        &pack!(step::Particles { count }),
        particles,
    )?;
    let set = DescriptorSet::new(
        gpu.descriptors.clone(),
        layout.set_layouts()[SIM.set() as usize].clone(),
        [write(SIM, sim), write(PARTICLES, storage.clone())],
        [],
    )?;

    let mut commands = gpu.record()?;
    commands
        .bind_pipeline_compute(pipeline)?
        .bind_descriptor_sets(PipelineBindPoint::Compute, layout.clone(), SIM.set(), set)?
        .push_block(layout, &forces.push())?;
    // SAFETY: the shader stays below `count`, and the buffer has that many particles.
    unsafe { commands.dispatch(SPEC.group_counts(main, [count, 1, 1]))? };
    gpu.submit(commands)?;

    Ok(storage.elements().read()?.to_vec())
}
