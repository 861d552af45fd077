//! Scalar and vector types, by their properties.

use spirv::Op;

use super::Result;
use super::editor::{Editor, malformed};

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

impl Editor {
    pub(super) fn number(&self, ty: u32) -> Result<Number> {
        let (mut ty, mut len) = (self.get(ty)?, 1);
        if ty.op == Op::TypeVector {
            (ty, len) = (self.get(ty.arg(0))?, ty.arg(1));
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

    pub(super) fn number_type(&mut self, Number { kind, width, len }: Number) -> u32 {
        let scalar = match kind {
            Kind::Bool => self.bool(),
            Kind::Float => self.intern(Op::TypeFloat, 0, &[width]),
            _ => self.intern(Op::TypeInt, 0, &[width, u32::from(kind == Kind::Signed)]),
        };
        match len {
            1 => scalar,
            _ => self.intern(Op::TypeVector, 0, &[scalar, len]),
        }
    }
}
