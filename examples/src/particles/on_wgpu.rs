//! The step through wgpu.

use super::{Forces, Particle, SPEC, step};
use crate::Result;
use crate::setup::wgpu::Gpu;
use spirv_inlay::prelude::*;
use spirv_inlay::wgpu_31::{BlockBuffer, ImmediateBlockExt, Layout, bind, shader_module};
use step::bindings::{PARTICLES, SIM};
use wgpu::BufferUsages as Usages;

/// The particles after one dispatch.
pub fn run(gpu: &Gpu, forces: &Forces, particles: &[Particle]) -> Result<Vec<Particle>> {
    let (device, count) = (&gpu.device, particles.len() as u32);
    let main = SPEC.specialize(step::entry::MAIN)?;
    let (layout, groups) = Layout::new(&main).create(device)?;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &device.create_shader_module(shader_module(main)?),
        entry_point: Some(main.name()),
        compilation_options: Default::default(),
        cache: None,
    });

    let sim = BlockBuffer::new(device, SIM, &forces.sim(), Usages::empty());
    let header = pack!(step::Particles { count });
    let storage =
        BlockBuffer::with_elements(device, PARTICLES, &header, particles, Usages::COPY_SRC);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &groups[SIM.set() as usize],
        entries: &[bind(SIM, &sim), bind(PARTICLES, &storage)],
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(SIM.set(), &group, &[]);
    pass.set_immediate_block(&forces.push());
    let [x, y, z] = SPEC.group_counts(main, [count, 1, 1]);
    pass.dispatch_workgroups(x, y, z);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);

    Ok(step::Particles::read(&gpu.read(&storage)?)?.1)
}
