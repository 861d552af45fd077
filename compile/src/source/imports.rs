//! The paths in a WESL file, in all branches of its conditions.

use std::ops::Range;

use super::tokens::{Token, tokens};
use crate::Language;

/// A path as it is written, such as `super::light::shade`.
pub(crate) struct Written<'a> {
    pub segments: Vec<&'a str>,
    /// From its first own segment to its last.
    pub span: Range<usize>,
    /// `None` for a path in code.
    pub import: Option<Import>,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "wesl"), allow(dead_code))]
pub(crate) struct Import {
    /// Counts the `import` statements of the file.
    pub statement: usize,
    /// The name that the item gets.
    pub alias: String,
    pub is_published: bool,
}

/// Whether `text` has what only WESL allows.
pub(crate) fn is_wesl(text: &str) -> bool {
    let is_wesl =
        |pair: &[Token<'_>]| matches!([pair[0].text, pair[1].text], ["@", "if"] | [":", ":"]);
    (text.contains("::") || text.contains("@if"))
        && tokens(text, Language::Wgsl).windows(2).any(is_wesl)
}

pub(crate) fn paths(text: &str) -> Vec<Written<'_>> {
    let (tokens, mut found, mut statements) = (tokens(text, Language::Wgsl), Vec::new(), 0);
    for statement in tokens.split_inclusive(|token| token.text == ";") {
        match statement.iter().position(|token| token.text == "import") {
            Some(at) => {
                let is_published = statement[..at].iter().any(|token| token.text == "publish");
                let import = |alias: &str| Import {
                    statement: statements,
                    alias: alias.to_owned(),
                    is_published,
                };
                leaves(&statement[at + 1..], import, &mut found);
                statements += 1;
            }
            None => in_code(statement, &mut found),
        }
    }
    found
}

/// The items of `a::{b, c::d as e};`.
fn leaves<'a>(tree: &[Token<'a>], import: impl Fn(&str) -> Import, found: &mut Vec<Written<'a>>) {
    let (mut path, mut prefixes, mut alias) = (Vec::<Token<'a>>::new(), Vec::new(), None);
    let mut tokens = tree.iter();
    while let Some(token) = tokens.next() {
        match token.text {
            "as" => alias = tokens.next(),
            "{" => prefixes.push(path.len()),
            "," | "}" | ";" => {
                let own = &path[prefixes.last().copied().unwrap_or(0)..];
                if let (Some(first), Some(last)) = (own.first(), own.last()) {
                    found.push(Written {
                        segments: path.iter().map(|it| it.text).collect(),
                        span: first.offset..last.end(),
                        import: Some(import(alias.take().unwrap_or(last).text)),
                    });
                }
                prefixes.pop_if(|_| token.text == "}");
                path.truncate(prefixes.last().copied().unwrap_or(0));
            }
            _ if token.is_name() => path.push(*token),
            _ => {}
        }
    }
}

fn in_code<'a>(mut tokens: &[Token<'a>], found: &mut Vec<Written<'a>>) {
    while let [first, rest @ ..] = tokens {
        let (mut segments, mut end) = (Vec::new(), 0);
        tokens = rest;
        while let [
            Token { text: ":", .. },
            Token { text: ":", .. },
            next,
            rest @ ..,
        ] = tokens
            && next.is_name()
        {
            segments.push(next.text);
            (tokens, end) = (rest, next.end());
        }
        if !segments.is_empty() && first.is_name() {
            segments.insert(0, first.text);
            found.push(Written {
                segments,
                span: first.offset..end,
                import: None,
            });
        }
    }
}
