//! Tokens that know their file, and that a macro can paste together.

use std::borrow::Cow;
use std::ops::Range;

use super::OverLimit;
use crate::source::tokens::tokens;
use crate::{Language, limits};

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
        matches!(self.first, b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..)
    }

    /// Whether `next` follows without a space.
    pub fn touches(&self, next: &Self) -> bool {
        self.location.offset as usize + self.text.len() == next.location.offset as usize
    }
}

/// The tokens in `range` of a file.
pub(super) fn split(
    text: &str,
    language: Language,
    file: usize,
    range: Range<usize>,
) -> Result<Vec<Token<'_>>, OverLimit> {
    let mut all = Vec::new();
    for token in tokens(&text[range.clone()], language) {
        let (file, offset) = (file as u32, (range.start + token.offset) as u32);
        let (location, first) = (Location { file, offset }, token.text.as_bytes()[0]);
        if all.len() == limits::TOKENS {
            let message = format!("the shader has more than {} tokens", limits::TOKENS);
            return Err(OverLimit::new(
                location,
                message,
                "move its tables into a buffer",
            ));
        } else if first != b'\n' {
            let text = Cow::Borrowed(token.text);
            all.push(Token {
                text,
                location,
                first,
            });
        }
    }
    Ok(all)
}
