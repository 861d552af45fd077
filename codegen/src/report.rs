//! The one place where errors and warnings become tokens.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

/// Messages for the user, each with the token that it is about.
#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<(Span, String)>,
    warnings: Vec<(Span, String)>,
}

impl Report {
    /// Variants of one shader share their mistakes, so a message that was given already is dropped.
    pub fn error(&mut self, span: Span, message: String) {
        if self.errors.iter().all(|(_, known)| *known != message) {
            self.errors.push((span, message));
        }
    }

    pub fn warn(&mut self, span: Span, message: String) {
        if self.warnings.iter().all(|(_, known)| *known != message) {
            self.warnings.push((span, message));
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        let errors = self
            .errors
            .into_iter()
            .map(|(span, message)| quote_spanned!(span=> ::core::compile_error! { #message }));
        // Stable Rust lets a macro warn only through a lint.
        let warnings = self.warnings.into_iter().map(|(span, message)| {
            quote_spanned! {on(span)=>
                const _: () = {
                    #[deprecated = #message]
                    struct ShaderWarning;
                    let _ = ShaderWarning;
                };
            }
        });
        errors.chain(warnings).collect()
    }
}

impl From<syn::Error> for Report {
    fn from(errors: syn::Error) -> Self {
        let errors = errors
            .into_iter()
            .map(|error| (error.span(), error.to_string()))
            .collect();
        Self {
            errors,
            warnings: Vec::new(),
        }
    }
}

/// A span that errors show at the user's token, but that lints know to be a macro's.
pub(crate) fn on(token: Span) -> Span {
    Span::call_site().located_at(token)
}

/// Turns the runtime's `Option<Report>` that `check` gives into a compile error: on the field that
/// it blames, or else on `otherwise`.
pub(crate) fn fail_on_report(
    check: &TokenStream,
    fields: impl Iterator<Item = Span>,
    otherwise: Span,
) -> TokenStream {
    let on_fields = fields
        .enumerate()
        .map(|(index, span)| quote_spanned!(on(span)=> report.fail_at(#index);));
    quote_spanned! {on(otherwise)=>
        if let ::core::option::Option::Some(report) = #check {
            #(#on_fields)*
            report.fail();
        }
    }
}
