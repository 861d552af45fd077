//! Rust source on its way to becoming tokens.
//!
//! Most of it is text, which rustc lexes far faster than a macro can build tokens. Tokens are for
//! what must keep the user's spans.

use std::fmt::{self, Write};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// `writeln!` to a [`Code`].
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.line(format_args!($($format)*)) };
}

#[derive(Default)]
pub(crate) struct Code(Vec<Piece>);

enum Piece {
    /// Whole items, or attributes.
    Text(String),
    Tokens(TokenStream),
    /// The `static` of a module's words.
    Words(Vec<u32>),
    Module(Ident, Code),
}

impl Code {
    pub fn line(&mut self, line: fmt::Arguments<'_>) {
        if let Some(Piece::Text(text)) = self.0.last_mut() {
            // Writing to a `String` cannot fail.
            _ = writeln!(text, "{line}");
        } else {
            self.0.push(Piece::Text(format!("{line}\n")));
        }
    }

    pub fn tokens(&mut self, tokens: TokenStream) {
        self.0.push(Piece::Tokens(tokens));
    }

    pub fn words(&mut self, words: &[u32]) {
        self.0.push(Piece::Words(words.to_vec()));
    }

    pub fn module(&mut self, name: &Ident, body: Self) {
        self.0.push(Piece::Module(name.clone(), body));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn into_tokens(self, lex: fn(&str) -> Option<TokenStream>) -> TokenStream {
        let tokens = self.0.into_iter().map(|piece| match piece {
            Piece::Text(text) => lex(&text).unwrap_or_else(|| {
                quote!(::core::compile_error! { "spirv-inlay generated text that is not Rust: please report this" })
            }),
            Piece::Tokens(tokens) => tokens,
            Piece::Words(words) => {
                let (len, bytes) = (words.len(), Literal::byte_string(&little_endian(words)));
                quote!(static __INLAY_WORDS: [__inlay::u32; #len] = __inlay::words(#bytes);)
            }
            Piece::Module(name, body) => {
                let body = body.into_tokens(lex);
                quote!(pub mod #name { #body })
            }
        });
        tokens.collect()
    }

    fn flatten(&self, out: &mut String) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => out.write_str(text),
            Piece::Tokens(tokens) => writeln!(out, "{tokens}"),
            Piece::Words(words) => writeln!(
                out,
                "static __INLAY_WORDS: [__inlay::u32; {}] = __inlay::words(b\"…\");",
                words.len()
            ),
            Piece::Module(name, body) => {
                writeln!(out, "pub mod {name} {{")?;
                body.flatten(out)?;
                writeln!(out, "}}")
            }
        })
    }
}

fn little_endian(mut words: Vec<u32>) -> Vec<u8> {
    if cfg!(target_endian = "big") {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    bytemuck::cast_slice(&words).to_vec()
}

/// For people: indented, and without the words.
impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, mut depth) = (String::new(), 0_usize);
        self.flatten(&mut text)?;
        for line in text.lines() {
            depth = depth.saturating_sub(line.starts_with(['}', ']']).into());
            writeln!(
                f,
                "{:indent$}{line}",
                "",
                indent = if line.is_empty() { 0 } else { 4 * depth }
            )?;
            depth += usize::from(line.ends_with(['{', '[']) && !line.starts_with("///"));
        }
        Ok(())
    }
}

/// The items, with commas between them.
pub(super) fn commas(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut joined = String::new();
    for item in items {
        let separator = if joined.is_empty() { "" } else { ", " };
        _ = write!(joined, "{separator}{item}");
    }
    joined
}
