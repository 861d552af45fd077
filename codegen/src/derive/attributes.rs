//! Reading `#[inlay(…)]`.

use proc_macro2::Span;
use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Result};

use crate::names::did_you_mean;
use crate::report::Report;

pub(super) fn read_attributes(
    attributes: &[Attribute],
    report: &mut Report,
    mut read: impl FnMut(&str, &ParseNestedMeta<'_>) -> Result<()>,
) {
    for attribute in attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("inlay"))
    {
        let result = attribute
            .parse_nested_meta(|meta| read(&meta.path.to_token_stream().to_string(), &meta));
        if let Err(error) = result {
            report.error(error.span(), error.to_string());
        }
    }
}

pub(super) fn unquoted<T: syn::parse::Parse>(
    meta: &ParseNestedMeta<'_>,
    key: &str,
    example: &str,
) -> Result<T> {
    let usage = format!("a path without quotes, as in `{key} = {example}`");
    value(meta, key, &usage)
}

pub(super) fn value<T: syn::parse::Parse>(
    meta: &ParseNestedMeta<'_>,
    key: &str,
    usage: &str,
) -> Result<T> {
    let usage = |span: Span| Error::new(span, format!("`{key}` takes {usage}"));
    let value = meta.value().map_err(|_| usage(meta.path.span()))?;
    value.parse().map_err(|error| usage(error.span()))
}

pub(super) fn unknown(meta: &ParseNestedMeta<'_>, key: &str, place: &str, known: &[&str]) -> Error {
    let help = did_you_mean(key, known, &format!("attributes of a {place}"));
    Error::new(
        meta.path.span(),
        format!("a {place} has no attribute `{key}`\n{help}"),
    )
}

/// A Rust type for messages, without the spaces that tokens are printed with.
pub(super) fn spelled(ty: &syn::Type) -> String {
    let text = ty.to_token_stream().to_string();
    text.replace(' ', "").replace(';', "; ").replace(',', ", ")
}
