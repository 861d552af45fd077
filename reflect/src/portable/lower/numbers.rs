//! Constants and conversions, in the numeric type of another value.

use alloc::vec;

use spirv::Op;

use super::{Kind, Lowering, Number, Result};

impl Lowering<'_> {
    pub(super) fn number_of(&self, value: u32) -> Result<Number> {
        self.editor.number(self.type_of(value)?)
    }

    /// Zero, in the type of `like`.
    pub(super) fn zero(&mut self, like: u32) -> Result<u32> {
        let ty = self.type_of(like)?;
        Ok(self.editor.intern(Op::ConstantNull, ty, &[]))
    }

    /// These bits in each component of the type of `like`, which must be 32 bits wide.
    pub(super) fn splat(&mut self, like: u32, bits: u32) -> Result<u32> {
        let number = self.number_of(like)?;
        let (ty, scalar) = (
            self.editor.number_type(number),
            self.editor.number_type(Number { len: 1, ..number }),
        );
        let one = self.editor.intern(Op::Constant, scalar, &[bits]);
        Ok(match number.len {
            1 => one,
            len => (self.editor).intern(Op::ConstantComposite, ty, &vec![one; len as usize]),
        })
    }

    /// An operation on a 32-bit `value` and a constant.
    pub(super) fn apply_with(&mut self, op: Op, value: u32, bits: u32) -> Result<u32> {
        let constant = self.splat(value, bits)?;
        self.apply(op, &[value, constant])
    }

    /// The bits of `value`, as another kind of number.
    pub(super) fn cast(&mut self, value: u32, kind: Kind) -> Result<u32> {
        let number = self.number_of(value)?;
        if number.kind == kind {
            return Ok(value);
        }
        let ty = self.editor.number_type(number.with(kind));
        Ok(self.emit(Op::Bitcast, ty, &[value]))
    }

    /// `value` at a width of 32 bits.
    pub(super) fn at_32_bits(&mut self, value: u32) -> Result<u32> {
        let number = self.number_of(value)?;
        let op = match number.kind {
            _ if number.width == 32 => return Ok(value),
            Kind::Float => Op::FConvert,
            Kind::Signed => Op::SConvert,
            _ => Op::UConvert,
        };
        let ty = self.editor.number_type(Number {
            width: 32,
            ..number
        });
        Ok(self.emit(op, ty, &[value]))
    }
}
