//! `consts::`.

use spirv_inlay_reflect::Scalar;

use super::code::commas;
use super::structs::doc_alias;
use super::{Code, Emitter, types};
use crate::names::escape;
use crate::probed::{Axis, Constant, Value};
use crate::text::{code_span, printable, shown};

/// The doc of a longer constant is cut short.
const SHOWN_CHARS: usize = 400;

impl Emitter<'_> {
    pub(super) fn define_constants(&self, code: &mut Code, index: usize) {
        let shader = self.shaders[index];
        let Some(constants) = &shader.constants else {
            return;
        };
        put!(
            code,
            "\n/// The constants of {}, as its compiler evaluates them.",
            code_span(&shader.label)
        );
        put!(code, "pub mod consts {{\nuse super::__inlay;");
        for scope in &self.plan.shaders[index].constants {
            if let Some((name, spelled)) = &scope.name {
                put!(code, "/// The constants of {}.", code_span(spelled));
                put!(code, "pub enum {0} {{}}\nimpl {0} {{", escape(name));
            }
            for (constant, name) in &scope.constants {
                define(
                    code,
                    &constants[*constant],
                    name,
                    shader.dialect.transposes_matrices(),
                );
            }
            if scope.name.is_some() {
                put!(code, "}}");
            }
        }
        put!(code, "}}");
    }
}

fn define(code: &mut Code, constant: &Constant, name: &str, is_transposed: bool) {
    let Value { scalar, axes, bits } = &constant.value;
    let mut shown = nested(axes, bits, *scalar);
    if shown.len() > SHOWN_CHARS {
        shown.replace_range(SHOWN_CHARS.., "…");
    }
    let place = match &constant.places[..] {
        [] => String::new(),
        places => format!(
            ", from {}",
            places
                .iter()
                .map(|place| printable(place))
                .collect::<Vec<_>>()
                .join(" or ")
        ),
    };
    put!(
        code,
        "/// {} is `{shown}`{place}.",
        code_span(&constant.name)
    );
    doc_alias(code, Some(&constant.name), name);
    let (ty, value) = written(*scalar, axes, bits, is_transposed);
    put!(code, "pub const {}: {ty} = {value};", escape(name));
}

fn nested(axes: &[(Axis, usize)], bits: &[u64], scalar: Scalar) -> String {
    match axes {
        [] => shown(scalar, bits[0]),
        [(_, len), inner @ ..] => format!(
            "[{}]",
            commas(
                bits.chunks(bits.len() / len)
                    .map(|part| nested(inner, part, scalar))
            )
        ),
    }
}

/// The type and the expression.
pub(super) fn written(
    scalar: Scalar,
    axes: &[(Axis, usize)],
    bits: &[u64],
    is_transposed: bool,
) -> (String, String) {
    let ty = types::scalar(scalar);
    match *axes {
        [] => match scalar {
            Scalar::F16 | Scalar::F32 | Scalar::F64 => {
                (ty.clone(), format!("{ty}::from_bits({:#x})", bits[0]))
            }
            _ => (ty, shown(scalar, bits[0])),
        },
        [(Axis::Matrix, outer), (_, inner)] => {
            let (rows, cols) = if is_transposed {
                (outer, inner)
            } else {
                (inner, outer)
            };
            let position = |at: usize| {
                if is_transposed {
                    at % rows * cols + at / rows
                } else {
                    at
                }
            };
            let bits: Vec<u64> = (0..bits.len()).map(|at| bits[position(at)]).collect();
            let columns = written(
                scalar,
                &[(Axis::Array, cols), (Axis::Array, rows)],
                &bits,
                false,
            )
            .1;
            (
                format!("__inlay::Matrix<{ty}, {rows}, {cols}>"),
                format!("__inlay::matrix({columns})"),
            )
        }
        [(_, len), ref inner @ ..] => {
            let parts = bits
                .chunks(bits.len() / len)
                .map(|part| written(scalar, inner, part, is_transposed));
            let (types, values): (Vec<String>, Vec<String>) = parts.unzip();
            (
                format!("[{}; {len}]", types[0]),
                format!("[{}]", commas(values)),
            )
        }
    }
}
