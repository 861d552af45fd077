//! Vectors and matrices in a module without names.
//!
//! rust-gpu, naga and Slang store them as structs, or as several members. Only a name tells those
//! from the source's own structs, so without one the offsets and the scalars decide.

use crate::types::layout::{MatrixLayout, Member, StructLayout, TypeLayout};

pub(super) const fn is_nameless(layout: &StructLayout) -> bool {
    each!(member in layout.members => if !member.name.is_empty() { return false; });
    !layout.members.is_empty()
}

/// The type that `theirs` may only wrap.
pub(super) const fn wrapped(theirs: &StructLayout) -> Option<TypeLayout> {
    match theirs.members {
        [only] if only.name.is_empty() && only.offset == 0 => Some(only.layout),
        _ => None,
    }
}

/// How many of the first `members` hold just the numbers of the vector or matrix `ours`, if any do.
pub(super) const fn members_for(ours: TypeLayout, members: &[Member]) -> Option<usize> {
    let (Some(matrix), [first, ..]) = (as_stored(ours.unwrapped()), members) else {
        return None;
    };
    // Only Slang stores rows, and it puts them into an array.
    if matrix.row_major && !matches!(first.layout, TypeLayout::Array(..)) {
        return None;
    }
    let ((count, len), mut seen) = (matrix.vectors(), 0);
    each!(index, member in members => {
        if !visit(&matrix, member.layout, member.offset - first.offset, &mut seen) {
            return None;
        } else if seen == count * len {
            return Some(index + 1);
        }
    });
    None
}

/// A vector is one column, and a nested array is its columns.
const fn as_stored(layout: TypeLayout) -> Option<MatrixLayout> {
    if let TypeLayout::Matrix(matrix) = layout {
        return Some(matrix);
    }
    let (vector, cols, stride) = match layout.sequence() {
        Some(outer) if outer.element.sequence().is_some() => {
            (outer.element, outer.len, outer.stride)
        }
        _ => (layout, 1, 0),
    };
    if let (Some(numbers), 1..=4) = (vector.sequence(), cols)
        && let (TypeLayout::Scalar(scalar), rows @ 2..=4) = (numbers.element, numbers.len)
        && numbers.stride == scalar.size() as usize
    {
        return Some(MatrixLayout {
            scalar,
            rows,
            cols,
            stride,
            row_major: false,
        });
    }
    None
}

/// Whether `theirs`, at `offset`, holds the numbers of `matrix` that follow the `seen` ones.
const fn visit(matrix: &MatrixLayout, theirs: TypeLayout, offset: usize, seen: &mut usize) -> bool {
    let (count, len) = matrix.vectors();
    let (scalar, numbers) = match theirs {
        TypeLayout::Scalar(scalar) => (scalar, 1),
        TypeLayout::Vector(scalar, own) if own == len && seen.is_multiple_of(len) => (scalar, len),
        TypeLayout::Array(element @ TypeLayout::Vector(..), own, stride) if own == count => {
            let mut index = 0;
            while index < own && visit(matrix, *element, offset + index * stride, seen) {
                index += 1;
            }
            return index == own;
        }
        TypeLayout::Struct(inner) if is_nameless(inner) => {
            each!(member in inner.members => if !visit(matrix, member.layout, offset + member.offset, seen) {
                return false;
            });
            return true;
        }
        _ => return false,
    };
    let (vector, number) = (*seen / len, *seen % len);
    *seen += numbers;
    vector < count
        && same!(scalar, matrix.scalar)
        && offset == vector * matrix.stride + number * scalar.size() as usize
}
