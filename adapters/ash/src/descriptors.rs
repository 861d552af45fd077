//! The types that a set's fields have on ash.

use super::{BufferRange, set::Ash};
use ash::vk;
use spirv_inlay_core::adapter::{
    BufferContents, Descriptor, FieldType, set_fields, vulkan_image_format,
};
use spirv_inlay_core::{DescriptorKind as Kind, ImageFormat};

macro_rules! images {
    ($($(#[$doc:meta])* $name:ident: $layout:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name {
            /// The image.
            pub view: vk::ImageView,
            /// Its layout while shaders use it.
            pub layout: vk::ImageLayout,
        }

        impl $name {
            #[doc = concat!("`view`, in the layout `", stringify!($layout), "`.")]
            pub const fn new(view: vk::ImageView) -> Self {
                Self { view, layout: vk::ImageLayout::$layout }
            }
        }
    )*};
}

images! {
    /// A `texture2D` or the like, as a field of a [`ShaderSet`](spirv_inlay_core::ShaderSet).
    SampledImage: SHADER_READ_ONLY_OPTIMAL;
    /// An `image2D` or the like, as a field of a [`ShaderSet`](spirv_inlay_core::ShaderSet).
    StorageImage: GENERAL;
    /// A `subpassInput`, as a field of a [`ShaderSet`](spirv_inlay_core::ShaderSet).
    InputAttachment: SHADER_READ_ONLY_OPTIMAL;
}

/// A `sampler2D` or the like, as a field of a [`ShaderSet`](spirv_inlay_core::ShaderSet).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombinedImageSampler {
    /// The image.
    pub view: vk::ImageView,
    /// Its layout while shaders use it.
    pub layout: vk::ImageLayout,
    /// The sampler.
    pub sampler: vk::Sampler,
}

impl CombinedImageSampler {
    /// `view`, in the layout `SHADER_READ_ONLY_OPTIMAL`, and `sampler`.
    pub const fn new(view: vk::ImageView, sampler: vk::Sampler) -> Self {
        Self {
            view,
            layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            sampler,
        }
    }
}

/// An element of a heap that holds several kinds of descriptor, as Slang's `DescriptorHandle` needs.
/// Enable `VK_EXT_mutable_descriptor_type` yourself, and give the field `#[inlay(aliased)]`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum MutableDescriptor {
    /// A uniform buffer, as [`BufferRange::info`] gives it.
    UniformBuffer(vk::DescriptorBufferInfo),
    /// A storage buffer, as [`BufferRange::info`] gives it.
    StorageBuffer(vk::DescriptorBufferInfo),
    /// A sampled image.
    SampledImage(SampledImage),
    /// A storage image.
    StorageImage(StorageImage),
    /// A uniform texel buffer.
    UniformTexelBuffer(vk::BufferView),
    /// A storage texel buffer.
    StorageTexelBuffer(vk::BufferView),
}

/// The kinds that every device with the extension allows in a mutable descriptor.
pub(super) const MUTABLE_KINDS: [Kind; 6] = [
    Kind::UniformBuffer,
    Kind::StorageBuffer,
    Kind::SampledImage,
    Kind::StorageImage,
    Kind::UniformTexelBuffer,
    Kind::StorageTexelBuffer,
];

/// One descriptor. Only a mutable one says its kind: the others have their binding's.
#[doc(hidden)]
pub struct Handle(pub(super) Info, pub(super) Option<Kind>);

pub(super) enum Info {
    Buffer(vk::DescriptorBufferInfo),
    Image(vk::DescriptorImageInfo),
    Texels(vk::BufferView),
    AccelerationStructure(vk::AccelerationStructureKHR),
}

impl Descriptor for Handle {
    fn buffer_size(&self) -> Option<u64> {
        match self.0 {
            Info::Buffer(info) => Some(info.range),
            _ => None,
        }
    }
}

fn image(image_view: vk::ImageView, image_layout: vk::ImageLayout, sampler: vk::Sampler) -> Info {
    Info::Image(vk::DescriptorImageInfo {
        sampler,
        image_view,
        image_layout,
    })
}

set_fields! { Ash;
    [T: BufferContents + ?Sized] BufferRange<T>: FieldType::buffer::<T>(),
        |range| Handle(Info::Buffer(*range.info()), None);
    [] vk::Sampler: FieldType::of(&[Kind::Sampler]),
        |sampler| Handle(image(Default::default(), Default::default(), *sampler), None);
    [] SampledImage: FieldType::of(&[Kind::SampledImage]),
        |own| Handle(image(own.view, own.layout, vk::Sampler::null()), None);
    [] StorageImage: FieldType::of(&[Kind::StorageImage]),
        |own| Handle(image(own.view, own.layout, vk::Sampler::null()), None);
    [] InputAttachment: FieldType::of(&[Kind::InputAttachment]),
        |own| Handle(image(own.view, own.layout, vk::Sampler::null()), None);
    [] CombinedImageSampler: FieldType::of(&[Kind::CombinedImageSampler]),
        |own| Handle(image(own.view, own.layout, own.sampler), None);
    [] vk::BufferView: FieldType::of(&[Kind::UniformTexelBuffer, Kind::StorageTexelBuffer]),
        |view| Handle(Info::Texels(*view), None);
    [] vk::AccelerationStructureKHR: FieldType::of(&[Kind::AccelerationStructure]),
        |structure| Handle(Info::AccelerationStructure(*structure), None);
    [] MutableDescriptor: FieldType::of(&MUTABLE_KINDS).mutable(),
        |descriptor| descriptor.handle();
}

impl MutableDescriptor {
    fn handle(self) -> Handle {
        let (info, kind) = match self {
            Self::UniformBuffer(info) => (Info::Buffer(info), Kind::UniformBuffer),
            Self::StorageBuffer(info) => (Info::Buffer(info), Kind::StorageBuffer),
            Self::SampledImage(own) => (
                image(own.view, own.layout, vk::Sampler::null()),
                Kind::SampledImage,
            ),
            Self::StorageImage(own) => (
                image(own.view, own.layout, vk::Sampler::null()),
                Kind::StorageImage,
            ),
            Self::UniformTexelBuffer(view) => (Info::Texels(view), Kind::UniformTexelBuffer),
            Self::StorageTexelBuffer(view) => (Info::Texels(view), Kind::StorageTexelBuffer),
        };
        Handle(info, Some(kind))
    }
}

pub(super) fn descriptor_type(kind: Kind, is_dynamic: bool) -> vk::DescriptorType {
    use vk::DescriptorType as Type;
    match (kind, is_dynamic) {
        (Kind::UniformBuffer, false) => Type::UNIFORM_BUFFER,
        (Kind::UniformBuffer, true) => Type::UNIFORM_BUFFER_DYNAMIC,
        (Kind::StorageBuffer, false) => Type::STORAGE_BUFFER,
        (Kind::StorageBuffer, true) => Type::STORAGE_BUFFER_DYNAMIC,
        (Kind::Sampler, _) => Type::SAMPLER,
        (Kind::CombinedImageSampler, _) => Type::COMBINED_IMAGE_SAMPLER,
        (Kind::SampledImage, _) => Type::SAMPLED_IMAGE,
        (Kind::StorageImage, _) => Type::STORAGE_IMAGE,
        (Kind::UniformTexelBuffer, _) => Type::UNIFORM_TEXEL_BUFFER,
        (Kind::StorageTexelBuffer, _) => Type::STORAGE_TEXEL_BUFFER,
        (Kind::InputAttachment, _) => Type::INPUT_ATTACHMENT,
        // No layout has any other kind.
        _ => Type::ACCELERATION_STRUCTURE_KHR,
    }
}

/// The Vulkan format of a storage image. `Unknown` is `UNDEFINED`.
pub fn image_format(format: ImageFormat) -> vk::Format {
    vulkan_image_format!(vk::Format, format)
}
