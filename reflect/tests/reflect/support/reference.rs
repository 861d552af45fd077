//! The operations as the specification words them, in wide arithmetic and by search. It shares no
//! code with the evaluator.

use spirv_inlay_reflect::Operation::*;
use spirv_inlay_reflect::{Fault, Scalar};

use super::operands::{Signature, mask};

pub fn expected(signature: &Signature, operands: &[u64]) -> Result<u64, Fault> {
    let Signature { op, result, .. } = *signature;
    let ty = signature.operands[0];
    let width = 8 * ty.size();
    let unsigned = |index: usize| i128::from(operands.get(index).copied().unwrap_or(0));
    let signed = |value: i128| value - (value >> (width - 1) << width);
    let (a, b) = (unsigned(0), unsigned(1));
    let (x, y) = (signed(a), signed(b));
    let exact = match op {
        UDiv | UMod | SDiv | SRem | SMod if b == 0 => return Err(Fault::DivisionByZero),
        SDiv | SRem | SMod if x / y == 1 << (width - 1) => return Err(Fault::DivisionOverflow),
        ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic if b >= width.into() => {
            return Err(Fault::ShiftTooFar);
        }
        IAdd => a + b,
        ISub => a - b,
        IMul => x * y,
        UDiv => a / b,
        UMod => a % b,
        SDiv => x / y,
        SRem => x.signum() * (x.abs() % y.abs()),
        SMod => y.signum() * (x * y.signum()).rem_euclid(y.abs()),
        SNegate => -x,
        Not => -x - 1,
        SConvert => x,
        UConvert => a,
        ShiftLeftLogical => x * (1 << b),
        ShiftRightLogical => a / (1 << b),
        ShiftRightArithmetic => x.div_euclid(1 << b),
        BitwiseOr | LogicalOr => a | b,
        BitwiseAnd | LogicalAnd => a & b,
        BitwiseXor => a ^ b,
        LogicalNot => 1 - a,
        IEqual | LogicalEqual => (a == b).into(),
        INotEqual | LogicalNotEqual => (a != b).into(),
        ULessThan => (a < b).into(),
        UGreaterThan => (a > b).into(),
        ULessThanEqual => (a <= b).into(),
        UGreaterThanEqual => (a >= b).into(),
        SLessThan => (x < y).into(),
        SGreaterThan => (x > y).into(),
        SLessThanEqual => (x <= y).into(),
        SGreaterThanEqual => (x >= y).into(),
        Select => unsigned(if a == 1 { 1 } else { 2 }),
        FConvert => nearest(float(operands[0], ty), result).into(),
        QuantizeToF16 => {
            let half = float(nearest(float(operands[0], ty), Scalar::F16), Scalar::F16);
            let is_subnormal = half.abs() < 2f64.powi(-14);
            nearest(if is_subnormal { half * 0.0 } else { half }, result).into()
        }
        _ => panic!("{op} has no reference"),
    };
    Ok(exact as u64 & mask(result))
}

/// The bits of the mantissa, the exponent's bias, and the lowest magnitude that is not finite.
fn encoding(ty: Scalar) -> (u32, i32, u64) {
    match ty {
        Scalar::F16 => (10, 15, 0x7C00),
        Scalar::BFloat16 => (7, 127, 0x7F80),
        Scalar::Float8E5M2 => (2, 15, 0x7C),
        Scalar::Float8E4M3 => (3, 7, 0x7F),
        _ => panic!("{ty} is no narrow float"),
    }
}

/// As if the exponent had no end.
fn magnitude(bits: u64, ty: Scalar) -> f64 {
    let (mantissa_bits, bias, _) = encoding(ty);
    let fraction = (bits % (1 << mantissa_bits)) as f64 / f64::from(1 << mantissa_bits);
    match (bits >> mantissa_bits) as i32 {
        0 => fraction * 2f64.powi(1 - bias),
        exponent => (1.0 + fraction) * 2f64.powi(exponent - bias),
    }
}

pub fn float(bits: u64, ty: Scalar) -> f64 {
    let unsigned = bits & (mask(ty) / 2);
    let sign = if unsigned == bits { 1.0 } else { -1.0 };
    match ty {
        Scalar::F64 => f64::from_bits(bits),
        Scalar::F32 => f32::from_bits(bits as u32).into(),
        _ if unsigned < encoding(ty).2 => sign * magnitude(unsigned, ty),
        _ if unsigned == encoding(ty).2 && ty != Scalar::Float8E4M3 => sign * f64::INFINITY,
        _ => f64::NAN,
    }
}

/// Ties go to even.
pub fn nearest(value: f64, ty: Scalar) -> u64 {
    match ty {
        Scalar::F64 => return value.to_bits(),
        Scalar::F32 => return (value as f32).to_bits().into(),
        _ if value.is_nan() => return mask(ty) / 2,
        _ => {}
    }
    let (mut below, mut above) = (0, encoding(ty).2);
    while above - below > 1 {
        let middle = below.midpoint(above);
        if magnitude(middle, ty) <= value.abs() {
            below = middle;
        } else {
            above = middle;
        }
    }
    let tie = magnitude(below, ty).midpoint(magnitude(above, ty));
    let goes_down = value.abs() < tie || (value.abs() == tie && below % 2 == 0);
    let sign = u64::from(value.is_sign_negative()) << (8 * ty.size() - 1);
    sign | if goes_down { below } else { above }
}

/// Equal bits, or two NaNs: SPIR-V does not say which NaN comes out.
pub fn same(a: u64, b: u64, ty: Scalar) -> bool {
    a == b || (ty.is_float() && float(a, ty).is_nan() && float(b, ty).is_nan())
}
