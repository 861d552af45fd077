//! Every shape, order and stride of matrix.

use spirv_inlay::Matrix;
use spirv_inlay::prelude::*;

use crate::support::{floats, offset_in};

cases! {
    array_of_mat3: "cases/array_of_mat3.vert",
    mat3_column_stride: "cases/mat3_column_stride.comp",
    matrix_double: "cases/matrix_double.comp",
    matrix_mat2_std140_and_std430: "cases/matrix_mat2_std140_and_std430.comp",
    matrix_mat3_std430_and_scalar: "cases/matrix_mat3_std430_and_scalar.comp",
    matrix_non_square: "cases/matrix_non_square.comp",
    matrix_row_major_array_wide: "cases/matrix_row_major_array_wide.comp",
    matrix_row_major_non_square: "cases/matrix_row_major_non_square.comp",
    matrix_struct_row_and_column_major: "cases/matrix_struct_row_and_column_major.comp",
}

/// Asserts a matrix's rows and columns, and the bytes to the next row and the next column.
macro_rules! assert_steps {
    ($matrix:expr, $rows:literal by $cols:literal, $steps:expr) => {{
        let matrix: &Matrix<_, $rows, $cols, _> = &$matrix;
        assert_eq!(
            (
                offset_in(matrix, &matrix[(1, 0)]),
                offset_in(matrix, &matrix[(0, 1)])
            ),
            $steps
        );
    }};
}

#[test]
fn columns_are_padded_as_the_rule_says() {
    assert_layout!(mat3_column_stride::Frame { basis: 0, gain: 48 } = 64);
    let basis = Matrix::from_cols([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]);
    let frame = mat3_column_stride::Frame {
        basis,
        ..Default::default()
    };
    assert_eq!(
        floats(frame.as_bytes())[..11],
        [1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0, 0.0, 7.0, 8.0, 9.0]
    );

    assert_layout!(matrix_mat2_std140_and_std430::Wide { tail: 32 } = 48);
    assert_layout!(matrix_mat2_std140_and_std430::Tight { tail: 16 } = 24);
    assert_layout!(matrix_mat3_std430_and_scalar::Wide { tail: 48 } = 64);
    assert_layout!(matrix_mat3_std430_and_scalar::Tight { tail: 36 } = 40);
}

#[test]
fn column_major_shapes() {
    assert_layout!(
        matrix_non_square::Data {
            a: 0,
            b: 32,
            c: 64,
            d: 96,
            e: 144,
            f: 176,
            tail: 240
        } = 256
    );
    let data = matrix_non_square::Data::ZERO;
    assert_steps!(data.a, 3 by 2, (4, 16));
    assert_steps!(data.b, 4 by 2, (4, 16));
    assert_steps!(data.c, 2 by 3, (4, 8));
    assert_steps!(data.d, 4 by 3, (4, 16));
    assert_steps!(data.e, 2 by 4, (4, 8));
    assert_steps!(data.f, 3 by 4, (4, 16));
}

#[test]
fn row_major_shapes() {
    assert_layout!(
        matrix_row_major_non_square::Data {
            a: 0,
            b: 24,
            c: 64,
            d: 96,
            e: 160,
            f: 192,
            tail: 240
        } = 256
    );
    let data = matrix_row_major_non_square::Data::ZERO;
    assert_steps!(data.a, 3 by 2, (8, 4));
    assert_steps!(data.b, 4 by 2, (8, 4));
    assert_steps!(data.c, 2 by 3, (16, 4));
    assert_steps!(data.d, 4 by 3, (16, 4));
    assert_steps!(data.e, 2 by 4, (16, 4));
    assert_steps!(data.f, 3 by 4, (16, 4));
}

#[test]
fn doubles() {
    assert_layout!(
        matrix_double::Data {
            a: 16,
            b: 64,
            c: 160,
            tail: 224
        } = 256
    );
    let data = matrix_double::Data::ZERO;
    assert_steps!(data.a, 2 by 2, (8, 16));
    assert_steps!(data.b, 3 by 3, (8, 32));
    assert_steps!(data.c, 4 by 2, (8, 32));
}

#[test]
fn stride_and_order_reach_the_elements_of_an_array() {
    assert_layout!(array_of_mat3::Bones { tail: 192 } = 208);
    let bones = array_of_mat3::Bones::ZERO;
    assert_eq!(offset_in(&bones, &bones.m[3][(0, 1)]), 3 * 48 + 16);

    let data = matrix_row_major_array_wide::Data::ZERO;
    assert_eq!(offset_in(&data, &data.m[2]), 64);
    assert_steps!(data.m[2], 2 by 4, (16, 4));
}

#[test]
fn one_struct_in_both_orders_is_two_types() {
    use matrix_struct_row_and_column_major::{Data, DataColsXform, DataRowsXform};
    let m: Matrix<f32, 4, 2> = Matrix::from_rows([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]);
    let data = pack!(Data {
        rows: pack!(DataRowsXform { m }),
        cols: pack!(DataColsXform { m }),
        tail: 0.0
    });
    assert_eq!(
        floats(data.as_bytes())[..8],
        [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]
    );
    assert_eq!(
        floats(data.as_bytes())[8..16],
        [1.0, 3.0, 5.0, 7.0, 2.0, 4.0, 6.0, 8.0]
    );
}
