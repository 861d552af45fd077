//! A device through wgpu's Vulkan backend.

use super::{Messenger, Validation};
use crate::Result;
use crate::picture::Picture;
use pollster::block_on;
use std::ffi::CStr;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// The format of pictures and textures.
pub const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// The format of the depth buffer.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// The rule that naga's SPIR-V output breaks even for a valid input: local variables get
/// types with explicit layout. wgpu ignores the message too:
/// <https://github.com/gfx-rs/wgpu/issues/7696>.
pub const NAGA_BUG: &CStr = c"VUID-StandaloneSpirv-None-10684";

/// An open device.
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    // In this order, since the messenger must end before the instance.
    _messenger: Option<Messenger>,
    _instance: wgpu::Instance,
}

impl Gpu {
    /// Opens it with `features` and all the adapter's limits. With `validation`, it runs under
    /// the validation layer.
    pub fn open(features: wgpu::Features, validation: Option<&Validation>) -> Result<Self> {
        let flags = if validation.is_some() {
            wgpu::InstanceFlags::debugging()
        } else {
            wgpu::InstanceFlags::empty()
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags,
            backends: wgpu::Backends::VULKAN,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = block_on(instance.request_adapter(&Default::default()))?;
        // A module that is passed through reaches the driver as it is, so it gets no such excuse.
        let ignored = (!features.contains(wgpu::Features::PASSTHROUGH_SHADERS)).then_some(NAGA_BUG);
        // SAFETY: the handle is only listened to. wgpu turns on `VK_EXT_debug_utils` for
        // debugging, and the instance is dropped after the messenger.
        let messenger = unsafe {
            let vulkan = instance
                .as_hal::<wgpu::hal::api::Vulkan>()
                .ok_or("wgpu found no Vulkan")?;
            let handle = vulkan.shared_instance().raw_instance().handle();
            validation
                .map(|validation| validation.listen(handle, ignored))
                .transpose()?
        };
        Self::on(instance, &adapter, (features, adapter.limits()), messenger)
    }

    fn on(
        instance: wgpu::Instance,
        adapter: &wgpu::Adapter,
        (required_features, required_limits): (wgpu::Features, wgpu::Limits),
        messenger: Option<Messenger>,
    ) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            experimental_features: match required_features
                .intersects(wgpu::Features::all_experimental_mask())
            {
                // SAFETY: the caller asks for such a feature, and so accepts that wgpu may have faults there.
                true => unsafe { wgpu::ExperimentalFeatures::enabled() },
                false => Default::default(),
            },
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor))?;
        Ok(Self {
            device,
            queue,
            _messenger: messenger,
            _instance: instance,
        })
    }

    /// Opens one through OpenGL, if wgpu was built with `gles`.
    pub fn open_gl(features: wgpu::Features) -> Result<Self> {
        Self::through(wgpu::Backends::GL, features, None)
    }

    /// Opens one that has only `limits`.
    pub fn with_limits(features: wgpu::Features, limits: wgpu::Limits) -> Result<Self> {
        Self::through(wgpu::Backends::VULKAN, features, Some(limits))
    }

    fn through(
        backends: wgpu::Backends,
        features: wgpu::Features,
        limits: Option<wgpu::Limits>,
    ) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = block_on(instance.request_adapter(&Default::default()))?;
        let limits = limits.unwrap_or_else(|| adapter.limits());
        Self::on(instance, &adapter, (features, limits), None)
    }

    /// The device's name.
    pub fn name(&self) -> String {
        self.device.adapter_info().name
    }

    /// The contents of a buffer that has `COPY_SRC`.
    pub fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
        self.download(buffer.size(), |encoder, to| {
            encoder.copy_buffer_to_buffer(buffer, 0, to, 0, None);
            Ok(())
        })
    }

    /// A texture to sample.
    pub fn texture(&self, picture: &Picture) -> wgpu::TextureView {
        let descriptor = describe(picture.size, COLOR, TextureUsages::TEXTURE_BINDING);
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            picture.pixels.as_flattened(),
        );
        texture.create_view(&Default::default())
    }

    /// Draws one pass with a depth buffer. wgpu needs the width to be a multiple of 64.
    pub fn render(
        &self,
        size: [u32; 2],
        clear: [f32; 4],
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<()>,
    ) -> Result<Picture> {
        let depth =
            self.device
                .create_texture(&describe(size, DEPTH, TextureUsages::RENDER_ATTACHMENT));
        let [r, g, b, a] = clear.map(f64::from);
        self.paint(size, |encoder, view| {
            draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: cleared_to(wgpu::Color { r, g, b, a }),
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depth.create_view(&Default::default()),
                    depth_ops: Some(cleared_to(1.0)),
                    stencil_ops: None,
                }),
                ..Default::default()
            }))
        })
    }

    /// Draws one pass that has only a depth buffer, and gives that for sampling.
    pub fn render_depths(
        &self,
        size: [u32; 2],
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<()>,
    ) -> Result<wgpu::TextureView> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = self
            .device
            .create_texture(&describe(size, DEPTH, usage))
            .create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &view,
                depth_ops: Some(cleared_to(1.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        }))?;
        self.queue.submit([encoder.finish()]);
        Ok(view)
    }

    /// The picture that `record` draws into the view that it is given.
    pub fn paint(
        &self,
        size: [u32; 2],
        record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<()>,
    ) -> Result<Picture> {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let color = self.device.create_texture(&describe(size, COLOR, usage));
        let bytes = self.download(u64::from(size[0] * size[1]) * 4, |encoder, buffer| {
            record(encoder, &color.create_view(&Default::default()))?;
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(size[0] * 4),
                ..Default::default()
            };
            encoder.copy_texture_to_buffer(
                color.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                color.size(),
            );
            Ok(())
        })?;
        Ok(Picture {
            size,
            pixels: bytemuck::pod_collect_to_vec(&bytes),
        })
    }

    /// The `size` bytes that `record` copies into the buffer that it is given.
    fn download(
        &self,
        size: u64,
        record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder, &buffer)?;
        self.queue.submit([encoder.finish()]);
        // If mapping fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..)?.to_vec())
    }
}

/// For the depth buffer of [`Gpu::render`].
pub fn depth_test() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn cleared_to<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}

fn describe(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
