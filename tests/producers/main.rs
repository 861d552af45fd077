//! Modules that the built-in compiler cannot make: assembly, HLSL, Slang, and binaries.
//!
//! Their words are committed, so that this test needs no tool. After changing a shader, store them
//! again: `. scripts/setup test; INLAY_STORE=write cargo test --test producers`.

#[macro_use]
#[path = "../behaviour/support.rs"]
mod support;

mod assembly;
mod languages;
