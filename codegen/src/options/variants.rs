//! `variants:` and `except:`.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Result, token};

use super::define;
use super::values::{Key, list, table};
use crate::limits::{COMBINATIONS, VARIANTS};
use crate::names::{did_you_mean, escape};
use crate::variants::{Dimension, Family};

/// An item of `except:`: names, each with a value.
pub(super) type Exception = (Span, Vec<(Ident, Ident)>);

/// Without its `numbers`, which [`enumerate`] adds.
pub(super) fn parse(input: ParseStream<'_>, key: &Key<'_>) -> Result<Family> {
    let mut fields = HashSet::new();
    let dimensions = table(
        input,
        key,
        "SHADOWS: bool, QUALITY: { Low: 0, High: 2 }",
        |input, name| {
            let dimension = Dimension {
                name: name.unraw().to_string(),
                values: values(input, key, name)?,
                token: key.tokens.given((), name).token,
            };
            let field = dimension.field();
            let problem = if field.is_empty() {
                format!("`{name}` gives no name for a field of `Variant`")
            } else if !fields.insert(field.replace('_', "")) {
                format!("`{name}` and an earlier name would be spelled alike in Rust")
            } else if matches!(
                dimension.enum_name().as_deref(),
                Some("Variant" | "Specialization")
            ) {
                format!("the enum of `{name}` would have the name of another generated type")
            } else {
                return Ok(dimension);
            };
            Err(Error::new(
                name.span(),
                format!("{problem}\nhelp: rename it here and in the shader"),
            ))
        },
    )?;
    if dimensions.is_empty() {
        return Err(Error::new(
            key.name.span(),
            "`variants` is empty\nhelp: add a name, as in `SHADOWS: bool`, or take it out",
        ));
    }
    Ok(Family {
        dimensions,
        numbers: Vec::new(),
        token: key.tokens.given((), &key.name).token,
    })
}

fn values(input: ParseStream<'_>, key: &Key<'_>, name: &Ident) -> Result<Vec<(String, String)>> {
    let usage = |span| {
        let message = format!(
            "`{name}` takes `bool`, or named values, as in `{name}: {{ Low: 0, High: 2 }}`"
        );
        Error::new(span, message)
    };
    if !input.peek(token::Brace) {
        let span = input.span();
        let is_bool = input.parse::<Ident>().is_ok_and(|word| word == "bool");
        return is_bool.then(Vec::new).ok_or_else(|| usage(span));
    }
    let values = table(
        input,
        key,
        &format!("{name}: {{ Low: 0, High: 2 }}"),
        |input, value| {
            let spelled = value.unraw().to_string();
            if escape(&spelled) != spelled
                || matches!(&*spelled, "self" | "Self" | "super" | "crate" | "_")
            {
                return Err(Error::new(
                    value.span(),
                    format!("a value cannot be called `{spelled}`, which is a word of Rust's"),
                ));
            }
            Ok((spelled, define::value(input, key)?))
        },
    )?;
    (!values.is_empty())
        .then_some(values)
        .ok_or_else(|| usage(name.span()))
}

pub(super) fn parse_exceptions(input: ParseStream<'_>, key: &Key<'_>) -> Result<Vec<Exception>> {
    let example = "{ SHADOWS: false, QUALITY: High }";
    list(input, key, example, |input| {
        let span = input.span();
        if !input.peek(token::Brace) {
            return Err(input.error(format!(
                "`{key}` takes combinations in braces, as in `{key}: [{example}]`"
            )));
        }
        let pairs = table(input, key, example, |input, name| {
            let usage = |error: Error| {
                Error::new(
                    error.span(),
                    format!("`{name}` takes `true`, `false` or the name of one of its values"),
                )
            };
            Ok((name.clone(), Ident::parse_any(input).map_err(usage)?))
        })?;
        Ok((span, pairs))
    })
}

/// Fills in the variants that no exception matches. `span` is that of the key `variants`.
pub(super) fn enumerate(family: &mut Family, exceptions: &[Exception], span: Span) -> Result<()> {
    let too_many = |count: String| {
        let message = format!(
            "`variants` gives {count} variants, which is past the limit of {VARIANTS}\n\
             help: make some of the names specialization constants, or leave combinations out with `except`"
        );
        Err(Error::new(span, message))
    };
    let lens = family.dimensions.iter().map(|it| it.len() as usize);
    let Some(count) = lens.into_iter().try_fold(1_usize, |all, len| {
        Some(all * len).filter(|it| *it <= COMBINATIONS)
    }) else {
        return too_many(format!("more than {COMBINATIONS}"));
    };
    let exceptions = exceptions
        .iter()
        .map(|exception| digits_of(family, exception));
    let exceptions: Vec<_> = exceptions.collect::<Result<_>>()?;
    let is_kept = |number: &u32| {
        let digits = family.digits(*number);
        !(exceptions.iter()).any(|pairs| pairs.iter().all(|&(at, digit)| digits[at].1 == digit))
    };
    family.numbers = (0..count as u32).filter(is_kept).collect();
    match family.len() {
        0 => Err(Error::new(span, "`except` leaves no variant")),
        1..=VARIANTS => Ok(()),
        count => too_many(count.to_string()),
    }
}

/// The position of each dimension that the exception names, and of its value.
fn digits_of(family: &Family, (span, pairs): &Exception) -> Result<Vec<(usize, usize)>> {
    if pairs.is_empty() {
        return Err(Error::new(
            *span,
            "this item of `except` names nothing, so it would leave no variant",
        ));
    }
    let find = |given: &Ident, known: &[&str], problem: String, kind: &str| {
        let name = given.unraw().to_string();
        let unknown = || {
            Error::new(
                given.span(),
                format!("{problem} `{name}`\n{}", did_you_mean(&name, known, kind)),
            )
        };
        known.iter().position(|it| *it == name).ok_or_else(unknown)
    };
    let names = Vec::from_iter(family.dimensions.iter().map(|it| &*it.name));
    let digits = pairs.iter().map(|(name, value)| {
        let at = find(name, &names, "`variants` has no".to_owned(), "names")?;
        let values = match &family.dimensions[at].values[..] {
            [] => vec!["false", "true"],
            values => values.iter().map(|(name, _)| &**name).collect(),
        };
        Ok((
            at,
            find(value, &values, format!("`{name}` has no value"), "values")?,
        ))
    });
    digits.collect()
}
