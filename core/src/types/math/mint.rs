//! mint's types are `repr(C)` structs whose fields all have one type, so they have no padding.

use crate::types::layout::{TypeLayout, impls::layouts};
use crate::{Component, Matrix};

macro_rules! vectors {
    ($($ty:ident $len:literal),*) => {$(
        field_type!([T: Component] mint::$ty<T>, [T; $len], T::Slot);
        packs_as_array!([T: Component] mint::$ty<T>, [T; $len]);
        layouts!([T: Component] mint::$ty<T> = TypeLayout::Vector(T::SCALAR, $len););
    )*};
}

vectors!(Vector2 2, Vector3 3, Vector4 4, Point2 2, Point3 3, Quaternion 4);

macro_rules! matrices {
    ($($by_cols:ident $by_rows:ident: $rows:literal by $cols:literal;)*) => {$(
        converts_as_matrix!(
            [T: Component] mint::$by_cols<T>, T, $rows, $cols,
            |matrix: mint::$by_cols<T>| Self::from_cols(matrix.into()),
            |matrix: Matrix<T, $rows, $cols, S>| Self::from(matrix.to_cols())
        );
        converts_as_matrix!(
            [T: Component] mint::$by_rows<T>, T, $rows, $cols,
            |matrix: mint::$by_rows<T>| Self::from_rows(matrix.into()),
            |matrix: Matrix<T, $rows, $cols, S>| Self::from(matrix.to_rows())
        );
        field_type!([T: Component] mint::$by_cols<T>, Matrix<T, $rows, $cols>, T::Slot);
        field_type!([T: Component] mint::$by_rows<T>, Matrix<T, $rows, $cols>, T::Slot);
        layouts! {
            [T: Component] mint::$by_cols<T> =
                TypeLayout::column_major(T::SCALAR, $rows, $cols, $rows * size_of::<T>());
            [T: Component] mint::$by_rows<T> =
                TypeLayout::row_major(T::SCALAR, $rows, $cols, $cols * size_of::<T>());
        }
    )*};
}

matrices! {
    ColumnMatrix2 RowMatrix2: 2 by 2;
    ColumnMatrix2x3 RowMatrix2x3: 2 by 3;
    ColumnMatrix2x4 RowMatrix2x4: 2 by 4;
    ColumnMatrix3x2 RowMatrix3x2: 3 by 2;
    ColumnMatrix3 RowMatrix3: 3 by 3;
    ColumnMatrix3x4 RowMatrix3x4: 3 by 4;
    ColumnMatrix4x2 RowMatrix4x2: 4 by 2;
    ColumnMatrix4x3 RowMatrix4x3: 4 by 3;
    ColumnMatrix4 RowMatrix4: 4 by 4;
}
