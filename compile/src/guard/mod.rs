//! Refuses GLSL and HLSL that would make a linked glslang overflow its stack or run without end.
//!
//! It runs inside rustc, where it cannot be stopped and a crash ends the build. So its parser gets
//! only code whose preprocessed text has been measured, and its preprocessor only macros whose size
//! has been estimated. Which branches and includes count is always the preprocessor's answer.

mod complexity;
mod macros;
mod tokens;

use crate::Error;
use crate::compilers::Failure;
use crate::diagnostics::log::Position;
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::source::outline::{Outline, Part};
use macros::Macros;
use tokens::{Location, Token};

/// A limit that the source exceeds, and the location at which it does.
struct OverLimit {
    location: Location,
    error: Error,
}

impl OverLimit {
    fn new(location: Location, message: String, help: &str) -> Self {
        let error = Error::new(message).help(help);
        Self { location, error }
    }

    /// `text` is the file called `name`, which may have `#line` directives.
    fn in_file(self, name: &str, text: &str) -> Failure {
        let (mut file, mut line) = (name, 1_u32);
        let before = &text[..self.location.offset as usize];
        for text in before.split_inclusive('\n').filter(|it| it.ends_with('\n')) {
            let mut words = text.split_whitespace();
            line = line.saturating_add(1);
            if words.next() == Some("#line") {
                line = words.next().and_then(|it| it.parse().ok()).unwrap_or(line);
                file = text.split('"').nth(1).unwrap_or(file);
            }
        }
        let (file, column) = (file.to_owned(), None);
        Failure::AtLine(Position { file, line, column }, self.error)
    }

    fn in_bundle(self, bundle: &Bundle) -> Failure {
        let (name, text) = &bundle.0[self.location.file as usize];
        self.in_file(name, text)
    }
}

/// Measures the preprocessor's output for the file called `name`.
pub(crate) fn check_code(name: &str, preprocessed: &str) -> Result<(), Failure> {
    // The directives that remain are no code. Blanks keep the offsets.
    let code: String = (preprocessed.split_inclusive('\n'))
        .map(|line| match line.starts_with('#') {
            true => " ".repeat(line.len()),
            false => line.to_owned(),
        })
        .collect();
    tokens::split(&code, 0, 0..code.len())
        .and_then(|tokens| complexity::measure(&tokens))
        .map_err(|over_limit| over_limit.in_file(name, preprocessed))
}

/// Checks that the macros are safe to expand. `preprocess` is given the bundle's outline.
pub(crate) fn check_macros(
    bundle: &Bundle,
    settings: &Settings,
    preprocess: impl FnOnce(&Bundle) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let outline = Outline::new(bundle);
    check_conditions(bundle, &outline, settings)?;
    if settings.defines.is_empty() && !outline.parts.iter().any(|part| part.is_directive) {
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
    let defines = settings.define_lines();
    let mut macros = Macros::new(&defines);
    (parts.into_iter())
        .try_for_each(|part| macros.read(split(bundle, part)?))
        .map_err(|over_limit| over_limit.in_bundle(bundle))
}

/// Checks that the conditions are safe to evaluate. No branch is known yet, so all of them count.
fn check_conditions(
    bundle: &Bundle,
    outline: &Outline,
    settings: &Settings,
) -> Result<(), Failure> {
    let defines = settings.define_lines();
    let mut macros = Macros::new(&defines);
    let mut check = || {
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
            complexity::measure(&macros.expand(tokens, 0)?)?;
        }
        Ok(())
    };
    check().map_err(|over_limit: OverLimit| over_limit.in_bundle(bundle))
}

fn split<'a>(bundle: &'a Bundle, part: &Part) -> Result<Vec<Token<'a>>, OverLimit> {
    tokens::split(&bundle.0[part.file].1, part.file, part.bytes.clone())
}
