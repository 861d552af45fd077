//! The kinds of value that options take.

use std::fmt;

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitBool, LitStr, Result, Token, token};

use crate::names::{did_you_mean, quoted_list};
use crate::text::printable;
use crate::tokens::{Given, Tokens};

/// The option whose value is being parsed. It prints as the user spelled it.
pub(super) struct Key<'a> {
    pub name: Ident,
    pub tokens: &'a Tokens,
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

pub(super) fn literal(input: ParseStream<'_>, key: &Key<'_>) -> Result<LitStr> {
    if input.peek(Ident::peek_any) && input.peek2(Token![!]) {
        let help = "help: other macros are not expanded here; for a build script's files, use `root_path_env: \"OUT_DIR\"`";
        return Err(input.error(format!("`{key}` takes a string literal\n{help}")));
    }
    input
        .parse()
        .map_err(|error| Error::new(error.span(), format!("`{key}` takes a string, in quotes")))
}

pub(super) fn text(input: ParseStream<'_>, key: &Key<'_>) -> Result<Given<String>> {
    literal(input, key).map(|literal| key.tokens.given(literal.value(), &literal))
}

pub(super) fn switch(input: ParseStream<'_>, key: &Key<'_>) -> Result<bool> {
    let literal = LitBool::parse(input);
    literal
        .map(|literal| literal.value)
        .map_err(|error| Error::new(error.span(), format!("`{key}` takes `true` or `false`")))
}

/// A string that is one of `choices`.
pub(super) fn one_of<T: Copy + PartialEq>(
    input: ParseStream<'_>,
    key: &Key<'_>,
    choices: &[(&str, T)],
) -> Result<Given<T>> {
    let given = literal(input, key).map_err(|error| {
        let values = quoted_list(&first_names(choices));
        Error::new(
            error.span(),
            format!("{error}\nhelp: the values are {values}"),
        )
    })?;
    choice(&given, key, choices)
}

/// Where a value has several names, its first comes before the others.
fn first_names<'a, T: PartialEq>(choices: &[(&'a str, T)]) -> Vec<&'a str> {
    let firsts = choices
        .iter()
        .enumerate()
        .filter(|(at, (_, value))| choices[..*at].iter().all(|(_, other)| other != value));
    firsts.map(|(_, (name, _))| *name).collect()
}

/// One of `choices`, by its name.
pub(super) fn choice<T: Copy + PartialEq>(
    given: &LitStr,
    key: &Key<'_>,
    choices: &[(&str, T)],
) -> Result<Given<T>> {
    let spelled = given.value();
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| *name == spelled) {
        return Ok(key.tokens.given(value, given));
    }
    let help = did_you_mean(&spelled, &first_names(choices), "values");
    Err(Error::new(
        given.span(),
        format!("`{key}` cannot be \"{}\"\n{help}", printable(&spelled)),
    ))
}

/// `[item, item]`.
pub(super) fn list<T>(
    input: ParseStream<'_>,
    key: &Key<'_>,
    example: &str,
    item: impl FnMut(ParseStream<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    if !input.peek(token::Bracket) {
        return Err(input.error(format!("`{key}` takes a list, as in `{key}: [{example}]`")));
    }
    let content;
    syn::bracketed!(content in input);
    separated(&content, item)
}

/// `{ name: value, name: value }`.
pub(super) fn table<T>(
    input: ParseStream<'_>,
    key: &Key<'_>,
    example: &str,
    mut value: impl FnMut(ParseStream<'_>, &Ident) -> Result<T>,
) -> Result<Vec<T>> {
    if !input.peek(token::Brace) {
        return Err(input.error(format!(
            "`{key}` takes names and values, as in `{key}: {{ {example} }}`"
        )));
    }
    let content;
    syn::braced!(content in input);
    let mut names = std::collections::HashSet::new();
    separated(&content, |input| {
        let name = self::key(input, &format!("{key}: {{ {example} }}"))?;
        if !names.insert(name.unraw().to_string()) {
            return Err(Error::new(
                name.span(),
                format!("`{name}` is given twice in `{key}`"),
            ));
        }
        value(input, &name)
    })
}

/// `name:`.
pub(super) fn key(input: ParseStream<'_>, example: &str) -> Result<Ident> {
    let name = Ident::parse_any(input).map_err(|error| {
        Error::new(
            error.span(),
            format!("expected a name and its value, as in `{example}`"),
        )
    })?;
    if !input.peek(Token![:]) {
        return Err(Error::new(
            name.span(),
            format!("expected `:` after `{name}`"),
        ));
    }
    input.parse::<Token![:]>()?;
    Ok(name)
}

/// All of `input`, as items with commas between them.
pub(super) fn separated<T>(
    input: ParseStream<'_>,
    mut item: impl FnMut(ParseStream<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(item(input)?);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(items)
}
