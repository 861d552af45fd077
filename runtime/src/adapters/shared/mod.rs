//! Code that the adapters share.

#[cfg(any(feature = "ash-0_38", feature = "wgpu-30", feature = "wgpu-31"))]
pub(crate) mod choices;
pub(crate) mod error;
#[cfg(any(feature = "ash-0_38", feature = "vulkano-0_35"))]
pub(crate) mod formats;
pub(crate) mod pipeline;
pub(crate) mod pushes;
pub(crate) mod sizes;
#[macro_use]
pub(crate) mod set;
