//! From options to a module and its interface.

use std::collections::BTreeSet;
use std::path::PathBuf;

use proc_macro2::Span;
use spirv_inlay_compile::{Blame, Compiled, Environment, Language, compile_all};
use spirv_inlay_reflect::{self as reflect, Interface, Producer, SourceLanguage};

use crate::Host;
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

/// All the shaders, unless `report` gets an error.
pub(crate) fn load_all(
    options: &[WordOptions],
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
    for (options, outcome) in options
        .iter()
        .zip(compile_all(&requests, &host.environment))
    {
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
                    Ok(shader) => shaders.push(shader),
                    Err(error) => report.error(
                        span,
                        format!("{label} cannot be used: {}", printable_line(&error)),
                    ),
                }
            }
            Err(errors) => errors
                .iter()
                .for_each(|error| report.error(options.span_of(error.blame()), error.to_string())),
        }
    }
    shaders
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
        let (is_transposed, is_glsl) =
            match (compiled.language, interface.language, interface.producer) {
                (Some(Language::Hlsl | Language::Slang), ..) => (true, false),
                (Some(Language::Glsl), _, producer) => (false, producer == Producer::Glslang),
                (_, SourceLanguage::Hlsl | SourceLanguage::Slang, _)
                | (.., Producer::Dxc | Producer::Slang) => (true, false),
                (_, language, producer) => (
                    false,
                    language == SourceLanguage::Glsl && producer == Producer::Glslang,
                ),
            };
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
