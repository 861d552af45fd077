//! Reads a module's words into an [`Editor`], and writes them back.

use alloc::{format, vec, vec::Vec};

use spirv::Op;

use super::{Annotation, Editor, EntryPoint, Inst, NAME, Result, malformed, too_large};
use crate::binary::{HEADER_WORDS, Module, decode_string, in_host_order};
use crate::limits::MAX_ID_BOUND;

impl Editor {
    pub fn read(words: &[u32]) -> Result<Self> {
        let words = in_host_order(words);
        let module = Module::parse(&words).map_err(|error| format!("cannot be read: {error}"))?;
        let mut editor = Self {
            next_id: words[3],
            ..Self::default()
        };
        editor.header.copy_from_slice(&words[..HEADER_WORDS]);
        for at in module.instructions() {
            let op = at.op().filter(|_| at.is_known()).ok_or_else(|| {
                format!(
                    "has an unknown instruction, with the opcode {}",
                    at.opcode()
                )
            })?;
            let [ty, id] = [at.result_type(), at.result_id()].map(|id| id.map_or(0, |id| id.0));
            editor.add(Inst {
                op,
                ty,
                id,
                args: at.operands().into(),
            })?;
        }
        Ok(editor)
    }

    /// Leaves out what only debuggers and other tools read.
    fn add(&mut self, inst: Inst) -> Result<()> {
        let mut annotate = |member: Option<u32>, number: u32, from: usize| {
            let annotation = Annotation {
                member,
                number,
                args: inst.args_from(from).into(),
            };
            self.annotations
                .entry(inst.arg(0))
                .or_default()
                .push(annotation);
        };
        match inst.op {
            Op::Name => annotate(None, NAME, 1),
            Op::MemberName => annotate(Some(inst.arg(1)), NAME, 2),
            Op::Decorate => annotate(None, inst.arg(1), 2),
            Op::MemberDecorate => annotate(Some(inst.arg(1)), inst.arg(2), 3),
            Op::Line
            | Op::NoLine
            | Op::Source
            | Op::SourceContinued
            | Op::SourceExtension
            | Op::ModuleProcessed
            | Op::Nop => {}
            Op::DecorateString | Op::MemberDecorateString | Op::DecorateId => {}
            Op::DecorationGroup => {
                return Err("has decoration groups, which wgpu does not take".into());
            }
            Op::TypeForwardPointer => {
                return Err(
                    "has device addresses, which wgpu does not have\nhelp: bind the buffers".into(),
                );
            }
            Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel => {
                self.preamble.push(inst)
            }
            Op::ExecutionMode | Op::ExecutionModeId => self.modes.push(inst),
            Op::EntryPoint => {
                let (name, interface) = decode_string(inst.args_from(2)).ok_or_else(malformed)?;
                self.entries.push(EntryPoint {
                    model: inst.arg(0),
                    function: inst.arg(1),
                    name,
                    interface: interface.into(),
                });
            }
            _ if inst.op == Op::Function || !self.code.is_empty() => self.code.push(inst),
            _ => {
                if !matches!(
                    inst.op,
                    Op::Variable | Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray
                ) {
                    self.unique
                        .entry(Inst {
                            id: 0,
                            ..inst.clone()
                        })
                        .or_insert(inst.id);
                }
                self.order.push(inst.id);
                self.globals.insert(inst.id, inst);
            }
        }
        Ok(())
    }

    pub fn write(self) -> Result<Vec<u32>> {
        let mut out = Vec::from(self.header);
        out[3] = self.next_id;
        let mut is_too_large = self.next_id > MAX_ID_BOUND;
        let mut put = |op: Op, parts: &[&[u32]]| {
            let len = 1 + parts.iter().map(|part| part.len()).sum::<usize>();
            is_too_large |= len > 0xFFFF;
            out.push((len as u32) << 16 | op as u32);
            parts.iter().for_each(|part| out.extend_from_slice(part));
        };
        let inst = |put: &mut dyn FnMut(Op, &[&[u32]]), inst: &Inst| {
            let (ty, id) = ([inst.ty], [inst.id]);
            put(
                inst.op,
                &[
                    &ty[..usize::from(inst.ty != 0)],
                    &id[..usize::from(inst.id != 0)],
                    &inst.args,
                ],
            );
        };
        self.preamble.iter().for_each(|it| inst(&mut put, it));
        for entry in &self.entries {
            put(
                Op::EntryPoint,
                &[
                    &[entry.model, entry.function],
                    &encode(&entry.name),
                    &entry.interface,
                ],
            );
        }
        let globals = || self.order.iter().filter_map(|id| self.globals.get(id));
        self.modes
            .iter()
            .chain(globals().filter(|it| it.op == Op::String))
            .for_each(|it| inst(&mut put, it));
        for names in [true, false] {
            for (&id, all) in &self.annotations {
                for Annotation {
                    member,
                    number,
                    args,
                } in all.iter().filter(|it| (it.number == NAME) == names)
                {
                    match (names, *member) {
                        (true, None) => put(Op::Name, &[&[id], args]),
                        (true, Some(member)) => put(Op::MemberName, &[&[id, member], args]),
                        (false, None) => put(Op::Decorate, &[&[id, *number], args]),
                        (false, Some(member)) => {
                            put(Op::MemberDecorate, &[&[id, member, *number], args])
                        }
                    }
                }
            }
        }
        globals()
            .filter(|it| it.op != Op::String)
            .chain(&self.code)
            .for_each(|it| inst(&mut put, it));
        if is_too_large {
            Err(too_large())
        } else {
            Ok(out)
        }
    }
}

pub(super) fn encode(text: &str) -> Vec<u32> {
    let mut words = vec![0; text.len() / 4 + 1];
    for (at, byte) in text.bytes().enumerate() {
        words[at / 4] |= u32::from(byte) << (at % 4 * 8);
    }
    words
}
