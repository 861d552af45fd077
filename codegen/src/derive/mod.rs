//! `#[derive(ShaderLayout)]`.

mod emit;
mod input;

use proc_macro2::TokenStream;

use crate::report::Report;

pub(crate) fn expand(input: &syn::DeriveInput) -> TokenStream {
    let mut report = Report::default();
    let checked = input::Checked::read(input, &mut report);
    // After a mistake the impls still come, so that it is the only error.
    let mut tokens = emit::emit(&checked, report.has_errors());
    tokens.extend(report.into_tokens());
    tokens
}
