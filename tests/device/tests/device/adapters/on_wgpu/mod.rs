mod blocks;
mod drawing;
mod filtering;
mod layout;
mod limits;
mod refusals;
mod values;

use spirv_inlay::EntryPoint;
use spirv_inlay::wgpu_31::Layout;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;

/// Runs one workgroup, with `entries` as the last bind group.
fn dispatch(
    gpu: &Gpu,
    (layout, entry): (&Layout<'_>, EntryPoint<'_>),
    module: &wgpu::ShaderModule,
    (entries, offsets): (&[wgpu::BindGroupEntry<'_>], &[u32]),
    prepare: impl FnOnce(&mut wgpu::ComputePass<'_>),
) -> Result<()> {
    let (device, last) = (&gpu.device, layout.bind_group_count() - 1);
    let (pipeline_layout, groups) = layout.create(device)?;
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&pipeline_layout),
        module,
        entry_point: Some(entry.name()),
        compilation_options: Default::default(),
        cache: None,
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &groups[last as usize],
        entries,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(last, &group, offsets);
    prepare(&mut pass);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Ok(())
}
