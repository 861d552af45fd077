use super::super::pipelines::allocations;
use super::*;
use ash::vk::{self, BufferUsageFlags as Usage, ImageUsageFlags};
use spirv_inlay::AsDescriptor;
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay_device_tests::{Arena, Device};
use spirv_inlay_examples::Result;
use std::rc::Rc;

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Plans {
    draws: BufferRange<plan::Draws>,
}

#[derive(ShaderSet)]
#[inlay(matches = PLAN)]
struct Limits {
    #[inlay(rename = "Limit")]
    limit: BufferRange<u32>,
}

#[test]
fn commands_and_vertices_come_from_one_pool_without_allocating() -> Result<()> {
    const PLANNING: Pipeline<(Plans, Limits)> = Pipeline::compute(PLAN);
    // No stage uses the set.
    const DRAWING: Pipeline<Plans> = Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);
    let device = Device::open();
    let (gpu, arena, format) = (
        device.gpu(),
        Arena::new(device.gpu()),
        vk::Format::R8G8B8A8_UNORM,
    );
    let mut bytes = [0; 1024];
    bytes[0] = 2;
    bytes[256..272].copy_from_slice(bytemuck::bytes_of(&THREE_GROUPS));
    bytes[512..608].copy_from_slice(bytemuck::bytes_of(&CORNERS));
    let usage = Usage::STORAGE_BUFFER
        | Usage::UNIFORM_BUFFER
        | Usage::INDIRECT_BUFFER
        | Usage::VERTEX_BUFFER;
    let pool = arena.buffer(usage, &bytes)?.raw;
    let draws = BufferRange::<plan::Draws>::with_elements(pool, 256, 4);
    let corners = BufferRange::<[Corner]>::with_elements(pool, 512, 12);
    let (groups, count) = (
        draws.member(|it| &it.groups)?,
        draws.member(|it| &it.count)?,
    );
    let (plans, limits) = (
        arena.set(&Plans { draws })?,
        arena.set(&Limits {
            limit: BufferRange::block(pool, 0),
        })?,
    );
    let (planning, drawing) = (
        arena.compute(&PLANNING)?,
        arena.graphics(&DRAWING, &[format])?,
    );
    let target = arena.image(
        [64, 2],
        format,
        ImageUsageFlags::COLOR_ATTACHMENT | ImageUsageFlags::TRANSFER_SRC,
    )?;

    let raw = &gpu.device;
    // SAFETY: all objects are of this device, and each submission waits for the one before it.
    unsafe {
        gpu.submit(|cmd| {
            Ok(planning.dispatch_indirect(raw, cmd, (&plans, &limits), &(), &groups)?)
        })?;
        for drawn in [3, 2, 1] {
            arena.render(&[(target, [0.0; 4])], |cmd| {
                let record = || -> Result<()> {
                    drawing.bind(raw, cmd, &plans, &())?;
                    drawing.bind_set(raw, cmd, &plans)?;
                    drawing.set_vertices(raw, cmd, &corners)?;
                    Ok(match drawn {
                        3 => drawing.draw_indirect(raw, cmd, &draws.array()),
                        2 => drawing.draw_indirect_count(raw, cmd, &draws.array(), &count),
                        _ => drawing.draw_indirect(raw, cmd, &draws.range(0..1)?),
                    }?)
                };
                assert_eq!(allocations(|| record().unwrap()), 0);
                let whole = BufferRange::<[plan::Command]>::whole(pool);
                assert_refused(drawing.draw_indirect(raw, cmd, &whole), &["with_elements"]);
                assert_refused(
                    drawing.set_vertices(raw, cmd, &draws),
                    &["Command`", "Corner"],
                );
                Ok(())
            })?;
            let picture = arena.download(target)?;
            assert_eq!([1, 17, 33, 49].map(|x| picture.get(x, 0)), quarters(drawn));
        }
    }
    assert_refused(draws.range(3..5), &["80 bytes", "3..5"]);
    Ok(())
}

struct Slot(vk::Buffer, u64);

impl AsDescriptor for Slot {
    type Descriptor = BufferRange<u32>;

    fn as_descriptor(&self) -> BufferRange<u32> {
        BufferRange::block(self.0, 256 * self.1)
    }
}

#[derive(ShaderSet)]
#[inlay(matches = ADD)]
struct Cells {
    cells: [Rc<Slot>; 2],
}

#[test]
fn one_of_the_engines_own_handles_is_replaced_alone() -> Result<()> {
    const ADDING: Pipeline<Cells> = Pipeline::compute(ADD);
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let pool = arena.buffer(
        Usage::STORAGE_BUFFER,
        bytemuck::cast_slice(&[1_u32, 20, 300].map(|it| [it; 64])),
    )?;
    let (pipeline, raw, cells) = (arena.compute(&ADDING)?, &gpu.device, add::bindings::CELLS);
    let set = arena.set(&Cells {
        cells: [0, 1].map(|at| Rc::new(Slot(pool.raw, at))),
    })?;
    // SAFETY: all objects are of this device, and the set is written between submissions.
    unsafe {
        let run = || gpu.submit(|cmd| Ok(pipeline.dispatch(raw, cmd, &set, &(), [1; 3])?));
        run()?;
        set.write_at(raw, cells, 1, &Slot(pool.raw, 2))?;
        run()?;
        assert_refused(
            set.write_at(raw, cells, 2, &Slot(pool.raw, 2)),
            &["2 elements", "index 2"],
        );
        let other = BufferRange::<f32>::block(pool.raw, 0);
        assert_refused(
            set.write_at(raw, cells, 1, &other),
            &["`Cells::cells`", "BufferRange<f32>"],
        );
        assert_refused(
            set.write_at(raw, plan::bindings::LIMIT, 1, &other),
            &["no field for `Limit`"],
        );
    }
    assert_eq!(pool.read()[..4], 321_u32.to_le_bytes());
    Ok(())
}
