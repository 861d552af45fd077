//! Compiles and reflects the shaders of an invocation.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use spirv_inlay_compile::{Blame, Compiled, Environment, Mention, Outcome, compile_all};
use spirv_inlay_reflect::{self as reflect, binary::Module};

use crate::names::{escape, quoted_list};
use crate::options::{CompileOptions, FALSE, Invocation};
use crate::report::Report;
use crate::shader::{Shader, unusable};
use crate::text::printable;
use crate::tokens::{Given, Token};
use crate::{Host, probed, registers};

/// The files and environment variables whose change must rebuild the crate.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

/// The shaders of an invocation as their compilers left them. Each list has one item for each.
pub(crate) struct Builds {
    options: Vec<CompileOptions>,
    #[cfg(feature = "reload")]
    requests: Vec<spirv_inlay_compile::Request>,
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
    warn_of_defines(&options, &outcomes, report);
    files.extend(probed::check_headers(
        invocation, &options, &requests, &outcomes, host, report,
    ));
    Some(Builds {
        options,
        #[cfg(feature = "reload")]
        requests,
        outcomes,
    })
}

/// All the shaders, or `None` if `report` has an error.
#[cfg_attr(not(feature = "reload"), allow(unused_variables))]
pub(crate) fn load_all(
    builds: Builds,
    host: &Host,
    report: &mut Report<Token>,
) -> Option<Vec<Shader>> {
    let (options, outcomes) = (builds.options, builds.outcomes);
    let (mut shaders, mut matched) = (Vec::new(), HashSet::new());
    let mut watched = Vec::new();
    for (options, outcome) in options.iter().zip(outcomes) {
        let Ok(compiled) = outcome.result else {
            continue;
        };
        match load(compiled, options, &mut matched, report) {
            Ok(shader) => shaders.push(shader),
            Err(message) => report.error(options.token_of(Blame::Source), message),
        }
        watched.push([outcome.files, outcome.missing]);
    }
    report.gate()?;
    let files = Vec::from_iter(watched.iter().map(|[files, _]| &files[..]));
    probed::check_header_bindings(&shaders, &files, report);
    #[cfg(feature = "reload")]
    if host.features.contains(&"reload") {
        for (index, shader) in shaders.iter_mut().enumerate() {
            let (strips, files) = (options[index].strip == Some(true), watched[index].concat());
            shader.recipe =
                crate::reload::write_recipe(shader, &builds.requests[index], strips, &files, host);
        }
    }
    for options in &options {
        probed::check_items(&options.consts, &matched, report);
    }
    report.gate().map(|()| shaders)
}

/// `matched` gets the items of `consts:` that give a constant.
pub(crate) fn load(
    mut compiled: Compiled,
    options: &CompileOptions,
    matched: &mut HashSet<Token>,
    report: &mut Report<Token>,
) -> Result<Shader, String> {
    let token = options.token_of(Blame::Source);
    let mut warnings = std::mem::take(&mut compiled.warnings);
    let in_registers = std::mem::take(&mut compiled.in_registers);
    let answers = compiled.probed.take();
    let mut shader = Shader::new(compiled, options.strip == Some(true), token)?;
    shader.is_variant = !options.define.is_empty() || options.entry.is_some();
    let clash = match registers::clash(&shader, &in_registers) {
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

    let Some(answers) = answers else {
        return Ok(shader);
    };
    let unusable = |error: reflect::Error| unusable(&shader.label, &error);
    if !options.consts.is_empty() {
        let module = Module::parse(&answers.words).map_err(unusable)?;
        shader.constants = Some(probed::read_constants(
            &answers,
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
        shader.header = Some(answers.declared_structs);
    }
    Ok(shader)
}

/// Warns of each define that changes nothing, or not what it seems to, in the shaders that get it.
fn warn_of_defines(options: &[CompileOptions], outcomes: &[Outcome], report: &mut Report<Token>) {
    let mut most: HashMap<&str, Mention> = HashMap::new();
    for (options, outcome) in options.iter().zip(outcomes) {
        let Ok(compiled) = &outcome.result else {
            return;
        };
        let candidates = compiled
            .probed
            .iter()
            .flat_map(|probed| &probed.candidates)
            .map(|it| it.name.as_str());
        most.extend(candidates.map(|name| (name, Mention::Used)));
        for (define, &mention) in options.define.iter().zip(&compiled.mentions) {
            let most = most.entry(&define.value.0).or_insert(mention);
            *most = mention.max(*most);
        }
    }
    let warning = options.iter().filter(|own| own.warnings != Some(false));
    for Given {
        value: (name, value),
        token,
    } in warning.flat_map(|own| &own.define)
    {
        let message = match most.get(name.as_str()) {
            Some(Mention::Never) => {
                "no shader that gets it mentions it\nhelp: spell it as the shader does, or take it out"
            }
            Some(Mention::OnlyTested) if value.as_deref() == Some(FALSE) => {
                "the shader only asks whether it is defined, and `false` is defined too\nhelp: test it with `#if`, or take it out"
            }
            _ => continue,
        };
        report.warn(
            *token,
            format!("`define` gives `{}`, but {message}", printable(name)),
        );
    }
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
