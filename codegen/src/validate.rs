//! The mistakes in options that only show once the structs are planned.

use crate::Host;
use crate::group::Group;
use crate::names::did_you_mean;
use crate::options::{Invocation, Math, Replacement};
use crate::plan::{NamedType, Plan, Ty};
use crate::report::Report;
use crate::tokens::Token;

pub(crate) fn check_options(
    invocation: &Invocation,
    groups: &[Group<'_>],
    plans: &[Plan],
    host: &Host,
    report: &mut Report<Token>,
) {
    let planned: Vec<(&Group<'_>, &Plan)> = groups.iter().zip(plans).collect();
    for &(group, plan) in &planned {
        require_features(group, plan, host, report);
        for replacement in &group.options.types[..group.own_types] {
            require_struct(replacement, &[(group, plan)], report);
        }
    }
    for replacement in &invocation.options.rust.types {
        require_struct(replacement, &planned, report);
    }
}

fn require_features(group: &Group<'_>, plan: &Plan, host: &Host, report: &mut Report<Token>) {
    let mut require = |token: Token, what: &str, feature: &str| {
        if !host.features.contains(&feature) {
            let message = format!(
                "{what} needs the `{feature}` feature of spirv-inlay\n\
                 help: add `features = [\"{feature}\"]` to that dependency in Cargo.toml"
            );
            report.error(token, message);
        }
    };
    match group.options.math.map(|math| (math.value, math.token)) {
        Some((Math::Glam(feature), token)) => require(token, "glam", feature),
        Some((Math::Nalgebra(feature), token)) => require(token, "nalgebra", feature),
        Some((Math::Mint, token)) => require(token, "mint", "mint"),
        _ => {}
    }
    let fields = plan.structs.iter().flat_map(|planned| &planned.fields);
    let mut types = fields.flat_map(|field| field.ty.layers());
    if let Some(token) = group.derives.serde
        && !types.all(Ty::is_known_to_serde)
    {
        require(token, "serializing these structs", "serde");
    }
}

/// An item of `types:` must replace a struct in at least one of these plans.
fn require_struct(
    replacement: &Replacement,
    planned: &[(&Group<'_>, &Plan)],
    report: &mut Report<Token>,
) {
    let name = &replacement.name.value;
    for (group, plan) in planned {
        let mut used = plan.structs.iter().filter_map(|own| own.replacement);
        if used.any(|index| group.options.types[index].name.value == *name) {
            return;
        }
    }
    let mut structs: Vec<&str> = (planned.iter().flat_map(|(_, plan)| &plan.shaders))
        .flat_map(|shader| &shader.types)
        .filter(|named| matches!(named.meaning, NamedType::Struct(_)))
        .map(|named| &*named.name)
        .collect();
    structs.sort_unstable();
    structs.dedup();
    let help = did_you_mean(name, &structs, "structs");
    let message = format!("the shader has no struct `{name}` to replace\n{help}");
    report.error(replacement.name.token, message);
}
