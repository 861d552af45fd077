//! Layouts as constant data. The shader's side and the user's side are described alike, so that
//! `const fn`s can compare them.

mod equality;
pub(crate) mod impls;
mod packing;
mod values;

pub use equality::equal;
pub use packing::VertexPacking;
pub use values::debug;

use super::const_fn::Shallow;
use core::ops::Range;
use spirv_inlay_reflect::Scalar;

/// A type whose bytes can be compared with a shader's: what the fields of a checked struct need.
///
/// Numbers, arrays, generated structs, this crate's field types and those of the enabled math
/// libraries have it. Derive it for structs and newtypes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be compared with a shader's types",
    label = "its layout is not known",
    note = "for a struct or newtype of your own, add `#[derive(ShaderLayout)]`",
    note = "for a type of glam, nalgebra, mint or half, turn on that feature of spirv-inlay"
)]
pub trait ShaderLayout: Sized + 'static {
    #[doc(hidden)]
    const LAYOUT: TypeLayout;
    /// The type has a compile error of its own, which the structs that hold it need not repeat.
    #[doc(hidden)]
    const IS_FAULTY: bool = false;
    /// The layout with the shader's own names: that of the first type that it `matches`, if any.
    #[doc(hidden)]
    const MEANING: TypeLayout = Self::LAYOUT;
    /// The bytes that it has as a push-constant block.
    #[doc(hidden)]
    const PUSHED: Range<u32> = push_range(Self::LAYOUT);
    /// The type as the target of an address.
    #[doc(hidden)]
    const POINTEE: Shallow<Pointee> = Shallow::new(&Pointee::of::<Self>(Self::MEANING, ""));
}

/// The offsets and strides of a type's scalars.
#[derive(Clone, Copy, Debug)]
pub enum TypeLayout {
    /// A number.
    Scalar(Scalar),
    /// A device address, and its target if that is known.
    Address(Option<Shallow<Pointee>>),
    /// Numbers side by side, and how many.
    Vector(Scalar, usize),
    /// A matrix, as the shader's source sees it.
    Matrix(MatrixLayout),
    /// The element, the length and the stride.
    Array(&'static TypeLayout, usize, usize),
    /// The array after a header: the element and the stride.
    Tail(&'static TypeLayout, usize),
    /// A struct.
    Struct(&'static StructLayout),
    /// A Rust type that no shader has: its name, and advice.
    Foreign(&'static Foreign),
}

/// See [`TypeLayout::Address`]. Where targets can form a cycle, each is a `static`.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Pointee {
    pub layout: TypeLayout,
    pub size: usize,
    /// The shader may step the address, so that the size is a stride.
    pub is_stepped: bool,
    /// Tells the user's structs apart, which have no fingerprints. Else empty.
    pub path: &'static str,
}

impl Pointee {
    pub const fn of<T>(layout: TypeLayout, path: &'static str) -> Self {
        Self {
            layout,
            size: size_of::<T>(),
            is_stepped: false,
            path,
        }
    }
}

/// See [`TypeLayout::Foreign`].
#[derive(Debug)]
#[doc(hidden)]
pub struct Foreign(pub &'static str, pub &'static str);

/// See [`TypeLayout::Matrix`].
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct MatrixLayout {
    pub scalar: Scalar,
    pub rows: usize,
    pub cols: usize,
    pub stride: usize,
    pub row_major: bool,
}

/// See [`TypeLayout::Struct`].
#[derive(Debug)]
#[doc(hidden)]
pub struct StructLayout {
    pub name: &'static str,
    /// The shader's file. Empty for the user's structs.
    pub source: &'static str,
    pub size: usize,
    /// It is an array's element somewhere, so that its size is a stride.
    pub is_element: bool,
    pub is_push: bool,
    /// Equal for equal members, which spares a comparison. 0 for the user's structs.
    pub fingerprint: u64,
    /// The same for all that its addresses lead to. 0 if it has none, and 1 for the user's structs.
    pub targets: u64,
    /// By offset.
    pub members: &'static [Member],
}

/// A member of a shader's struct, or a field of the user's.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Member {
    /// As the shader spells it; empty if it has no name.
    pub name: &'static str,
    /// As Rust spells it.
    pub field: &'static str,
    /// Its type, as its own language spells it.
    pub ty: &'static str,
    pub offset: usize,
    pub layout: TypeLayout,
    /// Of a user's field; 0 for a shader's member.
    pub size: usize,
    /// A user's field that starts with `_`.
    pub may_be_padding: bool,
    /// Another member's name may differ from its own only in case and underscores.
    pub has_lookalike: bool,
    pub location: Option<u32>,
    pub normalized: bool,
    pub packing: Option<VertexPacking>,
}

impl Member {
    /// A shader's member.
    pub const fn new(
        name: &'static str,
        ty: &'static str,
        offset: usize,
        layout: TypeLayout,
    ) -> Self {
        Self {
            name,
            field: name,
            ty,
            offset,
            layout,
            size: 0,
            may_be_padding: false,
            has_lookalike: false,
            location: None,
            normalized: false,
            packing: None,
        }
    }

    /// The same, where Rust spells it differently.
    pub const fn field(self, field: &'static str) -> Self {
        Self { field, ..self }
    }

    /// The same, where a name that is not exact could also mean another member.
    pub const fn lookalike(mut self) -> Self {
        self.has_lookalike = true;
        self
    }

    /// Its name in messages.
    pub(crate) const fn display_name(&self) -> &'static str {
        if self.name.is_empty() {
            self.field
        } else {
            self.name
        }
    }
}

impl MatrixLayout {
    /// How many vectors are stored, and how long each is.
    pub(crate) const fn vectors(&self) -> (usize, usize) {
        if self.row_major {
            (self.rows, self.cols)
        } else {
            (self.cols, self.rows)
        }
    }

    pub(crate) const fn order(&self) -> &'static str {
        if self.row_major {
            "row-major"
        } else {
            "column-major"
        }
    }
}

/// A vector, an array or a matrix: elements of one type at a fixed stride.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub element: TypeLayout,
    pub len: usize,
    pub stride: usize,
}

impl TypeLayout {
    /// A matrix that stores its columns.
    pub const fn column_major(scalar: Scalar, rows: usize, cols: usize, stride: usize) -> Self {
        Self::Matrix(MatrixLayout {
            scalar,
            rows,
            cols,
            stride,
            row_major: false,
        })
    }

    /// A matrix that stores its rows.
    pub const fn row_major(scalar: Scalar, rows: usize, cols: usize, stride: usize) -> Self {
        Self::Matrix(MatrixLayout {
            scalar,
            rows,
            cols,
            stride,
            row_major: true,
        })
    }

    /// A vector's scalars, an array's elements, or the vectors that a matrix stores.
    pub(crate) const fn sequence(self) -> Option<Sequence> {
        let (element, len, stride) = match self {
            Self::Vector(scalar, len) => (Self::Scalar(scalar), len, scalar.size() as usize),
            Self::Array(element, len, stride) => (*element, len, stride),
            Self::Matrix(matrix) => {
                let (count, len) = matrix.vectors();
                (Self::Vector(matrix.scalar, len), count, matrix.stride)
            }
            _ => return None,
        };
        Some(Sequence {
            element,
            len,
            stride,
        })
    }

    /// The one real field of a struct that only wraps it; anything else unchanged.
    pub(crate) const fn unwrapped(self) -> Self {
        let Self::Struct(wrapper) = self else {
            return self;
        };
        let [first, rest @ ..] = wrapper.members else {
            return self;
        };
        each!(field in rest => if !field.may_be_padding { return self; });
        if first.offset == 0 && !first.may_be_padding {
            first.layout.unwrapped()
        } else {
            self
        }
    }

    /// The element type inside all array dimensions.
    pub(crate) const fn innermost(mut self) -> Self {
        while let Self::Array(element, ..) | Self::Tail(element, _) = self {
            self = *element;
        }
        self
    }

    /// Tells types apart at run time without a walk: the name and the hashes of a struct, or else
    /// the kind of number, with the extent and the stride.
    pub(crate) fn summary(self) -> impl PartialEq {
        let (name, hashes) = match self.innermost() {
            Self::Struct(layout) => (layout.name, [layout.fingerprint, layout.targets]),
            Self::Scalar(scalar) | Self::Vector(scalar, _) => (scalar.name(), [0; 2]),
            _ => ("", [0; 2]),
        };
        (name, hashes, self.extent(), self.tail_stride())
    }

    /// The stride of the array after a header.
    pub(crate) const fn tail_stride(self) -> Option<usize> {
        match self {
            Self::Tail(_, stride) => Some(stride),
            Self::Struct(StructLayout {
                members: [.., last],
                ..
            }) => last.layout.tail_stride(),
            _ => None,
        }
    }

    /// Bytes from its start to the end of its last scalar, without a header's runtime array.
    ///
    /// The plan has this number for shader types, but a user's struct is only known here.
    pub(crate) const fn extent(self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.size() as usize,
            Self::Address(_) => 8,
            Self::Struct(layout) => layout.data().end,
            _ => match self.sequence() {
                Some(parts) if parts.len > 0 => {
                    (parts.len - 1) * parts.stride + parts.element.extent()
                }
                _ => 0,
            },
        }
    }
}

impl StructLayout {
    /// Whether both are generated, and alike in their members and in all that those point to.
    pub(crate) const fn is_same_as(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
            && self.targets == other.targets
            && self.fingerprint != 0
    }

    /// From its first member to the end of its last, without padding fields.
    const fn data(&self) -> Range<usize> {
        let (mut first, mut last) = (None, None);
        each!(member in self.members => if !member.may_be_padding {
            if first.is_none() {
                first = Some(member);
            }
            last = Some(member);
        });
        match (first, last) {
            (Some(first), Some(last)) => first.offset..last.offset + last.layout.extent(),
            _ => 0..0,
        }
    }
}

/// The range of a push-constant block with this layout.
pub const fn push_range(layout: TypeLayout) -> Range<u32> {
    let data = match layout {
        TypeLayout::Struct(layout) => layout.data(),
        other => 0..other.extent(),
    };
    (data.start / 4 * 4) as u32..data.end.next_multiple_of(4) as u32
}

/// The range of a user's struct: that of the first push block that it `matches`, where its fields
/// that start with `_` may be members, or else its own.
const fn push_range_as(own: TypeLayout, matches: &[TypeLayout]) -> Range<u32> {
    each!(target in matches => if let TypeLayout::Struct(StructLayout { is_push: true, .. }) = target {
        return push_range(*target);
    });
    push_range(own)
}
