mod descriptions;
mod layout;
mod limits;
mod mock_device;
mod registry;
mod requirements;
mod rules;

use ash::vk;
use spirv_inlay::EntryPoint;
use spirv_inlay::ash_0_38::ShaderStage;
use spirv_inlay_device_tests::Arena;
use spirv_inlay_examples::Result;

fn compute_pipeline(
    arena: &Arena<'_>,
    entry: EntryPoint<'_>,
    layout: vk::PipelineLayout,
) -> Result<vk::Pipeline> {
    let (device, stage) = (&arena.gpu.device, ShaderStage::new(entry));
    // SAFETY: the objects are new, and the layout is the shader's.
    unsafe {
        let module = arena.own(device.create_shader_module(&stage.module_info(), None)?);
        let info = vk::ComputePipelineCreateInfo::default()
            .stage(stage.create_info(module))
            .layout(layout);
        let pipelines = device.create_compute_pipelines(Default::default(), &[info], None);
        Ok(arena.own(pipelines.map_err(|(_, error)| error)?[0]))
    }
}
