use super::*;
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, GraphicsPipeline, Set};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu, depth_test};
use wgpu::{BufferUsages as Usages, Features};

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Plans {
    draws: BlockBuffer<plan::Draws>,
}

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Limits {
    #[inlay(rename = "Limit", dynamic)]
    limit: BlockBuffer<u32>,
}

fn create<S: spirv_inlay::SetList>(
    gpu: &Gpu,
    pipeline: &Pipeline<S>,
) -> Result<GraphicsPipeline<S>> {
    let finish =
        |rest: &mut wgpu::RenderPipelineDescriptor| rest.depth_stencil = Some(depth_test());
    Ok(GraphicsPipeline::new(
        &gpu.device,
        pipeline,
        &[Some(COLOR.into())],
        finish,
    )?)
}

fn quarters_of(
    gpu: &Gpu,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<()>,
) -> Result<[[u8; 4]; 4]> {
    let picture = gpu.render([64, 2], [0.0; 4], draw)?;
    Ok([1, 17, 33, 49].map(|x| picture.get(x, 0)))
}

#[test]
fn commands_and_vertices_come_from_one_pool() {
    const PLANNING: Pipeline<(Plans, Limits)> = Pipeline::compute(PLAN);
    // No stage uses the set.
    const DRAWING: Pipeline<Limits> = Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);
    validated(|validation| {
        let gpu = Gpu::open(Features::MULTI_DRAW_INDIRECT_COUNT, validation)?;
        let (device, queue) = (&gpu.device, &gpu.queue);
        let usage = Usages::STORAGE
            | Usages::INDIRECT
            | Usages::VERTEX
            | Usages::COPY_DST
            | Usages::COPY_SRC;
        let pool = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 1024,
            usage,
            mapped_at_creation: false,
        });
        let draws = BlockBuffer::<plan::Draws>::wrap(pool.slice(256..336))?;
        let corners = BlockBuffer::<[Corner]>::wrap(pool.slice(512..608))?;
        corners.write(queue, &CORNERS)?;
        let limit = BlockBuffer::<u32>::zeroed(device, 3);
        limit.write_at(queue, 2, &2)?;
        let plans = Set::new(
            device,
            &Plans {
                draws: draws.clone(),
            },
        )?;
        let limits = Set::new(
            device,
            &Limits {
                limit: limit.clone(),
            },
        )?;

        // wgpu does not let one pass write a buffer and take its command from it.
        let groups = BlockBuffer::from_value(device, &THREE_GROUPS.groups);
        let planning = ComputePipeline::new(device, &PLANNING)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for wrong in [1, limit.offset_of(3)] {
            let sets = (&plans, &limits.with_offsets([wrong]));
            assert_refused(
                planning.bind(&mut pass, sets, &()),
                &["`Limits::limit`", &format!("offset {wrong},"), "offset_of"],
            );
        }
        let last = limits.with_offsets([limit.offset_of(2)]);
        planning.dispatch_indirect(&mut pass, (&plans, &last), &(), &groups)?;
        drop(pass);
        queue.submit([encoder.finish()]);
        assert_eq!(draws.read(device, queue)?.count, 2);

        let (drawing, count) = (create(&gpu, &DRAWING)?, draws.member(|it| &it.count)?);
        for drawn in [3, 2, 1] {
            let pixels = quarters_of(&gpu, |pass| {
                drawing.bind(pass, &limits, &())?;
                drawing.bind_set(pass, &last)?;
                assert_refused(drawing.set_vertices(pass, &draws), &["Command`", "Corner"]);
                drawing.set_vertices(pass, &corners)?;
                Ok(match drawn {
                    3 => drawing.draw_indirect(pass, &draws.array()),
                    2 => drawing.draw_indirect_count(pass, &draws.array(), &count),
                    _ => drawing.draw_indirect(pass, &draws.range(0..1)?),
                }?)
            })?;
            assert_eq!(pixels, quarters(drawn));
        }
        Ok(())
    });
}

/// With WebGPU's names, and a further member.
#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
struct Indexed {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
    lod: u32,
}

#[test]
fn commands_with_further_members_are_drawn_at_their_stride() {
    validated(|validation| {
        let gpu = Gpu::open(Features::MULTI_DRAW_INDIRECT_COUNT, validation)?;
        let (device, drawing) = (&gpu.device, create(&gpu, &DRAWING)?);
        let command = |first_index| Indexed {
            index_count: 3,
            instance_count: 1,
            first_index,
            lod: 99,
            ..Indexed::zeroed()
        };
        let commands = BlockBuffer::<[Indexed]>::from_slice(device, &[0, 3].map(command));
        let indices = BlockBuffer::<[u16]>::from_slice(device, &[0, 1, 2, 3, 4, 5, 6]);
        let (corners, count) = (
            BlockBuffer::<[Corner]>::from_slice(device, &CORNERS),
            BlockBuffer::from_value(device, &1),
        );
        let pixels = quarters_of(&gpu, |pass| {
            drawing.bind(pass, (), &())?;
            drawing.set_vertices(pass, &corners)?;
            pass.set_index_buffer(indices.elements(), wgpu::IndexFormat::Uint16);
            assert_refused(
                drawing.draw_indexed_indirect_count(pass, &commands, &count),
                &["stride of 24", "only 20"],
            );
            drawing.draw_indexed_indirect(pass, &commands.range(0..0)?)?;
            Ok(drawing.draw_indexed_indirect(pass, &commands)?)
        })?;
        assert_eq!(pixels, quarters(2));
        Ok(())
    });
}

#[test]
fn a_header_is_not_fed_to_the_vertex_stage() -> Result<()> {
    mod tint {
        spirv_inlay::shader! { lang: "wgsl", src: "
            struct Item { tint: vec4f }
            struct Items { count: u32, all: array<Item> }
            @group(0) @binding(0) var<storage, read_write> items: Items;
            @compute @workgroup_size(1) fn fill() { items.all[items.count].tint = vec4f(1.0); }
            struct V { @builtin(position) at: vec4f, @location(0) tint: vec4f }
            @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) tint: vec4f) -> V {
                return V(vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0), tint);
            }
            @fragment fn fs(v: V) -> @location(0) vec4f { return v.tint; }
        " }
    }
    const TINTING: Pipeline = Pipeline::graphics(
        Program::link(&[tint::entry::VS, tint::entry::FS]),
        &[VertexBuffer::per_instance::<tint::Item>()],
        &[Target::FLOAT],
    );
    let gpu = Gpu::open(Features::empty(), None)?;
    let (pipeline, yellow) = (
        create(&gpu, &TINTING)?,
        tint::Item {
            tint: [1.0, 1.0, 0.0, 1.0],
        },
    );
    let items = BlockBuffer::from_header(
        &gpu.device,
        &spirv_inlay::pack!(tint::Items { count: 1 }),
        &[yellow],
    );
    for is_typed in [true, false] {
        let pixels = quarters_of(&gpu, |pass| {
            pipeline.bind(pass, (), &())?;
            match is_typed {
                true => pipeline.set_vertices(pass, &items)?,
                false => pass.set_vertex_buffer(0, items.elements()),
            }
            pass.draw(0..3, 0..1);
            Ok(())
        })?;
        assert_eq!(pixels, [[255, 255, 0, 255]; 4]);
    }
    Ok(())
}

#[test]
fn a_bundle_takes_a_pipeline_and_its_vertices() -> Result<()> {
    let gpu = Gpu::open(Features::empty(), None)?;
    let (drawing, corners) = (
        create(&gpu, &DRAWING)?,
        BlockBuffer::<[Corner]>::from_slice(&gpu.device, &CORNERS),
    );
    let depth = wgpu::RenderBundleDepthStencil {
        format: depth_test().format,
        depth_read_only: false,
        stencil_read_only: true,
    };
    let mut bundle =
        gpu.device
            .create_render_bundle_encoder(&wgpu::RenderBundleEncoderDescriptor {
                color_formats: &[Some(COLOR)],
                depth_stencil: Some(depth),
                sample_count: 1,
                ..Default::default()
            });
    drawing.bind(&mut bundle, (), &())?;
    drawing.set_vertices(&mut bundle, &corners)?;
    bundle.draw(0..9, 0..1);
    let bundle = bundle.finish(&Default::default());
    let pixels = quarters_of(&gpu, |pass| {
        pass.execute_bundles([&bundle]);
        Ok(())
    })?;
    assert_eq!(pixels, quarters(3));
    Ok(())
}
