//! Everything that depends on a shader's source language.

use spirv_inlay_compile::Language;
use spirv_inlay_reflect::{Interface, Producer, Scalar, SourceLanguage};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// GLSL, compiled by glslang.
    Glsl,
    /// HLSL or Slang.
    Hlsl,
    Wgsl,
    /// rust-gpu, or a module that does not say. Its matrices and types are read as GLSL's.
    Other,
}

impl Dialect {
    /// `None` if the module contradicts the `given` language.
    pub fn of(given: Option<Language>, interface: &Interface) -> Option<Self> {
        let says_hlsl = matches!(
            interface.language,
            SourceLanguage::Hlsl | SourceLanguage::Slang
        ) || matches!(interface.producer, Producer::Dxc | Producer::Slang);
        let says_glsl = !says_hlsl && interface.language == SourceLanguage::Glsl;
        let is_glsl = says_glsl || given == Some(Language::Glsl);
        let is_hlsl = says_hlsl || matches!(given, Some(Language::Hlsl | Language::Slang));
        match (is_glsl, is_hlsl) {
            (false, false) if given == Some(Language::Wgsl) => Some(Self::Wgsl),
            (_, true) if given == Some(Language::Wgsl) => None,
            (true, true) => None,
            (false, true) => Some(Self::Hlsl),
            (true, false) if interface.producer == Producer::Glslang => Some(Self::Glsl),
            _ => Some(Self::Other),
        }
    }

    /// Whether a row in the source is a column in SPIR-V.
    pub fn transposes_matrices(self) -> bool {
        self == Self::Hlsl
    }

    /// Whether the compiler adds wrapper structs, and prefixes and suffixes to the source's names.
    pub fn mangles_names(self) -> bool {
        self != Self::Glsl
    }

    /// `vec3`, `float3` or `vec3<f32>`; a scalar if `len` is 1.
    pub fn vector(self, scalar: Scalar, len: u32) -> String {
        match glsl_prefix(scalar) {
            _ if self == Self::Wgsl && len == 1 => wgsl_name(scalar),
            _ if self == Self::Wgsl => format!("vec{len}<{}>", wgsl_name(scalar)),
            _ if len == 1 => scalar.name().to_owned(),
            Some(prefix) if self != Self::Hlsl => format!("{prefix}vec{len}"),
            _ => format!("{scalar}{len}"),
        }
    }

    /// `mat3x2` or `float2x3`. Rows and columns are those of the source.
    pub fn matrix(self, scalar: Scalar, rows: u32, cols: u32) -> String {
        match glsl_prefix(scalar).filter(|_| self != Self::Hlsl) {
            _ if self == Self::Wgsl => format!("mat{cols}x{rows}<{}>", wgsl_name(scalar)),
            Some(prefix) if rows == cols => format!("{prefix}mat{cols}"),
            Some(prefix) => format!("{prefix}mat{cols}x{rows}"),
            None => format!("{scalar}{rows}x{cols}"),
        }
    }
}

fn wgsl_name(scalar: Scalar) -> String {
    let bits = 8 * scalar.size();
    match scalar {
        Scalar::Bool => "bool".to_owned(),
        _ if scalar.is_float() => format!("f{bits}"),
        _ if scalar.is_signed() => format!("i{bits}"),
        _ => format!("u{bits}"),
    }
}

fn glsl_prefix(scalar: Scalar) -> Option<&'static str> {
    Some(match scalar {
        Scalar::Bool => "b",
        Scalar::F16 => "f16",
        Scalar::F32 => "",
        Scalar::F64 => "d",
        Scalar::I8 => "i8",
        Scalar::U8 => "u8",
        Scalar::I16 => "i16",
        Scalar::U16 => "u16",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        _ => return None,
    })
}
