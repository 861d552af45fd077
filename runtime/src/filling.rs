//! What the expansion of `pack!` calls. It is arranged so that one mistake is one error.

use crate::block::Record;
use crate::layout::Layout;
use bytemuck::Pod;
use core::marker::PhantomData;

/// What `pack!` fills: a struct whose members are known by name.
#[diagnostic::on_unimplemented(
    message = "`pack!` fills the structs that `shader!` generates, and `{Self}` is none",
    label = "not generated",
    note = "write a struct of your own as a plain literal"
)]
pub trait Generated: Record + Pod {}

#[diagnostic::do_not_recommend]
impl<T: Record<Members = Spelled<M>> + Pod, M> Generated for T {}

/// Where `pack!` starts without a base.
#[inline]
pub fn blank<T: Generated>() -> T {
    T::zeroed()
}

/// Where `pack!` starts with one.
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
    pub const LAYOUT: Option<Layout> = Some(T::RECORD);
}

/// Stands in for a [`Target`] that is not generated, which [`blank`] or [`based`] reports.
pub trait Refused<T> {
    const SPELLED: Spelled<T> = Spelled(PhantomData);
    const LAYOUT: Option<Layout> = None;
}

impl<T> Refused<T> for Target<T> {}
