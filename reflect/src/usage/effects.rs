//! The touches, calls and flows that each kind of instruction stands for.

use spirv::{GlslStd450Op, MemoryAccess, Op, TensorAddressingOperands};

use super::flags::{
    CARRIER, CONTENTS, FUNCTION, Flags, GLSL_SET, HOLDER, KNOWN_SET, OBSCURE, OF_TYPE, VARIABLE,
};
use super::scan::Scanner;
use super::{Call, EVERYWHERE, Effects, Flow, INVOCATION, MENTION, READ, Touch, UNKNOWN, WRITE};
use crate::binary::{Id, Instruction};
use crate::error::Result;

const STEPS_PER_FLOW: usize = 4;

impl<'a> Scanner<'_, 'a> {
    #[inline(always)]
    pub fn flags(&self, id: u32) -> Flags {
        if id < self.ids {
            self.flags[id as usize]
        } else {
            0
        }
    }

    /// `id` must have flags, so that it is in range.
    #[inline(always)]
    fn origin(&self, id: u32) -> u32 {
        match self.origins[id as usize] {
            0 => id,
            origin => origin,
        }
    }

    #[inline(always)]
    pub fn define(&mut self, ty: u32, result: u32) {
        self.flags[result as usize] = self.flags(ty) & OF_TYPE;
    }

    pub fn note(&mut self, id: u32, effects: Effects) {
        self.code.touches.push(Touch {
            id,
            effects: effects | MENTION,
            block: self.block,
        });
    }

    fn touch(&mut self, id: u32, effects: Effects) {
        if self.flags(id) & CARRIER != 0 {
            self.note(self.origin(id), effects);
        }
    }

    /// A function among the ids is called, and what it returns is touched.
    pub fn touch_all(&mut self, ids: &[u32], effects: Effects) {
        for &id in ids {
            if self.flags(id) & FUNCTION != 0 {
                self.code.calls.push(Call {
                    function: id,
                    block: self.block,
                });
                self.note(id, effects);
            }
            self.touch(id, effects);
        }
    }

    fn flow(&mut self, from: u32, to: u32) {
        if from < self.ids && to < self.ids {
            let next = self.first_flows[from as usize];
            self.code.flows.push(Flow {
                to,
                block: self.block,
                next,
            });
            self.first_flows[from as usize] = self.code.flows.len() as u32;
        }
    }

    /// `alias` may be `source`.
    pub fn alias(&mut self, alias: u32, source: u32) {
        self.flow(alias, source);
        let flags = self.flags(source);
        if flags & VARIABLE != 0 && self.block != EVERYWHERE {
            self.note(source, MENTION);
        }
        // What is stored through either pointer can be loaded through the other.
        if flags & HOLDER != 0 {
            self.flow(self.origin(source), alias);
        }
    }

    pub fn derive(&mut self, ty: u32, result: u32, base: u32) {
        let flags = self.flags(base);
        if flags & VARIABLE != 0 {
            self.note(base, MENTION);
        }
        if flags & CARRIER != 0 {
            self.define(ty, result);
            self.origins[result as usize] = self.origin(base);
        }
    }

    pub fn load(&mut self, ty: u32, result: u32, pointer: u32) {
        let flags = self.flags(pointer);
        if flags & (CONTENTS | OBSCURE) != 0 {
            self.note(self.origin(pointer), READ);
        }
        if flags & (CARRIER | CONTENTS) == CARRIER || flags & OBSCURE != 0 {
            self.derive(ty, result, pointer);
        }
    }

    pub fn store(&mut self, pointer: u32, value: u32) {
        if self.flags(pointer) & HOLDER != 0 {
            self.hold(pointer, value);
        } else if (self.flags(pointer) | self.flags(value)) & CARRIER != 0 {
            self.touch(pointer, WRITE);
            // A resource that is stored anywhere else can no longer be followed.
            self.touch(value, READ | WRITE);
        }
    }

    pub fn copy(&mut self, target: u32, source: u32) {
        if self.flags(source) & OBSCURE != 0 {
            // What it copies may be the resource itself, which can then no longer be followed.
            self.touch(source, READ | WRITE);
        } else if self.flags(source) & CONTENTS != 0 {
            self.touch(source, READ);
        } else if self.flags(target) & HOLDER != 0 {
            return self.hold(target, source);
        } else {
            self.touch(source, MENTION);
        }
        self.touch(
            target,
            if self.flags(target) & HOLDER != 0 {
                MENTION
            } else {
                WRITE
            },
        );
    }

    fn hold(&mut self, holder: u32, value: u32) {
        self.touch(holder, MENTION);
        if self.flags(value) & CARRIER != 0 {
            self.touch(value, MENTION);
            self.flow(self.origin(holder), value);
        }
    }

    pub fn cast(&mut self, ty: u32, result: u32, value: u32) {
        if self
            .cx
            .module
            .definition(Id(ty))
            .is_some_and(|found| found.is(Op::TypePointer))
        {
            self.code.cast_types.insert(ty);
        }
        if self.flags(ty) & CARRIER != 0 {
            self.derive(ty, result, value);
        } else {
            // As a number it can no longer be followed.
            self.touch(value, READ | WRITE);
        }
    }

    pub fn initializer(&mut self, variable: Instruction<'a>) {
        let position = if variable.is(Op::Variable) { 4 } else { 5 };
        if let Some(&value) = variable.words().get(position)
            && self.flags(value) & CARRIER != 0
        {
            self.alias(variable.words()[2], value);
        }
    }

    /// It may define another name for any resource that it mentions.
    pub fn unknown_global(&mut self, operands: &[u32]) {
        // A result stands first, or behind its type.
        for &result in operands.iter().take(2) {
            if self.cx.module.definition(Id(result)).is_some() {
                continue;
            }
            for &source in operands {
                if result != INVOCATION && self.flags(source) & CARRIER != 0 {
                    self.flow(result, source);
                }
            }
        }
    }

    pub fn call(&mut self, result: u32, callee: u32, arguments: &[u32]) -> Result<()> {
        self.code.calls.push(Call {
            function: callee,
            block: self.block,
        });
        if self.flags(result) != 0 {
            self.flow(result, callee);
        }
        if self.flags(result) & HOLDER != 0 {
            self.flow(callee, result);
        }
        let module = &self.cx.module;
        let has_carrier = arguments
            .iter()
            .any(|&argument| self.flags(argument) & CARRIER != 0);
        let Some(function) = module.definition(Id(callee)).filter(|_| has_carrier) else {
            return Ok(());
        };
        let mut remaining = arguments.iter();
        for instruction in module.instructions_from(function.end()) {
            self.cx.spend(STEPS_PER_FLOW)?;
            if instruction.is(Op::Label) {
                break;
            }
            if instruction.is(Op::FunctionEnd) {
                // It is imported, so there is no telling what it does.
                self.touch_all(arguments, READ | WRITE);
                break;
            }
            if instruction.is(Op::FunctionParameter)
                && let Some(&argument) = remaining.next()
                && self.flags(argument) & CARRIER != 0
            {
                self.alias(instruction.words()[2], argument);
            }
        }
        Ok(())
    }

    pub fn extended(&mut self, set: u32, number: u32, arguments: &[u32]) {
        let set = self.flags(set);
        if set & KNOWN_SET == 0 {
            self.note(INVOCATION, UNKNOWN);
            self.touch_all(arguments, READ | WRITE);
        } else if set & GLSL_SET == 0 {
            arguments
                .iter()
                .for_each(|&argument| self.touch(argument, MENTION));
        } else if number == GlslStd450Op::Modf as u32 || number == GlslStd450Op::Frexp as u32 {
            self.touch_all(arguments, WRITE);
        }
    }

    pub fn callback(&mut self, instruction: Instruction<'a>) {
        match *instruction.operands() {
            [_, _, combine] if instruction.is(Op::CooperativeMatrixReduceNV) => {
                self.touch_all(&[combine], READ)
            }
            [pointer, _, _, memory, ref rest @ ..] => {
                self.touch(pointer, READ);
                let with_operand = MemoryAccess::ALIGNED
                    | MemoryAccess::MAKE_POINTER_AVAILABLE
                    | MemoryAccess::MAKE_POINTER_VISIBLE
                    | MemoryAccess::ALIAS_SCOPE_INTEL_MASK
                    | MemoryAccess::NO_ALIAS_INTEL_MASK;
                if let Some(&[addressing, .., decode]) =
                    rest.get((memory & with_operand.bits()).count_ones() as usize..)
                    && addressing & TensorAddressingOperands::DECODE_FUNC.bits() != 0
                {
                    self.touch_all(&[decode], READ);
                }
            }
            _ => {}
        }
    }
}
