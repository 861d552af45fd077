//! Pipelines and sets on vulkano.

use std::sync::Arc;

use spirv_inlay::vulkano_0_35::{
    ComputePipeline, GraphicsPipeline, PipelineLayout, Set, SetContents, SetPool, SetRefs,
    image_format, layout_info, try_write,
};
use spirv_inlay::{ImageFormat, Pipeline, ShaderSet};
use vulkano::buffer::Subbuffer;
use vulkano::command_buffer::AutoCommandBufferBuilder;
use vulkano::descriptor_set::allocator::DescriptorSetAllocator;
use vulkano::descriptor_set::{DescriptorSet, WriteDescriptorSet};
use vulkano::device::Device;
use vulkano::format::Format;
use vulkano::image::{sampler::Sampler, view::ImageView};
use vulkano::pipeline::layout::PipelineDescriptorSetLayoutCreateInfo;
use vulkano::render_pass::Subpass;

use super::{DOUBLED, PAINT, PUSH, Push, SCALE, TARGETS, scale};
use crate::Result;

#[derive(ShaderSet)]
#[inlay(matches = SCALE)]
pub struct Job {
    #[inlay(dynamic)]
    bias: Subbuffer<scale::Bias>,
    values: Subbuffer<[f32]>,
}

#[derive(ShaderSet)]
#[inlay(matches = PAINT)]
pub struct Material {
    albedo: (Arc<ImageView>, Arc<Sampler>),
}

const SCALING: Pipeline<Job> = Pipeline::compute(SCALE);
const PAINTING: Pipeline<Material, Push> = Pipeline::graphics(PAINT, &[], TARGETS);

pub fn upload<S: SetContents>(
    allocator: Arc<dyn DescriptorSetAllocator>,
    value: &S,
) -> Result<Set<S>> {
    Ok(SetPool::new(allocator)?.create_set(value)?)
}

/// # Safety
///
/// The job has at least 64 values.
pub unsafe fn compute<L>(
    device: Arc<Device>,
    commands: &mut AutoCommandBufferBuilder<L>,
    job: &Set<Job>,
) -> Result {
    let pipeline = ComputePipeline::new(
        device,
        None,
        &SCALING.with(DOUBLED.specialize(scale::entry::MAIN)?)?,
    )?;
    let _: (
        &Arc<vulkano::pipeline::ComputePipeline>,
        &Arc<DescriptorSet>,
    ) = (pipeline.raw(), job.raw());
    pipeline.bind(commands, job, &())?;
    // SAFETY: the caller vouches for the length.
    Ok(unsafe { pipeline.dispatch(commands, &job.with_offsets([256]), &(), [64, 1, 1]) }?)
}

pub fn draw<L>(
    device: Arc<Device>,
    commands: &mut AutoCommandBufferBuilder<L>,
    subpass: Subpass,
    material: SetRefs<'_, Material>,
) -> Result {
    let pipeline = GraphicsPipeline::new(device, None, &PAINTING, |info| {
        info.subpass = Some(subpass.into());
    })?;
    let _: &Arc<vulkano::pipeline::GraphicsPipeline> = pipeline.raw();
    Ok(pipeline.bind(commands, material, &PUSH)?)
}

pub fn own_pipeline<L>(
    device: Arc<Device>,
    commands: &mut AutoCommandBufferBuilder<L>,
    material: &Set<Material>,
) -> Result<PipelineDescriptorSetLayoutCreateInfo> {
    let layout = PipelineLayout::new(device, &PAINTING)?;
    let _: &Arc<vulkano::pipeline::PipelineLayout> = layout.raw();
    layout.bind(commands, material, &PUSH)?;
    Ok(layout_info(PAINT, &layout.stages(&PAINTING)?))
}

pub fn write(job: &Job) -> Result<WriteDescriptorSet> {
    Ok(try_write(scale::bindings::BIAS, job.bias.clone())?)
}

#[test]
fn formats_convert() {
    assert_eq!(image_format(ImageFormat::Bgra8), Format::B8G8R8A8_UNORM);
}
