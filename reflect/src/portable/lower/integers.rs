//! Integer operations. In SPIR-V the opcode says whether one is signed, and in naga the type does.

use alloc::vec::Vec;
use core::ops::Range;

use spirv::{GlslStd450Op as F, Op};

use super::{Inst, Lowering, Number, Result};
use crate::portable::number::Kind::{self, Float, Signed, Unsigned};

impl Lowering<'_> {
    pub(super) fn integer(&mut self, inst: &mut Inst) -> Result<Option<u32>> {
        use Op::*;
        match (inst.op, &inst.args[..]) {
            (IAddCarry | ISubBorrow | UMulExtended | SMulExtended, &[a, b]) => {
                return self.extended(inst.op, inst.ty, a, b).map(Some);
            }
            (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, &[_, count]) => {
                inst.args[1] = self.at_32_bits(count)?;
            }
            (Bitcast, &[value]) => return self.regrouped(value, inst.ty),
            _ => {}
        }
        let Some((kind, operands)) = self.signedness(inst)? else {
            return Ok(None);
        };
        for operand in inst.args.get_mut(operands).unwrap_or_default() {
            *operand = self.cast(*operand, kind)?;
        }
        let result = self.editor.number(inst.ty)?;
        let value = match (inst.op, &inst.args[..]) {
            (SMod, &[a, b]) => self.modulo(a, b)?,
            _ if result.kind == kind || result.kind == Float => return Ok(None),
            _ => {
                let ty = self.editor.number_type(result.with(kind));
                self.emit(inst.op, ty, &inst.args)
            }
        };
        self.cast(value, result.kind).map(Some)
    }

    /// The kind of integer that `inst` computes in, and the operands that must have it.
    fn signedness(&self, inst: &Inst) -> Result<Option<(Kind, Range<usize>)>> {
        use Op::*;
        let of = |operand: usize| self.number_of(inst.arg(operand)).map(|it| it.kind);
        let arguments = 2..inst.args.len();
        Ok(Some(match (inst.op, self.callee(inst).map(|it| it.0)) {
            (SDiv | SRem | SMod, _) => (Signed, 0..2),
            (SNegate | ShiftRightArithmetic | BitFieldSExtract | SConvert | ConvertSToF, _) => {
                (Signed, 0..1)
            }
            (ShiftRightLogical | BitFieldUExtract | UConvert | ConvertUToF, _) => (Unsigned, 0..1),
            (ConvertFToS, _) => (Signed, 0..0),
            (ShiftLeftLogical | BitCount, _) => (of(0)?, 0..0),
            (GroupNonUniformSMin | GroupNonUniformSMax, _) => (Signed, 2..3),
            (GroupNonUniformUMin | GroupNonUniformUMax, _) => (Unsigned, 2..3),
            (AtomicSMin | AtomicSMax, _) if of(3)? != Signed => {
                return Err(self.editor.unsupported("Atomic"));
            }
            (AtomicUMin | AtomicUMax, _) if of(3)? != Unsigned => {
                return Err(self.editor.unsupported("Atomic"));
            }
            (_, Some(F::SAbs | F::SSign | F::SMin | F::SMax | F::SClamp | F::FindSMsb)) => {
                (Signed, arguments)
            }
            (_, Some(F::UMin | F::UMax | F::UClamp | F::FindUMsb | F::FindILsb)) => {
                (Unsigned, arguments)
            }
            _ => return Ok(None),
        }))
    }

    /// A bit cast between integers of two widths, as shifts. naga 30 would keep the width, and 31 cannot write it in HLSL.
    fn regrouped(&mut self, value: u32, ty: u32) -> Result<Option<u32>> {
        let (Ok(from), Ok(to)) = (self.number_of(value), self.editor.number(ty)) else {
            return Ok(None);
        };
        let is_integer = |it: Number| it.kind != Float && matches!(it.width, 16 | 32 | 64);
        if from.width == to.width || !is_integer(from) || !is_integer(to) {
            return Ok(None);
        }
        let value = self.cast(value, Unsigned)?;
        let scalar = self.editor.number_type(Number {
            len: 1,
            ..to.with(Unsigned)
        });
        let mut parts = Vec::new();
        for start in (0..to.len).map(|index| index * to.width) {
            let mut part = self.editor.intern(Op::ConstantNull, scalar, &[]);
            for bit in (start..start + to.width).step_by(from.width as usize) {
                let source = match from.len {
                    1 => value,
                    _ => self.part(value, bit / from.width)?,
                };
                let [down, up] = [bit % from.width, bit - start].map(|it| self.editor.constant(it));
                let bits = self.apply(Op::ShiftRightLogical, &[source, down])?;
                let bits = self.emit(Op::UConvert, scalar, &[bits]);
                let bits = self.apply(Op::ShiftLeftLogical, &[bits, up])?;
                part = self.apply(Op::BitwiseOr, &[part, bits])?;
            }
            parts.push(self.cast(part, to.kind)?);
        }
        Ok(Some(match parts[..] {
            [only] => only,
            _ => self.emit(Op::CompositeConstruct, ty, &parts),
        }))
    }

    /// The remainder that has the sign of `b`. naga would divide as floats.
    fn modulo(&mut self, a: u32, b: u32) -> Result<u32> {
        let quotient = self.apply(Op::SDiv, &[a, b])?;
        let product = self.apply(Op::IMul, &[quotient, b])?;
        let (rest, zero) = (self.apply(Op::ISub, &[a, product])?, self.zero(a)?);
        let signs = self.apply(Op::BitwiseXor, &[rest, b])?;
        let signs_differ = self.compare(Op::SLessThan, signs, zero)?;
        let moved = self.apply(Op::IAdd, &[rest, b])?;
        let moved = self.select(signs_differ, moved, rest)?;
        let is_exact = self.compare(Op::IEqual, rest, zero)?;
        self.select(is_exact, zero, moved)
    }

    /// The struct of a result's low word, and its carry, borrow or high word.
    fn extended(&mut self, op: Op, ty: u32, a: u32, b: u32) -> Result<u32> {
        let number = self.number_of(a)?;
        if number.width != 32 {
            return Err(self.editor.unsupported(&alloc::format!("{op:?}")));
        }
        let (a, b) = (self.cast(a, Unsigned)?, self.cast(b, Unsigned)?);
        let (low, high) = if matches!(op, Op::UMulExtended | Op::SMulExtended) {
            let low = self.apply(Op::IMul, &[a, b])?;
            (low, self.high_word(a, b, op == Op::SMulExtended)?)
        } else {
            let is_sum = op == Op::IAddCarry;
            let low = self.apply(if is_sum { Op::IAdd } else { Op::ISub }, &[a, b])?;
            let has_wrapped = self.compare(Op::ULessThan, if is_sum { low } else { a }, b)?;
            let (one, zero) = (self.splat(a, 1)?, self.zero(a)?);
            (low, self.select(has_wrapped, one, zero)?)
        };
        let words = [self.cast(low, number.kind)?, self.cast(high, number.kind)?];
        Ok(self.emit(Op::CompositeConstruct, ty, &words))
    }

    /// Long multiplication, in digits of 16 bits.
    fn high_word(&mut self, a: u32, b: u32, is_signed: bool) -> Result<u32> {
        let digits = |this: &mut Self, word: u32| -> Result<[u32; 2]> {
            let low = this.apply_with(Op::BitwiseAnd, word, 0xFFFF)?;
            Ok([low, this.apply_with(Op::ShiftRightLogical, word, 16)?])
        };
        let multiply_add = |this: &mut Self, x: u32, y: u32, carry: u32| -> Result<u32> {
            let product = this.apply(Op::IMul, &[x, y])?;
            this.apply(Op::IAdd, &[product, carry])
        };
        let ([a0, a1], [b0, b1]) = (digits(self, a)?, digits(self, b)?);
        let lowest = self.apply(Op::IMul, &[a0, b0])?;
        let [_, carry] = digits(self, lowest)?;
        let first = multiply_add(self, a1, b0, carry)?;
        let [middle, first_carry] = digits(self, first)?;
        let second = multiply_add(self, a0, b1, middle)?;
        let [_, second_carry] = digits(self, second)?;
        let carries = self.apply(Op::IAdd, &[first_carry, second_carry])?;
        let mut high = multiply_add(self, a1, b1, carries)?;
        // Read as unsigned, a negative factor is 2^32 too large.
        for (factor, other) in [(a, b), (b, a)].into_iter().filter(|_| is_signed) {
            let sign = self.apply_with(Op::ShiftRightLogical, factor, 31)?;
            let excess = self.apply(Op::IMul, &[sign, other])?;
            high = self.apply(Op::ISub, &[high, excess])?;
        }
        Ok(high)
    }
}
