//! A town that a compute pass builds, and two indirect draws show with its shadows, on wgpu.
//!
//! The shaders in `shaders/shadows/` are WESL. They import each other, and the last has variants.

use crate::Result;
use crate::picture::Picture;
use crate::setup::wgpu::{COLOR, Gpu, depth_test};
use glam::{Mat4, Vec3};
use shaders::{Block, Frame, build, depth, lit, scene::consts::SIDE};
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, GraphicsPipeline, Set};
use spirv_inlay::{Pipeline, Program, ShaderSet, Target, pack};

/// The shaders' Rust side.
pub mod shaders {
    spirv_inlay::shader! { math: "glam", shaders: {
        scene: { header: "../shaders/shadows/scene.wesl", consts: ["SIDE"] },
        build: { path: "../shaders/shadows/build.wesl" },
        depth: { path: "../shaders/shadows/depth.wesl" },
        lit: {
            path: "../shaders/shadows/lit.wesl",
            variants: { SHADOWS: bool, EDGE: { Hard: 0, Soft: 2 } },
            except: [{ SHADOWS: false, EDGE: Soft }],
        },
    } }
}

const BUILD: Program = Program::link(&[build::entry::BUILD]);
const FROM_SUN: Program = Program::link(&[depth::entry::PLACE]);
const LIT: Program = Program::link(&[lit::entry::PLACE, lit::entry::PAINT]);

#[derive(ShaderSet)]
#[inlay(matches = BUILD)]
struct Plots {
    blocks: BlockBuffer<[Block]>,
    command: BlockBuffer<build::Command>,
}

/// What both draws read.
#[derive(ShaderSet)]
#[inlay(matches = [FROM_SUN, LIT])]
pub struct Town {
    frame: BlockBuffer<Frame>,
    blocks: BlockBuffer<[Block]>,
}

/// What the variants with shadows read.
#[derive(ShaderSet)]
#[inlay(matches = LIT)]
pub struct Sun {
    depths: wgpu::TextureView,
    compare: wgpu::Sampler,
}

const BUILDING: Pipeline<Plots> = Pipeline::compute(BUILD);
const CASTING: Pipeline<Town> = Pipeline::graphics(FROM_SUN, &[], &[]);

/// The pass that the camera sees, in all its variants.
pub const LIGHTING: Pipeline<(Town, Sun)> = Pipeline::graphics(LIT, &[], &[Target::FLOAT]);

/// The picture, by one variant of [`LIGHTING`], and the number of blocks in it.
pub fn draw(gpu: &Gpu, lighting: &Pipeline<(Town, Sun)>) -> Result<(Picture, u32)> {
    let (device, queue) = (&gpu.device, &gpu.queue);
    let with_depth =
        |rest: &mut wgpu::RenderPipelineDescriptor<'_>| rest.depth_stencil = Some(depth_test());
    let casting = GraphicsPipeline::new(device, &CASTING, &[], with_depth)?;
    let lighting = GraphicsPipeline::new(device, lighting, &[Some(COLOR.into())], with_depth)?;

    let plots = Plots {
        blocks: BlockBuffer::zeroed(device, (SIDE * SIDE) as usize),
        command: BlockBuffer::zeroed(device, 1),
    };
    ComputePipeline::new(device, &BUILDING)?.submit(
        device,
        queue,
        &Set::new(device, &plots)?,
        &(),
        [SIDE, SIDE, 1],
    )?;
    let Plots { blocks, command } = plots;
    let town = Set::new(
        device,
        &Town {
            frame: BlockBuffer::from_value(device, &frame()),
            blocks,
        },
    )?;

    let depths = gpu.render_depths([1024; 2], |pass| {
        casting.bind(pass, &town, &())?;
        Ok(casting.draw_indirect(pass, &command)?)
    })?;
    let compare = device.create_sampler(&wgpu::SamplerDescriptor {
        compare: Some(wgpu::CompareFunction::Less),
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    let sun = Set::new(device, &Sun { depths, compare })?;
    let picture = gpu.render([1024, 576], [0.35, 0.5, 0.8, 1.0], |pass| {
        lighting.bind(pass, (&town, &sun), &())?;
        Ok(lighting.draw_indirect(pass, &command)?)
    })?;
    Ok((picture, command.read(device, queue)?.instance_count))
}

fn frame() -> Frame {
    use glam::camera::rh::{proj::directx, view::look_at_mat4};
    let to_sun = Vec3::new(-0.6, 0.65, 0.45).normalize();
    let from = |eye: Vec3| -> Mat4 { look_at_mat4(eye, Vec3::ZERO, Vec3::Y) };
    pack!(Frame {
        camera: directx::perspective(0.7, 16.0 / 9.0, 1.0, 50.0) * from(Vec3::new(8.0, 9.0, 13.0)),
        sun: directx::orthographic(-12.0, 12.0, -12.0, 12.0, 0.0, 30.0) * from(to_sun * 15.0),
        to_sun,
    })
}
