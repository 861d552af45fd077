//! Which names a shader's files mention, and where they seem to declare them.
//!
//! This only finds names to ask a compiler about, and words for messages. Whether a name exists,
//! and what it stands for, is the compiler's answer.

use super::Sources;
use super::tokens::{Token, is_name, tokens, words};
use crate::Language;

/// A name outside functions and structs.
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub kind: Kind<'a>,
    pub file: usize,
    pub offset: usize,
}

#[derive(PartialEq)]
pub(crate) enum Kind<'a> {
    /// An object-like macro.
    Macro,
    /// A variable or a constant.
    Value,
    /// `static float x`. Compilers fold it like a constant while nothing assigns to it.
    Mutable,
    FunctionMacro,
    Struct,
    /// With its cases.
    Enum(Vec<Token<'a>>),
    /// An operand. A macro may turn it into a declaration.
    Other,
}

/// The names of all files and of all `#if` branches, in the order of each file.
pub(crate) fn find(sources: &Sources) -> Vec<Name<'_>> {
    let files = sources.files.iter().enumerate();
    files
        .flat_map(|(file, source)| in_text(&source.text, file, sources.language))
        .collect()
}

pub(crate) fn in_text(text: &str, file: usize, language: Language) -> Vec<Name<'_>> {
    let (mut found, mut code) = (Vec::new(), Vec::new());
    for part in tokens(text, language).split(|token| token.text == "\n") {
        let start = part.iter().position(|token| token.text == "#");
        let (before, directive) = part.split_at(start.unwrap_or(part.len()));
        code.extend_from_slice(before);
        in_directive(directive, &mut found);
    }
    in_code(&code, text, &mut found);
    found.sort_by_key(|(token, _)| token.offset);
    (found.into_iter())
        .map(|(Token { text, offset }, kind)| Name {
            text,
            kind,
            file,
            offset,
        })
        .collect()
}

/// The names that some file gives a `register`, and no `[[vk::binding]]` in its place.
pub(crate) fn in_registers(sources: &Sources) -> Vec<String> {
    let texts = sources.files.iter().map(|file| &file.text);
    let mut names = Vec::new();
    for text in texts.filter(|text| text.contains("register")) {
        let words = words(text, sources.language);
        for declaration in words.split(|word| matches!(*word, ";" | "{" | "}" | "\n")) {
            let is_placed = declaration.windows(2).any(|it| it == ["binding", "("]);
            // The name is the last word before the colon, or before the brackets of an array.
            let heads = declaration
                .split_inclusive(|word| *word == ":")
                .filter(|it| it.ends_with(&[":"]) && !is_placed);
            for head in heads {
                let mut parts = head.split(|word| matches!(*word, "[" | ":"));
                let name = parts.rfind(|part| part.last().is_some_and(|it| is_name(it)));
                names.extend(
                    name.and_then(|part| part.last())
                        .map(|name| (*name).to_owned()),
                );
            }
        }
    }
    names
}

fn in_directive<'a>(tokens: &[Token<'a>], found: &mut Vec<(Token<'a>, Kind<'a>)>) {
    let [_, Token { text: "define", .. }, name, body @ ..] = tokens else {
        return;
    };
    let takes_arguments =
        matches!(body, [Token { text: "(", offset }, ..] if *offset == name.end());
    if name.is_name() {
        found.push((
            *name,
            if takes_arguments {
                Kind::FunctionMacro
            } else {
                Kind::Macro
            },
        ));
    }
    let operands = body
        .windows(2)
        .filter(|pair| pair[0].is_name() && matches!(pair[1].text, "," | ")"));
    found.extend(operands.map(|pair| (pair[0], Kind::Other)));
}

fn in_code<'a>(code: &[Token<'a>], text: &str, found: &mut Vec<(Token<'a>, Kind<'a>)>) {
    let word = |at: usize| code.get(at).map_or("", |token| token.text);
    let (mut depth, mut parentheses, mut opens_globals) = (0_usize, 0_usize, false);
    for (at, &token) in code.iter().enumerate() {
        let before = |count: usize| word(at.wrapping_sub(count));
        match token.text {
            "cbuffer" | "tbuffer" | "namespace" => opens_globals = true,
            "{" => depth += usize::from(!std::mem::take(&mut opens_globals)),
            // Two branches of an `#if` may each open the same function.
            "}" if text[..token.offset].ends_with('\n') => depth = 0,
            "}" => depth = depth.saturating_sub(1),
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            ";" => (parentheses, opens_globals) = (0, false),
            _ if !token.is_name() || depth > 0 => {}
            "class" if before(1) == "enum" => {}
            _ => {
                let follows_type = code.get(at.wrapping_sub(1)).is_some_and(Token::is_name)
                    || matches!(before(1), "," | "]" | ">");
                let kind = match word(at + 1) {
                    _ if before(1) == "struct" => Kind::Struct,
                    _ if before(1) == "enum" || (before(2), before(1)) == ("enum", "class") => {
                        Kind::Enum(cases(&code[at..]))
                    }
                    "=" | "[" | ";"
                        if before(2) == "static"
                            && before(3) != "const"
                            && !matches!(before(1), "let" | "const") =>
                    {
                        Kind::Mutable
                    }
                    "=" | "[" | ";" | ":" if parentheses == 0 && follows_type => Kind::Value,
                    "," | ")" | ";" => Kind::Other,
                    _ => continue,
                };
                found.push((token, kind));
            }
        }
    }
}

fn cases<'a>(code: &[Token<'a>]) -> Vec<Token<'a>> {
    let body = code
        .iter()
        .take_while(|token| !matches!(token.text, "}" | ";"));
    let (mut cases, mut depth, mut starts_case) = (Vec::new(), 0, false);
    for &token in body {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            _ if depth != 0 => {}
            "{" | "," => starts_case = true,
            _ => cases.extend(
                Some(token).filter(|_| std::mem::take(&mut starts_case) && token.is_name()),
            ),
        }
    }
    cases
}
