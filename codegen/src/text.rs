//! A shader's names and values as text that is harmless wherever it is shown.

use spirv_inlay_reflect::{Scalar, f16_to_f32};

use crate::limits::NAME_CHARS;

/// For messages: one line, and nothing that would steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    if is_word(text) {
        return text.to_owned();
    }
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
    if is_word(text) {
        return format!("`{text}`");
    }
    format!("`{}`", printable(text).replace(['`', '|'], "\u{FFFD}"))
}

/// Most names are harmless as they are. A slice pattern sees that without the calls that an
/// iterator makes in the unoptimized build that a macro gets.
fn is_word(text: &str) -> bool {
    let mut bytes = text.as_bytes();
    while let [b'0'..=b'9' | b'A'..=b'_' | b'a'..=b'z' | b'.', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes.is_empty() && text.len() <= NAME_CHARS
}

/// A scalar for people. Except for a float that Rust has, that is also its Rust literal.
pub(crate) fn shown(scalar: Scalar, bits: u64) -> String {
    let unused = 64 - 8 * scalar.size();
    match scalar {
        Scalar::Bool => (bits != 0).to_string(),
        Scalar::F16 => format!("{:?}", f16_to_f32(bits as u16)),
        Scalar::F32 => format!("{:?}", f32::from_bits(bits as u32)),
        Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
        _ if scalar.is_float() => format!("{bits:#x}"),
        _ if scalar.is_signed() => ((bits << unused).cast_signed() >> unused).to_string(),
        _ => bits.to_string(),
    }
}
