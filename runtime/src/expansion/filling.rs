//! Helpers for the expansion of `pack!`, arranged so that one mistake gives one error.

use crate::types::block::Record;
use crate::types::layout::TypeLayout;
use bytemuck::Pod;
use core::marker::PhantomData;

/// A struct that `pack!` can fill: one that `shader!` generated.
#[diagnostic::on_unimplemented(
    message = "`pack!` fills the structs that `shader!` generates, and `{Self}` is none",
    label = "not generated",
    note = "write a struct of your own as a plain literal"
)]
pub trait Generated: Record + Pod {}

#[diagnostic::do_not_recommend]
impl<T: Record<Members = Spelled<M>> + Pod, M> Generated for T {}

/// The initial value of a `pack!` without `..base`.
#[inline]
pub fn blank<T: Generated>() -> T {
    T::zeroed()
}

/// The initial value of a `pack!` with `..base`.
#[inline(always)]
pub fn based<T: Generated>(base: T) -> T {
    base
}

/// The type `T` of the shader.
pub struct Spelled<T>(PhantomData<T>);

impl<T> Spelled<T> {
    /// The type of the member that `pick` picks.
    #[inline(always)]
    pub fn member<Type>(self, _pick: fn(&T) -> &Type) -> Spelled<Type> {
        Spelled(PhantomData)
    }
}

/// The inherent constants win over those of [`Refused`] where they apply.
pub struct Target<T>(PhantomData<T>);

impl<T: Record<Members = Spelled<M>>, M> Target<T> {
    pub const SPELLED: Spelled<M> = Spelled(PhantomData);
    pub const LAYOUT: Option<TypeLayout> = Some(T::RECORD);
}

/// Stands in for a [`Target`] that is not generated, which [`blank`] or [`based`] reports.
pub trait Refused<T> {
    const SPELLED: Spelled<T> = Spelled(PhantomData);
    const LAYOUT: Option<TypeLayout> = None;
}

impl<T> Refused<T> for Target<T> {}
