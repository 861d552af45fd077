//! Types as the shader's source sees them. Equal ones have one id, across all shaders of a plan.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Index;

use spirv_inlay_reflect::Scalar;

/// A position in [`Shapes`]. A member's shape has a lower one than its struct's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShapeId(usize);

/// Identifies a pointee. It is no `ShapeId`, because a pointee may hold a pointer to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TargetId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix(Matrix),
    Address(Option<TargetId>),
    Array {
        element: ShapeId,
        len: u32,
        stride: u64,
    },
    /// The array after a header.
    Tail {
        element: ShapeId,
        stride: u64,
    },
    Struct(StructShape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Matrix {
    pub scalar: Scalar,
    pub rows: u32,
    pub cols: u32,
    pub stride: u64,
    pub row_major: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StructShape {
    pub name: Option<String>,
    /// The name is that of the block's variable.
    pub is_name_borrowed: bool,
    /// Where the language says it, as WGSL does.
    pub size: Option<u64>,
    /// By offset.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    pub name: Option<String>,
    pub offset: u64,
    pub shape: ShapeId,
}

/// The sizes and alignments that choose a shape's Rust type. Reflection computes others: those that
/// Vulkan's layout rules require.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    /// From its start to the end of its data, or to the start of the array after a header.
    pub extent: u64,
    pub has_tail: bool,
    pub has_addresses: bool,
    /// The alignment of Rust's own types for its scalars.
    pub alignment: u64,
    /// Its alignment under std430 or std140, unless its offsets and strides show that it follows neither.
    pub base_alignment: Option<u64>,
    /// Its size with its tail padding, where the language says it.
    pub declared_size: Option<u64>,
    /// A hash of its members' names, offsets and types.
    pub fingerprint: u64,
    /// How many members it has, counting those of nested structs. An array's element counts once.
    pub members: usize,
}

#[derive(Default)]
pub(crate) struct Shapes {
    shapes: Vec<(Shape, Metrics)>,
    ids: HashMap<Shape, ShapeId>,
}

impl Matrix {
    /// How many vectors are stored, and how many scalars each has.
    pub fn vectors(&self) -> (u32, u32) {
        if self.row_major {
            (self.rows, self.cols)
        } else {
            (self.cols, self.rows)
        }
    }

    pub fn vector_size(&self) -> u64 {
        u64::from(self.vectors().1) * u64::from(self.scalar.size())
    }

    /// The unused scalars after each vector.
    pub fn gap(&self) -> u64 {
        (self.stride - self.vector_size()) / u64::from(self.scalar.size())
    }
}

impl Metrics {
    /// The extent, rounded up to the alignment that the shader's layout rule seems to give it.
    pub fn rounded_size(&self) -> u64 {
        if self.has_tail {
            return self.extent;
        }
        let alignment = self.base_alignment.unwrap_or(self.alignment);
        self.declared_size
            .unwrap_or(self.extent.next_multiple_of(alignment))
    }

    fn of_vector(scalar: Scalar, len: u32) -> Self {
        let size = u64::from(scalar.size());
        Self {
            extent: size * u64::from(len),
            has_tail: false,
            has_addresses: false,
            alignment: size,
            base_alignment: Some(size * u64::from(len.min(4).next_power_of_two())),
            declared_size: None,
            fingerprint: hash((scalar, len)),
            members: 0,
        }
    }

    fn repeated(self, len: u32, stride: u64) -> Self {
        // Only std140 and Direct3D leave more room than the element's alignment asks for.
        let is_widened = stride > self.rounded_size() && stride.is_multiple_of(16);
        let base_alignment = self
            .base_alignment
            .filter(|&alignment| stride.is_multiple_of(alignment));
        Self {
            extent: len
                .checked_sub(1)
                .map_or(0, |strides| u64::from(strides) * stride + self.extent),
            base_alignment: base_alignment.map(|alignment| {
                if is_widened {
                    alignment.max(16)
                } else {
                    alignment
                }
            }),
            declared_size: self.declared_size.map(|_| u64::from(len) * stride),
            fingerprint: hash((self.fingerprint, len, stride)),
            ..self
        }
    }
}

impl Shapes {
    pub fn intern(&mut self, shape: Shape) -> ShapeId {
        if let Some(&id) = self.ids.get(&shape) {
            return id;
        }
        let id = ShapeId(self.shapes.len());
        self.shapes.push((shape.clone(), self.measure(&shape)));
        self.ids.insert(shape, id);
        id
    }

    pub fn metrics(&self, id: ShapeId) -> &Metrics {
        &self.shapes[id.0].1
    }

    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().map(|(shape, _)| shape)
    }

    pub fn as_struct(&self, id: ShapeId) -> Option<&StructShape> {
        match &self[id] {
            Shape::Struct(shape) => Some(shape),
            _ => None,
        }
    }

    /// The target of each 64-bit number or address in `id`, in order. Empty if it has no address.
    pub fn targets_in(&self, id: ShapeId) -> Vec<Option<TargetId>> {
        let (mut targets, mut rest) = (Vec::new(), vec![id]);
        while let Some(part) = rest.pop().filter(|_| self.metrics(id).has_addresses) {
            match &self[part] {
                Shape::Address(target) => targets.push(*target),
                // It has the fingerprint of an address, so it must hold that place.
                Shape::Scalar(Scalar::U64) => targets.push(None),
                Shape::Array { element, .. } | Shape::Tail { element, .. } => rest.push(*element),
                Shape::Struct(shape) => rest.extend(shape.members.iter().rev().map(|it| it.shape)),
                _ => {}
            }
        }
        targets
    }

    fn measure(&self, shape: &Shape) -> Metrics {
        match *shape {
            Shape::Scalar(scalar) => Metrics::of_vector(scalar, 1),
            Shape::Vector(scalar, len) => Metrics::of_vector(scalar, len),
            Shape::Matrix(matrix) => {
                let (count, len) = matrix.vectors();
                let stored = Metrics::of_vector(matrix.scalar, len).repeated(count, matrix.stride);
                Metrics {
                    fingerprint: hash(matrix),
                    ..stored
                }
            }
            Shape::Address(_) => Metrics {
                alignment: 4,
                has_addresses: true,
                ..Metrics::of_vector(Scalar::U64, 1)
            },
            Shape::Array {
                element,
                len,
                stride,
            } => self.metrics(element).repeated(len, stride),
            Shape::Tail { element, stride } => Metrics {
                has_tail: true,
                alignment: 1,
                ..self.metrics(element).repeated(0, stride)
            },
            Shape::Struct(ref shape) => {
                let empty = Metrics {
                    extent: 0,
                    has_tail: false,
                    has_addresses: false,
                    alignment: 1,
                    base_alignment: Some(1),
                    declared_size: None,
                    fingerprint: 1,
                    members: 0,
                };
                shape.members.iter().fold(empty, |all, member| {
                    let own = self.metrics(member.shape);
                    let own_base = own
                        .base_alignment
                        .filter(|&alignment| member.offset.is_multiple_of(alignment));
                    Metrics {
                        extent: member.offset + own.extent,
                        has_tail: own.has_tail,
                        has_addresses: all.has_addresses || own.has_addresses,
                        alignment: all.alignment.max(own.alignment),
                        base_alignment: all.base_alignment.zip(own_base).map(|(a, b)| a.max(b)),
                        declared_size: shape
                            .size
                            .or(own.declared_size.map(|size| member.offset + size)),
                        fingerprint: hash((
                            all.fingerprint,
                            &member.name,
                            member.offset,
                            own.fingerprint,
                        )),
                        members: all.members.saturating_add(own.members + 1),
                    }
                })
            }
        }
    }
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0].0
    }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
