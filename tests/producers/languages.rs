//! HLSL, Slang and WGSL, whose compilers wrap, rename and transpose.

use spirv_inlay::prelude::*;
use spirv_inlay::{DeviceAddress, Matrix};

use crate::support::{floats, offset_in};

spirv_inlay::shader! {
    shaders: {
        globals: { path: "cases/loose_globals.frag.hlsl" },
        hlsl: { path: "shaders/transform.hlsl", stage: "compute" },
        // `spirv-opt --strip-debug` of the one above.
        stripped: { bytes: "shaders/transform_stripped.spv", lang: "hlsl" },
        // `glslc -O` of cases/names_removed_by_optimizer.comp.
        optimized: { bytes: "shaders/optimized.spv" },
        slang: { path: "shaders/sparks.slang", vulkan_version: "1.2" },
        naga: { path: "shaders/camera.spv" },
    }
}

mod optimized_here {
    spirv_inlay::shader! { path: "cases/names_removed_by_optimizer.comp", optimize: "performance" }
}

const BY_COLUMNS: [f32; 10] = [1.0, 4.0, 0.0, 0.0, 2.0, 5.0, 0.0, 0.0, 3.0, 6.0];
const BY_ROWS: [f32; 7] = [1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0];

fn two_by_three() -> Matrix<f32, 2, 3> {
    Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
}

#[test]
fn an_hlsl_matrix_is_the_one_that_its_source_sees() {
    let transform = pack!(hlsl::Transform {
        by_columns: two_by_three(),
        by_rows: two_by_three()
    });
    assert_eq!(floats(transform.as_bytes())[..10], BY_COLUMNS);
    assert_eq!(floats(transform.as_bytes())[12..19], BY_ROWS);

    let nameless = pack!(stripped::Set0Binding0 {
        member_0: two_by_three(),
        member_1: two_by_three()
    });
    assert_eq!(nameless.as_bytes(), transform.as_bytes());
}

#[test]
fn hlsl_buffers_are_named_after_their_variables() {
    assert_layout!(
        globals::Global {
            nudge: 0,
            strength: 8
        } = 16
    );
    let _: hlsl::SparksElement = hlsl::Spark {
        position: [0.0; 3],
        heat: 1.0,
    };
    assert_eq!(
        (hlsl::Results::size_for(1), hlsl::Mirrored::size_for(1)),
        (8, 8)
    );
}

#[test]
fn names_survive_the_optimizer_unless_it_ran_before() {
    assert_layout!(optimized_here::Ramp { low: 0, high: 4 } = 8);
    assert_layout!(
        optimized_here::Levels {
            floor_level: 0,
            span: 4
        } = 8
    );
    assert_layout!(
        optimized::PushConstants {
            member_0: 0,
            member_1: 4
        } = 8
    );
    assert_layout!(
        optimized::Set0Binding0 {
            member_0: 0,
            member_1: 4
        } = 8
    );
}

#[test]
fn a_slang_matrix_is_the_one_that_its_source_sees() {
    let camera = pack!(slang::Camera {
        by_columns: two_by_three(),
        by_rows: two_by_three(),
        stops: [0.0; 3],
        links: 0
    });
    assert_eq!(floats(camera.as_bytes())[..10], BY_COLUMNS);
    assert_eq!(floats(camera.as_bytes())[12..19], BY_ROWS);
    assert_eq!(offset_in(&camera, &camera.stops[1]), 80 + 16);
}

#[test]
fn slang_has_several_entry_points_and_pointers_with_a_stride() {
    assert_eq!(slang::entry::PROJECT.workgroup_size(), Some([8, 1, 1]));
    assert_eq!(
        slang::entry::COOL_DOWN.push_constants().unwrap().range(),
        0..4
    );
    let _: (slang::SparkBlockElement, slang::CoolDownParams) =
        (slang::Spark::ZERO, slang::CoolDownParams { rate: 0.5 });

    assert_layout!(
        slang::Link {
            weight: 0,
            next: 8,
            samples: 16,
            id: 24
        } = 32
    );
    let _: (DeviceAddress<slang::Link>, DeviceAddress<f32>) =
        (slang::Link::ZERO.next, slang::Link::ZERO.samples);
}

#[test]
fn nagas_wrappers_and_split_matrices_are_undone() {
    assert_layout!(
        naga::Camera {
            view: 0,
            turns: 64,
            skew: 96,
            exposure: 120
        } = 128
    );
    let camera = pack!(naga::Camera {
        skew: two_by_three(),
        turns: [glam::Mat2::IDENTITY; 2],
        ..Default::default()
    });
    assert_eq!(
        floats(camera.as_bytes())[20..30],
        [1.0, 0.0, 0.0, 1.0, 1.0, 4.0, 2.0, 5.0, 3.0, 6.0]
    );
    assert_eq!(naga::Tint::ZERO.value, [0.0; 4]);
    assert_eq!(
        (naga::Sparks::size_for(1), naga::Weights::size_for(1)),
        (32, 4)
    );
    assert_eq!(naga::entry::COOL_DOWN.bindings().len(), 4);
}

mod handles {
    spirv_inlay::shader! { path: "shaders/handles.slang" }
}

#[test]
fn stages_that_share_slangs_heap_link() {
    for fragment in [handles::entry::TINT, handles::entry::PAINT] {
        let entries = [handles::entry::PLACE, fragment];
        let linked = Program::try_link(&entries).unwrap();
        let heap = linked.bindings().last().unwrap();
        assert_eq!((heap.binding(), heap.stages().iter().count()), (2, 2));
    }
}

mod unused {
    spirv_inlay::shader! { path: "shaders/unused.slang" }
}

#[test]
fn a_slang_parameter_that_nothing_reads_keeps_its_struct_and_its_binding() {
    let overlay: spirv_inlay::Binding<unused::Overlay> = unused::bindings::OVERLAY;
    assert_eq!(
        (overlay.binding(), unused::entry::CLEAR.bindings().len()),
        (0, 1)
    );
}

mod bools {
    spirv_inlay::shader! { path: "shaders/bools.slang" }
}

mod glsl_bools {
    spirv_inlay::shader! { stage: "compute", math: "glam", src: "
        #version 450
        layout(binding = 0) uniform Switches { bool paused; bvec3 axes; bvec2 pairs[2]; bvec4 mask; };
        void main() {}
    " }
}

#[test]
fn every_kind_of_bool_is_one_or_zero_in_either_language() {
    use glam::{BVec2, BVec3, BVec3A, BVec4, BVec4A};
    let (axes, pair, mask) = (
        [true, false, true],
        [false, true],
        [true, true, false, true],
    );
    let expected: [u32; 20] = [1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 1];
    macro_rules! check {
        ($axes:expr, $pair:expr, $mask:expr) => {
            let slang = pack!(bools::Switches {
                paused: true,
                axes: $axes,
                pairs: [$pair; 2],
                mask: $mask
            });
            let glsl = pack!(glsl_bools::Switches {
                paused: true,
                axes: $axes,
                pairs: [$pair; 2],
                mask: $mask
            });
            assert_eq!(
                [slang.as_bytes(), glsl.as_bytes()],
                [bytemuck::bytes_of(&expected); 2]
            );
        };
    }
    check!(axes, pair, mask);
    check!(BVec3::from(axes), BVec2::from(pair), BVec4::from(mask));
    check!(BVec3A::from(axes), pair, BVec4A::from(mask));
}
