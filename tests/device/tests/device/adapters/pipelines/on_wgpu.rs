use super::super::assert_refused;
use super::*;
use spirv_inlay::wgpu_31::{
    BlockBuffer, ComputePipeline, GraphicsPipeline, Set, required_features,
};
use spirv_inlay::{AsBytes, Pipeline, ShaderSet};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::{BufferUsages as Usages, TextureFormat, TextureUsages};

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Digits {
    #[inlay(dynamic)]
    hundreds: BlockBuffer<sum::Hundreds>,
    #[inlay(dynamic)]
    tens: BlockBuffer<sum::Tens>,
}

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Results {
    sums: BlockBuffer<sum::Sums>,
}

const SUMMING: Pipeline<(Results, Digits), sum::Push> = Pipeline::compute(SUM);

#[test]
fn sets_offsets_and_pushes_reach_a_specialized_shader_without_allocating() {
    validated(|validation| {
        let gpu = Gpu::open(required_features(&SUMMING), validation)?;
        let (device, queue) = (&gpu.device, &gpu.queue);
        let pipeline = ComputePipeline::new(
            device,
            &SUMMING.with(BY_FOURS.specialize(sum::entry::MAIN)?)?,
        )?;
        let digits = Digits {
            hundreds: BlockBuffer::dynamic(
                device,
                sum::bindings::HUNDREDS,
                &[1, 2, 3].map(|n| sum::Hundreds { value: [n; 4] }),
                Usages::COPY_SRC,
            ),
            tens: BlockBuffer::dynamic(
                device,
                sum::bindings::TENS,
                &[4, 5, 6].map(|n| sum::Tens { value: [n; 4] }),
                Usages::empty(),
            ),
        };
        let sums = BlockBuffer::with_elements(
            device,
            sum::bindings::SUMS,
            &sum::Sums {},
            &[0; 8],
            Usages::COPY_SRC,
        );
        let offsets = [digits.hundreds.offset_of(2), digits.tens.offset_of(1)];
        let sets = (
            &Set::new(device, &Results { sums: sums.clone() })?,
            &Set::new(device, &digits)?.with_offsets(offsets),
        );
        pipeline.submit(device, queue, sets, &SIX, [6, 1, 1])?;
        assert_eq!(sums.read_elements(device, queue)?.1, SUMS);
        assert_eq!(digits.hundreds.read(device, queue)?.value, [1; 4]);
        assert_refused(digits.tens.read(device, queue), &["COPY_SRC"]);

        // wgpu allocates as it records, so the measure is the same calls by hand.
        let count = |record: &dyn Fn(&mut wgpu::ComputePass<'_>)| {
            let mut encoder = device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            allocations(|| record(&mut pass))
        };
        let by_hand = count(&|pass| {
            pass.set_pipeline(pipeline.raw());
            pass.set_bind_group(Results::SET, sets.0.raw(), &[]);
            pass.set_bind_group(Digits::SET, sets.1.raw(), &[offsets[1], offsets[0]]);
            pass.set_immediates(0, SIX.as_bytes());
        });
        assert_eq!(
            count(&|pass| pipeline.bind(pass, sets, &SIX).unwrap()),
            by_hand
        );
        Ok(())
    });
}

#[test]
fn two_push_blocks_reach_two_targets() {
    validated(|validation| {
        let gpu = Gpu::open(required_features(&PAINTING), validation)?;
        let (device, formats) = (
            &gpu.device,
            [TextureFormat::Rgba8Unorm, TextureFormat::R32Uint],
        );
        let create = |formats: [TextureFormat; 2]| {
            GraphicsPipeline::new(
                device,
                &PAINTING,
                &formats.map(|format| Some(format.into())),
                |_| {},
            )
        };
        assert_refused(
            create([formats[0]; 2]),
            &["target 1 is `Target::UINT`", "Rgba8Unorm"],
        );
        let pipeline = create(formats)?;

        let (size, usage) = (
            wgpu::Extent3d::default(),
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        let targets = formats.map(|format| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            })
        });
        let views = targets
            .each_ref()
            .map(|target| target.create_view(&Default::default()));
        let color_attachments = &views.each_ref().map(|view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        });
        pipeline.bind(&mut pass, (), &paint_pushes())?;
        pass.draw(0..3, 0..1);
        drop(pass);

        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 8,
            usage: Usages::COPY_DST | Usages::COPY_SRC,
            mapped_at_creation: false,
        });
        for (offset, target) in [0, 4].into_iter().zip(&targets) {
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                ..Default::default()
            };
            encoder.copy_texture_to_buffer(
                target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                size,
            );
        }
        gpu.queue.submit([encoder.finish()]);
        assert_eq!(gpu.read(buffer)?, PAINTED.as_flattened());
        Ok(())
    });
}

mod shared {
    spirv_inlay::shader! { shaders: {
        vs: { stage: "vertex", src: "#version 450\nvoid main() { gl_Position = vec4(0); }" },
        fs: { stage: "fragment", src: "
            #version 450
            layout(binding = 0) buffer Hits { uint count; } hits;
            void main() { atomicAdd(hits.count, 1); }
        " },
        reader: { stage: "compute", src: "
            #version 450
            layout(binding = 0) readonly buffer Hits { uint count; } hits;
            void main() { uint copy = hits.count; }
        " },
    } }
}

const COUNT: Program = Program::link(&[shared::vs::entry::MAIN, shared::fs::entry::MAIN]);
const READ: Program = Program::link(&[shared::reader::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = COUNT, matches = READ)]
struct Counters {
    hits: BlockBuffer<shared::Hits>,
}

#[test]
fn a_writable_buffer_needs_no_feature_for_a_vertex_stage_that_ignores_it() {
    const READING: Pipeline<Counters> = Pipeline::compute(READ);
    validated(|validation| {
        let gpu = Gpu::open(wgpu::Features::empty(), validation)?;
        let hits = BlockBuffer::new(
            &gpu.device,
            shared::fs::bindings::HITS,
            &shared::Hits { count: 0 },
            Usages::empty(),
        );
        Set::new(&gpu.device, &Counters { hits })?;
        assert_refused(
            ComputePipeline::new(&gpu.device, &READING),
            &["`hits` is `readonly` in only one", "`Counters`"],
        );
        assert_refused(ComputePipeline::new(&gpu.device, &SUMMING), &["IMMEDIATES"]);
        Ok(())
    });
}

mod layered {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_samplerless_texture_functions : require
        layout(binding = 2) uniform texture2DArray layers;
        void main() { vec4 texel = texelFetch(layers, ivec3(0), 0); }
    " }
}

#[derive(ShaderSet)]
#[inlay(matches = layered::entry::MAIN)]
struct Layered {
    #[inlay(image = "2d_array")]
    layers: wgpu::TextureView,
}

#[test]
fn a_view_of_another_dimension_is_an_error_that_names_the_field() {
    validated(|validation| {
        let gpu = Gpu::open(wgpu::Features::empty(), validation)?;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let create = |dimension| {
            let layers = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                ..Default::default()
            });
            Set::new(&gpu.device, &Layered { layers }).map(drop)
        };
        assert_refused(
            create(wgpu::TextureViewDimension::D2),
            &["`Layered`", "`layers` is binding 2", "D2Array"],
        );
        Ok(create(wgpu::TextureViewDimension::D2Array)?)
    });
}
