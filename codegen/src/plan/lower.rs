//! From one module's types to shapes.

use std::collections::HashMap;

use spirv_inlay_reflect::{self as reflect, Length, Scalar, Type, TypeIndex};

use super::fault::{Fault, FaultKind};
use super::shape::{Matrix, Member, Shape, ShapeId, Shapes, StructShape, TargetId};
use super::wrappers;
use crate::limits::{NAME_CHARS, STRUCT_BYTES, STRUCT_MEMBERS};
use crate::names::{Case, noise};
use crate::shader::Shader;

/// An address's target and stride, as a module has them.
pub(super) type Pointee = (TypeIndex, Option<u32>);

/// The shape of each type of a module. A fault matters only once a block holds it.
pub(super) struct Lowered(Vec<Result<ShapeId, Fault>>);

impl Lowered {
    pub fn new(shader: &Shader, targets: &HashMap<Pointee, TargetId>, shapes: &mut Shapes) -> Self {
        let mut lowered = Self(Vec::with_capacity(shader.interface.types.len()));
        for ty in &shader.interface.types {
            let shape = lowered
                .lower(ty, shader, targets, shapes)
                .and_then(|shape| {
                    let id = shapes.intern(shape);
                    if shapes.metrics(id).extent > STRUCT_BYTES {
                        Err(FaultKind::TooLarge.into())
                    } else if shapes.metrics(id).members > STRUCT_MEMBERS {
                        Err(FaultKind::TooManyMembers.into())
                    } else {
                        Ok(id)
                    }
                });
            lowered.0.push(shape);
        }
        lowered
    }

    pub fn get(&self, index: TypeIndex) -> Result<ShapeId, Fault> {
        self.0[index.0 as usize].clone()
    }

    /// The shape of a block, which is called `fallback` if its own name says nothing.
    pub fn block(
        &self,
        index: TypeIndex,
        fallback: &str,
        shapes: &mut Shapes,
    ) -> Result<ShapeId, Fault> {
        let mut id = self.get(index)?;
        let mut block = match shapes.as_struct(id) {
            Some(block) => block.clone(),
            None => {
                let members = vec![Member {
                    name: None,
                    offset: 0,
                    shape: id,
                }];
                StructShape {
                    name: None,
                    is_name_borrowed: false,
                    size: None,
                    members,
                }
            }
        };
        // naga and rust-gpu put the source's struct into a block of their own.
        if let [
            Member {
                name: None,
                offset: 0,
                shape,
            },
        ] = block.members[..]
            && let Some(inner) = shapes.as_struct(shape)
            && (inner.name.is_some() || block.name.is_none())
        {
            (id, block) = (shape, inner.clone());
        }
        if block.name.is_none() {
            let name = Some(fallback.to_owned());
            id = shapes.intern(Shape::Struct(StructShape {
                name,
                is_name_borrowed: true,
                ..block
            }));
        }
        Ok(id)
    }

    fn lower(
        &self,
        ty: &Type,
        shader: &Shader,
        targets: &HashMap<Pointee, TargetId>,
        shapes: &mut Shapes,
    ) -> Result<Shape, Fault> {
        match *ty {
            Type::Scalar(scalar) => Ok(Shape::Scalar(stored(scalar))),
            Type::Vector { scalar, len } => Ok(Shape::Vector(stored(scalar), len)),
            Type::Matrix {
                scalar,
                columns,
                rows,
                stride,
                row_major,
            } => {
                let (rows, cols, row_major) = if shader.dialect.transposes_matrices() {
                    (columns, rows, !row_major)
                } else {
                    (rows, columns, row_major)
                };
                matrix(Matrix {
                    scalar: stored(scalar),
                    rows,
                    cols,
                    stride: stride.into(),
                    row_major,
                })
            }
            Type::Address { target, stride } => {
                Ok(Shape::Address(target.and_then(|target| {
                    targets.get(&(target, stride)).copied()
                })))
            }
            Type::Array {
                element,
                length,
                stride,
            } => {
                let len = match length {
                    Length::Fixed(len) | Length::Specialized { default: len, .. } => Some(len),
                    Length::Runtime => None,
                };
                array(self.get(element)?, len, stride.into(), shapes)
            }
            Type::Struct(ref source) => self.lower_struct(source, shader, shapes),
            _ => Err(FaultKind::UnknownType.into()),
        }
    }

    fn lower_struct(
        &self,
        source: &reflect::Struct,
        shader: &Shader,
        shapes: &mut Shapes,
    ) -> Result<Shape, Fault> {
        let sized_tail = sized_tail(source, shader).map(|(index, _)| index);
        let mut members = Vec::with_capacity(source.members.len());
        for (index, member) in source.members.iter().enumerate() {
            let shape = match shader.interface[member.ty] {
                Type::Array {
                    element, stride, ..
                } if sized_tail == Some(index) => {
                    let tail = self
                        .get(element)
                        .and_then(|element| array(element, None, stride.into(), shapes));
                    tail.map(|tail| shapes.intern(tail))
                }
                _ => self.get(member.ty),
            };
            let shape = shape.map_err(|fault| fault.in_member(member_label(source, index)))?;
            let name = member
                .name
                .as_deref()
                .and_then(noise::member_name)
                .map(shortened);
            members.push((
                index,
                Member {
                    name,
                    offset: member.offset.into(),
                    shape,
                },
            ));
        }
        members.sort_by_key(|(_, member)| {
            let metrics = shapes.metrics(member.shape);
            (member.offset, metrics.has_tail, metrics.extent)
        });
        for pair in members.windows(2) {
            check_overlap(&pair[0], &pair[1], source, shader, shapes)?;
        }
        let mut members: Vec<Member> = members.into_iter().map(|(_, member)| member).collect();

        let mut name = source.name.as_deref().map(shortened);
        if let (Some(spelled), true) = (&name, shader.dialect.mangles_names()) {
            if let Some(shape) = wrappers::unwrap(spelled, &members, shapes) {
                return Ok(shape);
            }
            if spelled.starts_with("std140_") {
                members = wrappers::join_columns(members, shapes);
            }
            // glslang names an HLSL buffer's type after the first variable that has it.
            let is_buffer = matches!(&members[..], [only] if matches!(only.name.as_deref(), Some("@data" | "@count")));
            name = match shader.wgsl {
                Some(_) => Some(
                    spelled
                        .strip_prefix("std140_")
                        .unwrap_or(spelled)
                        .to_owned(),
                ),
                None => noise::struct_name(spelled).filter(|_| !is_buffer),
            };
        }
        let mut sizes = shader.wgsl.iter().flat_map(|wgsl| &wgsl.sizes);
        let size = sizes
            .find(|(own, _)| Some(own) == name.as_ref())
            .map(|(_, size)| u64::from(*size));
        if size.is_some_and(|size| size > STRUCT_BYTES) {
            return Err(FaultKind::TooLarge.into());
        }
        let name = name.filter(|name| Case::Unchanged.apply(name).is_some());
        Ok(Shape::Struct(StructShape {
            name,
            is_name_borrowed: false,
            size,
            members,
        }))
    }
}

/// The last member of a block, and the node of its length, if specialization constants size it.
pub(crate) fn sized_tail(source: &reflect::Struct, shader: &Shader) -> Option<(usize, u32)> {
    let (index, last) = source
        .members
        .iter()
        .enumerate()
        .max_by_key(|(_, member)| member.offset)?;
    match shader.interface[last.ty] {
        Type::Array {
            length: Length::Specialized { node, .. },
            ..
        } if source.is_block => Some((index, node)),
        _ => None,
    }
}

/// A member's name in messages.
pub(super) fn member_label(source: &reflect::Struct, index: usize) -> String {
    source.members[index]
        .name
        .as_deref()
        .map_or_else(|| index.to_string(), shortened)
}

fn shortened(name: &str) -> String {
    name.chars().take(NAME_CHARS).collect()
}

fn stored(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool {
        Scalar::U32
    } else {
        scalar
    }
}

fn matrix(matrix: Matrix) -> Result<Shape, Fault> {
    let (size, stride, scalar_size) = (
        matrix.vector_size(),
        matrix.stride,
        matrix.scalar.size().into(),
    );
    if stride < size {
        let parts = if matrix.row_major { "rows" } else { "columns" };
        Err(FaultKind::ShortStride {
            parts,
            size,
            stride,
        }
        .into())
    } else if !stride.is_multiple_of(scalar_size) {
        Err(FaultKind::OddMatrixStride {
            stride,
            scalar_size,
        }
        .into())
    } else if stride > STRUCT_BYTES {
        Err(FaultKind::TooLarge.into())
    } else {
        Ok(Shape::Matrix(matrix))
    }
}

fn array(element: ShapeId, len: Option<u32>, stride: u64, shapes: &Shapes) -> Result<Shape, Fault> {
    let metrics = shapes.metrics(element);
    // A single element has no neighbour to overlap.
    let stride = if len == Some(1) {
        stride.max(metrics.extent)
    } else {
        stride
    };
    if metrics.has_tail {
        Err(FaultKind::RuntimeArrayInElement.into())
    } else if stride < metrics.extent {
        Err(FaultKind::ShortStride {
            parts: "elements",
            size: metrics.extent,
            stride,
        }
        .into())
    } else if stride > STRUCT_BYTES {
        Err(FaultKind::TooLarge.into())
    } else {
        Ok(
            len.map_or(Shape::Tail { element, stride }, |len| Shape::Array {
                element,
                len,
                stride,
            }),
        )
    }
}

/// Checks two neighbours, each with its position in `source`.
fn check_overlap(
    first: &(usize, Member),
    second: &(usize, Member),
    source: &reflect::Struct,
    shader: &Shader,
    shapes: &Shapes,
) -> Result<(), FaultKind> {
    let bytes =
        |member: &Member| member.offset..member.offset + shapes.metrics(member.shape).extent;
    if shapes.metrics(first.1.shape).has_tail {
        return Err(FaultKind::AfterRuntimeArray {
            array: member_label(source, first.0),
            next: member_label(source, second.0),
        });
    }
    if bytes(&first.1).end <= second.1.offset {
        return Ok(());
    }
    let first_type = &shader.interface[source.members[first.0].ty];
    Err(FaultKind::Overlap {
        first: (member_label(source, first.0), bytes(&first.1)),
        second: (member_label(source, second.0), bytes(&second.1)),
        is_specialized: matches!(
            first_type,
            Type::Array {
                length: Length::Specialized { .. },
                ..
            }
        ),
    })
}
