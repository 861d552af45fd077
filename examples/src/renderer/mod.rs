//! A renderer of three passes on ash, from the shaders of `shaders/renderer/`.
//!
//! A compute pass culls objects into indirect draws. Two of a material's eight variants draw them into a
//! color and a glow target, and a Slang pass tone-maps those into the picture. `pipelines.rs` states
//! all that the host supplies: edit a shader so that it no longer fits, and that file stops compiling.

pub mod pipelines;
pub mod world;

use crate::Result;
use crate::picture::Picture;
use crate::setup::ash::{Arena, Gpu};
use ash::vk::{self, BufferUsageFlags as BufferUsage, ImageUsageFlags as Usage};
use pipelines::mesh::fs::{Lighting::*, Variant};
use pipelines::{CULLING, DRAWING, Draws, Frame, GRADING, Images, RESULT, mesh, post};
use spirv_inlay::ash_0_38::{StorageImage, image_format};
use spirv_inlay::prelude::*;

/// The picture's width and height.
pub const SIZE: [u32; 2] = [1280, 720];

const HDR: vk::Format = vk::Format::R16G16B16A16_SFLOAT;

/// Draws one frame, and gives what the culling pass counted.
pub fn draw(gpu: &Gpu) -> Result<(Picture, mesh::Counts)> {
    let (device, arena) = (&gpu.device, Arena::new(gpu));
    let material = |textured, lighting| Variant {
        textured,
        lighting,
        glow: true,
    };
    // The culling pass sorts objects into one bucket for each of these.
    let buckets = [
        arena.graphics(&DRAWING.variant(material(false, Diffuse))?, &[HDR; 2])?,
        arena.graphics(&DRAWING.variant(material(true, Specular))?, &[HDR; 2])?,
    ];
    let (culling, grading) = (arena.compute(&CULLING)?, arena.compute(&GRADING)?);

    let (sampler, [first, second]) = (arena.sampler()?, world::textures());
    let frame = arena.set(&Frame {
        frame: arena.uniform(&world::frame())?,
        materials: arena.storage(&world::materials())?,
        textures: [
            arena.texture(&first)?.with(sampler),
            arena.texture(&second)?.with(sampler),
        ],
    })?;

    let all = world::objects();
    let (objects, count) = (arena.addressed(&all)?, all.len() as u32);
    let vertices = arena.addressed(&world::vertices())?;
    let commands = arena.storage(&vec![mesh::DrawCmd::ZERO; buckets.len() * all.len()])?;
    let counts = arena.buffer(BufferUsage::STORAGE_BUFFER, mesh::Counts::ZERO.as_bytes())?;
    let draws = arena.set(&Draws {
        draws: commands,
        counts: counts.holding(),
    })?;

    let target = || arena.image(SIZE, HDR, Usage::COLOR_ATTACHMENT | Usage::SAMPLED);
    let (hdr, glow) = (target()?, target()?);
    let result = arena.image(
        SIZE,
        image_format(RESULT),
        Usage::STORAGE | Usage::TRANSFER_SRC,
    )?;
    let images = arena.set(&Images {
        hdr: hdr.sampled(),
        glow: glow.sampled(),
        result: StorageImage::new(result.view),
    })?;

    let cull = pack!(mesh::cull::Push {
        objects,
        object_count: count,
        bucket_size: count
    });
    let place = pack!(mesh::vs::Push { objects, vertices });
    let grade = pack!(post::Push {
        grade: arena.addressed(&[world::grade()])?,
        size: SIZE,
        bloom: 0.35,
        tonemap: post::consts::Tonemap::EXP
    });

    // SAFETY: every object is of this device, and each bucket has room for all objects. Each
    // submission waits for the one before it.
    unsafe {
        gpu.submit(|cmd| {
            Ok(culling.dispatch(device, cmd, (&frame, &draws), &cull, [count, 1, 1])?)
        })?;
        arena.render(&[(hdr, world::SKY), (glow, [0.0; 4])], |cmd| {
            for (bucket, pipeline) in buckets.iter().enumerate() {
                let own = commands.range(bucket * all.len()..(bucket + 1) * all.len())?;
                pipeline.bind(device, cmd, &frame, &place)?;
                pipeline.draw_indirect(device, cmd, &own)?;
            }
            Ok(())
        })?;
        gpu.submit(|cmd| {
            Ok(grading.dispatch(
                device,
                cmd,
                (&frame, &images),
                &grade,
                [SIZE[0], SIZE[1], 1],
            )?)
        })?;
    }
    Ok((
        arena.download(result)?,
        mesh::Counts::from_bytes(&counts.read())?,
    ))
}
