//! The images and samplers that cases may use. No two texels are alike.

use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::util::DeviceExt;
use wgpu::{
    BindingType, SamplerBindingType, TextureFormat as Format, TextureSampleType as Sample,
    TextureUsages as Usages, TextureViewDimension as View,
};

pub const DECLARATIONS: &str = "
layout(binding = 2) uniform texture1D line;
layout(binding = 3) uniform texture2D plane;
layout(binding = 4) uniform texture2DArray layers;
layout(binding = 5) uniform texture3D cuboid;
layout(binding = 6) uniform textureCube cube;
layout(binding = 7) uniform textureCubeArray cubes;
layout(binding = 8) uniform utexture2D counts;
layout(binding = 9) uniform texture2DMS samples;
layout(binding = 10) uniform texture2D shadow;
layout(binding = 11) uniform texture2DArray shadows;
layout(binding = 12) uniform textureCube shadow_cube;
layout(binding = 13, r32ui) uniform uimage2D board;
layout(binding = 14, r32f) uniform image2DArray boards;
layout(binding = 15) uniform sampler linear;
layout(binding = 16) uniform sampler nearest;
layout(binding = 17) uniform samplerShadow comparing;
#define LINE sampler1D(line, linear)
#define PLANE sampler2D(plane, linear)
#define LAYERS sampler2DArray(layers, linear)
#define CUBOID sampler3D(cuboid, linear)
#define CUBE samplerCube(cube, linear)
#define CUBES samplerCubeArray(cubes, linear)
#define COUNTS usampler2D(counts, nearest)
#define SAMPLES sampler2DMS(samples, nearest)
#define DEPTH sampler2D(shadow, nearest)
#define SHADOW sampler2DShadow(shadow, comparing)
#define SHADOWS sampler2DArrayShadow(shadows, comparing)
#define SHADOW_CUBE samplerCubeShadow(shadow_cube, comparing)
";

pub enum Resource {
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// In the order of [`DECLARATIONS`].
pub fn create(gpu: &Gpu) -> Vec<(BindingType, Resource)> {
    let (color, depth) = (Format::Rgba8Unorm, Format::Depth16Unorm);
    let textures = [
        (View::D1, color, [8, 1, 1], 1),
        (View::D2, color, [16, 8, 1], 1),
        (View::D2Array, color, [16, 8, 3], 1),
        (View::D3, color, [16, 8, 4], 1),
        (View::Cube, color, [8, 8, 6], 1),
        (View::CubeArray, color, [8, 8, 18], 1),
        (View::D2, Format::Rgba8Uint, [16, 8, 1], 1),
        (View::D2, color, [16, 8, 1], 4),
        (View::D2, depth, [16, 8, 1], 1),
        (View::D2Array, depth, [16, 8, 3], 1),
        (View::Cube, depth, [8, 8, 6], 1),
        (View::D2, Format::R32Uint, [128, 2, 1], 1),
        (View::D2Array, Format::R32Float, [128, 2, 3], 1),
    ];
    let samplers = [
        SamplerBindingType::Filtering,
        SamplerBindingType::NonFiltering,
        SamplerBindingType::Comparison,
    ];
    let views =
        textures.map(|(view, format, size, samples)| texture(gpu, view, format, size, samples));
    let samplers = samplers.map(|ty| sampler(gpu, ty));
    views.into_iter().chain(samplers).collect()
}

fn texture(
    gpu: &Gpu,
    view_dimension: View,
    format: Format,
    [width, height, depth_or_array_layers]: [u32; 3],
    sample_count: u32,
) -> (BindingType, Resource) {
    let (is_storage, multisampled) = (width == 128, sample_count > 1);
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers,
        },
        mip_level_count: if height < 8 || multisampled { 1 } else { 3 },
        sample_count,
        dimension: view_dimension.compatible_texture_dimension(),
        format,
        usage: match (is_storage, multisampled) {
            (true, _) => Usages::STORAGE_BINDING,
            (_, true) => Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT,
            _ => Usages::TEXTURE_BINDING,
        },
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture = if multisampled {
        gpu.device.create_texture(&descriptor)
    } else {
        let mut bytes = vec![0; 8 * (width * height * depth_or_array_layers) as usize];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        (gpu.device).create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bytes)
    };
    let ty = match is_storage {
        true => BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::ReadWrite,
            format,
            view_dimension,
        },
        false => BindingType::Texture {
            sample_type: match multisampled {
                true => Sample::Float { filterable: false },
                false => format.sample_type(None, None).unwrap(),
            },
            view_dimension,
            multisampled,
        },
    };
    let view = texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(view_dimension),
        ..Default::default()
    });
    (ty, Resource::View(view))
}

fn sampler(gpu: &Gpu, ty: SamplerBindingType) -> (BindingType, Resource) {
    let mut descriptor = wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        compare: (ty == SamplerBindingType::Comparison).then_some(wgpu::CompareFunction::Less),
        ..Default::default()
    };
    if ty == SamplerBindingType::Filtering {
        descriptor.mag_filter = wgpu::FilterMode::Linear;
        descriptor.min_filter = wgpu::FilterMode::Linear;
        descriptor.mipmap_filter = wgpu::MipmapFilterMode::Linear;
    }
    let sampler = gpu.device.create_sampler(&descriptor);
    (BindingType::Sampler(ty), Resource::Sampler(sampler))
}
