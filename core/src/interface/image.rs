use crate::types::const_fn::{Arg::Text, Message};
use spirv_inlay_reflect::{ImageDimension, ImageFormat, Scalar};

/// What a shader declares about an image or a texel buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageInfo {
    dimension: ImageDimension,
    format: ImageFormat,
    sampled_type: Scalar,
    arrayed: bool,
    multisampled: bool,
    depth: bool,
}

impl ImageInfo {
    #[doc(hidden)]
    pub const fn new(
        dimension: ImageDimension,
        format: ImageFormat,
        sampled_type: Scalar,
        [arrayed, multisampled, depth]: [bool; 3],
    ) -> Self {
        Self {
            dimension,
            format,
            sampled_type,
            arrayed,
            multisampled,
            depth,
        }
    }

    /// 2D, cube and so on.
    pub const fn dimension(&self) -> ImageDimension {
        self.dimension
    }

    /// The format that a storage image declares, else [`ImageFormat::Unknown`].
    pub const fn format(&self) -> ImageFormat {
        self.format
    }

    /// The scalar that a read gives.
    pub const fn sampled_type(&self) -> Scalar {
        self.sampled_type
    }

    /// Whether it has layers.
    pub const fn is_arrayed(&self) -> bool {
        self.arrayed
    }

    /// Whether it has several samples.
    pub const fn is_multisampled(&self) -> bool {
        self.multisampled
    }

    /// Such as "cube array", for messages.
    pub(crate) const fn describe(&self, message: &mut Message) {
        let multisampled = if self.multisampled {
            "multisampled "
        } else {
            ""
        };
        let array = if self.arrayed { " array" } else { "" };
        let texel = self.sampled_type.name();
        let args = [
            Text(multisampled),
            Text(self.dimension.name()),
            Text(array),
            Text(texel),
        ];
        message.write("a {}{}{} image of `{}`", &args);
    }

    /// Whether it is the image that a field without attributes stands for.
    pub(crate) const fn is_plain(&self) -> bool {
        matches!(
            self,
            Self {
                dimension: ImageDimension::D2,
                format: ImageFormat::Unknown,
                sampled_type: Scalar::F32,
                arrayed: false,
                multisampled: false,
                ..
            }
        )
    }

    /// Whether one image view can serve both.
    pub(crate) const fn has_view_type_of(&self, other: &Self) -> bool {
        same!(self.dimension, other.dimension)
            && self.arrayed == other.arrayed
            && self.multisampled == other.multisampled
            && same!(
                numeric_type(self.sampled_type),
                numeric_type(other.sampled_type)
            )
    }

    /// Whether it is declared as a depth image.
    pub const fn is_depth(&self) -> bool {
        self.depth
    }
}

/// `F32`, `I32` or `U32`: the three kinds of number that Vulkan matches formats by.
pub(crate) const fn numeric_type(scalar: Scalar) -> Scalar {
    match (scalar.is_float(), scalar.is_signed()) {
        (true, _) => Scalar::F32,
        (_, true) => Scalar::I32,
        _ => Scalar::U32,
    }
}
