//! Modules that the built-in compiler cannot make: assembly, HLSL, Slang, and binaries.
//!
//! Their words are committed, so that this test needs no tool. After changing a shader, store them
//! again: `. scripts/setup test; INLAY_STORE=write cargo test --test producers`.

#[macro_use]
#[path = "../behaviour/support.rs"]
mod support;

mod assembly;
mod heaps;
mod languages;
mod matrix_inputs;
mod nameless;
mod parameters;
mod variants;

use spirv_inlay::{EntryPoint, VertexBuffer, VertexInput};

/// The location, the buffer and the offset of each attribute.
fn places(entry: EntryPoint<'_>, buffers: &[VertexBuffer]) -> Vec<(u32, u32, u32)> {
    let attributes = VertexInput::new(entry, buffers).attributes();
    Vec::from_iter(attributes.map(|own| (own.location(), own.buffer(), own.offset())))
}

/// Asserts that `check`, which would be a compile error in a `const`, panics with `expected`.
#[track_caller]
fn assert_refused<T>(check: impl FnOnce() -> T, expected: &str) {
    let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check)) else {
        panic!("accepted, where this is expected: {expected}")
    };
    assert_eq!(panic.downcast_ref::<String>().unwrap(), expected);
}
