//! Vulkan's vertex formats, which ash and vulkano spell alike.

/// The constant or variant of `$target` for a [`VertexFormat`](crate::VertexFormat). A scalar that
/// Vulkan has no format for is `UNDEFINED`.
macro_rules! vulkan_format {
    ($target:ty, $format:expr) => {
        vulkan_format! { $target, $format,
            U8 false: R8_UINT R8G8_UINT R8G8B8_UINT R8G8B8A8_UINT;
            U8 true: R8_UNORM R8G8_UNORM R8G8B8_UNORM R8G8B8A8_UNORM;
            I8 false: R8_SINT R8G8_SINT R8G8B8_SINT R8G8B8A8_SINT;
            I8 true: R8_SNORM R8G8_SNORM R8G8B8_SNORM R8G8B8A8_SNORM;
            U16 false: R16_UINT R16G16_UINT R16G16B16_UINT R16G16B16A16_UINT;
            U16 true: R16_UNORM R16G16_UNORM R16G16B16_UNORM R16G16B16A16_UNORM;
            I16 false: R16_SINT R16G16_SINT R16G16B16_SINT R16G16B16A16_SINT;
            I16 true: R16_SNORM R16G16_SNORM R16G16B16_SNORM R16G16B16A16_SNORM;
            F16 false: R16_SFLOAT R16G16_SFLOAT R16G16B16_SFLOAT R16G16B16A16_SFLOAT;
            U32 false: R32_UINT R32G32_UINT R32G32B32_UINT R32G32B32A32_UINT;
            I32 false: R32_SINT R32G32_SINT R32G32B32_SINT R32G32B32A32_SINT;
            F32 false: R32_SFLOAT R32G32_SFLOAT R32G32B32_SFLOAT R32G32B32A32_SFLOAT;
            U64 false: R64_UINT R64G64_UINT R64G64B64_UINT R64G64B64A64_UINT;
            I64 false: R64_SINT R64G64_SINT R64G64B64_SINT R64G64B64A64_SINT;
            F64 false: R64_SFLOAT R64G64_SFLOAT R64G64B64_SFLOAT R64G64B64A64_SFLOAT;
        }
    };
    ($target:ty, $format:expr, $($scalar:ident $normalized:literal: $r:ident $rg:ident $rgb:ident $rgba:ident;)*) => {
        match ($format.scalar(), $format.is_normalized(), $format.component_count()) {
            $(
                ($crate::Scalar::$scalar, $normalized, 1) => <$target>::$r,
                ($crate::Scalar::$scalar, $normalized, 2) => <$target>::$rg,
                ($crate::Scalar::$scalar, $normalized, 3) => <$target>::$rgb,
                ($crate::Scalar::$scalar, $normalized, 4) => <$target>::$rgba,
            )*
            _ => <$target>::UNDEFINED,
        }
    };
}

pub(crate) use vulkan_format;
