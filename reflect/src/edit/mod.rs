//! Changes modules.
//!
//! [`Writer`] encodes instructions, and is enough for a change that takes one pass. [`Editor`] holds
//! a whole module, so that instructions can be looked up and added to any section.

#![allow(missing_docs)]

mod annotations;
mod code;
mod inst;
mod words;
mod writer;

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use spirv::Op;

use crate::binary::HEADER_WORDS;
pub use annotations::Annotation;
pub use inst::Inst;
pub use writer::{Writer, encode_string};

pub struct EntryPoint {
    pub model: u32,
    pub function: u32,
    pub name: String,
    pub interface: Vec<u32>,
}

/// A module by its sections. It keeps every instruction, debug information and unknown opcodes
/// included. Only the order of names and of decorations changes: they are sorted by their target.
#[derive(Default)]
pub struct Editor {
    header: [u32; HEADER_WORDS],
    next_id: u32,
    /// Capabilities, extensions, imports and the memory model.
    pub preamble: Vec<Inst>,
    pub entries: Vec<EntryPoint>,
    pub modes: Vec<Inst>,
    /// The source's language and text, and the tools that processed the module.
    pub sources: Vec<Inst>,
    /// By the id of their target.
    pub annotations: BTreeMap<u32, Vec<Annotation>>,
    /// The keys of `globals`, in the order of their declarations.
    pub order: Vec<u32>,
    /// Strings, types, constants and variables, by id. An instruction without one, such as an
    /// `OpLine`, has a key above every id.
    pub globals: BTreeMap<u32, Inst>,
    /// The types and constants that may be declared only once, without their ids.
    unique: BTreeMap<Inst, u32>,
    /// All functions.
    pub code: Vec<Inst>,
    #[cfg(feature = "portable")]
    pub(crate) rewrite: Rewrite,
}

/// What the passes of the wgpu rewrite share, besides the module.
#[cfg(feature = "portable")]
#[derive(Default)]
pub(crate) struct Rewrite {
    pub steps: u32,
    pub is_hlsl: bool,
}

impl Editor {
    /// From SPIR-V 1.4, an entry point lists every global variable that it uses.
    pub fn lists_all_variables(&self) -> bool {
        self.header[1] >= 0x0001_0400
    }

    pub fn new_id(&mut self) -> u32 {
        self.next_id = self.next_id.saturating_add(1);
        self.next_id - 1
    }

    /// Adds a capability or an extension, unless the module has it.
    pub fn require(&mut self, inst: Inst) {
        if !self.preamble.contains(&inst) {
            let capabilities = (self.preamble.iter()).take_while(|it| it.op == Op::Capability);
            self.preamble.insert(capabilities.count(), inst);
        }
    }

    /// The `globals`, in order.
    pub fn declarations(&self) -> impl DoubleEndedIterator<Item = &Inst> {
        self.order.iter().filter_map(|id| self.globals.get(id))
    }

    /// Declares it after all else, in place of any other with its id.
    pub fn redeclare(&mut self, inst: Inst) {
        if self.globals.contains_key(&inst.id) {
            self.order.retain(|&id| id != inst.id);
        }
        self.order.push(inst.id);
        self.globals.insert(inst.id, inst);
    }

    pub fn declare(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let id = self.new_id();
        self.redeclare(Inst::value(op, ty, id, args));
        id
    }

    /// The id of this type or constant, if the module came with it or it was interned.
    pub fn find(&self, op: Op, ty: u32, args: &[u32]) -> Option<u32> {
        let id = self.unique.get(&Inst::value(op, ty, 0, args))?;
        self.globals.contains_key(id).then_some(*id)
    }

    /// Declares a type or a constant, unless it is there already.
    pub fn intern(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        self.find(op, ty, args).unwrap_or_else(|| {
            let id = self.declare(op, ty, args);
            self.unique.insert(Inst::value(op, ty, 0, args), id);
            id
        })
    }

    pub fn bool(&mut self) -> u32 {
        self.intern(Op::TypeBool, 0, &[])
    }
}
