//! `Specialization`.

use spirv_inlay::prelude::*;
use spirv_inlay::{F16, SpecializationErrorKind};

cases! {
    spec_array_last: "cases/spec_array_last.comp",
    spec_array_not_last: "cases/spec_array_not_last.comp",
    spec_every_scalar_type: "cases/spec_every_scalar_type.comp",
    spec_expr_array_last: "cases/spec_expr_array_last.comp",
    spec_local_size_id: "cases/spec_local_size_id.comp",
    spec_local_size_shares_id: "cases/spec_local_size_shares_id.comp",
    spec_mixed_types: "cases/spec_mixed_types.comp",
    spec_sized_shared_array: "cases/spec_sized_shared_array.comp",
}

mod tiles {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.3", src: "
        #version 460
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const int PARTS = 2;
        layout(constant_id = 2) const uint LAYERS = 3;
        layout(constant_id = 3) const uint TAPS = 2;
        layout(binding = 0) uniform sampler2D layers[LAYERS + 1];
        layout(push_constant) uniform Push { float gain; float taps[TAPS]; };
        shared float part[64 / PARTS];
        void main() { part[0] = texture(layers[0], vec2(taps[0])).x; }
    " }
}

/// The id and the bytes of each entry.
fn sent(info: spirv_inlay::SpecializationInfo<'_>) -> Vec<(u32, Vec<u8>)> {
    info.entries()
        .map(|entry| {
            (
                entry.id,
                info.data()[entry.offset as usize..][..entry.size].to_vec(),
            )
        })
        .collect()
}

#[test]
fn defaults_have_the_constants_own_type() {
    const DEFAULTS: spec_every_scalar_type::Specialization =
        spec_every_scalar_type::Specialization::new();
    let s = DEFAULTS;
    assert_eq!(
        (s.get_c_bool(), s.get_c_int8(), s.get_c_uint8()),
        (true, -8_i8, 200_u8)
    );
    assert_eq!((s.get_c_int16(), s.get_c_uint16()), (-1600_i16, 60000_u16));
    assert_eq!(
        (s.get_c_int(), s.get_c_uint()),
        (-32_i32, 4_000_000_000_u32)
    );
    assert_eq!(
        (s.get_c_int64(), s.get_c_uint64()),
        (-6_400_000_000_i64, 18_000_000_000_000_000_000_u64)
    );
    assert_eq!(
        (s.get_c_float16(), s.get_c_float(), s.get_c_double()),
        (F16::from_f32(1.5), -0.25_f32, 1e100)
    );
    assert_eq!(sent(s.info().unwrap()), []);
}

#[test]
fn each_value_is_sent_at_its_own_size() {
    const SET: spec_every_scalar_type::Specialization =
        spec_every_scalar_type::Specialization::new()
            .with_c_double(2.0)
            .with_c_float(3.0)
            .with_c_float16(F16::from_f32(1.0))
            .with_c_uint64(u64::MAX)
            .with_c_int64(-2)
            .with_c_uint(3)
            .with_c_int(-4)
            .with_c_uint16(5)
            .with_c_int16(-6)
            .with_c_uint8(7)
            .with_c_int8(-9)
            .with_c_bool(false)
            .checked();
    let expected: [&[u8]; 12] = [
        &[0; 4],
        &(-9_i8).to_ne_bytes(),
        &[7],
        &(-6_i16).to_ne_bytes(),
        &5_u16.to_ne_bytes(),
        &(-4_i32).to_ne_bytes(),
        &3_u32.to_ne_bytes(),
        &(-2_i64).to_ne_bytes(),
        &[0xFF; 8],
        &0x3C00_u16.to_ne_bytes(),
        &3_f32.to_ne_bytes(),
        &2_f64.to_ne_bytes(),
    ];
    assert_eq!(
        sent(SET.info().unwrap()),
        Vec::from_iter((0..).zip(expected.map(<[u8]>::to_vec)))
    );
    assert_eq!(
        (SET.get_c_int8(), SET.get_c_bool(), SET.get_c_float()),
        (-9, false, 3.0)
    );
}

#[test]
fn what_is_not_set_is_not_sent() {
    let values = spec_mixed_types::Specialization::new()
        .with_epsilon(1.0)
        .with_epsilon(0.5)
        .with_dither(true);
    assert_eq!(
        sent(values.info().unwrap()),
        [
            (0, 1_u32.to_ne_bytes().to_vec()),
            (1000, 0.5_f64.to_ne_bytes().to_vec())
        ]
    );
    assert_eq!((values.get_shift(), values.get_gamma()), (-3, 2.25));
    assert_eq!(
        format!("{values:?}"),
        "Specialization { DITHER: true, EPSILON: 0.5 }"
    );
}

#[test]
fn the_workgroup_size_follows_the_setters() {
    use spec_local_size_id::{Specialization, entry};
    let values = Specialization::new()
        .with_local_size_x(64)
        .with_local_size_z(4);
    assert_eq!(values.workgroup_size(entry::MAIN), [64, 2, 4]);
    assert_eq!(values.group_counts(entry::MAIN, [65, 2, 1]), [2, 1, 1]);
    assert_eq!(
        values.specialize(entry::MAIN).unwrap().workgroup_size(),
        Some([64, 2, 4])
    );
    assert_eq!(
        (
            entry::MAIN.workgroup_size(),
            entry::MAIN.group_counts([1; 3])
        ),
        (None, None)
    );
    assert_eq!(
        Vec::from_iter(values.info().unwrap().entries().map(|entry| entry.id)),
        [3, 900]
    );
}

#[test]
fn a_shared_id_is_sent_once() {
    let values = spec_local_size_shares_id::Specialization::new().with_group(8);
    assert_eq!(
        values.workgroup_size(spec_local_size_shares_id::entry::MAIN),
        [8, 1, 1]
    );
    assert_eq!(values.info().unwrap().entries().len(), 1);

    // SPIR-V 1.6 has two constants for each `local_size_x_id`.
    let values = tiles::Specialization::new().with_local_size_x(16);
    assert_eq!(values.workgroup_size(tiles::entry::MAIN), [16, 1, 1]);
    assert_eq!(values.info().unwrap().entries().len(), 1);
}

#[test]
fn a_trailing_array_follows_the_setters() {
    let values = spec_array_last::Specialization::new();
    assert_eq!(values.array_len::<spec_array_last::Data>(), 4);
    assert_eq!(
        values.with_n(100).block_size::<spec_array_last::Data>(),
        16 + 1600
    );
    assert_eq!(
        pack!(spec_array_last::Data { head: 1 })
            .with_elements(&[[0.0; 4]; 100])
            .len(),
        16 + 1600
    );

    let values = spec_expr_array_last::Specialization::new();
    assert_eq!(values.array_len::<spec_expr_array_last::Data>(), 9);
    assert_eq!(
        values
            .with_n(10)
            .checked()
            .block_size::<spec_expr_array_last::Data>(),
        4 + 21 * 4
    );
}

#[test]
fn a_descriptor_count_follows_the_setters() {
    let values = tiles::Specialization::new().with_layers(7);
    assert_eq!(tiles::bindings::LAYERS.count(), None);
    assert_eq!(values.descriptor_count(tiles::bindings::LAYERS), Some(8));
    assert_eq!(
        values
            .specialize(tiles::entry::MAIN)
            .unwrap()
            .bindings()
            .next()
            .unwrap()
            .count(),
        Some(8)
    );
}

#[test]
fn an_array_may_not_grow_into_what_follows() {
    assert_layout!(spec_array_not_last::Data { v: 0, tail: 16 } = 20);
    let values = spec_array_not_last::Specialization::new();
    assert!(values.with_n(4).info().is_ok() && values.with_n(1).bake().is_ok());
    let error = values.with_n(5).bake().unwrap_err();
    assert_eq!(
        (error.kind(), Vec::from_iter(error.constants())),
        (SpecializationErrorKind::TooLarge, vec!["N"])
    );
    assert!(error.to_string().starts_with(
        "with `N` = 5, the length of `Data.v` in spec_array_not_last.comp is 5, but only 4 elements fit before `tail`"
    ));

    assert_eq!(tiles::entry::MAIN.push_constants().unwrap().range(), 0..12);
    assert_eq!(
        tiles::Specialization::new()
            .with_taps(3)
            .info()
            .unwrap_err()
            .kind(),
        SpecializationErrorKind::TooLarge
    );
}

#[test]
fn a_size_must_be_positive_and_defined() {
    let values = tiles::Specialization::new();
    let kind = |values: tiles::Specialization| values.info().unwrap_err().kind();
    assert_eq!(
        kind(values.with_local_size_x(0)),
        SpecializationErrorKind::NotPositive
    );
    assert_eq!(
        kind(values.with_parts(65)),
        SpecializationErrorKind::NotPositive
    );
    assert_eq!(
        kind(values.with_parts(-2)),
        SpecializationErrorKind::NotPositive
    );
    assert_eq!(
        kind(values.with_layers(u32::MAX)),
        SpecializationErrorKind::NotPositive
    );
    assert_eq!(
        kind(values.with_parts(0)),
        SpecializationErrorKind::Undefined
    );
    let message = values.with_parts(0).bake().unwrap_err().to_string();
    assert!(
        message.contains("`PARTS` = 0") && message.contains("division by zero"),
        "{message}"
    );
}

#[test]
fn values_are_refused_for_another_shaders_entry_point() {
    let error = tiles::Specialization::new()
        .specialize(spec_local_size_id::entry::MAIN)
        .unwrap_err();
    assert_eq!(error.kind(), SpecializationErrorKind::OtherShader);
}

#[test]
fn a_baked_module_has_the_values_and_no_constants() {
    let words = spec_sized_shared_array::Specialization::new()
        .with_local_size_x(32)
        .bake()
        .unwrap();
    let baked = spirv_inlay_reflect::reflect(&words).unwrap();
    assert_eq!(baked.spec_constants, []);
    assert_eq!(
        baked.entry_points[0].workgroup_size,
        Some([32, 1, 1].map(spirv_inlay_reflect::Length::Fixed))
    );
}
