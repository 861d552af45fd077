//! The result of compiling one shader.

use std::path::PathBuf;

use crate::{Error, Language, Mention, Probed, Wgsl};

/// The answer to a [`Request`](crate::Request).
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
