//! Recognizes compilers' messages: which to drop, which token they mean, and which fix to suggest.

use std::ops::Range;

use crate::source::tokens::is_word;
use crate::{Language, SpirvVersion};

/// Whether a message only reports that there were other errors.
pub(crate) fn is_summary(text: &str) -> bool {
    [
        "compilation terminated",
        "compilation errors.  No code generated",
        "compilation ceased",
        "import failed due to compilation error",
        "failed because of a compilation error",
    ]
    .iter()
    .any(|echo| text.contains(echo))
}

pub(crate) fn is_about_directive(text: &str) -> bool {
    text.starts_with("'#")
}

pub(crate) fn is_syntax_error(text: &str) -> bool {
    text.contains("syntax error")
}

/// Whether glslang finds a mesh or task shader too large for its limits.
pub(crate) fn is_mesh_limit(text: &str) -> bool {
    let names = |line: &str| line.contains("gl_MaxMesh") || line.contains("gl_MaxTask");
    text.lines()
        .any(|line| names(line) && line.contains("too large") && line.contains("EXT"))
}

/// What to do about a message whose cause lies in how the compiler is run.
pub(crate) fn remedy(text: &str, language: Language) -> Option<&'static str> {
    Some(if is_mesh_limit(text) {
        "the built-in glslang, and a recent shaderc or glslc, take up to 1024; with any compiler, \
         `local_size_x_id` leaves a workgroup's size to the pipeline"
    } else if text.contains("failed to find include file") {
        "a name that a macro gives must stand whole and in quotes in a `#define` or in `define:`, \
         and lead to one file from every `#include` that takes a macro"
    } else if text.contains("must be followed by a header name") && language == Language::Hlsl {
        "only slangc takes an include's name from a macro: add `compiler: \"slangc\"`"
    } else {
        return None;
    })
}

/// Whether a message reports an undeclared name, which is kept even on a line with another error.
pub(crate) fn is_unknown_name(text: &str) -> bool {
    [
        "undeclared identifier",
        "unknown variable",
        "undefined identifier",
    ]
    .iter()
    .any(|phrase| text.contains(phrase))
}

/// Splits glslang's `'token' : message`.
fn split_token(text: &str) -> Option<(&str, &str)> {
    let (token, message) = text.strip_prefix('\'')?.split_once("' :")?;
    Some((token, message.trim()))
}

pub(crate) fn reword(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    // glslang starts the name of a type with a space.
    let text = text.replace(" ' ", " '");
    match split_token(&text) {
        Some(("", "memory exhausted")) => "this is nested too deeply for the compiler".to_owned(),
        Some(("", message)) => message.to_owned(),
        Some((token, message)) => format!("`{token}`: {message}"),
        None => text,
    }
}

/// The bytes of `line` that a message is about. glslang gives no column, but it quotes the token.
pub(crate) fn offending_token(text: &str, line: &str) -> Range<usize> {
    let code = line.split("//").next().unwrap_or(line);
    let token = match (split_token(text), text.split_once("unexpected ")) {
        (Some(("", _)), Some((_, rest))) => spelling(rest.split([',', ' ']).next().unwrap_or(rest)),
        (Some(("assign", _)), _) => "=",
        (Some(("#extension", message)), _) => message.rsplit(' ').next().unwrap_or_default(),
        (Some((token, _)), _) => token,
        (None, _) => text.split('\'').nth(1).unwrap_or_default(),
    };
    let joins = |a: Option<u8>, b: Option<u8>| a.is_some_and(is_word) && b.is_some_and(is_word);
    let whole_token = code
        .match_indices(token)
        .map(|(at, _)| at..at + token.len())
        .find(|range| {
            !joins(code[..range.start].bytes().last(), token.bytes().next())
                && !joins(token.bytes().last(), code[range.end..].bytes().next())
        });
    whole_token
        .filter(|range| !range.is_empty())
        .unwrap_or_else(|| {
            let start = code.len() - code.trim_start().len();
            start..code.trim_end().len().max(start)
        })
}

/// The text of a token that glslang's grammar has a name for.
fn spelling(name: &str) -> &'static str {
    match name {
        "SEMICOLON" => ";",
        "COMMA" => ",",
        "EQUAL" => "=",
        "LEFT_PAREN" => "(",
        "RIGHT_PAREN" => ")",
        "LEFT_BRACE" => "{",
        "RIGHT_BRACE" => "}",
        "LEFT_BRACKET" => "[",
        "RIGHT_BRACKET" => "]",
        _ => "",
    }
}

/// The SPIR-V version that a message asks for, if it is newer than `current`.
pub(crate) fn needed_version(text: &str, current: SpirvVersion) -> Option<SpirvVersion> {
    let needed = if text.contains("not supported for current targeted SPIR-V version") {
        // glslang reports this for the ray tracing and mesh shading extensions.
        SpirvVersion::V1_4
    } else {
        let (_, rest) = text.split_once("requires")?;
        let rest = rest.to_ascii_lowercase();
        let (_, rest) = rest
            .split_once("spir-v ")
            .or_else(|| rest.split_once("spirv"))?;
        SpirvVersion::from_name(rest.get(..3)?)?
    };
    (needed > current).then_some(needed)
}
