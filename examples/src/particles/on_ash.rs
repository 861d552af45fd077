//! The step through ash.

use super::{Forces, Particle, SPEC, step};
use crate::Result;
use crate::setup::ash::{Arena, Gpu};
use ash::vk::{self, BufferUsageFlags as Usage};
use spirv_inlay::ash_0_38::{Layout, ShaderStage};
use spirv_inlay::prelude::*;

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let (device, arena, count) = (&gpu.device, Arena::new(gpu), particles.len() as u32);
    let main = SPEC.specialize(step::entry::MAIN)?;
    let (stage, layout) = (ShaderStage::new(main), Layout::new(&main));
    let (pipeline_layout, sets) = arena.descriptors(&layout)?;

    let sim = arena.uniform(&forces.sim())?;
    let bytes = pack!(step::Particles { count }).with_elements(particles);
    let storage = arena.buffer(Usage::STORAGE_BUFFER, &bytes)?;
    let items = storage.holding::<step::Particles>();
    let writes = [
        layout.write_buffer(&sets, step::bindings::SIM, &sim)?,
        layout.write_buffer(&sets, step::bindings::PARTICLES, &items)?,
    ];

    let [x, y, z] = SPEC.group_counts(main, [count, 1, 1]);
    let compute = vk::PipelineBindPoint::COMPUTE;
    // SAFETY: every object is new and of this device, and the layout is the shader's own.
    unsafe {
        device.update_descriptor_sets(&writes, &[]);
        let module = arena.own(device.create_shader_module(&stage.module_info(), None)?);
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.create_info(module))
            .layout(pipeline_layout);
        let pipelines = device.create_compute_pipelines(Default::default(), &[info], None);
        let pipeline = arena.own(pipelines.map_err(|(_, error)| error)?[0]);

        gpu.submit(|commands| {
            device.cmd_bind_pipeline(commands, compute, pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, pipeline_layout, 0, &sets, &[]);
            layout.cmd_push_constants(device, commands, pipeline_layout, &forces.push())?;
            device.cmd_dispatch(commands, x, y, z);
            Ok(())
        })?;
    }
    Ok(step::Particles::read(&storage.read())?.1)
}
