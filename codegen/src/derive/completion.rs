//! Lets an editor complete the keys and paths in `#[inlay(…)]`.
//!
//! rust-analyzer expands the derive twice, with and without a word at the cursor, and completes
//! only if that place is at the same offset in both. A half-typed attribute is an error, which
//! changes the impls. So the attributes are repeated before the impls, in an item that rustc drops.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, DeriveInput, Path};

use super::attributes::ours;
use super::fields;

/// `derive` starts the names of two modules in the runtime's `keys`.
pub(super) fn echo(item: &DeriveInput, derive: &str) -> TokenStream {
    let on_item = arguments(&item.attrs);
    let on_fields = fields(item).flat_map(|field| arguments(&field.attrs));
    // Found here anew, because the derive stops reading an attribute at its first mistake.
    let runtime = (on_item.iter())
        .find(|argument| {
            argument
                .first()
                .is_some_and(|key| key.to_string() == "crate")
        })
        .and_then(|argument| path(argument))
        .map_or_else(|| quote!(::spirv_inlay), ToTokens::into_token_stream);
    let line = |argument: Vec<TokenTree>, place: &str| {
        let (key, module) = (key(&argument), format_ident!("{derive}_{place}"));
        let takes_type = derive == "layout" && key == "matches";
        let key = quote!(#runtime::__private::keys::#module::#key);
        match path(&argument) {
            Some(path) if takes_type => quote!(let _: (#key, #path);),
            Some(path) => quote!(let _: #key = #path;),
            None => quote!(let _: #key;),
        }
    };
    let lines: TokenStream = (on_item.into_iter().map(|argument| line(argument, "item")))
        .chain(on_fields.map(|argument| line(argument, "field")))
        .collect();
    match lines.is_empty() {
        true => lines,
        false => quote!(#[cfg(false)] const _: () = { #lines };),
    }
}

/// What stands between the commas, even where that is nothing yet.
fn arguments(attributes: &[Attribute]) -> Vec<Vec<TokenTree>> {
    let mut arguments = Vec::new();
    for list in ours(attributes).filter_map(|attribute| attribute.meta.require_list().ok()) {
        let tokens = Vec::from_iter(list.tokens.clone());
        arguments.extend(tokens.split(|token| is(token, ',')).map(<[_]>::to_vec));
    }
    arguments
}

fn key(argument: &[TokenTree]) -> Ident {
    let first = argument.first();
    syn::parse2(quote!(#first)).unwrap_or_else(|_| missing_word())
}

fn path(argument: &[TokenTree]) -> Option<Path> {
    match argument {
        [_, equals, value @ ..] if is(equals, '=') => leading_path(value),
        _ => None,
    }
}

/// The path that the tokens start with, completed if its last word is missing.
pub(crate) fn leading_path(tokens: &[TokenTree]) -> Option<Path> {
    let is_word = |token: &TokenTree| matches!(token, TokenTree::Ident(_));
    let length = (tokens.iter()).position(|token| !is_word(token) && !is(token, ':'));
    let path = &tokens[..length.unwrap_or(tokens.len())];
    let is_cut = path.last().map_or(tokens.is_empty(), |last| !is_word(last));
    let end = is_cut.then(missing_word);
    syn::parse2(quote!(#(#path)* #end)).ok()
}

fn missing_word() -> Ident {
    format_ident!("__missing")
}

fn is(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}
