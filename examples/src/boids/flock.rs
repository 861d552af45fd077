//! A flock, moved and drawn on wgpu by the three entry points of `shaders/boids.wgsl`.
//!
//! The page in `web/` is built from this file too.

use shader::entry::{FLY, PAINT, PLACE};
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, GraphicsPipeline, Set};
use spirv_inlay::{Error, Pipeline, Program, ShaderSet, Target, VertexBuffer, pack};

pub use shader::{Boid, Rules};

/// The shader's Rust side.
pub mod shader {
    spirv_inlay::shader! { path: "../shaders/boids.wgsl", math: "glam", consts: ["MAX_SPEED"] }
}

#[derive(ShaderSet)]
#[inlay(matches = FLY)]
struct Step {
    rules: BlockBuffer<Rules>,
    before: BlockBuffer<[Boid]>,
    after: BlockBuffer<[Boid]>,
}

const FLYING: Pipeline<Step> = Pipeline::compute(Program::link(&[FLY]));
const DRAWING: Pipeline = Pipeline::graphics(
    Program::link(&[PLACE, PAINT]),
    &[VertexBuffer::per_instance::<Boid>()],
    &[Target::FLOAT],
);

/// Rules under which flocks form.
pub fn rules() -> Rules {
    pack!(Rules {
        reach: 0.15,
        cohesion: 6.0,
        separation: 40.0,
        alignment: 3.0,
        seconds: 0.02
    })
}

/// Boids on a spiral, which head every way.
pub fn flock(count: u32) -> Vec<Boid> {
    let boid = |index: f32| Boid {
        position: glam::Vec2::from_angle(index * 2.4) * (index / count as f32).sqrt(),
        velocity: glam::Vec2::from_angle(index * index) * shader::consts::MAX_SPEED,
    };
    (0..count).map(|index| boid(index as f32)).collect()
}

/// The boids on a device.
pub struct Flock {
    flying: ComputePipeline<Step>,
    drawing: GraphicsPipeline,
    /// The first of each is the one for the present boids.
    buffers: [BlockBuffer<[Boid]>; 2],
    sets: [Set<Step>; 2],
    count: u32,
}

impl Flock {
    /// For targets of this `format`.
    pub fn new(
        device: &wgpu::Device,
        boids: &[Boid],
        format: wgpu::TextureFormat,
    ) -> Result<Self, Error> {
        const BY_32: Pipeline<Step> =
            FLYING.specialized(&shader::Specialization::new().with_group(32));
        let rules = BlockBuffer::from_value(device, &rules());
        let buffers = [
            BlockBuffer::from_slice(device, boids),
            BlockBuffer::zeroed(device, boids.len()),
        ];
        // Each step reads the buffer that the one before has written.
        let step = |from: usize| Step {
            rules: rules.clone(),
            before: buffers[from].clone(),
            after: buffers[1 - from].clone(),
        };
        Ok(Self {
            flying: ComputePipeline::new(device, &BY_32)?,
            drawing: GraphicsPipeline::new(device, &DRAWING, &[Some(format.into())], |_| {})?,
            sets: [Set::new(device, &step(0))?, Set::new(device, &step(1))?],
            buffers,
            count: boids.len() as u32,
        })
    }

    /// Where they are now.
    pub fn boids(&self) -> &BlockBuffer<[Boid]> {
        &self.buffers[0]
    }

    /// Records one step.
    pub fn fly(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<(), Error> {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        self.flying
            .dispatch(&mut pass, &self.sets[0], &(), [self.count, 1, 1])?;
        self.buffers.reverse();
        self.sets.reverse();
        Ok(())
    }

    /// Records their picture.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            ..Default::default()
        };
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        self.drawing.bind(&mut pass, (), &())?;
        self.drawing.set_vertices(&mut pass, self.boids())?;
        pass.draw(0..3, 0..self.count);
        Ok(())
    }
}
