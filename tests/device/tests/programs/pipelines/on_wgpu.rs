//! Pipelines and sets on wgpu.

use spirv_inlay::resource::StorageBuffer;
use spirv_inlay::wgpu_31::{
    BlockBuffer, ComputePipeline, Encoder, Error, GraphicsPipeline, Layout, PipelineLayout, Set,
    SetContents, SetRefs, bind_combined, image_format, required_features, shader_module,
};
use spirv_inlay::{ImageFormat, Pipeline, ShaderSet, ShaderStruct};
use wgpu::{BufferUsages, Device, Queue, SamplerBindingType, TextureFormat, TextureSampleType};

use super::{DOUBLED, PAINT, PUSH, Push, SCALE, TARGETS, paint, scale};
use crate::Result;

#[derive(ShaderSet)]
#[inlay(matches = SCALE)]
pub struct Job {
    #[inlay(dynamic)]
    bias: BlockBuffer<scale::Bias>,
    values: BlockBuffer<scale::Values>,
}

#[derive(ShaderSet)]
#[inlay(matches = PAINT)]
pub struct Material {
    #[inlay(filterable = false)]
    albedo: (wgpu::TextureView, wgpu::Sampler),
}

const SCALING: Pipeline<Job> = Pipeline::compute(SCALE);
const PAINTING: Pipeline<Material, Push> = Pipeline::graphics(PAINT, &[], TARGETS);

pub fn upload<S: SetContents>(device: &Device, value: &S) -> std::result::Result<Set<S>, Error> {
    Set::new(device, value)
}

pub fn compute(
    device: &Device,
    queue: &Queue,
    pass: &mut wgpu::ComputePass<'_>,
) -> Result<Vec<f32>> {
    let pipeline = ComputePipeline::new(
        device,
        &SCALING.with(DOUBLED.specialize(scale::entry::MAIN)?)?,
    )?;
    let usage = BufferUsages::COPY_SRC;
    let job = Job {
        bias: BlockBuffer::dynamic(
            device,
            scale::bindings::BIAS,
            &[scale::Bias::ZERO; 2],
            usage,
        ),
        values: BlockBuffer::with_elements(
            device,
            scale::bindings::VALUES,
            &scale::Values {},
            &[1.0; 64],
            usage,
        ),
    };
    let set = upload(device, &job)?.with_offsets([job.bias.offset_of(1)]);
    pipeline.bind(pass, &set, &())?;
    pipeline.dispatch(pass, &set, &(), [64, 1, 1])?;
    pipeline.submit(device, queue, &set, &(), [64, 1, 1])?;
    let _: (&wgpu::ComputePipeline, &wgpu::BindGroup) = (pipeline.raw(), set.raw());
    let _: scale::Bias = job.bias.read(device, queue)?;
    let _: BlockBuffer<StorageBuffer> = job.values.clone().erase();
    Ok(job.values.read_elements(device, queue)?.1)
}

pub fn draw(
    device: &Device,
    encoder: &mut impl Encoder,
    material: SetRefs<'_, Material>,
) -> Result {
    let targets = [Some(TextureFormat::Rgba8Unorm.into())];
    let pipeline = GraphicsPipeline::new(device, &PAINTING, &targets, |rest| {
        rest.primitive.cull_mode = Some(wgpu::Face::Back);
    })?;
    let layout = PipelineLayout::new(device, &PAINTING)?;
    let _: (&wgpu::RenderPipeline, &wgpu::PipelineLayout) = (pipeline.raw(), layout.raw());
    Ok(pipeline.bind(encoder, material, &PUSH)?)
}

pub fn draw_twice(
    device: &Device,
    pass: &mut wgpu::RenderPass<'_>,
    bundle: &mut wgpu::RenderBundleEncoder<'_>,
    material: &Set<Material>,
) -> Result {
    draw(device, pass, material)?;
    draw(device, bundle, material)
}

pub fn entries(material: &Material) -> [wgpu::BindGroupEntry<'_>; 2] {
    let (view, sampler) = &material.albedo;
    bind_combined(paint::fs::bindings::ALBEDO, view, sampler)
}

#[test]
fn describe_a_pipeline() -> Result {
    assert_eq!(required_features(&PAINTING), wgpu::Features::IMMEDIATES);
    assert_eq!(
        image_format(ImageFormat::Bgra8),
        Some(TextureFormat::Bgra8Unorm)
    );
    let layout = Layout::new(PAINT).combined_types(
        paint::fs::bindings::ALBEDO,
        TextureSampleType::Float { filterable: false },
        SamplerBindingType::NonFiltering,
    );
    assert_eq!(layout.entries(0)?.len(), 2);
    assert!(matches!(
        layout.shader_module(paint::vs::entry::MAIN)?.source,
        wgpu::ShaderSource::SpirV(_)
    ));
    Ok(())
}

#[test]
fn wgsl_stays_text_and_needs_its_overrides() -> Result {
    assert!(shader_module(scale::entry::MAIN).is_err());
    let module = shader_module(DOUBLED.specialize(scale::entry::MAIN)?)?;
    assert!(matches!(module.source, wgpu::ShaderSource::Wgsl(_)));
    Ok(())
}
