//! Conversions to a graphics crate's types, for which the orphan rule denies an adapter `From`.

use crate::{Stages, VertexFormat, VertexInput};

/// `From<T>`, as the adapter `A` can implement it. It gives `T` an `into`.
#[diagnostic::on_unimplemented(message = "no enabled adapter converts `{T}` into `{Self}`")]
pub trait Convert<T, A> {
    /// The graphics crate's form of `value`.
    fn convert(value: T) -> Self;
}

macro_rules! convertible {
    ($($ty:ty),*) => {$(
        impl $ty {
            /// A graphics crate's form of it, where its adapter [has one](Convert).
            pub fn into<T: Convert<Self, A>, A>(self) -> T {
                T::convert(self)
            }
        }
    )*};
}

convertible!(Stages, VertexFormat, VertexInput<'_>);

/// A vertex shader, as the graphics crate of the adapter `A` has it.
pub trait VertexStage<A> {
    /// What the graphics crate's own vertex types give for it.
    type Definition;

    /// Describes `input` for this shader.
    fn define(&self, input: VertexInput<'_>) -> Self::Definition;
}

impl VertexInput<'_> {
    /// On vulkano, what a `VertexDefinition` gives: the `VertexInputState` for `stage`.
    pub fn definition<S: VertexStage<A>, A>(&self, stage: &S) -> S::Definition {
        stage.define(*self)
    }
}
