//! Finds the directives that decide which files a shader is made of.
//!
//! Conditions are not evaluated, since they may depend on the compiler: every branch counts.
//! This runs on each `cargo check`, unoptimized, hence the plain loops over bytes.

use std::ops::Range;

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

impl Directives {
    pub fn has_once(&self) -> bool {
        self.pragmas.iter().any(|(_, it)| *it == Pragma::Once)
    }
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

/// `text` must end in a line feed. `with_imports` adds what only slangc has.
pub(crate) fn scan(text: &str, with_imports: bool) -> Directives {
    let mut scanner = Scanner {
        text,
        with_imports,
        found: Directives::default(),
    };
    let bytes = text.as_bytes();
    let end = bytes.len();
    let (mut at, mut starts_line, mut starts_file) = (0, true, true);
    while at < end {
        let mut next = at + 1;
        match bytes[at] {
            b'\n' => starts_line = true,
            b' ' | b'\t' | 0x0B | 0x0C => {}
            b'\\' if bytes[next] == b'\n' => next += 1,
            b'/' if matches!(bytes[next], b'/' | b'*') => next = skip_comment(bytes, at),
            byte => {
                match byte {
                    b'#' if starts_line => next = scanner.directive(at, starts_file),
                    b'"' => next = skip_string(bytes, at),
                    _ if with_imports && is_word(byte) => next = scanner.import(at),
                    _ => {}
                }
                starts_line = false;
                // A pragma of ours may come before `#version`.
                starts_file &=
                    matches!(&scanner.found.pragmas[..], [.., (span, _)] if span.end == next);
            }
        }
        at = next;
    }
    scanner.found
}

struct Scanner<'a> {
    text: &'a str,
    with_imports: bool,
    found: Directives,
}

impl<'a> Scanner<'a> {
    /// Records the directive whose `#` is at `start`, and returns the offset to resume at.
    fn directive(&mut self, start: usize, starts_file: bool) -> usize {
        let (name, after) = self.word(start + 1);
        match name {
            "line" => self.found.has_line_directive = true,
            "version" if starts_file => {
                let (_, after_number) = self.word(after);
                let (profile, after_profile) = self.word(after_number);
                let end = if profile.is_empty() {
                    after_number
                } else {
                    after_profile
                };
                self.found.version = Some(start..end);
            }
            "version" => self.found.has_late_version = true,
            "pragma" => {
                if let Some((pragma, end)) = self.pragma(after) {
                    self.found.pragmas.push((start..end, pragma));
                    return end;
                }
            }
            "include" => {
                if let Some((written, kind, end)) = self.path(self.skip_blanks(after)) {
                    self.add(start..end, written, kind);
                    return end;
                }
                if self.with_imports {
                    self.found.computed_include.get_or_insert(start);
                    self.found
                        .macro_strings
                        .extend(strings_in_line(self.text, after));
                }
            }
            "define" if self.with_imports => {
                self.found
                    .macro_strings
                    .extend(strings_in_line(self.text, after));
            }
            _ => {}
        }
        after
    }

    /// A pragma that this crate implements, and its end.
    fn pragma(&self, at: usize) -> Option<(Pragma, usize)> {
        match self.word(at) {
            ("once", end) => Some((Pragma::Once, end)),
            ("shader_stage", after) => {
                let (stage, after) = self.word(self.symbol(after, b'(')?);
                Some((Pragma::Stage(stage.to_owned()), self.symbol(after, b')')?))
            }
            _ => None,
        }
    }

    /// Records what names a module, if the word at `start` begins that, and returns the offset to
    /// resume at.
    fn import(&mut self, start: usize) -> usize {
        let (keyword, after) = self.word(start);
        if !matches!(
            keyword,
            "import" | "__import" | "__include" | "implementing" | "module"
        ) {
            return after;
        }
        let from = self.text.len() - self.text[after..].trim_ascii_start().len();
        let from = self.skip_blanks(from);
        let (written, kind, end) = match self.path(from) {
            Some((written, IncludeKind::Quoted, end)) => (written, IncludeKind::ModuleFile, end),
            _ => {
                let name = self.text[from..]
                    .bytes()
                    .take_while(|&b| is_word(b) || b == b'.');
                let end = from + name.count();
                (&self.text[from..end], IncludeKind::Module, end)
            }
        };
        if !written.is_empty() && self.symbol(end, b';').is_some() {
            match keyword {
                "module" => _ = self.found.module.get_or_insert(from..end),
                "implementing" => self.found.implementing = Some(from..end),
                _ => self.add(from..end, written, kind),
            }
        }
        end
    }

    fn add(&mut self, span: Range<usize>, written: &str, kind: IncludeKind) {
        let written = written.to_owned();
        self.found.includes.push(Include {
            span,
            written,
            kind,
        });
    }

    /// The `"path"` or `<path>` at `at`, and its end.
    fn path(&self, at: usize) -> Option<(&'a str, IncludeKind, usize)> {
        let bytes = self.text.as_bytes();
        let (kind, close) = match bytes.get(at)? {
            b'"' => (IncludeKind::Quoted, b'"'),
            b'<' => (IncludeKind::Angled, b'>'),
            _ => return None,
        };
        let mut end = at + 1;
        while bytes[end] != close && bytes[end] != b'\n' {
            end += 1;
        }
        (bytes[end] == close).then(|| (&self.text[at + 1..end], kind, end + 1))
    }

    /// The next word on the line, which may be empty, and its end.
    fn word(&self, at: usize) -> (&'a str, usize) {
        let start = self.skip_blanks(at);
        let end = skip_word(self.text.as_bytes(), start);
        (&self.text[start..end], end)
    }

    /// The end of `symbol`, if it comes next on the line.
    fn symbol(&self, at: usize, symbol: u8) -> Option<usize> {
        let at = self.skip_blanks(at);
        (self.text.as_bytes().get(at) == Some(&symbol)).then_some(at + 1)
    }

    fn skip_blanks(&self, at: usize) -> usize {
        skip_blanks(self.text.as_bytes(), at)
    }
}

/// The start of the next token on the line, or the line's end.
pub(crate) fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes[at..] {
            [b' ' | b'\t', ..] => at += 1,
            [b'\\', b'\n', ..] => at += 2,
            [b'/', b'*', ..] => at = skip_comment(bytes, at),
            _ => return at,
        }
    }
}

/// The end of the comment, string, word, continuation or other byte at `at`.
pub(crate) fn skip_token(bytes: &[u8], at: usize) -> usize {
    match bytes[at..] {
        [b'\\', b'\n', ..] => at + 2,
        [b'/', b'/' | b'*', ..] => skip_comment(bytes, at),
        [b'"', ..] => skip_string(bytes, at),
        _ => skip_word(bytes, at).max(at + 1),
    }
}

/// The insides of the strings from `at` to the end of its line.
pub(crate) fn strings_in_line(text: &str, mut at: usize) -> Vec<Range<usize>> {
    let (bytes, mut strings) = (text.as_bytes(), Vec::new());
    while at < bytes.len() && bytes[at] != b'\n' {
        let end = skip_token(bytes, at);
        if matches!(bytes[at..end], [b'"', .., b'"']) {
            strings.push(at + 1..end - 1);
        }
        at = end;
    }
    strings
}

pub(crate) fn is_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}

pub(crate) fn is_identifier(text: &str) -> bool {
    !matches!(text.as_bytes(), [] | [b'0'..=b'9', ..])
        && skip_word(text.as_bytes(), 0) == text.len()
}

pub(crate) fn skip_word(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && is_word(bytes[at]) {
        at += 1;
    }
    at
}

/// The end of the comment at `start`. A line comment ends before its line feed.
pub(crate) fn skip_comment(bytes: &[u8], start: usize) -> usize {
    let end = bytes.len();
    if bytes[start + 1] == b'/' {
        let mut at = start + 2;
        while at < end && (bytes[at] != b'\n' || bytes[at - 1] == b'\\') {
            at += 1;
        }
        return at;
    }
    let mut at = start + 3;
    while at < end && (bytes[at] != b'/' || bytes[at - 1] != b'*') {
        at += 1;
    }
    end.min(at + 1)
}

/// The end of the string at `start`. One that is not closed ends with its line.
pub(crate) fn skip_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        match bytes[at..] {
            [b'"', ..] => return at + 1,
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [] | [b'\n', ..] => return at,
            _ => at += 1,
        }
    }
}

/// The first non-ASCII or control character of a line, outside comments and strings. glslang's
/// message for such a line is misleading, and the character may be invisible.
pub(crate) fn stray_character(line: &str) -> Option<(usize, char)> {
    let bytes = line.as_bytes();
    // The line may start inside a comment.
    let mut at = line
        .find("*/")
        .filter(|&end| !line[..end].contains("/*"))
        .unwrap_or(0);
    loop {
        at = match bytes[at..] {
            [] => return None,
            [b'/', b'/' | b'*', ..] => skip_comment(bytes, at),
            [b'"', ..] => skip_string(bytes, at),
            [0..=0x08 | 0x0E..=0x1F | 0x7F.., ..] => {
                return Some((at, line.get(at..)?.chars().next()?));
            }
            _ => at + 1,
        };
    }
}
