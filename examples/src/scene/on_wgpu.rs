//! The scene through wgpu.

use super::{BUFFERS, Camera, DRAW, SIZE, SKY, fs, vs};
use crate::Result;
use crate::picture::Picture;
use crate::setup::wgpu::{COLOR, Gpu, depth_test};
use spirv_inlay::wgpu_31::{BlockBuffer, GraphicsPipeline, Set};
use spirv_inlay::{AsBytes, Pipeline, ShaderSet, Target};
use wgpu::BufferUsages as Usages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    camera: BlockBuffer<Camera>,
}

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Material {
    pattern: wgpu::TextureView,
    nearest: wgpu::Sampler,
}

const DRAWING: Pipeline<(Frame, Material), fs::Sun> =
    Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);

/// Draws it.
pub fn draw(gpu: &Gpu) -> Result<Picture> {
    let device = &gpu.device;
    let pipeline = GraphicsPipeline::new(device, &DRAWING, &[Some(COLOR.into())], |rest| {
        rest.primitive.cull_mode = Some(wgpu::Face::Back);
        rest.depth_stencil = Some(depth_test());
    })?;
    let camera = BlockBuffer::new(
        device,
        vs::bindings::CAMERA,
        &super::camera(),
        Usages::empty(),
    );
    let frame = Set::new(device, &Frame { camera })?;
    let (pattern, nearest) = (
        gpu.texture(&super::pattern()),
        device.create_sampler(&Default::default()),
    );
    let material = Set::new(device, &Material { pattern, nearest })?;

    let (cube, instances) = (super::cube(), super::instances());
    let buffers = [cube.as_bytes(), instances.as_bytes()].map(|contents| {
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: Usages::VERTEX,
        })
    });
    gpu.render(SIZE, SKY, |pass| {
        pipeline.bind(pass, (&frame, &material), &super::sun())?;
        for (slot, buffer) in (0..).zip(&buffers) {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        pass.draw(0..cube.len() as u32, 0..instances.len() as u32);
        Ok(())
    })
}
