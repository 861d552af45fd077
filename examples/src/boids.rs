//! A flock, moved and drawn on wgpu by the three entry points of `shaders/boids.wgsl`.

use crate::Result;
use crate::picture::Picture;
use crate::setup::wgpu::{COLOR, Gpu, depth_test};
use shader::entry::{FLY, PAINT, PLACE};
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, GraphicsPipeline, Set};
use spirv_inlay::{Pipeline, Program, ShaderSet, Target, VertexBuffer, pack};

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

/// The boids after so many `steps`, and their picture.
pub fn run(gpu: &Gpu, boids: &[Boid], steps: u32) -> Result<(Vec<Boid>, Picture)> {
    let (device, queue, count) = (&gpu.device, &gpu.queue, boids.len() as u32);
    let values = shader::Specialization::new().with_group(32);
    let flying = ComputePipeline::new(device, &FLYING.with(values.specialize(FLY)?)?)?;
    let drawing = GraphicsPipeline::new(device, &DRAWING, &[Some(COLOR.into())], |rest| {
        rest.depth_stencil = Some(depth_test());
    })?;

    let rules = BlockBuffer::from_value(device, &rules());
    let flocks = [
        BlockBuffer::from_slice(device, boids),
        BlockBuffer::zeroed(device, boids.len()),
    ];
    // Each step reads the buffer that the one before has written.
    let step = |from: usize| Step {
        rules: rules.clone(),
        before: flocks[from].clone(),
        after: flocks[1 - from].clone(),
    };
    let sets = [Set::new(device, &step(0))?, Set::new(device, &step(1))?];
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    for set in sets.iter().cycle().take(steps as usize) {
        flying.dispatch(&mut pass, set, &(), [count, 1, 1])?;
    }
    drop(pass);
    queue.submit([encoder.finish()]);

    let latest = &flocks[steps as usize % 2];
    let picture = gpu.render([512; 2], [0.0, 0.0, 0.05, 1.0], |pass| {
        drawing.bind(pass, (), &())?;
        drawing.set_vertices(pass, latest)?;
        pass.draw(0..3, 0..count);
        Ok(())
    })?;
    Ok((latest.read(device, queue)?, picture))
}
