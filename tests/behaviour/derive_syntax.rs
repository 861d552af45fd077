//! The derives take whatever Rust allows in a field's type or an attribute's expression.

use std::marker::PhantomData;

use spirv_inlay::ash_0_38::{SetLayout, StorageImage};
use spirv_inlay::{ImageFormat, ShaderLayout, ShaderSet};

mod paint {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0, rgba8) uniform image2D pair[2];
        layout(binding = 1, r32f) uniform image2D many[];
        layout(push_constant) uniform Push { vec2 at; float gain; };
        void main() { imageStore(pair[1], ivec2(at), imageLoad(many[int(gain)], ivec2(0))); }
    " }
}

const IS_FLAT: bool = true;

type Row<T, const N: usize> = [T; N];

const fn larger<const A: u32, const B: u32>() -> u32 {
    if A > B { A } else { B }
}

#[test]
fn a_length_may_be_any_expression() {
    #[derive(ShaderLayout)]
    #[repr(transparent)]
    pub struct Point(pub Row<f32, { if IS_FLAT { 2 } else { 3 } }>);

    macro_rules! push {
        ($name:ident, $visibility:vis $at:ty, $count:expr) => {
            #[derive(ShaderLayout)]
            #[inlay(matches = paint::Push)]
            #[repr(C)]
            $visibility struct $name {
                $visibility at: $at,
                _none: [PhantomData<Result<fn() -> u8, u8>>; $count],
                _neither: PhantomData<Result<fn() -> u8, u8>>,
                gain: f32
            }
        };
    }
    push!(Direct, [f32; if IS_FLAT { 2 } else { 3 }], 0);
    push!(Wrapped, pub(crate) Point, match IS_FLAT { true => 1, false => 2 });

    assert_eq!(size_of::<Direct>(), size_of::<paint::Push>());
    assert_eq!(size_of::<Wrapped>(), size_of::<paint::Push>());
}

#[test]
fn a_count_or_a_format_may_be_any_expression() {
    #[derive(ShaderSet)]
    #[inlay(matches = paint::entry::MAIN)]
    struct Images {
        #[inlay(format = match IS_FLAT { true => ImageFormat::Rgba8, false => ImageFormat::R32f })]
        pair: [StorageImage; if IS_FLAT { 2 } else { 3 }],
        #[inlay(count = if IS_FLAT { 8 } else { 1 } + larger::<1, 3>(), format = ImageFormat::R32f)]
        many: Vec<StorageImage>,
    }

    let layout = SetLayout::of::<Images>();
    let counts = Vec::from_iter(layout.bindings().iter().map(|own| own.descriptor_count));
    assert_eq!(counts, [2, 11]);

    macro_rules! images {
        ($count:expr) => {
            #[derive(ShaderSet)]
            #[inlay(matches = paint::entry::MAIN)]
            struct Passed {
                #[inlay(format = ImageFormat::Rgba8)]
                pair: [StorageImage; 2],
                #[inlay(count = $count * 2, format = ImageFormat::R32f)]
                many: Vec<StorageImage>,
            }
        };
    }
    images!(if IS_FLAT { 5 } else { 1 });
    assert_eq!(SetLayout::of::<Passed>().bindings()[1].descriptor_count, 10);
}
