//! What only hand-written assembly shows.

use spirv_inlay::prelude::*;
use spirv_inlay::{Matrix, Stage};

use crate::support::{floats, offset_in};

cases! {
    append_buffer_counter: "cases/append_buffer_counter.spvasm",
    decoration_groups: "cases/decoration_groups.spvasm",
    dotted_type_names: "cases/dotted_type_names.spvasm",
    entry_points_several: "cases/entry_points_several.spvasm",
    names_duplicate_members: "cases/names_duplicate_members.spvasm",
    names_none: "cases/names_none.spvasm",
    names_not_identifiers: "cases/names_not_identifiers.spvasm",
    packing_member_in_array_tail: "cases/packing_member_in_array_tail.spvasm",
    packing_member_in_struct_tail: "cases/packing_member_in_struct_tail.spvasm",
    same_name_different_blocks: "cases/same_name_different_blocks.spvasm",
    struct_empty: "cases/struct_empty.spvasm",
    unlisted_source_language: "cases/unlisted_source_language.spvasm",
    wrapped_matrix_and_array: "cases/wrapped_matrix_and_array.spvasm",
    direct3d_matrix: "producers/shaders/direct3d_matrix.spvasm",
    rust_gpu: "producers/shaders/rust_gpu.spvasm",
    small_floats: "producers/shaders/small_floats.spvasm",
}

#[test]
fn direct3d_packs_members_into_tail_padding() {
    assert_layout!(packing_member_in_struct_tail::Data { inner: 0, tail: 12 } = 16);
    let data = pack!(packing_member_in_array_tail::Data {
        v: [1.0, 2.0],
        tail: 3.0
    });
    assert_eq!(floats(data.as_bytes())[..6], [1.0, 0.0, 0.0, 0.0, 2.0, 3.0]);

    let turn: Matrix<f32, 2, 3> = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    let data = pack!(direct3d_matrix::Data { turn, tail: 7.0 });
    assert_eq!(
        floats(data.as_bytes()),
        [1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0, 7.0]
    );
}

#[test]
fn unusual_modules_have_ordinary_structs() {
    assert_layout!(decoration_groups::Data { v: 0, tail: 32 } = 48);
    assert_layout!(
        struct_empty::Data {
            head: 0,
            nothing: 8,
            tail: 16
        } = 20
    );
    assert_layout!(struct_empty::Empty {} = 0);
    assert_layout!(unlisted_source_language::Dial { angle: 0 } = 4);
}

#[test]
fn small_floats_are_their_bits() {
    let weights = pack!(small_floats::Weights {
        coarse: 0x38_u8,
        wide: 0x3C_u8,
        bias: [half::bf16::ONE; 2]
    });
    assert_layout!(
        small_floats::Weights {
            coarse: 0,
            wide: 1,
            bias: 4
        } = 8
    );
    assert_eq!(
        (weights.bias, small_floats::bindings::WEIGHTS.block_size()),
        ([0x3F80_u16; 2], Some(8))
    );
}

#[test]
fn missing_and_impossible_names_are_replaced() {
    assert_layout!(
        names_duplicate_members::Data {
            x: 0,
            x_2: 4,
            x_3: 8
        } = 12
    );
    assert_layout!(
        names_not_identifiers::BufferFloat {
            a_b: 0,
            x: 4,
            _0: 8
        } = 12
    );
    assert_layout!(names_none::Set0Binding0 { member_0: 0, member_1.member_1: 28 } = 32);
    assert_layout!(names_none::Set0Binding0Member1 { member_0: 0 } = 16);
    let values = names_none::Specialization::new().with_constant_5(1);
    assert_eq!(
        (
            values.get_constant_5(),
            names_none::bindings::SET0_BINDING0.binding()
        ),
        (1, 0)
    );
}

#[test]
fn a_compilers_noise_is_left_out_of_names() {
    assert_layout!(dotted_type_names::Lens { aperture: 0 } = 4);
    assert_layout!(dotted_type_names::Globals { seed: 0 } = 4);

    use same_name_different_blocks::{Ranks, Spark, Sparks};
    assert_eq!(
        Sparks {}
            .with_elements(&[Spark { heat: 1.0, age: 2 }])
            .len(),
        8
    );
    assert_eq!(Ranks::size_for(3), 12);
}

#[test]
fn a_counter_and_its_buffer_both_keep_a_shared_binding() {
    use append_buffer_counter::{Survivors, SurvivorsCount, bindings, entry};
    assert_eq!((Survivors::size_for(1), SurvivorsCount::ZERO.count), (8, 0));
    assert_eq!(
        (
            bindings::SURVIVORS.binding(),
            bindings::SURVIVORS_COUNT.binding()
        ),
        (2, 2)
    );
    assert_eq!(entry::MAIN.bindings().len(), 2);
}

#[test]
fn wrappers_around_matrices_and_arrays_are_taken_off() {
    let warp = glam::Mat4::from_translation(glam::vec3(1.0, 2.0, 3.0));
    let view = pack!(wrapped_matrix_and_array::View {
        warp,
        stops: [4.0, 5.0, 6.0]
    });
    assert_eq!(floats(view.as_bytes())[..16], warp.to_cols_array());
    assert_eq!(offset_in(&view, &view.stops[2]), 64 + 32);
}

#[test]
fn each_entry_point_has_its_own_bindings() {
    use entry_points_several::{First, Second, entry};
    assert_layout!(First { x: 0, y: 4 } = 8);
    assert_layout!(Second { x: 0, dir: 16 } = 32);
    let entries = [entry::FIRST, entry::SECOND, entry::SHADE];
    assert_eq!(
        entries.map(|entry| entry.stage()),
        [Stage::Compute, Stage::Compute, Stage::Fragment]
    );
    assert_eq!(
        entries.map(|entry| Vec::from_iter(entry.bindings().map(|binding| binding.name()))),
        [["First"], ["Second"], ["First"]]
    );
}

#[test]
fn rust_gpus_paths_and_wrappers_are_taken_off() {
    let constants = pack!(rust_gpu::Constants {
        turn: glam::Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]),
        spin: glam::Quat::IDENTITY
    });
    assert_eq!(
        floats(constants.as_bytes()),
        [1.0, 2.0, 3.0, 4.0, 0.0, 0.0, 0.0, 1.0]
    );
    use rust_gpu::entry::{MAIN_CS, SEA_CLEAR, SKY_CLEAR};
    assert_eq!(
        [MAIN_CS, SKY_CLEAR, SEA_CLEAR].map(|entry| entry.name()),
        ["sky::main_cs", "sky::clear", "sea::clear"]
    );
}
