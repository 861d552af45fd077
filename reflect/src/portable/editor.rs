//! What the passes ask of the [`Editor`]. A lookup that fails refuses the module.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use spirv::{Decoration, Op, StorageClass};

use super::Result;
use crate::edit::encode_string;
pub(super) use crate::edit::{Editor, Inst};
use crate::limits::MAX_TYPE_NESTING;

/// New instructions, at most. Loading a whole array takes some for each element.
const MOST_ADDED: u32 = 1 << 20;

impl Editor {
    /// Bounds the work of a walk over types, which may be deep, wide, or cyclic.
    pub(super) fn step(&mut self, depth: usize) -> Result<()> {
        self.rewrite.steps += 1;
        if self.rewrite.steps > MOST_ADDED || depth > 4 * MAX_TYPE_NESTING {
            Err(too_large())
        } else {
            Ok(())
        }
    }

    /// The refusal of the instruction or the case `name`.
    pub(super) fn unsupported(&self, name: &str) -> String {
        super::unsupported("instruction", name, self.rewrite.is_hlsl)
    }

    /// The id of an extended instruction set.
    pub(super) fn import(&mut self, name: &str) -> u32 {
        let mut import = Inst::new(Op::ExtInstImport, &encode_string(name));
        let is_it = |own: &&Inst| own.op == import.op && own.args == import.args;
        if let Some(found) = self.preamble.iter().find(is_it) {
            return found.id;
        }
        import.id = self.new_id();
        // Before the memory model.
        let (id, at) = (import.id, self.preamble.len().saturating_sub(1));
        self.preamble.insert(at, import);
        id
    }

    pub(super) fn get(&self, id: u32) -> Result<&Inst> {
        self.globals.get(&id).ok_or_else(malformed)
    }

    pub(super) fn variables(&self, classes: &[StorageClass]) -> Vec<Inst> {
        self.globals
            .values()
            .filter(|inst| inst.is_variable_in(classes))
            .cloned()
            .collect()
    }

    pub(super) fn uint(&mut self) -> u32 {
        self.intern(Op::TypeInt, 0, &[32, 0])
    }

    pub(super) fn constant(&mut self, value: u32) -> u32 {
        let uint = self.uint();
        self.intern(Op::Constant, uint, &[value])
    }

    pub(super) fn value_of(&self, id: u32) -> Option<u32> {
        let inst = self.globals.get(&id)?;
        matches!(inst.op, Op::Constant | Op::ConstantNull).then(|| inst.arg(0))
    }

    pub(super) fn pointer(&mut self, class: u32, to: u32) -> u32 {
        self.intern(Op::TypePointer, 0, &[class, to])
    }

    /// A new one that every entry point can use, which starts as this constant.
    pub(super) fn private_variable(&mut self, constant: u32) -> Result<u32> {
        let class = StorageClass::Private as u32;
        let pointer = self.pointer(class, self.get(constant)?.ty);
        let variable = self.declare(Op::Variable, pointer, &[class, constant]);
        if self.lists_all_variables() {
            (self.entries.iter_mut()).for_each(|entry| entry.interface.push(variable));
        }
        Ok(variable)
    }

    pub(super) fn pointee(&self, pointer: u32) -> Result<u32> {
        Some(self.get(pointer)?)
            .filter(|ty| ty.op == Op::TypePointer)
            .map(|ty| ty.arg(1))
            .ok_or_else(malformed)
    }

    /// How many members, elements, columns or components a type has. `None` for others.
    pub(super) fn part_count(&self, ty: u32) -> Option<u32> {
        let ty = self.globals.get(&ty)?;
        match ty.op {
            Op::TypeStruct => Some(ty.args.len() as u32),
            Op::TypeArray => self.value_of(ty.arg(1)),
            Op::TypeVector | Op::TypeMatrix => Some(ty.arg(1)),
            _ => None,
        }
    }

    pub(super) fn part_type(&self, ty: u32, index: u32) -> Result<u32> {
        let ty = self.get(ty)?;
        Ok(ty.arg(if ty.op == Op::TypeStruct {
            index as usize
        } else {
            0
        }))
    }

    /// The type that these indices, which are ids, lead to.
    pub(super) fn type_at(&self, ty: u32, indices: &[u32]) -> Result<u32> {
        (indices.iter()).try_fold(ty, |ty, &index| {
            self.part_type(ty, self.value_of(index).unwrap_or(0))
        })
    }

    /// A variable for a function to declare.
    pub(super) fn new_local(&mut self, ty: u32) -> Inst {
        let class = StorageClass::Function as u32;
        let pointer = self.pointer(class, ty);
        self.new_value(Op::Variable, pointer, &[class])
    }

    /// Starts a `void` function without parameters, up to its first label.
    pub(super) fn begin_function(&mut self) -> u32 {
        let void = self.intern(Op::TypeVoid, 0, &[]);
        let ty = self.intern(Op::TypeFunction, 0, &[void]);
        let function = self.emit(Op::Function, void, &[0, ty]);
        self.emit(Op::Label, 0, &[]);
        function
    }

    pub(super) fn call(&mut self, function: u32) {
        let void = self.intern(Op::TypeVoid, 0, &[]);
        self.emit(Op::FunctionCall, void, &[function]);
    }

    /// The set and the binding of a variable.
    pub(super) fn place(&self, id: u32) -> (u32, u32) {
        let number = |decoration: Decoration| self.decoration(id, None, decoration).unwrap_or(0);
        (
            number(Decoration::DescriptorSet),
            number(Decoration::Binding),
        )
    }
}

/// The instructions of each function, by its id.
pub(super) fn functions(code: &[Inst]) -> BTreeMap<u32, &[Inst]> {
    let bodies = code.split_inclusive(|inst| inst.op == Op::FunctionEnd);
    bodies.map(|body| (body[0].id, body)).collect()
}

pub(super) fn malformed() -> String {
    "is not valid SPIR-V".to_string()
}

pub(super) fn too_large() -> String {
    "is too large to rewrite for wgpu\nhelp: read the elements of a large array one by one, and not the whole".to_string()
}
