//! The item under a derive.
//!
//! Field types stay tokens. To parse each array length, syn would need its feature `full`, which
//! every user would have to compile.

use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Error, Generics, Ident, Result, Token, Visibility, token};

pub(crate) struct Item {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub generics: Generics,
    pub kind: Kind,
    /// None in an enum or a union.
    pub fields: Vec<ItemField>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Struct,
    TupleStruct,
    EnumOrUnion,
}

pub(crate) struct ItemField {
    pub attributes: Vec<Attribute>,
    pub name: Option<Ident>,
    pub ty: TokenStream,
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<Visibility>()?;
        let is_struct = Ident::parse_any(input)? == "struct";
        let name = input.parse()?;
        let mut generics: Generics = input.parse().map_err(unreadable)?;
        let (mut kind, mut fields) = (Kind::Struct, Vec::new());
        let content;
        if input.peek(token::Paren) {
            syn::parenthesized!(content in input);
            (kind, fields) = (Kind::TupleStruct, read_fields(&content, false)?);
        }
        generics.where_clause = input.parse().map_err(unreadable)?;
        if !is_struct {
            kind = Kind::EnumOrUnion;
        } else if input.peek(token::Brace) {
            let content;
            syn::braced!(content in input);
            fields = read_fields(&content, true)?;
        }
        input.parse::<TokenStream>()?;
        Ok(Self {
            attributes,
            name,
            generics,
            kind,
            fields,
        })
    }
}

/// rustc has parsed the item already, so only an expression can be beyond syn.
fn unreadable(error: Error) -> Error {
    let message = "the derive cannot read this expression in generics or bounds\n\
                   help: move it into a `const`";
    Error::new(error.span(), message)
}

fn read_fields(input: ParseStream<'_>, are_named: bool) -> Result<Vec<ItemField>> {
    let mut fields = Vec::new();
    while !input.is_empty() {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<Visibility>()?;
        let name = are_named.then(|| input.parse()).transpose()?;
        if are_named {
            input.parse::<Token![:]>()?;
        }
        fields.push(ItemField {
            attributes,
            name,
            ty: read_type(input)?,
        });
    }
    Ok(fields)
}

/// The tokens before the first comma outside `<…>`, which is consumed too.
fn read_type(input: ParseStream<'_>) -> Result<TokenStream> {
    let (mut ty, mut depth, mut previous) = (TokenStream::new(), 0_usize, ' ');
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        let sign = match &token {
            TokenTree::Punct(punct) => punct.as_char(),
            _ => ' ',
        };
        match sign {
            ',' if depth == 0 => break,
            '<' => depth += 1,
            '>' if previous != '-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = sign;
        ty.extend([token]);
    }
    Ok(ty)
}
