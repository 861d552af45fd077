//! The scene through ash.

use super::{DRAW, INPUT, SIZE, SKY, fs, vs};
use crate::Result;
use crate::picture::Picture;
use crate::setup::ash::{Arena, COLOR, DEPTH, Gpu};
use ash::vk::{self, BufferUsageFlags as Usage};
use spirv_inlay::ash_0_38::{Layout, ShaderStage, VertexState};
use spirv_inlay::prelude::*;

/// Draws it.
pub fn draw(gpu: &Gpu) -> Result<Picture> {
    let (device, arena, layout) = (&gpu.device, Arena::new(gpu), Layout::new(DRAW));
    let (pipeline_layout, sets) = arena.descriptors(&layout)?;
    let pipeline = pipeline(&arena, pipeline_layout)?;

    let (cube, instances) = (super::cube(), super::instances());
    let buffers = [
        arena.buffer(Usage::VERTEX_BUFFER, cube.as_bytes())?.raw,
        arena
            .buffer(Usage::VERTEX_BUFFER, instances.as_bytes())?
            .raw,
    ];
    let camera = arena.uniform(&super::camera())?;
    let texture = [arena.texture(&super::pattern())?];
    let writes = [
        layout.write_buffer(&sets, vs::bindings::CAMERA, &camera)?,
        layout
            .write(&sets, fs::bindings::PATTERN)?
            .image_info(&texture),
        layout
            .write(&sets, fs::bindings::NEAREST)?
            .image_info(&texture),
    ];

    let graphics = vk::PipelineBindPoint::GRAPHICS;
    // SAFETY: every object is new and of this device, the layout is the program's own, and the
    // buffers have as many vertices and instances as are drawn.
    unsafe {
        device.update_descriptor_sets(&writes, &[]);
        arena.render(SIZE, SKY, |commands| {
            device.cmd_bind_pipeline(commands, graphics, pipeline);
            device.cmd_bind_descriptor_sets(commands, graphics, pipeline_layout, 0, &sets, &[]);
            device.cmd_bind_vertex_buffers(commands, 0, &buffers, &[0; 2]);
            layout.cmd_push_constants(device, commands, pipeline_layout, &super::sun())?;
            device.cmd_draw(commands, cube.len() as u32, instances.len() as u32, 0, 0);
            Ok(())
        })
    }
}

fn pipeline(arena: &Arena<'_>, layout: vk::PipelineLayout) -> Result<vk::Pipeline> {
    let device = &arena.gpu.device;
    let shaders = Vec::from_iter(DRAW.entries().map(ShaderStage::new));
    let mut stages = Vec::new();
    for shader in &shaders {
        // SAFETY: the words are the compiler's, and the module is new.
        let module =
            unsafe { arena.own(device.create_shader_module(&shader.module_info(), None)?) };
        stages.push(shader.create_info(module));
    }
    let vertices = VertexState::new(INPUT);
    let vertices = vertices.create_info();

    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
        .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default()
        .viewport_count(1)
        .scissor_count(1);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default()
        .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .cull_mode(vk::CullModeFlags::BACK)
        .line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::LESS);
    let opaque = [vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
    let mut formats = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(&[COLOR])
        .depth_attachment_format(DEPTH);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .layout(layout)
        .stages(&stages)
        .vertex_input_state(&vertices)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .dynamic_state(&dynamic)
        .rasterization_state(&rasterization)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .push_next(&mut formats);
    // SAFETY: the stages are linked, the vertex input is checked, and the pipeline is new.
    unsafe {
        let pipelines = device.create_graphics_pipelines(Default::default(), &[info], None);
        Ok(arena.own(pipelines.map_err(|(_, error)| error)?[0]))
    }
}
