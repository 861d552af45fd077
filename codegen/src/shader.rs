//! From options to a module and its interface.

use std::collections::BTreeSet;
use std::path::PathBuf;

use proc_macro2::{Ident, Span};
use spirv_inlay_compile::{Blame, Compiled, Environment, Language, compile_all};
use spirv_inlay_reflect::{self as reflect, Interface, Producer, SourceLanguage};

use crate::Host;
use crate::names::quoted_list;
use crate::options::WordOptions;
use crate::report::Report;
use crate::text::printable;

/// A compiled and reflected shader.
pub(crate) struct Shader {
    /// For messages and docs.
    pub label: String,
    /// The token of its source.
    pub span: Span,
    pub words: Vec<u32>,
    pub interface: Interface,
    /// The source's rows are SPIR-V's columns, as in HLSL and Slang.
    pub is_transposed: bool,
    /// Its names are known to be a person's, with nothing to clean up.
    pub is_glsl: bool,
}

/// What must rebuild the crate when it changes.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

/// All the shaders, unless `report` gets an error. `names` are those of `shaders:`, if any.
pub(crate) fn load_all(
    options: &[WordOptions],
    names: &[&Ident],
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report,
) -> Vec<Shader> {
    dependencies
        .variables
        .extend(Environment::TRACKED.iter().map(|&name| name.to_owned()));
    let mut requests = Vec::new();
    for options in options {
        match options.request(host) {
            Ok(request) => requests.push(request),
            Err((span, message)) => report.error(span, message),
        }
    }
    if report.has_errors() {
        return Vec::new();
    }
    let mut shaders = Vec::new();
    let outcomes = compile_all(&requests, &host.environment);
    let messages: Vec<Vec<String>> = (outcomes.iter())
        .map(|outcome| {
            outcome
                .result
                .as_ref()
                .err()
                .into_iter()
                .flatten()
                .map(ToString::to_string)
                .collect()
        })
        .collect();
    for (options, outcome) in options.iter().zip(outcomes) {
        dependencies.files.extend(outcome.files);
        dependencies
            .variables
            .extend(options.root_path_env.iter().map(|name| name.value.clone()));
        let span = options.span_of(Blame::Source);
        match outcome.result {
            Ok(mut compiled) => {
                let warnings = compiled
                    .warnings
                    .drain(..)
                    .filter(|_| options.warnings != Some(false));
                warnings.for_each(|warning| report.warn(span, warning));
                let label = printable(&compiled.label);
                match Shader::new(compiled, options.strip == Some(true), span) {
                    Ok(shader)
                        if says_transposed(&shader.interface) == Some(!shader.is_transposed) =>
                    {
                        report.error(span, format!(
                            "{label} says that it comes from another language than `lang` does, and its matrices would be transposed\n\
                             help: remove `lang`, or give this shader its own"
                        ));
                    }
                    Ok(shader) => shaders.push(shader),
                    Err(error) => report.error(
                        span,
                        format!("{label} cannot be used: {}", printable_line(&error)),
                    ),
                }
            }
            Err(errors) => {
                for error in errors {
                    let message = with_variants(error.to_string(), names, &messages);
                    report.error(options.span_of(error.blame()), message);
                }
            }
        }
    }
    shaders
}

/// Says which of the shaders have an error, unless all do. `messages` are each one's errors.
fn with_variants(message: String, names: &[&Ident], messages: &[Vec<String>]) -> String {
    let affected = names
        .iter()
        .zip(messages)
        .filter(|(_, own)| own.contains(&message));
    let affected: Vec<String> = affected.map(|(name, _)| name.to_string()).collect();
    if affected.len() == names.len() {
        return message;
    }
    let affected: Vec<&str> = affected.iter().map(String::as_str).collect();
    format!(
        "{message}\nnote: in `shaders:`, this is about {}",
        quoted_list(&affected)
    )
}

/// What the module itself says about [`Shader::is_transposed`].
fn says_transposed(interface: &Interface) -> Option<bool> {
    match (interface.language, interface.producer) {
        (SourceLanguage::Hlsl | SourceLanguage::Slang, _)
        | (_, Producer::Dxc | Producer::Slang) => Some(true),
        (SourceLanguage::Glsl, _) => Some(false),
        _ => None,
    }
}

fn printable_line(error: &reflect::Error) -> String {
    error
        .to_string()
        .split(' ')
        .take(200)
        .map(printable)
        .collect::<Vec<String>>()
        .join(" ")
}

impl Shader {
    pub fn new(compiled: Compiled, strips: bool, span: Span) -> Result<Self, reflect::Error> {
        let mut interface = reflect::reflect(&compiled.words)?;
        // Names and structs come from the plain build; what the device needs, from the shipped one.
        if let Some(reference) = &compiled.reference {
            let shipped = std::mem::replace(&mut interface, reflect::reflect(reference)?);
            (interface.capabilities, interface.extensions) =
                (shipped.capabilities, shipped.extensions);
        }
        let is_transposed = match compiled.language {
            Some(Language::Hlsl | Language::Slang) => true,
            Some(Language::Glsl) => false,
            _ => says_transposed(&interface) == Some(true),
        };
        let is_glsl = interface.producer == Producer::Glslang
            && (compiled.language == Some(Language::Glsl)
                || (!is_transposed && interface.language == SourceLanguage::Glsl));
        let words = if strips {
            reflect::strip(&compiled.words)?
        } else {
            compiled.words
        };
        Ok(Self {
            label: printable(&compiled.label),
            span,
            words,
            interface,
            is_transposed,
            is_glsl,
        })
    }
}
