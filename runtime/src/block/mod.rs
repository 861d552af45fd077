//! What generated structs, and the structs that match them, can do.

mod header;
mod structs;

pub use header::{BytesError, Header};
pub use structs::{Accepts, AsBytes, PushBlock, Record, ShaderStruct, recast};
