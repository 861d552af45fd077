//! From a shader's names to Rust's.

mod case;
mod namespace;
pub(crate) mod noise;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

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

/// Equal for names that differ only in case and underscores.
pub(crate) fn folded(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

/// The `exact` and the `loose` of the runtime's `NameHash`.
pub(crate) fn name_hashes(name: &str) -> [u64; 2] {
    [name, &folded(name)].map(|text| BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
}
