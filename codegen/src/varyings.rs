//! What stages hand to each other, as the runtime's checks and messages need it.

use spirv_inlay_reflect::{Payload, PayloadKind, Scalar, StageVariable, WrappedMatrix};

use crate::dialect::Dialect;
use crate::names::noise;
use crate::plan::hash;
use crate::text::printable;

/// As the source spells them.
pub(crate) fn name_and_type(variable: &StageVariable, dialect: Dialect) -> (String, String) {
    let name = noise::stage_variable_name(variable.name.as_deref().unwrap_or_default());
    let (scalar, len, array_len) = (variable.scalar, variable.components, variable.array_len);
    let ty = match variable.wrapped_matrix {
        Some(WrappedMatrix::Rows) => format!("row_major {scalar}{array_len}x{len}"),
        Some(WrappedMatrix::Columns) => format!("column_major {scalar}{len}x{array_len}"),
        None => spelled(dialect, scalar, [len, variable.columns, array_len]),
    };
    (printable(name), ty)
}

/// The fields of the runtime's `PayloadInfo`.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct PayloadDigest {
    pub kind: PayloadKind,
    pub text: String,
    pub types: u64,
    pub names: [u64; 2],
}

impl PayloadDigest {
    pub(crate) fn of(payload: &Payload, dialect: Dialect) -> Self {
        /// Messages cut a longer text short anyway.
        const SHOWN_MEMBERS: usize = 12;
        let types: Vec<(Scalar, [u32; 3])> = (payload.members.iter())
            .map(|member| {
                (
                    member.scalar,
                    [member.components, member.columns, member.array_len],
                )
            })
            .collect();
        let mut names: Vec<String> = (payload.members.iter())
            .map(|member| printable(member.name.as_deref().unwrap_or_default()))
            .collect();
        let members = types.iter().zip(&names).take(SHOWN_MEMBERS);
        let members = members.map(|(&(scalar, shape), name)| {
            format!("{} {name}", spelled(dialect, scalar, shape))
                .trim_end()
                .to_owned()
        });
        let (text, in_order) = (
            format!("{{ {} }}", Vec::from_iter(members).join(", ")),
            hash(&names),
        );
        names.sort_unstable();
        Self {
            kind: payload.kind,
            text,
            types: hash(&types),
            names: [in_order, hash(&names)],
        }
    }
}

/// The shader's spelling of a type that has no explicit layout.
fn spelled(dialect: Dialect, scalar: Scalar, [components, columns, array_len]: [u32; 3]) -> String {
    let ty = match columns {
        1 => dialect.vector(scalar, components),
        _ if dialect.transposes_matrices() => dialect.matrix(scalar, columns, components),
        _ => dialect.matrix(scalar, components, columns),
    };
    if array_len == 0 {
        ty
    } else {
        format!("{ty}[{array_len}]")
    }
}
