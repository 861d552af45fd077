use super::*;
use spirv_inlay::ShaderStruct;
use spirv_inlay::vulkano_0_35::{ComputePipeline, GraphicsPipeline, HeaderBuffer, SetPool, member};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::vulkano::{Gpu, host_memory, usage};
use vulkano::buffer::{Buffer, BufferContents, BufferUsage as Usage, Subbuffer};
use vulkano::command_buffer::{CopyImageToBufferInfo, RenderPassBeginInfo};
use vulkano::format::Format;
use vulkano::image::{Image, ImageCreateInfo, ImageUsage, view::ImageView};
use vulkano::pipeline::graphics::viewport::{Viewport, ViewportState};
use vulkano::render_pass::{Framebuffer, FramebufferCreateInfo, Subpass};

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Plans {
    draws: HeaderBuffer<plan::Draws, plan::Command>,
}

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Limits {
    #[inlay(rename = "Limit")]
    limit: Subbuffer<u32>,
}

fn upload<T: BufferContents>(gpu: &Gpu, kind: Usage, value: T) -> Result<Subbuffer<T>> {
    Ok(Buffer::from_data(
        gpu.memory.clone(),
        usage(kind),
        host_memory(),
        value,
    )?)
}

#[test]
fn commands_are_planned_and_drawn() {
    const PLANNING: Pipeline<(Plans, Limits)> = Pipeline::compute(PLAN);
    validated(|validation| {
        let (gpu, format) = (Gpu::open(validation)?, Format::R8G8B8A8_UNORM);
        let kind = usage(Usage::STORAGE_BUFFER | Usage::INDIRECT_BUFFER);
        let draws = HeaderBuffer::from_data(
            gpu.memory.clone(),
            kind,
            host_memory(),
            &THREE_GROUPS,
            &[plan::Command::ZERO; 4],
        )?;
        let plans = SetPool::new(gpu.descriptors.clone())?.create_set(&Plans {
            draws: draws.clone(),
        })?;
        let limit = upload(&gpu, Usage::UNIFORM_BUFFER, 2)?;
        let limits = SetPool::new(gpu.descriptors.clone())?.create_set(&Limits { limit })?;
        let groups = upload(&gpu, Usage::INDIRECT_BUFFER, THREE_GROUPS.groups)?;
        let planning = ComputePipeline::new(gpu.device.clone(), None, &PLANNING)?;
        let mut commands = gpu.record()?;
        planning.bind_set(&mut commands, &limits)?;
        // SAFETY: the buffer has room for the three commands.
        unsafe { planning.dispatch_indirect(&mut commands, (&plans, &limits), &(), &groups)? };
        gpu.submit(commands)?;

        let pass = vulkano::single_pass_renderpass!(
            gpu.device.clone(),
            attachments: { color: { format: format, samples: 1, load_op: Clear, store_op: Store } },
            pass: { color: [color], depth_stencil: {} },
        )?;
        let drawing = GraphicsPipeline::new(gpu.device.clone(), None, &DRAWING, |info| {
            let viewports = [Viewport {
                extent: [64.0, 1.0],
                ..Default::default()
            }]
            .into();
            info.viewport_state = Some(ViewportState {
                viewports,
                ..Default::default()
            });
            info.input_assembly_state = Some(Default::default());
            info.rasterization_state = Some(Default::default());
            info.multisample_state = Some(Default::default());
            info.subpass = Subpass::from(pass.clone(), 0).map(Into::into);
        })?;
        let kind = ImageUsage::COLOR_ATTACHMENT | ImageUsage::TRANSFER_SRC;
        let info = ImageCreateInfo {
            format,
            extent: [64, 1, 1],
            usage: kind,
            ..Default::default()
        };
        let image = Image::new(gpu.memory.clone(), info, Default::default())?;
        let attachments = vec![ImageView::new_default(image.clone())?];
        let framebuffer = Framebuffer::new(
            pass,
            FramebufferCreateInfo {
                attachments,
                ..Default::default()
            },
        )?;
        let corners = Buffer::from_iter(
            gpu.memory.clone(),
            usage(Usage::VERTEX_BUFFER),
            host_memory(),
            CORNERS,
        )?;
        let count = member(&draws.header().unwrap(), |it| &it.count)?;
        for drawn in [3, 2] {
            let (mut commands, pixels) = (
                gpu.record()?,
                upload(&gpu, Usage::TRANSFER_DST, [[0_u8; 4]; 64])?,
            );
            let begin = RenderPassBeginInfo {
                clear_values: vec![Some([0.0; 4].into())],
                ..RenderPassBeginInfo::framebuffer(framebuffer.clone())
            };
            drawing.bind(
                commands.begin_render_pass(begin, Default::default())?,
                (),
                &(),
            )?;
            drawing.set_vertices(&mut commands, &corners)?;
            // SAFETY: the commands stay inside the vertex buffer.
            unsafe {
                match drawn {
                    3 => drawing.draw_indirect(&mut commands, &draws.elements())?,
                    _ => drawing.draw_indirect_count(&mut commands, &draws.elements(), &count)?,
                }
            }
            let copy = CopyImageToBufferInfo::image_buffer(image.clone(), pixels.clone());
            commands
                .end_render_pass(Default::default())?
                .copy_image_to_buffer(copy)?;
            gpu.submit(commands)?;
            let row = *pixels.read()?;
            assert_eq!([1, 17, 33, 49].map(|x| row[x]), quarters(drawn));
        }
        Ok(())
    });
}

#[derive(ShaderSet)]
#[inlay(matches = ADD)]
struct Cells {
    cells: [Subbuffer<u32>; 2],
}

#[test]
fn one_descriptor_is_replaced_alone() {
    const ADDING: Pipeline<Cells> = Pipeline::compute(ADD);
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let [sum, small, large] =
            [1, 20, 300].map(|it| upload(&gpu, Usage::STORAGE_BUFFER, it).unwrap());
        let set = SetPool::new(gpu.descriptors.clone())?.create_set(&Cells {
            cells: [sum.clone(), small],
        })?;
        let (pipeline, mut commands) = (
            ComputePipeline::new(gpu.device.clone(), None, &ADDING)?,
            gpu.record()?,
        );
        // SAFETY: nothing uses the set yet, and the shader has one invocation.
        unsafe {
            set.write_at(add::bindings::CELLS, 1, &large)?;
            assert_refused(set.write_at(add::bindings::CELLS, 2, &large), &["index 2"]);
            pipeline.dispatch(&mut commands, &set, &(), [1; 3])?;
        }
        gpu.submit(commands)?;
        assert_eq!(*sum.read()?, 301);
        Ok(())
    });
}
