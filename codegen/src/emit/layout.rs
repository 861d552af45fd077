//! A struct's members as constant data, which the runtime's checks read.

use std::collections::HashMap;

use spirv_inlay_reflect::Scalar::{F32, I32, U32};

use super::{Code, Emitter, Scope, ToRust};
use crate::names::folded;
use crate::plan::{Field, Matrix, Shape, ShapeId, StructId, Ty};

impl Emitter<'_> {
    /// An expression for the layout of a struct.
    pub(super) fn layout_of(&self, id: StructId, scope: Scope) -> String {
        match self.is_defined(id) {
            true => format!("<{} as __inlay::Record>::RECORD", self.path(id, scope)),
            false => self.path_of(&format!("__INLAY_LAYOUT_{}", id.0), None, scope),
        }
    }

    /// The constant `name`, which holds the layout of a struct.
    pub(super) fn define_layout(&self, code: &mut Code, name: &str, id: StructId, scope: Scope) {
        let planned = &self.plan[id];
        let shader = self.shaders[planned.home.shader];
        put!(
            code,
            "const {name}: __inlay::TypeLayout = __inlay::TypeLayout::Struct(&__inlay::StructLayout {{"
        );
        put!(
            code,
            "name: {}, source: {}, size: {}, is_element: {}, is_push: {}, fingerprint: {:#x}, targets: {:#x},",
            planned.home.name.to_rust(),
            shader.label.to_rust(),
            planned.size,
            planned.is_element,
            planned.push_range.is_some(),
            self.plan.shapes.metrics(planned.shape).fingerprint,
            self.plan.fingerprint_of_targets(planned.shape),
        );
        put!(code, "members: &[");
        let folded = |field: &Field| folded(field.member.as_deref().unwrap_or(&field.name));
        let mut alike: HashMap<String, usize> = HashMap::new();
        for field in &planned.fields {
            *alike.entry(folded(field)).or_default() += 1;
        }
        for field in &planned.fields {
            let name = field.member.as_deref().unwrap_or_default();
            let mut ty = self.spelled(field.shape, shader.dialect);
            // Every message about a member shows its type.
            let partial = shader.variants.as_ref().map(|it| &it.partial_members);
            if let Some(some) = partial.and_then(|it| it.get(&(name.to_owned(), field.offset))) {
                ty = format!("{ty}, in {some}");
            }
            let layout = self.layout(field.shape, field.ty.held_struct(), scope);
            let renamed = if name == field.name {
                String::new()
            } else {
                format!(".field({})", field.name.to_rust())
            };
            let lookalike = match alike[&folded(field)] {
                1 => "",
                _ => ".lookalike()",
            };
            put!(
                code,
                "__inlay::Member::new({}, {}, {}, {layout}){renamed}{lookalike},",
                name.to_rust(),
                ty.to_rust(),
                field.offset
            );
        }
        put!(code, "],\n}});");
    }

    /// A constant for the layout of each kind of address.
    pub(super) fn define_addresses(&self, code: &mut Code) {
        for (id, target) in &self.plan.targets {
            let size = target.stride.unwrap_or(match target.ty {
                Ty::Struct(held) => self.plan[held].size,
                _ => self.plan.shapes.metrics(target.shape).extent,
            });
            put!(
                code,
                "const __INLAY_ADDRESS_{}: __inlay::TypeLayout = {{\n\
                 static TARGET: __inlay::Pointee = __inlay::Pointee {{ layout: {}, size: {size}, is_stepped: {}, path: \"\" }};\n\
                 __inlay::TypeLayout::Address(__inlay::Some(__inlay::Shallow::new(&TARGET)))\n}};",
                id.0,
                self.layout(target.shape, target.ty.held_struct(), Scope::TOP),
                target.stride.is_some(),
            );
        }
    }

    fn layout(&self, shape: ShapeId, held: Option<StructId>, scope: Scope) -> String {
        let variant = match self.plan.shapes[shape] {
            Shape::Scalar(scalar @ (F32 | I32 | U32)) => return format!("__inlay::{scalar:?}X1"),
            Shape::Vector(scalar @ (F32 | I32 | U32), len @ 2..=4) => {
                return format!("__inlay::{scalar:?}X{len}");
            }
            Shape::Matrix(Matrix {
                scalar: F32,
                rows: rows @ (3 | 4),
                cols,
                stride: 16,
                row_major: false,
            }) if rows == cols => {
                return format!("__inlay::MAT{rows}");
            }
            Shape::Scalar(scalar) => format!("Scalar({})", scalar.to_rust()),
            Shape::Vector(scalar, len) => format!("Vector({}, {len})", scalar.to_rust()),
            Shape::Matrix(matrix) => {
                let order = if matrix.row_major {
                    "row_major"
                } else {
                    "column_major"
                };
                format!(
                    "{order}({}, {}, {}, {})",
                    matrix.scalar.to_rust(),
                    matrix.rows,
                    matrix.cols,
                    matrix.stride
                )
            }
            Shape::Address(Some(target)) if self.plan.targets.contains_key(&target) => {
                return self.path_of(&format!("__INLAY_ADDRESS_{}", target.0), None, scope);
            }
            Shape::Address(_) => "Address(__inlay::None)".to_owned(),
            Shape::Array {
                element,
                len,
                stride,
            } => format!(
                "Array(&{}, {len}, {stride})",
                self.layout(element, held, scope)
            ),
            Shape::Tail { element, stride } => {
                format!("Tail(&{}, {stride})", self.layout(element, held, scope))
            }
            Shape::Struct(_) => {
                return held.map(|id| self.layout_of(id, scope)).unwrap_or_default();
            }
        };
        format!("__inlay::TypeLayout::{variant}")
    }
}
