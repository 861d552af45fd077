//! A device in the browser, and a picture of four texels.

use spirv_inlay::wgpu_31::{BlockBuffer, Error, GraphicsPipeline, SetRefs};
use spirv_inlay::{Pipeline, PushList, SetList};
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, js_sys::Promise};
use wgpu::TextureUsages;
use wgpu::util::DeviceExt;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    _surface: wgpu::Surface<'static>,
}

impl Gpu {
    /// With as many of `features` as the backend has.
    pub async fn open(is_webgl: bool, features: wgpu::Features) -> Self {
        let backends = if is_webgl {
            wgpu::Backends::GL
        } else {
            wgpu::Backends::BROWSER_WEBGPU
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let canvas = web_sys::window()
            .unwrap()
            .document()
            .unwrap()
            .create_element("canvas")
            .unwrap();
        let surface = instance
            .create_surface(wgpu::SurfaceTarget::Canvas(canvas.unchecked_into()))
            .unwrap();
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.unwrap();
        let wanted = wgpu::DeviceDescriptor {
            required_features: features & adapter.features(),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&wanted).await.unwrap();
        Self {
            device,
            queue,
            _surface: surface,
        }
    }

    /// Two texels, of the red 40 and 200.
    pub fn texture(&self) -> (wgpu::TextureView, wgpu::Sampler) {
        let described = describe(TextureUsages::TEXTURE_BINDING);
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &described,
            Default::default(),
            &[40, 0, 0, 255, 200, 0, 0, 255],
        );
        (
            texture.create_view(&Default::default()),
            self.device.create_sampler(&Default::default()),
        )
    }

    /// The two pixels that a full-screen triangle gives.
    pub async fn draw<S: SetList, P: PushList>(
        &self,
        pipeline: &Pipeline<'_, S, P>,
        sets: SetRefs<'_, S>,
        push: &P,
    ) -> Result<[[u8; 4]; 2], Error> {
        let device = &self.device;
        let pipeline =
            GraphicsPipeline::new_async(device, pipeline, &[Some(FORMAT.into())], |_| {}).await?;
        let texture = device.create_texture(&describe(
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        ));
        let view = &texture.create_view(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        pipeline.bind(&mut pass, sets, push)?;
        pass.draw(0..3, 0..1);
        drop(pass);
        let pixels = BlockBuffer::<[u32]>::zeroed(device, 2);
        let to = wgpu::TexelCopyBufferInfo {
            buffer: &pixels,
            layout: Default::default(),
        };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        self.queue.submit([encoder.finish()]);

        // On WebGL2, only polling ends the read.
        let mut read = pin!(pixels.read_async(device, &self.queue));
        loop {
            if let Poll::Ready(words) = read.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return words.map(|it| [it[0].to_le_bytes(), it[1].to_le_bytes()]);
            }
            _ = JsFuture::from(Promise::new(&mut |go_on, _| {
                _ = web_sys::window().unwrap().set_timeout_with_callback(&go_on)
            }))
            .await;
        }
    }
}

fn describe(usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 2,
            ..Default::default()
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
