//! Records the touches, calls and flows of each kind of instruction.

use spirv::{GlslStd450Op, MemoryAccess, Op, TensorAddressingOperands};

use super::flags::{
    DATA_POINTER, FUNCTION, Flags, GLSL_SET, KNOWN_SET, LOCAL_POINTER, OF_TYPE, RESOURCE,
    UNKNOWN_TYPE, VARIABLE,
};
use super::scan::Scanner;
use super::{
    Call, EVERYWHERE, Effects, Flow, INVOCATION, MENTION, READ, SAMPLE, Touch, UNFILTERABLE,
    UNKNOWN, WRITE,
};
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
        if self.flags(id) & RESOURCE != 0 {
            self.note(self.origin(id), effects);
        }
    }

    /// A function among the ids counts as called, and its return value as touched.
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

    /// Records that `alias` may refer to the same resource as `source`.
    pub fn alias(&mut self, alias: u32, source: u32) {
        self.flow(alias, source);
        let flags = self.flags(source);
        if flags & VARIABLE != 0 && self.block != EVERYWHERE {
            self.note(source, MENTION);
        }
        // A value stored through either pointer can be loaded through the other.
        if flags & LOCAL_POINTER != 0 {
            self.flow(self.origin(source), alias);
        }
    }

    pub fn derive(&mut self, ty: u32, result: u32, base: u32) {
        let flags = self.flags(base);
        if flags & VARIABLE != 0 {
            self.note(base, MENTION);
        }
        if flags & RESOURCE != 0 {
            self.define(ty, result);
            self.origins[result as usize] = self.origin(base);
        }
    }

    pub fn load(&mut self, ty: u32, result: u32, pointer: u32) {
        let flags = self.flags(pointer);
        if flags & (DATA_POINTER | UNKNOWN_TYPE) != 0 {
            self.note(self.origin(pointer), READ);
        }
        if flags & (RESOURCE | DATA_POINTER) == RESOURCE || flags & UNKNOWN_TYPE != 0 {
            self.derive(ty, result, pointer);
        }
    }

    pub fn store(&mut self, pointer: u32, value: u32) {
        if self.flags(pointer) & LOCAL_POINTER != 0 {
            self.store_local(pointer, value);
        } else if (self.flags(pointer) | self.flags(value)) & RESOURCE != 0 {
            self.touch(pointer, WRITE);
            // A resource that is stored anywhere else escapes the analysis, so assume any access.
            self.touch(value, READ | WRITE);
        }
    }

    pub fn copy(&mut self, target: u32, source: u32) {
        if self.flags(source) & UNKNOWN_TYPE != 0 {
            // The copied value may be the resource's handle, which then escapes the analysis.
            self.touch(source, READ | WRITE);
        } else if self.flags(source) & DATA_POINTER != 0 {
            self.touch(source, READ);
        } else if self.flags(target) & LOCAL_POINTER != 0 {
            return self.store_local(target, source);
        } else {
            self.touch(source, MENTION);
        }
        self.touch(
            target,
            if self.flags(target) & LOCAL_POINTER != 0 {
                MENTION
            } else {
                WRITE
            },
        );
    }

    fn store_local(&mut self, pointer: u32, value: u32) {
        self.touch(pointer, MENTION);
        if self.flags(value) & RESOURCE != 0 {
            self.touch(value, MENTION);
            self.flow(self.origin(pointer), value);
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
        if self.flags(ty) & RESOURCE != 0 {
            self.derive(ty, result, value);
        } else {
            // A pointer that is cast to an integer escapes the analysis.
            self.touch(value, READ | WRITE);
        }
    }

    pub fn initializer(&mut self, variable: Instruction<'a>) {
        let position = if variable.is(Op::Variable) { 4 } else { 5 };
        if let Some(&value) = variable.words().get(position)
            && self.flags(value) & RESOURCE != 0
        {
            self.alias(variable.words()[2], value);
        }
    }

    /// An unknown global instruction may define an alias of any resource among its operands.
    pub fn unknown_global(&mut self, operands: &[u32]) {
        // A result id is the first word, or the second after a result type.
        for &result in operands.iter().take(2) {
            if self.cx.module.definition(Id(result)).is_some() {
                continue;
            }
            for &source in operands {
                if result != INVOCATION && self.flags(source) & RESOURCE != 0 {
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
        if self.flags(result) & LOCAL_POINTER != 0 {
            self.flow(callee, result);
        }
        let module = &self.cx.module;
        let has_resource = arguments
            .iter()
            .any(|&argument| self.flags(argument) & RESOURCE != 0);
        let Some(function) = module.definition(Id(callee)).filter(|_| has_resource) else {
            return Ok(());
        };
        let mut remaining = arguments.iter();
        for instruction in module.instructions_from(function.end()) {
            self.cx.spend(STEPS_PER_FLOW)?;
            if instruction.is(Op::Label) {
                break;
            }
            if instruction.is(Op::FunctionEnd) {
                // The function is imported and has no body, so assume any access.
                self.touch_all(arguments, READ | WRITE);
                break;
            }
            if instruction.is(Op::FunctionParameter)
                && let Some(&argument) = remaining.next()
                && self.flags(argument) & RESOURCE != 0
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

    pub fn sample(&mut self, sampled_image: &[u32]) {
        let module = &self.cx.module;
        let operand = |of: Instruction<'a>| module.definition(Id(*of.operands().first()?));
        let is_unfilterable = || {
            let mut value = module.definition(Id(*sampled_image.first()?))?;
            // glslang declares a texture that is ever compared with as a depth image, but not this pair.
            if value.is(Op::SampledImage) {
                value = operand(value)?;
            }
            let mut image = module.definition(value.result_type()?)?;
            if image.is(Op::TypeSampledImage) {
                image = operand(image)?;
            }
            Some(operand(image)?.is(Op::TypeInt) || image.operands().get(2) == Some(&1))
        };
        let unfilterable = if is_unfilterable() == Some(true) {
            UNFILTERABLE
        } else {
            0
        };
        self.touch_all(sampled_image, READ | SAMPLE | unfilterable);
    }

    pub fn callback(&mut self, instruction: Instruction<'a>) {
        match *instruction.operands() {
            [_, _, combine] if instruction.is(Op::CooperativeMatrixReduceNV) => {
                self.touch_all(&[combine], READ)
            }
            [pointer, _, _, memory_access, ref rest @ ..] => {
                self.touch(pointer, READ);
                let with_operand = MemoryAccess::ALIGNED
                    | MemoryAccess::MAKE_POINTER_AVAILABLE
                    | MemoryAccess::MAKE_POINTER_VISIBLE
                    | MemoryAccess::ALIAS_SCOPE_INTEL_MASK
                    | MemoryAccess::NO_ALIAS_INTEL_MASK;
                if let Some(&[addressing, .., decode]) =
                    rest.get((memory_access & with_operand.bits()).count_ones() as usize..)
                    && addressing & TensorAddressingOperands::DECODE_FUNC.bits() != 0
                {
                    self.touch_all(&[decode], READ);
                }
            }
            _ => {}
        }
    }
}
