//! Rust source on its way to becoming tokens.
//!
//! It is text, which rustc lexes far faster than a macro can build tokens, with handles where the
//! user's own tokens go.

use std::fmt::{self, Write};

use proc_macro2::{Group, Literal, Span, TokenStream, TokenTree};
use quote::quote;
use syn::spanned::Spanned;

use crate::Host;
use crate::report::on;
use crate::tokens::{Given, Token, Tokens};

/// `writeln!` to a [`Code`].
macro_rules! put {
    ($code:expr, $($format:tt)*) => { $code.line(format_args!($($format)*)) };
}

#[derive(Default)]
pub(crate) struct Code(pub(super) Vec<Piece>);

pub(super) enum Piece {
    /// Its brackets are balanced.
    Text(String),
    /// Text whose errors rustc shows at a token of the user's.
    Located(String, Token),
    /// A path, a type or a name of the user's.
    User(Given<String>),
    /// The `static` that holds a SPIR-V module.
    Words(Vec<u32>),
    Braces(Code),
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

    pub fn located(&mut self, text: String, token: Token) {
        self.0.push(Piece::Located(text, token));
    }

    /// The user's tokens between two texts.
    pub fn splice(&mut self, before: &str, user: &Given<String>, after: &str) {
        let [before, after] = [before, after].map(|text| Piece::Text(text.to_owned()));
        self.0.extend([before, Piece::User(user.clone()), after]);
    }

    pub fn words(&mut self, words: &[u32]) {
        self.0.push(Piece::Words(words.to_vec()));
    }

    pub fn braces(&mut self, body: Self) {
        self.0.push(Piece::Braces(body));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn into_tokens(self, host: &Host, user: &Tokens) -> TokenStream {
        let lexed = |text: &str| {
            // rust-analyzer gives lexed tokens their places in the text, as if that were the user's file.
            let tokens = match host.is_editor {
                true => (host.lex)(&with_doc_attributes(text))
                    .map(|it| with_span(it, place_in_call(user))),
                false => (host.lex)(text),
            };
            tokens.unwrap_or_else(|| {
                quote!(::core::compile_error! { "spirv-inlay generated text that is not Rust: please report this" })
            })
        };
        let tokens = self.0.into_iter().map(|piece| match piece {
            Piece::Text(text) => lexed(&text),
            Piece::Located(text, token) => with_span(lexed(&text), on(user.get(token).span())),
            Piece::User(given) => user.get(given.token),
            Piece::Words(words) => {
                let (len, bytes) = (words.len(), Literal::byte_string(&little_endian(words)));
                quote!(static __INLAY_WORDS: [__inlay::u32; #len] = __inlay::words(#bytes);)
            }
            Piece::Braces(body) => {
                let body = body.into_tokens(host, user);
                quote!({ #body })
            }
        });
        tokens.collect()
    }

    fn flatten(&self, out: &mut String) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) | Piece::Located(text, _) => out.write_str(text),
            Piece::User(given) => out.write_str(&given.value),
            Piece::Words(words) => writeln!(
                out,
                "static __INLAY_WORDS: [__inlay::u32; {}] = __inlay::words(b\"…\");",
                words.len()
            ),
            Piece::Braces(body) => {
                writeln!(out, "{{")?;
                body.flatten(out)?;
                writeln!(out, "}}")
            }
        })
    }
}

/// Where go to definition lands. With `call_site`, it would offer the macro's own source as well.
/// The span is empty, so that no token of the user's stands for the generated ones.
fn place_in_call(user: &Tokens) -> Span {
    (user.first()).map_or_else(Span::call_site, |it| it.span().unwrap().start().into())
}

/// rust-analyzer's lexer leaves a slash of `///` in the doc. rustc reads that form faster.
fn with_doc_attributes(text: &str) -> String {
    let lines = text.lines().map(|line| match line.strip_prefix("///") {
        Some(doc) => format!("#[doc = {doc:?}]\n"),
        None => format!("{line}\n"),
    });
    lines.collect()
}

fn with_span(tokens: TokenStream, span: Span) -> TokenStream {
    let respan = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), with_span(group.stream(), span)).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(respan).collect()
}

fn little_endian(mut words: Vec<u32>) -> Vec<u8> {
    if cfg!(target_endian = "big") {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    bytemuck::cast_slice(&words).to_vec()
}

/// For people: indented, and without the SPIR-V.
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
