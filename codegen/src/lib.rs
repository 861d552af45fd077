//! Internal to spirv-inlay: turns a shader's interface into Rust.
