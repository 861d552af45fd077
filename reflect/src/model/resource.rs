use alloc::string::String;

use super::{Image, Length, TypeIndex};

/// A push-constant or shader-record block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlockVariable {
    /// The variable's name. An anonymous GLSL block has none.
    pub name: Option<String>,
    /// The block, a [`Type::Struct`](crate::Type::Struct).
    pub ty: TypeIndex,
}

/// A variable that is backed by a descriptor. Several may share a binding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Resource {
    /// The variable's name. An anonymous GLSL block has none.
    pub name: Option<String>,
    /// The descriptor set; 0 if the module does not say, as in GLSL.
    pub set: u32,
    /// The binding in the set; 0 if the module does not say, as in GLSL.
    pub binding: u32,
    /// Whether the module gives both set and binding, as Vulkan demands of a resource in use.
    pub has_binding: bool,
    /// The kind of descriptor.
    pub kind: DescriptorKind,
    /// How many descriptors it takes.
    pub count: ResourceCount,
    /// The block of a uniform or storage buffer, a [`Type::Struct`](crate::Type::Struct).
    pub block: Option<TypeIndex>,
    /// The type of an image, texel buffer or input attachment.
    pub image: Option<Image>,
    /// The access that the declaration allows: by the kind of descriptor, and by `readonly` and
    /// `writeonly` on the variable or on all members of its block.
    pub declared: Access,
    /// Which input attachment of the subpass it reads.
    pub input_attachment_index: Option<u32>,
    /// Whether some entry point does a depth comparison with this sampler or image.
    pub is_comparison: bool,
}

/// How many descriptors a [`Resource`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourceCount {
    /// It is not an array.
    One,
    /// It is an array. The lengths of arrays of arrays are multiplied.
    Array(Length),
}

named_enum! {
    /// A kind of descriptor. SPIR-V does not say whether a buffer has a dynamic offset.
    pub enum DescriptorKind {
        /// A `uniform` block.
        UniformBuffer = "uniform buffer",
        /// A `buffer` block.
        StorageBuffer = "storage buffer",
        /// A `sampler`.
        Sampler = "sampler",
        /// A `sampler2D` or the like.
        CombinedImageSampler = "combined image sampler",
        /// A `texture2D` or the like.
        SampledImage = "sampled image",
        /// An `image2D` or the like.
        StorageImage = "storage image",
        /// A `textureBuffer` or `samplerBuffer`.
        UniformTexelBuffer = "uniform texel buffer",
        /// An `imageBuffer`.
        StorageTexelBuffer = "storage texel buffer",
        /// A `subpassInput`.
        InputAttachment = "input attachment",
        /// An `accelerationStructureEXT`.
        AccelerationStructure = "acceleration structure",
        /// A variable with a binding, of a type from an extension that this crate does not know.
        Other = "resource of an unknown kind",
    }
}

named_enum! {
    /// Whether the contents of a resource are read and written.
    pub enum Access {
        /// Neither. Querying a size or a length does not read the contents.
        None = "no access",
        /// Only read.
        Read = "read-only",
        /// Only written.
        Write = "write-only",
        /// Both.
        ReadWrite = "read-write",
    }
}

impl Access {
    pub(crate) const fn new(reads: bool, writes: bool) -> Self {
        match (reads, writes) {
            (false, false) => Self::None,
            (true, false) => Self::Read,
            (false, true) => Self::Write,
            (true, true) => Self::ReadWrite,
        }
    }

    /// Whether it includes reading.
    pub const fn reads(self) -> bool {
        matches!(self, Self::Read | Self::ReadWrite)
    }

    /// Whether it includes writing.
    pub const fn writes(self) -> bool {
        matches!(self, Self::Write | Self::ReadWrite)
    }

    /// The access that includes both.
    ///
    /// ```
    /// use spirv_inlay_reflect::Access;
    ///
    /// assert_eq!(Access::Read.union(Access::Write), Access::ReadWrite);
    /// ```
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self::new(
            self.reads() || other.reads(),
            self.writes() || other.writes(),
        )
    }
}

impl DescriptorKind {
    pub(crate) const fn can_be_written(self) -> bool {
        matches!(
            self,
            Self::StorageBuffer | Self::StorageImage | Self::StorageTexelBuffer | Self::Other
        )
    }
}
