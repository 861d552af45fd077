//! Finds the directives that decide which files a shader is made of.
//!
//! Conditions are not evaluated, since they may depend on the compiler: every branch counts.

use std::ops::Range;

use super::tokens::{Directive, Token, directives, is_word, tokens};
use crate::Language;

#[derive(Default)]
pub(crate) struct Directives {
    pub includes: Vec<Include>,
    /// `#version …`, if only comments come before it.
    pub version: Option<Range<usize>>,
    /// Whether a `#version` stands anywhere else.
    pub has_late_version: bool,
    /// The pragmas that this crate implements, which no compiler sees.
    pub pragmas: Vec<(Range<usize>, Pragma)>,
    /// The offset of the first `#include` whose name comes from a macro.
    pub computed_include: Option<usize>,
    /// The strings that may become such a name, without their quotes.
    pub macro_strings: Vec<Range<usize>>,
    /// The name in Slang's `module a;`.
    pub module: Option<Range<usize>>,
    /// The name in Slang's `implementing a;`.
    pub implementing: Option<Range<usize>>,
    /// Whether a `#line` makes the compiler's line numbers differ from the file's.
    pub has_line_directive: bool,
}

#[derive(PartialEq)]
pub(crate) enum Pragma {
    Once,
    /// `#pragma shader_stage`, with its argument.
    Stage(String),
}

pub(crate) struct Include {
    /// The whole `#include` directive, or the name in an import.
    pub span: Range<usize>,
    pub written: String,
    pub kind: IncludeKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IncludeKind {
    /// `#include "x"`
    Quoted,
    /// `#include <x>`
    Angled,
    /// Slang's `import a.b;`
    Module,
    /// Slang's `import "a/b";`
    ModuleFile,
}

impl IncludeKind {
    pub fn is_import(self) -> bool {
        matches!(self, Self::Module | Self::ModuleFile)
    }

    /// The paths that a name may stand for.
    pub fn spellings(self, written: &str) -> Vec<String> {
        match self {
            Self::Module => {
                let path = written.replace('.', "/") + ".slang";
                let hyphenated = path.replace('_', "-");
                if hyphenated == path {
                    vec![path]
                } else {
                    vec![path, hyphenated]
                }
            }
            Self::ModuleFile if !written.ends_with(".slang") => vec![format!("{written}.slang")],
            _ => vec![written.to_owned()],
        }
    }
}

/// Slang's keywords that a module's name follows.
const MODULE_KEYWORDS: [&str; 5] = ["import", "__import", "__include", "implementing", "module"];

impl Directives {
    /// `with_imports` adds what only slangc has.
    pub fn scan(text: &str, with_imports: bool) -> Self {
        let mut found = Self::default();
        for (index, directive) in directives(text).iter().enumerate() {
            // A pragma of ours may come before `#version`.
            let starts_file = !directive.follows_code && found.pragmas.len() == index;
            found.add_directive(text, directive, starts_file, with_imports);
        }
        if with_imports && MODULE_KEYWORDS.iter().any(|keyword| text.contains(keyword)) {
            found.add_imports(text);
            found.includes.sort_by_key(|include| include.span.start);
        }
        found
    }

    pub fn has_once(&self) -> bool {
        self.pragmas.iter().any(|(_, it)| *it == Pragma::Once)
    }

    fn add_directive(
        &mut self,
        text: &str,
        directive: &Directive<'_>,
        starts_file: bool,
        with_imports: bool,
    ) {
        let [hash, name, operands @ ..] = &directive.tokens[..] else {
            return;
        };
        let start = hash.offset;
        match name.text {
            "line" => self.has_line_directive = true,
            "version" if starts_file => {
                let number_and_profile = operands.iter().take(2).take_while(|it| it.is_word());
                self.version = Some(start..number_and_profile.last().unwrap_or(name).end());
            }
            "version" => self.has_late_version = true,
            "pragma" => {
                if let Some((pragma, len)) = pragma(operands) {
                    self.pragmas.push((start..operands[len - 1].end(), pragma));
                }
            }
            "include" => match operands.first().and_then(|first| path(text, first.offset)) {
                Some((written, kind, end)) => self.add_include(start..end, written, kind),
                None if with_imports => {
                    self.computed_include.get_or_insert(start);
                    self.macro_strings.extend(strings(operands));
                }
                None => {}
            },
            "define" if with_imports => self.macro_strings.extend(strings(operands)),
            _ => {}
        }
    }

    fn add_imports(&mut self, text: &str) {
        let mut tokens = tokens(text, Language::Slang).into_iter().peekable();
        while let Some(keyword) = tokens.find(|token| MODULE_KEYWORDS.contains(&token.text))
            && let Some(&Token { offset: start, .. }) = tokens.peek()
        {
            let (written, kind, end) = match path(text, start) {
                Some((written, IncludeKind::Quoted, end)) => {
                    (written, IncludeKind::ModuleFile, end)
                }
                _ => {
                    let name = text[start..]
                        .bytes()
                        .take_while(|&b| is_word(b) || b == b'.');
                    let end = start + name.count();
                    (&text[start..end], IncludeKind::Module, end)
                }
            };
            while tokens.next_if(|token| token.end() <= end).is_some() {}
            if !written.is_empty() && tokens.next_if(|token| token.text == ";").is_some() {
                match keyword.text {
                    "module" => _ = self.module.get_or_insert(start..end),
                    "implementing" => self.implementing = Some(start..end),
                    _ => self.add_include(start..end, written, kind),
                }
            }
        }
    }

    fn add_include(&mut self, span: Range<usize>, written: &str, kind: IncludeKind) {
        let written = written.to_owned();
        self.includes.push(Include {
            span,
            written,
            kind,
        });
    }
}

/// A pragma that this crate implements, and how many of the `operands` it has.
fn pragma(operands: &[Token<'_>]) -> Option<(Pragma, usize)> {
    match Vec::from_iter(operands.iter().map(|token| token.text))[..] {
        ["once", ..] => Some((Pragma::Once, 1)),
        ["shader_stage", "(", ")", ..] => Some((Pragma::Stage(String::new()), 3)),
        ["shader_stage", "(", stage, ")", ..] if operands[2].is_word() => {
            Some((Pragma::Stage(stage.to_owned()), 4))
        }
        _ => None,
    }
}

/// The `"path"` or `<path>` at `start`, and its end. Unlike a string, it has no escapes.
fn path(text: &str, start: usize) -> Option<(&str, IncludeKind, usize)> {
    let (kind, close) = match text.as_bytes()[start] {
        b'"' => (IncludeKind::Quoted, '"'),
        b'<' => (IncludeKind::Angled, '>'),
        _ => return None,
    };
    let rest = &text[start + 1..];
    let (written, after) = rest.split_at(rest.find([close, '\n'])?);
    after
        .starts_with(close)
        .then_some((written, kind, start + written.len() + 2))
}

fn strings(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    tokens.iter().filter_map(Token::inside_quotes).collect()
}

/// The insides of the strings in the value of a define.
pub(crate) fn strings_in_value(value: &str) -> Vec<Range<usize>> {
    strings(&tokens(value, Language::Slang))
}
