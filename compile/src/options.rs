//! The values that options take, and their spellings.

use std::fmt;

/// Declares an option's values. A value's first spelling is the one that is shown and stored.
macro_rules! option_enum {
    ($(#[$doc:meta])* $name:ident { $($value:ident = $first:literal $(| $other:literal)*,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "reload", derive(serde::Serialize, serde::Deserialize))]
        pub enum $name {
            $(#[doc = concat!("`\"", $first, "\"`")] $value,)*
        }

        impl $name {
            /// Every accepted spelling.
            pub const NAMES: &[(&str, Self)] =
                &[$(($first, Self::$value),)* $($(($other, Self::$value),)*)*];

            /// The main spelling.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $first,)*
                }
            }

            /// The value that has this spelling.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($first $(| $other)* => Some(Self::$value),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}

option_enum! {
    /// A pipeline stage.
    Stage {
        Vertex = "vertex" | "vert",
        TessellationControl = "tess_ctrl" | "tesc" | "tesscontrol" | "hull",
        TessellationEvaluation = "tess_eval" | "tese" | "tesseval" | "domain",
        Geometry = "geometry" | "geom",
        Fragment = "fragment" | "frag" | "pixel",
        Compute = "compute" | "comp",
        Task = "task" | "amplification",
        Mesh = "mesh",
        RayGeneration = "raygen" | "rgen" | "raygeneration",
        AnyHit = "anyhit" | "rahit",
        ClosestHit = "closesthit" | "rchit" | "closest",
        Miss = "miss" | "rmiss",
        Intersection = "intersection" | "rint" | "intersect",
        Callable = "callable" | "rcall",
    }
}

option_enum! {
    /// A source language.
    Language {
        Glsl = "glsl",
        Hlsl = "hlsl",
        Slang = "slang",
        Wgsl = "wgsl",
        Wesl = "wesl",
        Assembly = "spvasm" | "assembly",
    }
}

option_enum! {
    /// A version of Vulkan.
    VulkanVersion {
        V1_0 = "1.0",
        V1_1 = "1.1",
        V1_2 = "1.2",
        V1_3 = "1.3",
        V1_4 = "1.4",
    }
}

option_enum! {
    /// A version of SPIR-V.
    SpirvVersion {
        V1_0 = "1.0",
        V1_1 = "1.1",
        V1_2 = "1.2",
        V1_3 = "1.3",
        V1_4 = "1.4",
        V1_5 = "1.5",
        V1_6 = "1.6",
    }
}

option_enum! {
    /// The optimizer's goal.
    Optimize {
        Performance = "performance",
        Size = "size",
    }
}

impl Stage {
    /// The stage that a lower-case file extension stands for.
    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "vs" | "vsh" => Some(Self::Vertex),
            "tcs" | "hs" => Some(Self::TessellationControl),
            "tes" | "ds" => Some(Self::TessellationEvaluation),
            "gs" | "gsh" => Some(Self::Geometry),
            "fs" | "fsh" | "ps" => Some(Self::Fragment),
            "cs" | "csh" => Some(Self::Compute),
            _ => Self::from_name(extension),
        }
    }

    /// True for the mesh shading and ray tracing stages.
    pub(crate) fn needs_spirv_1_4(self) -> bool {
        self >= Self::Task
    }
}

impl Language {
    /// The language's name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Glsl => "GLSL",
            Self::Hlsl => "HLSL",
            Self::Slang => "Slang",
            Self::Wgsl => "WGSL",
            Self::Wesl => "WESL",
            Self::Assembly => "SPIR-V assembly",
        }
    }
}

impl VulkanVersion {
    /// The newest SPIR-V that every device of this version accepts.
    pub(crate) fn spirv(self) -> SpirvVersion {
        match self {
            Self::V1_0 => SpirvVersion::V1_0,
            Self::V1_1 => SpirvVersion::V1_3,
            Self::V1_2 => SpirvVersion::V1_5,
            Self::V1_3 | Self::V1_4 => SpirvVersion::V1_6,
        }
    }
}

impl SpirvVersion {
    /// The oldest Vulkan that accepts this version without an extension.
    pub(crate) fn vulkan(self) -> VulkanVersion {
        match self {
            Self::V1_0 => VulkanVersion::V1_0,
            Self::V1_1 | Self::V1_2 | Self::V1_3 => VulkanVersion::V1_1,
            Self::V1_4 | Self::V1_5 => VulkanVersion::V1_2,
            Self::V1_6 => VulkanVersion::V1_3,
        }
    }

    /// The version as a module's header holds it.
    pub(crate) fn word(self) -> u32 {
        0x0001_0000 | (self as u32) << 8
    }
}

option_enum! {
    /// A compiler. They stand in order of preference.
    CompilerName {
        Shaderc = "shaderc",
        Glslang = "glslang",
        Glslc = "glslc",
        Slangc = "slangc",
        Naga = "naga",
    }
}

option_enum! {
    /// The rules by which a buffer lays out a struct.
    BlockLayout {
        Std140 = "std140",
        Std430 = "std430",
        Scalar = "scalar",
    }
}

option_enum! {
    /// The letter of an HLSL register.
    RegisterClass {
        ConstantBuffer = "b",
        ShaderResource = "t",
        Sampler = "s",
        UnorderedAccess = "u",
    }
}
