//! naga's errors as ours, at their place in the source.

use std::error::Error as StdError;

use naga::front::wgsl::ParseError;
use naga::valid::ValidationError;
use naga::{Module, Span, WithSpan};

use crate::backend::Failure;
use crate::source::tokens::tokens;
use crate::{Error, Language, limits};

pub(super) fn at(span: Option<Span>, error: Error) -> Failure {
    match span.and_then(Span::to_range) {
        Some(bytes) => Failure::At(bytes, error),
        None => Failure::Other(error),
    }
}

/// naga's own limit on nesting, if `error` is about one.
fn nesting_limit(error: &ParseError) -> Option<usize> {
    let is_recursion = error.notes().any(|note| note.contains("recursion limit"));
    let braces = error
        .message()
        .contains("brace nesting")
        .then_some(limits::WGSL_BRACES);
    braces.or(is_recursion.then_some(limits::WGSL_NESTING))
}

/// naga gives no place for its recursion, so this looks for the shortest text that is too deep.
fn too_deep(text: &str, limit: usize) -> Failure {
    let tokens = tokens(text, Language::Wgsl);
    let fitting = tokens.partition_point(|token| {
        let result = naga::front::wgsl::parse_str(&text[..token.end()]);
        result.err().as_ref().and_then(nesting_limit).is_none()
    });
    let error = Error::new(format!("brackets are nested more than {limit} deep"))
        .notes(
            (limit == limits::WGSL_NESTING)
                .then(|| "in WGSL, statements and prefix operators count too".to_owned()),
        )
        .help("move the inner part out");
    match tokens.get(fitting) {
        Some(token) => Failure::At(token.offset..token.end(), error),
        None => error.into(),
    }
}

pub(super) fn parse(text: &str) -> Result<Module, Failure> {
    naga::front::wgsl::parse_str(text).map_err(|error| unparsed(&error, text))
}

fn unparsed(error: &ParseError, text: &str) -> Failure {
    if let Some(limit) = nesting_limit(error) {
        return too_deep(text, limit);
    }
    let message = error.message();
    let labels = error.labels().map(|(_, label)| label);
    let notes = labels
        .filter(|label| !message.contains(label))
        .chain(error.notes());
    // A note may have several lines.
    let notes = notes
        .flat_map(str::lines)
        .map(|line| line.trim().to_owned());
    let mut ours = Error::new(message).notes(notes.filter(|line| !line.is_empty()));
    if message.contains("\"#\"") || message.contains("\"import\"") || message.contains("`import`") {
        ours = ours.help(
            "WGSL has no includes: turn on the `wesl` feature of spirv-inlay, and write `import package::file::item;`",
        );
    }
    at(
        error.labels().map(|(span, _)| span).find(Span::is_defined),
        ours,
    )
}

/// `is_wgsl` says that only the SPIR-V writer is in the way.
pub(super) fn invalid(
    error: &WithSpan<ValidationError>,
    module: &Module,
    is_wgsl: bool,
) -> Failure {
    let mut causes = causes(error.as_inner());
    let cause = causes.pop().unwrap_or_default();
    let ours = match is_wgsl {
        true => Error::new(format!(
            "this cannot become SPIR-V, which the Rust is generated from: {cause}"
        )),
        false => Error::new(cause),
    };
    // naga lists the function or variable first, and then ever smaller parts of it.
    let innermost = error
        .spans()
        .map(|(span, _)| *span)
        .filter(Span::is_defined)
        .last();
    // Only a struct has a place of its own, so another type is shown at its variable.
    let of_variable = || {
        let ValidationError::Type { handle, .. } = error.as_inner() else {
            return None;
        };
        let variables = &module.global_variables;
        variables
            .iter()
            .find(|(_, own)| own.ty == *handle)
            .map(|(own, _)| variables.get_span(own))
    };
    causes.retain(|cause| !cause.contains("''"));
    at(innermost.or_else(of_variable), ours.notes(causes))
}

/// For an error that only the overrides' defaults bring about.
pub(super) fn under_defaults(error: &dyn StdError) -> Error {
    Error::new("the shader is not valid while its overrides have their defaults")
        .notes(causes(error))
        .help("give them defaults that work")
}

/// The outermost first.
fn causes(error: &dyn StdError) -> Vec<String> {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain
        .map(|error| without_handles(&error.to_string()))
        .collect()
}

/// naga names things by their index too, as in `Function [3] 'shade'`.
fn without_handles(message: &str) -> String {
    let is_handle = |word: &&str| {
        let index = word.trim_end_matches([',', ':']).strip_prefix('[');
        index
            .and_then(|it| it.strip_suffix(']'))
            .is_some_and(|it| it.parse::<u32>().is_ok())
    };
    Vec::from_iter(message.split_whitespace().filter(|word| !is_handle(word))).join(" ")
}
