use crate::types::layout::{TypeLayout, impls::layouts};
use crate::{F16, Pack};
use half::{bf16, f16};
use spirv_inlay_reflect::Scalar;

impl From<f16> for F16 {
    #[inline]
    fn from(value: f16) -> Self {
        Self::from_bits(value.to_bits())
    }
}

impl From<F16> for f16 {
    #[inline]
    fn from(value: F16) -> Self {
        Self::from_bits(value.to_bits())
    }
}

impl Pack<f16> for F16 {
    #[inline]
    fn pack(value: f16) -> Self {
        value.into()
    }
}

impl Pack<bf16> for u16 {
    /// A generated struct holds a `bfloat16_t` as its bits.
    #[inline]
    fn pack(value: bf16) -> Self {
        value.to_bits()
    }
}

layouts! {
    [] f16 = TypeLayout::Scalar(Scalar::F16);
    [] bf16 = TypeLayout::Scalar(Scalar::BFloat16);
}
