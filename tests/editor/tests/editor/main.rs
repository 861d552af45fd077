//! What a user sees in rust-analyzer. `scripts/test-editor` provides it.

mod attributes;
mod editor;
mod generated;
mod pack;
mod server;
mod shader_edits;
mod user;
