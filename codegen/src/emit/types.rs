//! The text of a planned type.

use spirv_inlay_reflect::Scalar;

use super::{Emitter, Scope};
use crate::names::escape;
use crate::options::Math;
use crate::plan::{Matrix, StructId, Ty};

/// Rust has no 8-bit float and no bfloat16, so those are their bits.
pub(super) fn scalar(scalar: Scalar) -> String {
    let bits = 8 * scalar.size();
    match scalar {
        Scalar::Bool => "__inlay::bool".to_owned(),
        Scalar::F16 => "__inlay::F16".to_owned(),
        Scalar::F32 | Scalar::F64 => format!("__inlay::f{bits}"),
        _ if scalar.is_signed() => format!("__inlay::i{bits}"),
        _ => format!("__inlay::u{bits}"),
    }
}

fn matrix(matrix: &Matrix, is_tight: bool) -> String {
    let order = if matrix.row_major {
        "RowMajor"
    } else {
        "ColumnMajor"
    };
    let mut storage = format!("__inlay::{order}<{}>", matrix.gap());
    if is_tight {
        storage = format!("__inlay::Tight<{storage}, {}>", matrix.vectors().0 - 1);
    }
    format!(
        "__inlay::Matrix<{}, {}, {}, {storage}>",
        scalar(matrix.scalar),
        matrix.rows,
        matrix.cols
    )
}

/// How the text of a type differs from the plain one.
#[derive(Clone, Copy, Default)]
struct Form {
    /// Arrays that serde cannot take are written as the runtime's twin of them.
    is_for_serde: bool,
    /// How many pointers were followed to get here. An address may point to itself.
    depth: u32,
}

impl Emitter<'_> {
    pub(super) fn ty(&self, ty: &Ty, scope: Scope) -> String {
        self.written(ty, scope, Form::default())
    }

    pub(super) fn serde_twin(&self, ty: &Ty, scope: Scope) -> String {
        self.written(
            ty,
            scope,
            Form {
                is_for_serde: true,
                depth: 0,
            },
        )
    }

    /// The path of a struct, or of what replaces it.
    pub(super) fn path(&self, id: StructId, scope: Scope) -> String {
        let planned = &self.plan[id];
        match planned.replacement {
            Some(index) => self.path_of(&format!("__InlayType{index}"), None, scope),
            None => self.path_of(&escape(&planned.home.name), self.home(id).module, scope),
        }
    }

    /// The path of the item `name`, which stands in `module` or else beside the modules.
    pub(super) fn path_of(&self, name: &str, module: Option<usize>, scope: Scope) -> String {
        let up = if scope.is_nested { "super::" } else { "" };
        let out = if scope.module.is_some() {
            "super::"
        } else {
            ""
        };
        match module {
            _ if module == scope.module => format!("{up}{name}"),
            Some(module) => format!("{up}{out}{}::{name}", escape(&self.modules[module].value)),
            None => format!("{up}{out}{name}"),
        }
    }

    /// Such as `glam_0_34`.
    fn math_crate(&self) -> String {
        match self.group.options.math.map(|math| math.value) {
            Some(Math::Glam(feature) | Math::Nalgebra(feature)) => feature.replace('-', "_"),
            _ => String::new(),
        }
    }

    fn written(&self, ty: &Ty, scope: Scope, form: Form) -> String {
        let inner = ty
            .inner()
            .map(|inner| self.written(inner, scope, form))
            .unwrap_or_default();
        let array = |element: &str, len: u32| match form.is_for_serde && ty.is_long_array() {
            true => format!("__inlay::Long<{element}, {len}>"),
            false => format!("[{element}; {len}]"),
        };
        match ty {
            Ty::Scalar(kind) => scalar(*kind),
            Ty::Vector(kind, len) => array(&scalar(*kind), *len),
            Ty::Matrix {
                matrix: shape,
                is_tight,
            } => matrix(shape, *is_tight),
            Ty::Address(target) => match target.and_then(|target| self.plan.targets.get(&target)) {
                Some(target) if form.depth < 4 => {
                    let form = Form {
                        is_for_serde: false,
                        depth: form.depth + 1,
                    };
                    format!(
                        "__inlay::DeviceAddress<{}>",
                        self.written(&target.ty, scope, form)
                    )
                }
                _ => "__inlay::DeviceAddress".to_owned(),
            },
            Ty::Struct(id) => self.path(*id, scope),
            Ty::Array { len, gap: 0, .. } => array(&inner, *len),
            Ty::Array {
                len,
                gap,
                is_tight: false,
                ..
            } => format!("__inlay::Array<{inner}, {len}, {gap}>"),
            Ty::Array { len, gap, .. } => {
                format!("__inlay::TightArray<{inner}, {len}, {gap}, {}>", len - 1)
            }
            Ty::Tail { .. } => inner,
            Ty::Padded { gap, .. } => format!("__inlay::Padded<{inner}, {gap}>"),
            Ty::Unaligned(_) => format!("__inlay::Unaligned<{inner}>"),
            Ty::Glam(name) => format!("__inlay::{}::{name}", self.math_crate()),
            Ty::Mint(name, kind) => format!("__inlay::mint::{name}<{}>", scalar(*kind)),
            Ty::Nalgebra {
                scalar: kind,
                rows,
                cols,
            } => format!(
                "__inlay::{}::SMatrix<{}, {rows}, {cols}>",
                self.math_crate(),
                scalar(*kind)
            ),
        }
    }
}
