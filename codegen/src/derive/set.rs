//! `#[derive(ShaderSet)]`. It only describes the struct: the runtime's `Resolved` checks it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{DeriveInput, Expr, Field, LitBool, LitStr, Result};

use super::attributes::{one_of, read_attributes, spelled, unknown, unquoted, value};
use crate::names::name_hashes;
use crate::report::{Report, fail_on_report, on};

#[rustfmt::skip]
const FIELD_ATTRIBUTES: [&str; 12] = [
    "rename", "binding", "image", "multisampled", "sample", "format", "dynamic", "count", "partial",
    "update_after_bind", "filterable", "aliased",
];

/// Each with its `ImageDimension`.
#[rustfmt::skip]
const IMAGES: [(&str, &str); 7] = [
    ("1d", "D1"), ("1d_array", "D1"), ("2d", "D2"), ("2d_array", "D2"), ("3d", "D3"), ("cube", "Cube"), ("cube_array", "Cube"),
];

/// Each with its `Scalar`.
const SAMPLES: [(&str, &str); 4] = [
    ("float", "F32"),
    ("int", "I32"),
    ("uint", "U32"),
    ("sint", "I32"),
];

pub(super) fn expand(input: &DeriveInput, report: &mut Report) -> TokenStream {
    let (name, spelled) = (&input.ident, input.ident.unraw().to_string());
    let (mut runtime, mut programs) = (quote!(::spirv_inlay), Vec::new());
    read_attributes(&input.attrs, report, |key, meta| {
        match key {
            "matches" => {
                let Paths(paths) = unquoted(meta, key, "DRAW")?;
                programs.extend(paths.iter().map(|path| quote!(__inlay::matched(&#path))));
            }
            "crate" => {
                runtime = unquoted::<syn::Path>(meta, key, "engine::inlay")?.to_token_stream()
            }
            _ => return Err(unknown(meta, key, "set", &["matches", "crate"])),
        }
        Ok(())
    });
    let mut fields = named_fields(input).unwrap_or_else(|problem| {
        report.error(name.span(), format!("`{name}` {problem}"));
        Vec::new()
    });
    if programs.is_empty() && report.gate().is_some() {
        let message = format!(
            "`{name}` names no program to be checked against\n\
             help: add `#[inlay(matches = DRAW)]` for each `const` `Program` that uses the set"
        );
        report.error(name.span(), message);
    }
    let mut infos: Vec<TokenStream> = fields
        .iter()
        .map(|(ident, field)| describe(ident, field, report))
        .collect();
    if report.gate().is_none() {
        (fields, infos, programs) = Default::default();
    }

    let (count, idents) = (fields.len(), fields.iter().map(|(ident, _)| ident));
    let types = fields.iter().map(|(_, field)| &field.ty);
    let check = (count > 0).then(|| {
        fail_on_report(
            &quote!(__inlay::explain_set::<#count>(<#name as __inlay::ShaderSet>::INFO)),
            idents.clone().map(|ident| ident.span()),
            name.span(),
        )
    });
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let bounds = bounds.map(|clause| &clause.predicates);
    // Under any bound, rustc would evaluate the constants twice.
    let is_generic = !input.generics.params.is_empty();
    let bounds = is_generic.then(|| quote!(where Self: 'static, #bounds));
    let of_any_crate = (!is_generic).then(|| quote! {
        #[doc(hidden)]
        impl<__InlayAdapter: __inlay::Adapter> __inlay::SetOf<__InlayAdapter> for #name where #(#types: __inlay::Field<__InlayAdapter, __inlay::Route<{ <__inlay::Known<#types>>::IS_OWN }>>),* {
            fn describe(&self, __inlay_all: &mut __inlay::Descriptors<__InlayAdapter>) {
                #(__inlay::Descriptors::add(__inlay_all, &self.#idents);)*
            }
        }
    });
    quote! {
        const _: () = {
            use #runtime::__private::{self as __inlay, Opaque as _};
            impl #parameters __inlay::ShaderSet for #name #arguments #bounds {
                // Without the `let`, rustc would promote the fields to a second constant, and check both.
                // It promotes the programs only before any branch, which an attribute may have.
                const DECLARED: &'static __inlay::SetDeclaration =
                    &__inlay::SetDeclaration { name: #spelled, programs: __inlay::Shallow::new(&[#(#programs),*]), fields: &{ let __inlay_fields = [#(#infos),*]; __inlay_fields } };
                // Once rustc has seen that `DECLARED` is unchanged, it takes the other from its cache.
                const INFO: &'static __inlay::SetInfo = (<Self as __inlay::ShaderSet>::DECLARED, __inlay::Resolved::<Self, #count>::INFO).1;
            }
            #of_any_crate
            #check
        };
    }
}

/// `A`, or `[A, B]`.
struct Paths(Vec<syn::Path>);

impl Parse for Paths {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if !input.peek(syn::token::Bracket) {
            return Ok(Self(vec![input.parse()?]));
        }
        let content;
        syn::bracketed!(content in input);
        let paths = content.parse_terminated(syn::Path::parse, syn::Token![,])?;
        Ok(Self(paths.into_iter().collect()))
    }
}

fn named_fields(input: &DeriveInput) -> std::result::Result<Vec<(&Ident, &Field)>, &'static str> {
    let fields: Vec<_> = super::fields(input)
        .filter_map(|field| Some((field.ident.as_ref()?, field)))
        .collect();
    if !input.generics.params.is_empty() {
        Err(
            "is generic, so `cargo check` could not check it\nhelp: use concrete types, and own the handles",
        )
    } else if fields.is_empty() {
        Err(
            "has no named fields to match bindings by\nhelp: make it a struct with a field for each binding",
        )
    } else {
        Ok(fields)
    }
}

/// The field's `FieldInfo`.
fn describe(ident: &Ident, field: &Field, report: &mut Report) -> TokenStream {
    let mut given: Vec<(Ident, TokenStream)> = Vec::new();
    let mut binding_name = ident.unraw().to_string();
    read_attributes(&field.attrs, report, |key, meta| {
        let value = attribute(key, meta)?;
        let name = format_ident!("{}", if key == "rename" { "name" } else { key });
        if given.iter().any(|(earlier, _)| *earlier == name) {
            return Err(meta.error(format!("`{key}` is given twice")));
        }
        if let ("rename", Ok(text)) = (key, syn::parse2::<LitStr>(value.clone())) {
            binding_name = text.value();
        }
        given.push((name, value));
        Ok(())
    });
    let (names, values): (Vec<Ident>, Vec<TokenStream>) = given.into_iter().unzip();
    let (ty, name, spelled) = (&field.ty, ident.unraw().to_string(), spelled(&field.ty));
    let [exact, loose] = name_hashes(&binding_name);
    let plain = quote_spanned!(on(ty.span())=> __inlay::FieldInfo::new::<#ty, _, _>(#name, #spelled, #exact, #loose));
    match names.is_empty() {
        true => plain,
        false => quote!(__inlay::FieldInfo { has_attributes: true, #(#names: #values,)* ..#plain }),
    }
}

/// The value of the `FieldInfo` field that `key` sets.
fn attribute(key: &str, meta: &ParseNestedMeta<'_>) -> Result<TokenStream> {
    let expression = |usage: &str| value(meta, key, usage).map(Expr::into_token_stream);
    let some = |value: TokenStream| quote!(__inlay::Some(#value));
    Ok(match key {
        "rename" => value::<LitStr>(meta, key, "a string, as in `rename = \"shadowMap\"`")?
            .to_token_stream(),
        "binding" => {
            let path: syn::Path = unquoted(meta, key, "fs::bindings::UBO")?;
            some(quote!(__inlay::Binding::erase(#path)))
        }
        "image" => {
            let (name, dimension) = one_of(meta, key, &IMAGES)?;
            let arrayed = name.ends_with("_array");
            some(quote!((__inlay::ImageDimension::#dimension, #arrayed)))
        }
        "sample" => {
            let (_, scalar) = one_of(meta, key, &SAMPLES)?;
            some(quote!(__inlay::Scalar::#scalar))
        }
        "format" => some(expression("a format, as in `format = ImageFormat::Rgba8`")?),
        "count" => {
            let count = expression("a number, as in `count = 4096`")?;
            some(quote!({ let count = #count; count as __inlay::u32 }))
        }
        "filterable" => some(value::<LitBool>(meta, key, "`true` or `false`")?.to_token_stream()),
        _ if FIELD_ATTRIBUTES.contains(&key) => quote!(true),
        _ => return Err(unknown(meta, key, "field", &FIELD_ATTRIBUTES)),
    })
}
