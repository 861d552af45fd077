//! Compiles and reflects the shaders of an invocation.

use std::collections::BTreeSet;
use std::path::PathBuf;

use spirv_inlay_compile::{Blame, Environment, Outcome, compile_all};

use crate::Host;
use crate::names::{escape, quoted_list};
use crate::options::{CompileOptions, Invocation};
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::Token;

/// The files and environment variables whose change must rebuild the crate.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

/// All the shaders, or `None` if `report` got an error.
pub(crate) fn load_all(
    invocation: &Invocation,
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report<Token>,
) -> Option<Vec<Shader>> {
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
    let mut shaders = Vec::new();
    for (options, outcome) in options.iter().zip(outcomes) {
        let Ok(compiled) = outcome.result else {
            continue;
        };
        let token = options.token_of(Blame::Source);
        for warning in compiled
            .warnings
            .iter()
            .filter(|_| options.warnings != Some(false))
        {
            report.warn(token, warning.clone());
        }
        match Shader::new(compiled, options.strip == Some(true), token) {
            Ok(shader) => {
                let warnings = shader
                    .stride_warnings()
                    .filter(|_| options.warnings != Some(false));
                warnings.for_each(|warning| report.advise(token, warning));
                let is_variant = !options.define.is_empty() || options.entry.is_some();
                shaders.push(Shader {
                    is_variant,
                    ..shader
                });
            }
            Err(message) => report.error(token, message),
        }
    }
    report.gate().map(|()| shaders)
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
