use super::Scalar;

/// The type of an image, texel buffer or input attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Image {
    /// Its dimensionality.
    pub dimension: ImageDimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it is multisampled.
    pub multisampled: bool,
    /// Whether it is declared as a depth image. Not every compiler declares that: see also
    /// [`Resource::is_comparison`](crate::Resource::is_comparison).
    pub depth: bool,
    /// The type of the components that the shader gets from it.
    pub sampled_type: Scalar,
    /// The declared format.
    pub format: ImageFormat,
}

named_enum! {
    /// The dimensionality of an [`Image`]: SPIR-V's `Dim`.
    pub enum ImageDimension {
        /// One dimension.
        D1 = "1D",
        /// Two dimensions.
        D2 = "2D",
        /// Three dimensions.
        D3 = "3D",
        /// Six square faces.
        Cube = "cube",
        /// Two dimensions, with coordinates in texels.
        Rect = "rectangle",
        /// A texel buffer.
        Buffer = "buffer",
        /// An input attachment.
        SubpassData = "subpass data",
        /// A dimensionality from an extension.
        Other = "other",
    }
}

impl ImageDimension {
    pub(crate) fn from_word(word: u32) -> Self {
        match spirv::Dim::from_u32(word) {
            Some(spirv::Dim::Dim1D) => Self::D1,
            Some(spirv::Dim::Dim2D) => Self::D2,
            Some(spirv::Dim::Dim3D) => Self::D3,
            Some(spirv::Dim::DimCube) => Self::Cube,
            Some(spirv::Dim::DimRect) => Self::Rect,
            Some(spirv::Dim::DimBuffer) => Self::Buffer,
            Some(spirv::Dim::DimSubpassData) => Self::SubpassData,
            _ => Self::Other,
        }
    }
}

macro_rules! image_formats {
    ($($variant:ident $glsl:literal)*) => {
        named_enum! {
            /// The declared format of an [`Image`]. Its [`name`](Self::name) is GLSL's.
            pub enum ImageFormat {
                /// None is declared, or one that this crate does not know.
                Unknown = "unknown",
                $(#[doc = concat!("GLSL's `", $glsl, "`.")] $variant = $glsl,)*
                /// WGSL's `bgra8unorm`. SPIR-V lacks it, so reflection never gives it.
                Bgra8 = "bgra8unorm",
            }
        }

        impl ImageFormat {
            pub(crate) fn from_word(word: u32) -> Self {
                match spirv::ImageFormat::from_u32(word) {
                    $(Some(spirv::ImageFormat::$variant) => Self::$variant,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}

image_formats! {
    Rgba32f "rgba32f" Rgba16f "rgba16f" R32f "r32f" Rgba8 "rgba8" Rgba8Snorm "rgba8_snorm"
    Rg32f "rg32f" Rg16f "rg16f" R11fG11fB10f "r11f_g11f_b10f" R16f "r16f" Rgba16 "rgba16"
    Rgb10A2 "rgb10_a2" Rg16 "rg16" Rg8 "rg8" R16 "r16" R8 "r8" Rgba16Snorm "rgba16_snorm"
    Rg16Snorm "rg16_snorm" Rg8Snorm "rg8_snorm" R16Snorm "r16_snorm" R8Snorm "r8_snorm"
    Rgba32i "rgba32i" Rgba16i "rgba16i" Rgba8i "rgba8i" R32i "r32i" Rg32i "rg32i" Rg16i "rg16i"
    Rg8i "rg8i" R16i "r16i" R8i "r8i" Rgba32ui "rgba32ui" Rgba16ui "rgba16ui" Rgba8ui "rgba8ui"
    R32ui "r32ui" Rgb10a2ui "rgb10_a2ui" Rg32ui "rg32ui" Rg16ui "rg16ui" Rg8ui "rg8ui"
    R16ui "r16ui" R8ui "r8ui" R64ui "r64ui" R64i "r64i"
}
