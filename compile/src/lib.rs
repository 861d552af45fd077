//! Internal to spirv-inlay: turns shader source into SPIR-V. Its API may change in any release.
//!
//! This crate, not the compiler, finds and decodes a shader's files. Every compiler gets the same
//! clean copies and can see nothing else, so the files to track, the cache key and the record of
//! committed SPIR-V are all known without running one.
//!
//! ```text
//! Request ─► source ─► job ─┬─► store ───────────────────────┬─► Compiled
//!                           └─► cache ─► build ─► compilers ─┘   or diagnostics
//! ```
//!
//! `consts:`, `structs:` and `header:` are a second job on the same path, which `probe` compiles.

mod asked;
mod backend;
mod binary;
mod build;
mod cache;
mod compilers;
mod diagnostics;
mod disk;
mod environment;
mod error;
#[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
// Without glslang, what serves only its macros is not used.
#[cfg_attr(not(any(built_in_glslang, feature = "shaderc")), allow(dead_code))]
mod guard;
mod hash;
mod job;
pub mod limits;
mod log;
mod options;
mod outcome;
mod parallel;
mod paths;
mod pipeline;
mod probe;
mod request;
mod settings;
mod source;
mod spelling;
mod store;
#[cfg(feature = "wesl")]
mod wesl;
mod wgsl;

pub use asked::{Candidate, Probed};
pub use cache::CacheEntry;
pub use environment::Environment;
pub use error::{Blame, Error};
pub use options::{
    BlockLayout, CompilerName, Language, Optimize, RegisterClass, SpirvVersion, Stage,
    VulkanVersion,
};
pub use outcome::{Compiled, Outcome};
pub use parallel::in_parallel;
pub use pipeline::{compile, compile_all, label};
pub use request::{FALSE, Request, Source};
pub use source::mentions::Mention;
pub use spelling::{quoted_list, suggestion};
pub use wgsl::{Override, OverrideDefault, Trait, Wgsl};
