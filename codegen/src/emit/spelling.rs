//! How a shader's own language spells its types.

use spirv_inlay_reflect::Scalar;

use super::Emitter;
use crate::dialect::Dialect;
use crate::plan::{Matrix, Shape, ShapeId};
use crate::text::printable;

impl Emitter<'_> {
    /// Such as `vec3[4]`.
    pub(super) fn spelled(&self, mut shape: ShapeId, dialect: Dialect) -> String {
        let mut dimensions = String::new();
        loop {
            let name = match &self.plan.shapes[shape] {
                Shape::Array { element, len, .. } if dialect == Dialect::Wgsl => {
                    format!("array<{}, {len}>", self.spelled(*element, dialect))
                }
                Shape::Tail { element, .. } if dialect == Dialect::Wgsl => {
                    format!("array<{}>", self.spelled(*element, dialect))
                }
                Shape::Array { element, len, .. } => {
                    (shape, dimensions) = (*element, format!("{dimensions}[{len}]"));
                    continue;
                }
                Shape::Tail { element, .. } => {
                    (shape, dimensions) = (*element, format!("{dimensions}[]"));
                    continue;
                }
                Shape::Scalar(scalar) => dialect.vector(*scalar, 1),
                Shape::Vector(scalar, len) => dialect.vector(*scalar, *len),
                Shape::Matrix(shape) => dialect.matrix(shape.scalar, shape.rows, shape.cols),
                Shape::Address(_) => "address".to_owned(),
                Shape::Struct(shape) => printable(shape.name.as_deref().unwrap_or("struct")),
            };
            return name + &dimensions;
        }
    }

    /// A Rust type that rustc prints much like the shader's. `held` is the path of a struct in it.
    pub(super) fn spelled_as_type(&self, shape: ShapeId, held: &str, dialect: Dialect) -> String {
        let marker = |name: &str| format!("__inlay::spelled::{name}");
        let in_wgsl = |name: String, scalar: Scalar| {
            let scalar = match scalar {
                Scalar::F16 => marker("f16"),
                _ => super::types::scalar(scalar),
            };
            match &*name {
                "" => scalar,
                _ => format!("{}<{scalar}>", marker(&format!("wgsl::{name}"))),
            }
        };
        let is_wgsl = dialect == Dialect::Wgsl;
        match self.plan.shapes[shape] {
            Shape::Scalar(scalar) if is_wgsl => in_wgsl(String::new(), scalar),
            Shape::Vector(scalar, len @ 2..=4) if is_wgsl => in_wgsl(format!("vec{len}"), scalar),
            Shape::Matrix(Matrix {
                scalar,
                rows: rows @ 2..=4,
                cols: cols @ 2..=4,
                ..
            }) if is_wgsl => in_wgsl(format!("mat{cols}x{rows}"), scalar),
            Shape::Array { element, len, .. } if is_wgsl => {
                format!(
                    "{}<{}, {len}>",
                    marker("array"),
                    self.spelled_as_type(element, held, dialect)
                )
            }
            Shape::Scalar(scalar) => marker(scalar.name()),
            Shape::Vector(scalar @ (Scalar::F32 | Scalar::I32 | Scalar::U32), len @ 2..=4) => {
                marker(&dialect.vector(scalar, len))
            }
            Shape::Vector(scalar, len) => {
                format!("{}<{}, {len}>", marker("vector"), marker(scalar.name()))
            }
            Shape::Matrix(shape) => match (shape.scalar, shape.rows, shape.cols) {
                (Scalar::F32, rows @ 2..=4, cols @ 2..=4) => {
                    marker(&dialect.matrix(Scalar::F32, rows, cols))
                }
                (scalar, rows, cols) => format!(
                    "{}<{}, {rows}, {cols}>",
                    marker("matrix"),
                    marker(scalar.name())
                ),
            },
            Shape::Address(_) => marker("address"),
            Shape::Array { element, len, .. } => {
                format!("[{}; {len}]", self.spelled_as_type(element, held, dialect))
            }
            Shape::Tail { .. } | Shape::Struct(_) => held.to_owned(),
        }
    }
}
