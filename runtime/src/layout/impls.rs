use super::{Layout, MatrixLayout, ShaderLayout};
use crate::block::Record;
use crate::{Array, Component, DeviceAddress, Element, F16, Matrix, MatrixStorage};
use crate::{Padded, TightArray, Unaligned};
use core::marker::PhantomData;

#[diagnostic::do_not_recommend]
impl<T: Record> ShaderLayout for T {
    const LAYOUT: Layout = T::RECORD;
}

/// `[generics] Type = layout;`. Left out of rustc's hints, where the long list helps nobody.
macro_rules! layouts {
    ($([$($generics:tt)*] $ty:ty = $layout:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::ShaderLayout for $ty {
            const LAYOUT: $crate::layout::Layout = $layout;
        }
    )*};
}

#[cfg(any(
    feature = "glam-0_34",
    feature = "nalgebra-0_35",
    feature = "mint",
    feature = "half"
))]
pub(crate) use layouts;

macro_rules! numbers {
    ($($ty:ty),*) => {
        layouts!($([] $ty = Layout::Scalar(<$ty>::SCALAR);)*);
    };
}

numbers!(i8, i16, i32, i64, u8, u16, u32, u64, F16, f32, f64);

layouts! {
    [] bool = Layout::Foreign("a shader's bool is 4 bytes of any value: use `u32`");
    [] usize = Layout::Foreign("the size of `usize` depends on the target: use `u32` or `u64`");
    [] isize = Layout::Foreign("the size of `isize` depends on the target: use `i32` or `i64`");
    [T] PhantomData<T> = Layout::Foreign("start the field's name with `_`");
    [T] DeviceAddress<T> = Layout::Address;
    [T: ShaderLayout, const N: usize] [T; N] = Layout::Array(&T::LAYOUT, N, size_of::<T>());
    [T: ShaderLayout + Element] Unaligned<T> = T::LAYOUT;
    [T: ShaderLayout + Element, const GAP: usize] Padded<T, GAP> = T::LAYOUT;
    [T: ShaderLayout + Element, const N: usize, const GAP: usize] Array<T, N, GAP> =
        Layout::Array(&T::LAYOUT, N, size_of::<Padded<T, GAP>>());
    [T: ShaderLayout + Element, const N: usize, const GAP: usize, const HEAD: usize]
        TightArray<T, N, GAP, HEAD> = Layout::Array(&T::LAYOUT, HEAD + 1, size_of::<Padded<T, GAP>>());
    [T: Component, const R: usize, const C: usize, S: MatrixStorage] Matrix<T, R, C, S> =
        Layout::Matrix(MatrixLayout {
            scalar: T::SCALAR,
            rows: R,
            cols: C,
            stride: Self::STRIDE,
            row_major: Self::ROW_MAJOR,
        });
}
