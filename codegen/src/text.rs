//! Keeps text from a shader harmless wherever it is shown.

use crate::limits::NAME_CHARS;

/// For messages: one line, and nothing that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let is_plain = |c: char| matches!(c, ' '..='~') || c.is_alphanumeric();
    text.chars()
        .take(NAME_CHARS)
        .map(|c| {
            if is_plain(c) {
                c
            } else {
                char::REPLACEMENT_CHARACTER
            }
        })
        .collect()
}

/// For docs: a code span that cannot end early, not even in a table.
pub(crate) fn code_span(text: &str) -> String {
    format!("`{}`", printable(text).replace(['`', '|'], "\u{FFFD}"))
}
