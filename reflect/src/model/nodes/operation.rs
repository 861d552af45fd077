//! The scalar operations of `OpSpecConstantOp`. Nothing else in the project implements them.

use spirv::Op;

use super::float;
use crate::model::Scalar;

named_enum! {
    /// Why SPIR-V leaves a value undefined.
    pub enum Fault {
        /// The divisor of a division or remainder is 0.
        DivisionByZero = "a division by zero",
        /// A signed division or remainder of the lowest value by -1.
        DivisionOverflow = "a division of the lowest integer by -1",
        /// A shift by the width of the value, or more.
        ShiftTooFar = "a shift by the value's width or more",
        /// An operand is `OpUndef`.
        UndefinedOperand = "an undefined operand",
    }
}

macro_rules! operations {
    ($($variant:ident $doc:literal)*) => {
        named_enum! {
            /// An operation on scalars that a shader may do at specialization, by SPIR-V's name.
            ///
            /// The operation, not the type, says whether its operands `a`, `b` and `c` are signed.
            pub enum Operation {
                $(#[doc = $doc] $variant = stringify!($variant),)*
            }
        }

        impl Operation {
            #[doc(hidden)]
            pub fn from_op(op: Op) -> Option<Self> {
                match op {
                    $(Op::$variant => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

operations! {
    IAdd "`a + b`, wrapping."
    ISub "`a - b`, wrapping."
    IMul "`a * b`, wrapping."
    UDiv "`a / b`, unsigned."
    SDiv "`a / b`, signed, rounded toward zero."
    UMod "`a % b`, unsigned."
    SRem "The remainder of `a / b`, with the sign of `a`."
    SMod "The remainder of `a / b`, with the sign of `b`."
    SNegate "`-a`, wrapping."
    Not "`a` with every bit flipped."
    SConvert "`a`, sign-extended or truncated."
    UConvert "`a`, zero-extended or truncated."
    FConvert "`a` in another float type, rounded to nearest even."
    QuantizeToF16 "`a`, rounded to what a half can hold, with subnormals flushed to zero."
    ShiftRightLogical "`a >> b`, filling with zeros."
    ShiftRightArithmetic "`a >> b`, filling with the sign."
    ShiftLeftLogical "`a << b`."
    BitwiseOr "`a | b`."
    BitwiseXor "`a ^ b`."
    BitwiseAnd "`a & b`."
    LogicalOr "`a || b`."
    LogicalAnd "`a && b`."
    LogicalNot "`!a`."
    LogicalEqual "`a == b`, on booleans."
    LogicalNotEqual "`a != b`, on booleans."
    IEqual "`a == b`, on integers."
    INotEqual "`a != b`, on integers."
    ULessThan "`a < b`, unsigned."
    SLessThan "`a < b`, signed."
    UGreaterThan "`a > b`, unsigned."
    SGreaterThan "`a > b`, signed."
    ULessThanEqual "`a <= b`, unsigned."
    SLessThanEqual "`a <= b`, signed."
    UGreaterThanEqual "`a >= b`, unsigned."
    SGreaterThanEqual "`a >= b`, signed."
    Select "`b` if `a` is true, otherwise `c`."
}

impl Operation {
    /// How many operands it takes: 1, 2 or 3.
    pub const fn arity(self) -> usize {
        match self {
            Self::SNegate
            | Self::Not
            | Self::SConvert
            | Self::UConvert
            | Self::FConvert
            | Self::QuantizeToF16
            | Self::LogicalNot => 1,
            Self::Select => 3,
            _ => 2,
        }
    }

    /// Computes the operation. Arguments beyond the arity are ignored.
    #[doc(hidden)]
    pub const fn apply(
        self,
        result: Scalar,
        operand: Scalar,
        args: [Result<u64, Fault>; 3],
    ) -> Result<u64, Fault> {
        let outcome = match (self.arity(), args) {
            (_, [Err(fault), _, _]) | (2, [_, Err(fault), _]) => Err(fault),
            (1, [Ok(a), _, _]) => self.compute(result, operand, a, 0),
            (2, [Ok(a), Ok(b), _]) => self.compute(result, operand, a, b),
            (_, [Ok(0), _, chosen] | [_, chosen, _]) => chosen,
        };
        match outcome {
            Ok(bits) => Ok(result.truncate(bits)),
            fault => fault,
        }
    }

    const fn compute(self, result: Scalar, operand: Scalar, a: u64, b: u64) -> Result<u64, Fault> {
        // A shift count has its own type, so it must not be truncated to the width of `a`.
        let count = b;
        let width = 8 * operand.size() as u64;
        let (a, b) = (operand.truncate(a), operand.truncate(b));
        let (signed_a, signed_b) = (operand.sign_extend(a), operand.sign_extend(b));
        Ok(match self {
            Self::UDiv | Self::UMod | Self::SDiv | Self::SRem | Self::SMod if b == 0 => {
                return Err(Fault::DivisionByZero);
            }
            Self::SDiv | Self::SRem | Self::SMod if signed_b == -1 && a == 1 << (width - 1) => {
                return Err(Fault::DivisionOverflow);
            }
            Self::ShiftLeftLogical | Self::ShiftRightLogical | Self::ShiftRightArithmetic
                if count >= width =>
            {
                return Err(Fault::ShiftTooFar);
            }
            Self::IAdd => a.wrapping_add(b),
            Self::ISub => a.wrapping_sub(b),
            Self::IMul => a.wrapping_mul(b),
            Self::UDiv => a / b,
            Self::UMod => a % b,
            Self::SDiv => (signed_a / signed_b) as u64,
            Self::SRem => (signed_a % signed_b) as u64,
            Self::SMod => match signed_a % signed_b {
                rest if rest != 0 && (rest < 0) != (signed_b < 0) => (rest + signed_b) as u64,
                rest => rest as u64,
            },
            Self::SNegate => a.wrapping_neg(),
            Self::Not => !a,
            Self::SConvert => signed_a as u64,
            // `apply` handles `Select`, since only the chosen operand's fault counts.
            Self::UConvert | Self::Select => a,
            Self::FConvert => float::convert(a, operand, result),
            Self::QuantizeToF16 => float::quantize(a, operand),
            Self::ShiftRightLogical => a >> count,
            Self::ShiftRightArithmetic => (signed_a >> count) as u64,
            Self::ShiftLeftLogical => a << count,
            Self::BitwiseOr | Self::LogicalOr => a | b,
            Self::BitwiseAnd | Self::LogicalAnd => a & b,
            Self::BitwiseXor => a ^ b,
            Self::LogicalNot => (a == 0) as u64,
            Self::IEqual | Self::LogicalEqual => (a == b) as u64,
            Self::INotEqual | Self::LogicalNotEqual => (a != b) as u64,
            Self::ULessThan => (a < b) as u64,
            Self::UGreaterThan => (a > b) as u64,
            Self::ULessThanEqual => (a <= b) as u64,
            Self::UGreaterThanEqual => (a >= b) as u64,
            Self::SLessThan => (signed_a < signed_b) as u64,
            Self::SGreaterThan => (signed_a > signed_b) as u64,
            Self::SLessThanEqual => (signed_a <= signed_b) as u64,
            Self::SGreaterThanEqual => (signed_a >= signed_b) as u64,
        })
    }
}
