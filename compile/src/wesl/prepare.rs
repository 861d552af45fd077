//! Keeps from the `wesl` crate the source that it would silently change.

use std::collections::HashMap;
use std::ops::Range;

use unicode_ident::is_xid_continue;
use wesl::syntax::{Expression, Span};

use crate::source::bundle::apply;
use crate::source::tokens::{Lexer, Token, tokens};
use crate::{Error, Language};

/// Stands in for `immediate`, which wesl 0.4.0 does not know. It has the same length.
pub(super) const IMMEDIATE: &str = "workgroup";

/// Starts the name that stands in for a number.
const NUMBER: char = 'ǂ';

/// wesl drops a `continuing` if the last condition before it held, so it gets one that does not.
const BEFORE_CONTINUING: &str = "@if(false) const_assert true; ";

/// How the text that wesl parses differs from its file. The offsets are into that text.
#[derive(Default)]
pub(super) struct Changes {
    immediates: Vec<usize>,
    inserted: Vec<usize>,
    /// Each number that wesl would misread, by the name of its length that stands in for it.
    numbers: HashMap<String, String>,
    /// How often a type is the first argument of another.
    pub nested_types: usize,
}

impl Changes {
    pub fn has_immediate(&self, span: Span) -> bool {
        self.immediates.iter().any(|at| span.range().contains(at))
    }

    /// Undoes the changes in a declaration that wesl has printed from `span`.
    pub fn restore(&self, printed: &str, span: Span) -> String {
        // wesl prints `- -x` without its space.
        let mut text = printed
            .replace("--", "- -")
            .replace("- -;", "--;")
            .replace("- -)", "--)");
        if self.has_immediate(span) {
            text = text.replacen(&format!("<{IMMEDIATE}>"), "<immediate>", 1);
        }
        if !text.contains(NUMBER) {
            return text;
        }
        let number =
            |it: Token<'_>| Some((it.offset..it.end(), self.numbers.get(it.text)?.clone()));
        apply(
            &text,
            Lexer::new(&text, Language::Wgsl)
                .filter_map(number)
                .collect(),
        )
    }

    pub fn in_file(&self, span: Span) -> Range<usize> {
        let added = |at: usize| {
            self.inserted
                .iter()
                .map(|own| at.saturating_sub(*own).min(BEFORE_CONTINUING.len()))
                .sum::<usize>()
        };
        span.start - added(span.start)..span.end - added(span.end)
    }
}

/// The error comes with its bytes.
pub(super) fn prepare(source: &str) -> Result<(String, Changes), (Range<usize>, Error)> {
    let (mut edits, mut changes) = (Vec::new(), Changes::default());
    for bytes in misread_numbers(source)? {
        let name = format!(
            "{NUMBER}{:01$}",
            edits.len(),
            bytes.len().saturating_sub(NUMBER.len_utf8())
        );
        changes
            .numbers
            .insert(name.clone(), source[bytes.clone()].to_owned());
        edits.push((bytes, name));
    }
    for own in tokens(source, Language::Wgsl).windows(3) {
        let (token, shift) = (own[2], changes.inserted.len() * BEFORE_CONTINUING.len());
        match [own[0].text, own[1].text, token.text] {
            ["var", "<", "immediate"] => {
                changes.immediates.push(token.offset + shift);
                edits.push((token.offset..token.end(), IMMEDIATE.to_owned()));
            }
            [_, ")" | "else", "continuing"] | [")" | "else", "break", "if"] => {
                let error = Error::new(
                    "the linker drops a `continuing` or a `break if` that has a condition",
                );
                let help = "put the condition on the statements in `continuing`, or on a `let` that `break if` tests";
                return Err((token.offset..token.end(), error.help(help)));
            }
            [_, _, "continuing"] => {
                changes.inserted.push(token.offset + shift);
                edits.push((token.offset..token.offset, BEFORE_CONTINUING.to_owned()));
            }
            ["<", _, "<"] => changes.nested_types += 1,
            _ => {}
        }
    }
    Ok((apply(source, edits), changes))
}

/// wesl takes `0x1.8p1` for 24, and skips a token that it cannot read, so that `a * −b` would lose its
/// sign. Such a character is the error.
fn misread_numbers(source: &str) -> Result<Vec<Range<usize>>, (Range<usize>, Error)> {
    let is_known = |it: char| {
        is_xid_continue(it)
            || it.is_whitespace()
            || "&@/!|[]{}():;,=<>%-+.*~^\u{200E}\u{200F}".contains(it)
    };
    let (mut misread, mut verdicts, mut done) = (Vec::new(), HashMap::new(), 0);
    for Token { text, offset } in Lexer::new(source, Language::Wgsl) {
        if let Some(stray) = text.chars().find(|it| !is_known(*it)) {
            let error = Error::new(format!(
                "`{stray}` (U+{:04X}) is allowed only in a comment",
                stray as u32
            ));
            let help = (stray == '#').then(|| {
                "WESL has `import` and `@if` in the place of `#import` and `#ifdef`".to_owned()
            });
            return Err((offset..offset + text.len(), error.helps(help)));
        }
        if offset >= done && text.starts_with(|it: char| it.is_ascii_digit()) {
            let start = offset - usize::from(source[..offset].ends_with('.'));
            let number = leading_number(&source[start..]);
            done = start + number.len();
            let is_hex_float = number.contains(['x', 'X']) && number.contains(['.', 'p', 'P']);
            if *verdicts
                .entry(number)
                .or_insert_with(|| is_hex_float || number.parse::<Expression>().is_err())
            {
                misread.push(start..done);
            }
        }
    }
    Ok(misread)
}

fn leading_number(text: &str) -> &str {
    let exponents = if text.starts_with("0x") || text.starts_with("0X") {
        ['p', 'P']
    } else {
        ['e', 'E']
    };
    let is_part = |&(at, it): &(usize, char)| {
        it.is_ascii_alphanumeric()
            || it == '.'
            || (matches!(it, '+' | '-') && text[..at].ends_with(exponents))
    };
    &text[..text.char_indices().take_while(is_part).count()]
}
