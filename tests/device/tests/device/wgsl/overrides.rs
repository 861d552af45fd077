//! Every adapter gives an override the same value, or says that it cannot.

use cs::entry::{HALVED, PLAIN, SEEDED, SIZED};
use cs::{Seen, Specialization};
use spirv_inlay::{
    EntryPoint, Pipeline, Program, ShaderSet, ShaderStruct, ash_0_38, vulkano_0_35, wgpu_31,
};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::{Result, setup};

mod cs {
    spirv_inlay::shader! { path: "overrides.wgsl" }
}

/// Each dispatches for this many, so that the host's idea of the workgroup size shows.
const INVOCATIONS: [u32; 3] = [13, 1, 1];

fn on_wgpu(entry: EntryPoint<'_>) -> Result<Seen> {
    #[derive(ShaderSet)]
    #[inlay(matches = PLAIN)]
    struct Job {
        seen: wgpu_31::BlockBuffer<Seen>,
    }
    let job: Pipeline<Job> = Pipeline::compute(Program::link(&[PLAIN]));
    let gpu = setup::wgpu::Gpu::open(wgpu_31::required_features(&entry), None)?;
    let (device, queue) = (&gpu.device, &gpu.queue);
    let pipeline = wgpu_31::ComputePipeline::new(device, &job.with(entry)?)?;
    let seen = wgpu_31::BlockBuffer::new(
        device,
        cs::bindings::SEEN,
        &Seen::ZERO,
        wgpu::BufferUsages::COPY_SRC,
    );
    let job = Job { seen };
    pipeline.submit(
        device,
        queue,
        &wgpu_31::Set::new(device, &job)?,
        &(),
        INVOCATIONS,
    )?;
    Ok(job.seen.read(device, queue)?)
}

fn on_ash(entry: EntryPoint<'_>) -> Result<Seen> {
    #[derive(ShaderSet)]
    #[inlay(matches = PLAIN)]
    struct Job {
        seen: ash_0_38::BufferRange<Seen>,
    }
    let job: Pipeline<Job> = Pipeline::compute(Program::link(&[PLAIN]));
    let run = |gpu: &setup::ash::Gpu| -> Result<Seen> {
        let arena = setup::ash::Arena::new(gpu);
        let pipeline = arena.compute(&job.with(entry)?)?;
        let buffer = arena.buffer(
            ash::vk::BufferUsageFlags::STORAGE_BUFFER,
            &[0; size_of::<Seen>()],
        )?;
        let set = arena.set(&Job {
            seen: buffer.holding(),
        })?;
        // SAFETY: every object is of this device.
        unsafe {
            gpu.submit(|commands| {
                Ok(pipeline.dispatch(&gpu.device, commands, &set, &(), INVOCATIONS)?)
            })?
        };
        Ok(bytemuck::pod_read_unaligned(&buffer.read()))
    };
    validated(|validation| Ok(run(&setup::ash::Gpu::for_shaders(&[entry], validation)?)))
}

fn on_vulkano(entry: EntryPoint<'_>) -> Result<Seen> {
    use setup::vulkano::{Gpu, host_memory, usage};
    use vulkano::buffer::{Buffer, BufferUsage, Subbuffer};
    #[derive(ShaderSet)]
    #[inlay(matches = PLAIN)]
    struct Job {
        seen: Subbuffer<Seen>,
    }
    let job: Pipeline<Job> = Pipeline::compute(Program::link(&[PLAIN]));
    let run = |gpu: &Gpu| -> Result<Seen> {
        let pipeline =
            vulkano_0_35::ComputePipeline::new(gpu.device.clone(), None, &job.with(entry)?)?;
        let storage = usage(BufferUsage::STORAGE_BUFFER);
        let job = Job {
            seen: Buffer::from_data(gpu.memory.clone(), storage, host_memory(), Seen::ZERO)?,
        };
        let set = vulkano_0_35::SetPool::new(gpu.descriptors.clone())?.create_set(&job)?;
        let mut commands = gpu.record()?;
        // SAFETY: the shader writes only its one block.
        unsafe { pipeline.dispatch(&mut commands, &set, &(), INVOCATIONS)? };
        gpu.submit(commands)?;
        Ok(*job.seen.read()?)
    };
    validated(|validation| Ok(run(&Gpu::open(validation)?)))
}

const VULKAN: [fn(EntryPoint<'_>) -> Result<Seen>; 2] = [on_ash, on_vulkano];

#[track_caller]
fn all_see(entry: EntryPoint<'_>, expected: Seen) {
    assert_eq!(on_wgpu(entry).unwrap(), expected);
    assert_eq!(VULKAN.map(|run| run(entry).unwrap()), [expected; 2]);
}

const DEFAULTS: Seen = Seen {
    width: 2,
    depth: -3,
    area: 6,
    gain: 0.5,
    flipped: 0,
    extra: 0,
    invocations: 14 * 6,
};

#[test]
fn defaults_hold_and_follow_the_overrides_that_are_set() {
    all_see(PLAIN, DEFAULTS);
    let values = Specialization::new()
        .with_width(5)
        .with_depth(-2)
        .with_gain(-1.0e-7)
        .with_flipped(true);
    let expected = Seen {
        width: 5,
        depth: -2,
        area: 10,
        gain: -1.0e-7,
        flipped: 1,
        extra: 0,
        invocations: 15 * 10,
    };
    assert_eq!(values.workgroup_size(PLAIN), [5, 10, 1]);
    all_see(values.specialize(PLAIN).unwrap(), expected);

    // Also at its old default, an override that is set follows no other.
    for area in [6, 7] {
        let values = values.with_area(area).with_depth(i32::MIN);
        let expected = Seen {
            area,
            depth: i32::MIN,
            invocations: 15 * area,
            ..expected
        };
        all_see(
            values.with_abs_depth(0).specialize(PLAIN).unwrap(),
            expected,
        );
    }
}

#[test]
fn one_without_a_default_must_be_set_where_it_is_used() {
    for run in [on_wgpu, on_ash, on_vulkano] {
        let error = format!("{:?}", run(SEEDED).unwrap_err());
        assert!(
            error.contains(
                "`seed` in overrides.wgsl has no default and is not set, but `seeded` uses it"
            ),
            "{error}"
        );
    }
    let values = Specialization::new().with_seed(u32::MAX);
    all_see(
        values.specialize(SEEDED).unwrap(),
        Seen {
            extra: u32::MAX,
            invocations: 15,
            ..DEFAULTS
        },
    );
}

#[test]
fn what_vulkan_cannot_specialize_works_on_wgpu_alone() {
    let (values, single) = (
        Specialization::new().with_slots(9).with_gain(3.0),
        Seen {
            invocations: 13,
            ..DEFAULTS
        },
    );
    all_see(
        SIZED,
        Seen {
            extra: 407,
            ..single
        },
    );
    all_see(
        HALVED,
        Seen {
            gain: 0.25,
            ..single
        },
    );
    for (entry, expected, reason) in [
        (
            SIZED,
            Seen {
                extra: 907,
                gain: 3.0,
                ..single
            },
            "`slots` in overrides.wgsl sizes an array",
        ),
        (
            HALVED,
            Seen {
                gain: 1.5,
                ..single
            },
            "`gain` in overrides.wgsl decides the default of `half_gain`",
        ),
    ] {
        let entry = values.specialize(entry).unwrap();
        assert_eq!(on_wgpu(entry).unwrap(), expected);
        for error in VULKAN.map(|run| format!("{:?}", run(entry).unwrap_err())) {
            assert!(
                error.contains(&format!("{reason}, so it cannot be specialized on Vulkan")),
                "{error}"
            );
        }
    }
}

#[test]
fn wgsl_has_no_infinity() {
    let values = Specialization::new().with_gain(f32::INFINITY);
    let error = on_wgpu(values.specialize(PLAIN).unwrap())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("`gain` in overrides.wgsl is set to infinity or NaN"),
        "{error}"
    );
}
