use bytemuck::{Pod, Zeroable};
use core::cmp::Ordering;
use core::fmt;
use spirv_inlay_reflect::{f16_from_f32, f16_from_f64, f16_to_f32};

/// An IEEE 16-bit float, for storing: convert it to `f32` to compute.
///
/// ```
/// use spirv_inlay::F16;
///
/// assert_eq!(F16::from_f32(1.5).to_bits(), 0x3E00);
/// assert_eq!(F16::from_f32(0.1).to_f32(), 0.099975586);
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct F16(u16);

impl F16 {
    /// The float with these bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Its bits.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The nearest value, ties to even. Past 65,504 that is an infinity.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        Self(f16_from_f32(value))
    }

    /// The nearest value, rounded once.
    #[inline]
    pub const fn from_f64(value: f64) -> Self {
        Self(f16_from_f64(value))
    }

    /// The same value, exactly.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        f16_to_f32(self.0)
    }

    /// The same value, exactly.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.to_f32() as f64
    }
}

// SAFETY: transparent over `u16`.
unsafe impl Zeroable for F16 {}
// SAFETY: transparent over `u16`.
unsafe impl Pod for F16 {}

impl From<f32> for F16 {
    /// Rounds, like [`F16::from_f32`].
    #[inline]
    fn from(value: f32) -> Self {
        Self::from_f32(value)
    }
}

impl From<F16> for f32 {
    #[inline]
    fn from(value: F16) -> Self {
        value.to_f32()
    }
}

impl From<F16> for f64 {
    #[inline]
    fn from(value: F16) -> Self {
        value.to_f64()
    }
}

impl PartialEq for F16 {
    fn eq(&self, other: &Self) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl PartialOrd for F16 {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.to_f32().partial_cmp(&other.to_f32())
    }
}

impl fmt::Debug for F16 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f32(), f)
    }
}

impl fmt::Display for F16 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f32(), f)
    }
}
