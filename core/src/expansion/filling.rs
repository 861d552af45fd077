//! Helpers for the expansion of `pack!`, arranged so that one mistake gives one error, with the
//! advice that fits it.
//!
//! A method call takes the first candidate whose bounds hold: an inherent one, then a trait's for
//! the value, for `&` and for `&mut`. The first of them here is the usual way. The others have a
//! bound that a mistake does not meet, for its message. That bound is on the `()` that the expansion passes,
//! so the error points at the member, and an editor has nothing of ours to show there.

use crate::types::block::Record;
use crate::types::layout::TypeLayout;
use crate::{
    Accepts, Array, Component, DeviceAddress, Element, Matrix, MatrixStorage, Pack, ShaderLayout,
};
use bytemuck::Pod;

/// A struct that `pack!` can start from nothing.
#[diagnostic::on_unimplemented(
    message = "`pack!` fills the structs that `shader!` generates, and `{Self}` is none",
    label = "not generated",
    note = "write a struct of your own as a plain literal"
)]
pub trait Generated {
    const BLANK: Self;
    const MEMBERS: TypeLayout;
}

#[diagnostic::do_not_recommend]
impl<T: Record + Pod> Generated for T {
    const BLANK: Self = bytemuck::zeroed();
    const MEMBERS: TypeLayout = T::RECORD;
}

/// A field, and the value for it.
pub struct Slot<'a, Field, Value>(pub &'a mut Field, pub Value);

impl<Field: Pack<Value>, Value> Slot<'_, Field, Value> {
    #[inline(always)]
    pub fn __fill(self, (): ()) {
        *self.0 = Field::pack(self.1);
    }
}

/// A struct of the shader, or an array of them.
pub trait HoldsStruct {}

impl<T: Record> HoldsStruct for T {}
impl<T: HoldsStruct, const N: usize> HoldsStruct for [T; N] {}
impl<T: HoldsStruct + Element, const N: usize, const GAP: usize> HoldsStruct for Array<T, N, GAP> {}

/// The fallbacks of [`Slot::__fill`], and of [`Settled::__settled`].
pub mod refusals {
    use super::*;

    pub trait ForStruct<Field, Value>: Sized {
        fn __fill(self, _: impl IsThatStruct<Field, Value>) {}
    }

    impl<Field: HoldsStruct, Value> ForStruct<Field, Value> for Slot<'_, Field, Value> {}

    pub trait ForNestedArray: Sized {
        fn __fill(self, _: impl SaysItsOrder) {}
    }

    impl<
        T: Component,
        const R: usize,
        const C: usize,
        S: MatrixStorage,
        const M: usize,
        const N: usize,
    > ForNestedArray for Slot<'_, Matrix<T, R, C, S>, [[T; M]; N]>
    {
    }

    /// This one compiles, where the address is that of the target's elements.
    pub trait ForAddress<Field, Value>: Sized {
        fn __fill<E>(self, _: impl HasThatTarget<Field, Value, E>);
    }

    impl<Field, Value> ForAddress<Field, Value>
        for Slot<'_, DeviceAddress<Field>, DeviceAddress<Value>>
    {
        #[inline(always)]
        fn __fill<E>(self, _: impl HasThatTarget<Field, Value, E>) {
            *self.0 = self.1.cast();
        }
    }

    pub trait ForKnownType<Field, Value>: Sized {
        fn __fill(self, _: impl HasThatShape<Field, Value>) {}
    }

    impl<Field, Value: ShaderLayout> ForKnownType<Field, Value> for &Slot<'_, Field, Value> {}

    pub trait ForOtherType<Field, Value>: Sized {
        fn __fill(self, _: impl IsKnownType<Field, Value>) {}
    }

    impl<Field, Value> ForOtherType<Field, Value> for &mut Slot<'_, Field, Value> {}

    pub trait Unchanged<T> {
        fn __settled(self) -> T;
    }

    impl<T> Unchanged<T> for Settled<T> {
        #[inline(always)]
        fn __settled(self) -> T {
            self.0
        }
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Value}` does not convert to this member's type, `{Field}`",
    label = "expected `{Field}`",
    note = "each `shader!` has structs of its own: put the shaders and their `header:` into one `shaders:`, or give one the other's struct with `types:`",
    note = "a struct of yours needs `#[derive(ShaderLayout)]` and `#[inlay(matches = …)]`"
)]
pub trait IsThatStruct<Field, Value> {}

#[diagnostic::on_unimplemented(
    message = "`{Value}` does not convert to this member's type, `{Field}`",
    label = "its scalar type or a length differs"
)]
pub trait HasThatShape<Field, Value> {}

#[diagnostic::on_unimplemented(
    message = "this member is the address of a `{Field}`, not of a `{Value}`",
    label = "another target",
    note = "the address of elements fits a block that is only an array of them, with their type and stride",
    note = "stages share a target only if its stride is the same, which in GLSL depends on whether the stage steps the pointer",
    note = "for a target of another type with the same layout, add `.convert()`, which `cargo build` checks"
)]
pub trait HasThatTarget<Field, Value, E> {}

#[diagnostic::do_not_recommend]
impl<Field: OnlyArray<E>, Value, E: Accepts<Value>> HasThatTarget<Field, Value, E> for () {}

/// The target of an address that is nothing but a runtime array of `E`.
pub trait OnlyArray<E> {}

#[diagnostic::on_unimplemented(
    message = "this member is a matrix, and a nested array could be its rows or its columns",
    label = "expected a matrix",
    note = "say which, with `spirv_inlay::Matrix::from_cols(array)` or `from_rows`"
)]
pub trait SaysItsOrder {}

#[diagnostic::on_unimplemented(
    message = "`{Value}` does not convert to this member's type, `{Field}`",
    label = "expected `{Field}`",
    note = "a math library's type needs the feature of spirv-inlay for that library's version, such as `glam-0_33`",
    note = "a type of yours needs an impl of `Pack<{Value}>` for `{Field}`"
)]
pub trait IsKnownType<Field, Value> {}

/// Gives the result of `Matrix::from_cols` a storage. Any converts, so rustc could not choose.
pub struct Settled<T>(pub T);

impl<T: Component, const ROWS: usize, const COLS: usize> Settled<Matrix<T, ROWS, COLS>> {
    #[inline(always)]
    pub fn __settled(self) -> Matrix<T, ROWS, COLS> {
        self.0
    }
}
