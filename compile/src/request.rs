//! The input for compiling one shader.

use std::path::PathBuf;

use crate::{
    BlockLayout, CompilerName, Language, Optimize, RegisterClass, SpirvVersion, Stage,
    VulkanVersion,
};

/// The value of a define that is `false`. `#if` takes the word for 0, and GLSL's `if` takes no number.
pub const FALSE: &str = "(1==0)";

/// One shader and its options.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "reload", derive(serde::Serialize, serde::Deserialize))]
pub struct Request {
    /// Where the shader is.
    pub source: Source,
    /// The Rust file that holds the macro, as an absolute path. Editors may not know it.
    pub invoking_file: Option<PathBuf>,
    /// The variable that `root_path_env` names, and its folder: the only base for the source's
    /// path.
    pub root: Option<(String, PathBuf)>,
    /// The stage, where the file does not say.
    pub stage: Option<Stage>,
    /// The language, where the file's name does not say.
    pub language: Option<Language>,
    /// The HLSL or Slang function to compile.
    pub entry: Option<String>,
    /// Folders to search for includes, as the user wrote them.
    pub include_dirs: Vec<String>,
    /// WESL's packages, each with its folder as the user wrote it.
    pub packages: Vec<(String, String)>,
    /// Preprocessor macros. One without a value is `1`.
    pub defines: Vec<(String, Option<String>)>,
    /// The Vulkan version to compile for.
    pub vulkan_version: Option<VulkanVersion>,
    /// The SPIR-V version to produce.
    pub spirv_version: Option<SpirvVersion>,
    /// What to optimize for.
    pub optimize: Option<Optimize>,
    /// Whether to embed the source and its line numbers.
    pub debug: bool,
    /// The only compiler to use.
    pub compiler: Option<CompilerName>,
    /// What to add to the numbers of HLSL's registers.
    pub register_shift: Vec<(RegisterClass, u32)>,
    /// The names of constants and enums to ask for, or patterns with `*`.
    pub constants: Vec<String>,
    /// The structs to lay out.
    pub structs: Vec<(String, BlockLayout)>,
}

impl Request {
    /// A request with every option at its default.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            invoking_file: None,
            root: None,
            stage: None,
            language: None,
            entry: None,
            include_dirs: Vec::new(),
            packages: Vec::new(),
            defines: Vec::new(),
            vulkan_version: None,
            spirv_version: None,
            optimize: None,
            debug: false,
            compiler: None,
            register_shift: Vec::new(),
            constants: Vec::new(),
            structs: Vec::new(),
        }
    }
}

/// Where a shader is.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "reload", derive(serde::Serialize, serde::Deserialize))]
pub enum Source {
    /// `path:`, as written: source, assembly or a binary.
    Path(String),
    /// `bytes:`, as written: a binary.
    Bytes(String),
    /// `header:`, as written: source without an entry point.
    Header(String),
    /// `src:`.
    Inline {
        /// The source.
        text: String,
        /// For each line of the text, the line and column of the Rust file at which it starts,
        /// both counted from 1. Empty if unknown.
        lines: Vec<(u32, u32)>,
    },
}
