//! Asks a preprocessor which parts of a bundle its conditions and includes lead to.
//!
//! It gets the directives alone, with a marker for each part. So it expands no code, and nothing
//! that depends on the stage can make it fail.

use std::ops::Range;

use super::bundle::Bundle;
use super::scan::{skip_blanks, skip_token, skip_word};

const MARKER: &str = "inlay_part_";

/// Whole lines of a bundle's file.
pub(crate) struct Part {
    pub file: usize,
    pub bytes: Range<usize>,
    pub is_directive: bool,
}

#[derive(Default)]
pub(crate) struct Outline {
    /// What the preprocessor gets.
    pub bundle: Bundle,
    /// The `#if` and `#elif` lines of all branches.
    pub conditions: Vec<Part>,
    /// Each `#define`, each `#undef`, and the code between directives, of all branches.
    pub parts: Vec<Part>,
}

impl Outline {
    pub fn new(bundle: &Bundle) -> Self {
        let mut outline = Self::default();
        for (file, (name, text)) in bundle.0.iter().enumerate() {
            let text = outline.add(file, text);
            outline.bundle.0.push((name.clone(), text));
        }
        outline
    }

    /// The parts that the preprocessor's `output` shows, in order and with repeats.
    pub fn reached<'a>(&'a self, output: &'a str) -> impl Iterator<Item = &'a Part> {
        output.split(MARKER).skip(1).filter_map(|rest| {
            let number = &rest[..skip_word(rest.as_bytes(), 0)];
            self.parts.get(number.parse::<usize>().ok()?)
        })
    }

    fn add(&mut self, file: usize, text: &str) -> String {
        let mut outline = String::new();
        let (mut start, mut follows_code) = (0, false);
        while start < text.len() {
            let (directive, end) = line(text, start);
            let part = Part {
                file,
                bytes: start..end,
                is_directive: directive.is_some(),
            };
            match (directive, self.parts.last_mut()) {
                (None, Some(code)) if follows_code => code.bytes.end = end,
                (None | Some("define" | "undef"), _) => {
                    outline += &format!("{MARKER}{}\n", self.parts.len());
                    self.parts.push(part);
                }
                (Some("if" | "elif"), _) => self.conditions.push(part),
                _ => {}
            }
            if directive.is_some_and(|it| !matches!(it, "error" | "extension" | "line" | "pragma"))
            {
                outline += &text[start..end];
            }
            (start, follows_code) = (end, directive.is_none());
        }
        outline
    }
}

/// The name of the directive that the line at `start` holds, if any, and the line's end.
fn line(text: &str, start: usize) -> (Option<&str>, usize) {
    let bytes = text.as_bytes();
    let mut at = skip_blanks(bytes, start);
    let directive = (bytes.get(at) == Some(&b'#')).then(|| {
        let name = skip_blanks(bytes, at + 1);
        &text[name..skip_word(bytes, name)]
    });
    while at < bytes.len() && bytes[at] != b'\n' {
        at = skip_token(bytes, at);
    }
    (directive, bytes.len().min(at + 1))
}
