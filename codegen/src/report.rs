//! The one place where errors and warnings become tokens.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

/// Messages for the user. `At` says which token each is about: a `Span`, or a handle to one.
pub(crate) struct Report<At = Span> {
    errors: Vec<(At, String)>,
    warnings: Vec<(At, String)>,
}

impl<At> Report<At> {
    pub fn new() -> Self {
        Self {
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Shaders of one file share their mistakes, so a message that was given already is dropped.
    pub fn error(&mut self, at: At, message: String) {
        if self.errors.iter().all(|(_, known)| *known != message) {
            self.errors.push((at, message));
        }
    }

    pub fn warn(&mut self, at: At, message: String) {
        if self.warnings.iter().all(|(_, known)| *known != message) {
            self.warnings.push((at, message));
        }
    }

    /// Gives its errors.
    pub fn hand_warnings_to(self, other: &mut Self) -> Vec<(At, String)> {
        self.warnings
            .into_iter()
            .for_each(|(at, message)| other.warn(at, message));
        self.errors
    }

    /// `None` once there is an error, so that `?` skips the later steps.
    pub fn gate(&self) -> Option<()> {
        self.errors.is_empty().then_some(())
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.warnings.is_empty()
    }

    #[cfg(feature = "reload")]
    pub fn messages(&self) -> impl Iterator<Item = &String> {
        self.errors.iter().map(|(_, message)| message)
    }

    pub fn into_tokens(self, span: impl Fn(At) -> Span) -> TokenStream {
        let errors = (self.errors.into_iter())
            .map(|(at, message)| quote_spanned!(span(at)=> ::core::compile_error! { #message }));
        // Stable Rust lets a macro warn only through a lint.
        let warnings = self.warnings.into_iter().map(|(at, message)| {
            quote_spanned! {on(span(at))=>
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
