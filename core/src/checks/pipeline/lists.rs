//! The `Sets` and `Push` of a pipeline: `()`, one type, or a tuple.

use crate::PushBlock;
use crate::checks::set::{Adapter, SetInfo, ShaderSet};
use crate::types::layout::{ShaderLayout, TypeLayout};
use core::ops::Range;

/// The sets of a [`Pipeline`](crate::Pipeline): `()`, one [`ShaderSet`], or a tuple of up to eight.
///
/// Use it as a bound. Do not implement it: its items are hidden, and change with any release.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pipeline's sets",
    note = "give `()`, a struct with `#[derive(ShaderSet)]`, or a tuple of such structs"
)]
pub trait SetList: 'static {
    #[doc(hidden)]
    type Refs<'a, A: Adapter>: Copy;

    #[doc(hidden)]
    const SETS: &'static [&'static SetInfo];

    #[doc(hidden)]
    fn each<A: Adapter>(sets: Self::Refs<'_, A>, visit: impl FnMut(&A::Bound));
}

/// A [`SetList`] that has `S`. rustc infers `Place`.
#[diagnostic::on_unimplemented(message = "`{S}` is not among the pipeline's sets, `{Self}`")]
pub trait HasSet<S, Place>: SetList {}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<S: ShaderSet> HasSet<S, ()> for S {}

/// The push constants of a [`Pipeline`](crate::Pipeline): `()`, one [`PushBlock`], or a tuple of
/// up to eight.
///
/// Use it as a bound. Do not implement it: its items are hidden, and change with any release.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pipeline's push constants",
    note = "give `()`, the struct of a push-constant block, or a tuple of such structs"
)]
pub trait PushList {
    #[doc(hidden)]
    const TYPES: &'static [PushType];

    /// Calls `visit` with each type and all of its struct's bytes.
    #[doc(hidden)]
    fn each(&self, visit: impl FnMut(&PushType, &[u8]));
}

/// One of the types of a [`PushList`].
#[derive(Debug)]
#[doc(hidden)]
pub struct PushType {
    pub(crate) layout: TypeLayout,
    pub(crate) range: Range<u32>,
    pub(crate) is_faulty: bool,
}

impl PushType {
    const fn of<P: PushBlock>() -> Self {
        Self {
            layout: P::MEANING,
            range: P::RANGE,
            is_faulty: P::IS_FAULTY,
        }
    }
}

#[diagnostic::do_not_recommend]
impl<S: ShaderSet> SetList for S {
    type Refs<'a, A: Adapter> = &'a A::Set<S>;
    const SETS: &'static [&'static SetInfo] = &[S::INFO];

    fn each<A: Adapter>(set: Self::Refs<'_, A>, mut visit: impl FnMut(&A::Bound)) {
        visit(set.as_ref());
    }
}

#[diagnostic::do_not_recommend]
impl<P: PushBlock> PushList for P {
    const TYPES: &'static [PushType] = &[PushType::of::<P>()];

    fn each(&self, mut visit: impl FnMut(&PushType, &[u8])) {
        visit(&Self::TYPES[0], bytemuck::bytes_of(self));
    }
}

macro_rules! has_each {
    ([$($all:ident)*]) => {};
    ([$($all:ident)*] $ty:ident $index:tt $($rest:tt)*) => {
        #[diagnostic::do_not_recommend]
        impl<$($all: ShaderSet),*> HasSet<$ty, [(); $index]> for ($($all,)*) {}
        has_each!([$($all)*] $($rest)*);
    };
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),*))*) => {$(
        has_each!([$($ty)*] $($ty $index)*);

        #[diagnostic::do_not_recommend]
        impl<$($ty: ShaderSet),*> SetList for ($($ty,)*) {
            type Refs<'a, A: Adapter> = ($(&'a A::Set<$ty>,)*);
            const SETS: &'static [&'static SetInfo] = &[$($ty::INFO),*];

            fn each<A: Adapter>(_sets: Self::Refs<'_, A>, mut _visit: impl FnMut(&A::Bound)) {
                $(_visit(_sets.$index.as_ref());)*
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($ty: PushBlock),*> PushList for ($($ty,)*) {
            const TYPES: &'static [PushType] = &[$(PushType::of::<$ty>()),*];

            fn each(&self, mut _visit: impl FnMut(&PushType, &[u8])) {
                $(_visit(&Self::TYPES[$index], bytemuck::bytes_of(&self.$index));)*
            }
        }
    )*};
}

tuples! {
    ()
    (T0 0)
    (T0 0, T1 1)
    (T0 0, T1 1, T2 2)
    (T0 0, T1 1, T2 2, T3 3)
    (T0 0, T1 1, T2 2, T3 3, T4 4)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6)
    (T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6, T7 7)
}
