//! The `const fn`s that compare Rust with a shader, or one shader with another.

pub(crate) mod link;
pub(crate) mod pipeline;
pub(crate) mod set;
pub(crate) mod structs;
pub(crate) mod variants;
pub(crate) mod vertex;
