//! The field and block types, and their layouts as constant data.

#[macro_use]
pub(crate) mod const_fn;

pub(crate) mod block;
pub(crate) mod field;
pub(crate) mod layout;
mod math;
