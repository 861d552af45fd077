//! Vulkan's formats, which ash and vulkano spell alike.

/// The constant or variant of `$target` for a [`VertexFormat`](crate::VertexFormat). A scalar that
/// Vulkan has no format for is `UNDEFINED`.
#[doc(hidden)]
#[macro_export]
macro_rules! __vulkan_format {
    ($target:ty, $format:expr) => {
        $crate::adapter::vulkan_format! { $target, $format,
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
        match $format.packing() {
            Some($crate::VertexPacking::Unorm10_10_10_2) => <$target>::A2B10G10R10_UNORM_PACK32,
            Some($crate::VertexPacking::Snorm10_10_10_2) => <$target>::A2B10G10R10_SNORM_PACK32,
            Some($crate::VertexPacking::Uint10_10_10_2) => <$target>::A2B10G10R10_UINT_PACK32,
            Some($crate::VertexPacking::Sint10_10_10_2) => <$target>::A2B10G10R10_SINT_PACK32,
            Some($crate::VertexPacking::Ufloat11_11_10) => <$target>::B10G11R11_UFLOAT_PACK32,
            Some($crate::VertexPacking::Unorm8x4Bgra) => <$target>::B8G8R8A8_UNORM,
            Some(_) => <$target>::UNDEFINED,
            None => match ($format.scalar(), $format.is_normalized(), $format.component_count()) {
                $(
                    ($crate::Scalar::$scalar, $normalized, 1) => <$target>::$r,
                    ($crate::Scalar::$scalar, $normalized, 2) => <$target>::$rg,
                    ($crate::Scalar::$scalar, $normalized, 3) => <$target>::$rgb,
                    ($crate::Scalar::$scalar, $normalized, 4) => <$target>::$rgba,
                )*
                _ => <$target>::UNDEFINED,
            },
        }
    };
}

/// The constant or variant of `$target` for an [`ImageFormat`](crate::ImageFormat). `Unknown` is
/// `UNDEFINED`.
#[doc(hidden)]
#[macro_export]
macro_rules! __vulkan_image_format {
    ($target:ty, $format:expr) => {
        $crate::adapter::vulkan_image_format! { $target, $format,
            Bgra8 B8G8R8A8_UNORM,
            R8 R8_UNORM, R8Snorm R8_SNORM, R8ui R8_UINT, R8i R8_SINT,
            Rg8 R8G8_UNORM, Rg8Snorm R8G8_SNORM, Rg8ui R8G8_UINT, Rg8i R8G8_SINT,
            Rgba8 R8G8B8A8_UNORM, Rgba8Snorm R8G8B8A8_SNORM, Rgba8ui R8G8B8A8_UINT, Rgba8i R8G8B8A8_SINT,
            R16 R16_UNORM, R16Snorm R16_SNORM, R16ui R16_UINT, R16i R16_SINT, R16f R16_SFLOAT,
            Rg16 R16G16_UNORM, Rg16Snorm R16G16_SNORM, Rg16ui R16G16_UINT, Rg16i R16G16_SINT, Rg16f R16G16_SFLOAT,
            Rgba16 R16G16B16A16_UNORM, Rgba16Snorm R16G16B16A16_SNORM, Rgba16ui R16G16B16A16_UINT,
            Rgba16i R16G16B16A16_SINT, Rgba16f R16G16B16A16_SFLOAT,
            R32ui R32_UINT, R32i R32_SINT, R32f R32_SFLOAT,
            Rg32ui R32G32_UINT, Rg32i R32G32_SINT, Rg32f R32G32_SFLOAT,
            Rgba32ui R32G32B32A32_UINT, Rgba32i R32G32B32A32_SINT, Rgba32f R32G32B32A32_SFLOAT,
            Rgb10A2 A2B10G10R10_UNORM_PACK32, Rgb10a2ui A2B10G10R10_UINT_PACK32,
            R11fG11fB10f B10G11R11_UFLOAT_PACK32, R64ui R64_UINT, R64i R64_SINT,
        }
    };
    ($target:ty, $format:expr, $($ours:ident $theirs:ident,)*) => {
        match $format {
            $($crate::ImageFormat::$ours => <$target>::$theirs,)*
            _ => <$target>::UNDEFINED,
        }
    };
}
