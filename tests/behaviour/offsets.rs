//! Offsets and sizes under every layout rule.

use spirv_inlay::prelude::*;
use spirv_inlay::{F16, Unaligned};

cases! {
    layout_std140_mixed: "cases/layout_std140_mixed.comp",
    layout_std430_mixed: "cases/layout_std430_mixed.comp",
    layout_scalar_mixed: "cases/layout_scalar_mixed.comp",
    bool_and_bvec: "cases/bool_and_bvec.comp",
    boolean_members: "cases/boolean_members.comp",
    offset_explicit_gaps: "cases/offset_explicit_gaps.comp",
    offset_first_member_nonzero: "cases/offset_first_member_nonzero.comp",
    offset_out_of_order: "cases/offset_out_of_order.comp",
    scalar_in_vec3_tail: "cases/scalar_in_vec3_tail.comp",
    vec3_then_scalar: "cases/vec3_then_scalar.frag",
    width_16_bit: "cases/width_16_bit.comp",
    width_64_bit: "cases/width_64_bit.comp",
    push_block_exact_size: "cases/push_block_exact_size.comp",
    push_constant_at_offset: "cases/push_constant_at_offset.frag",
    push_constant_offset_4_then_double: "cases/push_constant_offset_4_then_double.comp",
    struct_scalar_tail_padding: "cases/struct_scalar_tail_padding.comp",
    size_nesting_30_deep: "cases/size_nesting_30_deep.comp",
    local_copy_of_block_struct: "cases/local_copy_of_block_struct.comp",
}

mod nested_include {
    spirv_inlay::shader! { path: "cases/nested_include/entry.comp" }
}

mod both_forms {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Inner { double d; float f; };
        layout(scalar, binding = 0) buffer Data { Inner first; float x; Inner items[2]; double y; };
        layout(scalar, binding = 1) buffer Bytes { uint8_t a; i8vec3 b; uint8_t c[3]; uint16_t d; };
        void main() { x = float(a); }
    " }
}

#[test]
fn the_three_layout_rules() {
    assert_layout!(
        layout_std140_mixed::Data {
            a: 0,
            b: 8,
            c: 16,
            d: 32,
            e: 64,
            f: 96
        } = 112
    );
    assert_layout!(
        layout_std430_mixed::Data {
            a: 0,
            b: 8,
            c: 16,
            d: 28,
            e: 40,
            f: 56
        } = 64
    );
    assert_layout!(
        layout_scalar_mixed::Data {
            a: 0,
            b: 4,
            c: 12,
            d: 24,
            e: 32,
            f: 48
        } = 52
    );
    assert!(layout_scalar_mixed::entry::MAIN.needs_scalar_layout());
    assert!(!layout_std430_mixed::entry::MAIN.needs_scalar_layout());
}

#[test]
fn booleans_are_integers_of_any_value() {
    assert_layout!(
        bool_and_bvec::Flags {
            a: 0,
            b: 8,
            c: 16,
            d: 28,
            e: 32,
            f: 48
        } = 80
    );
    assert_layout!(
        boolean_members::Switches {
            lit: 0,
            mirror: 8,
            locked: 16
        } = 32
    );
    let switches = pack!(boolean_members::Switches {
        lit: true,
        mirror: [false, true],
        locked: [true; 3]
    });
    assert_eq!(
        (switches.lit, switches.mirror, switches.locked),
        (1, [0, 1], [1; 3])
    );
    assert_eq!(
        boolean_members::Switches::from_bytes(&[0xFF; 32])
            .unwrap()
            .lit,
        u32::MAX
    );
}

#[test]
fn explicit_offsets_are_kept() {
    assert_layout!(
        offset_explicit_gaps::Data {
            a: 0,
            b: 20,
            c: 64,
            d: 256
        } = 272
    );
    assert_layout!(
        offset_first_member_nonzero::Data {
            _pad0: 0,
            a: 32,
            b: 48
        } = 64
    );
    assert_layout!(
        offset_out_of_order::Data {
            first: 0,
            middle: 16,
            last: 32
        } = 48
    );
}

#[test]
fn a_scalar_follows_a_vec3_directly() {
    assert_layout!(
        scalar_in_vec3_tail::Body {
            centre: 0,
            mass: 12,
            drift: 16,
            spin: 32
        } = 48
    );
    assert_layout!(
        vec3_then_scalar::Light {
            color: 0,
            power: 12,
            dir: 16,
            pos: 32,
            flags: 44
        } = 48
    );
}

#[test]
fn scalars_of_every_width() {
    assert_layout!(
        both_forms::Bytes {
            a: 0,
            b: 1,
            c: 4,
            d: 8
        } = 10
    );
    assert_layout!(
        width_16_bit::Data {
            a: 0,
            b: 2,
            c: 8,
            d: 14,
            e: 16,
            tail: 24
        } = 32
    );
    assert_layout!(
        width_64_bit::Data {
            head: 0,
            a: 8,
            b: 16,
            c: 32,
            d: 56,
            e: 64,
            tail: 80
        } = 96
    );
    let halves = pack!(width_16_bit::Data {
        c: [1.0, -2.0, 65504.0],
        d: half::f16::from_bits(0x3800),
        ..Default::default()
    });
    assert_eq!(halves.c.map(F16::to_bits), [0x3C00, 0xC000, 0x7BFF]);
    assert_eq!(halves.d.to_f32(), 0.5);
}

#[test]
fn a_push_block_is_exactly_its_range() {
    assert_layout!(
        push_block_exact_size::Step {
            window: 0,
            round_index: 16
        } = 20
    );
    assert_eq!(push_block_exact_size::Step::RANGE, 0..20);

    let push = pack!(push_constant_at_offset::Push {
        tint: [1.0, 2.0, 3.0, 4.0],
        gain: 5.0
    });
    assert_layout!(push_constant_at_offset::Push { tint: 64, gain: 80 } = 84);
    assert_eq!(push_constant_at_offset::Push::RANGE, 64..84);
    assert_eq!(
        crate::support::floats(push.push_bytes()),
        [1.0, 2.0, 3.0, 4.0, 5.0]
    );
    assert_eq!(
        push_constant_at_offset::entry::MAIN
            .push_constants()
            .unwrap()
            .range(),
        64..84
    );

    assert_layout!(push_constant_offset_4_then_double::Push { a: 4, b: 8 } = 16);
    assert_eq!(push_constant_offset_4_then_double::Push::RANGE, 4..16);
}

#[test]
fn a_member_lies_in_the_tail_padding_of_a_struct() {
    assert_layout!(struct_scalar_tail_padding::Data { inner.d: 0, inner.f: 8, tail: 12 } = 16);
    let inner = pack!(struct_scalar_tail_padding::Inner { d: 0.5, f: 1.0 });
    assert_eq!((inner.d, size_of_val(&inner)), (Unaligned::new(0.5), 12));
}

#[test]
fn a_struct_comes_with_and_without_its_tail_padding() {
    assert_layout!(
        both_forms::Data {
            first: 0,
            x: 12,
            items: 16,
            y: 48
        } = 56
    );
    assert_eq!(
        (
            size_of::<both_forms::Inner>(),
            size_of::<both_forms::InnerTight>()
        ),
        (16, 12)
    );

    let inner = pack!(both_forms::Inner { d: 0.5, f: 1.0 });
    let data = pack!(both_forms::Data {
        first: inner,
        x: 2.0,
        items: [inner; 2],
        y: 3.0
    });
    assert_eq!((both_forms::Inner::from(data.first), data.x), (inner, 2.0));
}

#[test]
fn thirty_levels_of_structs() {
    assert_layout!(size_nesting_30_deep::L30 { head: 0, inner.inner.inner: 48 } = 480);
    assert_eq!(
        format!("{:?}", size_nesting_30_deep::L30::ZERO)
            .matches("head")
            .count(),
        29
    );
}

#[test]
fn a_struct_that_is_also_a_local_is_generated_once() {
    assert_layout!(local_copy_of_block_struct::Bucket { keys: 0, fill: 12 } = 16);
}

#[test]
fn a_nested_include_sizes_an_array() {
    assert_eq!(nested_include::Histogram::ZERO.bins, [0_u32; 6]);
}

#[test]
fn padding_is_neither_compared_nor_shown() {
    let mut body = pack!(scalar_in_vec3_tail::Body {
        centre: [1.0, 2.0, 3.0],
        mass: -0.0,
        ..Default::default()
    });
    let clean = scalar_in_vec3_tail::Body { mass: 0.0, ..body };
    body._pad0 = [7; 4];
    assert_eq!(body, clean);
    assert_ne!(body, scalar_in_vec3_tail::Body::ZERO);
    assert_eq!(
        format!("{clean:?}"),
        "Body { centre: [1.0, 2.0, 3.0], mass: 0.0, drift: [0.0, 0.0, 0.0], spin: [0.0, 0.0] }"
    );
}
