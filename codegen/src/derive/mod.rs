//! `#[derive(ShaderLayout)]` and `#[derive(ShaderSet)]`.
//!
//! After a mistake the impls still come, so that it is the only error.

mod attributes;
mod completion;
mod layout_impls;
mod layout_input;
mod set;

use proc_macro2::TokenStream;
use syn::{Data, DeriveInput, Field};

use crate::report::Report;
pub(crate) use completion::leading_path;

pub(crate) fn shader_layout(input: &DeriveInput) -> TokenStream {
    let mut report = Report::new();
    let own = layout_input::UserStruct::read(input, &mut report);
    let mut tokens = completion::echo(input, "layout");
    tokens.extend(layout_impls::emit(&own, report.gate().is_none()));
    tokens.extend(report.into_tokens(|span| span));
    tokens
}

pub(crate) fn shader_set(input: &DeriveInput) -> TokenStream {
    let mut report = Report::new();
    let mut tokens = completion::echo(input, "set");
    tokens.extend(set::expand(input, &mut report));
    tokens.extend(report.into_tokens(|span| span));
    tokens
}

/// None for an enum or a union.
fn fields(input: &DeriveInput) -> impl Iterator<Item = &Field> {
    match &input.data {
        Data::Struct(data) => data.fields.iter(),
        _ => syn::Fields::Unit.iter(),
    }
}
