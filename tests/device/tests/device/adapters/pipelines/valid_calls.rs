//! ash and vulkano either refuse, or make a call that the validation layer passes.

use super::super::assert_refused;
use ash::vk::{self, BufferUsageFlags as Usage};
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Pipeline, Program, ShaderSet, Target};
use spirv_inlay_device_tests::{Arena, Device, create_shaders, validated};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{COLOR, Gpu, Instance};

spirv_inlay::shader! { vulkan_version: "1.2", shaders: {
    vs: { stage: "vertex", src: "#version 450\nvoid main() { gl_Position = vec4(0); }" },
    fs: { stage: "fragment", src: "#version 450\nlayout(location = 1) out vec4 color; void main() { color = vec4(1); }" },
    sized: { stage: "compute", src: "
        #version 450
        layout(constant_id = 0) const uint LEN = 2;
        layout(binding = 0) buffer Table { uint items[LEN]; } table;
        layout(binding = 1) uniform Step { uvec4 value; } step;
        layout(binding = 2) uniform texture2D spare;
        void main() { table.items[LEN - 1] = step.value.x; }
    " },
} }

#[derive(ShaderSet)]
#[inlay(matches = sized::entry::MAIN)]
struct Job {
    table: BufferRange<sized::Table>,
    #[inlay(dynamic)]
    step: BufferRange<sized::Step>,
}

const FOUR: sized::Specialization = sized::Specialization::new().with_len(4);
const FILLING: Pipeline<Job> = Pipeline::compute(Program::link(&[sized::entry::MAIN]));

#[test]
fn an_unused_target_needs_no_independent_blend() {
    const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
    const DRAWING: Pipeline = Pipeline::graphics(DRAW, &[], &[Target::UNUSED, Target::FLOAT]);
    validated(|validation| {
        let mut rendering = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
        // SAFETY: the info borrows what is alive.
        let bare = unsafe {
            Gpu::new(
                Instance::new(validation)?,
                vk::DeviceCreateInfo::default().push_next(&mut rendering),
            )?
        };
        Arena::new(&bare).graphics(&DRAWING, &[vk::Format::UNDEFINED, COLOR])?;
        // Debian 12's layer warns that the absent attachment is not written.
        let messages = validation.unwrap().take();
        assert!(
            messages
                .iter()
                .all(|it| it.contains("Attachment 0 not written")),
            "{messages:?}"
        );
        let required = Gpu::for_shaders(&Vec::from_iter(DRAW.entries()), validation)?;
        Arena::new(&required).graphics(&DRAWING, &[COLOR, COLOR])?;
        Ok(())
    });
}

#[test]
fn a_module_lists_no_unused_resource_and_no_specialized_length() -> Result<()> {
    create_shaders(
        Device::open().gpu(),
        &[sized::entry::MAIN, FOUR.specialize(sized::entry::MAIN)?],
    )
}

#[test]
fn ranges_and_workgroup_counts_are_checked() -> Result<()> {
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let table = arena.buffer(Usage::STORAGE_BUFFER, &[0; 16])?;
    let steps = arena.buffer(
        Usage::UNIFORM_BUFFER,
        bytemuck::cast_slice(&[[1_u32; 64], [2; 64]]),
    )?;
    let pipeline = arena.compute(&FILLING.specialized(&FOUR))?;
    let run = |table, invocations| {
        let set = arena
            .set(&Job {
                table,
                step: BufferRange::whole(steps.raw),
            })?
            .with_offsets([256]);
        // SAFETY: all objects are of this device.
        unsafe {
            gpu.submit(|commands| {
                Ok(pipeline.dispatch(&gpu.device, commands, &set, &(), [invocations, 1, 1])?)
            })
        }
    };
    let elements = |len| BufferRange::with_elements(table.raw, 0, len);

    assert_refused(
        run(BufferRange::block(table.raw, 0), 1),
        &["`Job::table`", "0 bytes", "with_elements"],
    );
    assert_refused(
        run(elements(3), 1),
        &["`Job::table` has 12 bytes", "at least 16"],
    );
    assert_refused(
        run(elements(4), 65_536),
        &["65536 workgroups", "with_limits"],
    );
    run(elements(4), 1)?;
    assert_eq!(
        bytemuck::pod_collect_to_vec::<u8, u32>(&table.read()),
        [0, 0, 0, 2]
    );
    Ok(())
}

/// vulkano gives every dynamic binding the first one's offset when it works out what a command touches.
#[cfg(feature = "vulkano")]
#[test]
fn vulkano_locks_the_bytes_that_each_dynamic_field_reaches() {
    use spirv_inlay::vulkano_0_35::{ComputePipeline, SetPool};
    use spirv_inlay_examples::setup::vulkano::{Gpu, host_memory, usage};
    use vulkano::buffer::{Buffer, BufferUsage, Subbuffer};
    use vulkano::command_buffer::PrimaryCommandBufferAbstract;
    use vulkano::sync::GpuFuture;

    mod copy {
        spirv_inlay::shader! { stage: "compute", src: "
            #version 450
            layout(binding = 0) buffer From { uint value; } from;
            layout(binding = 1) buffer To { uint value; } to;
            void main() { to.value = from.value; }
        " }
    }
    #[derive(ShaderSet)]
    #[inlay(matches = copy::entry::MAIN)]
    struct Ends {
        #[inlay(dynamic)]
        from: Subbuffer<copy::From>,
        #[inlay(dynamic)]
        to: Subbuffer<copy::To>,
    }
    const COPYING: Pipeline<Ends> = Pipeline::compute(Program::link(&[copy::entry::MAIN]));

    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let filled = |value: u32| {
            Buffer::from_iter(
                gpu.memory.clone(),
                usage(BufferUsage::STORAGE_BUFFER),
                host_memory(),
                [value; 128],
            )
        };
        let (from, to) = (filled(7)?, filled(0)?);
        let ends = Ends {
            from: from.slice(..1).reinterpret(),
            to: to.clone().slice(..1).reinterpret(),
        };
        let set = SetPool::new(gpu.descriptors.clone())?.create_set(&ends)?;
        let mut commands = gpu.record()?;
        let pipeline = ComputePipeline::new(gpu.device.clone(), None, &COPYING)?;
        // SAFETY: both buffers reach past their offsets.
        unsafe { pipeline.dispatch(&mut commands, &set.with_offsets([0, 256]), &(), [1; 3])? };

        let running = commands
            .build()?
            .execute(gpu.queue.clone())?
            .then_signal_fence_and_flush()?;
        let written = to.index(64);
        assert!(
            written.read().is_err(),
            "the host may read what the device is writing"
        );
        running.wait(None)?;
        assert_eq!(*written.read()?, 7);
        Ok(())
    });
}
