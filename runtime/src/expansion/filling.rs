//! Helpers for the expansion of `pack!`, arranged so that one mistake gives one error.

use crate::Pack;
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

/// A struct of the shader, or an array of them.
pub trait HoldsStruct {}

impl<T: Record> HoldsStruct for T {}

impl<T: HoldsStruct, const N: usize> HoldsStruct for [T; N] {}

impl<T: HoldsStruct, const N: usize> HoldsStruct for crate::spelled::array<T, N> {}

impl<T: HoldsStruct> Spelled<T> {
    #[inline(always)]
    pub fn __fill<Field: PackStruct<Value, T>, Value>(self, value: Value, field: &mut Field) {
        *field = Field::pack_struct(value);
    }
}

/// [`Pack`], with the advice that suits a struct.
#[diagnostic::on_unimplemented(
    message = "this member is `{Type}` in the shader, and `{Value}` does not convert to that",
    label = "the field's type is `{Self}`",
    note = "each `shader!` has structs of its own: put the shaders and their `header:` into one `shaders:`, or give one the other's struct with `types:`",
    note = "a struct of yours needs `#[derive(ShaderLayout)]` and `#[inlay(matches = …)]`"
)]
pub trait PackStruct<Value, Type> {
    fn pack_struct(value: Value) -> Self;
}

#[diagnostic::do_not_recommend]
impl<Field: Pack<Value>, Value, Type> PackStruct<Value, Type> for Field {
    #[inline(always)]
    fn pack_struct(value: Value) -> Self {
        Self::pack(value)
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
