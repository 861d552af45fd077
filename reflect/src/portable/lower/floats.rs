//! Float operations that depend on NaN, or that WGSL lacks.

use alloc::vec::Vec;

use spirv::{Decoration, GlslStd450Op as F, Op};

use super::{Inst, Lowering, Result};
use crate::portable::number::{Kind, Number};

/// The bits of a 32-bit float.
const EXPONENT: u32 = 0x7F80_0000;
const SIGN: u32 = 0x8000_0000;

impl Lowering<'_> {
    pub(super) fn float(&mut self, inst: &mut Inst) -> Result<Option<u32>> {
        use Op::*;
        // naga drops the decoration, and drivers then do reorder a compensated sum.
        if matches!(inst.op, FAdd | FSub)
            && (self
                .editor
                .decoration(inst.id, None, Decoration::NoContraction))
            .is_some()
        {
            return Err(self.editor.unsupported("NoContraction"));
        }
        let opposite = match inst.op {
            FUnordEqual => Some(FOrdNotEqual),
            FUnordNotEqual => Some(FOrdEqual),
            FUnordLessThan => Some(FOrdGreaterThanEqual),
            FUnordLessThanEqual => Some(FOrdGreaterThan),
            FUnordGreaterThan => Some(FOrdLessThanEqual),
            FUnordGreaterThanEqual => Some(FOrdLessThan),
            _ => None,
        };
        Ok(Some(match (inst.op, opposite, &inst.args[..]) {
            (_, Some(opposite), &[a, b]) => {
                let ordered = self.ordered(opposite, a, b)?;
                self.apply(LogicalNot, &[ordered])?
            }
            (FOrdNotEqual, _, &[a, b]) => self.ordered(inst.op, a, b)?,
            (IsNan, _, &[x]) => self.is_nan(x)?,
            (IsInf, _, &[x]) => self.is_infinite(x)?,
            _ => return self.float_function(inst),
        }))
    }

    fn float_function(&mut self, inst: &Inst) -> Result<Option<u32>> {
        let Some((function, args)) = self.callee(inst) else {
            return Ok(None);
        };
        Ok(Some(match (function, args) {
            (F::NMin, &[a, b]) => self.ignoring_nan(F::FMin, a, b)?,
            (F::NMax, &[a, b]) => self.ignoring_nan(F::FMax, a, b)?,
            (F::NClamp, &[x, low, high]) => {
                let raised = self.ignoring_nan(F::FMax, x, low)?;
                self.ignoring_nan(F::FMin, raised, high)?
            }
            (F::Modf | F::ModfStruct | F::Frexp | F::FrexpStruct, &[x, ref pointer @ ..]) => {
                let [first, second] = match function {
                    F::Modf | F::ModfStruct => self.fraction_and_whole(x)?,
                    _ => self.significand_and_exponent(x)?,
                };
                let Some(&pointer) = pointer.first() else {
                    return Ok(Some(self.emit(
                        Op::CompositeConstruct,
                        inst.ty,
                        &[first, second],
                    )));
                };
                self.editor.push(Op::Store, &[pointer, second]);
                first
            }
            (F::Normalize | F::FaceForward | F::Reflect | F::Refract, _)
                if self.editor.number(inst.ty)?.len == 1 =>
            {
                self.in_a_plane(function, inst.ty, args)?
            }
            _ => return Ok(None),
        }))
    }

    /// A comparison that is false for NaN. naga's `!=` is that on Vulkan alone.
    fn ordered(&mut self, op: Op, a: u32, b: u32) -> Result<u32> {
        if op != Op::FOrdNotEqual {
            return self.compare(op, a, b);
        }
        let is_less = self.compare(Op::FOrdLessThan, a, b)?;
        let is_greater = self.compare(Op::FOrdGreaterThan, a, b)?;
        self.select(is_less, is_less, is_greater)
    }

    /// By its bits, since a compiler may take `x != x` for false.
    fn is_nan(&mut self, x: u32) -> Result<u32> {
        self.compare_with_infinity(Op::UGreaterThan, x)
    }

    fn is_infinite(&mut self, x: u32) -> Result<u32> {
        if self.number_of(x)?.width < 64 {
            return self.compare_with_infinity(Op::IEqual, x);
        }
        // Narrowing would overflow. Only an infinity and zero are their own doubles.
        let (twice, zero) = (self.apply(Op::FAdd, &[x, x])?, self.zero(x)?);
        let is_fixed = self.compare(Op::FOrdEqual, x, twice)?;
        let is_nonzero = self.ordered(Op::FOrdNotEqual, x, zero)?;
        self.select(is_fixed, is_nonzero, is_fixed)
    }

    fn compare_with_infinity(&mut self, op: Op, x: u32) -> Result<u32> {
        let x = self.at_32_bits(x)?;
        let bits = self.cast(x, Kind::Unsigned)?;
        let magnitude = self.apply_with(Op::BitwiseAnd, bits, !SIGN)?;
        let infinity = self.splat(bits, EXPONENT)?;
        self.compare(op, magnitude, infinity)
    }

    fn ignoring_nan(&mut self, function: F, a: u32, b: u32) -> Result<u32> {
        let mut result = self.call(function, self.type_of(a)?, &[a, b]);
        for (one, other) in [(a, b), (b, a)] {
            let is_nan = self.is_nan(one)?;
            result = self.select(is_nan, other, result)?;
        }
        Ok(result)
    }

    fn fraction_and_whole(&mut self, x: u32) -> Result<[u32; 2]> {
        let (whole, zero) = (self.call(F::Trunc, self.type_of(x)?, &[x]), self.zero(x)?);
        let fraction = self.apply(Op::FSub, &[x, whole])?;
        // For an infinity, the difference is NaN.
        let is_whole = self.compare(Op::FOrdEqual, x, whole)?;
        Ok([self.select(is_whole, zero, fraction)?, whole])
    }

    /// A subnormal number counts as zero, as Vulkan allows.
    fn significand_and_exponent(&mut self, x: u32) -> Result<[u32; 2]> {
        if self.number_of(x)?.width != 32 {
            return Err(self.editor.unsupported("Frexp"));
        }
        let bits = self.cast(x, Kind::Signed)?;
        let (field, zero) = (
            self.apply_with(Op::BitwiseAnd, bits, EXPONENT)?,
            self.zero(bits)?,
        );
        let is_zero = self.compare(Op::IEqual, field, zero)?;
        let biased = self.apply_with(Op::ShiftRightArithmetic, field, 23)?;
        let exponent = self.apply_with(Op::ISub, biased, 126)?;
        let rest = self.apply_with(Op::BitwiseAnd, bits, !EXPONENT)?;
        let significand = self.apply_with(Op::BitwiseOr, rest, 0.5_f32.to_bits())?;
        let significand = self.select(is_zero, zero, significand)?;
        Ok([
            self.cast(significand, Kind::Float)?,
            self.select(is_zero, zero, exponent)?,
        ])
    }

    /// WGSL has the geometric functions only for vectors.
    fn in_a_plane(&mut self, function: F, scalar: u32, args: &[u32]) -> Result<u32> {
        let vector = self.editor.number_type(Number {
            len: 2,
            ..self.editor.number(scalar)?
        });
        let mut args = Vec::from(args);
        // The last argument of `refract` is a ratio.
        let count = if function == F::Refract { 2 } else { 3 };
        for arg in args.iter_mut().take(count) {
            let parts = [*arg, self.zero(*arg)?];
            *arg = self.emit(Op::CompositeConstruct, vector, &parts);
        }
        let result = self.call(function, vector, &args);
        self.part(result, 0)
    }
}
