use alloc::{vec, vec::Vec};

use spirv::Op;

use crate::binary::{HEADER_WORDS, Instruction};
use crate::error::{Error, Result};
use crate::limits::MAX_ID_BOUND;

pub(super) const BOUND_WORD: usize = 3;
const MAX_INSTRUCTION_WORDS: usize = 0xFFFF;

/// Writes a module from its start to its end.
pub struct Writer {
    words: Vec<u32>,
    has_overlong_instruction: bool,
}

impl Writer {
    /// Starts with the header of `source`.
    pub fn new(source: &[u32]) -> Self {
        let mut words = Vec::with_capacity(source.len());
        words.extend_from_slice(source.first_chunk().unwrap_or(&[0; HEADER_WORDS]));
        Self {
            words,
            has_overlong_instruction: false,
        }
    }

    pub fn new_id(&mut self) -> u32 {
        let id = self.words[BOUND_WORD];
        self.words[BOUND_WORD] = id.saturating_add(1);
        id
    }

    #[inline(always)]
    pub fn copy(&mut self, instruction: Instruction<'_>) {
        self.words.extend_from_slice(instruction.words());
    }

    /// Copies a run of whole instructions.
    pub(crate) fn copy_words(&mut self, words: &[u32]) {
        self.words.extend_from_slice(words);
    }

    /// Copies an instruction under another opcode.
    pub fn copy_as(&mut self, op: Op, instruction: Instruction<'_>) {
        self.put(op, &[&instruction.words()[1..]]);
    }

    /// Writes one instruction, whose words after the first are all of `parts`.
    pub fn put(&mut self, op: Op, parts: &[&[u32]]) {
        self.put_opcode(op as u32, parts);
    }

    pub(super) fn put_opcode(&mut self, opcode: u32, parts: &[&[u32]]) {
        let start = self.words.len();
        self.words.push(0);
        for part in parts {
            self.words.extend_from_slice(part);
        }
        let count = self.words.len() - start;
        self.has_overlong_instruction |= count > MAX_INSTRUCTION_WORDS;
        self.words[start] = (count as u32) << 16 | opcode;
    }

    /// # Errors
    ///
    /// If the module has too many ids, or an instruction is too long to encode.
    pub fn finish(self) -> Result<Vec<u32>> {
        if self.words[BOUND_WORD] > MAX_ID_BOUND {
            Err(Error::limit("ids", MAX_ID_BOUND as usize))
        } else if self.has_overlong_instruction {
            Err(Error::limit(
                "words in an instruction",
                MAX_INSTRUCTION_WORDS,
            ))
        } else {
            Ok(self.words)
        }
    }
}

/// The words of a string operand.
pub fn encode_string(text: &str) -> Vec<u32> {
    let mut words = vec![0; text.len() / 4 + 1];
    for (at, byte) in text.bytes().enumerate() {
        words[at / 4] |= u32::from(byte) << (at % 4 * 8);
    }
    words
}
