//! Reads and writes values of the shader's own types in a record.

use alloc::vec::Vec;

use spirv::Op;

use super::Result;
use super::editor::{Editor, Inst, malformed};
use super::records::Stored;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Load,
    Store(u32),
    /// Gives a pointer to a scalar, for an atomic operation.
    Point,
}

/// A record in a variable.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub class: u32,
    /// The variable, and the indices that lead to the record.
    pub chain: Vec<u32>,
    /// The record's member for each slot.
    pub members: &'a [u32],
}

pub(super) struct Accessor<'e> {
    pub editor: &'e mut Editor,
    /// The variables that the function has yet to declare.
    pub locals: Vec<Inst>,
}

impl Accessor<'_> {
    /// Acts on the part at `indices` of a value of the type `ty`. The result of a store is 0.
    pub fn access(
        &mut self,
        at: &Cursor<'_>,
        stored: &Stored,
        ty: u32,
        indices: &[u32],
        action: Action,
    ) -> Result<u32> {
        self.editor.step(0)?;
        match (stored, indices) {
            (Stored::Slot(slot), _) => {
                let member = self.editor.constant(at.members[*slot]);
                Ok(self.act(
                    at.class,
                    &[&at.chain[..], &[member], indices].concat(),
                    self.editor.type_at(ty, indices)?,
                    action,
                ))
            }
            (Stored::Transposed(transpose, inner), []) => match action {
                Action::Store(value) => {
                    let value = self.editor.emit(Op::Transpose, *transpose, &[value]);
                    self.access(at, inner, *transpose, &[], Action::Store(value))
                }
                _ => {
                    let value = self.access(at, inner, *transpose, &[], action)?;
                    Ok(self.editor.emit(Op::Transpose, ty, &[value]))
                }
            },
            (Stored::Transposed(transpose, inner), &[column, row]) => {
                self.access(at, inner, *transpose, &[row, column], action)
            }
            (Stored::Transposed(..), [_]) | (_, []) => {
                self.part_by_part(at, stored, ty, indices, action)
            }
            (Stored::Transposed(..), _) => Err(malformed()),
            (
                Stored::Array {
                    slot,
                    element,
                    members,
                },
                [index, rest @ ..],
            ) => {
                let chain = [
                    &at.chain[..],
                    &[self.editor.constant(at.members[*slot]), *index],
                ]
                .concat();
                self.access(
                    &Cursor {
                        class: at.class,
                        chain,
                        members,
                    },
                    element,
                    self.editor.part_type(ty, 0)?,
                    rest,
                    action,
                )
            }
            (Stored::Parts(parts), [index, rest @ ..]) => {
                match (self.editor.value_of(*index), action) {
                    (Some(index), _) => {
                        let part = parts
                            .get(index as usize)
                            .ok_or("has a constant index past the end of an array")?;
                        self.access(at, part, self.editor.part_type(ty, index)?, rest, action)
                    }
                    (None, Action::Load) => {
                        let whole = self.access(at, stored, ty, &[], action)?;
                        let copy = self.editor.new_local(ty);
                        self.editor.push(Op::Store, &[copy.id, whole]);
                        let (class, chain) = (copy.arg(0), [&[copy.id], indices].concat());
                        self.locals.push(copy);
                        Ok(self.act(class, &chain, self.editor.type_at(ty, indices)?, action))
                    }
                    _ => Err(malformed()),
                }
            }
        }
    }

    fn part_by_part(
        &mut self,
        at: &Cursor<'_>,
        stored: &Stored,
        ty: u32,
        indices: &[u32],
        action: Action,
    ) -> Result<u32> {
        let (whole, mut values) = (self.editor.type_at(ty, indices)?, Vec::new());
        for index in 0..self.editor.part_count(whole).ok_or_else(malformed)? {
            let action = match action {
                Action::Store(value) => Action::Store(self.editor.emit(
                    Op::CompositeExtract,
                    self.editor.part_type(whole, index)?,
                    &[value, index],
                )),
                Action::Load => action,
                Action::Point => return Err(malformed()),
            };
            let indices = [indices, &[self.editor.constant(index)]].concat();
            values.push(self.access(at, stored, ty, &indices, action)?);
        }
        Ok(match action {
            Action::Load => self.editor.emit(Op::CompositeConstruct, whole, &values),
            _ => 0,
        })
    }

    fn act(&mut self, class: u32, chain: &[u32], ty: u32, action: Action) -> u32 {
        let pointer_type = self.editor.pointer(class, ty);
        let pointer = self.editor.emit(Op::AccessChain, pointer_type, chain);
        match action {
            Action::Load => self.editor.emit(Op::Load, ty, &[pointer]),
            Action::Store(value) => {
                self.editor.push(Op::Store, &[pointer, value]);
                0
            }
            Action::Point => pointer,
        }
    }
}
