//! The traits of generated structs, and of the structs that match them.

mod header;
mod structs;

pub use header::{BytesError, Elements, Header};
pub use structs::{Accepts, AsBytes, PushBlock, Record, ShaderStruct, recast};
