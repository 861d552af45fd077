//! Pipelines and sets on ash.

use ash::{Device, khr, vk};
use spirv_inlay::ash_0_38::{
    BufferRange, CombinedImageSampler, ComputePipeline, Error, GraphicsPipeline, InputAttachment,
    MutableDescriptor, PipelineLayout, RayTracingPipeline, SampledImage, Set, SetContents,
    SetLayout, SetPool, SetRefs, ShaderStage, StorageImage, image_format,
};
use spirv_inlay::resource::StorageBuffer;
use spirv_inlay::{ImageFormat, Pipeline, ShaderSet};

use super::{DOUBLED, PAINT, PUSH, Push, SCALE, TARGETS, scale};
use crate::{Result, bindless};

#[derive(ShaderSet)]
#[inlay(matches = SCALE)]
pub struct Job {
    #[inlay(dynamic)]
    bias: BufferRange<scale::Bias>,
    values: BufferRange<scale::Values>,
}

#[derive(ShaderSet)]
#[inlay(matches = PAINT)]
pub struct Material {
    albedo: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = bindless::entry::MAIN)]
pub struct Heap {
    #[inlay(aliased, count = 8, partial, update_after_bind)]
    pages: Vec<MutableDescriptor>,
}

const SCALING: Pipeline<Job> = Pipeline::compute(SCALE);
const PAINTING: Pipeline<Material, Push> = Pipeline::graphics(PAINT, &[], TARGETS);

/// # Safety
///
/// `commands` is being recorded on `device`, and is never submitted. `job` is of that device.
pub unsafe fn compute(device: &Device, commands: vk::CommandBuffer, job: &Job) -> Result {
    // SAFETY: the caller vouches for all three.
    unsafe {
        let values = DOUBLED;
        let doubling = SCALING.with(values.specialize(scale::entry::MAIN)?)?;
        let pipeline = ComputePipeline::new(device, vk::PipelineCache::null(), &doubling)?;
        let mut pool = SetPool::new(device, 1)?;
        let set: Set<Job> = pool.create_set(device, job)?;
        set.update(device, job)?;
        pipeline.bind(device, commands, &set, &())?;
        pipeline.dispatch(device, commands, &set.with_offsets([256]), &(), [100, 1, 1])?;
        let _: (vk::Pipeline, vk::DescriptorPool, &vk::DescriptorSet) =
            (pipeline.raw(), pool.raw(), set.raw());
        pool.destroy(device);
        pipeline.destroy(device);
    }
    Ok(())
}

/// # Safety
///
/// That of [`compute`], and `info` is valid.
pub unsafe fn draw(
    device: &Device,
    commands: vk::CommandBuffer,
    info: vk::GraphicsPipelineCreateInfo<'_>,
    material: SetRefs<'_, Material>,
) -> Result {
    // SAFETY: the caller vouches for all four.
    unsafe {
        let pipeline = GraphicsPipeline::new(device, vk::PipelineCache::null(), &PAINTING, info)?;
        pipeline.bind(device, commands, material, &PUSH)?;
        pipeline.layout().push(device, commands, &PUSH)?;
        let layout = PipelineLayout::new(device, &PAINTING)?;
        layout.bind(device, commands, material, &PUSH)?;
        let _: (vk::Pipeline, vk::PipelineLayout, &[vk::DescriptorSetLayout]) =
            (pipeline.raw(), layout.raw(), layout.set_layouts());
        layout.destroy(device);
        pipeline.destroy(device);
    }
    Ok(())
}

/// # Safety
///
/// That of [`RayTracingPipeline::new`].
pub unsafe fn trace(
    device: &Device,
    extension: &khr::ray_tracing_pipeline::Device,
    pipeline: &Pipeline<'_>,
    info: vk::RayTracingPipelineCreateInfoKHR<'_>,
) -> std::result::Result<RayTracingPipeline, Error> {
    // SAFETY: the caller makes the same promise.
    unsafe { RayTracingPipeline::new(device, extension, vk::PipelineCache::null(), pipeline, info) }
}

/// # Safety
///
/// `pool` has room for the set, and it and `value` are of `device`.
pub unsafe fn allocate<S: SetContents>(
    device: &Device,
    pool: vk::DescriptorPool,
    value: &S,
) -> Result<Set<S>> {
    // SAFETY: the caller vouches for all three.
    unsafe {
        let layouts = [SetLayout::of::<S>().create(device)?];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&layouts);
        Ok(Set::from_raw(
            device,
            device.allocate_descriptor_sets(&info)?[0],
            value,
        )?)
    }
}

/// # Safety
///
/// `set` holds `heap`, and they and `page` are of `device`.
pub unsafe fn grow(
    device: &Device,
    set: &Set<Heap>,
    heap: &mut Heap,
    page: BufferRange<bindless::Pages>,
) -> Result {
    let (page, at): (BufferRange<StorageBuffer>, _) = (page.erase(), heap.pages.len());
    heap.pages
        .push(MutableDescriptor::StorageBuffer(*page.info()));
    // SAFETY: the caller vouches for all four.
    Ok(unsafe { set.update_elements(device, heap, bindless::bindings::PAGES, at..at + 1) }?)
}

#[test]
fn describe_sets() {
    let job = SetLayout::of::<Job>();
    assert_eq!(
        job.bindings()[0].descriptor_type,
        vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC
    );
    assert_eq!(job.pool_sizes(3)[0].descriptor_count, 3);
    let heap = SetLayout::of::<Heap>();
    assert!(heap.binding_flags()[0].contains(vk::DescriptorBindingFlags::PARTIALLY_BOUND));
    assert_eq!(
        heap.pool_flags(),
        vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND
    );
}

#[test]
fn describe_images() {
    let (view, sampler) = (vk::ImageView::null(), vk::Sampler::null());
    let layout = vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL;
    assert_eq!(
        CombinedImageSampler::new(view, sampler),
        CombinedImageSampler {
            view,
            layout,
            sampler
        }
    );
    assert_eq!(SampledImage::new(view), SampledImage { view, layout });
    assert_eq!(InputAttachment::new(view), InputAttachment { view, layout });
    assert_eq!(StorageImage::new(view).layout, vk::ImageLayout::GENERAL);
    assert_eq!(image_format(ImageFormat::Bgra8), vk::Format::B8G8R8A8_UNORM);
}

#[test]
fn a_stage_needs_its_overrides() -> Result {
    assert!(ShaderStage::try_new(scale::entry::MAIN).is_err());
    let values = DOUBLED;
    let stage = ShaderStage::try_new(values.specialize(scale::entry::MAIN)?)?;
    assert_eq!(stage.specialization_info().map_entry_count, 1);
    Ok(())
}
