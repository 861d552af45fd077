use alloc::string::String;

use super::Scalar;

/// A specialization constant, which the application may set when it creates a pipeline.
///
/// Several constants of the module may share the id. Name, type and default are then those of the
/// one that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its `SpecId`, GLSL's `constant_id`.
    pub id: u32,
    /// Its name. A constant that `local_size_x_id` declares has none.
    pub name: Option<String>,
    /// Its type.
    pub scalar: Scalar,
    /// The bits of its default, zero-extended. A `bool` is 0 or 1.
    pub default: u64,
    /// The first axis (0 for x) of some entry point's workgroup that is exactly this constant.
    pub workgroup_axis: Option<u8>,
    /// Whether the constants that share the id have different defaults, so that leaving it unset
    /// differs from setting it to `default`.
    pub defaults_differ: bool,
}

/// A size that specialization can change. It must be at least 1, and fit in 32 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Size {
    /// The position in [`Interface::nodes`](crate::Interface::nodes) of its value.
    pub node: u32,
    /// The type of that value. If it is signed, the value may be negative.
    pub scalar: Scalar,
    /// The array or workgroup dimension that has this size.
    pub role: SizeRole,
}

/// The use of a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SizeRole {
    /// An array.
    ArrayLength {
        /// A variable, or a `Struct.member`, that has the array.
        name: Option<String>,
    },
    /// One dimension of a workgroup.
    Workgroup {
        /// The position in [`Interface::entry_points`](crate::Interface::entry_points).
        entry_point: usize,
        /// 0, 1 or 2, for x, y or z.
        axis: u8,
    },
}
