//! The scene through ash.

use super::{BUFFERS, Camera, DRAW, SIZE, SKY, fs};
use crate::Result;
use crate::picture::Picture;
use crate::setup::ash::{Arena, COLOR, Gpu};
use ash::vk::{self, BufferUsageFlags, ImageUsageFlags as Usage};
use spirv_inlay::ash_0_38::{BufferRange, SampledImage};
use spirv_inlay::{AsBytes, Pipeline, ShaderSet, Target};

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    camera: BufferRange<Camera>,
}

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Material {
    pattern: SampledImage,
    nearest: vk::Sampler,
}

const DRAWING: Pipeline<(Frame, Material), fs::Sun> =
    Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);

/// Draws it.
pub fn draw(gpu: &Gpu) -> Result<Picture> {
    let (device, arena) = (&gpu.device, Arena::new(gpu));
    let pipeline = arena.graphics(&DRAWING, &[COLOR])?;
    let frame = arena.set(&Frame {
        camera: arena.uniform(&super::camera())?,
    })?;
    let material = arena.set(&Material {
        pattern: arena.texture(&super::pattern())?.sampled(),
        nearest: arena.sampler()?,
    })?;

    let (cube, instances) = (super::cube(), super::instances());
    let upload = |bytes| arena.buffer(BufferUsageFlags::VERTEX_BUFFER, bytes);
    let buffers = [
        upload(cube.as_bytes())?.raw,
        upload(instances.as_bytes())?.raw,
    ];
    let target = arena.image(SIZE, COLOR, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;

    // SAFETY: every object is of this device, and the buffers have all that is drawn.
    unsafe {
        arena.render(&[(target, SKY)], |commands| {
            pipeline.bind(device, commands, (&frame, &material), &super::sun())?;
            device.cmd_bind_vertex_buffers(commands, 0, &buffers, &[0; 2]);
            device.cmd_draw(commands, cube.len() as u32, instances.len() as u32, 0, 0);
            Ok(())
        })?;
    }
    arena.download(target)
}
