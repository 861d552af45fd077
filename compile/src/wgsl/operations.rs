//! WGSL's operators on scalars, as constants and `OpSpecConstantOp`.

use naga::{BinaryOperator as Binary, Scalar, ScalarKind as Kind};
use spirv_inlay_reflect::binary::spirv::Op;
use spirv_inlay_reflect::edit::Editor;

/// An id, and its type.
pub(super) type Value = (u32, Scalar);

pub(super) struct Constants<'e>(pub &'e mut Editor);

impl Constants<'_> {
    pub fn ty(&mut self, scalar: Scalar) -> u32 {
        let bits = 8 * u32::from(scalar.width);
        match scalar.kind {
            Kind::Bool => self.0.bool(),
            Kind::Float => self.0.intern(Op::TypeFloat, 0, &[bits]),
            kind => (self.0).intern(Op::TypeInt, 0, &[bits, u32::from(kind == Kind::Sint)]),
        }
    }

    pub fn number(&mut self, scalar: Scalar, bits: u64) -> Value {
        let ops = [Op::ConstantFalse, Op::ConstantTrue, Op::Constant];
        let ((op, words), ty) = (literal(ops, scalar, bits), self.ty(scalar));
        (self.0.intern(op, ty, &words), scalar)
    }

    /// A new specialization constant.
    pub fn input(&mut self, scalar: Scalar, default: u64) -> Value {
        use Op::{SpecConstant, SpecConstantFalse, SpecConstantTrue};
        let ops = [SpecConstantFalse, SpecConstantTrue, SpecConstant];
        let ((op, words), ty) = (literal(ops, scalar, default), self.ty(scalar));
        (self.0.declare(op, ty, &words), scalar)
    }

    pub fn operation(&mut self, op: Op, result: Scalar, arguments: &[Value]) -> Value {
        let (ty, mut operands) = (self.ty(result), vec![op as u32]);
        operands.extend(arguments.iter().map(|(id, _)| id));
        (self.0.intern(Op::SpecConstantOp, ty, &operands), result)
    }

    /// `a` if the comparison holds, and otherwise `b`.
    pub fn pick(&mut self, comparison: Binary, a: Value, b: Value) -> Value {
        let is_a = self.binary(comparison, a, b);
        self.operation(Op::Select, a.1, &[is_a, a, b])
    }

    pub fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        let by_kind = |unsigned: Op, signed: Op, boolean: Op| match a.1.kind {
            Kind::Bool => boolean,
            Kind::Sint => signed,
            _ => unsigned,
        };
        let by_sign = |unsigned: Op, signed: Op| by_kind(unsigned, signed, unsigned);
        let (op, result) = match operator {
            Binary::Add => (Op::IAdd, a.1),
            Binary::Subtract => (Op::ISub, a.1),
            Binary::Multiply => (Op::IMul, a.1),
            Binary::Divide => (by_sign(Op::UDiv, Op::SDiv), a.1),
            // Vulkan leaves the remainder of negative numbers undefined.
            Binary::Modulo => {
                let quotient = self.binary(Binary::Divide, a, b);
                let whole = self.binary(Binary::Multiply, quotient, b);
                return self.binary(Binary::Subtract, a, whole);
            }
            Binary::And | Binary::LogicalAnd => {
                (by_kind(Op::BitwiseAnd, Op::BitwiseAnd, Op::LogicalAnd), a.1)
            }
            Binary::InclusiveOr | Binary::LogicalOr => {
                (by_kind(Op::BitwiseOr, Op::BitwiseOr, Op::LogicalOr), a.1)
            }
            Binary::ExclusiveOr => (Op::BitwiseXor, a.1),
            Binary::ShiftLeft => (Op::ShiftLeftLogical, a.1),
            Binary::ShiftRight => (
                by_sign(Op::ShiftRightLogical, Op::ShiftRightArithmetic),
                a.1,
            ),
            Binary::Equal => (
                by_kind(Op::IEqual, Op::IEqual, Op::LogicalEqual),
                Scalar::BOOL,
            ),
            Binary::NotEqual => (
                by_kind(Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual),
                Scalar::BOOL,
            ),
            Binary::Less => (by_sign(Op::ULessThan, Op::SLessThan), Scalar::BOOL),
            Binary::LessEqual => (
                by_sign(Op::ULessThanEqual, Op::SLessThanEqual),
                Scalar::BOOL,
            ),
            Binary::Greater => (by_sign(Op::UGreaterThan, Op::SGreaterThan), Scalar::BOOL),
            Binary::GreaterEqual => (
                by_sign(Op::UGreaterThanEqual, Op::SGreaterThanEqual),
                Scalar::BOOL,
            ),
        };
        self.operation(op, result, &[a, b])
    }

    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let from = value.1;
        if from == to {
            value
        } else if from.kind == Kind::Bool {
            let [one, zero] = [1, 0].map(|bits| self.number(to, bits));
            self.operation(Op::Select, to, &[value, one, zero])
        } else if to.kind == Kind::Bool {
            let zero = self.number(from, 0);
            self.binary(Binary::NotEqual, value, zero)
        } else if from.width == to.width {
            let zero = self.number(to, 0);
            self.operation(Op::IAdd, to, &[value, zero])
        } else {
            // `OpUConvert` would need SPIR-V 1.4.
            let extended = self.operation(Op::SConvert, to, &[value]);
            if from.kind == Kind::Sint || from.width > to.width {
                return extended;
            }
            let mask = self.number(to, (1 << (8 * from.width)) - 1);
            self.binary(Binary::And, extended, mask)
        }
    }
}

/// The opcode and the operands of a constant with these bits.
fn literal([no, yes, number]: [Op; 3], scalar: Scalar, bits: u64) -> (Op, Vec<u32>) {
    let words = [bits as u32, (bits >> 32) as u32];
    match scalar.kind {
        Kind::Bool => (if bits == 0 { no } else { yes }, Vec::new()),
        _ => (
            number,
            words[..usize::from(scalar.width).div_ceil(4)].into(),
        ),
    }
}
