//! Programs to copy from.

pub mod picture;
pub mod setup;

/// Examples stop at the first error, whatever it is.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
