//! A struct with `#[derive(ShaderLayout)]`, and its `#[inlay(…)]` attributes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Error, Fields, Ident, LitInt, LitStr, Result, Type};

use super::attributes::{one_of, read_attributes, unknown, unquoted, value};
use crate::report::Report;

/// Each with its `VertexPacking`.
const PACKINGS: [(&str, &str); 6] = [
    ("uint10_10_10_2", "Uint10_10_10_2"),
    ("sint10_10_10_2", "Sint10_10_10_2"),
    ("unorm10_10_10_2", "Unorm10_10_10_2"),
    ("snorm10_10_10_2", "Snorm10_10_10_2"),
    ("ufloat11_11_10", "Ufloat11_11_10"),
    ("unorm8x4_bgra", "Unorm8x4Bgra"),
];

pub(super) struct UserStruct<'a> {
    pub name: &'a Ident,
    pub generics: &'a syn::Generics,
    pub body: Body<'a>,
    pub runtime: TokenStream,
    /// The shader's types that it must match.
    pub matches: Vec<Type>,
    /// The entry points whose inputs it must feed.
    pub vertex: Vec<syn::Path>,
}

pub(super) enum Body<'a> {
    Newtype(&'a Type),
    Fields(Vec<Field<'a>>),
    /// No shader has such a type, which is reported.
    Refused,
}

pub(super) struct Field<'a> {
    pub name: &'a Ident,
    pub ty: &'a Type,
    pub rename: Option<String>,
    pub location: Option<u32>,
    pub normalized: bool,
    /// A `VertexPacking`.
    pub packing: Option<Ident>,
}

impl<'a> UserStruct<'a> {
    pub fn read(input: &'a DeriveInput, report: &mut Report) -> Self {
        let body = Body::read(input, report).unwrap_or_else(|error| {
            report.error(error.span(), error.to_string());
            Body::Refused
        });
        let mut own = Self {
            name: &input.ident,
            generics: &input.generics,
            body,
            runtime: quote!(::spirv_inlay),
            matches: Vec::new(),
            vertex: Vec::new(),
        };
        read_attributes(&input.attrs, report, |key, meta| {
            match key {
                "matches" => own.matches.push(unquoted(meta, key, "step::Particle")?),
                "vertex" => own.vertex.push(unquoted(meta, key, "vs::entry::MAIN")?),
                "crate" => {
                    own.runtime =
                        unquoted::<syn::Path>(meta, key, "engine::inlay")?.to_token_stream()
                }
                _ => {
                    return Err(unknown(
                        meta,
                        key,
                        "struct",
                        &["matches", "vertex", "crate"],
                    ));
                }
            }
            Ok(())
        });
        own
    }
}

impl<'a> Body<'a> {
    /// Fails where the type has no layout. Lesser mistakes go to `report`.
    fn read(input: &'a DeriveInput, report: &mut Report) -> Result<Self> {
        let name = &input.ident;
        let refuse = |span, reason: &str| Err(Error::new(span, format!("`{name}` {reason}")));
        let Data::Struct(data) = &input.data else {
            let reason = "is not a struct, so no shader has its layout\n\
                          help: store it as a `u32`, or as a newtype around one";
            return refuse(name.span(), reason);
        };
        if let Some(parameter) = input.generics.params.first() {
            let reason = "is generic, so `cargo check` could not compare its layout\n\
                          help: use concrete types";
            return refuse(parameter.span(), reason);
        }
        let body = match (&data.fields, &Vec::from_iter(&data.fields)[..]) {
            (Fields::Unnamed(_), [only]) => {
                read_attributes(&only.attrs, report, |key, meta| {
                    Err(meta.error(format!(
                        "a newtype's field cannot have `{key}`\n\
                         help: put it on the fields whose type is `{name}`"
                    )))
                });
                Self::Newtype(&only.ty)
            }
            (Fields::Unnamed(_), _) => {
                let reason = "has no names to match a shader's members by\nhelp: name its fields";
                return refuse(name.span(), reason);
            }
            (_, fields) => Self::Fields(
                fields
                    .iter()
                    .filter_map(|field| Field::read(field, report))
                    .collect(),
            ),
        };
        if has_fixed_layout(&input.attrs) {
            return Ok(body);
        }
        let reason = "has no `repr(C)`, so Rust may reorder its fields\nhelp: add `#[repr(C)]`";
        refuse(name.span(), reason)
    }
}

impl<'a> Field<'a> {
    fn read(field: &'a syn::Field, report: &mut Report) -> Option<Self> {
        let mut own = Self {
            name: field.ident.as_ref()?,
            ty: &field.ty,
            rename: None,
            location: None,
            normalized: false,
            packing: None,
        };
        read_attributes(&field.attrs, report, |key, meta| {
            match key {
                "rename" => {
                    let usage = "a string, as in `rename = \"viewProj\"`";
                    own.rename = Some(value::<LitStr>(meta, key, usage)?.value());
                }
                "location" => {
                    let usage = "a number, as in `location = 2`";
                    own.location = Some(value::<LitInt>(meta, key, usage)?.base10_parse()?);
                }
                "normalized" => own.normalized = true,
                "format" => own.packing = Some(one_of(meta, key, &PACKINGS)?.1),
                _ => {
                    return Err(unknown(
                        meta,
                        key,
                        "field",
                        &["rename", "location", "normalized", "format"],
                    ));
                }
            }
            Ok(())
        });
        Some(own)
    }

    pub fn shader_name(&self) -> String {
        (self.rename.clone()).unwrap_or_else(|| self.name.unraw().to_string())
    }

    pub fn may_be_padding(&self) -> bool {
        self.rename.is_none()
            && self.location.is_none()
            && self.name.unraw().to_string().starts_with('_')
    }
}

fn has_fixed_layout(attributes: &[Attribute]) -> bool {
    let lists = attributes
        .iter()
        .filter(|attribute| attribute.path().is_ident("repr"));
    let mut hints = lists
        .filter_map(|attribute| attribute.meta.require_list().ok())
        .flat_map(|list| list.tokens.clone());
    hints.any(|hint| matches!(&*hint.to_string(), "C" | "transparent"))
}
