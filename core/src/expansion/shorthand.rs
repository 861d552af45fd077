//! Short forms of what expansions say most often. rustc pays for each token on every check.

use crate::types::layout::TypeLayout;
use spirv_inlay_reflect::Scalar;

macro_rules! layouts {
    ($($scalar:ident: $one:ident $two:ident $three:ident $four:ident;)*) => {$(
        pub const $one: TypeLayout = TypeLayout::Scalar(Scalar::$scalar);
        pub const $two: TypeLayout = TypeLayout::Vector(Scalar::$scalar, 2);
        pub const $three: TypeLayout = TypeLayout::Vector(Scalar::$scalar, 3);
        pub const $four: TypeLayout = TypeLayout::Vector(Scalar::$scalar, 4);
    )*};
}

layouts! {
    F32: F32X1 F32X2 F32X3 F32X4;
    I32: I32X1 I32X2 I32X3 I32X4;
    U32: U32X1 U32X2 U32X3 U32X4;
}

pub const MAT3: TypeLayout = TypeLayout::column_major(Scalar::F32, 3, 3, 16);
pub const MAT4: TypeLayout = TypeLayout::column_major(Scalar::F32, 4, 4, 16);
