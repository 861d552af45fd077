//! Opening a device and moving bytes to and from it, which any shader needs alike.

pub mod ash;
mod validation;
#[cfg(feature = "vulkano")]
pub mod vulkano;
#[cfg(feature = "wgpu")]
pub mod wgpu;

pub use validation::{Messenger, Validation};
