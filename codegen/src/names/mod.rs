//! From a shader's names to Rust's.

mod case;
pub(crate) mod noise;
mod scope;
mod suggest;

pub(crate) use case::{Case, Style, escape};
pub(crate) use scope::Scope;
pub(crate) use suggest::{did_you_mean, quoted_list};
