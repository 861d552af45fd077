//! `pack!`.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Token, token};

use crate::report::{fail_on_report, on};

/// A struct literal.
pub(crate) struct Literal {
    path: syn::Path,
    members: Vec<(Ident, TokenStream)>,
    base: Option<TokenStream>,
}

impl Parse for Literal {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let usage = "`pack!` takes a struct literal, as in `pack!(step::Sim { damping: 0.9 })`";
        let path = input
            .parse()
            .map_err(|error| syn::Error::new(error.span(), usage))?;
        if !input.peek(token::Brace) {
            return Err(input.error(usage));
        }
        let content;
        syn::braced!(content in input);
        let mut literal = Self {
            path,
            members: Vec::new(),
            base: None,
        };
        while !content.is_empty() {
            if content.parse::<Option<Token![..]>>()?.is_some() {
                literal.base = Some(expression(&content)?);
                break;
            }
            let name: Ident = content.parse()?;
            let value = match content.parse::<Option<Token![:]>>()? {
                Some(_) => expression(&content)?,
                None => name.to_token_stream(),
            };
            literal.members.push((name, value));
            if !content.is_empty() {
                content.parse::<Token![,]>()?;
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
        let token: proc_macro2::TokenTree = input.parse()?;
        let c = if let proc_macro2::TokenTree::Punct(punct) = &token {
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
        Err(input.error("expected a value"))
    } else {
        Ok(tokens)
    }
}

pub(crate) fn expand(runtime: &TokenStream, literal: &Literal) -> TokenStream {
    let Literal {
        path,
        members,
        base,
    } = literal;
    let packed = Ident::new("packed", Span::mixed_site());
    let values = members.iter().map(|(_, value)| value);
    let names: Vec<Ident> = (members.iter().enumerate())
        .map(|(index, (name, _))| {
            format_ident!(
                "value{index}",
                span = Span::mixed_site().located_at(name.span())
            )
        })
        .collect();
    let start = match base {
        Some(base) => quote_spanned!(on(path.span())=> #runtime::__private::based::<#path>(#base)),
        None => quote_spanned!(on(path.span())=> #runtime::__private::blank::<#path>()),
    };
    let fills = members
        .iter()
        .zip(&names)
        .map(|((member, _), value)| fill(runtime, path, &packed, member, value));
    let check = check_members(runtime, literal);
    // The values come first, in the order written, as in a struct literal.
    quote! {
        match (#(#values,)*) {
            (#(#names,)*) => {
                use #runtime::__private::Refused as _;
                #check
                let mut #packed = #start;
                #(#fills)*
                #packed
            }
        }
    }
}

/// Converts through a trait of the member's own, whose error can therefore name it. For a struct,
/// the runtime's inherent method wins, and gives other advice.
fn fill(
    runtime: &TokenStream,
    path: &syn::Path,
    packed: &Ident,
    member: &Ident,
    value: &Ident,
) -> TokenStream {
    const NOTE: &str = "a math type needs the feature of spirv-inlay for its own version, such as `glam-0_33`, and a matrix from nested arrays `Matrix::from_cols`";
    let message = format!(
        "`{}` is `{{Type}}` in the shader, and `{{Value}}` does not convert to that",
        member.unraw()
    );
    // A tuple with an unknown field in it is all unknown, which keeps rustc quiet about the rest.
    // Given the field first, rustc would infer the value's type from a lone impl, and word the error itself.
    let call = quote_spanned! {on(member.span())=>
        let (field, spelled) = (&mut #packed.#member, <#runtime::__private::Target<#path>>::SPELLED);
        spelled.member(|members| &members.#member).__fill(#value, field);
    };
    quote! {{
        #[diagnostic::on_unimplemented(message = #message, label = "the field's type is `{Field}`", note = #NOTE)]
        trait __Member<Field, Value, Type> {
            fn __fill(self, value: Value, field: &mut Field);
        }
        #[diagnostic::do_not_recommend]
        impl<Field: #runtime::Pack<Value>, Value, Type> __Member<Field, Value, Type> for #runtime::__private::Spelled<Type> {
            #[inline(always)]
            fn __fill(self, value: Value, field: &mut Field) {
                *field = <Field as #runtime::Pack<Value>>::pack(value);
            }
        }
        #call
    }}
}

fn check_members(
    runtime: &TokenStream,
    Literal {
        path,
        members,
        base,
    }: &Literal,
) -> TokenStream {
    let names: Vec<String> = (members.iter())
        .map(|(name, _)| name.unraw().to_string())
        .collect();
    let mut seen = HashSet::new();
    let repeated = match names.iter().position(|name| !seen.insert(name)) {
        Some(index) => quote!(Some(#index)),
        None => quote!(None),
    };
    let has_base = base.is_some();
    let check = quote! {
        #runtime::__private::check_pack(<#runtime::__private::Target<#path>>::LAYOUT, &[#(#names),*], #runtime::__private::#repeated, #has_base)
    };
    let last = path
        .segments
        .last()
        .map_or_else(Span::call_site, |last| last.ident.span());
    let check = fail_on_report(&check, members.iter().map(|(name, _)| name.span()), last);
    // An item cannot name `Self`. A `const` block can, but only `cargo build` evaluates it.
    match path.segments.first() {
        Some(first) if first.ident == "Self" => quote!(const { #check };),
        _ => quote!(const _: () = #check;),
    }
}
