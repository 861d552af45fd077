//! A full-screen shader that is reloaded as it is saved. The window is in `bin/live.rs`.

use crate::Result;
use spirv_inlay::wgpu_31::GraphicsPipeline;
use spirv_inlay::{Live, Pipeline, Program, PushList, Target};

/// The shaders.
pub mod shaders {
    spirv_inlay::shader! { shaders: {
        screen: { path: "../shaders/live/screen.vert" },
        waves: { path: "../shaders/live/waves.frag" },
    } }
}

const PROGRAM: Program =
    Program::link(&[shaders::screen::entry::MAIN, shaders::waves::entry::MAIN]);

/// It has no sets and no vertex buffers.
pub const WAVES: Pipeline<(), shaders::Clock> = Pipeline::graphics(PROGRAM, &[], &[Target::FLOAT]);

/// Draws with the last shaders that were good.
pub struct Painter<Push: 'static> {
    shaders: Live<Pipeline<'static, (), Push>>,
    pipeline: GraphicsPipeline<(), Push>,
    format: wgpu::TextureFormat,
}

impl<Push: PushList> Painter<Push> {
    /// For targets of this `format`.
    pub fn new(
        device: &wgpu::Device,
        built: Pipeline<'static, (), Push>,
        format: wgpu::TextureFormat,
    ) -> Result<Self> {
        let pipeline = GraphicsPipeline::new(device, &built, &[Some(format.into())], |_| {})?;
        Ok(Self {
            shaders: Live::new(built),
            pipeline,
            format,
        })
    }

    /// Takes saved shaders, and says whether there were any. After an error it draws as before.
    pub fn reload(&mut self, device: &wgpu::Device) -> Result<bool> {
        let has_changed = self.shaders.poll()?;
        if has_changed {
            self.pipeline = GraphicsPipeline::new(
                device,
                &self.shaders.get(),
                &[Some(self.format.into())],
                |_| {},
            )?;
        }
        Ok(has_changed)
    }

    /// Records one frame.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        push: &Push,
    ) -> Result<()> {
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        self.pipeline.bind(&mut pass, (), push)?;
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
