//! Scalar and vector types, by their properties.

use alloc::vec;

use spirv::Op;

use super::{Lowering, Result, malformed};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Number {
    pub kind: Kind,
    pub width: u32,
    /// 1 for a scalar.
    pub len: u32,
}

impl Number {
    pub fn with(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }
}

impl Lowering<'_> {
    pub(super) fn number(&self, ty: u32) -> Result<Number> {
        let (mut ty, mut len) = (self.editor.get(ty)?, 1);
        if ty.op == Op::TypeVector {
            (ty, len) = (self.editor.get(ty.arg(0))?, ty.arg(1));
        }
        let kind = match (ty.op, ty.arg(1), len) {
            (Op::TypeBool, _, 1..=4) => Kind::Bool,
            (Op::TypeInt, 0, 1..=4) => Kind::Unsigned,
            (Op::TypeInt, _, 1..=4) => Kind::Signed,
            (Op::TypeFloat, _, 1..=4) => Kind::Float,
            _ => return Err(malformed()),
        };
        let width = ty.arg(0);
        Ok(Number { kind, width, len })
    }

    pub(super) fn number_of(&self, value: u32) -> Result<Number> {
        self.number(self.type_of(value)?)
    }

    pub(super) fn declare(&mut self, Number { kind, width, len }: Number) -> u32 {
        let scalar = match kind {
            Kind::Bool => self.editor.bool(),
            Kind::Float => self.editor.intern(Op::TypeFloat, 0, &[width]),
            _ => (self.editor).intern(Op::TypeInt, 0, &[width, u32::from(kind == Kind::Signed)]),
        };
        match len {
            1 => scalar,
            _ => self.editor.intern(Op::TypeVector, 0, &[scalar, len]),
        }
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
            self.declare(number),
            self.declare(Number { len: 1, ..number }),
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
        let ty = self.declare(number.with(kind));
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
        let ty = self.declare(Number {
            width: 32,
            ..number
        });
        Ok(self.emit(op, ty, &[value]))
    }
}
