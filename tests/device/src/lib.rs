//! Runs shaders on a Vulkan device, under the Khronos validation layer.
//!
//! A missing device or layer fails the test, and so does any message of the layer. [`Compute`]
//! takes plain words and bytes, so that it can judge what the library generates.

mod compute;
mod descriptors;
mod device;
mod needs;

pub use compute::{Compute, Output};
pub use descriptors::descriptors;
pub use device::{Addressed, Device, expect_silence, validated};
pub use needs::{create_shaders, needed, needed_with, requirements};
pub use spirv_inlay_examples::setup::ash::Arena;

#[cfg(feature = "wgpu")]
pub mod backends;
pub mod browser;
