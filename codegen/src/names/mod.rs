//! From a shader's names to Rust's.

mod case;
mod namespace;
pub(crate) mod noise;
mod suggest;

pub(crate) use case::{Case, Style, escape};
pub(crate) use namespace::Namespace;
pub(crate) use suggest::{did_you_mean, quoted_list};
