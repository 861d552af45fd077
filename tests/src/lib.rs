//! Compiles and runs the Rust snippets of the manual, and is another crate to the tests.

/// Generated types that the tests use from outside.
pub mod engine {
    spirv_inlay::shader! { path: "shaders/step.comp" }
}

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/blocks.md")]
    mod blocks {}
    #[doc = include_str!("../../docs/pipelines.md")]
    mod pipelines {}
    #[doc = include_str!("../../docs/reloading.md")]
    mod reloading {}
    #[doc = include_str!("../../docs/specialization.md")]
    mod specialization {}
    #[doc = include_str!("../../docs/types.md")]
    mod types {}
    #[doc = include_str!("../../docs/wgsl.md")]
    mod wgsl {}
}
