//! Textures and render targets. To keep the examples short, every image is in the layout `GENERAL`, except during a copy.

use super::Arena;
use crate::Result;
use crate::picture::Picture;
use ash::vk::{self, ImageAspectFlags as Aspect, ImageUsageFlags as Usage};
use spirv_inlay::ash_0_38::{CombinedImageSampler, SampledImage};

/// The format of pictures and textures.
pub const COLOR: vk::Format = vk::Format::R8G8B8A8_SRGB;
/// The format of the depth buffer.
pub const DEPTH: vk::Format = vk::Format::D32_SFLOAT;

const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
const COPIED_TO: vk::ImageLayout = vk::ImageLayout::TRANSFER_DST_OPTIMAL;
const COPIED_FROM: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

/// A 2D image that an [`Arena`] owns.
#[derive(Clone, Copy)]
pub struct Image {
    raw: vk::Image,
    /// A view of all of it.
    pub view: vk::ImageView,
    /// Its width and height.
    pub size: [u32; 2],
}

impl Image {
    /// As a `texture2D`.
    pub fn sampled(self) -> SampledImage {
        SampledImage {
            view: self.view,
            layout: GENERAL,
        }
    }

    /// As a `sampler2D`.
    pub fn with(self, sampler: vk::Sampler) -> CombinedImageSampler {
        CombinedImageSampler {
            view: self.view,
            layout: GENERAL,
            sampler,
        }
    }
}

impl Arena<'_> {
    /// An image whose contents are undefined.
    pub fn image(&self, size: [u32; 2], format: vk::Format, usage: Usage) -> Result<Image> {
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
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(1);
        // SAFETY: the image, its memory and its view are new.
        unsafe {
            let raw = self.own(device.create_image(&info, None)?);
            let memory = self.allocate(
                device.get_image_memory_requirements(raw),
                Default::default(),
                false,
            )?;
            device.bind_image_memory(raw, memory, 0)?;
            self.change_layout(raw, vk::ImageLayout::UNDEFINED, GENERAL, range.aspect_mask)?;
            let view = vk::ImageViewCreateInfo::default()
                .image(raw)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format)
                .subresource_range(range);
            Ok(Image {
                raw,
                view: self.own(device.create_image_view(&view, None)?),
                size,
            })
        }
    }

    /// # Safety
    ///
    /// `image` must be one of this arena's, in the layout `old`.
    unsafe fn change_layout(
        &self,
        image: vk::Image,
        old: vk::ImageLayout,
        new: vk::ImageLayout,
        aspect: vk::ImageAspectFlags,
    ) -> Result<()> {
        let range = vk::ImageSubresourceRange::default()
            .aspect_mask(aspect)
            .level_count(1)
            .layer_count(1);
        let barrier = [vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(range)
            .old_layout(old)
            .new_layout(new)];
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        // SAFETY: the caller vouches for the image, and every submission waits for the one before.
        unsafe {
            self.gpu.submit(|commands| {
                (self.gpu.device).cmd_pipeline_barrier(
                    commands,
                    all,
                    all,
                    Default::default(),
                    &[],
                    &[],
                    &barrier,
                );
                Ok(())
            })
        }
    }

    /// An image to sample.
    pub fn texture(&self, picture: &Picture) -> Result<Image> {
        let image = self.image(picture.size, COLOR, Usage::SAMPLED | Usage::TRANSFER_DST)?;
        let staging = self.buffer(
            vk::BufferUsageFlags::TRANSFER_SRC,
            picture.pixels.as_flattened(),
        )?;
        // SAFETY: the buffer has a pixel for each of the image's.
        unsafe {
            self.change_layout(image.raw, GENERAL, COPIED_TO, vk::ImageAspectFlags::COLOR)?;
            self.gpu.submit(|commands| {
                (self.gpu.device).cmd_copy_buffer_to_image(
                    commands,
                    staging.raw,
                    image.raw,
                    COPIED_TO,
                    &[whole(image.size)],
                );
                Ok(())
            })?;
            self.change_layout(image.raw, COPIED_TO, GENERAL, vk::ImageAspectFlags::COLOR)?;
        }
        Ok(image)
    }

    /// A sampler that takes the nearest texel.
    pub fn sampler(&self) -> Result<vk::Sampler> {
        let clamp = vk::SamplerAddressMode::CLAMP_TO_EDGE;
        let info = vk::SamplerCreateInfo::default()
            .address_mode_u(clamp)
            .address_mode_v(clamp);
        // SAFETY: the sampler is new.
        Ok(unsafe { self.own(self.gpu.device.create_sampler(&info, None)?) })
    }

    /// The pixels of an image that has four bytes for each, and the usage `TRANSFER_SRC`.
    pub fn download(&self, image: Image) -> Result<Picture> {
        let Image { raw, size, .. } = image;
        let pixels = self.buffer(
            vk::BufferUsageFlags::TRANSFER_DST,
            &vec![0; (size[0] * size[1] * 4) as usize],
        )?;
        // SAFETY: the buffer has room for the image.
        unsafe {
            self.change_layout(raw, GENERAL, COPIED_FROM, vk::ImageAspectFlags::COLOR)?;
            self.gpu.submit(|commands| {
                (self.gpu.device).cmd_copy_image_to_buffer(
                    commands,
                    raw,
                    COPIED_FROM,
                    pixels.raw,
                    &[whole(size)],
                );
                Ok(())
            })?;
            self.change_layout(raw, COPIED_FROM, GENERAL, vk::ImageAspectFlags::COLOR)?;
        }
        Ok(Picture {
            size,
            pixels: bytemuck::pod_collect_to_vec(&pixels.read()),
        })
    }

    /// Draws one pass into `targets`, each cleared to its color, with a depth buffer. It sets the
    /// scissor, and a viewport with y up.
    ///
    /// # Safety
    ///
    /// The recorded commands are valid, no other thread submits to this device, and the targets are
    /// color attachments of one size.
    pub unsafe fn render(
        &self,
        targets: &[(Image, [f32; 4])],
        draw: impl FnOnce(vk::CommandBuffer) -> Result<()>,
    ) -> Result<()> {
        let (device, size @ [width, height]) = (&self.gpu.device, targets[0].0.size);
        let cleared = |image: Image, value| {
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(GENERAL)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(value)
        };
        let colors = Vec::from_iter(targets.iter().map(|&(image, float32)| {
            cleared(
                image,
                vk::ClearValue {
                    color: vk::ClearColorValue { float32 },
                },
            )
        }));
        let depth_stencil = vk::ClearDepthStencilValue::default().depth(1.0);
        let depth = cleared(
            self.image(size, DEPTH, Usage::DEPTH_STENCIL_ATTACHMENT)?,
            vk::ClearValue { depth_stencil },
        );
        let area = vk::Extent2D { width, height }.into();
        let pass = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depth);
        let viewport = vk::Viewport::default()
            .y(height as f32)
            .width(width as f32)
            .height(-(height as f32))
            .max_depth(1.0);
        // SAFETY: the images have the area's size, and the caller vouches for `draw`.
        unsafe {
            self.gpu.submit(|commands| {
                device.cmd_begin_rendering(commands, &pass);
                device.cmd_set_viewport(commands, 0, &[viewport]);
                device.cmd_set_scissor(commands, 0, &[area]);
                draw(commands)?;
                device.cmd_end_rendering(commands);
                Ok(())
            })
        }
    }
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
