//! The implementation of every generated `Specialization`.

mod error;
mod info;
mod values;

pub use error::{SpecializationError, SpecializationErrorKind};
pub use info::{MapEntry, SpecializationInfo};
pub use values::{Specializes, Values};

pub(crate) use info::integer;

use spirv_inlay_reflect::Scalar;

/// A specialization constant, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct ConstantInfo {
    pub id: u32,
    pub name: &'static str,
    pub scalar: Scalar,
    pub default: u64,
}

/// A size that follows from the constants. It must be at least 1.
#[derive(Debug)]
#[doc(hidden)]
pub struct SizeRule {
    pub node: u32,
    pub scalar: Scalar,
    /// Such as "the length of `Data.v`".
    pub subject: &'static str,
    /// The largest length that fits, and the name of the member that a longer array would overlap.
    pub limit: Option<(u32, &'static str)>,
    /// The constants that it depends on, as indices.
    pub constants: &'static [u32],
}

/// A [`Header`](crate::Header) whose array is sized by the constants of the specialization `S`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not end in an array that `{S}` sizes",
    note = "for a runtime array, `size_for` gives the size"
)]
pub trait SizedBy<S> {
    #[doc(hidden)]
    const NODE: u32;
    #[doc(hidden)]
    const STRIDE: usize;
}
