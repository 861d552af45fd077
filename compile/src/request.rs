//! The input and the result of compiling one shader.

use std::path::PathBuf;

use crate::{
    BlockLayout, CompilerName, Error, Language, Optimize, RegisterClass, SpirvVersion, Stage,
    VulkanVersion, Wgsl,
};

/// One shader and its options.
#[derive(Clone, Debug)]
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

/// The answer to a [`Request`].
#[derive(Debug)]
pub struct Outcome {
    /// The files whose change must rebuild the crate, also on failure. They exist, and their paths
    /// are absolute.
    pub files: Vec<PathBuf>,
    /// Where a file was looked for in vain. One that appears there may change the result.
    pub missing: Vec<PathBuf>,
    /// The module, or at least one error.
    pub result: Result<Compiled, Vec<Error>>,
}

/// A compiled shader.
#[derive(Clone, Debug, Hash)]
pub struct Compiled {
    /// The SPIR-V module to embed, in the host's byte order.
    pub words: Vec<u32>,
    /// The reference build, where the module lacks something: it has neither `optimize` nor `debug`,
    /// and has the parameters that nothing reads. Names and structs come from it.
    pub reference: Option<Vec<u32>>,
    /// The language of the source. For a binary or assembly, the value of `lang:`.
    pub language: Option<Language>,
    /// For messages and docs: the file's name, or "the inline shader".
    pub label: String,
    /// The compiler's warnings, rendered like errors.
    pub warnings: Vec<String>,
    /// For a header, or a request with constants or structs. A header's `words` are those of this.
    pub probed: Option<Probed>,
    /// For each of the request's defines.
    pub mentions: Vec<Mention>,
    /// The names that seem to have a `register(…)` for their binding, in any branch.
    pub in_registers: Vec<String>,
    /// For WGSL source.
    pub wgsl: Option<Wgsl>,
}

/// How source refers to a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mention {
    /// Not at all, or only in comments.
    Never,
    /// Only to ask whether it is defined.
    OnlyTested,
    /// Its value may matter.
    Used,
}

/// A compiler's answers about constants and structs.
#[derive(Clone, Debug, Hash)]
pub struct Probed {
    /// A module with a `DebugPrintf` for each constant, and a buffer for each struct.
    pub words: Vec<u32>,
    /// The names that were asked for. The module lacks those that the compiler refused.
    pub candidates: Vec<Candidate>,
    /// The names that follow `struct` in the source.
    pub declared_structs: Vec<String>,
}

impl Probed {
    /// The format string of a constant's `DebugPrintf` is this, and then its name.
    pub const CONSTANT: &str = "inlay constant ";

    /// The buffer whose only member is an array of the request's struct with this index.
    pub fn struct_variable(index: usize) -> String {
        format!("inlay_struct_{index}")
    }
}

/// A name that may be a constant.
#[derive(Clone, Debug, Hash)]
pub struct Candidate {
    /// The index of the name or pattern in the request.
    pub item: usize,
    /// As the shader spells it. An enum's case is `Tonemap::Reinhard`.
    pub name: String,
    /// The request has this very name.
    pub is_listed: bool,
    /// Where it is declared, in any branch of an `#if`.
    pub places: Vec<String>,
}
