use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::Range;

use spirv::Op;

use super::annotations::Annotations;
use super::{Decoration, HEADER_WORDS, Header, Id, Instruction, Instructions, NAME};
use crate::error::{ErrorKind, Result};

/// A SPIR-V module whose instructions are known to be complete, with an index of its ids.
#[derive(Clone, Debug)]
pub struct Module<'a> {
    pub(crate) words: &'a [u32],
    pub(super) header: Header,
    /// By id, the offset of the instruction that defines it, or 0.
    pub(crate) definitions: Vec<u32>,
    pub(crate) annotations: Annotations<'a>,
    pub(crate) outline: Outline<'a>,
}

/// The instructions that reflection starts from, each list in the order of the module.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline<'a> {
    pub capabilities: Vec<Instruction<'a>>,
    pub extensions: Vec<Instruction<'a>>,
    pub imports: Vec<Instruction<'a>>,
    pub entry_points: Vec<Instruction<'a>>,
    /// `LocalSize` and `LocalSizeId`.
    pub local_sizes: Vec<Instruction<'a>>,
    pub sources: Vec<Instruction<'a>>,
    pub source_extensions: Vec<Instruction<'a>>,
    pub types: Vec<Instruction<'a>>,
    /// Every `OpSpecConstant*` that defines a value.
    pub spec_constants: Vec<Instruction<'a>>,
    /// The global variables.
    pub variables: Vec<Instruction<'a>>,
    /// From `OpFunction` up to `OpFunctionEnd`.
    pub functions: Vec<Range<usize>>,
    /// The global instructions whose opcode is unknown.
    pub unknown: Vec<Instruction<'a>>,
    pub has_unknown_opcodes: bool,
}

impl<'a> Module<'a> {
    /// Parses a module in host byte order, as from [`words_from_bytes`](crate::words_from_bytes).
    ///
    /// # Errors
    ///
    /// If the header is wrong, the module is cut short, or an id is out of range or defined twice.
    /// This is no validator: it accepts many modules that a driver must not be given.
    pub fn parse(words: &'a [u32]) -> Result<Self> {
        super::parse::parse(words)
    }

    /// Its header.
    pub fn header(&self) -> Header {
        self.header
    }

    /// All its instructions, in order.
    pub fn instructions(&self) -> Instructions<'a> {
        self.instructions_from(HEADER_WORDS)
    }

    /// The instruction that defines `id`, unless its opcode is [unknown](Instruction::is_known).
    pub fn definition(&self, id: Id) -> Option<Instruction<'a>> {
        let (definitions, index) = (self.definitions.as_slice(), id.0 as usize);
        if index >= definitions.len() || definitions[index] == 0 {
            return None;
        }
        Some(Instruction::at(self.words, definitions[index] as usize))
    }

    /// The first debug name of `id`.
    pub fn name(&self, id: Id) -> Option<String> {
        self.name_of(id, None)
    }

    /// The first debug name of a member of the struct `id`.
    pub fn member_name(&self, id: Id, member: u32) -> Option<String> {
        self.name_of(id, Some(member))
    }

    /// The decorations on `id` and on its members, whichever instruction gives them. Those that
    /// come through a decoration group are last.
    pub fn all_decorations(&self, id: Id) -> impl Iterator<Item = Decoration<'a>> {
        self.annotations
            .of(id)
            .filter(|found| found.number != NAME)
            .copied()
    }

    /// The decorations on `id` itself.
    pub fn decorations(&self, id: Id) -> impl Iterator<Item = Decoration<'a>> {
        self.all_decorations(id)
            .filter(|found| found.member.is_none())
    }

    /// The decorations on one member of the struct `id`.
    pub fn member_decorations(&self, id: Id, member: u32) -> impl Iterator<Item = Decoration<'a>> {
        self.all_decorations(id)
            .filter(move |found| found.member == Some(member))
    }

    /// The operands of one of this module's instructions, followed by those of the
    /// `*ContinuedINTEL` instructions that extend it.
    pub fn whole_operands(&self, instruction: Instruction<'a>) -> Cow<'a, [u32]> {
        let mut operands = Cow::Borrowed(instruction.operands());
        let continuation = match instruction.op() {
            Some(Op::TypeStruct) => Op::TypeStructContinuedINTEL,
            Some(Op::ConstantComposite) => Op::ConstantCompositeContinuedINTEL,
            Some(Op::SpecConstantComposite) => Op::SpecConstantCompositeContinuedINTEL,
            Some(Op::CompositeConstruct) => Op::CompositeConstructContinuedINTEL,
            _ => return operands,
        };
        let id = instruction.result_id();
        if id.and_then(|id| self.definition(id)) != Some(instruction) {
            return operands;
        }
        for next in self.instructions_from(instruction.end()) {
            if next.is(continuation) {
                operands.to_mut().extend_from_slice(next.operands());
            } else if !next.is(Op::Line) && !next.is(Op::NoLine) {
                break;
            }
        }
        operands
    }

    pub(crate) fn instructions_from(&self, offset: usize) -> Instructions<'a> {
        Instructions {
            module: self.words,
            next: offset,
        }
    }

    /// The definition of `id`, an operand of the type or constant `user`. It must come earlier in
    /// the module, which rules out cycles. Only a pointer type may be a forward reference.
    ///
    /// It is `None` if an instruction with an unknown opcode may be the definition.
    pub(crate) fn dependency(
        &self,
        user: Instruction<'a>,
        id: Id,
    ) -> Result<Option<Instruction<'a>>> {
        match self.definition(id) {
            Some(part) if part.word_offset() < user.word_offset() => Ok(Some(part)),
            Some(part) if part.is(Op::TypePointer) || part.is(Op::TypeUntypedPointerKHR) => {
                Ok(Some(part))
            }
            Some(_) => {
                Err(user
                    .malformed("a type or constant contains itself, or something defined later"))
            }
            None if self.outline.has_unknown_opcodes => Ok(None),
            None => Err(ErrorKind::UndefinedId { id: id.0 }.at(user.word_offset())),
        }
    }

    fn name_of(&self, id: Id, member: Option<u32>) -> Option<String> {
        let mut annotations = self.annotations.of(id);
        let found = annotations.find(|found| found.number == NAME && found.member == member)?;
        found.string()
    }
}
