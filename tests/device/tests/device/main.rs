//! Every test that needs a device, in one binary: a module for each topic.

mod adapters;
mod constants;
mod harness;
mod matrix_inputs;
mod specialization;
#[cfg(all(feature = "wgpu", feature = "vulkano"))]
mod wgsl;
