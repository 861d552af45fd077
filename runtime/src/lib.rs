//! Shaders as Rust types: change a shader, and the Rust that is now wrong stops compiling.
