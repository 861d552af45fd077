//! What SPIR-V loses of WGSL's textures and samplers reaches wgpu's layouts.

use spirv_inlay::wgpu_31::{ComputePipeline, Layout, Set, required_features, shader_module};
use spirv_inlay::{ImageFormat, Pipeline, Program, ShaderSet};
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::{BindingType, Features, StorageTextureAccess as Access, TextureFormat as Format};

mod count {
    spirv_inlay::shader! { lang: "wgsl", src: "
        enable f16;
        @group(0) @binding(0) var hits: texture_storage_2d<r32uint, atomic>;
        @group(0) @binding(1) var shadows: sampler_comparison;
        @group(0) @binding(2) var<storage, read_write> kept: array<u32>;
        @compute @workgroup_size(4) fn main() { textureAtomicAdd(hits, vec2(0), 1u); _ = &kept; }
    " }
}

mod present {
    spirv_inlay::shader! { lang: "wgsl", src: "
        @group(0) @binding(0) var screen: texture_storage_2d<bgra8unorm, write>;
        @group(0) @binding(1) var history: texture_storage_2d<rgba8unorm, read_write>;
        @compute @workgroup_size(1) fn main() {
            textureStore(screen, vec2(0), vec4(1.0));
            textureStore(history, vec2(0), vec4(1.0));
        }
    " }
}

#[test]
fn an_atomic_texture_and_a_comparison_sampler_that_nothing_uses_are_bound() {
    #[derive(ShaderSet)]
    #[inlay(matches = count::entry::MAIN)]
    struct Job {
        #[inlay(format = ImageFormat::R32ui)]
        hits: wgpu::TextureView,
        shadows: wgpu::Sampler,
        kept: spirv_inlay::wgpu_31::BlockBuffer<count::Kept>,
    }
    const COUNTING: Pipeline<Job> = Pipeline::compute(Program::link(&[count::entry::MAIN]));

    let features = required_features(&COUNTING);
    assert_eq!(features, Features::TEXTURE_ATOMIC | Features::SHADER_F16);
    let gpu = Gpu::open(features, None).unwrap();
    let (device, size) = (&gpu.device, wgpu::Extent3d::default());
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: Format::R32Uint,
        usage: wgpu::TextureUsages::STORAGE_ATOMIC
            | wgpu::TextureUsages::STORAGE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let usage = wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
    let job = Job {
        hits: texture.create_view(&Default::default()),
        shadows: device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::Less),
            ..Default::default()
        }),
        kept: spirv_inlay::wgpu_31::BlockBuffer::with_elements(
            device,
            count::bindings::KEPT,
            &count::Kept {},
            &[0],
            usage,
        ),
    };
    let (pipeline, set) = (
        ComputePipeline::new(device, &COUNTING).unwrap(),
        Set::new(device, &job).unwrap(),
    );
    pipeline
        .submit(device, &gpu.queue, &set, &(), [12, 1, 1])
        .unwrap();

    let mut encoder = device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &job.kept,
        layout: Default::default(),
    };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
    gpu.queue.submit([encoder.finish()]);
    assert_eq!(gpu.read(&job.kept).unwrap(), 12_u32.to_ne_bytes());

    // WGSL counts `_ = &kept` as a use, and so wgpu wants it in the layout.
    assert_eq!(
        Layout::new(&count::entry::MAIN).entries(0).unwrap().len(),
        2
    );
}

#[test]
fn storage_textures_keep_their_format_and_their_declared_access() {
    let entry = present::entry::MAIN;
    let kinds = Layout::new(&entry)
        .entries(0)
        .unwrap()
        .into_iter()
        .map(|entry| match entry.ty {
            BindingType::StorageTexture { access, format, .. } => (access, format),
            other => panic!("{other:?}"),
        });
    assert_eq!(
        Vec::from_iter(kinds),
        [
            (Access::WriteOnly, Format::Bgra8Unorm),
            (Access::ReadWrite, Format::Rgba8Unorm)
        ]
    );
    let features = required_features(&entry);
    assert_eq!(
        features,
        Features::BGRA8UNORM_STORAGE | Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES
    );

    let device = Gpu::open(features, None).unwrap().device;
    // wgpu panics unless the layout is the shader's.
    _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&Layout::new(&entry).create(&device).unwrap().0),
        module: &device.create_shader_module(shader_module(entry).unwrap()),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    assert_eq!(
        spirv_inlay::ash_0_38::image_format(ImageFormat::Bgra8),
        ash::vk::Format::B8G8R8A8_UNORM
    );
}

#[test]
fn wgsl_is_not_passed_through_where_it_would_be_upside_down() {
    let error = Layout::new(&count::entry::MAIN)
        .passthrough(count::entry::MAIN)
        .unwrap_err();
    assert!(error.to_string().contains("use `shader_module`"), "{error}");
}
