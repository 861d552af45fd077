//! An item of `define:`.

use proc_macro2::{Ident, TokenStream};
use spirv_inlay_compile::FALSE;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, Lit, Result, Token, token};

use super::values::{Key, text};
use crate::tokens::Given;

const TRUE: &str = "(1==1)";

/// `"FLAG"` or `("NAME", value)`.
pub(super) fn parse(
    input: ParseStream<'_>,
    key: &Key<'_>,
) -> Result<Given<(String, Option<String>)>> {
    let (name, value) = if input.peek(token::Paren) {
        let content;
        let parens = syn::parenthesized!(content in input);
        let usage = || {
            Error::new(
                parens.span.join(),
                "expected a name and a value, as in `(\"RADIUS\", 4)`",
            )
        };
        let name = (!content.is_empty())
            .then(|| text(&content, key))
            .ok_or_else(usage)??;
        if content.parse::<Token![,]>().is_err() || content.is_empty() {
            return Err(usage());
        }
        let value = value(&content, key)?;
        content.parse::<Option<Token![,]>>()?;
        if content
            .parse::<TokenStream>()
            .is_ok_and(|rest| !rest.is_empty())
        {
            return Err(usage());
        }
        (name, Some(value))
    } else {
        (text(input, key)?, None)
    };
    Ok(Given {
        value: (name.value, value),
        token: name.token,
    })
}

/// As the shader's languages spell it.
pub(super) fn value(input: ParseStream<'_>, key: &Key<'_>) -> Result<String> {
    if !input.peek(Lit) {
        if input.peek(Ident::peek_any) && input.peek2(Token![!]) {
            return text(input, key).map(|text| text.value);
        }
        return Err(input.error(format!(
            "`{key}` takes a string, number or bool literal: a macro runs before Rust knows the value of a path or an expression\n\
             help: declare the value in the shader, and read it in Rust with `consts: [\"NAME\"]`\n\
             help: or make it a specialization constant, which Rust sets through `Specialization`"
        )));
    }
    let literal: Lit = input.parse()?;
    let digits = match &literal {
        Lit::Str(text) => return Ok(text.value()),
        Lit::Bool(switch) => return Ok(if switch.value { TRUE } else { FALSE }.to_owned()),
        Lit::Int(number) => number.base10_digits(),
        Lit::Float(number) => number.base10_digits(),
        _ => "",
    };
    let is_whole = matches!(literal, Lit::Int(_));
    let spelled = match literal.suffix() {
        "" | "i32" if is_whole && digits.parse::<i32>().is_ok() => digits.to_owned(),
        "" | "u" | "u32" if is_whole && digits.parse::<u32>().is_ok() => format!("{digits}u"),
        "f" | "f32" if is_whole => format!("{digits}.0"),
        "" | "f" | "f32" if matches!(literal, Lit::Float(_)) => digits.to_owned(),
        _ => {
            let message = format!(
                "`{key}` takes a literal that is an `i32`, a `u32`, an `f32` or a `bool`\n\
                           help: write another value in quotes, with a constructor and no suffix, as in `\"uint64_t(1)\"`"
            );
            return Err(Error::new(literal.span(), message));
        }
    };
    Ok(if spelled.starts_with('-') {
        format!("({spelled})")
    } else {
        spelled
    })
}
