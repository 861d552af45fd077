//! The size in bytes and the alignment of a type, and which of Vulkan's layout rules it meets.
//!
//! This crate computes them nowhere else. They describe the shader's side and decide which device
//! features a block needs; the size and alignment of a Rust type are a different question.

use alloc::vec::Vec;

use crate::{Length, Scalar, Type, TypeIndex};

const ADDRESS_BYTES: u32 = 8;

/// Bytes from the start of a type to the end of its data. A runtime array has none.
pub(crate) fn extent(
    ty: &Type,
    part: impl Fn(TypeIndex) -> u64,
    specialized: impl Fn(u32, u32) -> u32,
) -> u64 {
    let repeated = |count: u32, stride: u32, last: u64| match count.checked_sub(1) {
        Some(strides) => (u64::from(strides) * u64::from(stride)).saturating_add(last),
        None => 0,
    };
    match *ty {
        Type::Scalar(scalar) => scalar.size().into(),
        Type::Address { .. } => ADDRESS_BYTES.into(),
        Type::Vector { scalar, len } => u64::from(scalar.size()) * u64::from(len),
        Type::Matrix {
            scalar,
            columns,
            rows,
            stride,
            row_major,
        } => {
            let (vectors, len) = if row_major {
                (rows, columns)
            } else {
                (columns, rows)
            };
            repeated(vectors, stride, (scalar.size() * len).into())
        }
        Type::Array {
            element,
            length,
            stride,
        } => {
            let count = match length {
                Length::Fixed(count) => count,
                Length::Specialized { node, default } => specialized(node, default),
                Length::Runtime => 0,
            };
            repeated(count, stride, part(element))
        }
        Type::Struct(ref parent) => {
            let members = parent.members.iter();
            members
                .map(|m| part(m.ty).saturating_add(m.offset.into()))
                .max()
                .unwrap_or(0)
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub extent: u64,
    /// Levels of structs and arrays, this one included.
    pub nesting: usize,
    /// Under the rules of std430.
    pub base: Conformance,
    /// Under the rules of std140.
    pub extended: Conformance,
    /// Whether the next member must start after the padding that rounds this one up to its
    /// alignment.
    owns_padding: bool,
    /// A vector member needs only the alignment of its components.
    component_size: Option<u32>,
}

/// A type's alignment under one set of layout rules, and the offsets at which it meets them.
#[derive(Clone, Copy)]
pub(super) struct Conformance {
    alignment: u32,
    /// Bit `n` is set if the type meets the rules when it starts `n` bytes after a multiple of 16.
    /// Whether a vector straddles a 16-byte boundary depends on the offsets of all its parents.
    valid_starts: u16,
}

impl Conformance {
    pub fn is_valid(self) -> bool {
        self.valid_starts & 1 != 0
    }

    fn anywhere(alignment: u32) -> Self {
        Self {
            alignment,
            valid_starts: u16::MAX,
        }
    }

    /// The `valid_starts` of a parent that has this type at `offset`.
    fn valid_parent_starts(self, offset: u32) -> u16 {
        self.valid_starts.rotate_right(offset % 16)
    }
}

impl Footprint {
    /// `parts` has the footprint of every earlier type.
    pub fn of(ty: &Type, parts: &[Self]) -> Self {
        let part = |index: TypeIndex| &parts[index.0 as usize];
        let extent = extent(ty, |index| part(index).extent, |_, default| default);
        let leaf = |conformance, component_size| Self {
            extent,
            nesting: 0,
            base: conformance,
            extended: conformance,
            owns_padding: false,
            component_size,
        };
        let aggregate = |nesting, base, extended| Self {
            extent,
            nesting,
            base,
            extended,
            owns_padding: true,
            component_size: None,
        };
        match *ty {
            Type::Scalar(scalar) => leaf(Conformance::anywhere(scalar.size()), None),
            Type::Address { .. } => leaf(Conformance::anywhere(ADDRESS_BYTES), None),
            Type::Vector { scalar, len } => {
                let last_start = 16u64.saturating_sub(extent);
                let valid_starts = u16::MAX >> (15 - last_start);
                leaf(
                    Conformance {
                        alignment: vector_alignment(scalar, len),
                        valid_starts,
                    },
                    Some(scalar.size()),
                )
            }
            Type::Matrix {
                scalar,
                columns,
                rows,
                stride,
                row_major,
            } => {
                let len = if row_major { columns } else { rows };
                let vector = Conformance::anywhere(vector_alignment(scalar, len));
                aggregate(0, array(vector, 1, stride, 1), array(vector, 1, stride, 16))
            }
            Type::Array {
                element,
                length,
                stride,
            } => {
                let count = if let Length::Fixed(count) = length {
                    count
                } else {
                    u32::MAX
                };
                let element = part(element);
                let base = array(element.base, count, stride, 1);
                aggregate(
                    element.nesting + 1,
                    base,
                    array(element.extended, count, stride, 16),
                )
            }
            Type::Struct(ref parent) => {
                let mut members: Vec<_> = parent
                    .members
                    .iter()
                    .map(|m| (m.offset, part(m.ty)))
                    .collect();
                members.sort_by_key(|(offset, member)| (*offset, member.extent));
                let nesting = members
                    .iter()
                    .map(|(_, member)| member.nesting)
                    .max()
                    .unwrap_or(0);
                let base = structure(&members, |member| member.base, 1);
                aggregate(
                    nesting + 1,
                    base,
                    structure(&members, |member| member.extended, 16),
                )
            }
        }
    }
}

fn vector_alignment(scalar: Scalar, len: u32) -> u32 {
    scalar.size() * if len == 2 { 2 } else { 4 }
}

fn array(element: Conformance, count: u32, stride: u32, least_alignment: u32) -> Conformance {
    let alignment = element.alignment.max(least_alignment);
    let mut valid_starts = if stride.is_multiple_of(alignment) {
        element.valid_starts
    } else {
        0
    };
    if !stride.is_multiple_of(16) {
        for index in 1..count.min(16) {
            valid_starts &= element.valid_parent_starts(index * (stride % 16));
        }
    }
    Conformance {
        alignment,
        valid_starts,
    }
}

/// `members` are in the order of their offsets.
fn structure(
    members: &[(u32, &Footprint)],
    rules: fn(&Footprint) -> Conformance,
    least_alignment: u32,
) -> Conformance {
    let mut whole = Conformance::anywhere(least_alignment);
    let mut padding_end = 0;
    for &(offset, member) in members {
        let conformance = rules(member);
        let is_aligned =
            offset.is_multiple_of(member.component_size.unwrap_or(conformance.alignment));
        let is_placed = is_aligned && u64::from(offset) >= padding_end;
        whole.valid_starts &= if is_placed {
            conformance.valid_parent_starts(offset)
        } else {
            0
        };
        whole.alignment = whole.alignment.max(conformance.alignment);
        if member.owns_padding {
            padding_end =
                (u64::from(offset) + member.extent).next_multiple_of(conformance.alignment.into());
        }
    }
    whole
}
