//! Compiles and reflects the shaders of an invocation.

mod defines;
mod headers;
mod registers;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use spirv_inlay_compile::{Blame, Compiled, Environment, Outcome, Request, compile_all};
use spirv_inlay_reflect::{self as reflect, binary::Module};

use crate::names::{escape, quoted_list};
use crate::options::{CompileOptions, Invocation};
use crate::report::Report;
use crate::shader::{Shader, unusable};
use crate::tokens::Token;
use crate::{Host, probed};

/// The files and environment variables whose change must rebuild the crate.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

/// The shaders of an invocation as their compilers left them. Each list has one item for each.
pub(crate) struct Builds {
    pub options: Vec<CompileOptions>,
    #[cfg_attr(not(feature = "reload"), expect(dead_code))]
    pub requests: Vec<Request>,
    pub outcomes: Vec<Outcome>,
}

/// `None` if no compiler could be asked. The compilers' errors go to `report`.
pub(crate) fn build_all(
    invocation: &Invocation,
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report<Token>,
) -> Option<Builds> {
    let options: Vec<CompileOptions> = invocation.compile_options();
    let Dependencies { files, variables } = dependencies;
    variables.extend(Environment::TRACKED.iter().map(|&name| name.to_owned()));
    let requests = options.iter().map(|own| own.request(host, report));
    let requests: Vec<_> = requests.flatten().collect();
    report.gate()?;

    let outcomes = compile_all(&requests, &host.environment);
    for (options, outcome) in options.iter().zip(&outcomes) {
        files.extend(outcome.files.iter().cloned());
        variables.extend(options.root_path_env.iter().map(|name| name.value.clone()));
        for error in outcome.result.as_ref().err().into_iter().flatten() {
            let message = with_variants(error.to_string(), invocation, &outcomes);
            report.error(options.token_of(error.blame()), message);
        }
    }
    defines::warn_of_defines(&options, &outcomes, report);
    files.extend(headers::check_headers(
        invocation, &options, &requests, &outcomes, host, report,
    ));
    Some(Builds {
        options,
        requests,
        outcomes,
    })
}

/// All the shaders, or `None` if `report` has an error.
pub(crate) fn load_all(builds: &Builds, report: &mut Report<Token>) -> Option<Vec<Shader>> {
    let (mut shaders, mut matched) = (Vec::new(), HashSet::new());
    for (options, outcome) in builds.options.iter().zip(&builds.outcomes) {
        let Ok(compiled) = &outcome.result else {
            continue;
        };
        match load(compiled, options, &mut matched, report) {
            Ok(shader) => shaders.push(shader),
            Err(message) => report.error(options.token_of(Blame::Source), message),
        }
    }
    report.gate()?;
    headers::check_header_bindings(&shaders, &builds.outcomes, report);
    for options in &builds.options {
        probed::check_items(&options.consts, &matched, report);
    }
    report.gate().map(|()| shaders)
}

/// `matched` gets the items of `consts:` that give a constant.
pub(crate) fn load(
    compiled: &Compiled,
    options: &CompileOptions,
    matched: &mut HashSet<Token>,
    report: &mut Report<Token>,
) -> Result<Shader, String> {
    let token = options.token_of(Blame::Source);
    let mut warnings = compiled.warnings.clone();
    let mut shader = Shader::new(compiled, options.strip == Some(true), token)?;
    shader.is_variant = !options.define.is_empty() || options.entry.is_some();
    let clash = match registers::clash(&shader, &compiled.in_registers) {
        Some(clash) if clash.is_error => return Err(clash.message),
        clash => clash.map(|clash| clash.message),
    };
    // slangc's own warning of a clash names no remedy that works here.
    warnings.retain(|warning| clash.is_none() || !warning.contains("binding overlap"));
    warnings.extend(shader.stride_warnings().chain(clash));
    if options.warnings != Some(false) {
        warnings
            .into_iter()
            .for_each(|warning| report.warn(token, warning));
    }

    let Some(answers) = &compiled.probed else {
        return Ok(shader);
    };
    let unusable = |error: reflect::Error| unusable(&shader.label, &error);
    if !options.consts.is_empty() {
        let module = Module::parse(&answers.words).map_err(unusable)?;
        shader.constants = Some(probed::read_constants(
            answers,
            &module,
            &options.consts,
            matched,
            report,
        ));
    }
    if !options.structs.is_empty() {
        let probe = reflect::reflect(&answers.words).map_err(unusable)?;
        shader.listed =
            probed::adopt_structs(&mut shader.interface, &probe, &options.structs, report);
    }
    if options.is_header() {
        probed::keep_header(&mut shader.interface, options.structs.len());
        shader.header = Some(answers.declared_structs.clone());
    }
    Ok(shader)
}

/// Names the members of `shaders:` that have this error, unless all do.
fn with_variants(message: String, invocation: &Invocation, outcomes: &[Outcome]) -> String {
    let has_it = |outcome: &Outcome| {
        let mut errors = outcome.result.as_ref().err().into_iter().flatten();
        errors.any(|error| error.to_string() == message)
    };
    let affected: Vec<String> = (invocation.shaders.iter().zip(outcomes))
        .filter(|(_, outcome)| has_it(outcome))
        .map(|((name, _), _)| escape(&name.value))
        .collect();
    if affected.len() == invocation.shaders.len() {
        return message;
    }
    let list = quoted_list(&affected);
    format!("{message}\nnote: in `shaders:`, this is about {list}")
}
