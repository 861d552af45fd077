use super::compute_pipeline;
use crate::adapters::{assert_refused, clash};
use ash::vk::{self, BufferUsageFlags as Usage};
use spirv_inlay::ash_0_38::{BufferRange, ErrorKind, Layout};
use spirv_inlay::prelude::*;
use spirv_inlay_device_tests::{Arena, Device};
use spirv_inlay_examples::Result;

mod gather {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(constant_id = 3) const uint PARTS = 1;
        layout(set = 0, binding = 5) uniform Scale { uint factor; } scale;
        layout(set = 2, binding = 1) readonly buffer Part { uint value; } parts[PARTS];
        layout(set = 2, binding = 7) buffer Sums { uint len; uint items[]; } sums;
        layout(push_constant) uniform Push { layout(offset = 16) uint extra; } push;
        void main() {
            sums.len = sums.items.length();
            for (uint i = 0; i < PARTS; i++) sums.items[i] = parts[i].value * scale.factor + push.extra;
        }
    " }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[inlay(matches = gather::Push)]
#[repr(C)]
struct Extra {
    _pad: [u32; 4],
    extra: u32,
}

mod vs {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        layout(push_constant) uniform Push { vec4 a; vec4 b; };
        void main() { gl_Position = a + b; }
    " }
}

mod fs {
    spirv_inlay::shader! { stage: "fragment", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(push_constant) uniform Push { layout(offset = 16) vec4 b; vec4 c; };
        layout(binding = 0) uniform sampler2D textures[];
        layout(binding = 5) uniform Tint { vec4 tint; };
        layout(location = 0) out vec4 color;
        void main() { color = texture(textures[int(b.x)], c.xy) * tint; }
    " }
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);

#[test]
fn dynamic_offsets_arrays_and_gaps_reach_the_shader() -> Result<()> {
    use gather::bindings::{PARTS, SCALE, SUMS};
    let on = Device::open();
    let (device, arena) = (&on.gpu().device, Arena::new(on.gpu()));
    let two = gather::Specialization::new().with_parts(2);
    let main = two.specialize(gather::entry::MAIN)?;
    let layout = Layout::new(&main).dynamic_offset(SCALE);
    let (pipeline_layout, sets) = spirv_inlay_device_tests::descriptors(&arena, &layout)?;
    let pipeline = compute_pipeline(&arena, main, pipeline_layout)?;

    // Each word holds its index, and every device can bind at a multiple of 256 bytes.
    let words = Vec::from_iter(0..256_u32);
    let input = arena
        .buffer(
            Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER,
            bytemuck::cast_slice(&words),
        )?
        .raw;
    let output = arena.buffer(Usage::STORAGE_BUFFER, &[0; 32])?;
    let scale = BufferRange::<gather::Scale>::block(input, 0);
    let parts = [512, 768].map(|offset| BufferRange::<gather::Part>::block(input, offset));
    let sums = BufferRange::<gather::Sums>::with_elements(output.raw, 0, 3);
    let writes = [
        layout.write_buffer(&sets, SCALE, &scale)?,
        layout.write_buffers(&sets, PARTS, &parts)?,
        layout.write_buffer(&sets, SUMS, &sums)?,
    ];
    let compute = vk::PipelineBindPoint::COMPUTE;
    // SAFETY: the objects are alive, and the ranges lie in their buffers.
    unsafe {
        device.update_descriptor_sets(&writes, &[]);
        on.gpu().submit(|commands| {
            device.cmd_bind_pipeline(commands, compute, pipeline);
            device.cmd_bind_descriptor_sets(commands, compute, pipeline_layout, 0, &sets, &[256]);
            layout.cmd_push_constants(
                device,
                commands,
                pipeline_layout,
                &pack!(gather::Push { extra: 5 }),
            )?;
            device.cmd_dispatch(commands, 1, 1, 1);
            Ok(())
        })?;
    }
    let (header, items) = gather::Sums::read::<u32>(&output.read())?;
    assert_eq!(
        (header.len, &items[..3]),
        (3, &[128 * 64 + 5, 192 * 64 + 5, 0][..])
    );
    Ok(())
}

/// The layer reports a push that leaves out a stage of an overlapping range, or names one too many.
#[test]
fn pushes_name_the_stages_of_overlapping_ranges() -> Result<()> {
    let on = Device::open();
    let arena = Arena::new(on.gpu());
    let layout = Layout::new(DRAW).count(fs::bindings::TEXTURES, 4);
    let ranges = layout
        .push_constant_ranges()
        .into_iter()
        .map(|range| (range.stage_flags, range.offset, range.size));
    assert!(ranges.eq([
        (vk::ShaderStageFlags::VERTEX, 0, 32),
        (vk::ShaderStageFlags::FRAGMENT, 16, 32)
    ]));

    let (device, (raw, _)) = (
        &on.gpu().device,
        spirv_inlay_device_tests::descriptors(&arena, &layout)?,
    );
    // SAFETY: the layout is alive, and has these ranges.
    unsafe {
        on.gpu().submit(|commands| {
            layout.cmd_push_constants(device, commands, raw, &vs::Push::ZERO)?;
            layout.cmd_push_constants(device, commands, raw, &fs::Push::ZERO)?;
            let foreign = layout.cmd_push_constants(device, commands, raw, &gather::Push::ZERO);
            assert_refused(foreign, &["is not the program's push block"]);
            let foreign = layout.cmd_push_constants(device, commands, raw, &Extra::ZERO);
            assert_refused(foreign, &["is not the program's push block"]);
            Ok(())
        })
    }
}

#[test]
fn counts_must_be_given_and_large_enough() {
    let open = Layout::new(DRAW);
    assert_refused(open.set_bindings(0), &["`textures`", "Layout::count"]);
    assert_eq!(open.pool_sizes(1).unwrap_err().kind(), ErrorKind::Count);
    assert_refused(
        open.count(fs::bindings::TEXTURES, 0).set_bindings(0),
        &["given 0", "at least 1"],
    );

    let by_default = Layout::new(&gather::entry::MAIN).set_bindings(2).unwrap();
    assert_eq!(by_default[0].descriptor_count, 1);
    let three = gather::Specialization::new().with_parts(3);
    let main = three.specialize(gather::entry::MAIN).unwrap();
    assert_refused(
        Layout::new(&main)
            .count(gather::bindings::PARTS, 2)
            .set_bindings(2),
        &["given 2", "at least 3"],
    );
}

#[test]
fn bindings_must_fit_the_program() {
    let (layout, sets) = (
        Layout::new(DRAW).count(fs::bindings::TEXTURES, 1),
        [vk::DescriptorSet::null()],
    );
    assert_refused(
        layout.write(&sets, gather::bindings::SUMS),
        &["no stage", "`sums`"],
    );
    assert_refused(
        layout.write(&sets, gather::bindings::SCALE),
        &["`scale`", "another shader", "`Tint`"],
    );
    assert_refused(layout.write(&[], fs::bindings::TINT), &["only 0 sets"]);
    assert_refused(
        layout
            .dynamic_offset(fs::bindings::TEXTURES)
            .set_bindings(0),
        &["only buffers", "`textures`"],
    );
}

#[test]
fn a_lone_entry_point_with_two_kinds_at_one_binding_is_refused() {
    let layout = Layout::new(&clash::entry::MAIN);
    assert_refused(layout.set_bindings(0), &["set 0, binding 1 has two kinds"]);
    assert_refused(layout.pool_sizes(1), &["set 0, binding 1 has two kinds"]);
}
