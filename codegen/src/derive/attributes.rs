//! Reading `#[inlay(…)]`.

use proc_macro2::{Ident, Span};
use quote::{ToTokens, format_ident};
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::spanned::Spanned;
use syn::{Attribute, Error, LitStr, Result, Type};

use crate::names::did_you_mean;
use crate::report::Report;

pub(super) fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    (attributes.iter()).filter(|attribute| attribute.path().is_ident("inlay"))
}

pub(super) fn read_attributes(
    attributes: &[Attribute],
    report: &mut Report,
    mut read: impl FnMut(&str, &ParseNestedMeta<'_>) -> Result<()>,
) {
    for attribute in ours(attributes) {
        let result = attribute
            .parse_nested_meta(|meta| read(&meta.path.to_token_stream().to_string(), &meta));
        if let Err(error) = result {
            report.error(error.span(), error.to_string());
        }
    }
}

pub(super) fn unquoted<T: Parse>(
    meta: &ParseNestedMeta<'_>,
    key: &str,
    example: &str,
) -> Result<T> {
    let usage = format!("a path without quotes, as in `{key} = {example}`");
    value(meta, key, &usage)
}

pub(super) fn value<T: Parse>(meta: &ParseNestedMeta<'_>, key: &str, usage: &str) -> Result<T> {
    let usage = |span: Span| Error::new(span, format!("`{key}` takes {usage}"));
    let value = meta.value().map_err(|_| usage(meta.path.span()))?;
    value.parse().map_err(|error| usage(error.span()))
}

/// The first item of the pair that the string names, and the second as an identifier.
pub(super) fn one_of(
    meta: &ParseNestedMeta<'_>,
    key: &str,
    choices: &[(&'static str, &str)],
) -> Result<(&'static str, Ident)> {
    let given: LitStr = value(
        meta,
        key,
        &format!("a string, as in `{key} = \"{}\"`", choices[2].0),
    )?;
    let text = given.value();
    let found = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&text));
    found
        .map(|(name, variant)| (*name, format_ident!("{variant}")))
        .ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            let help = did_you_mean(&text, &names, "values");
            Error::new(
                given.span(),
                format!("`{key}` cannot be {}\n{help}", given.token()),
            )
        })
}

pub(super) fn unknown(meta: &ParseNestedMeta<'_>, key: &str, place: &str, known: &[&str]) -> Error {
    let help = did_you_mean(key, known, &format!("attributes of a {place}"));
    Error::new(
        meta.path.span(),
        format!("a {place} has no attribute `{key}`\n{help}"),
    )
}

/// A Rust type for messages, without the spaces that tokens are printed with.
pub(super) fn spelled(ty: &Type) -> String {
    let is_wordy = |c: char| c.is_alphanumeric() || matches!(c, '_' | '{' | '}');
    let printed = ty
        .to_token_stream()
        .to_string()
        .replace(';', "; ")
        .replace(',', ", ");
    let mut text = String::new();
    for piece in printed.split_whitespace() {
        if text.ends_with([';', ',']) || (text.ends_with(is_wordy) && piece.starts_with(is_wordy)) {
            text.push(' ');
        }
        text.push_str(piece);
    }
    text
}
