//! The input and the output of a compiler, for one shader.

use std::sync::Arc;

use crate::settings::Settings;
use crate::source::Sources;
use crate::source::bundle::Bundle;

#[derive(Clone)]
pub(crate) struct Job {
    /// For messages: the file's name, or "the inline shader".
    pub label: String,
    pub sources: Arc<Sources>,
    pub bundle: Bundle,
    pub settings: Settings,
}

/// A compiler's output, as the cache and committed SPIR-V keep it.
#[derive(Default)]
pub(crate) struct Build {
    pub words: Vec<u32>,
    pub reference: Option<Vec<u32>>,
    /// The warnings as the compiler gave them. They are rendered anew each time, since an inline
    /// shader moves in its Rust file.
    pub log: String,
}
