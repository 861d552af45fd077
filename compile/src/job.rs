//! One shader, ready for a compiler, and what a compiler makes of it.

use crate::settings::Settings;
use crate::source::Sources;
use crate::source::bundle::Bundle;

pub(crate) struct Job {
    pub sources: Sources,
    pub bundle: Bundle,
    pub settings: Settings,
}

/// What the cache and the store keep.
pub(crate) struct Build {
    pub words: Vec<u32>,
    pub reference: Option<Vec<u32>>,
    /// The warnings as the compiler gave them. They are rendered anew each time, since an inline
    /// shader moves in its Rust file.
    pub log: String,
}
