use spirv_inlay_reflect::Scalar;

/// A vertex format whose components share one 32-bit word, or are not in order. A field that is a
/// `u32` or a `[u8; 4]` gets one with `#[inlay(format = "…")]`, under the name in brackets.
///
/// In the formats of 10 and 11 bits, `x` has the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VertexPacking {
    /// Four floats from 0 to 1 (`unorm10_10_10_2`).
    Unorm10_10_10_2,
    /// Four floats from -1 to 1 (`snorm10_10_10_2`).
    Snorm10_10_10_2,
    /// Four unsigned integers (`uint10_10_10_2`).
    Uint10_10_10_2,
    /// Four signed integers (`sint10_10_10_2`).
    Sint10_10_10_2,
    /// Three floats without a sign (`ufloat11_11_10`).
    Ufloat11_11_10,
    /// Four floats from 0 to 1, from the bytes blue, green, red and alpha (`unorm8x4_bgra`).
    Unorm8x4Bgra,
}

impl VertexPacking {
    /// The kind of number that a shader reads.
    pub(crate) const fn read_as(self) -> Scalar {
        match self {
            Self::Uint10_10_10_2 => Scalar::U32,
            Self::Sint10_10_10_2 => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}
