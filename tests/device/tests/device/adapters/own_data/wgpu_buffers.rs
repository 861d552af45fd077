//! `BlockBuffer` as a slice, a bare value and a range of a pool.

use super::*;
use glam::{Mat4, Vec3};
use spirv_inlay::Padded;
use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::{BufferUsages as Usages, Features};

mod turn {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform Matrix { mat4 matrix; };
        layout(binding = 1) readonly buffer Before { vec3 before[]; };
        layout(binding = 2) buffer After { vec3 after[]; };
        void main() {
            for (int i = 0; i < before.length(); i++) after[i] = (matrix * vec4(before[i], 1)).xyz;
        }
    " }
}

type Points = BlockBuffer<[Padded<[f32; 3], 1>]>;

#[derive(ShaderSet)]
#[inlay(matches = turn::entry::MAIN)]
struct Step {
    matrix: BlockBuffer<Mat4>,
    before: Points,
    after: Points,
}

fn pool(gpu: &Gpu, usage: Usages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 1024,
        usage,
        mapped_at_creation: false,
    })
}

fn step(gpu: &Gpu, before: &Points, after: &Points) -> Result<()> {
    const TURNING: Pipeline<Step> = Pipeline::compute(Program::link(&[turn::entry::MAIN]));
    let matrix = BlockBuffer::from_value(&gpu.device, &Mat4::from_translation(Vec3::X));
    let set = Set::new(
        &gpu.device,
        &Step {
            matrix,
            before: before.clone(),
            after: after.clone(),
        },
    )?;
    Ok(ComputePipeline::new(&gpu.device, &TURNING)?.submit(
        &gpu.device,
        &gpu.queue,
        &set,
        &(),
        [1; 3],
    )?)
}

fn plain(points: Vec<Padded<[f32; 3], 1>>) -> Vec<[f32; 3]> {
    points.iter().map(|it| **it).collect()
}

#[test]
fn two_slices_change_places_and_the_pool_around_one_stays() {
    validated(|validation| {
        let gpu = Gpu::open(Features::empty(), validation)?;
        let (device, queue) = (&gpu.device, &gpu.queue);
        let pool = pool(&gpu, Usages::STORAGE | Usages::COPY_SRC | Usages::COPY_DST);
        queue.write_buffer(&pool, 0, &[7; 1024]);
        let (own, pooled) = (
            Points::from_slice(device, &[Vec3::Y, Vec3::Z]),
            Points::wrap(pool.slice(256..288))?,
        );
        step(&gpu, &own, &pooled)?;
        pooled.write_at(queue, 1, &Vec3::splat(5.0))?;
        step(&gpu, &pooled, &own)?;
        let before = own.read_async(device, queue);
        own.write(queue, &pooled.read(device, queue)?)?;
        assert_eq!(
            plain(pollster::block_on(before)?),
            [[2.0, 1.0, 0.0], [6.0, 5.0, 5.0]]
        );
        assert_eq!(plain(own.read(device, queue)?), [[1.0, 1.0, 0.0], [5.0; 3]]);
        let all = gpu.read(&pool)?;
        assert!(all[..256].iter().chain(&all[288..]).all(|byte| *byte == 7));
        assert_eq!(
            (
                pooled.slice(..).offset(),
                pooled.size(),
                pooled.element_count()
            ),
            (256, 32, 2)
        );
        Ok(())
    });
}

#[test]
fn an_empty_slice_is_bound_and_read() -> Result<()> {
    let gpu = Gpu::open(Features::empty(), None)?;
    let (empty, after) = (
        Points::from_slice::<Vec3>(&gpu.device, &[]),
        Points::zeroed(&gpu.device, 0),
    );
    step(&gpu, &empty, &after)?;
    assert!(after.read(&gpu.device, &gpu.queue)?.is_empty());
    assert_refused(
        after.write_at(&gpu.queue, 0, &Vec3::X),
        &["ends at byte 16", "has 0"],
    );
    Ok(())
}

#[test]
fn a_wrong_range_is_refused_with_its_numbers() -> Result<()> {
    let gpu = Gpu::with_limits(Features::empty(), Default::default())?;
    let (pool, good) = (pool(&gpu, Usages::STORAGE), Points::zeroed(&gpu.device, 2));
    assert_refused(
        Points::wrap(pool.slice(256..296)),
        &["40 bytes", "elements of 16", "32 or 48"],
    );
    assert_refused(
        Points::wrap(pool.slice(4..36)),
        &["byte 4", "multiple of 32"],
    );
    assert_refused(
        BlockBuffer::<Mat4>::wrap(pool.slice(..32)),
        &["32 bytes", "needs 64"],
    );
    let near = Points::wrap(pool.slice(64..96))?;
    assert_refused(
        step(&gpu, &near, &good),
        &["`Step::before` starts at byte 64", "multiples of 256"],
    );
    assert_refused(
        step(&gpu, &good.range(0..0)?, &good),
        &["`Step::before` is a range of 0 bytes"],
    );
    assert_refused(near.read(&gpu.device, &gpu.queue), &["COPY_SRC"]);
    assert_refused(near.write_at(&gpu.queue, 0, &Vec3::X), &["COPY_DST"]);
    assert_refused(good.range(1..3), &["2 elements", "1..3"]);
    Ok(())
}

#[test]
fn narrow_elements_keep_their_neighbours() -> Result<()> {
    let gpu = Gpu::open(Features::empty(), None)?;
    let (device, queue) = (&gpu.device, &gpu.queue);
    let numbers = BlockBuffer::<[u16]>::from_slice(device, &[1, 2, 3]);
    assert_refused(
        numbers.write_at(queue, 0, &9),
        &["bytes 0 to 2", "whole words"],
    );
    numbers.write_at(queue, 2, &9)?;
    assert_eq!(numbers.read(device, queue)?, [1, 2, 9]);
    assert_eq!(numbers.range(1..2)?.read(device, queue)?, [2]);
    Ok(())
}

#[test]
fn a_wrapped_block_has_a_slot_at_every_256_bytes() -> Result<()> {
    let gpu = Gpu::open(Features::empty(), None)?;
    let pool = pool(&gpu, Usages::UNIFORM | Usages::COPY_DST | Usages::COPY_SRC);
    let slots = BlockBuffer::<u32>::wrap(pool.slice(256..768))?;
    slots.write(&gpu.queue, &5);
    slots.write_at(&gpu.queue, 1, &6)?;
    assert_refused(slots.write_at(&gpu.queue, 2, &7), &["byte 516", "has 512"]);
    let all = gpu.read(&pool)?;
    assert_eq!((all[256], all[512], slots.offset_of(1)), (5, 6, 256));
    assert_eq!(
        pollster::block_on(slots.read_async(&gpu.device, &gpu.queue))?,
        5
    );
    Ok(())
}
