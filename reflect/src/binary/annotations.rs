//! Debug names and decorations, indexed by their target id.

use alloc::{string::String, vec, vec::Vec};

use spirv::Op;

use super::{Id, Instruction, decode_string};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_ANNOTATIONS;

/// A name is kept as a decoration with this number, so that one walk finds both.
pub(crate) const NAME: u32 = u32::MAX;

/// A decoration on an id or on a member of a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decoration<'a> {
    pub(crate) number: u32,
    pub(crate) member: Option<u32>,
    pub(crate) operands: &'a [u32],
    offset: u32,
}

impl<'a> Decoration<'a> {
    /// Its `Decoration` enumerant, as a number.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Which decoration it is, if the `spirv` crate knows it.
    pub fn kind(&self) -> Option<spirv::Decoration> {
        spirv::Decoration::from_u32(self.number)
    }

    /// The member that it is on, or `None` if it is on the id itself.
    pub fn member(&self) -> Option<u32> {
        self.member
    }

    /// Its operands: literals, or ids if it came from `OpDecorateId`.
    pub fn operands(&self) -> &'a [u32] {
        self.operands
    }

    /// Its operands as a string, such as the semantic that `OpDecorateString` gives.
    pub fn string(&self) -> Option<String> {
        decode_string(self.operands).map(|(text, _)| text)
    }

    /// Where the instruction that states it starts, in words from the start of the module.
    pub fn word_offset(&self) -> usize {
        self.offset as usize
    }
}

#[derive(Clone, Debug)]
struct Entry<'a> {
    target: u32,
    /// One more than the position of the next entry with this target, or 0.
    next: u32,
    decoration: Decoration<'a>,
}

/// A linked list for each id, all in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations<'a> {
    entries: Vec<Entry<'a>>,
    /// By id, one more than the position of its first entry, or 0.
    first: Vec<u32>,
    group_uses: Vec<Instruction<'a>>,
}

impl<'a> Annotations<'a> {
    pub(crate) fn of(&self, id: Id) -> impl Iterator<Item = &Decoration<'a>> {
        let entries = self.entries.as_slice();
        let mut next = self.first.get(id.0 as usize).copied().unwrap_or(0);
        core::iter::from_fn(move || {
            if next == 0 {
                return None;
            }
            let entry = &entries[next as usize - 1];
            next = entry.next;
            Some(&entry.decoration)
        })
    }

    /// The ids that have this decoration, with exactly these operands.
    pub(crate) fn targets(
        &self,
        kind: spirv::Decoration,
        operands: &[u32],
    ) -> impl Iterator<Item = Id> {
        let entries = self.entries.iter();
        entries
            .filter(move |entry| {
                entry.decoration.number == kind as u32 && entry.decoration.operands == operands
            })
            .map(|entry| Id(entry.target))
    }

    pub(super) fn add(&mut self, op: Op, instruction: Instruction<'a>) -> Result<()> {
        if let (Op::GroupDecorate | Op::GroupMemberDecorate, [_, _, ..]) = (op, instruction.words())
        {
            self.group_uses.push(instruction);
            return Ok(());
        }
        let words = &instruction.words()[1..];
        let Some((member, number, operands)) = split_annotation(op, words) else {
            return Err(instruction.too_short());
        };
        if number == NAME && !matches!(operands, [.., 0..=0x00FF_FFFF]) {
            return Err(instruction.malformed("a string has no end"));
        }
        let offset = instruction.word_offset() as u32;
        self.push(
            words[0],
            Decoration {
                number,
                member,
                operands,
                offset,
            },
        )
    }

    /// Links the lists and applies decoration groups, once every id is defined.
    pub(super) fn finish(&mut self, definitions: &[u32], has_unknown_opcodes: bool) -> Result<()> {
        self.link(definitions, has_unknown_opcodes)?;
        if self.group_uses.is_empty() {
            return Ok(());
        }
        let mut visited = 0;
        for instruction in core::mem::take(&mut self.group_uses) {
            let mut group: Vec<_> = self.of(instruction.id(0)?).copied().collect();
            visited += group.len();
            check_count(visited)?;
            group.retain(|found| found.number != NAME);
            let on_members = instruction.is(Op::GroupMemberDecorate);
            for target in instruction.operands()[1..].chunks(if on_members { 2 } else { 1 }) {
                let member = target.get(1).copied();
                if on_members && member.is_none() {
                    return Err(instruction.too_short());
                }
                for &decoration in &group {
                    self.push(
                        target[0],
                        Decoration {
                            member,
                            ..decoration
                        },
                    )?;
                }
            }
        }
        self.link(definitions, has_unknown_opcodes)
    }

    fn push(&mut self, target: u32, decoration: Decoration<'a>) -> Result<()> {
        self.entries.push(Entry {
            target,
            next: 0,
            decoration,
        });
        check_count(self.entries.len())
    }

    fn link(&mut self, definitions: &[u32], has_unknown_opcodes: bool) -> Result<()> {
        self.first = vec![0; definitions.len()];
        for (index, entry) in self.entries.iter_mut().enumerate().rev() {
            let target = entry.target as usize;
            let in_range = target < definitions.len();
            if !has_unknown_opcodes && (!in_range || definitions[target] == 0) {
                let id = entry.target;
                return Err(ErrorKind::UndefinedId { id }.at(entry.decoration.word_offset()));
            }
            if in_range {
                entry.next = self.first[target];
                self.first[target] = index as u32 + 1;
            }
        }
        Ok(())
    }
}

/// The member, the number and the value that the operands of a name or a decoration give, after its
/// target.
pub(crate) fn split_annotation(op: Op, operands: &[u32]) -> Option<(Option<u32>, u32, &[u32])> {
    Some(match (op, operands) {
        (Op::Name, [_, text @ ..]) => (None, NAME, text),
        (Op::MemberName, [_, member, text @ ..]) => (Some(*member), NAME, text),
        (Op::Decorate | Op::DecorateId | Op::DecorateString, [_, number, rest @ ..]) => {
            (None, *number, rest)
        }
        (
            Op::MemberDecorate | Op::MemberDecorateIdEXT | Op::MemberDecorateString,
            [_, member, number, rest @ ..],
        ) => (Some(*member), *number, rest),
        _ => return None,
    })
}

fn check_count(count: usize) -> Result<()> {
    if count > MAX_ANNOTATIONS {
        return Err(Error::limit("names and decorations", MAX_ANNOTATIONS));
    }
    Ok(())
}
