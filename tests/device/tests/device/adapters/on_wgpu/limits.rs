//! A pipeline fits the limits that plain wgpu meets, and past them there is an error and no panic.

use crate::adapters::assert_refused;
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, GraphicsPipeline, Layout, Set};
use spirv_inlay::{Pipeline, Program, ShaderSet, Target};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu, depth_test};
use wgpu::{BufferUsages, Features, Limits};

spirv_inlay::shader! { lang: "wgsl", src: "
    struct List { count: u32, items: array<vec4f> }
    struct Wide { a: mat4x4f, b: mat4x4f }
    @group(0) @binding(0) var<storage> a: vec4f;
    @group(0) @binding(1) var<storage> b: vec4f;
    @group(0) @binding(2) var<storage> c: vec4f;
    @group(0) @binding(3) var<storage> d: vec4f;
    @group(1) @binding(0) var<storage> e: vec4f;
    @group(2) @binding(0) var<storage, read_write> list: List;
    @group(3) @binding(0) var one: texture_2d<f32>;
    @group(3) @binding(1) var two: texture_2d<f32>;
    @group(3) @binding(2) var sharp: sampler;
    @group(3) @binding(3) var soft: sampler;
    var<immediate> few: vec4f;
    var<immediate> many: Wide;

    @vertex fn place(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(f32(i & 1u) * 4 - 1, f32(i >> 1u) * 4 - 1, 0, 1) + (a + b + c) * 0;
    }
    @fragment fn paint() -> @location(0) vec4f { return d + e; }
    @compute @workgroup_size(1) fn append() { list.items[0].x = 1; }
    @compute @workgroup_size(1) fn twice() {
        _ = textureSampleLevel(one, sharp, vec2f(), 0) + textureSampleLevel(one, soft, vec2f(), 0);
        _ = textureLoad(two, vec2u(), 0);
    }
    @compute @workgroup_size(1) fn small() { _ = few.w; }
    @compute @workgroup_size(1) fn large() { _ = many.b[3].w; }
" }

fn limited(change: impl FnOnce(&mut Limits)) -> Gpu {
    let mut limits = Limits::downlevel_defaults();
    change(&mut limits);
    Gpu::with_limits(Features::IMMEDIATES, limits).unwrap()
}

#[test]
fn a_binding_counts_only_for_the_stages_that_use_it() -> Result<()> {
    const DRAW: Program = Program::link(&[entry::PLACE, entry::PAINT]);
    #[derive(ShaderSet)]
    #[inlay(matches = DRAW)]
    struct First {
        a: BlockBuffer<A>,
        b: BlockBuffer<B>,
        c: BlockBuffer<C>,
        d: BlockBuffer<D>,
    }
    #[derive(ShaderSet)]
    #[inlay(matches = DRAW)]
    struct Second {
        e: BlockBuffer<E>,
    }
    const DRAWING: Pipeline<(First, Second)> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);

    // At 3 one set alone would be too much, and at 4 only both together.
    for most in [3, 4, 5] {
        let gpu = limited(|limits| {
            limits.max_storage_buffers_per_shader_stage = most;
            limits.max_storage_buffers_in_vertex_stage = most;
            limits.max_storage_buffers_in_fragment_stage = most;
        });
        let device = &gpu.device;
        macro_rules! buffer {
            ($binding:ident, $value:expr) => {
                BlockBuffer::new(
                    device,
                    bindings::$binding,
                    &bytemuck::cast::<[f32; 4], $binding>($value),
                    BufferUsages::empty(),
                )
            };
        }
        let (zero, red, blue) = ([0.0; 4], [1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0]);
        let first = First {
            a: buffer!(A, zero),
            b: buffer!(B, zero),
            c: buffer!(C, zero),
            d: buffer!(D, red),
        };
        let sets = (
            &Set::new(device, &first)?,
            &Set::new(
                device,
                &Second {
                    e: buffer!(E, blue),
                },
            )?,
        );
        let pipeline = GraphicsPipeline::new(device, &DRAWING, &[Some(COLOR.into())], |rest| {
            rest.depth_stencil = Some(depth_test());
        })?;
        let picture = gpu.render([64, 1], zero, |pass| {
            pipeline.bind(pass, sets, &())?;
            pass.draw(0..3, 0..1);
            Ok(())
        })?;
        assert_eq!(picture.get(0, 0), [255, 0, 255, 255]);
    }
    Ok(())
}

#[test]
fn immediates_are_those_of_the_entry_point() -> Result<()> {
    const SMALL: Pipeline<(), Few> = Pipeline::compute(Program::link(&[entry::SMALL]));
    const LARGE: Pipeline<(), Wide> = Pipeline::compute(Program::link(&[entry::LARGE]));
    assert_eq!(Layout::new(&entry::SMALL).immediate_size()?, 16);
    let gpu = limited(|limits| limits.max_immediate_size = 64);
    ComputePipeline::new(&gpu.device, &SMALL)?;
    assert_refused(
        ComputePipeline::new(&gpu.device, &LARGE),
        &["128", "max_immediate_size"],
    );
    Ok(())
}

#[test]
fn a_set_number_past_the_limit() {
    mod distant {
        spirv_inlay::shader! { lang: "wgsl", src: "
        @group(5) @binding(0) var far: texture_2d<f32>;
        @compute @workgroup_size(1) fn distant() { _ = textureLoad(far, vec2u(), 0); }
    " }
    }
    use distant::entry;
    #[derive(ShaderSet)]
    #[inlay(matches = entry::DISTANT)]
    struct Distant {
        far: wgpu::TextureView,
    }
    const DISTANT: Pipeline<Distant> = Pipeline::compute(Program::link(&[entry::DISTANT]));
    let (gpu, parts) = (limited(|_| {}), ["set 5", "`max_bind_groups` is 4"]);
    assert_refused(ComputePipeline::new(&gpu.device, &DISTANT), &parts);
    assert_refused(Layout::new(&entry::DISTANT).create(&gpu.device), &parts);
}

#[derive(ShaderSet)]
#[inlay(matches = entry::TWICE)]
struct Textures {
    one: wgpu::TextureView,
    two: wgpu::TextureView,
    sharp: wgpu::Sampler,
    soft: wgpu::Sampler,
}
const TWICE: Pipeline<Textures> = Pipeline::compute(Program::link(&[entry::TWICE]));

#[test]
fn more_textures_than_the_limit() {
    let gpu = limited(|limits| limits.max_sampled_textures_per_shader_stage = 1);
    let parts = ["max_sampled_textures_per_shader_stage"];
    assert_refused(ComputePipeline::new(&gpu.device, &TWICE), &parts);
    assert_refused(Layout::new(&entry::TWICE).create(&gpu.device), &parts);
}

#[test]
fn a_texture_with_two_samplers_on_gl() {
    let gpu = Gpu::open_gl(Features::IMMEDIATES).unwrap();
    assert_refused(
        ComputePipeline::new(&gpu.device, &TWICE),
        &["multiple samplers"],
    );
}

#[test]
fn too_many_workgroups_and_too_few_elements() -> Result<()> {
    #[derive(ShaderSet)]
    #[inlay(matches = entry::APPEND)]
    struct Job {
        list: BlockBuffer<List>,
    }
    const APPEND: Pipeline<Job> = Pipeline::compute(Program::link(&[entry::APPEND]));
    let Gpu { device, queue, .. } = &limited(|_| {});
    let pipeline = ComputePipeline::new(device, &APPEND)?;
    let submit = |items: &[[f32; 4]], invocations| {
        let list = BlockBuffer::with_elements(
            device,
            bindings::LIST,
            &bytemuck::Zeroable::zeroed(),
            items,
            BufferUsages::empty(),
        );
        pipeline.submit(
            device,
            queue,
            &Set::new(device, &Job { list })?,
            &(),
            [invocations, 1, 1],
        )
    };
    submit(&[[0.0; 4]], 65_535)?;
    assert_refused(submit(&[[0.0; 4]], 65_536), &["65536 workgroups", "65535"]);
    submit(&[], 1)?;
    let header = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 16,
        usage: BufferUsages::STORAGE,
        mapped_at_creation: false,
    });
    let list = BlockBuffer::wrap(header.slice(..))?;
    let set = Set::new(device, &Job { list })?;
    assert_refused(
        pipeline.submit(device, queue, &set, &(), [1; 3]),
        &["`Job::list` has 16 bytes", "at least 32"],
    );
    Ok(())
}
