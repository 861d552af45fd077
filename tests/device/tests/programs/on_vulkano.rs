//! A renderer on vulkano.

use std::sync::Arc;

use spirv_inlay::prelude::*;
use spirv_inlay::vulkano_0_35::{HeaderBuffer, PushBlockExt, Resource, load, load_module};
use spirv_inlay::vulkano_0_35::{specialization_constants, write, write_elements};
use vulkano::buffer::Subbuffer;
use vulkano::command_buffer::AutoCommandBufferBuilder;
use vulkano::descriptor_set::WriteDescriptorSet;
use vulkano::device::Device;
use vulkano::image::{sampler::Sampler, view::ImageView};
use vulkano::memory::allocator::StandardMemoryAllocator;
use vulkano::pipeline::PipelineLayout;
use vulkano::pipeline::graphics::vertex_input::{VertexDefinition, VertexInputState};
use vulkano::shader::SpecializationConstant;

use crate::{DOUBLED, INPUT, Result, Skeleton, fs, vs};

pub fn stage(device: Arc<Device>) -> Result<VertexInputState> {
    let main = DOUBLED.specialize(vs::entry::MAIN)?;
    load_module(device.clone(), main)?.specialize(specialization_constants(main).collect())?;
    Ok(INPUT.definition(&load(device, main)?)?)
}

pub fn bones(memory: Arc<StandardMemoryAllocator>) -> Result<WriteDescriptorSet> {
    let blank = HeaderBuffer::<vs::Bones, [f32; 4]>::new(
        memory.clone(),
        Default::default(),
        Default::default(),
        1,
    )?;
    let _: Option<Subbuffer<vs::Bones>> = blank.header();
    let _: Subbuffer<[[f32; 4]]> = blank.elements();
    let _: &Subbuffer<[u8]> = blank.as_bytes();
    let header = pack!(vs::Bones { count: 1 });
    let filled = HeaderBuffer::from_data(
        memory,
        Default::default(),
        Default::default(),
        &header,
        &[[0.0; 4]],
    )?;
    Ok(write(vs::bindings::BONES, filled))
}

pub fn own_header(bones: HeaderBuffer<Skeleton, [f32; 4]>) -> WriteDescriptorSet {
    write(vs::bindings::BONES, bones)
}

pub fn writes(
    camera: Subbuffer<vs::Camera>,
    weights: Subbuffer<[f32]>,
    albedo: Arc<ImageView>,
    nearest: impl Resource<spirv_inlay::resource::Sampler>,
    linear: Arc<Sampler>,
) -> [WriteDescriptorSet; 5] {
    [
        write(vs::bindings::CAMERA, camera),
        write_elements(vs::bindings::WEIGHTS, weights),
        write(fs::bindings::ALBEDO, albedo),
        nearest.into_write(fs::bindings::NEAREST.binding()),
        write(fs::bindings::NEAREST, linear),
    ]
}

pub fn push<L>(commands: &mut AutoCommandBufferBuilder<L>, layout: Arc<PipelineLayout>) -> Result {
    commands.push_block(layout, &vs::Push { bone: 1 })?;
    Ok(())
}

#[test]
fn describe_a_pipeline() -> Result {
    let constants = specialization_constants(DOUBLED.specialize(vs::entry::MAIN)?);
    assert!(constants.eq([(3, SpecializationConstant::F32(2.0))]));
    let format: vulkano::format::Format = INPUT.attributes().next().unwrap().format().into();
    assert_eq!(VertexInputState::from(INPUT).attributes[&0].format, format);
    Ok(())
}
