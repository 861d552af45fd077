use super::super::assert_refused;
use super::*;
use spirv_inlay::vulkano_0_35::{ComputePipeline, GraphicsPipeline, SetPool};
use spirv_inlay::{Pipeline, ShaderSet};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::vulkano::{Gpu, host_memory, usage};
use vulkano::buffer::{Buffer, BufferUsage, Subbuffer};
use vulkano::command_buffer::{CopyImageToBufferInfo, RenderPassBeginInfo};
use vulkano::format::Format;
use vulkano::image::{Image, ImageCreateInfo, ImageUsage, view::ImageView};
use vulkano::pipeline::graphics::viewport::{Viewport, ViewportState};
use vulkano::render_pass::{Framebuffer, FramebufferCreateInfo, Subpass};

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Digits {
    #[inlay(dynamic)]
    hundreds: Subbuffer<sum::Hundreds>,
    #[inlay(dynamic)]
    tens: Subbuffer<sum::Tens>,
}

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Results {
    sums: Subbuffer<[u32]>,
}

const SUMMING: Pipeline<(Results, Digits), sum::Push> = Pipeline::compute(SUM);

fn upload<const N: usize>(
    gpu: &Gpu,
    kind: BufferUsage,
    numbers: [u32; N],
) -> Result<Subbuffer<[u32]>> {
    Ok(Buffer::from_iter(
        gpu.memory.clone(),
        usage(kind),
        host_memory(),
        numbers,
    )?)
}

#[test]
fn sets_offsets_and_pushes_reach_a_specialized_shader() {
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let pipeline = ComputePipeline::new(
            gpu.device.clone(),
            None,
            &SUMMING.with(BY_FOURS.specialize(sum::entry::MAIN)?)?,
        )?;
        // Each number fills 256 bytes, and the subbuffer is the first block.
        let spaced = |first: u32| {
            upload::<192>(
                &gpu,
                BufferUsage::UNIFORM_BUFFER,
                std::array::from_fn(|at| first + at as u32 / 64),
            )
            .map(|all| all.slice(..4))
        };
        let digits = Digits {
            hundreds: spaced(1)?.reinterpret(),
            tens: spaced(4)?.reinterpret(),
        };
        let sums = upload(&gpu, BufferUsage::STORAGE_BUFFER, [0; 8])?;
        let results =
            SetPool::new(gpu.descriptors.clone())?.create_set(&Results { sums: sums.clone() })?;
        let digits = SetPool::new(gpu.descriptors.clone())?.create_set(&digits)?;

        let mut commands = gpu.record()?;
        // SAFETY: the buffer has room for the six sums.
        unsafe {
            pipeline.dispatch(
                &mut commands,
                (&results, &digits.with_offsets([512, 256])),
                &SIX,
                [6, 1, 1],
            )?
        };
        gpu.submit(commands)?;
        assert_eq!(*sums.read()?, SUMS);
        Ok(())
    });
}

#[test]
fn two_push_blocks_reach_two_targets() {
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let formats = [Format::R8G8B8A8_UNORM, Format::R32_UINT];
        let render_pass = |formats: [Format; 2]| {
            vulkano::single_pass_renderpass!(
                gpu.device.clone(),
                attachments: {
                    color: { format: formats[0], samples: 1, load_op: DontCare, store_op: Store },
                    id: { format: formats[1], samples: 1, load_op: DontCare, store_op: Store },
                },
                pass: { color: [color, id], depth_stencil: {} },
            )
        };
        let create = |pass| {
            GraphicsPipeline::new(gpu.device.clone(), None, &PAINTING, |info| {
                info.input_assembly_state = Some(Default::default());
                info.viewport_state = Some(ViewportState {
                    viewports: [Viewport {
                        extent: [1.0; 2],
                        ..Default::default()
                    }]
                    .into(),
                    ..Default::default()
                });
                info.rasterization_state = Some(Default::default());
                info.multisample_state = Some(Default::default());
                info.subpass = Subpass::from(pass, 0).map(Into::into);
            })
        };
        let wrong = create(render_pass([formats[0]; 2])?).map_err(|error| format!("{error:?}"));
        assert_refused(wrong, &["target 1 is `Target::UINT`", "R8G8B8A8_UNORM"]);
        let pass = render_pass(formats)?;
        let pipeline = create(pass.clone())?;

        let images = formats.map(|format| {
            let usage = ImageUsage::COLOR_ATTACHMENT | ImageUsage::TRANSFER_SRC;
            Image::new(
                gpu.memory.clone(),
                ImageCreateInfo {
                    format,
                    extent: [1; 3],
                    usage,
                    ..Default::default()
                },
                Default::default(),
            )
            .unwrap()
        });
        let attachments = images
            .clone()
            .map(|image| ImageView::new_default(image).unwrap())
            .into();
        let framebuffer = Framebuffer::new(
            pass,
            FramebufferCreateInfo {
                attachments,
                ..Default::default()
            },
        )?;
        let begin = RenderPassBeginInfo {
            clear_values: vec![None; 2],
            ..RenderPassBeginInfo::framebuffer(framebuffer)
        };
        let mut commands = gpu.record()?;
        pipeline.bind(
            commands.begin_render_pass(begin, Default::default())?,
            (),
            &paint_pushes(),
        )?;
        // SAFETY: the shader makes its own three vertices.
        unsafe { commands.draw(3, 1, 0, 0)? }.end_render_pass(Default::default())?;
        let pixels = upload(&gpu, BufferUsage::TRANSFER_DST, [0; 2])?;
        for (at, image) in (0..).zip(images) {
            commands.copy_image_to_buffer(CopyImageToBufferInfo::image_buffer(
                image,
                pixels.clone().slice(at..=at),
            ))?;
        }
        gpu.submit(commands)?;
        assert_eq!(*pixels.read()?, PAINTED.map(u32::from_le_bytes));
        Ok(())
    });
}
