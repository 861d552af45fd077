//! Blocks that naga would refuse or misread give the same results as on ash, on every backend.

use spirv_inlay::wgpu_31::required_features;
use spirv_inlay::{DescriptorKind, EntryPoint};
use spirv_inlay_device_tests::backends::{Way, run};
use spirv_inlay_device_tests::{Compute, Device, validated};
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::Features;

/// Each buffer holds the floats from 1 to 128. Gives what the shader leaves of them on ash.
fn inputs_and_results(entry: EntryPoint<'_>) -> (Vec<u8>, Vec<Vec<u8>>) {
    let bytes: Vec<u8> = (1..=128)
        .flat_map(|number| (number as f32).to_ne_bytes())
        .collect();
    let mut compute = Compute::new(entry.words());
    for binding in entry.bindings() {
        compute = match binding.kind() {
            DescriptorKind::UniformBuffer => compute.uniform(0, binding.binding(), &bytes),
            _ => compute.storage(0, binding.binding(), &bytes),
        };
    }
    if let Some(push) = entry.push_constants() {
        compute = compute.push(push.offset(), &bytes[..push.size() as usize]);
    }
    let output = compute.run(&Device::open());
    let results = Vec::from_iter(
        entry
            .bindings()
            .map(|binding| output.buffer(0, binding.binding()).to_vec()),
    );
    assert!(results.iter().any(|result| *result != bytes));
    (bytes, results)
}

fn results(gpu: &Gpu, way: Way, entry: EntryPoint<'_>, bytes: &[u8]) -> Vec<Vec<u8>> {
    let buffers = Vec::from_iter(entry.bindings().map(|binding| (binding.binding(), bytes)));
    let push = entry
        .push_constants()
        .map(|push| (push.offset(), &bytes[..push.size() as usize]));
    run(gpu, way, entry, &buffers, push).unwrap()
}

#[track_caller]
fn agrees_with_ash(entry: EntryPoint<'_>) {
    let ((bytes, expected), features) = (inputs_and_results(entry), required_features(&entry));
    let on_vulkan = validated(|validation| {
        Ok(results(
            &Gpu::open(features, validation)?,
            Way::Spirv,
            entry,
            &bytes,
        ))
    });
    assert!(on_vulkan == expected, "on Vulkan");
    assert!(
        results(
            &Gpu::open(features, None).unwrap(),
            Way::Wgsl,
            entry,
            &bytes
        ) == expected,
        "through WGSL"
    );
    if Features::IMMEDIATES.contains(features) {
        assert!(
            results(&Gpu::open_gl(features).unwrap(), Way::Spirv, entry, &bytes) == expected,
            "on GL"
        );
    }
}

macro_rules! cases {
    ($($name:ident { $($options:tt)* })*) => {$(
        mod $name {
            spirv_inlay::shader! { stage: "compute", $($options)* }

            #[test]
            fn agrees_with_ash() {
                super::agrees_with_ash(entry::MAIN);
            }
        }
    )*};
}

cases! {
    offsets { src: "#version 450
        layout(binding = 0) uniform In { float a; layout(offset = 200) float b; layout(offset = 32) float c; };
        layout(binding = 1) buffer Out { layout(offset = 100) float late; layout(offset = 4) float early; };
        void main() { late = a + 10 * b; early = c; }" }
    variable_indices { debug: true, src: "#version 450
        #extension GL_EXT_scalar_block_layout : require
        layout(binding = 0) uniform In { float one; float weights[3]; mat2 warps[2]; layout(row_major) mat3x2 turn; };
        layout(binding = 1, std430) uniform Tight { float tight[5]; vec2 pairs[2]; };
        layout(binding = 2, scalar, row_major) buffer Out { float first; vec3 point; mat2x3 shear; vec3 rest[]; };
        layout(push_constant) uniform Push { layout(offset = 16) float pushed[3]; mat2 spin; };
        void main() {
            int i = int(one);
            first = weights[i + 1] + warps[i][i].x + turn[i + 1][i] + tight[i + 2] + pairs[i][i];
            point[i] = pushed[i] + spin[i][i - 1];
            shear[i] = vec3(turn[i], warps[0][i][i]);
            shear[i - 1][i + 1] = rest.length();
            rest[i + 2] = rest[i] + point;
        }" }
    whole_values { vulkan_version: "1.2", src: "#version 450
        struct Bone { float weights[2]; mat2 pose; vec3 at; };
        layout(binding = 0, row_major) uniform In { Bone bones[2]; mat3x4 skin; };
        layout(binding = 1) buffer Out { Bone copies[2]; layout(row_major) mat4x3 product; };
        Bone doubled(Bone bone) { bone.pose *= 2; return bone; }
        void main() { copies = bones; copies[0] = doubled(copies[1]); product = transpose(skin); }" }
    atomics_and_qualifiers { compiler: "glslc", vulkan_version: "1.1", src: "#version 450
        layout(binding = 0) readonly buffer In { float values[]; };
        layout(binding = 1) writeonly buffer Out { float copy; };
        layout(binding = 2, std140) buffer Counts { uint counts[2]; int lowest; };
        void main() { copy = values[values.length() - 1]; atomicAdd(counts[1], 3); atomicMin(lowest, -2); }" }
    twins_without_names { strip: true, optimize: "size", src: "#version 450
        layout(push_constant) uniform Push { uint count; };
        layout(binding = 0) buffer Total { uint sum; };
        layout(binding = 1) uniform Dead { uint unused; uint gain; };
        void main() { sum += count + gain; }" }
    wide_scalars { src: "#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_scalar_block_layout : require
        layout(binding = 0) uniform In { float16_t low; layout(offset = 6) float16_t high; f16vec2 pairs[2]; dvec3 far; };
        layout(binding = 1, scalar) buffer Out { float16_t first; f16vec3 small; double wide; dvec3 large; };
        void main() { first = high; small = f16vec3(pairs[1], high); large = far; }" }
    hlsl { lang: "hlsl", compiler: "glslc", src: "
        [[vk::binding(0)]] cbuffer In { float scale; float3 shift; float4x4 model; float2x3 warp; };
        [[vk::binding(1)]] RWStructuredBuffer<float4> points;
        [numthreads(1, 1, 1)] void main() { points[1] = mul(model, float4(shift + warp[1], scale)); }" }
    slang { lang: "slang", strip: true, src: "
        struct In { float4x4 model; float weights[2]; float2x2 warp; };
        [[vk::binding(0)]] ConstantBuffer<In> input;
        [[vk::binding(1)]] RWStructuredBuffer<In> copies;
        [numthreads(1, 1, 1)] void main() { copies[1] = input; }" }
}

#[test]
fn without_the_rewrite_a_browser_would_misread_an_offset() {
    mod cs {
        spirv_inlay::shader! { stage: "compute", src: "#version 450
            layout(binding = 0) buffer Data { float a; layout(offset = 32) float b; };
            void main() { a = b; }" }
    }
    let ((bytes, expected), gpu) = (
        inputs_and_results(cs::entry::MAIN),
        Gpu::open(Features::empty(), None).unwrap(),
    );
    assert!(results(&gpu, Way::WgslOfOriginal, cs::entry::MAIN, &bytes) != expected);
    assert!(results(&gpu, Way::Wgsl, cs::entry::MAIN, &bytes) == expected);
}

#[test]
fn naga_says_which_features_the_code_needs() {
    mod all {
        spirv_inlay::shader! { stage: "compute", shaders: {
            coherent: { src: "#version 450\nlayout(binding = 0) coherent buffer B { uint v; }; void main() { v = 1; }" },
            short: { src: "#version 450\n#extension GL_EXT_shader_16bit_storage : require
                layout(binding = 0) buffer B { uint n; uint16_t v[]; }; void main() { n = uint(v[0]); }" },
            early: { stage: "fragment", src: "#version 450\nlayout(early_fragment_tests) in; void main() {}" },
            written: { src: "#version 450\nlayout(binding = 0, rgba8) uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(1)); }" },
            both: { src: "#version 450\nlayout(binding = 0, rgba8) uniform image2D i; void main() { imageStore(i, ivec2(0), imageLoad(i, ivec2(1))); }" },
        } }
    }
    for (entry, features) in [
        (
            all::coherent::entry::MAIN,
            Features::MEMORY_DECORATION_COHERENT,
        ),
        (all::short::entry::MAIN, Features::SHADER_I16),
        (all::written::entry::MAIN, Features::empty()),
        (
            all::both::entry::MAIN,
            Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        ),
    ] {
        assert_eq!(required_features(&entry), features);
        let device = Gpu::open(features, None).unwrap().device;
        let _pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(
                &spirv_inlay::wgpu_31::Layout::new(&entry)
                    .create(&device)
                    .unwrap()
                    .0,
            ),
            module: &device
                .create_shader_module(spirv_inlay::wgpu_31::shader_module(entry).unwrap()),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
    }
    assert_eq!(
        required_features(&all::early::entry::MAIN),
        Features::SHADER_EARLY_DEPTH_TEST
    );
}

#[test]
fn on_gl_a_push_block_that_starts_late_works() {
    use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set};
    use spirv_inlay::{Pipeline, Program, ShaderSet};
    mod cs {
        spirv_inlay::shader! { stage: "compute", src: "#version 450
            layout(push_constant) uniform Push { layout(offset = 20) uint given; };
            layout(binding = 0) buffer Data { uint copy; } data;
            void main() { data.copy = given; }" }
    }
    #[derive(ShaderSet)]
    #[inlay(matches = cs::entry::MAIN)]
    struct Job {
        data: BlockBuffer<cs::Data>,
    }
    const COPYING: Pipeline<Job, cs::Push> = Pipeline::compute(Program::link(&[cs::entry::MAIN]));

    let Gpu { device, queue, .. } = &Gpu::open_gl(Features::IMMEDIATES).unwrap();
    let job = Job {
        data: BlockBuffer::new(
            device,
            cs::bindings::DATA,
            &cs::Data { copy: 0 },
            wgpu::BufferUsages::COPY_SRC,
        ),
    };
    let (pipeline, set) = (
        ComputePipeline::new(device, &COPYING).unwrap(),
        Set::new(device, &job).unwrap(),
    );
    pipeline
        .submit(
            device,
            queue,
            &set,
            &spirv_inlay::pack!(cs::Push { given: 7 }),
            [1; 3],
        )
        .unwrap();
    assert_eq!(job.data.read(device, queue).unwrap().copy, 7);
}
