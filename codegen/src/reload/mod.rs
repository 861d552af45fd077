//! The macro's side of hot reloading, and the same steps again in the running program.
//!
//! `shader!` embeds a *recipe*: the shader's options and files, and the *facts* about it that the
//! generated Rust relies on. A reload compiles by the recipe, and compares the facts.

mod entries;
mod facts;
mod recipe;
mod verdict;

pub use crate::varyings::PayloadDigest;
pub use entries::{Entry, Push, Used, Variable};
pub use recipe::Recipe;
pub(crate) use recipe::with_recipes;
pub use spirv_inlay_compile::in_parallel;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use spirv_inlay_compile::{Compiled, compile};

use crate::group::{Group, Modules};
use crate::load::load;
use crate::options::{CompileOptions, RustOptions};
use crate::plan::{self, Plan};
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::{Given, Token};

/// One compile of a shader's files as they are now.
pub struct Attempt {
    /// The files whose change may change the result. Some may not exist.
    pub files: Vec<PathBuf>,
    /// The error is the text for the user.
    pub result: Result<Reloaded, String>,
}

/// A module for which the generated Rust is still right.
pub struct Reloaded {
    /// As a rebuild would embed them.
    pub words: Vec<u32>,
    /// For WGSL, the text as a rebuild would embed it. Else empty.
    pub wgsl_text: String,
    /// Its entry points.
    pub entries: Vec<Entry>,
}

/// Which facts about a shader must hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Relied {
    /// All of them.
    Everything,
    /// Its constants and structs, which Rust may pass to other shaders.
    Exports,
}

/// Tells one content of a file from another. `None` if there is no file to read.
pub fn content_hash(path: &Path) -> Option<u64> {
    // A pipe might never end.
    path.is_file()
        .then(|| fs::read(path).ok())
        .flatten()
        .map(plan::hash)
}

impl Recipe {
    /// Compiles the shader, and refuses it unless the facts that are `relied` on still hold.
    pub fn attempt(&self, relied: Relied) -> Attempt {
        let outcome = compile(&self.request, &self.environment());
        let compiled = outcome.result.map_err(|errors| paragraphs(errors.iter()));
        Attempt {
            files: [outcome.files, outcome.missing].concat(),
            result: compiled.and_then(|compiled| self.judge(compiled, relied)),
        }
    }

    fn judge(&self, compiled: Compiled, relied: Relied) -> Result<Reloaded, String> {
        let options = CompileOptions {
            source: Some(given(&self.request)),
            strip: Some(self.strips),
            consts: self.request.constants.iter().map(given).collect(),
            structs: self.request.structs.iter().map(given).collect(),
            ..CompileOptions::default()
        };
        let mut report = Report::new();
        let shader = load(&compiled, &options, &mut HashSet::new(), &mut report)?;
        let plan = report
            .gate()
            .and_then(|()| plan_alone(&shader, &mut report));
        let plan = plan.ok_or_else(|| paragraphs(report.messages()))?;
        verdict::compare(
            &self.facts,
            &facts::of(&shader, &plan),
            relied,
            &shader.label,
        )?;
        Ok(Reloaded {
            entries: entries::describe(&shader, &plan),
            wgsl_text: shader
                .wgsl
                .as_ref()
                .map(crate::wgsl::marked_text)
                .unwrap_or_default(),
            words: shader.words,
        })
    }
}

/// The plan that facts come from. It depends on no other shader, and on no option for the Rust side.
fn plan_alone(shader: &Shader, report: &mut Report<Token>) -> Option<Plan> {
    // This lets a buffer pass that can have no struct. Its facts then say so.
    let options = RustOptions {
        generate_structs: Some(false),
        ..RustOptions::default()
    };
    plan::plan(&Group::new(vec![shader], Modules::None, options), report)
}

fn given<T: Clone>(value: &T) -> Given<T> {
    Given {
        value: value.clone(),
        token: Token::default(),
    }
}

fn paragraphs(messages: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(messages.map(|message| message.to_string())).join("\n\n")
}
