//! A type with a block's bytes, in which every offset and stride is the one that WGSL's rules give.
//!
//! A *record* is a flat struct: the block, or the element of an array, whose size is the stride.
//! Nested structs are merged into it, and gaps become members.

use alloc::collections::BTreeSet;
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

use spirv::{Decoration, Op};

use super::Result;
use super::editor::{Editor, Inst, malformed};
use super::number::Number;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    /// Its arrays must start at, and have strides of, multiples of 16.
    Uniform,
    Storage,
    /// It can hold no array.
    Push,
}

/// Where a value of one of the shader's own types is, in a record.
pub(super) enum Stored {
    /// In one slot, with the same type.
    Slot(usize),
    /// Each member, element, column or component by itself.
    Parts(Vec<Stored>),
    /// Its parts are the elements of the array in a slot. Each is a record.
    Array {
        slot: usize,
        element: Box<Stored>,
        members: Vec<u32>,
    },
    /// A row-major matrix, as its transpose, which has this type.
    Transposed(u32, Box<Stored>),
}

/// A record's struct, and for each slot its member.
pub(super) struct Finished {
    pub ty: u32,
    pub members: Vec<u32>,
    align: u64,
}

#[derive(Clone, Copy)]
struct Slot {
    ty: u32,
    offset: u64,
    size: u64,
    align: u64,
    matrix_stride: Option<u64>,
}

impl Slot {
    /// For anything but a matrix.
    fn new(ty: u32, offset: u64, size: u64, align: u64) -> Self {
        Self {
            ty,
            offset,
            size,
            align,
            matrix_stride: None,
        }
    }
}

/// The bytes that a value may take, and how a matrix among them is stored.
#[derive(Clone, Copy)]
struct Room {
    start: u64,
    end: u64,
    matrix_stride: u64,
    is_row_major: bool,
    depth: usize,
}

struct Record<'a> {
    space: Space,
    /// The vector types to store as arrays.
    split: &'a BTreeSet<u32>,
    slots: Vec<Slot>,
    /// The most that its own place allows.
    most_align: u64,
}

/// No sum of an offset and a size is past it.
const ENDLESS: u64 = 1 << 62;

pub(super) fn lay_out(
    editor: &mut Editor,
    block: u32,
    space: Space,
    name: &str,
    split: &BTreeSet<u32>,
) -> Result<(Finished, Stored)> {
    let mut record = Record {
        space,
        split,
        slots: Vec::new(),
        most_align: 32,
    };
    let room = Room {
        start: 0,
        end: ENDLESS,
        matrix_stride: 0,
        is_row_major: false,
        depth: 0,
    };
    let stored = record.place(editor, block, room, name)?;
    Ok((record.finish(editor, None)?, stored))
}

fn cannot(path: &str, problem: &str) -> String {
    format!(
        "has `{path}`, which {problem}\nhelp: use the std140 layout for a uniform block, and std430 for others"
    )
}

/// The size of a scalar or a vector, and its alignment.
fn measure(editor: &Editor, ty: u32) -> Result<(u64, u64)> {
    match editor.number(ty) {
        Ok(Number {
            width: width @ (8 | 16 | 32 | 64),
            len,
            ..
        }) => {
            let (bytes, len) = (u64::from(width / 8), u64::from(len));
            Ok((bytes * len, bytes * len.next_power_of_two()))
        }
        _ => {
            Err("has a block with a type that wgpu does not have, such as a device address".into())
        }
    }
}

impl Record<'_> {
    fn place(&mut self, editor: &mut Editor, ty: u32, room: Room, path: &str) -> Result<Stored> {
        editor.step(room.depth)?;
        let (inst, room) = (
            editor.get(ty)?.clone(),
            Room {
                depth: room.depth + 1,
                ..room
            },
        );
        match inst.op {
            Op::TypeStruct => self.place_members(editor, ty, room, path),
            Op::TypeArray | Op::TypeRuntimeArray => {
                let stride = editor
                    .decoration(ty, None, Decoration::ArrayStride)
                    .ok_or_else(malformed)?;
                self.place_sequence(editor, ty, stride.into(), room, path)
            }
            Op::TypeMatrix if room.is_row_major => {
                let column = editor.get(inst.arg(0))?.clone();
                let row = editor.intern(Op::TypeVector, 0, &[column.arg(0), inst.arg(1)]);
                let transpose = editor.intern(Op::TypeMatrix, 0, &[row, column.arg(1)]);
                let stored = self.place(
                    editor,
                    transpose,
                    Room {
                        is_row_major: false,
                        ..room
                    },
                    path,
                )?;
                Ok(Stored::Transposed(transpose, Box::new(stored)))
            }
            Op::TypeMatrix => {
                let (stride, align) = (room.matrix_stride, measure(editor, inst.arg(0))?.1);
                let slot = Slot {
                    ty,
                    offset: room.start,
                    size: stride * u64::from(inst.arg(1)),
                    align,
                    matrix_stride: Some(stride),
                };
                let whole = (stride == align && self.can_repeat(room.start, stride))
                    .then(|| self.add(slot, room));
                whole
                    .flatten()
                    .map_or_else(|| self.place_sequence(editor, ty, stride, room, path), Ok)
            }
            _ => {
                let (size, align) = measure(editor, ty)?;
                let slot = Slot::new(ty, room.start, size, align);
                let is_split = self.space == Space::Storage && self.split.contains(&ty);
                match (!is_split).then(|| self.add(slot, room)).flatten() {
                    Some(stored) => Ok(stored),
                    None if inst.op == Op::TypeVector => {
                        self.place_sequence(editor, ty, size / u64::from(inst.arg(1)), room, path)
                    }
                    None => Err(cannot(path, "is not aligned, or overlaps another member")),
                }
            }
        }
    }

    fn add(&mut self, slot: Slot, room: Room) -> Option<Stored> {
        let fits = slot.offset.is_multiple_of(slot.align)
            && slot.align <= self.most_align
            && slot.size <= room.end.saturating_sub(slot.offset);
        fits.then(|| {
            self.slots.push(slot);
            Stored::Slot(self.slots.len() - 1)
        })
    }

    fn can_repeat(&self, start: u64, stride: u64) -> bool {
        match self.space {
            Space::Uniform => start.is_multiple_of(16) && stride.is_multiple_of(16),
            Space::Storage => true,
            Space::Push => false,
        }
    }

    fn place_members(
        &mut self,
        editor: &mut Editor,
        ty: u32,
        room: Room,
        path: &str,
    ) -> Result<Stored> {
        let types = editor.get(ty)?.args.clone();
        let offsets = (0..types.len() as u32)
            .map(|index| editor.decoration(ty, Some(index), Decoration::Offset));
        let starts: Vec<u64> = offsets
            .map(|offset| Some(room.start + u64::from(offset?)))
            .collect::<Option<_>>()
            .ok_or_else(malformed)?;
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        let mut parts = Vec::new();
        for (index, (member, start)) in (0..).zip(types.into_iter().zip(starts)) {
            let room = Room {
                start,
                end: sorted
                    .get(sorted.partition_point(|&other| other <= start))
                    .map_or(room.end, |&next| next.min(room.end)),
                matrix_stride: editor
                    .decoration(ty, Some(index), Decoration::MatrixStride)
                    .unwrap_or(0)
                    .into(),
                is_row_major: editor
                    .decoration(ty, Some(index), Decoration::RowMajor)
                    .is_some(),
                ..room
            };
            let name = editor
                .name(ty, Some(index))
                .unwrap_or_else(|| format!("{index}"));
            parts.push(self.place(editor, member, room, &format!("{path}.{name}"))?);
        }
        Ok(Stored::Parts(parts))
    }

    /// An array, or a matrix or a vector that cannot stay whole.
    fn place_sequence(
        &mut self,
        editor: &mut Editor,
        ty: u32,
        stride: u64,
        room: Room,
        path: &str,
    ) -> Result<Stored> {
        let (part, len) = (editor.part_type(ty, 0)?, editor.part_count(ty));
        let size = stride * u64::from(len.unwrap_or(1));
        if stride == 0 || len == Some(0) || size > u32::MAX.into() {
            return Err(malformed());
        }
        if self.can_repeat(room.start, stride) && room.start + size <= room.end {
            let most_align = 1 << (self.most_align | room.start | stride).trailing_zeros();
            let mut record = Self {
                slots: Vec::new(),
                most_align,
                ..*self
            };
            let element = Box::new(record.place(
                editor,
                part,
                Room {
                    start: 0,
                    end: stride,
                    ..room
                },
                path,
            )?);
            let Finished { ty, members, align } = record.finish(editor, Some(stride))?;
            let ty = array(editor, ty, len, stride);
            self.slots.push(Slot::new(ty, room.start, size, align));
            return Ok(Stored::Array {
                slot: self.slots.len() - 1,
                element,
                members,
            });
        }
        // Code can read separate parts by a variable index, from a copy, but not write them.
        let Some(len) = len.filter(|_| self.space != Space::Storage) else {
            return Err(cannot(path, "ends in padding that holds the next member"));
        };
        let starts = (0..u64::from(len)).map(|index| room.start + index * stride);
        let parts = starts.map(|start| {
            self.place(
                editor,
                part,
                Room {
                    start,
                    end: room.end.min(start + stride),
                    ..room
                },
                path,
            )
        });
        parts.collect::<Result<_>>().map(Stored::Parts)
    }

    /// With a `size`, the struct is padded to it.
    fn finish(self, editor: &mut Editor, size: Option<u64>) -> Result<Finished> {
        let mut order = Vec::from_iter(0..self.slots.len());
        order.sort_by_key(|&index| self.slots[index].offset);
        let (mut all, mut members) = (Vec::new(), vec![0; self.slots.len()]);
        for index in order {
            let slot = self.slots[index];
            self.pad(editor, &mut all, slot.offset, slot.align)?;
            members[index] = all.len() as u32;
            all.push(slot);
        }
        let align = |all: &[Slot]| all.iter().map(|slot| slot.align).max().unwrap_or(1);
        if let Some(size) = size.or(all.is_empty().then_some(4)) {
            let align = align(&all);
            self.pad(editor, &mut all, size, align)?;
        }

        let ty = editor.declare(
            Op::TypeStruct,
            0,
            &Vec::from_iter(all.iter().map(|slot| slot.ty)),
        );
        for (member, slot) in (0..).map(Some).zip(&all) {
            editor.decorate(
                ty,
                member,
                Decoration::Offset,
                &[u32::try_from(slot.offset).map_err(|_| malformed())?],
            );
            if let Some(stride) = slot.matrix_stride {
                editor.decorate(ty, member, Decoration::ColMajor, &[]);
                editor.decorate(ty, member, Decoration::MatrixStride, &[stride as u32]);
            }
        }
        Ok(Finished {
            ty,
            members,
            align: align(&all),
        })
    }

    /// Adds members until the next one, with this alignment, falls at `offset` by itself.
    fn pad(&self, editor: &mut Editor, all: &mut Vec<Slot>, offset: u64, align: u64) -> Result<()> {
        loop {
            editor.step(0)?;
            let end = all.last().map_or(0, |last| last.offset + last.size);
            if end > offset {
                return Err("has a block whose members overlap, which wgpu cannot express".into());
            } else if end.next_multiple_of(align) == offset {
                return Ok(());
            }
            let (start, uint) = (end.next_multiple_of(4), editor.uint());
            let gap = offset.saturating_sub(start);
            all.push(if gap < 4 || self.most_align < 4 {
                // Only blocks with smaller scalars have such gaps, so the device has that type.
                let is_small = |ty: &&Inst| {
                    matches!(ty.op, Op::TypeInt | Op::TypeFloat)
                        && u64::from(ty.arg(0)) == 8 * (2 - (end | offset) % 2).min(self.most_align)
                };
                let small = editor
                    .globals
                    .values()
                    .find(is_small)
                    .ok_or_else(malformed)?;
                Slot::new(
                    small.id,
                    end,
                    u64::from(small.arg(0) / 8),
                    u64::from(small.arg(0) / 8),
                )
            } else if self.space == Space::Storage && gap >= 16 {
                Slot::new(
                    array(editor, uint, u32::try_from(gap / 4).ok(), 4),
                    start,
                    gap / 4 * 4,
                    4,
                )
            } else if self.space == Space::Uniform && gap >= 16 && start.is_multiple_of(16) {
                let vector = editor.intern(Op::TypeVector, 0, &[uint, 4]);
                Slot::new(
                    array(editor, vector, u32::try_from(gap / 16).ok(), 16),
                    start,
                    gap / 16 * 16,
                    16,
                )
            } else {
                Slot::new(uint, start, 4, 4)
            });
        }
    }
}

fn array(editor: &mut Editor, element: u32, len: Option<u32>, stride: u64) -> u32 {
    let ty = match len.map(|len| editor.constant(len)) {
        Some(len) => editor.declare(Op::TypeArray, 0, &[element, len]),
        None => editor.declare(Op::TypeRuntimeArray, 0, &[element]),
    };
    editor.decorate(ty, None, Decoration::ArrayStride, &[stride as u32]);
    ty
}
