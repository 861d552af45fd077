//! Reaches the scalars of every field type, through its public accessors and never its bytes.
//!
//! A matrix is visited column by column.

use crate::visitor::Visitor;
use spirv_inlay::{
    Array, Component, DeviceAddress, Element, F16, Matrix, MatrixStorage, Padded, TightArray,
    Unaligned,
};

pub trait Leaves {
    fn visit(&mut self, visitor: &mut Visitor);
}

macro_rules! leaves {
    ($([$($generics:tt)*] $ty:ty: |$this:ident, $visitor:ident| $body:expr;)*) => {$(
        impl<$($generics)*> Leaves for $ty {
            fn visit(&mut self, $visitor: &mut Visitor) {
                let $this = self;
                $body
            }
        }
    )*};
}

macro_rules! integers {
    ($($name:literal $ty:ty: $unsigned:ty),*) => {$(
        leaves!([] $ty: |this, visitor| *this = visitor.exchange($name, (*this as $unsigned).into()) as $ty;);
    )*};
}

integers!("I8" i8: u8, "I16" i16: u16, "I32" i32: u32, "I64" i64: u64);
integers!("U8" u8: u8, "U16" u16: u16, "U32" u32: u32, "U64" u64: u64);

/// Not generic over the closure, since every array type would compile it anew.
fn each<T: Leaves>(values: &mut [T], visitor: &mut Visitor) {
    let mut index = 0;
    while index < values.len() {
        values[index].visit(visitor);
        index += 1;
    }
}

fn grid<T: Leaves>(
    matrix: &mut dyn std::ops::IndexMut<(usize, usize), Output = T>,
    (rows, columns): (usize, usize),
    visitor: &mut Visitor,
) {
    for column in 0..columns {
        for row in 0..rows {
            matrix[(row, column)].visit(visitor);
        }
    }
}

fn list<T: Leaves>(
    values: &mut dyn std::ops::IndexMut<usize, Output = T>,
    length: usize,
    visitor: &mut Visitor,
) {
    for index in 0..length {
        values[index].visit(visitor);
    }
}

leaves! {
    [] F16: |this, visitor| *this = F16::from_bits(visitor.exchange("F16", this.to_bits().into()) as u16);
    [] f32: |this, visitor| *this = f32::from_bits(visitor.exchange("F32", this.to_bits().into()) as u32);
    [] f64: |this, visitor| *this = f64::from_bits(visitor.exchange("F64", this.to_bits()));
    [] bool: |this, visitor| *this = visitor.exchange("Bool", (*this).into()) != 0;
    [T] DeviceAddress<T>: |this, visitor| *this = DeviceAddress::new(visitor.exchange("Address", this.get()));
    [T: Leaves, const N: usize] [T; N]: |this, visitor| each(this, visitor);
    [T: Leaves + Element, const N: usize, const GAP: usize] Array<T, N, GAP>:
        |this, visitor| list(this, N, visitor);
    [T: Leaves + Element, const N: usize, const GAP: usize, const HEAD: usize] TightArray<T, N, GAP, HEAD>:
        |this, visitor| list(this, N, visitor);
    [T: Leaves + Element, const GAP: usize] Padded<T, GAP>: |this, visitor| T::visit(this, visitor);
    [T: Leaves + Element] Unaligned<T>: |this, visitor| {
        let mut value = this.get();
        value.visit(visitor);
        this.set(value);
    };
    [T: Leaves + Component, const R: usize, const C: usize, S: MatrixStorage] Matrix<T, R, C, S>:
        |this, visitor| grid(this, (R, C), visitor);
    [T: Leaves + nalgebra::Scalar, const R: usize, const C: usize] nalgebra::SMatrix<T, R, C>:
        |this, visitor| grid(this, (R, C), visitor);
}

/// Types whose parts are these fields, in this order.
macro_rules! fields {
    ($generics:tt $fields:tt: $($ty:ty),*) => {$(fields!(@ $generics $fields $ty);)*};
    (@ $generics:tt [$($field:ident)*] $ty:ty) => {
        leaves!($generics $ty: |this, visitor| { $(this.$field.visit(visitor);)* };);
    };
}

mod of_glam {
    use super::{Leaves, Visitor};
    use glam::*;

    fields!([] [x y]: Vec2, DVec2, I8Vec2, U8Vec2, I16Vec2, U16Vec2, IVec2, UVec2, I64Vec2, U64Vec2);
    fields!([] [x y z]: Vec3, Vec3A, DVec3, I8Vec3, U8Vec3, I16Vec3, U16Vec3, IVec3, UVec3, I64Vec3, U64Vec3);
    fields!([] [x y z w]: Vec4, DVec4, I8Vec4, U8Vec4, I16Vec4, U16Vec4, IVec4, UVec4, I64Vec4, U64Vec4);
    fields!([] [x_axis y_axis]: Mat2, DMat2);
    fields!([] [x_axis y_axis z_axis]: Mat3, Mat3A, DMat3);
    fields!([] [x_axis y_axis z_axis w_axis]: Mat4, DMat4);
}

mod of_mint {
    use super::{Leaves, Visitor};
    use mint::*;

    fields!([T: Leaves] [x y]: Vector2<T>, ColumnMatrix2<T>, ColumnMatrix3x2<T>, ColumnMatrix4x2<T>);
    fields!([T: Leaves] [x y z]: Vector3<T>, ColumnMatrix2x3<T>, ColumnMatrix3<T>, ColumnMatrix4x3<T>);
    fields!([T: Leaves] [x y z w]: Vector4<T>, ColumnMatrix2x4<T>, ColumnMatrix3x4<T>, ColumnMatrix4<T>);

    /// mint itself turns the rows into columns.
    macro_rules! by_rows {
        ($($rows:ident $columns:ident),*) => {$(
            leaves!([T: Leaves + Copy] $rows<T>: |this, visitor| {
                let mut columns = $columns::from(*this);
                columns.visit(visitor);
                *this = columns.into();
            };);
        )*};
    }

    by_rows!(RowMatrix2 ColumnMatrix2, RowMatrix2x3 ColumnMatrix2x3, RowMatrix2x4 ColumnMatrix2x4);
    by_rows!(RowMatrix3x2 ColumnMatrix3x2, RowMatrix3 ColumnMatrix3, RowMatrix3x4 ColumnMatrix3x4);
    by_rows!(RowMatrix4x2 ColumnMatrix4x2, RowMatrix4x3 ColumnMatrix4x3, RowMatrix4 ColumnMatrix4);
}
