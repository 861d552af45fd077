//! The macro's side of hot reloading, and the same steps again in the running program.
//!
//! `shader!` embeds a *recipe*: the shader's options and files, and the *facts* about it that the
//! generated Rust relies on. A reload compiles by the recipe, and compares the facts.

mod entries;
mod facts;
mod recipe;
mod verdict;

pub use crate::cache::content_hash;
pub use crate::varyings::PayloadDigest;
pub use entries::{Entry, Push, Used, Variable};
pub use recipe::Recipe;
pub(crate) use recipe::with_recipes;
pub use spirv_inlay_compile::in_parallel;

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use crate::group::{Group, Modules};
use crate::load::{Member, compile_up_to};
use crate::options::{CompileOptions, RustOptions};
use crate::plan::{self, Plan};
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::{Given, Token};
use crate::variants::distinct;

/// One compile of a shader's files as they are now.
pub struct Attempt {
    /// The files whose change may change the result. Some may not exist.
    pub files: Vec<PathBuf>,
    /// One for each variant, or else one. The error is the text for the user.
    pub result: Result<Vec<Reloaded>, String>,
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

impl Recipe {
    /// Compiles every variant of the shader, and refuses them unless the facts that are `relied` on
    /// still hold.
    pub fn attempt(&self, relied: Relied) -> Attempt {
        let options = CompileOptions {
            source: Some(given(&self.request)),
            strip: Some(self.strips),
            consts: self.request.constants.iter().map(given).collect(),
            structs: self.request.structs.iter().map(given).collect(),
            variants: self.variants.clone().map(Rc::new),
            ..CompileOptions::default()
        };
        let mut members = [Member {
            options,
            request: self.request.clone(),
            outcomes: Vec::new(),
        }];
        compile_up_to(usize::MAX, &mut members, &self.environment());
        Attempt {
            files: distinct(members[0].files().cloned()).0,
            result: self.judge(&members[0], relied),
        }
    }

    fn judge(&self, member: &Member, relied: Relied) -> Result<Vec<Reloaded>, String> {
        let mut report = Report::new();
        for (token, message, note) in member.compile_errors() {
            report.error(token, message + &note);
        }
        let shader = member.load(&mut HashSet::new(), &mut report);
        let planned = shader.and_then(|shader| Some((plan_alone(&shader, &mut report)?, shader)));
        let (plan, shader) = planned.ok_or_else(|| paragraphs(report.messages()))?;
        verdict::compare(
            &self.facts,
            &facts::of(&shader, &plan),
            relied,
            &shader.label,
        )?;
        let reloaded = |words: &[u32], wgsl_text: String, entry_points| Reloaded {
            words: words.to_vec(),
            wgsl_text,
            entries: entries::describe(&shader, entry_points, &plan),
        };
        Ok(match &shader.variants {
            Some(merged) => (merged.each.iter())
                .map(|it| reloaded(&it.words, it.text.clone(), &it.entry_points))
                .collect(),
            None => {
                let text = shader.wgsl.as_ref().map(crate::wgsl::marked_text);
                vec![reloaded(
                    &shader.words,
                    text.unwrap_or_default(),
                    &shader.interface.entry_points,
                )]
            }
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
