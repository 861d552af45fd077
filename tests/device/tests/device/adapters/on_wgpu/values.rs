//! Values that naga gets wrong without the rewrite. `tests/differential` looks for more.

use spirv_inlay::EntryPoint;
use spirv_inlay::wgpu_31::required_features;
use spirv_inlay_device_tests::backends::{Way, run};
use spirv_inlay_examples::setup::wgpu::Gpu;

spirv_inlay::shader! { stage: "compute", shaders: {
    remainder: { src: "
        #version 450
        layout(binding = 0) buffer Values { ivec4 a; ivec4 b; };
        void main() { a = ivec4(a.x % b.x, a.yzw % b.yzw); }
    " },
    cases: { src: "
        #version 450
        layout(binding = 0) buffer Choices { int x; int y; };
        void main() {
            switch (x) { case 0: default: x = 100; break; case 1: x = 101; break; }
            switch (y) { default: y = 50; case 1: y += 1; break; case 2: y = 7; }
        }
    " },
    unequal: { src: "
        #version 450
        layout(binding = 0) buffer Floats { float x; float zero; int r; };
        void main() { r = int(x != zero); }
    " },
    late: { src: "
        #version 450
        layout(binding = 0) buffer Copy { int copy; };
        layout(push_constant) uniform Push { layout(offset = 12) int gloss; };
        void main() { copy = gloss; }
    " },
} }

#[track_caller]
fn assert_everywhere(
    entry: EntryPoint<'_>,
    push: Option<(u32, &[u8])>,
    given: &[i32],
    expected: &[i32],
) {
    let features = required_features(&entry);
    let (vulkan, gl) = (
        Gpu::open(features, None).unwrap(),
        Gpu::open_gl(features).unwrap(),
    );
    for (gpu, way) in [
        (&vulkan, Way::Spirv),
        (&vulkan, Way::Wgsl),
        (&gl, Way::Spirv),
    ] {
        let got = run(gpu, way, entry, &[(0, bytemuck::cast_slice(given))], push).unwrap();
        let got: Vec<i32> = bytemuck::pod_collect_to_vec(&got[0]);
        assert_eq!(
            got[..expected.len()],
            *expected,
            "{way:?} on {}",
            gpu.name()
        );
    }
}

#[test]
fn a_remainder_is_exact_and_has_the_sign_of_the_divisor() {
    let given = [123_456_789, i32::MAX, -7, 7, 10, 1000, 3, -3];
    assert_everywhere(remainder::entry::MAIN, None, &given, &[9, 647, 2, -2]);
}

#[test]
fn a_default_shares_its_case_and_falls_through() {
    assert_everywhere(cases::entry::MAIN, None, &[0, 3], &[100, 51]);
}

#[test]
fn nan_is_unequal_to_zero() {
    let nan = f32::NAN.to_bits().cast_signed();
    assert_everywhere(unequal::entry::MAIN, None, &[nan, 0, 0], &[nan, 0, 1]);
}

#[test]
fn a_push_block_may_start_late() {
    assert_everywhere(
        late::entry::MAIN,
        Some((12, &7_i32.to_ne_bytes())),
        &[0],
        &[7],
    );
}
