//! The scene through wgpu.

use super::fs::bindings::{NEAREST, PATTERN};
use super::vs::bindings::CAMERA;
use super::{DRAW, INPUT, SIZE, SKY, fs, vs};
use crate::Result;
use crate::picture::Picture;
use crate::setup::wgpu::{COLOR, DEPTH, Gpu};
use spirv_inlay::prelude::*;
use spirv_inlay::wgpu_31::{
    BlockBuffer, ImmediateBlockExt, Layout, VertexBuffers, bind, shader_module,
};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

/// Draws it.
pub fn draw(gpu: &Gpu) -> Result<Picture> {
    let device = &gpu.device;
    let (layout, groups) = Layout::new(DRAW).create(device)?;
    let pipeline = pipeline(device, &layout)?;

    let (cube, instances) = (super::cube(), super::instances());
    let buffers = [cube.as_bytes(), instances.as_bytes()].map(|contents| {
        device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: wgpu::BufferUsages::VERTEX,
        })
    });
    let camera = BlockBuffer::new(
        device,
        CAMERA,
        &super::camera(),
        wgpu::BufferUsages::empty(),
    );
    let (texture, sampler) = (
        gpu.texture(&super::pattern()),
        device.create_sampler(&Default::default()),
    );
    let group = |set: u32, entries| {
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &groups[set as usize],
            entries,
        })
    };
    let (frame, material) = (
        [bind(CAMERA, &camera)],
        [bind(PATTERN, &texture), bind(NEAREST, &sampler)],
    );

    gpu.render(SIZE, SKY, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(CAMERA.set(), &group(CAMERA.set(), &frame), &[]);
        pass.set_bind_group(PATTERN.set(), &group(PATTERN.set(), &material), &[]);
        for (slot, buffer) in (0..).zip(&buffers) {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        pass.set_immediate_block(&super::sun());
        pass.draw(0..cube.len() as u32, 0..instances.len() as u32);
    })
}

fn pipeline(device: &wgpu::Device, layout: &wgpu::PipelineLayout) -> Result<wgpu::RenderPipeline> {
    Ok(
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module: &device.create_shader_module(shader_module(vs::entry::MAIN)?),
                entry_point: Some(vs::entry::MAIN.name()),
                compilation_options: Default::default(),
                buffers: &VertexBuffers::new(INPUT)?.layouts(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &device.create_shader_module(shader_module(fs::entry::MAIN)?),
                entry_point: Some(fs::entry::MAIN.name()),
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        }),
    )
}
