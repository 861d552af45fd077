//! From a shader's names to Rust's.

mod case;
mod namespace;
pub(crate) mod noise;

pub(crate) use case::{Case, Style, escape};
pub(crate) use namespace::Namespace;
pub(crate) use spirv_inlay_compile::quoted_list;

/// A line of help for `given`, which is none of the `known` names, which are `kind`.
pub(crate) fn did_you_mean(given: &str, known: &[&str], kind: &str) -> String {
    match spirv_inlay_compile::suggestion(given, known, kind) {
        Some(help) => format!("help: {help}"),
        None => format!("note: there are no {kind}"),
    }
}
