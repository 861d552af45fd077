use alloc::{string::String, vec::Vec};
use core::fmt;

use spirv::Op;

use super::HEADER_WORDS;
use super::grammar::{ResultKind, result_kind};
use crate::error::{Error, Result};

/// The id of a type, value, function or label. It displays as `%7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

/// One instruction of a [`Module`](super::Module), borrowed from its words.
///
/// Operands are counted from 0, and start after the result type and the result id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction<'a> {
    words: &'a [u32],
    offset: usize,
}

impl<'a> Instruction<'a> {
    /// `offset` must be the start of an instruction that parsing has checked.
    pub(crate) fn at(module: &'a [u32], offset: usize) -> Self {
        let words = &module[offset..offset + (module[offset] >> 16) as usize];
        Self { words, offset }
    }

    /// Where it starts, in words from the start of the module.
    pub fn word_offset(&self) -> usize {
        self.offset
    }

    /// All its words, the one with the opcode included.
    pub fn words(&self) -> &'a [u32] {
        self.words
    }

    /// The number of its opcode.
    pub fn opcode(&self) -> u16 {
        self.words[0] as u16
    }

    /// Its opcode, if the `spirv` crate knows it.
    pub fn op(&self) -> Option<Op> {
        Op::from_u32(self.words[0] & 0xFFFF)
    }

    /// Whether this crate knows if the opcode has a result id and a result type. If not, it is
    /// treated as having neither, and all its words but the first are operands.
    pub fn is_known(&self) -> bool {
        !matches!(self.result_kind(), ResultKind::Unknown)
    }

    /// The id that it defines.
    pub fn result_id(&self) -> Option<Id> {
        match self.result_kind() {
            ResultKind::Result => Some(Id(self.words[1])),
            ResultKind::TypeAndResult => Some(Id(self.words[2])),
            ResultKind::NoResult | ResultKind::Unknown => None,
        }
    }

    /// The type of the value that it defines.
    pub fn result_type(&self) -> Option<Id> {
        match self.result_kind() {
            ResultKind::TypeAndResult => Some(Id(self.words[1])),
            _ => None,
        }
    }

    /// The words of its operands.
    pub fn operands(&self) -> &'a [u32] {
        match self.result_kind() {
            ResultKind::NoResult | ResultKind::Unknown => &self.words[1..],
            ResultKind::Result => &self.words[2..],
            ResultKind::TypeAndResult => &self.words[3..],
        }
    }

    /// The operand word at `index`, as a number or an enumerant.
    ///
    /// # Errors
    ///
    /// If the instruction is too short.
    pub fn literal(&self, index: usize) -> Result<u32> {
        let operand = self.operands().get(index);
        operand.copied().ok_or_else(|| self.too_short())
    }

    /// The operand word at `index`, as an id.
    ///
    /// # Errors
    ///
    /// If the instruction is too short.
    pub fn id(&self, index: usize) -> Result<Id> {
        self.literal(index).map(Id)
    }

    /// The string that starts at operand word `index`, and the operand words after it. Bytes that
    /// are not UTF-8 become U+FFFD.
    ///
    /// # Errors
    ///
    /// If the instruction ends before the string does.
    pub fn string(&self, index: usize) -> Result<(String, &'a [u32])> {
        let words = self.operands().get(index..).unwrap_or_default();
        decode_string(words).ok_or_else(|| self.malformed("a string has no end"))
    }

    #[doc(hidden)]
    pub fn is(&self, op: Op) -> bool {
        self.words[0] & 0xFFFF == op as u32
    }

    pub(crate) fn defined_id(&self) -> Result<Id> {
        self.result_id().ok_or_else(|| self.too_short())
    }

    /// Where the next instruction starts.
    pub(crate) fn end(&self) -> usize {
        self.offset + self.words.len()
    }

    pub(crate) fn malformed(&self, problem: &'static str) -> Error {
        Error::malformed(problem, self.offset)
    }

    pub(crate) fn too_short(&self) -> Error {
        self.malformed("an instruction lacks an operand")
    }

    #[inline(always)]
    fn result_kind(&self) -> ResultKind {
        result_kind(self.words[0] & 0xFFFF)
    }
}

/// The literal string at the start of `words`, and the words after it.
pub(crate) fn decode_string(words: &[u32]) -> Option<(String, &[u32])> {
    let mut bytes = Vec::with_capacity(words.len().min(16) * 4);
    for (index, word) in words.iter().enumerate() {
        for byte in word.to_le_bytes() {
            if byte == 0 {
                let text = String::from_utf8(bytes)
                    .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into());
                return Some((text, &words[index + 1..]));
            }
            bytes.push(byte);
        }
    }
    None
}

/// An iterator over instructions, from [`Module::instructions`](super::Module::instructions).
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    pub(super) module: &'a [u32],
    pub(super) next: usize,
}

impl Instructions<'_> {
    /// Steps over one instruction, unless it is not whole.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let (module, at, len) = (self.module, self.next, self.module.len());
        if at >= len {
            return false;
        }
        let count = (module[at] >> 16) as usize;
        if count <= result_kind(module[at] & 0xFFFF).ids() || count > len - at {
            return false;
        }
        self.next += count;
        true
    }
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Instruction<'a>;

    fn next(&mut self) -> Option<Instruction<'a>> {
        let offset = self.next;
        if !self.advance() {
            return None;
        }
        let words = &self.module[offset..self.next];
        Some(Instruction { words, offset })
    }

    // Unoptimized, as inside a macro, making each instruction costs far more than finding it.
    fn last(mut self) -> Option<Instruction<'a>> {
        let (mut last, mut next) = (self.next, self.next);
        while self.advance() {
            (last, next) = (next, self.next);
        }
        self.next = last;
        self.next()
    }
}

impl core::iter::FusedIterator for Instructions<'_> {}

/// The instructions of a module that was not parsed, up to the first that is not whole.
pub fn whole_instructions(module: &[u32]) -> Instructions<'_> {
    let next = HEADER_WORDS;
    Instructions { module, next }
}
