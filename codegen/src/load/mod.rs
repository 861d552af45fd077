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
use crate::text::printable;
use crate::tokens::Token;
use crate::{Host, probed, variants};

/// The files and environment variables whose change must rebuild the crate.
#[derive(Default)]
pub(crate) struct Dependencies {
    pub files: BTreeSet<PathBuf>,
    pub variables: BTreeSet<String>,
}

/// One shader of an invocation, as its compiler left it.
pub(crate) struct Member {
    pub options: CompileOptions,
    /// Without the defines of any variant.
    pub request: Request,
    /// One for each variant that has been compiled, in their order.
    pub outcomes: Vec<Outcome>,
}

impl Member {
    pub fn request_for(&self, variant: usize) -> Request {
        let mut request = self.request.clone();
        let defined = self
            .options
            .variants
            .iter()
            .flat_map(|it| it.defined(variant));
        (request.defines)
            .extend(defined.map(|(it, _, text)| (it.name.clone(), Some(text.to_owned()))));
        request
    }

    /// The files that any variant has read, and the places where it has looked in vain.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        (self.outcomes.iter()).flat_map(|it| it.files.iter().chain(&it.missing))
    }

    /// The errors of the first variant that has any, the first with a note that names it.
    fn first_errors(&self, mut errors: Vec<Vec<(Token, String)>>) -> Vec<(Token, String, String)> {
        let Some(first) = errors.iter().position(|own| !own.is_empty()) else {
            return Vec::new();
        };
        let shares = |index: &usize| errors[*index].iter().any(|it| it.1 == errors[first][0].1);
        let sharing = Vec::from_iter((first..errors.len()).filter(shares));
        let family = self
            .options
            .variants
            .as_ref()
            .filter(|_| sharing.len() < errors.len());
        let source = printable(&spirv_inlay_compile::label(&self.request.source));
        let mut note =
            family.map(|it| format!("\nnote: this is about {}", it.some(&source, &sharing)));
        let own = errors.swap_remove(first).into_iter();
        own.map(|(token, message)| (token, message, note.take().unwrap_or_default()))
            .collect()
    }

    /// Each with its token, its message, and any note about variants.
    pub fn compile_errors(&self) -> Vec<(Token, String, String)> {
        let errors = self.outcomes.iter().enumerate().map(|(variant, outcome)| {
            let errors = outcome.result.as_ref().err().into_iter().flatten();
            errors
                .map(|it| {
                    (
                        self.options.of_variant(variant).token_of(it.blame()),
                        it.to_string(),
                    )
                })
                .collect()
        });
        self.first_errors(errors.collect())
    }

    /// Reflects its variants, and merges them. `matched` gets the items of `consts:` that give a constant.
    pub fn load(&self, matched: &mut HashSet<Token>, report: &mut Report<Token>) -> Option<Shader> {
        let (token, mut shaders, mut errors) =
            (self.options.token_of(Blame::Source), Vec::new(), Vec::new());
        for outcome in &self.outcomes {
            let mut own = Report::new();
            match load(
                outcome.result.as_ref().ok()?,
                &self.options,
                matched,
                &mut own,
            ) {
                Ok(shader) => shaders.push(shader),
                Err(message) => own.error(token, message),
            }
            errors.push(own.hand_warnings_to(report));
        }
        let errors = self.first_errors(errors);
        let merged = match &self.options.variants {
            _ if !errors.is_empty() => None,
            Some(family) => variants::merge(family, &shaders)
                .map_err(|it| report.error(token, it))
                .ok(),
            None => shaders.pop(),
        };
        errors
            .into_iter()
            .for_each(|(token, message, note)| report.error(token, message + &note));
        merged
    }
}

/// Compiles the first variant of each shader. `None` if no compiler could be asked.
pub(crate) fn start(
    invocation: &Invocation,
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report<Token>,
) -> Option<Vec<Member>> {
    let Dependencies { files, variables } = dependencies;
    variables.extend(Environment::TRACKED.iter().map(|&name| name.to_owned()));
    let members = invocation
        .compile_options()
        .into_iter()
        .filter_map(|options| {
            let request = options.request(host, report)?;
            variables.extend(options.root_path_env.iter().map(|name| name.value.clone()));
            Some(Member {
                options,
                request,
                outcomes: Vec::new(),
            })
        });
    let mut members = Vec::from_iter(members);
    report.gate()?;
    compile_up_to(1, &mut members, &host.environment);
    files.extend(members.iter().flat_map(|it| it.outcomes[0].files.clone()));
    Some(members)
}

/// Compiles what is left of the first `count` variants of each, on all cores.
pub(crate) fn compile_up_to(count: usize, members: &mut [Member], environment: &Environment) {
    let left = |member: &Member| member.outcomes.len()..count.min(member.options.variant_count());
    let requests = members
        .iter()
        .flat_map(|member| left(member).map(|variant| member.request_for(variant)));
    let mut outcomes = compile_all(&Vec::from_iter(requests), environment).into_iter();
    for member in members {
        member
            .outcomes
            .extend(outcomes.by_ref().take(left(member).len()));
    }
}

/// Compiles the other variants, and loads all shaders. `None` if `report` has an error.
pub(crate) fn finish(
    invocation: &Invocation,
    members: &mut [Member],
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report<Token>,
) -> Option<Vec<Shader>> {
    compile_up_to(usize::MAX, members, &host.environment);
    let outcomes = members.iter().flat_map(|it| &it.outcomes);
    dependencies
        .files
        .extend(outcomes.flat_map(|it| it.files.clone()));
    let errors = Vec::from_iter(members.iter().map(Member::compile_errors));
    let mut reported = HashSet::new();
    for (token, message, note) in errors.iter().flatten().filter(|it| reported.insert(&it.1)) {
        let affected = about_members(invocation, &errors, message);
        report.error(*token, format!("{message}{note}{affected}"));
    }
    defines::warn_of_defines(members, report);
    dependencies
        .files
        .extend(headers::check_headers(invocation, members, host, report));

    let mut matched = HashSet::new();
    let shaders = Vec::from_iter(
        members
            .iter()
            .filter_map(|it| it.load(&mut matched, report)),
    );
    report.gate()?;
    headers::check_header_bindings(&shaders, members, report);
    for member in members {
        probed::check_items(&member.options.consts, &matched, report);
    }
    report.gate().map(|()| shaders)
}

fn load(
    compiled: &Compiled,
    options: &CompileOptions,
    matched: &mut HashSet<Token>,
    report: &mut Report<Token>,
) -> Result<Shader, String> {
    let token = options.token_of(Blame::Source);
    let mut warnings = compiled.warnings.clone();
    let mut shader = Shader::new(compiled, options.strip == Some(true), token)?;
    shader.is_named_by_module = !options.define.is_empty() || options.entry.is_some();
    let clash = match registers::clash(&shader, &compiled.in_registers) {
        Some(clash) if clash.is_error => return Err(clash.message),
        clash => clash.map(|clash| clash.message),
    };
    // slangc's own warning of a clash names no remedy that works here.
    warnings.retain(|warning| clash.is_none() || !warning.contains("binding overlap"));
    // A flag of `variants:` is undefined where it is off, and slangc warns of `#if` on such a name.
    for flag in options.variants.iter().flat_map(|it| &it.dimensions) {
        let undefined = format!("undefined identifier '{}' in preprocessor", flag.name);
        warnings.retain(|warning| !warning.contains(&undefined));
    }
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

/// A note that names the members of `shaders:` that have this error, unless all do.
fn about_members(
    invocation: &Invocation,
    errors: &[Vec<(Token, String, String)>],
    message: &str,
) -> String {
    let affected: Vec<String> = (invocation.shaders.iter().zip(errors))
        .filter(|(_, own)| own.iter().any(|it| it.1 == message))
        .map(|((name, _), _)| escape(&name.value))
        .collect();
    match affected.len() == invocation.shaders.len() {
        true => String::new(),
        false => format!(
            "\nnote: in `shaders:`, this is about {}",
            quoted_list(&affected)
        ),
    }
}
