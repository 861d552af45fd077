//! The impls and checks of `#[derive(ShaderLayout)]`.

use std::collections::HashSet;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::attributes::spelled;
use super::layout_input::{Body, Field, UserStruct};
use crate::indirect::command_named;
use crate::report::{fail_on_report, on};

pub(super) fn emit(input: &UserStruct<'_>, has_errors: bool) -> TokenStream {
    let UserStruct {
        name,
        runtime,
        matches,
        ..
    } = input;
    if !input.generics.params.is_empty() {
        let (parameters, arguments, bounds) = input.generics.split_for_impl();
        let bounds = bounds.map(|clause| &clause.predicates);
        return quote! {
            impl #parameters #runtime::__private::Record for #name #arguments where Self: ::core::marker::Sized + 'static, #bounds {
                const RECORD: #runtime::__private::TypeLayout = #runtime::__private::UNKNOWN;
                const HAS_FAULT: #runtime::__private::bool = true;
            }
        };
    }
    let (layout, command, spelled) = (layout(input), command(input), format!("::{name}"));
    let aliases: Vec<syn::Ident> = (0..matches.len())
        .map(|index| format_ident!("__InlayMatch{index}"))
        .collect();
    let targets = matches.iter().map(layout_of_match);
    let comparisons = matches.iter().map(|ty| comparison(name, ty));
    let parts = field_types(&input.body);
    let stand_ins = (0..aliases.len()).map(|index| stand_in(name, &aliases, index));
    let header = aliases.first().map(|first| header(name, first));
    let checks = (!has_errors).then(|| checks(input));
    // A bound under `for<'a>` may be false. So the impls that need `Pod` apply only if it holds.
    quote! {
        const _: () = {
            use #runtime::__private as __inlay;
            #(type #aliases = #matches;)*
            impl __inlay::Record for #name {
                const RECORD: __inlay::TypeLayout = #layout;
                const HAS_FAULT: __inlay::bool =
                    #has_errors #(|| #comparisons.is_some())*;
                const HOLDS_FAULT: __inlay::bool = {
                    use __inlay::Opaque as _;
                    __inlay::any(&[#(<__inlay::Known<#parts>>::IS_FAULTY),*])
                };
                const MATCHES: &'static [__inlay::TypeLayout] = &[#(#targets),*];
                const TARGET: __inlay::Shallow<__inlay::Pointee> = {
                    static __INLAY_TARGET: __inlay::Pointee = __inlay::Pointee::of::<#name>(
                        <#name as __inlay::ShaderLayout>::MEANING,
                        __inlay::concat!(__inlay::module_path!(), #spelled),
                    );
                    __inlay::Shallow::new(&__INLAY_TARGET)
                };
            }
            impl __inlay::PushBlock for #name where for<'a> #name: __inlay::Pod {
                #[doc(hidden)]
                const RANGE: __inlay::Range<__inlay::u32> = <#name as __inlay::ShaderLayout>::PUSHED;
            }
            #header
            #command
            #(#stand_ins)*
            #checks
        };
    }
}

/// The trait of the indirect command that the fields are named after, if they have its types too.
fn command(input: &UserStruct<'_>) -> Option<TokenStream> {
    let (name, Body::Fields(fields)) = (input.name, &input.body) else {
        return None;
    };
    let names = Vec::from_iter(fields.iter().map(Field::shader_name));
    let (command, scalars) = command_named(names.iter().map(String::as_str))?;
    let types = fields.iter().take(scalars.len()).map(|field| field.ty);
    let wanted = (scalars.iter()).map(|it| {
        if it.is_signed() {
            quote!(i32)
        } else {
            quote!(u32)
        }
    });
    let command = format_ident!("{command}");
    Some(quote! {
        impl __inlay::indirect::#command for #name where for<'a> (#(__inlay::#wanted),*): __inlay::Accepts<(#(#types),*)> {
            const STRIDE: __inlay::u32 = __inlay::size_of::<#name>() as __inlay::u32;
        }
    })
}

/// Each once.
fn field_types<'a>(body: &Body<'a>) -> Vec<&'a syn::Type> {
    let mut seen = HashSet::new();
    match body {
        Body::Newtype(ty) => vec![ty],
        Body::Fields(fields) => (fields.iter().map(|field| field.ty))
            .filter(|ty| seen.insert(ty.to_token_stream().to_string()))
            .collect(),
        Body::Refused => Vec::new(),
    }
}

fn layout(input: &UserStruct<'_>) -> TokenStream {
    let name = input.name;
    let fields = match &input.body {
        Body::Newtype(ty) => return layout_of(ty),
        Body::Fields(fields) => fields,
        Body::Refused => return quote!(__inlay::UNKNOWN),
    };
    let members = fields.iter().map(|field| member(name, field));
    let spelled = name.unraw().to_string();
    quote! {
        __inlay::TypeLayout::Struct(&__inlay::StructLayout {
            name: #spelled,
            source: "",
            size: __inlay::size_of::<#name>(),
            is_element: false,
            is_push: false,
            fingerprint: 0,
            targets: 1,
            members: &[#(#members),*],
        })
    }
}

fn layout_of(ty: &syn::Type) -> TokenStream {
    quote_spanned!(on(ty.span())=> <#ty as __inlay::ShaderLayout>::LAYOUT)
}

fn member(holder: &syn::Ident, field: &Field<'_>) -> TokenStream {
    let Field {
        name,
        ty,
        normalized,
        ..
    } = field;
    let rust_name = name.unraw().to_string();
    let shader_name = field.shader_name();
    let spelled = spelled(ty);
    let may_be_padding = field.may_be_padding();
    let layout = match may_be_padding {
        true => quote!({ use __inlay::Opaque as _; <__inlay::Known<#ty>>::LAYOUT }),
        false => layout_of(ty),
    };
    let location = field
        .location
        .map_or_else(|| quote!(None), |location| quote!(Some(#location)));
    let packing = (field.packing.as_ref()).map_or_else(
        || quote!(None),
        |it| quote!(Some(__inlay::VertexPacking::#it)),
    );
    // rustc hashes the whole constant around an `offset_of!` for each one, so each gets its own.
    quote! {
        __inlay::Member {
            name: #shader_name,
            field: #rust_name,
            ty: #spelled,
            offset: { const __INLAY_OFFSET: __inlay::usize = __inlay::offset_of!(#holder, #name); __INLAY_OFFSET },
            layout: #layout,
            size: __inlay::size_of::<#ty>(),
            may_be_padding: #may_be_padding,
            has_lookalike: true,
            location: __inlay::#location,
            normalized: #normalized,
            packing: __inlay::#packing,
        }
    }
}

/// Lets the struct stand where `aliases[index]` is wanted. Two paths may lead to one type, or to
/// the struct itself, and only rustc can tell.
fn stand_in(name: &syn::Ident, aliases: &[syn::Ident], index: usize) -> TokenStream {
    let (alias, earlier) = (&aliases[index], &aliases[..index]);
    let target = format_ident!("__InlayTarget{index}");
    let conversions = [(quote!(#name), quote!(#target)), (quote!(#target), quote!(#name))].map(|(from, to)| {
        quote! {
            #[doc(hidden)]
            impl __inlay::From<#from> for #to where for<'a> #name: __inlay::Pod, for<'a> #target: __inlay::Pod {
                #[inline]
                fn from(value: #from) -> Self {
                    __inlay::recast(&value)
                }
            }
        }
    });
    quote! {
        type #target = __inlay::DistinctOrStandIn<{
            use __inlay::Differ as _;
            <__inlay::Same<#alias, #name>>::IS #(|| <__inlay::Same<#alias, #earlier>>::IS)*
        }, #alias, #index, #name>;
        // rustdoc, and rustc in a hint, would print the alias with its insides.
        #[diagnostic::do_not_recommend]
        #[doc(hidden)]
        impl __inlay::Accepts<#name> for #target {}
        #(#conversions)*
    }
}

/// A struct that matches a header, and ends where the array starts, is that header too.
fn header(name: &syn::Ident, alias: &syn::Ident) -> TokenStream {
    quote! {
        #[doc(hidden)]
        impl<__InlayElement: __inlay::Pod> __inlay::Header<__InlayElement> for #name
        where
            for<'a> #name: __inlay::Pod,
            for<'a> __inlay::DistinctOrStandIn<{
                use __inlay::Differ as _;
                <__inlay::Same<#alias, #name>>::IS || __inlay::size_of::<#alias>() != __inlay::size_of::<#name>()
            }, #alias, 0, #name>: __inlay::Header<__InlayElement>,
        {
        }
    }
}

/// All in one constant, which stops at its first failure: one wrong field is one error. A
/// field's type that has an error of its own is left to that.
fn checks(input: &UserStruct<'_>) -> TokenStream {
    let name = input.name;
    let fields: Vec<Span> = match &input.body {
        Body::Newtype(_) | Body::Refused => Vec::new(),
        Body::Fields(fields) => fields.iter().map(|field| field.name.span()).collect(),
    };
    let of_blocks = input.matches.iter().map(|ty| comparison(name, ty));
    let buffers = quote!(&[__inlay::VertexBuffer::per_vertex::<#name>()]);
    let of_inputs = input
        .vertex
        .iter()
        .map(|entry| quote!(__inlay::check_vertex(#entry, #buffers)));
    let checks = of_blocks
        .chain(of_inputs)
        .map(|check| fail_on_report(&check, fields.iter().copied(), name.span()));
    quote!(if !<#name as __inlay::Record>::HOLDS_FAULT { #(#checks)* })
}

fn comparison(name: &syn::Ident, ty: &syn::Type) -> TokenStream {
    let (spelled, layout) = (name.unraw().to_string(), layout_of_match(ty));
    quote!(__inlay::check_matches::<#name>(#spelled, #layout, __inlay::size_of::<#ty>()))
}

/// No word of ours takes its span from an attribute: an editor would show it as the user's.
fn layout_of_match(ty: &syn::Type) -> TokenStream {
    quote!(<#ty as __inlay::ShaderLayout>::LAYOUT)
}
