//! Shows a place in a shader: its file, line, column, text and chain of includes.

use std::ops::Range;

use crate::error::Excerpt;
use crate::source::Sources;
use crate::source::scan::skip_word;
use crate::{Environment, Error, Request, Source};

/// The characters of a long line that are shown on each side of the column.
const CONTEXT: usize = 80;

pub(super) struct Places<'a> {
    pub sources: &'a Sources,
    pub request: &'a Request,
    pub environment: &'a Environment,
}

impl Places<'_> {
    /// The file that a compiler names, and the bytes of a line in it. An empty name is the main file.
    pub fn line(&self, name: &str, number: u32) -> Option<(usize, Range<usize>)> {
        let index = self
            .sources
            .files
            .iter()
            .position(|file| name.is_empty() || file.name == name)?;
        let file = &self.sources.files[index];
        if file.directives.renumbers {
            return None;
        }
        // An error at the end of the file is reported after its last line.
        let lines = file
            .text
            .trim_end()
            .split('\n')
            .take((number as usize).max(1));
        let line = lines.fold(None, |last: Option<Range<usize>>, line| {
            let start = last.map_or(0, |last| last.end + 1);
            Some(start..start + line.len())
        })?;
        Some((index, line))
    }

    /// Points an error at some bytes of a file.
    pub fn mark(&self, error: Error, index: usize, bytes: Range<usize>) -> Error {
        let text = &self.sources.files[index].text;
        let start = text.floor_char_boundary(bytes.start);
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let after = text[start..].split('\n').next().unwrap_or_default();
        let marked = &after[..after.floor_char_boundary(bytes.len())];

        let hidden = before.chars().count().saturating_sub(CONTEXT);
        let mut shown = String::from(if hidden > 0 { "…" } else { "" });
        shown.extend(before.chars().skip(hidden));
        let indent = width(&shown);
        shown.extend(after.chars().take(CONTEXT));
        if after.chars().nth(CONTEXT).is_some() {
            shown.push('…');
        }

        let (file, line, column) = self.position(index, start);
        let marked = indent..indent + width(marked).min(CONTEXT);
        let text = shown.replace('\t', "    ");
        let mut error = error.at(Excerpt {
            file,
            line,
            column,
            text,
            marked,
        });
        let mut includer = self.sources.files[index].includer;
        while let Some((index, offset)) = includer {
            let (file, line, _) = self.position(index, offset);
            error = error.note(format!("included from {file}:{line}"));
            includer = self.sources.files[index].includer;
        }
        error
    }

    /// Where an editor finds a byte. For an inline shader that is in the Rust file.
    fn position(&self, index: usize, offset: usize) -> (String, u32, u32) {
        let file = &self.sources.files[index];
        let before = &file.text[..offset];
        let row = before.matches('\n').count();
        let indent = before
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count() as u32;
        let name = match (
            &file.path,
            &self.request.invoking_file,
            &self.request.source,
        ) {
            (Some(path), ..) => self.environment.show(path),
            (None, Some(rust_file), Source::Inline { lines, .. }) if row < lines.len() => {
                let (line, column) = lines[row];
                return (
                    self.environment.show(rust_file),
                    line,
                    column.saturating_add(indent),
                );
            }
            _ => "the inline shader".to_owned(),
        };
        (name, row as u32 + 1, indent + 1)
    }
}

fn width(text: &str) -> usize {
    text.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

/// The bytes of the word or character at a column, counted from 1.
pub(super) fn token_at(line: &str, column: u32) -> Range<usize> {
    let mut starts = line.char_indices().map(|(at, _)| at);
    let start = starts
        .nth(column.saturating_sub(1) as usize)
        .unwrap_or(line.len());
    start..skip_word(line.as_bytes(), start)
}
