//! Replaces arrays and matrices with a math library's types, wherever size and alignment allow.

use spirv_inlay_reflect::Scalar;

use super::model::{Struct, Ty};
use super::place::alignment_of;
use super::shape::Matrix;
use crate::options::Math;

/// Also works out each struct's `max_alignment`, which decides what fits.
pub(super) fn apply(structs: &mut [Struct], math: Math, uses_serde: bool) {
    // Holders first, so that every offset of a struct is known before its own fields are chosen.
    for index in (0..structs.len()).rev() {
        let (parts, [holder, ..]) = structs.split_at_mut(index) else {
            continue;
        };
        if holder.is_before_gap {
            holder.max_alignment = holder.alignment;
        }
        let alignment = holder.max_alignment.min(alignment_of(holder.size));
        let mut pass = Pass { parts, uses_serde };
        for field in &mut holder.fields {
            let alignment = match field.ty {
                Ty::Tail { .. } => alignment_of(field.offset),
                _ => alignment.min(alignment_of(field.offset)),
            };
            pass.visit(&mut field.ty, math, alignment);
        }
    }
}

struct Pass<'a> {
    parts: &'a mut [Struct],
    uses_serde: bool,
}

impl Pass<'_> {
    fn visit(&mut self, ty: &mut Ty, math: Math, alignment: u64) {
        // Slices, and long arrays on their way to serde, must be `Pod`, which mint's types are not.
        let needs_pod = matches!(ty, Ty::Tail { .. }) || (self.uses_serde && ty.is_long_array());
        let math = if needs_pod && math == Math::Mint {
            Math::Std
        } else {
            math
        };
        // Gaps were counted in the alignment of scalars, which is never more than 8.
        let before = |gap: u64| if gap > 0 { alignment.min(8) } else { alignment };
        let library_type = match ty {
            Ty::Array {
                element,
                stride,
                gap,
                ..
            } => {
                return self.visit(element, math, before(*gap).min(alignment_of(*stride)));
            }
            Ty::Tail { element, stride } => {
                return self.visit(element, math, alignment.min(alignment_of(*stride)));
            }
            Ty::Padded { value, gap } => return self.visit(value, math, before(*gap)),
            Ty::Struct(id) => {
                let part = &mut self.parts[id.0];
                part.max_alignment = part.max_alignment.min(alignment);
                return;
            }
            Ty::Vector(scalar, len @ 2..=4) => vector(math, *scalar, *len, alignment),
            Ty::Matrix {
                matrix: shape,
                is_tight: false,
            } => matrix(math, shape, alignment),
            _ => None,
        };
        if let Some(library_type) = library_type {
            *ty = library_type;
        }
    }
}

/// The prefix of glam's type names, for the scalars that all three libraries have.
fn glam_prefix(scalar: Scalar) -> Option<&'static str> {
    Some(match scalar {
        Scalar::F32 => "",
        Scalar::F64 => "D",
        Scalar::I8 => "I8",
        Scalar::U8 => "U8",
        Scalar::I16 => "I16",
        Scalar::U16 => "U16",
        Scalar::I32 => "I",
        Scalar::U32 => "U",
        Scalar::I64 => "I64",
        Scalar::U64 => "U64",
        _ => return None,
    })
}

fn vector(math: Math, scalar: Scalar, len: u32, alignment: u64) -> Option<Ty> {
    let prefix = glam_prefix(scalar)?;
    match math {
        Math::Std => None,
        Math::Glam(_) if (scalar, len) == (Scalar::F32, 4) && alignment < 16 => None,
        Math::Glam(_) => Some(Ty::Glam(format!("{prefix}Vec{len}"))),
        Math::Mint => Some(Ty::Mint(format!("Vector{len}"), scalar)),
        Math::Nalgebra(_) => Some(Ty::Nalgebra {
            scalar,
            rows: len,
            cols: 1,
        }),
    }
}

fn matrix(math: Math, matrix: &Matrix, alignment: u64) -> Option<Ty> {
    let Matrix {
        scalar,
        rows: rows @ 2..=4,
        cols: cols @ 2..=4,
        row_major,
        ..
    } = *matrix
    else {
        return None;
    };
    glam_prefix(scalar)?;
    match (math, matrix.gap()) {
        (Math::Glam(_), gap) if !row_major && rows == cols => match (scalar, rows, gap) {
            (Scalar::F32, 3, 1) if alignment >= 16 => Some(Ty::Glam("Mat3A".to_owned())),
            (Scalar::F32, _, 0) if alignment >= 16 || rows == 3 => {
                Some(Ty::Glam(format!("Mat{rows}")))
            }
            (Scalar::F64, _, 0) => Some(Ty::Glam(format!("DMat{rows}"))),
            _ => None,
        },
        (Math::Nalgebra(_), 0) if !row_major => Some(Ty::Nalgebra { scalar, rows, cols }),
        (Math::Mint, 0) => {
            let order = if row_major { "Row" } else { "Column" };
            let size = if rows == cols {
                rows.to_string()
            } else {
                format!("{rows}x{cols}")
            };
            Some(Ty::Mint(format!("{order}Matrix{size}"), scalar))
        }
        _ => None,
    }
}
