//! Limits on the size and complexity of a module.
//!
//! Each limit is far above the needs of real shaders. Exceeding one quickly gives an
//! [`ErrorKind::LimitExceeded`](crate::ErrorKind::LimitExceeded).

/// Words in a module: 256 MiB.
pub const MAX_MODULE_WORDS: usize = 1 << 26;

/// The id bound in the header. SPIR-V asks no tool to support more.
pub const MAX_ID_BOUND: u32 = 4_194_303;

/// Names and decorations, counting those of a decoration group once for each of its targets.
pub const MAX_ANNOTATIONS: usize = 1 << 21;

/// Levels of structs and arrays inside each other.
pub const MAX_TYPE_NESTING: usize = 64;

/// Bytes from the start of a block to the end of its last member, a runtime array left out.
pub const MAX_BLOCK_BYTES: u32 = u32::MAX;

/// Inputs, or outputs, of one entry point, once structs and arrays of structs are flattened.
pub const MAX_STAGE_VARIABLES: usize = 4096;

/// Length of [`Interface::nodes`](crate::Interface::nodes): the constants and operations that
/// array lengths and workgroup sizes depend on.
pub const MAX_NODES: usize = 4096;

/// Constituents of a composite constant that `OpSpecConstantOp` builds: the most that fit in one
/// instruction.
pub const MAX_CONSTANT_PARTS: u32 = 65_532;

/// Steps of analysis, each about as costly as reading one word.
///
/// This bounds work that is a product of other limits, as when thousands of entry points share one
/// huge function.
pub const MAX_STEPS: usize = 1 << 25;
