//! Conversions between float encodings. All go through `f64`, which holds each of them exactly.

use crate::model::Scalar;

const F64_MANTISSA_BITS: u32 = 52;
const F64_BIAS: i32 = 1023;

/// The bits of the IEEE 754 half that is nearest to `value`. Ties go to even.
///
/// ```
/// use spirv_inlay_reflect::{f16_from_f32, f16_to_f32};
///
/// assert_eq!(f16_from_f32(1.0), 0x3C00);
/// assert_eq!(f16_to_f32(f16_from_f32(2049.0)), 2048.0);
/// assert_eq!(f16_to_f32(f16_from_f32(1e6)), f32::INFINITY);
/// ```
pub const fn f16_from_f32(value: f32) -> u16 {
    convert(value.to_bits() as u64, Scalar::F32, Scalar::F16) as u16
}

/// The bits of the IEEE 754 half that is nearest to `value`. Ties go to even.
///
/// It rounds once, whereas going through `f32` would round twice.
pub const fn f16_from_f64(value: f64) -> u16 {
    convert(value.to_bits(), Scalar::F64, Scalar::F16) as u16
}

/// The exact value of an IEEE 754 half.
pub const fn f16_to_f32(bits: u16) -> f32 {
    f32::from_bits(convert(bits as u64, Scalar::F16, Scalar::F32) as u32)
}

/// `OpFConvert`, rounding to nearest even.
pub(super) const fn convert(bits: u64, from: Scalar, to: Scalar) -> u64 {
    let wide = match Encoding::below_f64(from) {
        Some(encoding) => encoding.widen(bits),
        None => bits,
    };
    match Encoding::below_f64(to) {
        Some(encoding) => encoding.narrow(wide),
        None => wide,
    }
}

/// `OpQuantizeToF16`, which flushes subnormal halves to zero.
pub(super) const fn quantize(bits: u64, scalar: Scalar) -> u64 {
    let half = convert(bits, scalar, Scalar::F16);
    let flushed = if half & 0x7C00 == 0 {
        half & 0x8000
    } else {
        half
    };
    convert(flushed, Scalar::F16, scalar)
}

#[derive(Clone, Copy)]
struct Encoding {
    exponent_bits: u32,
    mantissa_bits: u32,
    /// Without infinities, the highest exponent holds numbers too, and only all ones is NaN.
    has_infinity: bool,
}

impl Encoding {
    const fn below_f64(scalar: Scalar) -> Option<Self> {
        let (exponent_bits, mantissa_bits) = match scalar {
            Scalar::F32 => (8, 23),
            Scalar::F16 => (5, 10),
            Scalar::BFloat16 => (8, 7),
            Scalar::Float8E4M3 => (4, 3),
            Scalar::Float8E5M2 => (5, 2),
            _ => return None,
        };
        let has_infinity = !matches!(scalar, Scalar::Float8E4M3);
        Some(Self {
            exponent_bits,
            mantissa_bits,
            has_infinity,
        })
    }

    const fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    const fn sign_position(self) -> u32 {
        self.exponent_bits + self.mantissa_bits
    }

    const fn mantissa_mask(self) -> u64 {
        (1 << self.mantissa_bits) - 1
    }

    /// The lowest magnitude that is not a finite number.
    const fn overflow(self) -> u64 {
        let all_ones = (1 << self.sign_position()) - 1;
        if self.has_infinity {
            all_ones & !self.mantissa_mask()
        } else {
            all_ones
        }
    }

    const fn widen(self, bits: u64) -> u64 {
        let sign = ((bits >> self.sign_position()) & 1) << 63;
        let magnitude = bits & ((1 << self.sign_position()) - 1);
        let mantissa = bits & self.mantissa_mask();
        let wide_mantissa = mantissa << (F64_MANTISSA_BITS - self.mantissa_bits);
        if magnitude >= self.overflow() {
            return sign | f64::INFINITY.to_bits() | wide_mantissa;
        }
        let exponent = (magnitude >> self.mantissa_bits) as i32;
        if exponent == 0 {
            let step = power_of_two(1 - self.bias() - self.mantissa_bits as i32);
            return sign | (mantissa as f64 * f64::from_bits(step)).to_bits();
        }
        sign | power_of_two(exponent - self.bias()) | wide_mantissa
    }

    const fn narrow(self, bits: u64) -> u64 {
        let sign = (bits >> 63) << self.sign_position();
        let magnitude = bits & (u64::MAX >> 1);
        let mantissa = bits & ((1 << F64_MANTISSA_BITS) - 1);
        let mut dropped_bits = F64_MANTISSA_BITS - self.mantissa_bits;
        if magnitude > f64::INFINITY.to_bits() {
            let quiet = 1 << (self.mantissa_bits - 1);
            return sign | self.overflow() | quiet | (mantissa >> dropped_bits);
        }

        let mut exponent = (magnitude >> F64_MANTISSA_BITS) as i32 - F64_BIAS + self.bias();
        if exponent < 1 {
            dropped_bits += (1 - exponent) as u32;
            exponent = 1;
        }
        if dropped_bits > F64_MANTISSA_BITS + 1 {
            return sign;
        }
        let significand = mantissa | (1 << F64_MANTISSA_BITS);
        let kept = significand >> dropped_bits;
        let dropped = significand & ((1 << dropped_bits) - 1);
        let half = 1 << (dropped_bits - 1);
        let round_up = dropped > half || (dropped == half && kept & 1 == 1);
        // The leading bit of `kept`, and a carry from rounding, both add to the exponent.
        let rounded = (((exponent - 1) as u64) << self.mantissa_bits) + kept + round_up as u64;
        sign | if rounded < self.overflow() {
            rounded
        } else {
            self.overflow()
        }
    }
}

/// The bits of an `f64`.
const fn power_of_two(exponent: i32) -> u64 {
    ((exponent + F64_BIAS) as u64) << F64_MANTISSA_BITS
}
