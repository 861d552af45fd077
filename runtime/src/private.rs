//! What generated code names. It is not part of the API, and changes with any release.
//!
//! Expansions reach everything through this module, even `u32`, so that no name in the user's
//! scope can change their meaning.

pub use crate::block::{Accepts, Header, PushBlock, Record, recast};
pub use crate::check::{Fit, Report, check_matches, check_pack, check_replacement, confirm};
pub use crate::field::*;
pub use crate::filling::*;
pub use crate::interface::*;
pub use crate::layout::{Layout, Member, ShaderLayout, StructLayout, debug, equal, push_range_as};
pub use crate::specialization::*;
pub use crate::spelled;
pub use crate::vertex::{VertexBuffer, check_vertex};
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
pub use spirv_inlay_macros::{pack, shader};
pub use spirv_inlay_reflect::{Access, Capability, DescriptorKind, ImageDimension, ImageFormat};
pub use spirv_inlay_reflect::{Length, Node, Operation, Scalar, Stage};

#[cfg(feature = "serde")]
pub use crate::field::serde::{Long, deserialize_as, serialize_as};
#[cfg(feature = "glam-0_34")]
pub use glam_0_34 as glam;
#[cfg(feature = "mint")]
pub use mint;
#[cfg(feature = "nalgebra-0_35")]
pub use nalgebra_0_35 as nalgebra;

use crate::layout::Foreign;
use core::marker::PhantomData;

/// `||` over a list, which may be too long to nest.
pub const fn any(flags: &[bool]) -> bool {
    each!(flag in flags => if *flag { return true; });
    false
}

/// The bytes that a `T` leaves of `room`. A `T` that is too long fails its own check.
pub const fn padding_behind<T>(room: usize) -> usize {
    room.saturating_sub(size_of::<T>())
}

/// `<Known<T>>::LAYOUT` lets a field that may be padding have any type: the inherent constant wins
/// over that of [`Opaque`] where it applies.
pub struct Known<T>(PhantomData<T>);

impl<T: ShaderLayout> Known<T> {
    pub const LAYOUT: Layout = T::LAYOUT;
    pub const IS_FAULTY: bool = T::IS_FAULTY;
}

/// The layout of a type that has none.
pub const UNKNOWN: Layout = Layout::Foreign(&Foreign(
    "_",
    "add `#[derive(ShaderLayout)]` to the field's type",
));

/// See [`Known`].
pub trait Opaque {
    const LAYOUT: Layout = UNKNOWN;
    const IS_FAULTY: bool = false;
}

impl<T> Opaque for Known<T> {}

/// `<Same<A, B>>::IS` says whether two concrete types are one: the inherent constant wins over
/// that of [`Differ`] where it applies.
pub struct Same<A, B>(PhantomData<(A, B)>);

impl<T> Same<T, T> {
    pub const IS: bool = true;
}

/// See [`Same`].
pub trait Differ {
    const IS: bool = false;
}

impl<T> Differ for T {}

/// `T`, unless the derive has seen it before under another path: then a stand-in takes the impls
/// that would conflict. Without the user's `Own` struct in it, rustc would not resolve this for a
/// `T` from another crate.
pub type Unless<const SEEN: bool, T, const INDEX: usize, Own> =
    <StandIn<INDEX> as Choose<SEEN, T, Own>>::Type;

/// See [`Unless`].
#[derive(Clone, Copy)]
pub struct StandIn<const INDEX: usize>;

// SAFETY: it has no bytes.
unsafe impl<const INDEX: usize> Zeroable for StandIn<INDEX> {}
// SAFETY: it has no bytes.
unsafe impl<const INDEX: usize> Pod for StandIn<INDEX> {}

/// See [`Unless`].
pub trait Choose<const SEEN: bool, T, Own> {
    type Type;
}

impl<T, Own, const INDEX: usize> Choose<true, T, Own> for StandIn<INDEX> {
    type Type = Self;
}

impl<T, Own, const INDEX: usize> Choose<false, T, Own> for StandIn<INDEX> {
    type Type = T;
}
