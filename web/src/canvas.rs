//! Draws frames into the page's canvas.

use std::error::Error;
use wasm_bindgen::{JsCast, throw_str};
use wasm_bindgen_futures::{JsFuture, js_sys::Promise, spawn_local};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// `create` gives what records a frame. An error shows on the console.
pub fn show<F>(create: fn(&wgpu::Device, wgpu::TextureFormat) -> Result<F>)
where
    F: FnMut(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<()> + 'static,
{
    let run = async move || -> Result<()> {
        let window = web_sys::window().ok_or("there is no window")?;
        let canvas = window
            .document()
            .and_then(|it| it.query_selector("canvas").ok()?);
        let canvas: web_sys::HtmlCanvasElement =
            canvas.ok_or("there is no canvas")?.unchecked_into();
        let (width, height) = (canvas.width(), canvas.height());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let config = surface
            .get_default_config(&adapter, width, height)
            .ok_or("the device cannot draw to the canvas")?;
        surface.configure(&device, &config);
        let mut record = create(&device, config.format)?;
        loop {
            _ = JsFuture::from(Promise::new(&mut |go_on, _| {
                _ = window.request_animation_frame(&go_on)
            }))
            .await;
            if let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() {
                let mut encoder = device.create_command_encoder(&Default::default());
                record(
                    &mut encoder,
                    &frame.texture.create_view(&Default::default()),
                )?;
                queue.submit([encoder.finish()]);
                queue.present(frame);
            }
        }
    };
    spawn_local(async move {
        run()
            .await
            .unwrap_or_else(|error| throw_str(&error.to_string()))
    });
}
