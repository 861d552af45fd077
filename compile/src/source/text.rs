//! Turns a file, however it was saved, into UTF-8 with a line feed after each line.

use crate::Error;

pub(crate) fn decode(bytes: Vec<u8>, name: &str) -> Result<String, Error> {
    if let Some(error) = crate::disk::lfs_pointer(&bytes, name) {
        return Err(error);
    }
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes),
        // Without a mark, UTF-16 shows in the zero beside the first character, which is ASCII.
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| with_latin1(error.as_bytes())),
    };
    normalize(text, name)
}

pub(crate) fn normalize(mut text: String, name: &str) -> Result<String, Error> {
    if text.as_bytes().contains(&0) {
        return Err(Error::new(format!(
            "{name} is not text: it holds a NUL character"
        )));
    }
    while text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    // DOS ended files with Ctrl-Z.
    if text.as_bytes().last() == Some(&0x1A) {
        text.pop();
    }
    if text.as_bytes().contains(&b'\r') {
        text = with_line_feeds(&text);
    }
    if text.as_bytes().last() != Some(&b'\n') {
        text.push('\n');
    }
    Ok(text)
}

/// CR, CRLF and the CR CR LF of a file that was converted twice each end one line.
fn with_line_feeds(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((line, after)) = rest.split_once('\r') {
        result.push_str(line);
        if !matches!(after.as_bytes(), [b'\n', ..] | [b'\r', b'\n', ..]) {
            result.push('\n');
        }
        rest = after;
    }
    result + rest
}

/// Reads the bytes that are not UTF-8 as Latin-1. They can only matter in comments.
fn with_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    char::decode_utf16(bytes.as_chunks().0.iter().map(|pair| unit(*pair)))
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    (bytes.as_chunks().0.iter())
        .map(|quad| char::from_u32(unit(*quad)).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}
