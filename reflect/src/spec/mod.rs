//! Specialization constants and the expressions that use them.

mod array_names;
mod constants;
mod evaluate;
mod float;
mod inputs;
mod lower;
mod operation;
mod sizes;

pub(crate) use constants::{Constants, Value};
pub use evaluate::{Node, evaluate};
pub use float::{f16_from_f32, f16_from_f64, f16_to_f32};
pub use operation::{Fault, Operation};
pub(crate) use sizes::{Sizes, check_size, invalid_size, workgroup_axis_name};
