use ash::vk;
use spirv_inlay::ash_0_38::Layout;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::Arena;

/// Creates the pipeline layout, and one descriptor set for each of its set layouts.
pub fn descriptors(
    arena: &Arena<'_>,
    layout: &Layout<'_>,
) -> Result<(vk::PipelineLayout, Vec<vk::DescriptorSet>)> {
    let (device, ranges, sizes) = (
        &arena.gpu.device,
        layout.push_constant_ranges(),
        layout.pool_sizes(1)?,
    );
    // SAFETY: the objects are new, and the pool has room for exactly these sets.
    unsafe {
        let mut set_layouts = Vec::new();
        for set in 0..layout.set_count() {
            let bindings = layout.set_bindings(set)?;
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            set_layouts.push(arena.own(device.create_descriptor_set_layout(&info, None)?));
        }
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&set_layouts)
            .push_constant_ranges(&ranges);
        let pipeline_layout = arena.own(device.create_pipeline_layout(&info, None)?);
        if set_layouts.is_empty() {
            return Ok((pipeline_layout, Vec::new()));
        }

        let pool = vk::DescriptorPoolCreateInfo::default()
            .max_sets(layout.set_count())
            .pool_sizes(&sizes);
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(arena.own(device.create_descriptor_pool(&pool, None)?))
            .set_layouts(&set_layouts);
        Ok((pipeline_layout, device.allocate_descriptor_sets(&info)?))
    }
}
