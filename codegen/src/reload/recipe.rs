//! A recipe as JSON: one string literal costs rustc far less than the same data as items. Only the
//! release that wrote it reads it.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use spirv_inlay_compile::{Environment, Request};

use super::facts::{self, Fact};
use super::{content_hash, plan_alone};
use crate::Host;
use crate::load::Member;
use crate::report::Report;
use crate::shader::Shader;
use crate::variants::{Family, distinct};

/// The variables of the build that decide where files are, and which compiler runs.
const VARIABLES: [&str; 7] = [
    "CARGO_MANIFEST_DIR",
    "OUT_DIR",
    "PATH",
    "VULKAN_SDK",
    "INLAY_COMPILER",
    "INLAY_GLSLC",
    "INLAY_SLANGC",
];

/// How to compile a shader as its `shader!` did, and what must stay true of it.
#[derive(Serialize, Deserialize)]
pub struct Recipe {
    pub(super) request: Request,
    pub(super) strips: bool,
    pub(super) variants: Option<Family>,
    /// Each with its [`content_hash`] at the time of the build. The main file is the first.
    pub files: Vec<(PathBuf, Option<u64>)>,
    current_dir: PathBuf,
    variables: BTreeMap<String, String>,
    pub(super) facts: Vec<Fact>,
}

/// Gives each shader its recipe, if the runtime crate can reload.
pub(crate) fn with_recipes(
    mut shaders: Vec<Shader>,
    members: &[Member],
    host: &Host,
) -> Vec<Shader> {
    if !host.features.contains(&"reload") {
        return shaders;
    }
    let variable = |name: &&str| {
        let value = (host.variable)(name)?;
        Some(((*name).to_owned(), value.display().to_string()))
    };
    for (shader, member) in shaders.iter_mut().zip(members) {
        // Planning the shader's group reports its error.
        let Some(plan) = plan_alone(shader, &mut Report::new()) else {
            continue;
        };
        let files = distinct(member.files()).0.into_iter();
        let recipe = Recipe {
            request: member.request.clone(),
            strips: member.options.strip == Some(true),
            variants: member.options.variants.as_deref().cloned(),
            files: files
                .map(|file| (file.clone(), content_hash(file)))
                .collect(),
            current_dir: host.environment.current_dir().to_owned(),
            variables: VARIABLES.iter().filter_map(variable).collect(),
            facts: facts::of(shader, &plan),
        };
        // This fails only for a path that is not Unicode, which cannot be watched.
        shader.recipe = serde_json::to_string(&recipe).ok();
    }
    shaders
}

impl Recipe {
    /// `None` if `shader!` did not write the `text`.
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub(super) fn environment(&self) -> Environment {
        let variable = |name: &str| match name {
            // The build's cache is cargo's to manage, and may be gone.
            "INLAY_CACHE" => Some("off".into()),
            "TMPDIR" => Some(env::temp_dir().into()),
            _ => self.variables.get(name).map(OsString::from),
        };
        Environment::read(&variable, self.current_dir.clone(), [])
    }
}
