//! Chooses the Rust type that has exactly the bytes of a member or an array element.
//!
//! A member has room up to the next one, and its offset limits its alignment. The type includes its
//! tail padding if there is room for it, and is `Unaligned` if the offset requires that.

use std::collections::{BTreeSet, HashMap};

use super::model::{Field, Home, Struct, StructId, Ty};
use super::roots::{Role, Root, Roots};
use super::shape::{Shape, ShapeId, Shapes};
use crate::limits;
use crate::names::{Namespace, Style};

/// The largest alignment that Rust has.
pub(super) const ANY_ALIGNMENT: u64 = 1 << 29;

/// The largest alignment that an offset, a stride or a size allows.
pub(super) fn alignment_of(bytes: u64) -> u64 {
    1 << (bytes | ANY_ALIGNMENT).trailing_zeros()
}

pub(super) struct Placer<'a> {
    shapes: &'a Shapes,
    style: Style,
    /// The strides at which each shape is an element. A member takes one of these sizes if it can,
    /// and so has the element's type.
    strides: HashMap<ShapeId, BTreeSet<u64>>,
    ids: HashMap<(ShapeId, u64, u64), StructId>,
    pub structs: Vec<Struct>,
    /// The structs and fields that the current shader has added.
    added: (usize, usize),
}

struct Placed {
    ty: Ty,
    size: u64,
    alignment: u64,
}

/// The error describes the limit that was exceeded.
type Result<T> = std::result::Result<T, String>;

impl<'a> Placer<'a> {
    pub fn new(roots: &'a Roots, style: Style) -> Self {
        let of_arrays = roots.shapes.iter().filter_map(|shape| match *shape {
            Shape::Array {
                element, stride, ..
            }
            | Shape::Tail { element, stride } => Some((element, stride)),
            _ => None,
        });
        let of_addresses = roots
            .shaders
            .iter()
            .flat_map(|shader| &shader.roots)
            .filter_map(|root| match root.role {
                Role::Target { stride, .. } => Some((root.shape, stride?)),
                _ => None,
            });
        let mut strides: HashMap<ShapeId, BTreeSet<u64>> = HashMap::new();
        for (shape, stride) in of_arrays.chain(of_addresses) {
            strides.entry(shape).or_default().insert(stride);
        }
        Self {
            shapes: &roots.shapes,
            style,
            strides,
            ids: HashMap::new(),
            structs: Vec::new(),
            added: (0, 0),
        }
    }

    /// The types of one shader's roots.
    pub fn place_roots(&mut self, roots: &[Root]) -> Result<Vec<Ty>> {
        self.added = (0, 0);
        roots.iter().map(|root| self.root(root)).collect()
    }

    fn root(&mut self, root: &Root) -> Result<Ty> {
        let metrics = self.shapes.metrics(root.shape);
        let placed = match (root.role, &self.shapes[root.shape]) {
            (
                Role::Target {
                    stride: Some(stride),
                    ..
                }
                | Role::Listed { stride },
                _,
            ) => return self.slice_element(root.shape, stride),
            (_, &Shape::Tail { element, stride }) => return self.slice_element(element, stride),
            (Role::Push(_), _) if !metrics.has_tail => self.sized_struct(
                root.shape,
                metrics.extent.next_multiple_of(4),
                ANY_ALIGNMENT,
            )?,
            (_, Shape::Struct(_)) => {
                self.whole(root.shape, metrics.rounded_size(), ANY_ALIGNMENT)?
            }
            _ => self.fit(root.shape, u64::MAX, ANY_ALIGNMENT)?,
        };
        Ok(placed.ty)
    }

    /// A type of at most `room` bytes, aligned to at most `alignment`.
    fn fit(&mut self, id: ShapeId, room: u64, alignment: u64) -> Result<Placed> {
        let metrics = self.shapes.metrics(id);
        let (ty, size) = match self.shapes[id] {
            Shape::Scalar(scalar) => (Ty::Scalar(scalar), metrics.extent),
            Shape::Vector(scalar, len) => (Ty::Vector(scalar, len), metrics.extent),
            Shape::Address(target) => (Ty::Address(target), metrics.extent),
            Shape::Matrix(matrix) => {
                let full_size = u64::from(matrix.vectors().0) * matrix.stride;
                let is_tight = full_size > room;
                (
                    Ty::Matrix { matrix, is_tight },
                    if is_tight { metrics.extent } else { full_size },
                )
            }
            Shape::Array {
                element,
                len,
                stride,
            } => return self.array(element, len, stride, room, alignment),
            Shape::Tail { element, stride } => (
                Ty::Tail {
                    element: Box::new(self.slice_element(element, stride)?),
                    stride,
                },
                0,
            ),
            Shape::Struct(_) => {
                let stride = self
                    .strides
                    .get(&id)
                    .and_then(|strides| strides.range(..=room).next_back());
                let rounded = [
                    metrics.rounded_size(),
                    metrics.extent.next_multiple_of(metrics.alignment),
                ];
                let size = stride
                    .copied()
                    .or(rounded.into_iter().find(|&size| size <= room));
                return self.sized_struct(id, size.unwrap_or(metrics.extent), alignment);
            }
        };
        Ok(match metrics.alignment <= alignment {
            true => Placed {
                ty,
                size,
                alignment: metrics.alignment,
            },
            false => Placed {
                ty: Ty::Unaligned(Box::new(ty)),
                size,
                alignment: 1,
            },
        })
    }

    /// Like `fit`, but a struct fills all the room.
    fn whole(&mut self, id: ShapeId, room: u64, alignment: u64) -> Result<Placed> {
        if self.shapes.as_struct(id).is_none() {
            return self.fit(id, room, alignment);
        }
        let placed = self.sized_struct(id, room, alignment)?;
        self.mark(&placed.ty, |planned| planned.is_whole = true);
        Ok(placed)
    }

    fn array(
        &mut self,
        element: ShapeId,
        len: u32,
        stride: u64,
        room: u64,
        alignment: u64,
    ) -> Result<Placed> {
        let alignment = alignment.min(alignment_of(stride));
        let head = u64::from(len - 1) * stride;
        let is_tight = head + stride > room;
        let element = match is_tight {
            true => self.fit(element, room - head, alignment)?,
            false => self.whole(element, stride, alignment)?,
        };
        let size = head + if is_tight { element.size } else { stride };
        // A single tight element is a plain array of one.
        let gap = self.gap_after(&element, if len == 1 { size } else { stride });
        let is_tight = is_tight && len > 1;
        let ty = Ty::Array {
            element: Box::new(element.ty),
            len,
            stride,
            gap,
            is_tight,
        };
        Ok(Placed {
            ty,
            size,
            alignment: element.alignment,
        })
    }

    /// A type that is exactly one stride long.
    fn slice_element(&mut self, id: ShapeId, stride: u64) -> Result<Ty> {
        let element = self.whole(id, stride, alignment_of(stride))?;
        Ok(match self.gap_after(&element, stride) {
            0 => element.ty,
            gap => Ty::Padded {
                value: Box::new(element.ty),
                gap,
            },
        })
    }

    fn gap_after(&mut self, element: &Placed, stride: u64) -> u64 {
        let gap = (stride - element.size) / element.alignment;
        self.mark(&element.ty, |planned| {
            planned.is_element = true;
            planned.is_before_gap |= gap > 0;
        });
        gap
    }

    fn mark(&mut self, ty: &Ty, change: impl FnOnce(&mut Struct)) {
        if let Some(id) = ty.held_struct() {
            change(&mut self.structs[id.0]);
        }
    }

    fn sized_struct(&mut self, shape: ShapeId, size: u64, alignment: u64) -> Result<Placed> {
        let alignment = alignment
            .min(alignment_of(size))
            .min(self.shapes.metrics(shape).alignment);
        let id = match self.ids.get(&(shape, size, alignment)) {
            Some(&id) => id,
            None => {
                let planned = self.new_struct(shape, size, alignment)?;
                let id = StructId(self.structs.len());
                self.structs.push(planned);
                self.ids.insert((shape, size, alignment), id);
                id
            }
        };
        Ok(Placed {
            ty: Ty::Struct(id),
            size,
            alignment: self.structs[id.0].alignment,
        })
    }

    fn new_struct(&mut self, shape: ShapeId, size: u64, alignment: u64) -> Result<Struct> {
        let members = self
            .shapes
            .as_struct(shape)
            .map_or(&[][..], |shape| &shape.members);
        self.added = (self.added.0 + 1, self.added.1 + members.len());
        if self.added.0 > limits::STRUCTS {
            return Err(format!("{} structs", limits::STRUCTS));
        } else if self.added.1 > limits::FIELDS {
            return Err(format!("{} members in all its structs", limits::FIELDS));
        }

        let names: Vec<Option<&str>> = members
            .iter()
            .map(|member| member.name.as_deref())
            .collect();
        let names = Namespace::new(self.style.fields()).claim_all(&names, |index| match members {
            [only] if self.shapes.metrics(only.shape).has_tail => "elements".to_owned(),
            [_] => "value".to_owned(),
            _ => format!("member_{index}"),
        });
        let (mut fields, mut own_alignment) = (Vec::with_capacity(members.len()), 1);
        for (index, (member, name)) in members.iter().zip(names).enumerate() {
            let offset = member.offset;
            let room = members.get(index + 1).map_or(size, |next| next.offset) - offset;
            let Placed {
                ty,
                size,
                alignment,
            } = self.fit(member.shape, room, alignment.min(alignment_of(offset)))?;
            own_alignment = alignment.max(own_alignment);
            fields.push(Field {
                name,
                member: member.name.clone(),
                shape: member.shape,
                offset,
                size,
                room,
                ty,
            });
        }
        Ok(Struct {
            shape,
            size,
            alignment: own_alignment,
            max_alignment: ANY_ALIGNMENT,
            fields,
            is_whole: false,
            is_element: false,
            is_before_gap: false,
            target_alignment: None,
            push_range: None,
            lost_matrix: None,
            home: Home::default(),
            replacement: None,
        })
    }
}
