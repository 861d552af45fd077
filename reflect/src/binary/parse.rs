//! The one pass that checks a module's framing and indexes it.
//!
//! It runs unoptimized inside a macro, where each call of an iterator or of `Vec`'s indexing is a
//! real call. So the loop over instructions uses only slices and integers.

use alloc::{vec, vec::Vec};

use spirv::{Capability, ExecutionMode, Op};

use super::annotations::Annotations;
use super::grammar::{ResultKind, result_kind};
use super::module::Outline;
use super::{HEADER_WORDS, Header, Id, Instruction, Module};
use crate::error::{Error, ErrorKind, Result};

const CONSTANT: u32 = Op::Constant as u32;
const FUNCTION: u32 = Op::Function as u32;
const FUNCTION_CALL: u32 = Op::FunctionCall as u32;
const FUNCTION_END: u32 = Op::FunctionEnd as u32;

pub(super) fn parse(words: &[u32]) -> Result<Module<'_>> {
    let header = Header::parse(words)?;
    let mut parser = Parser::default();
    // Ids are nearly always dense, so the table grows to the header's bound only if an id needs it.
    let mut definitions = vec![0; words.len().min(header.bound as usize)];
    parser.read(words, header.bound, &mut definitions)?;
    if parser.outline.has_unknown_opcodes && definitions.len() < header.bound as usize {
        definitions.resize(header.bound as usize, 0);
    }
    parser.check_complete(words.len())?;

    let Parser {
        outline,
        annotations,
        calls,
        ..
    } = parser;
    let mut module = Module {
        words,
        header,
        definitions,
        annotations,
        outline,
    };
    for &entry_point in &module.outline.entry_points {
        check_function(&module, entry_point, entry_point.id(1)?)?;
    }
    for call in calls {
        check_function(&module, call, call.id(0)?)?;
    }
    module
        .annotations
        .finish(&module.definitions, module.outline.has_unknown_opcodes)?;
    Ok(module)
}

fn check_function(module: &Module<'_>, user: Instruction<'_>, id: Id) -> Result<()> {
    match module.definition(id) {
        Some(found) if found.is(Op::Function) => Ok(()),
        Some(_) => {
            Err(user.malformed("an entry point or a call names something that is no function"))
        }
        None => Err(ErrorKind::UndefinedId { id: id.0 }.at(user.word_offset())),
    }
}

#[derive(Default)]
struct Parser<'a> {
    outline: Outline<'a>,
    annotations: Annotations<'a>,
    calls: Vec<Instruction<'a>>,
    has_memory_model: bool,
}

impl<'a> Parser<'a> {
    fn read(&mut self, words: &'a [u32], bound: u32, definitions: &mut Vec<u32>) -> Result<()> {
        let mut table = definitions.as_mut_slice();
        let mut table_len = table.len();
        let len = words.len();
        let mut open_function = 0;
        let mut at = HEADER_WORDS;
        while at < len {
            let (count, opcode) = ((words[at] >> 16) as usize, words[at] & 0xFFFF);
            if count > len - at {
                return Err(ErrorKind::Truncated {
                    place: "inside an instruction",
                }
                .at(at));
            }
            let result_position = match result_kind(opcode) {
                ResultKind::TypeAndResult => 2,
                ResultKind::Result => 1,
                ResultKind::NoResult => 0,
                ResultKind::Unknown => {
                    self.outline.has_unknown_opcodes = true;
                    0
                }
            };
            if count <= result_position {
                return Err(Error::malformed("an instruction has too few words", at));
            }
            if result_position != 0 {
                let id = words[at + result_position];
                if id == 0 || id >= bound {
                    return Err(ErrorKind::IdOutOfRange { id, bound }.at(at));
                }
                if id as usize >= table_len {
                    table_len = (2 * id).min(bound) as usize;
                    definitions.resize(table_len, 0);
                    table = definitions.as_mut_slice();
                }
                if table[id as usize] != 0 {
                    return Err(ErrorKind::DuplicateId { id }.at(at));
                }
                table[id as usize] = at as u32;
            }

            match opcode {
                FUNCTION if open_function == 0 => open_function = at,
                FUNCTION_END if open_function != 0 => {
                    self.outline.functions.push(open_function..at);
                    open_function = 0;
                }
                FUNCTION | FUNCTION_END => {
                    return Err(Error::malformed(
                        "the starts and ends of functions do not pair up",
                        at,
                    ));
                }
                FUNCTION_CALL => self.calls.push(Instruction::at(words, at)),
                CONSTANT => {}
                _ if open_function == 0 => self.read_global(Instruction::at(words, at))?,
                _ => {}
            }
            at += count;
        }
        if open_function != 0 {
            return Err(ErrorKind::Truncated {
                place: "inside a function",
            }
            .at(len));
        }
        Ok(())
    }

    fn read_global(&mut self, instruction: Instruction<'a>) -> Result<()> {
        let Some(op) = instruction.op().filter(|_| instruction.is_known()) else {
            self.outline.unknown.push(instruction);
            return Ok(());
        };
        let outline = &mut self.outline;
        match op {
            Op::Name
            | Op::MemberName
            | Op::Decorate
            | Op::DecorateId
            | Op::DecorateString
            | Op::MemberDecorate
            | Op::MemberDecorateIdEXT
            | Op::MemberDecorateString
            | Op::GroupDecorate
            | Op::GroupMemberDecorate => self.annotations.add(op, instruction)?,
            Op::Capability => outline.capabilities.push(instruction),
            Op::Extension => outline.extensions.push(instruction),
            Op::ExtInstImport => outline.imports.push(instruction),
            Op::MemoryModel => self.has_memory_model = true,
            Op::EntryPoint => outline.entry_points.push(instruction),
            Op::ExecutionMode | Op::ExecutionModeId => {
                let mode = ExecutionMode::from_u32(instruction.literal(1)?);
                if matches!(
                    mode,
                    Some(ExecutionMode::LocalSize | ExecutionMode::LocalSizeId)
                ) {
                    outline.local_sizes.push(instruction);
                }
            }
            Op::SourceExtension => outline.source_extensions.push(instruction),
            Op::Source => outline.sources.push(instruction),
            Op::SpecConstantTrue
            | Op::SpecConstantFalse
            | Op::SpecConstant
            | Op::SpecConstantComposite
            | Op::SpecConstantCompositeReplicateEXT
            | Op::SpecConstantOp => outline.spec_constants.push(instruction),
            Op::Variable | Op::UntypedVariableKHR => outline.variables.push(instruction),
            _ if op.is_type() && instruction.result_id().is_some() => {
                outline.types.push(instruction)
            }
            _ => {}
        }
        Ok(())
    }

    /// Detects a module that is truncated before its entry points. A later truncation shows as an
    /// entry point whose function is undefined.
    fn check_complete(&self, len: usize) -> Result<()> {
        let outline = &self.outline;
        let is_library = || {
            let mut capabilities = outline.capabilities.iter();
            capabilities.any(|found| found.operands() == [Capability::Linkage as u32])
        };
        let place = if !self.has_memory_model {
            "without a memory model"
        } else if outline.entry_points.is_empty() && outline.types.is_empty() && !is_library() {
            "without an entry point"
        } else {
            return Ok(());
        };
        Err(ErrorKind::Truncated { place }.at(len))
    }
}
