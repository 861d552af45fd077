//! How a shader's own language spells its types.

use spirv_inlay_reflect::Scalar;

use super::Emitter;
use crate::plan::{Shape, ShapeId};
use crate::text::printable;

/// `vec3` or `float3`; a scalar if `len` is 1.
pub(super) fn vector(scalar: Scalar, len: u32, is_hlsl: bool) -> String {
    match glsl_prefix(scalar) {
        _ if len == 1 => scalar.name().to_owned(),
        Some(prefix) if !is_hlsl => format!("{prefix}vec{len}"),
        _ => format!("{scalar}{len}"),
    }
}

/// `mat3x2` or `float2x3`.
pub(super) fn matrix(scalar: Scalar, rows: u32, cols: u32, is_hlsl: bool) -> String {
    match glsl_prefix(scalar) {
        Some(prefix) if !is_hlsl && rows == cols => format!("{prefix}mat{cols}"),
        Some(prefix) if !is_hlsl => format!("{prefix}mat{cols}x{rows}"),
        _ => format!("{scalar}{rows}x{cols}"),
    }
}

fn glsl_prefix(scalar: Scalar) -> Option<&'static str> {
    Some(match scalar {
        Scalar::Bool => "b",
        Scalar::F16 => "f16",
        Scalar::F32 => "",
        Scalar::F64 => "d",
        Scalar::I8 => "i8",
        Scalar::U8 => "u8",
        Scalar::I16 => "i16",
        Scalar::U16 => "u16",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        _ => return None,
    })
}

impl Emitter<'_> {
    /// Such as `vec3[4]`.
    pub(super) fn spelled(&self, mut shape: ShapeId, is_hlsl: bool) -> String {
        let mut dimensions = String::new();
        loop {
            let name = match &self.plan.shapes[shape] {
                Shape::Array { element, len, .. } => {
                    (shape, dimensions) = (*element, format!("{dimensions}[{len}]"));
                    continue;
                }
                Shape::Tail { element, .. } => {
                    (shape, dimensions) = (*element, format!("{dimensions}[]"));
                    continue;
                }
                Shape::Scalar(scalar) => vector(*scalar, 1, is_hlsl),
                Shape::Vector(scalar, len) => vector(*scalar, *len, is_hlsl),
                Shape::Matrix(shape) => matrix(shape.scalar, shape.rows, shape.cols, is_hlsl),
                Shape::Address(_) => "address".to_owned(),
                Shape::Struct(shape) => printable(shape.name.as_deref().unwrap_or("struct")),
            };
            return name + &dimensions;
        }
    }

    /// A Rust type that rustc prints much like the shader's. `held` is the path of a struct in it.
    pub(super) fn spelled_as_type(&self, shape: ShapeId, held: &str, is_hlsl: bool) -> String {
        let marker = |name: &str| format!("__inlay::spelled::{name}");
        match self.plan.shapes[shape] {
            Shape::Scalar(scalar) => marker(scalar.name()),
            Shape::Vector(scalar @ (Scalar::F32 | Scalar::I32 | Scalar::U32), len @ 2..=4) => {
                marker(&vector(scalar, len, is_hlsl))
            }
            Shape::Vector(scalar, len) => {
                format!("{}<{}, {len}>", marker("vector"), marker(scalar.name()))
            }
            Shape::Matrix(shape) => match (shape.scalar, shape.rows, shape.cols) {
                (Scalar::F32, rows @ 2..=4, cols @ 2..=4) => {
                    marker(&matrix(Scalar::F32, rows, cols, is_hlsl))
                }
                (scalar, rows, cols) => format!(
                    "{}<{}, {rows}, {cols}>",
                    marker("matrix"),
                    marker(scalar.name())
                ),
            },
            Shape::Address(_) => marker("address"),
            Shape::Array { element, len, .. } => {
                format!("[{}; {len}]", self.spelled_as_type(element, held, is_hlsl))
            }
            Shape::Tail { .. } | Shape::Struct(_) => held.to_owned(),
        }
    }
}
