//! Heaps: one array of descriptors that the stages see as several types.

use ash::vk::{self, BufferUsageFlags as Usage, ImageUsageFlags};
use spirv_inlay::ash_0_38::{BufferRange, MutableDescriptor, SetLayout};
use spirv_inlay::resource::StorageBuffer;
use spirv_inlay::{Pipeline, Program, ShaderSet, Target, pack};
use spirv_inlay_device_tests::{Arena, validated};
use spirv_inlay_examples::picture::Picture;

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const TRIANGLE: [[f32; 4]; 3] = [
    [-1.0, -1.0, 0.5, 1.0],
    [3.0, -1.0, 0.5, 1.0],
    [-1.0, 3.0, 0.5, 1.0],
];

mod glsl {
    spirv_inlay::shader! { shaders: {
        vs: { path: "../cases/heap/corners.vert" },
        fs: { path: "../cases/heap/palette.frag" },
    } }
}

const DRAW: Program = Program::link(&[glsl::vs::entry::MAIN, glsl::fs::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Heap {
    #[inlay(rename = "corners", aliased, count = 4096, partial, update_after_bind)]
    buffers: Vec<BufferRange<StorageBuffer>>,
}

#[test]
fn a_partly_filled_heap_grows_while_it_is_bound() {
    const DRAWING: Pipeline<Heap, glsl::Slots> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);
    let layout = SetLayout::of::<Heap>();
    let flags =
        vk::DescriptorBindingFlags::PARTIALLY_BOUND | vk::DescriptorBindingFlags::UPDATE_AFTER_BIND;
    assert_eq!(
        (
            layout.binding_flags(),
            layout.pool_sizes(2)[0].descriptor_count
        ),
        (&[flags][..], 8192)
    );

    let pixel = validated(|validation| {
        let core = vk::PhysicalDeviceFeatures::default()
            .shader_storage_buffer_array_dynamic_indexing(true);
        let mut features = vk::PhysicalDeviceVulkan12Features::default()
            .descriptor_binding_partially_bound(true)
            .descriptor_binding_storage_buffer_update_after_bind(true);
        let gpu = super::open(
            DRAW,
            vk::DeviceCreateInfo::default()
                .enabled_features(&core)
                .push_next(&mut features),
            validation,
        )?;
        let (device, arena) = (&gpu.device, Arena::new(&gpu));
        let corners = arena.buffer(Usage::STORAGE_BUFFER, bytemuck::bytes_of(&TRIANGLE))?;
        let palette = arena.buffer(Usage::STORAGE_BUFFER, &[10, 20, 30, 40])?;
        let mut heap = Heap {
            buffers: vec![corners.holding::<glsl::Corners>().erase()],
        };
        let (pipeline, set) = (
            arena.graphics(&DRAWING, &[FORMAT])?,
            arena.set(&Heap {
                buffers: Vec::new(),
            })?,
        );
        let target = arena.image(
            [2, 2],
            FORMAT,
            ImageUsageFlags::COLOR_ATTACHMENT | ImageUsageFlags::TRANSFER_SRC,
        )?;
        // SAFETY: all objects are of this device, and both slots are written before the submission.
        unsafe {
            arena.render(&[(target, [0.0; 4])], |commands| {
                pipeline.bind(
                    device,
                    commands,
                    &set,
                    &pack!(glsl::Slots {
                        corner_slot: 0,
                        palette_slot: 1
                    }),
                )?;
                device.cmd_draw(commands, 3, 1, 0, 0);
                heap.buffers
                    .push(palette.holding::<glsl::Palettes>().erase());
                set.update_elements(device, &heap, glsl::vs::bindings::CORNERS, 0..1)?;
                Ok(set.write_at(device, glsl::fs::bindings::PALETTES, 1, &heap.buffers[1])?)
            })?;
        }
        Ok(arena.download(target)?.get(1, 1))
    });
    assert_eq!(pixel, [10, 20, 30, 40]);
}

mod slang {
    spirv_inlay::shader! { path: "../producers/shaders/handles.slang" }
}

const PAINT: Program = Program::link(&[slang::entry::PLACE, slang::entry::PAINT]);

#[derive(ShaderSet)]
#[inlay(matches = PAINT)]
struct Handles {
    #[inlay(binding = slang::bindings::__SLANG_RESOURCE_HEAP, count = 1)]
    samplers: Vec<vk::Sampler>,
    #[inlay(binding = slang::bindings::__SLANG_RESOURCE_HEAP_2, aliased, count = 2)]
    resources: Vec<MutableDescriptor>,
}

#[test]
fn slangs_handles_reach_a_buffer_and_an_image_in_one_binding() {
    const PAINTING: Pipeline<Handles, slang::Draw> =
        Pipeline::graphics(PAINT, &[], &[Target::FLOAT]);
    let pixel = validated(|validation| {
        let core = vk::PhysicalDeviceFeatures::default()
            .shader_storage_buffer_array_dynamic_indexing(true)
            .shader_sampled_image_array_dynamic_indexing(true);
        let mut mutable = vk::PhysicalDeviceMutableDescriptorTypeFeaturesEXT::default()
            .mutable_descriptor_type(true);
        let names = [ash::ext::mutable_descriptor_type::NAME.as_ptr()];
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&core)
            .enabled_extension_names(&names)
            .push_next(&mut mutable);
        let gpu = super::open(PAINT, info, validation)?;
        let (device, arena) = (&gpu.device, Arena::new(&gpu));
        let corners = arena.buffer(Usage::STORAGE_BUFFER, bytemuck::bytes_of(&TRIANGLE))?;
        let picture = arena.texture(&Picture::from_fn([1, 1], |_, _| [0, 255, 255, 255]))?;
        let set = arena.set(&Handles {
            samplers: vec![arena.sampler()?],
            resources: vec![
                MutableDescriptor::SampledImage(picture.sampled()),
                MutableDescriptor::StorageBuffer(*corners.holding::<slang::Corner>().info()),
            ],
        })?;
        let pipeline = arena.graphics(&PAINTING, &[FORMAT])?;
        let target = arena.image(
            [2, 2],
            FORMAT,
            ImageUsageFlags::COLOR_ATTACHMENT | ImageUsageFlags::TRANSFER_SRC,
        )?;
        // SAFETY: all objects are of this device, and each handle leads to a descriptor of its kind.
        unsafe {
            arena.render(&[(target, [0.0; 4])], |commands| {
                pipeline.bind(
                    device,
                    commands,
                    &set,
                    &slang::Draw {
                        corners: [1, 0],
                        ..Default::default()
                    },
                )?;
                device.cmd_draw(commands, 3, 1, 0, 0);
                Ok(())
            })?;
        }
        Ok(arena.download(target)?.get(1, 1))
    });
    assert_eq!(pixel, [0, 255, 255, 255]);
}

#[test]
fn a_wgsl_array_of_buffers_needs_no_length() {
    use spirv_inlay_device_tests::{Compute, Device};
    mod meshes {
        spirv_inlay::shader! { lang: "wgsl", src: "
            enable wgpu_binding_array;
            struct Mesh { corners: array<u32> }
            @group(0) @binding(0) var<storage, read_write> picked: array<u32>;
            @group(0) @binding(1) var<storage> meshes: binding_array<Mesh>;
            @compute @workgroup_size(1) fn main() { picked[0] = meshes[min(picked[0] + 5, 1)].corners[1] + arrayLength(&meshes[1].corners); }
        " }
    }
    let [first, second] = [&[1_u32, 2][..], &[30, 40, 50]].map(bytemuck::cast_slice);
    let picked = Compute::new(meshes::WORDS).storage(0, 0, &[0; 4]);
    let output = picked
        .storage(0, 1, first)
        .storage(0, 1, second)
        .run(&Device::open());
    assert_eq!(output.buffer(0, 0), 43_u32.to_ne_bytes());
}
