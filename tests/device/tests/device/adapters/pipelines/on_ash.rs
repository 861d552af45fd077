use super::super::assert_refused;
use super::*;
use ash::vk::{self, BufferUsageFlags as Usage, ImageUsageFlags};
use spirv_inlay::ash_0_38::{BufferRange, SetLayout, StorageImage, image_format};
use spirv_inlay::{ImageFormat, Pipeline, ShaderSet};
use spirv_inlay_device_tests::{Arena, Device};
use spirv_inlay_examples::Result;

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Digits {
    #[inlay(dynamic)]
    hundreds: BufferRange<sum::Hundreds>,
    #[inlay(dynamic)]
    tens: BufferRange<sum::Tens>,
}

#[derive(ShaderSet)]
#[inlay(matches = SUM)]
struct Results {
    sums: BufferRange<sum::Sums>,
}

const SUMMING: Pipeline<(Results, Digits), sum::Push> = Pipeline::compute(SUM);

/// Each number at the start of 256 bytes, which every device can bind.
fn digits(arena: &Arena<'_>) -> Result<Digits> {
    let spaced = |numbers: [u32; 3]| {
        arena.buffer(
            Usage::UNIFORM_BUFFER,
            bytemuck::cast_slice(&numbers.map(|number| [number; 64])),
        )
    };
    Ok(Digits {
        hundreds: BufferRange::block(spaced([1, 2, 3])?.raw, 0),
        tens: BufferRange::block(spaced([4, 5, 6])?.raw, 0),
    })
}

#[test]
fn sets_offsets_and_pushes_reach_a_specialized_shader_without_allocating() -> Result<()> {
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let pipeline = arena.compute(&SUMMING.with(BY_FOURS.specialize(sum::entry::MAIN)?)?)?;
    let sums = arena.buffer(Usage::STORAGE_BUFFER, &[0; 32])?;
    let (results, digits) = (
        arena.set(&Results {
            sums: sums.holding(),
        })?,
        arena.set(&digits(&arena)?)?,
    );
    // SAFETY: all objects are of this device, and the buffer has room for the six sums.
    unsafe {
        gpu.submit(|commands| {
            let count = allocations(|| {
                let sets = (&results, &digits.with_offsets([512, 256]));
                pipeline
                    .dispatch(&gpu.device, commands, sets, &SIX, [6, 1, 1])
                    .unwrap();
            });
            assert_eq!(count, 0);
            Ok(())
        })?;
    }
    assert_eq!(bytemuck::pod_collect_to_vec::<u8, u32>(&sums.read()), SUMS);
    Ok(())
}

#[test]
fn two_push_blocks_reach_two_targets() -> Result<()> {
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let formats = [vk::Format::R8G8B8A8_UNORM, vk::Format::R32_UINT];
    let pipeline = arena.graphics(&PAINTING, &formats)?;
    let usage = ImageUsageFlags::COLOR_ATTACHMENT | ImageUsageFlags::TRANSFER_SRC;
    let targets = formats.map(|format| (arena.image([2, 2], format, usage).unwrap(), [0.0; 4]));
    // SAFETY: all objects are of this device, and the shader makes its own three vertices.
    unsafe {
        arena.render(&targets, |commands| {
            pipeline.bind(&gpu.device, commands, (), &paint_pushes())?;
            gpu.device.cmd_draw(commands, 3, 1, 0, 0);
            Ok(())
        })?;
    }
    assert_eq!(
        targets.map(|(image, _)| arena.download(image).unwrap().get(1, 1)),
        PAINTED
    );

    assert_refused(
        arena.graphics(&PAINTING, &[formats[0]; 2]),
        &["target 1 is `Target::UINT`", "R8G8B8A8_UNORM"],
    );
    assert_refused(
        arena.graphics(&PAINTING, &formats[..1]),
        &["2 targets, but 1 color"],
    );
    assert_refused(arena.compute(&PAINTING), &["which is a graphics one"]);
    Ok(())
}

mod store {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(set = 0, binding = 7) uniform Hundreds { uvec4 value; } hundreds;
        layout(set = 1, binding = 0, r32ui) uniform writeonly uimage2D pictures[2];
        layout(push_constant) uniform Push { vec4 unused; layout(offset = 64) uint plus; };
        void main() { imageStore(pictures[1], ivec2(0), hundreds.value + plus); }
    " }
}

#[derive(ShaderSet)]
#[inlay(matches = store::entry::MAIN)]
struct Pictures {
    #[inlay(format = ImageFormat::R32ui, count = 2)]
    pictures: Vec<StorageImage>,
}

#[test]
fn a_set_stays_bound_across_pipelines_with_other_push_blocks() -> Result<()> {
    const STORING: Pipeline<(Digits, Pictures), store::Push> =
        Pipeline::compute(Program::link(&[store::entry::MAIN]));
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let (summing, storing) = (arena.compute(&SUMMING)?, arena.compute(&STORING)?);
    let usage = ImageUsageFlags::STORAGE | ImageUsageFlags::TRANSFER_SRC;
    let image = arena.image([1, 1], image_format(ImageFormat::R32ui), usage)?;
    let mut pictures = Pictures {
        pictures: vec![StorageImage::new(image.view)],
    };
    assert_refused(
        arena.set(&pictures),
        &["`Pictures::pictures` has 1 elements", "partial"],
    );
    pictures.pictures.push(StorageImage::new(image.view));
    let results = arena.set(&Results {
        sums: arena.buffer(Usage::STORAGE_BUFFER, &[0; 32])?.holding(),
    })?;
    let (digits, pictures) = (arena.set(&digits(&arena)?)?, arena.set(&pictures)?);

    let (raw, compute) = (&gpu.device, vk::PipelineBindPoint::COMPUTE);
    // SAFETY: all objects are of this device, and the layer checks that the first set is still bound.
    unsafe {
        gpu.submit(|commands| {
            summing.bind(
                raw,
                commands,
                (&results, &digits.with_offsets([256, 0])),
                &SIX,
            )?;
            raw.cmd_bind_pipeline(commands, compute, storing.raw());
            raw.cmd_bind_descriptor_sets(
                commands,
                compute,
                storing.layout().raw(),
                Pictures::SET,
                &[*pictures.raw()],
                &[],
            );
            storing.layout().push(
                raw,
                commands,
                &pack!(store::Push {
                    unused: [0.0; 4],
                    plus: 40
                }),
            )?;
            raw.cmd_dispatch(commands, 1, 1, 1);
            Ok(())
        })?;
    }
    assert_eq!(arena.download(image)?.get(0, 0), [42, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_layout_has_every_field() {
    let layout = SetLayout::of::<Digits>();
    let bindings = layout
        .bindings()
        .iter()
        .map(|own| (own.binding, own.descriptor_type, own.stage_flags));
    let (dynamic, compute) = (
        vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
        vk::ShaderStageFlags::COMPUTE,
    );
    assert_eq!(
        Vec::from_iter(bindings),
        [(7, dynamic, compute), (2, dynamic, compute)]
    );
    assert_eq!(layout.pool_sizes(5)[0].descriptor_count, 10);
    assert_eq!((Digits::SET, Results::SET), (0, 2));
}

#[test]
fn two_push_blocks_must_agree_about_a_member_that_they_share() -> Result<()> {
    const TWICE: Pipeline<(Results, Digits), (sum::Push, sum::Push)> = Pipeline::compute(SUM);
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let pipeline = arena.compute(&TWICE)?;
    // SAFETY: all objects are of this device.
    unsafe {
        gpu.submit(|commands| {
            let push = |second| {
                pipeline
                    .layout()
                    .push(&gpu.device, commands, &(SIX, second))
            };
            assert_refused(
                push(sum::Push { count: 7 }),
                &["`Push::count`", "another value"],
            );
            Ok(push(SIX)?)
        })
    }
}
