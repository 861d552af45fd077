use alloc::{string::String, vec::Vec};

/// A position in [`Interface::types`](crate::Interface::types).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeIndex(pub u32);

/// A type with an explicit layout. Offsets and strides are the module's decorations, in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// A scalar.
    Scalar(Scalar),
    /// A vector, whose components are tightly packed.
    Vector {
        /// The type of each.
        scalar: Scalar,
        /// The number of components or elements.
        len: u32,
    },
    /// A matrix in SPIR-V's terms, which is the transpose of the matrix in HLSL or Slang source.
    Matrix {
        /// The type of each element.
        scalar: Scalar,
        /// The number of columns.
        columns: u32,
        /// The number of rows.
        rows: u32,
        /// Bytes from one column to the next, or from one row to the next if `row_major`.
        stride: u32,
        /// Whether it is row-major rather than column-major.
        row_major: bool,
    },
    /// An array.
    Array {
        /// The type of each.
        element: TypeIndex,
        /// The number of components or elements.
        length: Length,
        /// Bytes from one element to the next.
        stride: u32,
    },
    /// A struct or a block.
    Struct(Struct),
    /// A device address, of 8 bytes.
    Address {
        /// The pointee. `None` if the pointer is untyped, or the pointee has no explicit layout.
        target: Option<TypeIndex>,
        /// From one target to the next, where the module says. Slang's pointer types do; for GLSL it
        /// follows from code that steps the pointer.
        stride: Option<u32>,
    },
}

/// A type that a device address points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Pointee {
    /// Its type.
    pub ty: TypeIndex,
    /// The pointer type's `ArrayStride`, as in [`Type::Address`].
    pub stride: Option<u32>,
    /// GLSL code steps a pointer to it, but the module leaves several strides possible.
    pub has_unknown_stride: bool,
    /// The largest alignment that an access through the pointer claims. 0 if there is none.
    pub alignment: u64,
}

/// The length of an array, or one dimension of a workgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// A constant, at least 1.
    Fixed(u32),
    /// Computed from specialization constants.
    Specialized {
        /// The position in [`Interface::nodes`](crate::Interface::nodes) of its value.
        node: u32,
        /// Its value when no constant is set. It is 0 if the defaults give no valid size, which
        /// inside a block is an error instead.
        default: u32,
    },
    /// A runtime array, whose length depends on the bound buffer or descriptors.
    Runtime,
}

/// A struct or a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Struct {
    /// The name as the module spells it, unless that is missing or empty.
    pub name: Option<String>,
    /// Whether it is decorated `Block` or `BufferBlock`.
    pub is_block: bool,
    /// In order of declaration. Offsets need not ascend, and are not checked for overlap.
    pub members: Vec<Member>,
}

/// A member of a [`Struct`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member {
    /// The name as the module spells it, unless that is missing or empty.
    pub name: Option<String>,
    /// Bytes from the start of the struct.
    pub offset: u32,
    /// Its type, which includes the member's matrix stride and order.
    pub ty: TypeIndex,
}

named_enum! {
    /// A scalar type. Its [`name`](Self::name) is GLSL's.
    pub enum Scalar {
        /// True or false. Compilers store it in buffers as a [`U32`](Self::U32).
        Bool = "bool",
        /// A signed integer of 8 bits.
        I8 = "int8_t",
        /// An unsigned integer of 8 bits.
        U8 = "uint8_t",
        /// A signed integer of 16 bits.
        I16 = "int16_t",
        /// An unsigned integer of 16 bits.
        U16 = "uint16_t",
        /// A signed integer of 32 bits.
        I32 = "int",
        /// An unsigned integer of 32 bits.
        U32 = "uint",
        /// A signed integer of 64 bits.
        I64 = "int64_t",
        /// An unsigned integer of 64 bits.
        U64 = "uint64_t",
        /// An IEEE 754 float of 16 bits.
        F16 = "float16_t",
        /// An IEEE 754 float of 32 bits.
        F32 = "float",
        /// An IEEE 754 float of 64 bits.
        F64 = "double",
        /// A float with 8 bits of exponent and 7 of mantissa.
        BFloat16 = "bfloat16_t",
        /// A float with 4 bits of exponent, 3 of mantissa, and no infinity.
        Float8E4M3 = "floate4m3_t",
        /// A float with 5 bits of exponent and 2 of mantissa.
        Float8E5M2 = "floate5m2_t",
    }
}

impl Scalar {
    /// The size in bytes. A `Bool` has 4, as in specialization data.
    pub const fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 | Self::Float8E4M3 | Self::Float8E5M2 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::BFloat16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// Whether it is a float, in any encoding.
    pub const fn is_float(self) -> bool {
        matches!(
            self,
            Self::F16
                | Self::F32
                | Self::F64
                | Self::BFloat16
                | Self::Float8E4M3
                | Self::Float8E5M2
        )
    }

    /// Whether it is a signed integer.
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// Drops the bits beyond the width. A `Bool` becomes 0 or 1.
    pub(crate) const fn truncate(self, bits: u64) -> u64 {
        match self {
            Self::Bool => (bits != 0) as u64,
            _ => bits & (u64::MAX >> (64 - 8 * self.size())),
        }
    }

    /// Reads the bits as two's complement, whether or not the type is signed.
    #[doc(hidden)]
    pub const fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - 8 * self.size();
        ((bits << unused) as i64) >> unused
    }
}
