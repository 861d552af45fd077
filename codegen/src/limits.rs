//! Every limit on a shader. Past one, the answer is a quick compile error that names it.
//!
//! Compiling and reflection know nothing of each other, so each holds its own numbers.

pub use spirv_inlay_compile::limits as source;
pub use spirv_inlay_reflect::limits as module;

/// Bytes in one struct, or from one array element to the next. It fits a 32-bit target's `isize`.
pub const STRUCT_BYTES: u64 = 1 << 30;

/// Members of one struct, with those of the structs inside it written out. rustc visits them all.
pub const STRUCT_MEMBERS: usize = source::STRUCT_MEMBERS;

/// Structs generated for one shader.
pub const STRUCTS: usize = 4096;

/// Fields in all the structs of one shader.
pub const FIELDS: usize = 65_536;

/// Characters of a shader's name that a Rust name or a message keeps.
pub const NAME_CHARS: usize = 255;

/// The scalars in one constant of `consts`.
pub const CONSTANT_SCALARS: usize = 1 << 16;

/// The variants of one shader.
pub const VARIANTS: usize = 1024;

/// The combinations that `variants:` gives, before `except:` takes any out.
pub const COMBINATIONS: usize = 1 << 16;
