//! `shader!`, from options to Rust source. No step here sees a span.

use crate::Host;
use crate::cache::Cached;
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
    let mut members = load::start(invocation, host, dependencies, report)?;
    let cached = Cached::new(invocation, &members, host);
    if let Some(code) = cached.as_ref().and_then(|it| it.load(dependencies)) {
        return Some(code);
    }
    let shaders = load::finish(invocation, &mut members, host, dependencies, report)?;
    #[cfg(feature = "reload")]
    let shaders = crate::reload::with_recipes(shaders, &members, host);
    let groups = group::split(invocation, &shaders);
    let plans = groups.iter().map(|group| plan::plan(group, report));
    let plans: Vec<Plan> = plans.collect::<Option<_>>()?;
    validate::check_options(invocation, &groups, &plans, host, report);
    report.gate()?;

    let mut code = emit::import_runtime(&invocation.runtime);
    for (group, plan) in groups.iter().zip(&plans) {
        code.append(Emitter::new(plan, group).emit());
    }
    emit::define_shared_family(&mut code, invocation, &shaders);
    // An entry holds no warnings, so they are found anew each time.
    if let Some(cached) = cached.filter(|_| report.is_empty()) {
        cached.save(&code, &members, dependencies);
    }
    Some(code)
}
