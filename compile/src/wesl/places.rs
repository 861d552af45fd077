//! Leads an error in the linked text back to the file that the user wrote.

use std::fmt::Debug;
use std::ops::Range;

use wesl::syntax::{Span, TranslationUnit};

use super::link::Part;
use super::load::Loader;
use super::prepare::IMMEDIATE;
use crate::backend::Failure;
use crate::source::tokens::tokens;
use crate::{Error, Language};

/// The WGSL of a linked shader.
pub(super) struct Written<'a> {
    pub text: String,
    /// Each with its bytes in `text`.
    pub parts: Vec<(Range<usize>, &'a Part)>,
}

impl Written<'_> {
    pub fn locate(&self, failure: Failure, loader: &Loader<'_>) -> Failure {
        let Failure::At(bytes, error) = failure else {
            return failure;
        };
        let Some((own, part)) = self
            .parts
            .iter()
            .find(|(own, _)| own.contains(&bytes.start))
        else {
            // A directive, or a line that a probe has added.
            let word = self.text.get(bytes).unwrap_or_default();
            let find = |file| {
                Some((
                    file,
                    loader.load(file).ok().and(loader.text(file))?.find(word)?,
                ))
            };
            return match loader
                .imported()
                .iter()
                .find_map(|it| find(it.0))
                .filter(|_| !word.is_empty())
            {
                Some((file, at)) => Failure::InFile(file, at..at + word.len(), error),
                None => error.into(),
            };
        };
        let (file, text) = (part.item.file, &self.text[own.clone()]);
        let (Some(source), Ok(module)) = (loader.text(file), loader.load(file)) else {
            return error.note(format!("`define` gives `{text}`")).into();
        };
        let marked = bytes.start - own.start..bytes.end.min(own.end) - own.start;
        let (linked, original) =
            innermost(text, part, &marked).unwrap_or((0..text.len(), part.node.span()));
        let original = module.changes.in_file(original);
        let within = |at: Range<usize>| original.start + at.start..original.start + at.end;
        let token = source
            .get(original.clone())
            .filter(|_| linked != marked)
            .and_then(|source| {
                same_token(&text[linked.clone()], marked.start - linked.start, source)
            });
        Failure::InFile(file, token.map_or(original.clone(), within), error)
    }
}

/// The smallest node of `text` around `marked`, and that node's place in its file.
fn innermost(text: &str, part: &Part, marked: &Range<usize>) -> Option<(Range<usize>, Span)> {
    let parsed: TranslationUnit = text
        .replace("<immediate>", &format!("<{IMMEDIATE}>"))
        .parse()
        .ok()?;
    let (linked, original) = (
        spans(parsed.global_declarations.first()?),
        spans(&part.node),
    );
    let pairs = linked.iter().map(Span::range).zip(original.iter().copied());
    let around = pairs.filter(|(own, _)| own.start <= marked.start && marked.end <= own.end);
    around
        .min_by_key(|(own, _)| own.len())
        .filter(|_| linked.len() == original.len())
}

/// The span of each node of a tree. wesl has no public walk over one, but it prints them all.
fn spans(tree: &impl Debug) -> Vec<Span> {
    let span = |rest: &str| {
        let (start, end) = rest.split_once(" }")?.0.split_once(", end: ")?;
        Some(Span::new(start.parse().ok()?..end.parse().ok()?))
    };
    format!("{tree:?}")
        .split("Span { start: ")
        .filter_map(span)
        .collect()
}

/// The token of `source` that the one at `offset` of `linked` was printed from.
fn same_token(linked: &str, offset: usize, source: &str) -> Option<Range<usize>> {
    let [linked, source] = [linked, source].map(|it| tokens(it, Language::Wgsl));
    let at = linked.iter().position(|it| it.offset >= offset)?;
    let earlier = linked[..at]
        .iter()
        .filter(|it| it.text == linked[at].text)
        .count();
    let token = source
        .iter()
        .filter(|it| it.text == linked[at].text)
        .nth(earlier)?;
    Some(token.offset..token.end())
}

/// An error of wesl's at these bytes of `source`.
pub(super) fn reword(error: &wesl::Error, source: &str, bytes: Range<usize>) -> Error {
    let wesl::Error::ParseError(error) = error else {
        return Error::new(error.to_string());
    };
    let (message, found) = (
        error.error.to_string(),
        source.get(bytes.clone()).unwrap_or_default(),
    );
    let ours = match message.split_once(", expected `") {
        Some((_, list)) => {
            let expected = Vec::from_iter(
                list.trim_end_matches('`')
                    .split(", ")
                    .map(|it| format!("`{}`", it.trim_matches('"'))),
            );
            let what = if found.trim().is_empty() {
                "the end of the file".to_owned()
            } else {
                format!("`{found}`")
            };
            let is_few = expected.len() <= 8;
            Error::new(format!("syntax error at {what}"))
                .notes(is_few.then(|| format!("expected {}", expected.join(" or "))))
        }
        None => Error::new(message),
    };
    let before = source.get(..bytes.start).unwrap_or_default();
    if found == "{"
        && before.contains("@if")
        && "@if(A) { const a = 1; }"
            .parse::<TranslationUnit>()
            .is_err()
    {
        ours.note(
            "this version of the `wesl` crate takes no block of declarations after a condition",
        )
        .help("with Rust 1.96 or later, run `cargo update wesl wgsl-parse wgsl-types`")
        .help("or give each declaration a condition of its own")
    } else {
        ours
    }
}
