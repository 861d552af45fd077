//! `shader!`, from options to Rust source. No step here sees a span.

use spirv_inlay_compile::{CacheEntry, Compiled, Outcome};

use crate::Host;
use crate::emit::{self, Code, Emitter};
use crate::load::{self, Dependencies};
use crate::options::Invocation;
use crate::plan::{self, Plan};
use crate::report::Report;
use crate::tokens::Token;
use crate::{group, validate};

/// `None` if `report` got an error. `dependencies` are filled in either way.
pub(crate) fn generate(
    invocation: &Invocation,
    host: &Host,
    dependencies: &mut Dependencies,
    report: &mut Report<Token>,
) -> Option<Code> {
    let builds = load::build_all(invocation, host, dependencies, report)?;
    let cached = cache_entry(invocation, &builds.outcomes, host);
    if let Some(code) = cached.as_ref().and_then(Code::load) {
        return Some(code);
    }
    let shaders = load::load_all(&builds, report)?;
    #[cfg(feature = "reload")]
    let shaders = crate::reload::with_recipes(shaders, &builds, host);
    let groups = group::split(invocation, &shaders);
    let plans = groups.iter().map(|group| plan::plan(group, report));
    let plans: Vec<Plan> = plans.collect::<Option<_>>()?;
    validate::check_options(invocation, &groups, &plans, host, report);
    report.gate()?;

    let mut code = emit::import_runtime(&invocation.runtime);
    for (group, plan) in groups.iter().zip(&plans) {
        code.append(Emitter::new(plan, group).emit());
    }
    // An entry holds no warnings, so they are found anew each time.
    if let Some(cached) = cached.filter(|_| report.is_empty()) {
        code.save(&cached);
    }
    Some(code)
}

/// The key is all that the steps after the compilers read. With `reload` there is no entry, since
/// a recipe also reads files and variables.
fn cache_entry(invocation: &Invocation, outcomes: &[Outcome], host: &Host) -> Option<CacheEntry> {
    if host.features.contains(&"reload") {
        return None;
    }
    let compiled = outcomes.iter().map(|outcome| outcome.result.as_ref().ok());
    let compiled: Vec<&Compiled> = compiled.collect::<Option<_>>()?;
    let main_files: Vec<_> = outcomes.iter().map(|it| it.files.first()).collect();
    CacheEntry::of_expansion(
        &(&invocation.text, main_files),
        &(&invocation.runtime.value, &host.features, compiled),
        &host.environment,
    )
}
