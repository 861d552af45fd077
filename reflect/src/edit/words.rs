//! Reads a module's words into an [`Editor`], and writes them back.

use alloc::vec::Vec;

use spirv::Op;

use super::writer::BOUND_WORD;
use super::{Annotation, Editor, EntryPoint, Inst, Writer, encode_string};
use crate::binary::grammar::result_kind;
use crate::binary::{HEADER_WORDS, Instruction, Module};
use crate::error::Result;

impl Editor {
    /// # Errors
    ///
    /// If the name of an entry point has no end.
    pub fn new(module: &Module<'_>) -> Result<Self> {
        let mut editor = Self {
            next_id: module.header().bound,
            ..Self::default()
        };
        editor.header.copy_from_slice(&module.words[..HEADER_WORDS]);
        for at in module.instructions() {
            editor.add(at)?;
        }
        Ok(editor)
    }

    fn add(&mut self, at: Instruction<'_>) -> Result<()> {
        let known = at.op().filter(|&op| at.is_known() && op != Op::Nop);
        if let Some(annotation) = known.and_then(|op| Annotation::read(op, at.operands())) {
            let all = self.annotations.entry(at.literal(0)?).or_default();
            all.push(annotation);
            return Ok(());
        }
        let ty = at.result_type().map_or(0, |ty| ty.0);
        let id = at.result_id().map_or(0, |id| id.0);
        let inst = match known {
            Some(op) => Inst::value(op, ty, id, at.operands()),
            None => Inst::new(Op::Nop, at.words()),
        };
        let section = match inst.op {
            Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel => {
                &mut self.preamble
            }
            Op::EntryPoint => {
                let (name, interface) = at.string(2)?;
                self.entries.push(EntryPoint {
                    model: inst.arg(0),
                    function: inst.arg(1),
                    name,
                    interface: interface.into(),
                });
                return Ok(());
            }
            Op::ExecutionMode | Op::ExecutionModeId => &mut self.modes,
            Op::Source | Op::SourceContinued | Op::SourceExtension | Op::ModuleProcessed => {
                &mut self.sources
            }
            op if op == Op::Function || !self.code.is_empty() => &mut self.code,
            op if id != 0 || op.is_type() || self.is_past_modes() => {
                self.add_global(inst);
                return Ok(());
            }
            // What is left, such as an unknown opcode, stays after the instruction before it.
            _ if self.entries.is_empty() => &mut self.preamble,
            _ => &mut self.modes,
        };
        section.push(inst);
        Ok(())
    }

    fn is_past_modes(&self) -> bool {
        !(self.sources.is_empty() && self.annotations.is_empty() && self.order.is_empty())
    }

    fn add_global(&mut self, inst: Inst) {
        use Op::{TypeArray, TypeRuntimeArray, TypeStruct, Variable};
        let key = match inst.id {
            0 => u32::MAX - self.order.len() as u32,
            id => id,
        };
        if inst.id != 0
            && !matches!(
                inst.op,
                Variable | TypeStruct | TypeArray | TypeRuntimeArray
            )
        {
            let bare = Inst::value(inst.op, inst.ty, 0, &inst.args);
            self.unique.entry(bare).or_insert(key);
        }
        self.order.push(key);
        self.globals.insert(key, inst);
    }

    /// # Errors
    ///
    /// If the module has too many ids, or an instruction is too long to encode.
    pub fn write(mut self) -> Result<Vec<u32>> {
        self.header[BOUND_WORD] = self.next_id;
        let mut writer = Writer::new(&self.header);
        let out = &mut writer;
        write_all(out, &mut self.preamble.iter());
        for entry in &self.entries {
            let (head, name) = ([entry.model, entry.function], encode_string(&entry.name));
            out.put(Op::EntryPoint, &[&head, &name, &entry.interface]);
        }
        write_all(out, &mut self.modes.iter());
        let is_string = |inst: &&Inst| inst.op == Op::String;
        let is_tool = |inst: &&Inst| inst.op == Op::ModuleProcessed;
        write_all(out, &mut self.declarations().filter(is_string));
        write_all(out, &mut self.sources.iter().filter(|it| !is_tool(it)));
        self.write_annotations(out, true);
        write_all(out, &mut self.sources.iter().filter(is_tool));
        self.write_annotations(out, false);
        write_all(out, &mut self.declarations().filter(|it| !is_string(it)));
        write_all(out, &mut self.code.iter());
        writer.finish()
    }

    /// The names, or else the decorations.
    fn write_annotations(&self, out: &mut Writer, names: bool) {
        for (&id, all) in &self.annotations {
            for it in all {
                if matches!(it.op, Op::Name | Op::MemberName) == names {
                    let number = &[it.number][..usize::from(!names)];
                    out.put(it.op, &[&[id], it.member.as_slice(), number, &it.args]);
                }
            }
        }
    }
}

fn write_all(out: &mut Writer, all: &mut dyn Iterator<Item = &Inst>) {
    for inst in all {
        if let (Op::Nop, [first, rest @ ..]) = (inst.op, &inst.args[..]) {
            out.put_opcode(first & 0xFFFF, &[rest]);
        } else {
            let absent = 2 - result_kind(inst.op as u32).ids();
            out.put(inst.op, &[&[inst.ty, inst.id][absent..], &inst.args]);
        }
    }
}
