//! Asks a preprocessor which parts of a bundle its conditions and includes lead to.
//!
//! It gets the directives alone, with a marker for each part. So it expands no code, and nothing
//! that depends on the stage can make it fail.

use std::ops::Range;

use super::bundle::Bundle;
use super::tokens::{directives, leading_word};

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
        output
            .split(MARKER)
            .skip(1)
            .filter_map(|rest| self.parts.get(leading_word(rest).parse::<usize>().ok()?))
    }

    fn add(&mut self, file: usize, text: &str) -> String {
        let part = |bytes, is_directive| Part {
            file,
            bytes,
            is_directive,
        };
        let (mut outline, mut done) = (String::new(), 0);
        for directive in directives(text) {
            let line = directive.line.clone();
            self.mark(part(done..line.start, false), &mut outline);
            done = line.end;
            match directive.name() {
                "define" | "undef" => self.mark(part(line.clone(), true), &mut outline),
                "if" | "elif" => self.conditions.push(part(line.clone(), true)),
                "error" | "extension" | "line" | "pragma" => continue,
                _ => {}
            }
            outline += &text[line];
        }
        self.mark(part(done..text.len(), false), &mut outline);
        outline
    }

    fn mark(&mut self, part: Part, outline: &mut String) {
        if !part.bytes.is_empty() {
            *outline += &format!("{MARKER}{}\n", self.parts.len());
            self.parts.push(part);
        }
    }
}
