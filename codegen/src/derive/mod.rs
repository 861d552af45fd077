//! `#[derive(ShaderLayout)]`.

mod emit;
mod input;

use proc_macro2::TokenStream;

use crate::report::Report;

pub(crate) fn expand(input: &syn::DeriveInput) -> TokenStream {
    let mut report = Report::new();
    let own = input::UserStruct::read(input, &mut report);
    // After a mistake the impls still come, so that it is the only error.
    let mut tokens = emit::emit(&own, report.gate().is_none());
    tokens.extend(report.into_tokens(|span| span));
    tokens
}
