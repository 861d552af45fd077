//! The device judges the generated structs. No layout rule is written here or in the generator.
//!
//! `scripts/property BLOCKS` runs more blocks than a plain `cargo test` does.

mod blocks;
mod in_browser;
mod in_wgsl;
mod leaves;
mod on_wgpu;
mod product;
mod visitor;

#[allow(unused, clippy::all)]
mod invented {
    use crate::blocks::{Block, Shader};
    use crate::leaves::Leaves;
    use spirv_inlay::{F16, Matrix, pack};

    include!(concat!(env!("OUT_DIR"), "/invented.rs"));
}
