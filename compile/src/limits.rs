//! The limits on shaders and on the cache. Each is well above real use.

use std::time::Duration;

/// Bytes of source in one shader, with its includes.
pub const SOURCE_BYTES: u64 = 16 << 20;

/// Bytes in one SPIR-V module.
pub const MODULE_BYTES: u64 = 64 << 20;

/// Nesting depth of includes.
pub const INCLUDE_DEPTH: usize = 64;

/// Includes that are processed in all, counting repeats.
pub const INCLUSIONS: usize = 65_536;

/// Bytes of included files that are processed in all, counting repeats.
pub const INCLUDED_BYTES: usize = 128 << 20;

/// The size of a mesh or task workgroup along one axis, and a mesh's vertices and primitives.
/// glslang's own defaults are the least that a device may offer.
pub const MESH_SIZE: i32 = 1024;

/// Tokens handled while expanding the includes and macros of one shader.
pub const TOKENS: usize = 2_000_000;

/// Nesting depth of brackets and of macros, and the length of an `else if` chain.
pub const NESTING: usize = 1024;

/// Nesting depth of statements, brackets and prefix operators in WGSL. naga sets it.
pub const WGSL_NESTING: usize = 199;

/// Nesting depth of braces in WGSL. The language sets it.
pub const WGSL_BRACES: usize = 127;

/// Operators along one expression.
pub const EXPRESSION_OPERATORS: usize = 8192;

/// Nesting depth of structs. This is SPIR-V's own limit.
pub const STRUCT_DEPTH: usize = 255;

/// Members of a struct or block, counting those of nested structs.
pub const STRUCT_MEMBERS: usize = 65_536;

/// How long the compiler may take for one shader, in all its runs.
pub const COMPILE_TIME: Duration = Duration::from_secs(120);

/// The stack of a compiling thread. glslang recurses once for each operator and bracket.
pub const STACK_BYTES: usize = 64 << 20;

/// Shaders that are compiled at once.
pub const THREADS: usize = 8;

/// Errors that are shown for one shader.
pub const SHOWN_ERRORS: usize = 20;

/// Entries in the cache.
pub const CACHE_ENTRIES: usize = 8192;

/// Bytes in the cache.
pub const CACHE_BYTES: u64 = 256 << 20;

/// Declarations, published imports and nested types in the modules of a WESL shader. Along a chain of
/// uses, the linker takes 5 KiB of stack for each.
pub const WESL_DECLARATIONS: usize = 8192;
