//! glam's own `Pod` impls vouch for the bytes of each type here.

use super::library as glam;
use crate::types::field::Columns;
use crate::types::layout::{TypeLayout, impls::layouts};
use crate::{Component, Matrix, Pack};

macro_rules! vectors {
    ($($scalar:ty: $($ty:ident $len:literal),*;)*) => {$($(
        const _: fn(&glam::$ty) -> &[u8] = bytemuck::bytes_of;
        field_type!([] glam::$ty, [$scalar; $len], [u8; align_of::<glam::$ty>()]);
        packs_as_array!([] glam::$ty, [$scalar; $len]);
        layouts!([] glam::$ty = TypeLayout::Vector(<$scalar>::SCALAR, $len););
    )*)*};
}

vectors! {
    f32: Vec2 2, Vec3 3, Vec3A 3, Vec4 4;
    f64: DVec2 2, DVec3 3, DVec4 4;
    i8: I8Vec2 2, I8Vec3 3, I8Vec4 4;
    u8: U8Vec2 2, U8Vec3 3, U8Vec4 4;
    i16: I16Vec2 2, I16Vec3 3, I16Vec4 4;
    u16: U16Vec2 2, U16Vec3 3, U16Vec4 4;
    i32: IVec2 2, IVec3 3, IVec4 4;
    u32: UVec2 2, UVec3 3, UVec4 4;
    i64: I64Vec2 2, I64Vec3 3, I64Vec4 4;
    u64: U64Vec2 2, U64Vec3 3, U64Vec4 4;
}

// Through `bool`s: glam's own conversion to integers gives masks of all ones.
macro_rules! bool_vectors {
    ($($ty:ident $len:literal),*) => {$(
        impl<T: Pack<bool>> Pack<glam::$ty> for [T; $len] {
            #[inline]
            fn pack(vector: glam::$ty) -> Self {
                <[bool; $len]>::from(vector).map(T::pack)
            }
        }
    )*};
}

bool_vectors!(BVec2 2, BVec3 3, BVec3A 3, BVec4 4, BVec4A 4);

packs_as_array!([] glam::Quat, [f32; 4]);
packs_as_array!([] glam::DQuat, [f64; 4]);

layouts! {
    [] glam::Quat = TypeLayout::Vector(f32::SCALAR, 4);
    [] glam::DQuat = TypeLayout::Vector(f64::SCALAR, 4);
}

macro_rules! matrices {
    ($($ty:ident: $scalar:ty, $rows:literal by $cols:literal;)*) => {$(
        converts_as_matrix!(
            [] glam::$ty, $scalar, $rows, $cols,
            |matrix: glam::$ty| Self::from_cols(matrix.to_cols_array_2d()),
            |matrix: Matrix<$scalar, $rows, $cols, S>| Self::from_cols_array_2d(&matrix.to_cols())
        );
    )*};
}

matrices! {
    Affine3A: f32, 3 by 4;
    Affine2: f32, 2 by 3;
}

macro_rules! square_matrices {
    ($($ty:ident: $scalar:ty, $len:literal;)*) => {$(
        const _: fn(&glam::$ty) -> &[u8] = bytemuck::bytes_of;
        matrices!($ty: $scalar, $len by $len;);
        field_type!([] glam::$ty, Matrix<$scalar, $len, $len>, [u8; align_of::<glam::$ty>()]);
        impl Columns<$scalar, $len, $len, { size_of::<glam::$ty>() / size_of::<[$scalar; $len]>() - $len }>
            for glam::$ty {}
        layouts!([] glam::$ty =
            TypeLayout::column_major(<$scalar>::SCALAR, $len, $len, size_of::<glam::$ty>() / $len););
    )*};
}

square_matrices! {
    Mat2: f32, 2;
    Mat3: f32, 3;
    Mat3A: f32, 3;
    Mat4: f32, 4;
    DMat2: f64, 2;
    DMat3: f64, 3;
    DMat4: f64, 4;
}

layouts! {
    [] glam::Affine3A = TypeLayout::column_major(f32::SCALAR, 3, 4, 16);
}

since_glam_0_31! {
    matrices!(Affine3: f32, 3 by 4;);
    layouts!([] glam::Affine3 = TypeLayout::column_major(f32::SCALAR, 3, 4, 12););
}
