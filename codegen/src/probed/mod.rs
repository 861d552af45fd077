//! Reads the compiler's answers to `consts:`, `structs:` and `header:`.

mod constants;
mod fold;
mod structs;

pub(crate) use constants::{Constant, check_items, known, read_constants};
pub(crate) use fold::{Axis, Value};
pub(crate) use structs::{ListedStruct, adopt_structs, keep_header};
