//! WGSL, through naga.
//!
//! SPIR-V cannot say all that WGSL declares. The rest is a [`Wgsl`], which the module holds as
//! `OpString`s, so the cache and committed SPIR-V keep it too, and reading it needs no naga.

#[cfg(feature = "wgsl")]
mod aligned;
#[cfg(feature = "wgsl")]
mod bounds;
#[cfg(feature = "wgsl")]
mod compiler;
#[cfg(feature = "wgsl")]
mod constants;
mod declared;
#[cfg(feature = "wgsl")]
mod describe;
#[cfg(feature = "wgsl")]
mod operations;
#[cfg(feature = "wgsl")]
mod overrides;
#[cfg(feature = "wgsl")]
mod patch;
#[cfg(feature = "wgsl")]
mod probe;
#[cfg(feature = "wgsl")]
mod refusal;
#[cfg(feature = "wgsl")]
mod specialize;

#[cfg(feature = "wgsl")]
pub(crate) use compiler::Naga;
#[cfg(feature = "wesl")]
pub(crate) use compiler::is_valid;
pub use declared::{Override, OverrideDefault, Trait, Wgsl};
#[cfg(feature = "wgsl")]
pub(crate) use probe::answer;
