//! Compiles and runs the Rust snippets of the manual.

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/guide.md")]
    mod guide {}
    #[doc = include_str!("../../docs/specialization.md")]
    mod specialization {}
    #[doc = include_str!("../../docs/types.md")]
    mod types {}
}
