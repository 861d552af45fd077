//! `pack!`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Token, token};

use crate::derive::leading_path;
use crate::report::on;

/// To complete a name, rust-analyzer expands the macro a second time with this at the cursor.
const CURSOR: &str = "raCompletionMarker";

/// A struct literal.
pub(crate) struct Literal {
    path: syn::Path,
    members: Vec<(Ident, TokenStream)>,
    base: Option<TokenStream>,
    /// A literal that is half typed still expands, so that an editor can complete it.
    errors: Vec<syn::Error>,
    /// The name that holds [`CURSOR`], and how many members precede it. The editor finds its place
    /// by offset, so all before it in the expansion must be as it is without the cursor.
    completed: Option<(Ident, usize)>,
}

/// The input of `pack!`.
pub(crate) enum Input {
    Literal(Literal),
    /// With the path that it starts with, for an editor to complete.
    Unfinished(Option<syn::Path>, syn::Error),
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let tokens: TokenStream = input.parse()?;
        Ok(syn::parse2(tokens.clone()).map_or_else(
            |error| Self::Unfinished(leading_path(&Vec::from_iter(tokens)), error),
            Self::Literal,
        ))
    }
}

impl Parse for Literal {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let usage = "`pack!` takes a struct literal, as in `pack!(step::Sim { damping: 0.9 })`";
        let path: syn::Path = input
            .parse()
            .map_err(|error| syn::Error::new(error.span(), usage))?;
        // Without the cursor, such a path ends in `::`, and the two expansions must agree.
        let is_cut = path
            .segments
            .last()
            .is_some_and(|last| last.ident == CURSOR);
        if is_cut || !input.peek(token::Brace) {
            return Err(input.error(usage));
        }
        let content;
        syn::braced!(content in input);
        let mut literal = Self {
            path,
            members: Vec::new(),
            base: None,
            errors: Vec::new(),
            completed: None,
        };
        while !content.is_empty() {
            if content.parse::<Option<Token![..]>>()?.is_some() {
                literal.base = Some(expression(&content)?);
                break;
            }
            let mut name: Ident = match content.parse() {
                Ok(name) => name,
                Err(error) => {
                    literal.errors.push(error);
                    content.parse::<TokenStream>()?;
                    break;
                }
            };
            if let Some((before, after)) = name.to_string().split_once(CURSOR) {
                literal.completed = Some((name.clone(), literal.members.len()));
                match syn::parse_str::<Ident>(&format!("{before}{after}")) {
                    Ok(typed) => name = format_ident!("{typed}", span = name.span()),
                    Err(_) => continue,
                }
            }
            let value = match content.parse::<Option<Token![:]>>()? {
                Some(_) => expression(&content)?,
                None => name.to_token_stream(),
            };
            literal.members.push((name, value));
            if !content.is_empty() {
                literal.errors.extend(content.parse::<Token![,]>().err());
            }
        }
        input.parse::<Option<Token![,]>>()?;
        Ok(literal)
    }
}

/// The tokens up to the comma before the next member, which rustc then parses.
///
/// Other commas outside brackets belong to generic arguments, as in `f::<A, B, C>()`. Only those
/// that follow `::`, `as` or another `<` of theirs can open such a list.
fn expression(input: ParseStream<'_>) -> syn::Result<TokenStream> {
    let mut tokens = TokenStream::new();
    let (mut depth, mut may_open, mut previous) = (0_usize, true, ' ');
    while !input.is_empty() && (depth > 0 || !input.peek(Token![,])) {
        let token: TokenTree = input.parse()?;
        let c = if let TokenTree::Punct(punct) = &token {
            punct.as_char()
        } else {
            ' '
        };
        match c {
            '<' if depth > 0 || (may_open && previous != '<') => depth += 1,
            '>' if previous != '-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        // After an operand `<` compares; anywhere else it opens `<T as Trait>` or `::<T>`.
        (may_open, previous) = (c != ' ' && c != '?', c);
        tokens.extend([token]);
    }
    if tokens.is_empty() {
        tokens = input.error("expected a value").into_compile_error();
    }
    Ok(tokens)
}

pub(crate) fn expand(runtime: &TokenStream, input: &Input) -> TokenStream {
    match input {
        Input::Literal(literal) => expand_literal(runtime, literal),
        Input::Unfinished(path, error) => {
            let (path, error) = (path.iter(), error.to_compile_error());
            quote!({ #(#[cfg(false)] let _: #path;)* #error })
        }
    }
}

/// Each member's name stands once, in a pattern, where rustc and editors treat it as a literal's.
fn expand_literal(runtime: &TokenStream, literal: &Literal) -> TokenStream {
    let Literal {
        path,
        members,
        base,
        errors,
        completed,
    } = literal;
    let local =
        |name: &str, index: usize| format_ident!("{name}{index}", span = Span::mixed_site());
    let packed = local("packed", 0);
    let fields = Vec::from_iter((0..members.len()).map(|index| local("field", index)));
    let locals = Vec::from_iter((0..members.len()).map(|index| local("value", index)));
    let names = members.iter().map(|(name, _)| name);
    let bindings = names
        .clone()
        .zip(&fields)
        .map(|(name, field)| quote!(#name: #field,));
    let pattern = match completed {
        Some((name, index)) => bindings.take(*index).chain([quote!(#name: _)]).collect(),
        None => quote!(#(#bindings)* ..),
    };
    let places = names.map(|name| quote_spanned!(on(name.span())=> ()));
    let values = members
        .iter()
        .map(|(_, value)| match constructs_matrix(value) {
            true => quote!(#runtime::__private::Settled(#value).__settled()),
            false => value.clone(),
        });
    let settling = (members.iter().any(|(_, value)| constructs_matrix(value))).then(
        || quote!(#[allow(unused_imports)] use #runtime::__private::refusals::Unchanged as _;),
    );
    let start = base
        .clone()
        .unwrap_or_else(|| quote!(<#path as #runtime::__private::Generated>::BLANK));
    let check = errors.is_empty().then(|| check_members(runtime, literal));
    let errors = errors.iter().map(syn::Error::to_compile_error);
    // The values come first, in the order written, as in a struct literal.
    quote! {{
        #settling
        #(#errors)*
        #check
        match (#(#values,)*) {
            (#(#locals,)*) => {
                let mut #packed: #path = #start;
                let #path { #pattern } = &mut #packed;
                {
                    // Further out, these names would hide the user's.
                    #[allow(unused_imports)]
                    use #runtime::__private::refusals::*;
                    #(#runtime::__private::Slot(#fields, #locals).__fill(#places);)*
                }
                #packed
            }
        }
    }}
}

/// Whether it has `Matrix::from_cols` or the like, whose type is then not fully known.
fn constructs_matrix(value: &TokenStream) -> bool {
    let mut words = value.clone().into_iter().filter_map(|token| match token {
        TokenTree::Ident(word) => Some(word),
        _ => None,
    });
    words.any(|word| word == "Matrix")
        && words
            .next()
            .is_some_and(|word| word.to_string().starts_with("from_"))
}

fn check_members(
    runtime: &TokenStream,
    Literal {
        path,
        members,
        base,
        ..
    }: &Literal,
) -> TokenStream {
    let names = Vec::from_iter(members.iter().map(|(name, _)| name.unraw().to_string()));
    let has_base = base.is_some();
    if has_base && !names.iter().any(|name| name.starts_with("_pad")) {
        return TokenStream::new();
    }
    let check = quote! {
        #runtime::__private::check_pack(<#path as #runtime::__private::Generated>::MEMBERS, &[#(#names),*], #has_base)
    };
    // An item cannot name `Self`. A `const` block can, but only `cargo build` evaluates it.
    match path.segments.first() {
        Some(first) if first.ident == "Self" => quote!(const { #check };),
        _ => quote!(const _: () = #check;),
    }
}
