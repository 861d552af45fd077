//! `==` sees every byte of every member, and no other.

use std::fmt::Debug;

use spirv_inlay::ShaderStruct;

mod blocks {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Mixed { vec3 a; uint b; float16_t c; double d; };
        struct Gaps { mat3 a; uint8_t b; };
        layout(binding = 0) uniform Flat { mat4 a; mat4 b; vec4 c; int d; float e[3]; mat3 f[2]; Mixed g[2]; };
        layout(binding = 1) uniform Nested { Gaps h[2]; };
        layout(binding = 2) buffer Long { Mixed i, j, k, l, m; uint n[]; };
        void main() {}
    " }
}

fn agrees_with_debug<T: ShaderStruct + PartialEq + Debug>() {
    let mut differences = 0;
    for at in 0..size_of::<T>() {
        let (zero, mut other) = (T::ZERO, T::ZERO);
        bytemuck::bytes_of_mut(&mut other)[at] = 1;
        assert_eq!(
            zero == other,
            format!("{zero:?}") == format!("{other:?}"),
            "byte {at}"
        );
        differences += usize::from(zero != other);
    }
    assert!((1..size_of::<T>()).contains(&differences));
}

#[test]
fn simple_and_intricate_layouts_are_compared_alike() {
    agrees_with_debug::<blocks::Flat>();
    agrees_with_debug::<blocks::Nested>();
    agrees_with_debug::<blocks::Long>();
}

#[test]
fn floats_are_compared_by_value() {
    let with = |value: f32| blocks::Flat {
        c: [value; 4],
        ..blocks::Flat::ZERO
    };
    assert_eq!(with(-0.0), with(0.0));
    assert_ne!(with(f32::NAN), with(f32::NAN));
}
