//! Refuses source that would make a linked compiler overflow its stack or run without end.
//!
//! It runs inside rustc, where it cannot be stopped and a crash ends the build. So a parser gets
//! only code whose preprocessed text has been measured, and a preprocessor only macros whose size
//! has been estimated.

mod complexity;
#[cfg(any(built_in_glslang, feature = "shaderc"))]
mod macros;
#[cfg(any(built_in_glslang, feature = "shaderc"))]
mod preprocessor;
mod tokens;

use crate::backend::Failure;
use crate::log::Position;
use crate::{Error, Language};
#[cfg(any(built_in_glslang, feature = "shaderc"))]
pub(crate) use preprocessor::check_macros;
use tokens::Location;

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
}

/// Measures the preprocessor's output for the file called `name`.
pub(crate) fn check_code(
    name: &str,
    preprocessed: &str,
    language: Language,
) -> Result<(), Failure> {
    // The directives that remain are no code. Blanks keep the offsets.
    let code: String = (preprocessed.split_inclusive('\n'))
        .map(|line| match line.starts_with('#') {
            true => " ".repeat(line.len()),
            false => line.to_owned(),
        })
        .collect();
    tokens::split(&code, language, 0, 0..code.len())
        .and_then(|tokens| complexity::measure(&tokens, language))
        .map_err(|over_limit| over_limit.in_file(name, preprocessed))
}
