//! The one tokenizer. It splits source into words, strings and single other characters.
//!
//! This runs on each `cargo check`, unoptimized, hence the plain loops over bytes.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use crate::Language;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Token<'a> {
    /// Never empty.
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

    /// Whether it is a name in ASCII, or a whole number.
    pub fn is_word(&self) -> bool {
        leading_word(self.text).len() == self.text.len()
    }

    /// The bytes between the quotes, if it is a closed string.
    pub fn inside_quotes(&self) -> Option<Range<usize>> {
        matches!(self.text.as_bytes(), [b'"', .., b'"']).then(|| self.offset + 1..self.end() - 1)
    }

    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// Yields everything but comments and blanks: also line feeds, and characters that no token has.
pub(crate) struct Lexer<'a> {
    text: &'a str,
    language: Language,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        Self {
            text,
            language,
            at: 0,
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        use Language::{Assembly, Wgsl};
        let (text, bytes) = (self.text, self.text.as_bytes());
        while self.at < bytes.len() {
            let offset = self.at;
            let second = if offset + 1 < bytes.len() {
                bytes[offset + 1]
            } else {
                0
            };
            let is_token;
            (self.at, is_token) = match (bytes[offset], second, self.language) {
                (b' ' | b'\t' | 0x0B..=0x0D, ..) => (offset + 1, false),
                (b'\\', b'\n', _) => (offset + 2, false),
                (b'/', b'/' | b'*', Wgsl) => (skip_wgsl_comment(text, offset), false),
                (b'/', b'/' | b'*', _) => (skip_comment(bytes, offset), false),
                (b';', _, Assembly) => (line_end(text, offset, &['\n']), false),
                // WGSL has no strings.
                (b'"', ..) if self.language != Wgsl => (skip_string(bytes, offset), true),
                (b'0'..=b'9', ..) => (skip_number(bytes, offset), true),
                (b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., ..) => (skip_name(text, offset), true),
                _ => (offset + 1, true),
            };
            if is_token {
                let text = &text[offset..self.at];
                return Some(Token { text, offset });
            }
        }
        None
    }
}

/// The tokens that mean something. A line feed is one only at the end of a directive.
pub(crate) fn tokens(text: &str, language: Language) -> Vec<Token<'_>> {
    let (mut tokens, mut is_directive) = (Vec::new(), false);
    for token in Lexer::new(text, language) {
        match token.text.as_bytes() {
            [b'\n'] if is_directive => is_directive = false,
            // WGSL has no preprocessor.
            [b'#'] => is_directive = language != Language::Wgsl,
            [b'!'..=b'~', ..] => {}
            _ if token.text.starts_with(is_xid_continue) => {}
            _ => continue,
        }
        tokens.push(token);
    }
    tokens
}

/// The texts of [`tokens`], for slice patterns.
pub(crate) fn words(text: &str, language: Language) -> Vec<&str> {
    Vec::from_iter(tokens(text, language).iter().map(|token| token.text))
}

/// A line that starts with `#`.
pub(crate) struct Directive<'a> {
    /// The whole line, with its continuations and its line feed.
    pub line: Range<usize>,
    /// From the `#`, without the line feed.
    pub tokens: Vec<Token<'a>>,
    /// Whether anything but directives and comments comes before it.
    pub follows_code: bool,
}

impl Directive<'_> {
    /// Such as `include`. Empty for a `#` alone.
    pub fn name(&self) -> &str {
        self.tokens.get(1).map_or("", |token| token.text)
    }
}

/// The directives of all branches.
pub(crate) fn directives(text: &str) -> Vec<Directive<'_>> {
    let (mut found, mut lexer) = (Vec::new(), Lexer::new(text, Language::Glsl));
    let (mut start, mut follows_code) = (0, false);
    // Most code comes after the last directive, and need not be read.
    let last = text.rfind('#').unwrap_or(0);
    while start <= last
        && let Some(first) = lexer.next()
    {
        match first.text {
            "\n" => {}
            "#" => {
                let mut tokens = vec![first];
                tokens.extend(lexer.by_ref().take_while(|token| token.text != "\n"));
                found.push(Directive {
                    line: start..lexer.at,
                    tokens,
                    follows_code,
                });
            }
            _ => {
                follows_code = true;
                lexer.find(|token| matches!(token.text.as_bytes(), [b'\n']));
            }
        }
        start = lexer.at;
    }
    found
}

/// The first non-ASCII or control character of a line, outside comments and strings. glslang's
/// message for such a line is misleading, and the character may be invisible.
pub(crate) fn stray_character(line: &str) -> Option<(usize, char)> {
    let mut lexer = Lexer::new(line, Language::Glsl);
    // The line may start inside a comment.
    let comment_end = line.find("*/").filter(|&end| !line[..end].contains("/*"));
    lexer.at = comment_end.unwrap_or(0);
    let mut code = lexer.filter(|token| !token.text.starts_with(['"', '\n']));
    code.find_map(|token| {
        let (at, stray) = token
            .text
            .char_indices()
            .find(|(_, c)| !c.is_ascii_graphic())?;
        Some((token.offset + at, stray))
    })
}

/// Whether `text` is one name. WGSL and Slang take letters of any script.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_xid_continue)
}

pub(crate) fn is_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
}

/// The ASCII letters, digits and underscores that `text` starts with.
pub(crate) fn leading_word(text: &str) -> &str {
    &text[..skip_word(text.as_bytes(), 0)]
}

fn skip_word(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && is_word(bytes[at]) {
        at += 1;
    }
    at
}

/// Its point is no operator.
fn skip_number(bytes: &[u8], start: usize) -> usize {
    let end = skip_word(bytes, start);
    match bytes.get(end) {
        Some(b'.') => skip_word(bytes, end + 1),
        _ => end,
    }
}

/// The end of the name at `start`, or else of the one character there.
fn skip_name(text: &str, start: usize) -> usize {
    let (bytes, ascii) = (text.as_bytes(), skip_word(text.as_bytes(), start));
    if ascii == bytes.len() || bytes[ascii] < 0x80 {
        return ascii;
    }
    match text[ascii..]
        .char_indices()
        .find(|(_, c)| !is_xid_continue(*c))
    {
        Some((0, other)) if ascii == start => start + other.len_utf8(),
        Some((len, _)) => ascii + len,
        None => text.len(),
    }
}

/// The end of the comment at `start`. A line comment ends before its line feed.
fn skip_comment(bytes: &[u8], start: usize) -> usize {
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

/// WGSL's comments nest, and its lines cannot be continued.
fn skip_wgsl_comment(text: &str, start: usize) -> usize {
    const LINE_BREAKS: [char; 7] = ['\n', '\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];
    let (bytes, mut at, mut depth) = (text.as_bytes(), start + 2, 1);
    if bytes[start + 1] == b'/' {
        return line_end(text, at, &LINE_BREAKS);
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

fn line_end(text: &str, at: usize, breaks: &[char]) -> usize {
    text[at..].find(breaks).map_or(text.len(), |len| at + len)
}

/// The end of the string at `start`. One that is not closed ends with its line.
fn skip_string(bytes: &[u8], start: usize) -> usize {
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
