use alloc::{string::String, vec::Vec};

use super::Scalar;

/// Data that one stage hands to another as a whole. It has no explicit layout: the stages must
/// declare the same types in the same order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Payload {
    /// Its storage class.
    pub kind: PayloadKind,
    /// Its scalars, vectors and matrices, in order of declaration, with nested structs flattened.
    /// Only the first 1,024 are listed.
    pub members: Vec<PayloadMember>,
}

/// A part of a [`Payload`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PayloadMember {
    /// Its name in the innermost struct. A payload that is no struct has none.
    pub name: Option<String>,
    /// The type of each component. A device address is a `U64`.
    pub scalar: Scalar,
    /// The components of the vector or matrix column; 1 for a scalar.
    pub components: u32,
    /// The columns of a matrix; otherwise 1.
    pub columns: u32,
    /// The product of the lengths of the arrays that hold it; 0 if none does.
    pub array_len: u32,
}

named_enum! {
    /// The storage class of a [`Payload`].
    pub enum PayloadKind {
        /// `taskPayloadSharedEXT`, in a task or a mesh stage.
        Task = "task payload",
        /// `rayPayloadEXT`.
        Ray = "ray payload",
        /// `rayPayloadInEXT`.
        IncomingRay = "incoming ray payload",
        /// `callableDataEXT`.
        Callable = "callable data",
        /// `callableDataInEXT`.
        IncomingCallable = "incoming callable data",
    }
}
