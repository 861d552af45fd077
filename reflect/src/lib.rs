//! Reads SPIR-V: layouts, entry points, resources and specialization constants.
//!
//! `spirv-inlay`'s `shader!` reflects with this crate. It needs `alloc` but not `std`, knows no
//! graphics API, and has no `unsafe`.
//!
//! | To | Call |
//! |---|---|
//! | turn a `.spv` file into words | [`words_from_bytes`] |
//! | learn what a module needs from its host | [`reflect`] |
//! | compute sizes from specialization constants | [`evaluate`] |
//! | freeze those constants into the module | [`bake`] |
//! | remove names and debug information | [`strip`] |
//! | take unused resources out of interface lists | [`unlist_unused`] |
//! | walk instructions and decorations yourself | [`binary::Module`] |
//!
//! ```
//! use spirv_inlay_reflect::{Access, DescriptorKind, Type, reflect};
//!
//! // layout(binding = 2) buffer Particles { uint count; float speed; } particles;
//! // void main() { particles.count = 1; }
//! # let words = include!("../tests/example.rs.in");
//! let interface = reflect(&words)?;
//!
//! let particles = &interface.resources[0];
//! assert_eq!((particles.binding, particles.kind), (2, DescriptorKind::StorageBuffer));
//! assert_eq!(interface.entry_points[0].resources[0].access, Access::Write);
//!
//! let Type::Struct(block) = &interface[particles.block.unwrap()] else { unreachable!() };
//! assert_eq!(block.members[1].name.as_deref(), Some("speed"));
//! assert_eq!(block.members[1].offset, 4);
//! # Ok::<(), spirv_inlay_reflect::Error>(())
//! ```
//!
//! Any input is safe to pass. A module that is malformed, or past the [`limits`], gets an
//! [`Error`], never a panic or a hang. The crate is no validator, though: a module that it accepts
//! may still be invalid for a driver.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod analysis;
mod bake;
pub mod binary;
mod context;
#[doc(hidden)]
pub mod edit;
mod error;
pub mod limits;
mod model;
#[cfg(feature = "portable")]
#[doc(hidden)]
pub mod portable;
mod spec;
mod strip;
mod unlist;
mod usage;

pub use analysis::reflect;
pub use bake::bake;
pub use binary::words_from_bytes;
#[doc(hidden)]
pub use context::scalar_type;
pub use error::{Error, ErrorKind, SizeProblem};
pub use model::*;
pub use strip::strip;
pub use unlist::unlist_unused;
