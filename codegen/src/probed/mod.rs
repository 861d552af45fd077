//! Reads the compiler's answers to `consts:`, `structs:` and `header:`.

mod constants;
mod fold;
mod headers;
mod structs;

pub(crate) use constants::{Constant, check_items, read_constants};
pub(crate) use fold::{Axis, Value};
pub(crate) use headers::{check_header_bindings, check_headers};
pub(crate) use structs::{ListedStruct, adopt_structs, keep_header};
