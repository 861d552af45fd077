//! An `SMatrix` is `repr(C)` around an array of its columns, and a vector is one with one column.

use super::library::{Point, Quaternion, SMatrix, SVector, Scalar, UnitQuaternion};
use crate::types::field::Columns;
use crate::types::layout::{TypeLayout, impls::layouts};
use crate::{Component, Matrix};

packs_as_array!([T: Component + Scalar, const N: usize] SVector<T, N>, [T; N]);
packs_as_array!([T: Component + Scalar, const N: usize] Point<T, N>, [T; N]);
field_type!([T: Component + Scalar, const N: usize] SVector<T, N>, [T; N], T::Slot);

impl<T: Component + Scalar> crate::Pack<Quaternion<T>> for [T; 4] {
    /// As `x, y, z, w`.
    #[inline]
    fn pack(quaternion: Quaternion<T>) -> Self {
        quaternion.coords.into()
    }
}

impl<T: Component + Scalar> crate::Pack<UnitQuaternion<T>> for [T; 4] {
    /// As `x, y, z, w`.
    #[inline]
    fn pack(rotation: UnitQuaternion<T>) -> Self {
        rotation.into_inner().coords.into()
    }
}

converts_as_matrix!(
    [T: Component + Scalar, const R: usize, const C: usize] SMatrix<T, R, C>, T, R, C,
    |matrix: SMatrix<T, R, C>| Self::from_cols(matrix.into()),
    |matrix: Matrix<T, R, C, S>| Self::from(matrix.to_cols())
);

field_type!([T: Component + Scalar, const R: usize] SMatrix<T, R, 2>, Matrix<T, R, 2>, T::Slot);
field_type!([T: Component + Scalar, const R: usize] SMatrix<T, R, 3>, Matrix<T, R, 3>, T::Slot);
field_type!([T: Component + Scalar, const R: usize] SMatrix<T, R, 4>, Matrix<T, R, 4>, T::Slot);

impl<T: Component + Scalar, const R: usize, const C: usize> Columns<T, R, C, 0>
    for SMatrix<T, R, C>
{
}

layouts! {
    [T: Component + Scalar, const N: usize] Point<T, N> = TypeLayout::Vector(T::SCALAR, N);
    [T: Component + Scalar] Quaternion<T> = TypeLayout::Vector(T::SCALAR, 4);
    [T: Component + Scalar] UnitQuaternion<T> = TypeLayout::Vector(T::SCALAR, 4);
    [T: Component + Scalar, const R: usize, const C: usize] SMatrix<T, R, C> = match C {
        1 => TypeLayout::Vector(T::SCALAR, R),
        _ => TypeLayout::column_major(T::SCALAR, R, C, R * size_of::<T>()),
    };
}
