//! A binding in wgpu's terms.

use super::Error;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use spirv_inlay_core::adapter::reflect::Sampling;
use spirv_inlay_core::adapter::reflect::portable::SAMPLER_BINDING_SHIFT;
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::{
    Access, AnyBinding, DescriptorKind, EntryPoint, ImageDimension, ImageFormat, ImageInfo,
};
use wgpu::{
    BindGroupLayoutEntry, BindingType, BufferBindingType, SamplerBindingType, StorageTextureAccess,
};
use wgpu::{TextureFormat, TextureSampleType, TextureViewDimension};

/// A set and a binding.
pub(super) type Place = (u32, u32);

pub(super) const fn place(binding: AnyBinding<'_>) -> Place {
    (binding.set(), binding.binding())
}

/// The number of the sampler that a combined image sampler at `binding` is split from.
pub(super) const fn sampler_number(binding: u32) -> u32 {
    binding.saturating_add(SAMPLER_BINDING_SHIFT)
}

/// The sampler of a combined image sampler, or a sampler by itself.
pub(super) fn sampler(binding: AnyBinding<'_>) -> BindingType {
    BindingType::Sampler(match (binding.is_comparison(), binding.sampling()) {
        (true, _) => SamplerBindingType::Comparison,
        (_, Sampling::Unfilterable) => SamplerBindingType::NonFiltering,
        _ => SamplerBindingType::Filtering,
    })
}

/// As declared, unless the code only writes to it: few formats can be both read and written. wgpu
/// lets such a shader use a read-write layout too, which it does not for one that only reads.
pub(super) fn image_access(binding: AnyBinding<'_>) -> Access {
    let format = binding.image().map(|image| image.format());
    match binding.declared_access() {
        Access::ReadWrite
            if !binding.least_access().reads()
                && !matches!(
                    format,
                    Some(ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui)
                ) =>
        {
            Access::Write
        }
        declared => declared,
    }
}

/// The default type of `binding`: filtering where the code can, and without a dynamic offset. For a
/// combined image sampler, that of its texture.
pub(super) fn of(binding: AnyBinding<'_>, source: &str) -> Result<BindingType, Error> {
    let kind = binding.kind();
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
        (DescriptorKind::Sampler, _) => sampler(binding),
        (DescriptorKind::SampledImage | DescriptorKind::CombinedImageSampler, Some(image)) => {
            BindingType::Texture {
                sample_type: match image.sampled_type() {
                    _ if image.is_depth() || binding.is_comparison() => TextureSampleType::Depth,
                    scalar if scalar.is_float() => TextureSampleType::Float {
                        filterable: binding.sampling() != Sampling::Never,
                    },
                    scalar if scalar.is_signed() => TextureSampleType::Sint,
                    _ => TextureSampleType::Uint,
                },
                view_dimension: view(image)?,
                multisampled: image.is_multisampled(),
            }
        }
        (DescriptorKind::StorageImage, Some(image)) => {
            let Some(format) = image_format(image.format()) else {
                refuse!(
                    Unsupported,
                    "`{name}` in {source} is a storage image without a format that wgpu has\n\
                     help: declare one, such as `layout(rgba8)`"
                );
            };
            let access = match image_access(binding) {
                _ if binding.is_atomic() => StorageTextureAccess::Atomic,
                Access::Read => StorageTextureAccess::ReadOnly,
                Access::ReadWrite => StorageTextureAccess::ReadWrite,
                _ => StorageTextureAccess::WriteOnly,
            };
            if image.dimension() == ImageDimension::Cube || image.is_multisampled() {
                refuse!(
                    Unsupported,
                    "`{name}` in {source} is a cube or multisampled storage image, which wgpu does not have\nhelp: use an array of 2D layers"
                );
            }
            BindingType::StorageTexture {
                access,
                format,
                view_dimension: view(image)?,
            }
        }
        (DescriptorKind::AccelerationStructure, _) => BindingType::AccelerationStructure {
            vertex_return: false,
        },
        _ => refuse!(
            Unsupported,
            "wgpu has no {}, which `{name}` in {source} is\nhelp: use a texture or a storage buffer",
            kind.name()
        ),
    })
}

/// The types for all `declarations` of one binding, each with its number: one, or a texture and its
/// sampler.
pub(super) fn merged(
    declarations: &[(EntryPoint<'_>, AnyBinding<'_>)],
    kind: DescriptorKind,
) -> Result<Vec<(u32, BindingType)>, Error> {
    let is_split = kind == DescriptorKind::CombinedImageSampler;
    let mut types = BTreeMap::new();
    for &(entry, own) in declarations {
        let (source, number) = (entry.source_name(), own.binding());
        let mut add = |number: u32, ty: BindingType| {
            _ = types
                .entry(number)
                .and_modify(|known| *known = widest(*known, ty))
                .or_insert(ty)
        };
        let has_image = || {
            entry
                .bindings()
                .any(|other| place(other) == place(own) && other.image().is_some())
        };
        match own.kind() {
            DescriptorKind::Sampler if is_split && !has_image() && own.is_used() => refuse!(
                Unsupported,
                "{source} uses the sampler `{}` without the image at its binding, but wgpu must split the two\nhelp: give it a binding of its own",
                own.name()
            ),
            DescriptorKind::Sampler if is_split => add(sampler_number(number), sampler(own)),
            DescriptorKind::CombinedImageSampler => {
                add(number, of(own, source)?);
                add(sampler_number(number), sampler(own));
            }
            _ => add(number, of(own, source)?),
        }
    }
    Ok(types.into_iter().collect())
}

/// Refuses a group in which a sampler that was split off meets another binding.
pub(super) fn require_distinct(entries: &[BindGroupLayoutEntry]) -> Result<(), Error> {
    let mut numbers = BTreeSet::new();
    if let Some(BindGroupLayoutEntry { binding, .. }) =
        entries.iter().find(|entry| !numbers.insert(entry.binding))
    {
        let image = binding.saturating_sub(SAMPLER_BINDING_SHIFT);
        refuse!(
            Unsupported,
            "binding {binding} is taken, but on wgpu it is the sampler of the combined one at {image}\nhelp: renumber either"
        );
    }
    Ok(())
}

/// Merges two stages' types for one binding into the one that serves both.
fn widest(a: BindingType, b: BindingType) -> BindingType {
    use StorageTextureAccess::ReadWrite;
    match (a, b) {
        (
            BindingType::Buffer {
                ty: BufferBindingType::Storage { read_only: true },
                ..
            },
            _,
        ) => b,
        (
            BindingType::StorageTexture {
                format,
                view_dimension,
                ..
            },
            _,
        ) if a != b => BindingType::StorageTexture {
            access: ReadWrite,
            format,
            view_dimension,
        },
        (
            BindingType::Sampler(SamplerBindingType::Filtering),
            BindingType::Sampler(SamplerBindingType::NonFiltering),
        ) => b,
        (
            BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable: false },
                ..
            },
            BindingType::Texture {
                sample_type: TextureSampleType::Float { .. },
                ..
            },
        ) => b,
        _ => a,
    }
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
    Rgb10A2 Rgb10a2Unorm, Rgb10a2ui Rgb10a2Uint, R11fG11fB10f Rg11b10Ufloat, R64ui R64Uint, Bgra8 Bgra8Unorm,
}
