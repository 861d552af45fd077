//! Type-level helpers for the derive's expansion, for facts that only rustc knows.

use crate::types::layout::{Foreign, ShaderLayout, TypeLayout};
use bytemuck::{Pod, Zeroable};
use core::marker::PhantomData;

/// `||` over a list, which may be too long to nest.
pub const fn any(flags: &[bool]) -> bool {
    each!(flag in flags => if *flag { return true; });
    false
}

/// `<Known<T>>::LAYOUT` lets a field that may be padding have any type: the inherent constant wins
/// over that of [`Opaque`] where it applies.
pub struct Known<T>(PhantomData<T>);

impl<T: ShaderLayout> Known<T> {
    pub const LAYOUT: TypeLayout = T::LAYOUT;
    pub const IS_FAULTY: bool = T::IS_FAULTY;
}

impl<T: crate::AsDescriptor> Known<T> {
    pub const IS_OWN: bool = true;
}

/// The layout of a type that has none.
pub const UNKNOWN: TypeLayout = TypeLayout::Foreign(&Foreign(
    "_",
    "add `#[derive(ShaderLayout)]` to the field's type",
));

/// See [`Known`].
pub trait Opaque {
    const LAYOUT: TypeLayout = UNKNOWN;
    const IS_FAULTY: bool = false;
    const IS_OWN: bool = false;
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

/// `T`, or a dummy type if an earlier `matches` names `T` by another path, so that the impls do
/// not conflict. Without the user's `Own` struct in it, rustc would not resolve this for a
/// `T` from another crate.
pub type DistinctOrStandIn<const SEEN: bool, T, const INDEX: usize, Own> =
    <StandIn<INDEX> as Choose<SEEN, T, Own>>::Type;

/// See [`DistinctOrStandIn`].
#[derive(Clone, Copy)]
pub struct StandIn<const INDEX: usize>;

// SAFETY: it has no bytes.
unsafe impl<const INDEX: usize> Zeroable for StandIn<INDEX> {}
// SAFETY: it has no bytes.
unsafe impl<const INDEX: usize> Pod for StandIn<INDEX> {}

/// See [`DistinctOrStandIn`].
pub trait Choose<const SEEN: bool, T, Own> {
    type Type;
}

impl<T, Own, const INDEX: usize> Choose<true, T, Own> for StandIn<INDEX> {
    type Type = Self;
}

impl<T, Own, const INDEX: usize> Choose<false, T, Own> for StandIn<INDEX> {
    type Type = T;
}
