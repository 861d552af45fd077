//! The create infos of sets, which need no device.

use ash::vk;
use spirv_inlay::ash_0_38::{
    BufferRange, CombinedImageSampler, InputAttachment, MutableDescriptor, SampledImage, SetLayout,
    StorageImage, image_format,
};
use spirv_inlay::{ImageFormat, ShaderSet, Stage};

mod cs {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform Bias { uint by; } bias;
        layout(set = 1, binding = 0) buffer Pages { uint next; } pages[];
        void main() { pages[pages[0].next].next = bias.by; }
    " }
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Job {
    #[inlay(dynamic)]
    bias: BufferRange<cs::Bias>,
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Heap {
    #[inlay(aliased, count = 8, partial, update_after_bind)]
    pages: Vec<MutableDescriptor>,
}

#[test]
fn describe_sets() {
    assert_eq!((Heap::SET, Heap::STAGES), (1, Stage::Compute.into()));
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
