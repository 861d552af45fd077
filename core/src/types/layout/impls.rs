use super::{Foreign, MatrixLayout, Pointee, ShaderLayout, TypeLayout, push_range_as};
use crate::types::block::Record;
use crate::types::const_fn::Shallow;
use crate::{Array, Component, DeviceAddress, Element, F16, Matrix, MatrixStorage};
use crate::{Padded, TightArray, Unaligned};
use core::marker::PhantomData;
use core::ops::Range;

#[diagnostic::do_not_recommend]
impl<T: Record> ShaderLayout for T {
    const LAYOUT: TypeLayout = T::RECORD;
    const IS_FAULTY: bool = T::HAS_FAULT || T::HOLDS_FAULT;
    const MEANING: TypeLayout = match T::MATCHES {
        [first, ..] => *first,
        [] => T::RECORD,
    };
    const PUSHED: Range<u32> = push_range_as(T::RECORD, T::MATCHES);
    const POINTEE: Shallow<Pointee> = T::TARGET;
}

#[diagnostic::do_not_recommend]
impl<T: ShaderLayout> ShaderLayout for DeviceAddress<T> {
    const LAYOUT: TypeLayout = TypeLayout::Address(Some(T::POINTEE));
}

#[diagnostic::do_not_recommend]
impl<T: ShaderLayout, const N: usize> ShaderLayout for [T; N] {
    const LAYOUT: TypeLayout = TypeLayout::Array(&T::LAYOUT, N, size_of::<T>());
    const IS_FAULTY: bool = T::IS_FAULTY;
}

/// `[generics] Type = layout;`. Left out of rustc's hints, where the long list helps nobody.
macro_rules! layouts {
    ($([$($generics:tt)*] $ty:ty = $layout:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::ShaderLayout for $ty {
            const LAYOUT: $crate::types::layout::TypeLayout = $layout;
        }
    )*};
}

#[allow(unused_imports, reason = "only the math libraries use it")]
pub(crate) use layouts;

macro_rules! numbers {
    ($($ty:ty),*) => {
        layouts!($([] $ty = TypeLayout::Scalar(<$ty>::SCALAR);)*);
    };
}

numbers!(i8, i16, i32, i64, u8, u16, u32, u64, F16, f32, f64);

layouts! {
    [] bool = TypeLayout::Foreign(&Foreign("bool", "a shader's `bool` is 4 bytes of any value: use `u32`"));
    [] usize = TypeLayout::Foreign(&Foreign("usize", "its size depends on the target: use an unsigned integer of the shader's width"));
    [] isize = TypeLayout::Foreign(&Foreign("isize", "its size depends on the target: use a signed integer of the shader's width"));
    [T: 'static] PhantomData<T> = TypeLayout::Foreign(&Foreign("PhantomData", "start the field's name with `_`"));
    [] DeviceAddress = TypeLayout::Address(None);
    [T: ShaderLayout + Element] Unaligned<T> = T::LAYOUT;
    [T: ShaderLayout + Element, const GAP: usize] Padded<T, GAP> = T::LAYOUT;
    [T: ShaderLayout + Element, const N: usize, const GAP: usize] Array<T, N, GAP> =
        TypeLayout::Array(&T::LAYOUT, N, size_of::<Padded<T, GAP>>());
    [T: ShaderLayout + Element, const N: usize, const GAP: usize, const HEAD: usize]
        TightArray<T, N, GAP, HEAD> = TypeLayout::Array(&T::LAYOUT, HEAD + 1, size_of::<Padded<T, GAP>>());
    [T: Component, const R: usize, const C: usize, S: MatrixStorage] Matrix<T, R, C, S> =
        TypeLayout::Matrix(MatrixLayout {
            scalar: T::SCALAR,
            rows: R,
            cols: C,
            stride: Self::STRIDE,
            row_major: Self::ROW_MAJOR,
        });
}
