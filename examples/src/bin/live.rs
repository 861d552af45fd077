//! Shows `shaders/live/waves.frag` in a window, and reloads it whenever it is saved.

use pollster::block_on;
use spirv_inlay::{pack, wgpu_31::required_features};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::live::{Painter, WAVES, shaders::Clock};
use std::{sync::Arc, time::Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct View {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    painter: Painter<Clock>,
    start: Instant,
}

impl View {
    fn open(events: &ActiveEventLoop) -> Result<Self> {
        let window = Arc::new(events.create_window(
            Window::default_attributes().with_title("spirv-inlay: edit waves.frag"),
        )?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(Arc::clone(&window))?;
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        }))?;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: required_features(&WAVES),
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;
        let config = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or("the device cannot draw to this window")?;
        let painter = Painter::new(&device, WAVES, config.format)?;
        let mut view = Self {
            window,
            surface,
            config,
            device,
            queue,
            painter,
            start: Instant::now(),
        };
        view.fit_window();
        Ok(view)
    }

    fn fit_window(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.config);
    }

    fn draw(&mut self) -> Result<()> {
        match self.painter.reload(&self.device) {
            Ok(true) => println!("Reloaded."),
            Ok(false) => {}
            Err(error) => eprintln!("{error}\n"),
        }
        self.window.request_redraw();
        let (wgpu::CurrentSurfaceTexture::Success(frame)
        | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) = self.surface.get_current_texture()
        else {
            self.fit_window();
            return Ok(());
        };
        let aspect = self.config.width as f32 / self.config.height as f32;
        let clock = pack!(Clock {
            seconds: self.start.elapsed().as_secs_f32(),
            aspect
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.painter.draw(
            &mut encoder,
            &frame.texture.create_view(&Default::default()),
            &clock,
        )?;
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }
}

/// Not open yet, open, or failed.
struct App(Result<Option<View>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = View::open(events).map(Some);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(view)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Resized(_) => view.fit_window(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = view.draw() {
                    self.0 = Err(error);
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.0.is_err() {
            events.exit();
        }
    }
}

fn main() -> Result<()> {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    app.0.map(drop)
}
