//! Splits source into words, strings and single punctuation characters.

use unicode_ident::is_xid_continue;

use super::scan::{is_word, skip_comment, skip_string, skip_word};
use crate::Language;

/// A line feed is a token only at the end of a directive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        matches!(
            self.text.as_bytes(),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., ..]
        )
    }

    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// Whether `text` is one name. WGSL and Slang take letters of any script.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_xid_continue)
}

pub(crate) fn tokens(text: &str, language: Language) -> Vec<Token<'_>> {
    let (bytes, mut tokens) = (text.as_bytes(), Vec::new());
    // WGSL has no preprocessor and no strings, and its comments nest.
    let (is_wgsl, mut is_directive, mut offset) = (language == Language::Wgsl, false, 0);
    while offset < bytes.len() {
        let (end, is_token) = match bytes[offset..] {
            [b'/', b'/' | b'*', ..] if is_wgsl => (skip_wgsl_comment(text, offset), false),
            [b'/', b'/' | b'*', ..] => (skip_comment(bytes, offset), false),
            [b'\\', b'\n', ..] => (offset + 2, false),
            [b'\n', ..] => (offset + 1, std::mem::take(&mut is_directive)),
            [b'"', ..] if !is_wgsl => (skip_string(bytes, offset), true),
            [b'0'..=b'9', ..] => (skip_number(bytes, offset), true),
            [first, ..] if is_word(first) || first >= 0x80 => match skip_name(text, offset) {
                end if end > offset => (end, true),
                _ => (
                    offset + text[offset..].chars().next().map_or(1, char::len_utf8),
                    false,
                ),
            },
            _ => (offset + 1, bytes[offset].is_ascii_graphic()),
        };
        is_directive |= bytes[offset] == b'#' && !is_wgsl;
        if is_token {
            let text = &text[offset..end];
            tokens.push(Token { text, offset });
        }
        offset = end;
    }
    tokens
}

/// Its point is no operator.
fn skip_number(bytes: &[u8], start: usize) -> usize {
    let end = skip_word(bytes, start);
    match bytes.get(end) {
        Some(b'.') => skip_word(bytes, end + 1),
        _ => end,
    }
}

fn skip_name(text: &str, start: usize) -> usize {
    // Bytes first: this code runs unoptimized.
    let ascii = skip_word(text.as_bytes(), start);
    match text.as_bytes().get(ascii) {
        Some(0x80..) => {
            (text[ascii..].find(|it| !is_xid_continue(it))).map_or(text.len(), |len| ascii + len)
        }
        _ => ascii,
    }
}

fn skip_wgsl_comment(text: &str, start: usize) -> usize {
    const LINE_BREAKS: [char; 7] = ['\n', '\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];
    let (bytes, mut at, mut depth) = (text.as_bytes(), start + 2, 1);
    if bytes[start + 1] == b'/' {
        return text[at..]
            .find(LINE_BREAKS)
            .map_or(text.len(), |len| at + len);
    }
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
