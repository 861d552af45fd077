//! Adds a source location to an error: the file, line, column, text and chain of includes.

use std::ops::Range;

use super::Reporter;
use crate::error::Excerpt;
use crate::source::tokens::leading_word;
use crate::{Error, Source};

/// The characters of a long line that are shown on each side of the column.
const CONTEXT: usize = 80;

impl Reporter<'_> {
    /// The index of the file that a compiler names, and the byte range of a line in it. An empty
    /// name is the main file.
    pub(super) fn find_line(&self, name: &str, number: u32) -> Option<(usize, Range<usize>)> {
        let mut files = self.job.sources.files.iter().enumerate();
        let (index, file) = files.find(|(_, file)| name.is_empty() || file.name == name)?;
        if file.directives.has_line_directive {
            return None;
        }
        // An error at the end of the file is reported after its last line.
        let lines = file.text.trim_end().split('\n');
        let (mut start, mut line) = (0, 0..0);
        for text in lines.take((number as usize).max(1)) {
            line = start..start + text.len();
            start = line.end + 1;
        }
        Some((index, line))
    }

    /// Points an error at some bytes of a file.
    pub(super) fn mark(&self, error: Error, index: usize, bytes: Range<usize>) -> Error {
        let text = &self.job.sources.files[index].text;
        let start = floor_boundary(text, bytes.start);
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let after = text[start..].split('\n').next().unwrap_or_default();
        let marked = &after[..floor_boundary(after, bytes.len())];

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
        let mut includer = self.job.sources.files[index].includer;
        while let Some((index, offset)) = includer {
            let (file, line, _) = self.position(index, offset);
            let verb = self
                .job
                .sources
                .modules
                .as_ref()
                .map_or("included", |_| "imported");
            error = error.note(format!("{verb} from {file}:{line}"));
            includer = self.job.sources.files[index].includer;
        }
        error
    }

    /// The file, line and column of a byte. For an inline shader they are in the Rust file.
    fn position(&self, index: usize, offset: usize) -> (String, u32, u32) {
        let file = &self.job.sources.files[index];
        let before = &file.text[..offset];
        let row = before.matches('\n').count();
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let indent = before[line_start..].chars().count() as u32;
        let rust_file = &self.request.invoking_file;
        let name = match (&file.path, rust_file, &self.request.source) {
            (Some(path), ..) => self.environment.show(path),
            (None, Some(rust_file), Source::Inline { lines, .. }) if row < lines.len() => {
                let (line, column) = lines[row];
                let name = self.environment.show(rust_file);
                return (name, line, column.saturating_add(indent));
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
    start..start + leading_word(&line[start..]).len()
}

/// `str::floor_char_boundary`, which needs Rust 1.91.
fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len()))
        .rfind(|&at| text.is_char_boundary(at))
        .unwrap_or(0)
}
