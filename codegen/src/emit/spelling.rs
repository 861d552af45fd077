//! How a shader's own language spells its types.

use super::Emitter;
use crate::dialect::Dialect;
use crate::plan::{Shape, ShapeId};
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
}
