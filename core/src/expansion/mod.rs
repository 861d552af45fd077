//! The items that only `spirv-inlay` and its macros' expansions use. It is not part of the API, and
//! changes with any release.
//!
//! Expansions reach everything through this module, even `u32`, so that no name in the user's
//! scope can change their meaning.

mod deriving;
mod filling;
pub mod keys;
mod live;
mod shorthand;

pub use deriving::*;
pub use filling::*;
pub use shorthand::*;

pub use crate::checks::link::{Matched, matched};
pub use crate::checks::pipeline::Host;
pub use crate::checks::set::*;
pub use crate::checks::structs::{
    ReplacementRoom, Report, check_matches, check_pack, check_replacement, confirm, padding_after,
};
pub use crate::checks::vertex::{VertexBuffer, check_vertex};
pub use crate::indirect;
pub use crate::interface::specialization::*;
pub use crate::interface::*;
pub use crate::types::block::{Accepts, Header, PushBlock, Record, recast};
pub use crate::types::const_fn::Shallow;
pub use crate::types::field::*;
pub use crate::types::layout::{
    Member, Pointee, ShaderLayout, StructLayout, TypeLayout, VertexPacking, debug, equal,
};
pub use alloc::vec::Vec;
pub use bytemuck::{Pod, Zeroable, zeroed};
pub use core::clone::Clone;
pub use core::cmp::{Eq, Ord, Ordering, PartialEq, PartialOrd};
pub use core::convert::From;
pub use core::default::Default;
pub use core::fmt;
pub use core::hash::{Hash, Hasher};
pub use core::marker::Copy;
pub use core::mem::{offset_of, size_of};
pub use core::ops::Range;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64, usize};
pub use core::result::Result;
pub use core::{concat, module_path};
pub use spirv_inlay_reflect::{Access, Capability, DescriptorKind, ImageDimension, ImageFormat};
pub use spirv_inlay_reflect::{Length, Node, Operation, PayloadKind, Sampling, Scalar, Stage};

#[cfg(feature = "serde")]
pub use crate::types::field::serde::{Long, deserialize_as, serialize_as};
#[cfg(feature = "glam-0_30")]
pub use glam_0_30;
#[cfg(feature = "glam-0_31")]
pub use glam_0_31;
#[cfg(feature = "glam-0_32")]
pub use glam_0_32;
#[cfg(feature = "glam-0_33")]
pub use glam_0_33;
#[cfg(feature = "glam-0_34")]
pub use glam_0_34;
#[cfg(feature = "mint")]
pub use mint;
#[cfg(feature = "nalgebra-0_34")]
pub use nalgebra_0_34;
#[cfg(feature = "nalgebra-0_35")]
pub use nalgebra_0_35;
