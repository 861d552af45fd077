//! Opening a device, which has nothing to do with shaders.

pub mod ash;
mod validation;

pub use validation::{Messenger, Validation};
