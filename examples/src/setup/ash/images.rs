//! Textures and render targets.

use super::Arena;
use crate::Result;
use crate::picture::Picture;
use ash::vk::{self, ImageAspectFlags as Aspect, ImageLayout, ImageUsageFlags as Usage};

/// The format of pictures and textures.
pub const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
/// The format of the depth buffer.
pub const DEPTH: vk::Format = vk::Format::D32_SFLOAT;

impl Arena<'_> {
    /// A texture, with a sampler that takes the nearest texel.
    pub fn texture(&self, picture: &Picture) -> Result<vk::DescriptorImageInfo> {
        let device = &self.gpu.device;
        let (image, image_view) =
            self.image(picture.size, COLOR, Usage::SAMPLED | Usage::TRANSFER_DST)?;
        let staging = self.buffer(
            vk::BufferUsageFlags::TRANSFER_SRC,
            picture.pixels.as_flattened(),
        )?;
        let clamp = vk::SamplerAddressMode::CLAMP_TO_EDGE;
        let sampler = vk::SamplerCreateInfo::default()
            .address_mode_u(clamp)
            .address_mode_v(clamp);
        // SAFETY: the buffer has a pixel for each of the image's, and the sampler is new.
        unsafe {
            self.gpu.submit(|commands| {
                let (written, sampled) = (
                    ImageLayout::TRANSFER_DST_OPTIMAL,
                    ImageLayout::SHADER_READ_ONLY_OPTIMAL,
                );
                self.transition(
                    commands,
                    (image, Aspect::COLOR),
                    [ImageLayout::UNDEFINED, written],
                );
                device.cmd_copy_buffer_to_image(
                    commands,
                    staging.raw,
                    image,
                    written,
                    &[whole(picture.size)],
                );
                self.transition(commands, (image, Aspect::COLOR), [written, sampled]);
                Ok(())
            })?;
            let sampler = self.own(device.create_sampler(&sampler, None)?);
            Ok(vk::DescriptorImageInfo {
                sampler,
                image_view,
                image_layout: ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            })
        }
    }

    /// Draws one pass with a depth buffer. It sets the scissor, and a viewport with y up.
    ///
    /// # Safety
    ///
    /// That of [`Gpu::submit`](super::Gpu::submit).
    pub unsafe fn render(
        &self,
        size: [u32; 2],
        clear: [f32; 4],
        draw: impl FnOnce(vk::CommandBuffer) -> Result<()>,
    ) -> Result<Picture> {
        let (device, [width, height]) = (&self.gpu.device, size);
        let (image, color) =
            self.image(size, COLOR, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;
        let (depth_image, depth) = self.image(size, DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT)?;
        let pixels = self.buffer(
            vk::BufferUsageFlags::TRANSFER_DST,
            &vec![0; (width * height * 4) as usize],
        )?;

        let (drawn, copied) = (ImageLayout::GENERAL, ImageLayout::TRANSFER_SRC_OPTIMAL);
        let cleared = |view, value| {
            vk::RenderingAttachmentInfo::default()
                .image_view(view)
                .image_layout(drawn)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(value)
        };
        let color = [cleared(
            color,
            vk::ClearValue {
                color: vk::ClearColorValue { float32: clear },
            },
        )];
        let depth = cleared(
            depth,
            vk::ClearValue {
                depth_stencil: vk::ClearDepthStencilValue {
                    depth: 1.0,
                    stencil: 0,
                },
            },
        );
        let area = vk::Extent2D { width, height }.into();
        let pass = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&color)
            .depth_attachment(&depth);
        let viewport = vk::Viewport::default()
            .y(height as f32)
            .width(width as f32)
            .height(-(height as f32))
            .max_depth(1.0);
        // SAFETY: the images and the buffer have the area's size, and the caller vouches for `draw`.
        unsafe {
            self.gpu.submit(|commands| {
                self.transition(
                    commands,
                    (image, Aspect::COLOR),
                    [ImageLayout::UNDEFINED, drawn],
                );
                self.transition(
                    commands,
                    (depth_image, Aspect::DEPTH),
                    [ImageLayout::UNDEFINED, drawn],
                );
                device.cmd_begin_rendering(commands, &pass);
                device.cmd_set_viewport(commands, 0, &[viewport]);
                device.cmd_set_scissor(commands, 0, &[area]);
                draw(commands)?;
                device.cmd_end_rendering(commands);
                self.transition(commands, (image, Aspect::COLOR), [drawn, copied]);
                device.cmd_copy_image_to_buffer(
                    commands,
                    image,
                    copied,
                    pixels.raw,
                    &[whole(size)],
                );
                Ok(())
            })?;
        }
        Ok(Picture {
            size,
            pixels: bytemuck::pod_collect_to_vec(&pixels.read()),
        })
    }

    fn image(
        &self,
        size: [u32; 2],
        format: vk::Format,
        usage: Usage,
    ) -> Result<(vk::Image, vk::ImageView)> {
        let device = &self.gpu.device;
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(whole(size).image_extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        let aspect = if format == DEPTH {
            Aspect::DEPTH
        } else {
            Aspect::COLOR
        };
        // SAFETY: the image, its memory and its view are new.
        unsafe {
            let image = self.own(device.create_image(&info, None)?);
            let memory = self.allocate(
                device.get_image_memory_requirements(image),
                Default::default(),
                false,
            )?;
            device.bind_image_memory(image, memory, 0)?;
            let view = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format)
                .subresource_range(range(aspect));
            Ok((image, self.own(device.create_image_view(&view, None)?)))
        }
    }

    /// Changes the layout between two commands, which wait for each other entirely.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded outside a pass, and `image` has the layout `from` there.
    unsafe fn transition(
        &self,
        commands: vk::CommandBuffer,
        (image, aspect): (vk::Image, Aspect),
        [from, to]: [ImageLayout; 2],
    ) {
        let (device, all) = (&self.gpu.device, vk::PipelineStageFlags::ALL_COMMANDS);
        let barrier = [vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(range(aspect))
            .old_layout(from)
            .new_layout(to)
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
        // SAFETY: the caller vouches for the command buffer and the image.
        unsafe {
            device.cmd_pipeline_barrier(commands, all, all, Default::default(), &[], &[], &barrier)
        };
    }
}

fn range(aspect: Aspect) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .level_count(1)
        .layer_count(1)
}

fn whole([width, height]: [u32; 2]) -> vk::BufferImageCopy {
    vk::BufferImageCopy::default()
        .image_subresource(
            vk::ImageSubresourceLayers::default()
                .aspect_mask(Aspect::COLOR)
                .layer_count(1),
        )
        .image_extent(vk::Extent3D {
            width,
            height,
            depth: 1,
        })
}
