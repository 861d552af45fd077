//! Evaluates the condition of an `#if`.

use std::borrow::Cow;

use super::expand::Expander;
use super::tokens::Token;

type Operation = fn(i32, i32) -> i32;

/// Symbol, precedence and function. A symbol comes before any that is a prefix of it.
const OPERATORS: [(&[u8], u8, Operation); 18] = [
    (b"||", 1, |a, b| i32::from(a != 0 || b != 0)),
    (b"&&", 2, |a, b| i32::from(a != 0 && b != 0)),
    (b"==", 6, |a, b| i32::from(a == b)),
    (b"!=", 6, |a, b| i32::from(a != b)),
    (b"<=", 7, |a, b| i32::from(a <= b)),
    (b">=", 7, |a, b| i32::from(a >= b)),
    (b"<<", 8, |a, b| a.wrapping_shl(b as u32)),
    (b">>", 8, |a, b| a.wrapping_shr(b as u32)),
    (b"|", 3, |a, b| a | b),
    (b"^", 4, |a, b| a ^ b),
    (b"&", 5, |a, b| a & b),
    (b"<", 7, |a, b| i32::from(a < b)),
    (b">", 7, |a, b| i32::from(a > b)),
    (b"+", 9, i32::wrapping_add),
    (b"-", 9, i32::wrapping_sub),
    (b"*", 10, i32::wrapping_mul),
    (b"/", 10, |a, b| a.checked_div(b).unwrap_or(0)),
    (b"%", 10, |a, b| a.checked_rem(b).unwrap_or(0)),
];

/// Replaces `defined X` with 1 or 0. Parentheses around the name stay, and do no harm.
pub(super) fn resolve_defined<'a>(tokens: &[Token<'a>], macros: &Expander) -> Vec<Token<'a>> {
    let mut result = Vec::new();
    let mut follows_defined = false;
    for token in tokens {
        if token.text == "defined" {
            follows_defined = true;
        } else if follows_defined && token.is_identifier() {
            follows_defined = false;
            let digit = if macros.is_defined(token) { "1" } else { "0" };
            result.push(Token {
                text: Cow::Borrowed(digit),
                location: token.location,
                first: digit.as_bytes()[0],
            });
        } else {
            result.push(token.clone());
        }
    }
    result
}

/// `tokens` must have been measured, which bounds the recursion. An unparsable condition is true.
pub(super) fn is_true(mut tokens: &[Token]) -> bool {
    expression(&mut tokens, 0) != Some(0)
}

/// Parses operators for as long as their precedence is above `min_precedence`.
fn expression(tokens: &mut &[Token], min_precedence: u8) -> Option<i32> {
    let mut value = operand(tokens)?;
    loop {
        let comes_next = |symbol: &[u8]| {
            let next = tokens.iter().take(symbol.len()).map(|token| &token.first);
            next.eq(symbol)
        };
        match OPERATORS.iter().find(|(symbol, ..)| comes_next(symbol)) {
            Some(&(symbol, precedence, operation)) if precedence > min_precedence => {
                *tokens = &tokens[symbol.len()..];
                value = operation(value, expression(tokens, precedence)?);
            }
            _ => return Some(value),
        }
    }
}

fn operand(tokens: &mut &[Token]) -> Option<i32> {
    let token = tokens.split_off_first()?;
    match token.first {
        b'(' => {
            let value = expression(tokens, 0)?;
            (tokens.split_off_first()?.first == b')').then_some(value)
        }
        b'!' => Some(i32::from(operand(tokens)? == 0)),
        b'~' => Some(!operand(tokens)?),
        b'-' => Some(operand(tokens)?.wrapping_neg()),
        b'+' => operand(tokens),
        b'0'..=b'9' => number(&token.text),
        _ if token.is_identifier() => Some(i32::from(token.is_extension())),
        _ => None,
    }
}

fn number(text: &str) -> Option<i32> {
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let value = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u32::from_str_radix(&digits[2..], 16),
        [b'0', ..] => u32::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    value.ok().map(u32::cast_signed)
}
