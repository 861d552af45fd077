//! A texture and its sampler filter only where the shader needs it.

use crate::adapters::assert_refused;
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Layout, Set};
use spirv_inlay::{Pipeline, Program, ShaderSet};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::util::DeviceExt;
use wgpu::{BindingType, SamplerBindingType, TextureFormat};

spirv_inlay::shader! { lang: "wgsl", src: "
    @group(0) @binding(0) var heights: texture_2d<f32>;
    @group(0) @binding(1) var plain: sampler;
    @group(0) @binding(2) var<storage, read_write> got: array<f32>;
    @group(0) @binding(3) var depths: texture_depth_2d;
    @group(0) @binding(4) var counts: texture_2d<u32>;
    @compute @workgroup_size(1) fn load() { got[0] = textureLoad(heights, vec2u(), 0).x; }
    @compute @workgroup_size(1) fn blend() { got[0] = textureSampleLevel(heights, plain, vec2f(0.5), 0).x; }
    @compute @workgroup_size(1) fn depth() { got[0] = textureSampleLevel(depths, plain, vec2f(0.5), 0); }
    @compute @workgroup_size(1) fn count() { got[0] = f32(textureGather(0, counts, plain, vec2f(0.5)).x); }
" }

fn texel(gpu: &Gpu, format: TextureFormat, bytes: &[u8]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: Default::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        (gpu.device).create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes);
    texture.create_view(&Default::default())
}

/// What `$entry` reads from a texture of one texel.
macro_rules! read {
    ($entry:ident, $(#[$option:meta])? $texture:ident: $format:ident = $value:expr $(, #[$for_sampler:meta])?) => {{
        #[derive(ShaderSet)]
        #[inlay(matches = entry::$entry)]
        struct Job {
            $(#[$option])? $texture: wgpu::TextureView,
            $(#[$for_sampler])? plain: wgpu::Sampler,
            got: BlockBuffer<Got>,
        }
        const JOB: Pipeline<Job> = Pipeline::compute(Program::link(&[entry::$entry]));
        (|| -> Result<f32> {
            let gpu = Gpu::open(wgpu::Features::empty(), None)?;
            let (device, queue, usage) = (&gpu.device, &gpu.queue, wgpu::BufferUsages::COPY_SRC);
            let job = Job {
                $texture: texel(&gpu, TextureFormat::$format, &$value.to_ne_bytes()),
                plain: device.create_sampler(&Default::default()),
                got: BlockBuffer::with_elements(device, bindings::GOT, &Got {}, &[0.0_f32], usage),
            };
            ComputePipeline::new(device, &JOB)?.submit(device, queue, &Set::new(device, &job)?, &(), [1; 3])?;
            Ok(job.got.read_elements(device, queue)?.1[0])
        })()
    }};
}

#[test]
fn a_texture_that_is_only_loaded_takes_a_format_that_cannot_be_filtered() {
    assert_eq!(read!(LOAD, heights: R32Float = 2.5_f32).unwrap(), 2.5);
}

#[test]
fn sampling_such_a_format_names_the_attribute_which_then_works() {
    let refused = read!(BLEND, heights: R32Float = 2.5_f32);
    assert_refused(refused, &["`heights`", "#[inlay(filterable = false)]"]);
    let mended = read!(BLEND, #[inlay(filterable = false)] heights: R32Float = 2.5_f32, #[inlay(filterable = false)]);
    assert_eq!(mended.unwrap(), 2.5);
}

#[test]
fn the_sampler_of_a_depth_or_an_integer_texture_does_not_filter() {
    for entry in [entry::DEPTH, entry::COUNT] {
        let entries = Layout::new(&entry).entries(0).unwrap();
        let plain = entries.iter().find(|it| it.binding == 1).unwrap();
        assert_eq!(
            plain.ty,
            BindingType::Sampler(SamplerBindingType::NonFiltering)
        );
    }
    assert_eq!(
        read!(COUNT, #[inlay(sample = "uint")] counts: R32Uint = 7_u32).unwrap(),
        7.0
    );
    let depth = read!(DEPTH, depths: Depth16Unorm = 0x4000_u16).unwrap();
    assert!((depth - 0.25).abs() < 1e-4, "{depth}");
}
