//! The field types, by name.

use spirv_inlay::prelude::*;
use spirv_inlay::{
    Array, ArrayIter, ArrayIterMut, ColumnMajor, Component, DeviceAddress, Element, F16,
};
use spirv_inlay::{Matrix, MatrixStorage, Pack, Padded, RowMajor, Tight, TightArray, Unaligned};

mod odd {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Pair { double d; float f; };
        layout(buffer_reference) buffer Points { vec3 points[]; };
        layout(binding = 0) uniform Wide { float weights[2]; mat2 turn; layout(row_major) mat3x2 skew; vec3 color; };
        layout(binding = 1, scalar) buffer Narrow { Pair pairs[2]; float16_t half_life; Points next; Pair whole[1]; };
        void main() {}
    " }
}

struct Gray(u8);

impl Pack<Gray> for [f32; 3] {
    fn pack(Gray(level): Gray) -> Self {
        [f32::from(level) / 255.0; 3]
    }
}

fn corner<T: Component, const R: usize, const C: usize, S: MatrixStorage>(
    matrix: &Matrix<T, R, C, S>,
) -> T {
    matrix[(R - 1, C - 1)]
}

fn last<T: Element, const GAP: usize>(mut values: ArrayIter<'_, T, GAP>) -> Option<T> {
    values.next_back().copied()
}

#[test]
fn arrays() {
    let mut weights: Array<f32, 2, 3> = odd::Wide::ZERO.weights;
    assert_eq!(
        (weights.len(), weights.is_empty(), weights.get(2)),
        (2, false, None)
    );
    weights.fill(1.0);
    *weights.get_mut(0).unwrap() += 1.0;
    let values: ArrayIterMut<'_, f32, 3> = weights.iter_mut();
    values.for_each(|value| *value *= 2.0);
    assert_eq!(weights, Array::from_fn(|index| [4.0, 2.0][index]));
    assert_eq!(
        (
            weights.to_array(),
            weights.into_iter().sum::<f32>(),
            last(weights.iter())
        ),
        ([4.0, 2.0], 6.0, Some(2.0))
    );

    let pairs: TightArray<odd::PairTight, 2, 1, 1> = odd::Narrow::ZERO.pairs;
    let mut d: Unaligned<f64> = pairs[1].d;
    d.set(d.get() + 1.0);
    assert_eq!((d, odd::Pair::from(pairs[0]).d), (Unaligned::new(1.0), 0.0));

    let point: odd::PointsElement = Padded::new([1.0, 2.0, 3.0]);
    assert_eq!((point[1], point.get()), (2.0, [1.0, 2.0, 3.0]));
}

#[test]
fn matrices() {
    type Skew = Matrix<f32, 2, 3, RowMajor<1>>;
    let mut wide = pack!(odd::Wide {
        turn: glam::Mat2::IDENTITY,
        color: Gray(255),
        ..Default::default()
    });
    let turn: Matrix<f32, 2, 2, ColumnMajor<2>> = wide.turn;
    assert_eq!(
        (corner(&turn), glam::Mat2::from(turn), wide.color),
        (1.0, glam::Mat2::IDENTITY, [1.0; 3])
    );

    wide.skew = Skew::from_fn(|row, col| (3 * row + col) as f32);
    wide.skew[(0, 0)] = 9.0;
    assert_eq!(
        (
            Skew::from_cols(wide.skew.to_cols()),
            Skew::from_rows(wide.skew.to_rows())
        ),
        (wide.skew, wide.skew)
    );
    assert_eq!((Skew::ROW_MAJOR, Skew::STRIDE), (true, 16));
    assert_eq!(size_of::<Matrix<f32, 2, 3, Tight<RowMajor<1>, 1>>>(), 28);
    assert_eq!(
        nalgebra::Matrix2x3::from(wide.skew)[(1, 2)],
        mint::RowMatrix2x3::from(wide.skew).y.z
    );
}

#[test]
fn halves_and_addresses() {
    let narrow = pack!(odd::Narrow {
        half_life: 1.5,
        next: 64,
        ..Default::default()
    });
    let half: F16 = narrow.half_life;
    assert_eq!(
        (
            half.to_f32(),
            half.to_f64(),
            half::f16::from(half).to_bits()
        ),
        (1.5, 1.5, half.to_bits())
    );
    assert_eq!(
        [
            F16::from_f32(1.5),
            F16::from_f64(1.5),
            F16::from_bits(0x3E00)
        ],
        [half; 3]
    );

    let next: DeviceAddress<odd::Points> = narrow.next;
    assert_eq!(
        (next.get(), u64::from(next), next.cast::<f32>()),
        (64, 64, DeviceAddress::new(64))
    );
    assert_ne!(next, DeviceAddress::NULL);
}
