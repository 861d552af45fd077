//! `Debug` of every generated struct, read off its layout. That skips the padding,
//! gives rustc no code for each field, and asks nothing of the types that `types:` puts in.

use super::{MatrixLayout, TypeLayout};
use crate::{F16, ShaderStruct};
use alloc::vec::Vec;
use bytemuck::pod_read_unaligned as read;
use core::fmt;
use spirv_inlay_reflect::Scalar;

/// Prints the members as a derived `Debug` would.
pub fn debug<T: ShaderStruct>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    fmt::Debug::fmt(&Value::of(value), f)
}

/// A value of this layout, at the start of `bytes`.
#[derive(Clone, Copy)]
struct Value<'a> {
    layout: TypeLayout,
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    fn of<T: ShaderStruct>(value: &'a T) -> Self {
        Self {
            layout: T::RECORD,
            bytes: bytemuck::bytes_of(value),
        }
    }

    fn part(self, layout: TypeLayout, offset: usize) -> Self {
        Self {
            layout,
            bytes: &self.bytes[offset..],
        }
    }

    fn fmt_scalar(self, scalar: Scalar, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Debug;
        let bytes = &self.bytes[..scalar.size() as usize];
        match scalar {
            Scalar::F16 => read::<F16>(bytes).fmt(f),
            Scalar::F32 => read::<f32>(bytes).fmt(f),
            Scalar::F64 => read::<f64>(bytes).fmt(f),
            Scalar::I8 => read::<i8>(bytes).fmt(f),
            Scalar::I16 => read::<i16>(bytes).fmt(f),
            Scalar::I32 => read::<i32>(bytes).fmt(f),
            Scalar::I64 => read::<i64>(bytes).fmt(f),
            _ => match bytes.len() {
                1 => read::<u8>(bytes).fmt(f),
                2 => read::<u16>(bytes).fmt(f),
                4 => read::<u32>(bytes).fmt(f),
                _ => read::<u64>(bytes).fmt(f),
            },
        }
    }

    fn fmt_matrix(self, matrix: MatrixLayout, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = matrix.scalar.size() as usize;
        let (down, across) = if matrix.row_major {
            (matrix.stride, size)
        } else {
            (size, matrix.stride)
        };
        let cell =
            move |row, col| self.part(TypeLayout::Scalar(matrix.scalar), row * down + col * across);
        let column = |col: usize| Vec::from_iter((0..matrix.rows).map(|row: usize| cell(row, col)));
        let cols = Vec::from_iter((0..matrix.cols).map(column));
        f.debug_struct("Matrix").field("cols", &cols).finish()
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layout {
            TypeLayout::Scalar(scalar) => self.fmt_scalar(scalar, f),
            TypeLayout::Address(_) => write!(f, "{:#x}", read::<u64>(&self.bytes[..8])),
            TypeLayout::Matrix(matrix) => self.fmt_matrix(matrix, f),
            TypeLayout::Struct(layout) => {
                let mut fields = f.debug_struct(layout.name);
                for member in layout.members {
                    if !matches!(member.layout, TypeLayout::Tail(..)) {
                        fields.field(member.field, &self.part(member.layout, member.offset));
                    }
                }
                fields.finish()
            }
            layout => {
                let mut list = f.debug_list();
                if let Some(parts) = layout.sequence() {
                    list.entries(
                        (0..parts.len).map(|i| self.part(parts.element, i * parts.stride)),
                    );
                }
                list.finish()
            }
        }
    }
}
