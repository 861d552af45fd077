//! A renderer on wgpu.

use spirv_inlay::prelude::*;
use spirv_inlay::wgpu_31::{
    BlockBuffer, Error, ErrorKind, ImmediateBlockExt, Layout, Resource, VertexBuffers,
};
use spirv_inlay::wgpu_31::{bind, required_features, shader_module};
use wgpu::{BufferUsages, SamplerBindingType, TextureSampleType};

use crate::{DOUBLED, DRAW, INPUT, Result, Skeleton, bindless, fs, vs};

pub fn upload(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<wgpu::BindGroup> {
    let (_, groups): (wgpu::PipelineLayout, _) = Layout::new(DRAW).create(device)?;
    let camera: BlockBuffer<vs::Camera> = BlockBuffer::new(
        device,
        vs::bindings::CAMERA,
        &vs::Camera::ZERO,
        BufferUsages::COPY_DST,
    );
    camera.write(queue, &vs::Camera::ZERO);
    let header = pack!(vs::Bones { count: 1 });
    let bones = BlockBuffer::with_elements(
        device,
        vs::bindings::BONES,
        &header,
        &[[0.0; 4]],
        BufferUsages::COPY_DST,
    );
    bones.write_elements(queue, 0, &[[1.0; 4]])?;
    println!("{} bytes", bones.size());
    Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &groups[0],
        entries: &[
            bind(vs::bindings::CAMERA, &camera),
            bind(vs::bindings::BONES, &bones),
        ],
    }))
}

pub fn own_header(device: &wgpu::Device, header: &Skeleton) -> BlockBuffer<Skeleton> {
    BlockBuffer::with_elements(
        device,
        vs::bindings::BONES,
        header,
        &[[0.0; 4]],
        BufferUsages::empty(),
    )
}

pub struct Texture(pub wgpu::TextureView);

impl Resource<spirv_inlay::resource::SampledImage> for Texture {
    fn binding_resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.0)
    }
}

pub fn material<'a>(
    texture: &'a Texture,
    sampler: &'a wgpu::Sampler,
) -> [wgpu::BindGroupEntry<'a>; 3] {
    [
        bind(fs::bindings::ALBEDO, texture),
        bind(fs::bindings::ALBEDO, &texture.0),
        bind(fs::bindings::NEAREST, sampler),
    ]
}

pub fn push(draw: &mut wgpu::RenderPass<'_>, compute: &mut wgpu::ComputePass<'_>) {
    draw.set_immediate_block(&vs::Push { bone: 1 });
    compute.set_immediate_block(&vs::Push { bone: 1 });
}

#[test]
fn describe_a_pipeline() -> Result {
    assert_eq!(required_features(DRAW), wgpu::Features::IMMEDIATES);
    let module = shader_module(DOUBLED.specialize(vs::entry::MAIN)?)?;
    let plain = shader_module(vs::entry::MAIN)?;
    assert!(matches!(
        (module.source, plain.source),
        (wgpu::ShaderSource::SpirV(doubled), wgpu::ShaderSource::SpirV(plain)) if doubled != plain
    ));
    assert_eq!(
        VertexBuffers::new(INPUT)?.layouts()[0]
            .as_ref()
            .unwrap()
            .array_stride,
        12
    );

    let layout = Layout::new(DRAW)
        .dynamic_offset(vs::bindings::CAMERA)
        .sampler_type(fs::bindings::NEAREST, SamplerBindingType::NonFiltering)
        .sample_type(
            fs::bindings::ALBEDO,
            TextureSampleType::Float { filterable: false },
        );
    assert_eq!(
        (
            layout.bind_group_count(),
            layout.entries(1)?.len(),
            layout.immediate_size()?
        ),
        (2, 2, 4)
    );
    assert!(layout.passthrough(fs::entry::MAIN)?.spirv.is_some());

    let layout = Layout::new(&bindless::entry::MAIN);
    let error: Error = layout.entries(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Count);
    assert_eq!(
        layout.count(bindless::bindings::PAGES, 2).entries(0)?[0].count,
        2.try_into().ok()
    );
    Ok(())
}
