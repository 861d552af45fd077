//! What must hold before glslang's preprocessor runs. Which branches and includes count is its own
//! answer, to the bundle's outline.

use super::macros::Macros;
use super::tokens::{self, Token};
use super::{OverLimit, complexity};
use crate::Language;
use crate::backend::Failure;
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::source::outline::{Outline, Part};

impl OverLimit {
    fn in_bundle(self, bundle: &Bundle) -> Failure {
        let (name, text) = &bundle.0[self.location.file as usize];
        self.in_file(name, text)
    }
}

/// Checks that the macros are safe to expand. `preprocess` is given the bundle's outline.
pub(crate) fn check_macros(
    bundle: &Bundle,
    settings: &Settings,
    preprocess: impl FnOnce(&Bundle) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let outline = Outline::new(bundle);
    let defines = settings.define_lines();
    let mut in_any_branch = Macros::new(&defines);
    check_conditions(bundle, &outline, &mut in_any_branch, settings.language)
        .map_err(|over_limit| over_limit.in_bundle(bundle))?;
    // Most shaders end here, which spares them a run of the preprocessor.
    if !in_any_branch.may_grow {
        return Ok(());
    }
    let output = match preprocess(&outline.bundle) {
        Ok(output) => Some(output),
        Err(Failure::Rejected(_)) => None,
        Err(other) => return Err(other),
    };
    // The real run reports a faulty directive, but may reach any part first.
    let parts: Vec<&Part> = match &output {
        Some(output) => outline.reached(output).collect(),
        None => outline.parts.iter().collect(),
    };
    let mut macros = Macros::new(&defines);
    (parts.into_iter())
        .try_for_each(|part| macros.read(split(bundle, part)?))
        .map_err(|over_limit| over_limit.in_bundle(bundle))
}

/// Checks that the conditions are safe to evaluate. No branch is known yet, so all of them count.
fn check_conditions<'a>(
    bundle: &'a Bundle,
    outline: &Outline,
    macros: &mut Macros<'a>,
    language: Language,
) -> Result<(), OverLimit> {
    for part in outline.parts.iter().filter(|part| part.is_directive) {
        if let [_, keyword, definition @ ..] = &*split(bundle, part)?
            && keyword.text == "define"
        {
            macros.define(definition);
        }
    }
    for condition in &outline.conditions {
        let mut is_tested = false;
        let mut tokens = split(bundle, condition)?.split_off(2);
        // The operand of `defined` is not expanded.
        tokens.retain(|it| {
            !it.is_identifier() || !std::mem::replace(&mut is_tested, it.text == "defined")
        });
        complexity::measure(&macros.expand(tokens, 0)?, language)?;
    }
    Ok(())
}

fn split<'a>(bundle: &'a Bundle, part: &Part) -> Result<Vec<Token<'a>>, OverLimit> {
    tokens::split(
        &bundle.0[part.file].1,
        crate::Language::Glsl,
        part.file,
        part.bytes.clone(),
    )
}
