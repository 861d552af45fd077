//! Splits source into words and single punctuation characters, which is enough to measure it.

use std::borrow::Cow;
use std::ops::Range;

use super::OverLimit;
use crate::limits;
use crate::source::scan::{is_word, skip_comment, skip_string, skip_word};

#[derive(Clone, Copy)]
pub(super) struct Location {
    pub file: u32,
    pub offset: u32,
}

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub text: Cow<'a, str>,
    pub location: Location,
    /// The first byte of the text. Unoptimized code compares it much faster.
    pub first: u8,
}

impl Token<'_> {
    pub fn is_identifier(&self) -> bool {
        matches!(self.first, b'a'..=b'z' | b'A'..=b'Z' | b'_')
    }

    /// Whether `next` follows without a space.
    pub fn touches(&self, next: &Self) -> bool {
        self.location.offset as usize + self.text.len() == next.location.offset as usize
    }
}

/// The tokens in `range` of a file.
pub(super) fn split(
    text: &str,
    file: usize,
    range: Range<usize>,
) -> Result<Vec<Token<'_>>, OverLimit> {
    let bytes = &text.as_bytes()[..range.end];
    let (mut tokens, mut at) = (Vec::new(), range.start);
    while at < bytes.len() {
        let (start, first) = (at, bytes[at]);
        at += 1;
        match (first, bytes.get(at)) {
            (b'/', Some(b'/' | b'*')) => at = skip_comment(bytes, start),
            (0..=b' ' | b'\\' | 0x80.., _) => {}
            _ => {
                if first == b'"' {
                    at = skip_string(bytes, start);
                } else if is_word(first) {
                    at = skip_word(bytes, start);
                }
                // The point in a number is no operator.
                if first.is_ascii_digit() && bytes.get(at) == Some(&b'.') {
                    at = skip_word(bytes, at + 1);
                }
                let location = Location {
                    file: file as u32,
                    offset: start as u32,
                };
                if tokens.len() == limits::TOKENS {
                    let message = format!("the shader has more than {} tokens", limits::TOKENS);
                    return Err(OverLimit::new(
                        location,
                        message,
                        "move its tables into a buffer",
                    ));
                }
                tokens.push(Token {
                    text: Cow::Borrowed(&text[start..at]),
                    location,
                    first,
                });
            }
        }
    }
    Ok(tokens)
}
