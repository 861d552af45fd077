//! A binding in wgpu's terms.

use super::Error;
use crate::adapters::error::refuse;
use crate::{Access, AnyBinding, DescriptorKind, ImageDimension, ImageFormat, ImageInfo};
use wgpu_31::{BindingType, BufferBindingType, SamplerBindingType, StorageTextureAccess};
use wgpu_31::{TextureFormat, TextureSampleType, TextureViewDimension};

/// The default type of `binding`: filtering, and without a dynamic offset. `kind` is that of the
/// whole descriptor, which an image and a sampler may share.
pub(super) fn of(
    binding: AnyBinding<'_>,
    kind: DescriptorKind,
    source: &str,
) -> Result<BindingType, Error> {
    let (name, access) = (binding.name(), binding.declared_access());
    let buffer = |ty| BindingType::Buffer {
        ty,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let view = |image: ImageInfo| match (image.dimension(), image.is_arrayed()) {
        (ImageDimension::D1, false) => Ok(TextureViewDimension::D1),
        (ImageDimension::D2, false) => Ok(TextureViewDimension::D2),
        (ImageDimension::D2, true) => Ok(TextureViewDimension::D2Array),
        (ImageDimension::D3, false) => Ok(TextureViewDimension::D3),
        (ImageDimension::Cube, false) => Ok(TextureViewDimension::Cube),
        (ImageDimension::Cube, true) => Ok(TextureViewDimension::CubeArray),
        (dimension, arrayed) => refuse!(
            Unsupported,
            "`{name}` in {source} is a {} image{}, which wgpu does not have\nhelp: use a 2D one",
            dimension.name(),
            if arrayed { " array" } else { "" }
        ),
    };
    Ok(match (kind, binding.image()) {
        (DescriptorKind::UniformBuffer, _) => buffer(BufferBindingType::Uniform),
        (DescriptorKind::StorageBuffer, _) => buffer(BufferBindingType::Storage {
            read_only: !access.writes(),
        }),
        (DescriptorKind::Sampler, _) if binding.is_comparison() => {
            BindingType::Sampler(SamplerBindingType::Comparison)
        }
        (DescriptorKind::Sampler, _) => BindingType::Sampler(SamplerBindingType::Filtering),
        (DescriptorKind::SampledImage, Some(image)) => BindingType::Texture {
            sample_type: match image.sampled_type() {
                _ if image.is_depth() || binding.is_comparison() => TextureSampleType::Depth,
                scalar if scalar.is_float() => TextureSampleType::Float {
                    filterable: !image.is_multisampled(),
                },
                scalar if scalar.is_signed() => TextureSampleType::Sint,
                _ => TextureSampleType::Uint,
            },
            view_dimension: view(image)?,
            multisampled: image.is_multisampled(),
        },
        (DescriptorKind::StorageImage, Some(image)) => {
            let Some(format) = image_format(image.format()) else {
                refuse!(
                    Unsupported,
                    "`{name}` in {source} is a storage image without a format that wgpu has\n\
                     help: declare one, such as `layout(rgba8)`"
                );
            };
            let access = match access {
                Access::Read => StorageTextureAccess::ReadOnly,
                Access::ReadWrite => StorageTextureAccess::ReadWrite,
                _ => StorageTextureAccess::WriteOnly,
            };
            BindingType::StorageTexture {
                access,
                format,
                view_dimension: view(image)?,
            }
        }
        (DescriptorKind::AccelerationStructure, _) => BindingType::AccelerationStructure {
            vertex_return: false,
        },
        (DescriptorKind::CombinedImageSampler, _) => refuse!(
            Unsupported,
            "`{name}` in {source} is a combined image sampler, which wgpu does not have\n\
             help: declare a `texture2D` and a `sampler` at two bindings, and sample `sampler2D(image, filter)`"
        ),
        _ => refuse!(
            Unsupported,
            "wgpu has no {}, which `{name}` in {source} is\nhelp: use a texture or a storage buffer",
            kind.name()
        ),
    })
}

macro_rules! formats {
    ($($ours:ident $theirs:ident,)*) => {
        /// The wgpu format of a storage image, if wgpu has it.
        pub fn image_format(format: ImageFormat) -> Option<TextureFormat> {
            match format {
                $(ImageFormat::$ours => Some(TextureFormat::$theirs),)*
                _ => None,
            }
        }
    };
}

formats! {
    R8 R8Unorm, R8Snorm R8Snorm, R8ui R8Uint, R8i R8Sint,
    Rg8 Rg8Unorm, Rg8Snorm Rg8Snorm, Rg8ui Rg8Uint, Rg8i Rg8Sint,
    Rgba8 Rgba8Unorm, Rgba8Snorm Rgba8Snorm, Rgba8ui Rgba8Uint, Rgba8i Rgba8Sint,
    R16 R16Unorm, R16Snorm R16Snorm, R16ui R16Uint, R16i R16Sint, R16f R16Float,
    Rg16 Rg16Unorm, Rg16Snorm Rg16Snorm, Rg16ui Rg16Uint, Rg16i Rg16Sint, Rg16f Rg16Float,
    Rgba16 Rgba16Unorm, Rgba16Snorm Rgba16Snorm, Rgba16ui Rgba16Uint, Rgba16i Rgba16Sint, Rgba16f Rgba16Float,
    R32ui R32Uint, R32i R32Sint, R32f R32Float,
    Rg32ui Rg32Uint, Rg32i Rg32Sint, Rg32f Rg32Float,
    Rgba32ui Rgba32Uint, Rgba32i Rgba32Sint, Rgba32f Rgba32Float,
    Rgb10A2 Rgb10a2Unorm, Rgb10a2ui Rgb10a2Uint, R11fG11fB10f Rg11b10Ufloat, R64ui R64Uint,
}
