//! The shaders and headers that export constants or structs, wherever their `shader!` stands.
//!
//! Rust may pass `common::consts::FLAG` to any shader that includes the same file. So a save that
//! changes it must be refused for those shaders too, though their own recipes never mention it.

use alloc::string::String;
use alloc::vec::Vec;
use spirv_inlay_codegen::reload::{Recipe, Relied, content_hash, in_parallel};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

/// A recipe, which generated code registers.
#[doc(hidden)]
pub struct Exporter(pub &'static str);

inventory::collect!(Exporter);

static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let texts = inventory::iter::<Exporter>
        .into_iter()
        .map(|exporter| exporter.0);
    texts.filter_map(Recipe::parse).collect()
});

/// An exporter that no longer gives what Rust was compiled with.
pub(super) struct Broken {
    /// Its files that differ from the build's, as canonical paths.
    edited: Vec<PathBuf>,
    /// All that could mend it.
    pub files: Vec<PathBuf>,
    pub error: String,
}

impl Broken {
    pub fn concerns(&self, files: &[PathBuf]) -> bool {
        canonical(files).any(|file| self.edited.contains(&file))
    }
}

/// Compiles those that have an edited file among `files`.
pub(super) fn check<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<Broken> {
    let mut concerned = Vec::new();
    let files = Vec::from_iter(canonical(files));
    for recipe in RECIPES.iter() {
        let edited = recipe
            .files
            .iter()
            .filter(|(path, built)| content_hash(path) != *built);
        let edited: Vec<PathBuf> = canonical(edited.map(|(path, _)| path)).collect();
        if edited.iter().any(|file| files.contains(file)) {
            concerned.push((recipe, edited));
        }
    }
    let attempts = in_parallel(&concerned, |(recipe, _)| recipe.attempt(Relied::Exports));
    let results = concerned.into_iter().zip(attempts);
    results
        .filter_map(|((_, edited), attempt)| {
            Some(Broken {
                edited,
                error: attempt.result.err()?,
                files: attempt.files,
            })
        })
        .collect()
}

fn canonical<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> impl Iterator<Item = PathBuf> {
    paths
        .into_iter()
        .filter_map(|path| fs::canonicalize(path).ok())
}
