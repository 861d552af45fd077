//! The SPIR-V and the text of one shader touch the same bytes.

use spirv_inlay::EntryPoint;
use spirv_inlay_device_tests::backends::{Way, run};
use spirv_inlay_device_tests::{Compute, Device};
use spirv_inlay_examples::setup::wgpu::Gpu;

spirv_inlay::shader! { lang: "wgsl", shaders: {
    nested: { src: "
        struct Inner { @align(16) x: u32 }
        struct Outer { a: u32, inner: Inner }
        @group(0) @binding(0) var<storage, read_write> outer: Outer;
        @compute @workgroup_size(1) fn main() { outer.inner.x = 7u; }
    " },
    unguarded: { src: "
        @group(0) @binding(0) var<storage, read_write> values: array<u32>;
        @compute @workgroup_size(32) fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] += id.x; }
    " },
    counting: { src: "
        @group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
        @compute @workgroup_size(32) fn main(@builtin(global_invocation_id) id: vec3u) { atomicAdd(&counts[id.x], 1u); }
    " },
    reading: { src: "
        @group(0) @binding(0) var<storage, read_write> rows: array<array<u32, 2>>;
        @compute @workgroup_size(1) fn main() {
            rows[7] = array(5, 6);
            for (var i = 7; i < 9; i += i32(rows[0][0]) + 1) { rows[i - 6][1] = rows[i][1] + 1; }
            rows[min(rows[7][0], 3)][0] = 9;
        }
    " },
} }

/// The buffer starts as zeros.
#[track_caller]
fn assert_both_leave(entry: EntryPoint<'_>, expected: &[u32]) {
    let expected: &[u8] = bytemuck::cast_slice(expected);
    let zeros = vec![0; expected.len()];
    let on_vulkan = Compute::new(entry.words())
        .storage(0, 0, &zeros)
        .run(&Device::open());
    assert_eq!(on_vulkan.buffer(0, 0), expected);
    let gpu = Gpu::open(wgpu::Features::empty(), None).unwrap();
    assert_eq!(
        run(&gpu, Way::Text, entry, &[(0, &zeros)], None).unwrap(),
        [expected]
    );
}

#[test]
fn a_nested_struct_is_aligned_as_its_members_are() {
    assert_both_leave(nested::entry::MAIN, &[0, 0, 0, 0, 7, 0, 0, 0]);
}

#[test]
fn a_store_past_the_end_is_dropped() {
    assert_both_leave(unguarded::entry::MAIN, &Vec::from_iter(0..16));
    assert_both_leave(counting::entry::MAIN, &[1; 16]);
}

#[test]
fn a_load_past_the_end_gives_zero_and_a_clamp_of_the_shaders_own_stays() {
    assert_both_leave(
        reading::entry::MAIN,
        &[0, 0, 0, 7, 0, 1, 9, 0, 0, 0, 0, 0, 0, 0, 5, 6],
    );
}
