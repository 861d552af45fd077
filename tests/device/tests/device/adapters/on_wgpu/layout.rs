use super::dispatch;
use crate::adapters::{assert_refused, clash};
use bytemuck::{Pod, Zeroable};
use glam::Mat2;
use spirv_inlay::prelude::*;
use spirv_inlay::wgpu_31::{
    BlockBuffer, ImmediateBlockExt, Layout, bind, required_features, shader_module,
};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingType, BufferUsages as Usages, Features, SamplerBindingType, TextureSampleType};

mod sum {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(set = 1, binding = 2) uniform Scale { uint factor; } scale;
        layout(set = 1, binding = 4) readonly buffer Base { uvec3 value; } base;
        layout(set = 1, binding = 9) buffer Sums { uint len; uint items[]; } sums;
        layout(push_constant) uniform Push { layout(offset = 16) uvec4 unused; uint extra; } push;
        void main() {
            sums.len = sums.items.length();
            sums.items[0] = sums.items[2] + base.value.z * scale.factor + push.extra;
        }
    " }
}

/// Shorter than wgpu would bind, and than the generated struct.
#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = sum::Base)]
#[repr(C)]
struct Base {
    value: [u32; 3],
}

mod images {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform texture2D heights;
        layout(binding = 1) uniform sampler nearest;
        layout(binding = 2) uniform texture2DArray shadows;
        layout(binding = 3) uniform samplerShadow closer;
        layout(binding = 4) uniform utexture3D cells;
        layout(binding = 5) uniform textureCube sky;
        layout(binding = 6, rgba8) uniform writeonly image2D result;
        layout(binding = 7, r32i) uniform iimage2D counts;
        void main() {
            vec4 color = textureLod(sampler2D(heights, nearest), vec2(0), 0);
            color += textureGather(sampler2DArrayShadow(shadows, closer), vec3(0), 0.5);
            color += texelFetch(usampler3D(cells, nearest), ivec3(0), 0);
            color += textureLod(samplerCube(sky, nearest), vec3(1), 0);
            imageStore(result, ivec2(0), color);
            imageStore(counts, ivec2(0), imageLoad(counts, ivec2(0)) + 1);
        }
    " }
}

mod turn {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(local_size_x_id = 0) in;
        layout(binding = 1, row_major) uniform Turn { mat2 matrix; } turn;
        layout(binding = 6) writeonly buffer Points { vec2 items[]; } points;
        layout(push_constant) uniform Push { vec2 axes[2]; } push;
        void main() {
            points.items[gl_LocalInvocationIndex] = turn.matrix * push.axes[gl_LocalInvocationIndex];
        }
    " }
}

#[test]
fn offsets_gaps_writes_and_immediates_reach_the_shader() {
    use sum::bindings::{BASE, SCALE, SUMS};
    let main = sum::entry::MAIN;
    let bytes = validated(|validation| {
        let gpu = Gpu::open(required_features(&main), validation)?;
        let layout = Layout::new(&main).dynamic_offset(SCALE);
        assert_eq!(layout.immediate_size()?, 48);

        let words = Vec::from_iter(0..128_u32);
        let contents = bytemuck::cast_slice(&words);
        let buffer = &gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents,
            usage: Usages::UNIFORM,
        });
        let size = wgpu::BufferSize::new(size_of::<sum::Scale>() as u64);
        let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: 0,
            size,
        });
        let base = BlockBuffer::new(&gpu.device, BASE, &Base::ZERO, Usages::COPY_DST);
        base.write(&gpu.queue, &Base { value: [0, 0, 100] });
        let sums = BlockBuffer::with_elements(
            &gpu.device,
            SUMS,
            &sum::Sums::ZERO,
            &[0_u32; 3],
            Usages::COPY_SRC | Usages::COPY_DST,
        );
        sums.write_elements(&gpu.queue, 2, &[10_000_u32])?;
        assert_refused(
            sums.write_elements(&gpu.queue, 3, &[0_u32]),
            &["byte 20", "has 16"],
        );

        let entries = [
            wgpu::BindGroupEntry {
                binding: SCALE.binding(),
                resource,
            },
            bind(BASE, &base),
            bind(SUMS, &sums),
        ];
        let module = gpu.device.create_shader_module(shader_module(main)?);
        dispatch(&gpu, (&layout, main), &module, (&entries, &[256]), |pass| {
            pass.set_immediates(
                0,
                &vec![0; <sum::Push as spirv_inlay::PushBlock>::RANGE.start as usize],
            );
            pass.set_immediate_block(&pack!(sum::Push {
                unused: [0; 4],
                extra: 5
            }));
        })?;
        gpu.read(&sums)
    });
    let (header, items) = sum::Sums::read::<u32>(&bytes).unwrap();
    assert_eq!((header.len, items), (3, vec![16_405, 0, 10_000]));
}

/// wgpu compares every entry with naga's view of the shader.
#[test]
fn wgpu_takes_the_entries_for_images_and_samplers() {
    use images::bindings::{HEIGHTS, NEAREST};
    let (main, unfilterable) = (
        images::entry::MAIN,
        TextureSampleType::Float { filterable: false },
    );
    let layout = Layout::new(&main)
        .sample_type(HEIGHTS, unfilterable)
        .sampler_type(NEAREST, SamplerBindingType::NonFiltering);
    let entries = layout.entries(0).unwrap();
    assert!(
        matches!(entries[0].ty, BindingType::Texture { sample_type, .. } if sample_type == unfilterable)
    );
    assert_eq!(
        entries[3].ty,
        BindingType::Sampler(SamplerBindingType::Comparison)
    );
    validated(|validation| {
        let gpu = Gpu::open(required_features(&main), validation)?;
        let _pipeline = gpu
            .device
            .create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&layout.create(&gpu.device)?.0),
                module: &gpu.device.create_shader_module(shader_module(main)?),
                entry_point: Some(main.name()),
                compilation_options: Default::default(),
                cache: None,
            });
        assert_refused(
            Layout::new(&sum::entry::MAIN).create(&gpu.device),
            &["IMMEDIATES", "required_features"],
        );
        Ok(())
    });
}

#[test]
fn passthrough_runs_at_sparse_bindings() {
    use turn::bindings::{POINTS, TURN};
    let two = turn::Specialization::new().with_local_size_x(2);
    let main = two.specialize(turn::entry::MAIN).unwrap();
    let (layout, matrix) = (
        Layout::new(&main),
        Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]),
    );
    assert_refused(layout.passthrough(sum::entry::MAIN), &["was not made for"]);
    let bytes = validated(|validation| {
        let gpu = Gpu::open(
            required_features(&main) | Features::PASSTHROUGH_SHADERS,
            validation,
        )?;
        let turn = BlockBuffer::new(
            &gpu.device,
            TURN,
            &pack!(turn::Turn { matrix }),
            Usages::empty(),
        );
        let points = [[1.0_f32; 2]; 3];
        let points = BlockBuffer::with_elements(
            &gpu.device,
            POINTS,
            &turn::Points::ZERO,
            &points,
            Usages::COPY_SRC,
        );
        // SAFETY: the module is the compiler's, and stays inside its buffers.
        let module = unsafe {
            gpu.device
                .create_shader_module_passthrough(layout.passthrough(main)?)
        };
        dispatch(
            &gpu,
            (&layout, main),
            &module,
            (&[bind(POINTS, &points), bind(TURN, &turn)], &[]),
            |pass| {
                pass.set_immediate_block(&pack!(turn::Push {
                    axes: [[1.0, 0.0], [0.0, 1.0]]
                }))
            },
        )?;
        gpu.read(&points)
    });
    assert_eq!(
        turn::Points::read::<[f32; 2]>(&bytes).unwrap().1,
        [[1.0, 2.0], [3.0, 4.0], [1.0, 1.0]]
    );
}

#[test]
fn a_lone_entry_point_with_two_kinds_at_one_binding_is_refused() {
    let entries = Layout::new(&clash::entry::MAIN).entries(0);
    assert_refused(entries, &["set 0, binding 1 has two kinds"]);
}

mod idle {
    spirv_inlay::shader! { stage: "compute", src: "#version 450\nvoid main() {}" }
}

#[test]
fn passthrough_tells_shaders_without_constants_apart() {
    let layout = Layout::new(&idle::entry::MAIN);
    assert!(layout.passthrough(idle::entry::MAIN).is_ok());
    assert_refused(
        layout.passthrough(clash::entry::MAIN),
        &["was not made for"],
    );
}
