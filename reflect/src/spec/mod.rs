//! Specialization constants and the expressions that use them.

mod array_names;
mod constants;
mod inputs;
mod lower;
mod sizes;

pub(crate) use constants::{Constants, Value};
pub(crate) use sizes::{Sizes, check_size, invalid_size, workgroup_axis_name};
