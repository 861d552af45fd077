//! Splits source into words and single punctuation characters, which is enough to measure it.

use std::borrow::Cow;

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

    /// Whether this is the macro of a GLSL extension. The compiler is assumed to support them all.
    pub fn is_extension(&self) -> bool {
        self.text.starts_with("GL_") && self.text != "GL_ES"
    }

    /// Whether `next` follows without a space.
    pub fn is_adjacent_to(&self, next: &Self) -> bool {
        self.location.offset as usize + self.text.len() == next.location.offset as usize
    }
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    file: u32,
    at: usize,
}

impl<'a> Lexer<'a> {
    /// `text` must end in a line feed.
    pub fn new(text: &'a str, file: usize) -> Self {
        Self {
            text,
            file: file as u32,
            at: 0,
        }
    }

    /// The tokens of the next line, continuations included. It stops once past the limit.
    pub fn line(&mut self) -> Option<Vec<Token<'a>>> {
        let bytes = self.text.as_bytes();
        if self.at >= bytes.len() {
            return None;
        }
        let mut tokens = Vec::new();
        while self.at < bytes.len() {
            let (start, first) = (self.at, bytes[self.at]);
            self.at += 1;
            match first {
                b'\n' => break,
                b'\\' if bytes[self.at] == b'\n' => self.at += 1,
                b'/' if matches!(bytes[self.at], b'/' | b'*') => {
                    self.at = skip_comment(bytes, start)
                }
                0..=b' ' | 0x80.. => {}
                _ => {
                    if first == b'"' {
                        self.at = skip_string(bytes, start);
                    } else if is_word(first) {
                        self.at = skip_word(bytes, start);
                    }
                    // The point in a number is no operator.
                    if first.is_ascii_digit() && bytes[self.at] == b'.' {
                        self.at = skip_word(bytes, self.at + 1);
                    }
                    let location = Location {
                        file: self.file,
                        offset: start as u32,
                    };
                    tokens.push(Token {
                        text: Cow::Borrowed(&self.text[start..self.at]),
                        location,
                        first,
                    });
                    if tokens.len() > limits::TOKENS {
                        break;
                    }
                }
            }
        }
        Some(tokens)
    }
}
