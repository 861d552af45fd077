//! Names and decorations.

use alloc::{string::String, vec::Vec};

use spirv::{Decoration, Op};

use super::{Editor, encode_string};
use crate::binary::{NAME, decode_string, split_annotation};

/// A name or a decoration, without its target.
#[derive(Clone)]
pub struct Annotation {
    pub op: Op,
    pub member: Option<u32>,
    /// Which decoration it is. A name has a number that none has.
    pub number: u32,
    pub args: Vec<u32>,
}

impl Annotation {
    /// From the operands of an instruction, if that is a name or a decoration.
    pub(super) fn read(op: Op, operands: &[u32]) -> Option<Self> {
        let (member, number, args) = split_annotation(op, operands)?;
        Some(Self {
            op,
            member,
            number,
            args: args.into(),
        })
    }

    /// Whether it is a name, or a decoration that has neither ids nor strings for operands.
    pub fn is_plain(&self) -> bool {
        self.number == NAME || matches!(self.op, Op::Decorate | Op::MemberDecorate)
    }

    /// The text of a name.
    pub fn name(&self) -> Option<String> {
        let words = (self.number == NAME).then_some(&self.args)?;
        Some(decode_string(words)?.0)
    }
}

impl Editor {
    fn annotation(&self, id: u32, member: Option<u32>, number: u32) -> Option<&Annotation> {
        let mut all = self.annotations.get(&id)?.iter();
        all.find(|it| it.member == member && it.number == number)
    }

    /// Its first operand, or 0 if it has none.
    pub fn decoration(&self, id: u32, member: Option<u32>, decoration: Decoration) -> Option<u32> {
        self.annotation(id, member, decoration as u32)
            .map(|it| it.args.first().copied().unwrap_or(0))
    }

    /// On an id itself, it takes the place of any other of its kind.
    pub fn decorate(&mut self, id: u32, member: Option<u32>, decoration: Decoration, args: &[u32]) {
        let op = member.map_or(Op::Decorate, |_| Op::MemberDecorate);
        self.annotate(id, op, member, decoration as u32, args.into());
    }

    fn annotate(&mut self, id: u32, op: Op, member: Option<u32>, number: u32, args: Vec<u32>) {
        let all = self.annotations.entry(id).or_default();
        if member.is_none() {
            all.retain(|it| (it.member, it.number) != (None, number));
        }
        all.push(Annotation {
            op,
            member,
            number,
            args,
        });
    }

    /// From the id and from its members.
    pub fn undecorate(&mut self, id: u32, decorations: &[Decoration]) {
        if let Some(all) = self.annotations.get_mut(&id) {
            all.retain(|it| decorations.iter().all(|&kind| kind as u32 != it.number));
        }
    }

    /// `None` if it is missing or empty.
    pub fn name(&self, id: u32, member: Option<u32>) -> Option<String> {
        let name = self.annotation(id, member, NAME)?.name();
        name.filter(|name| !name.is_empty())
    }

    pub fn set_name(&mut self, id: u32, name: &str) {
        self.annotate(id, Op::Name, None, NAME, encode_string(name));
    }
}
