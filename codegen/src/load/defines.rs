//! Finds the items of `define:` and `variants:` that cannot be meant.

use std::collections::HashMap;

use spirv_inlay_compile::{FALSE, Mention};

use super::Member;
use crate::report::Report;
use crate::text::printable;
use crate::tokens::{Given, Token};

const NEVER: &str =
    "no shader that gets it mentions it\nhelp: spell it as the shader does, or take it out";

/// Warns of each define that changes nothing, or not what it seems to, in the shaders that get it.
pub(super) fn warn_of_defines(members: &[Member], report: &mut Report<Token>) {
    let mut most: HashMap<String, Mention> = HashMap::new();
    let outcomes = members.iter().flat_map(|member| {
        member
            .outcomes
            .iter()
            .enumerate()
            .map(move |it| (member, it))
    });
    for (member, (variant, outcome)) in outcomes {
        let Ok(compiled) = &outcome.result else {
            return;
        };
        let candidates = compiled
            .probed
            .iter()
            .flat_map(|probed| &probed.candidates)
            .map(|it| it.name.clone());
        most.extend(candidates.map(|name| (name, Mention::Used)));
        for ((name, _), &mention) in member
            .request_for(variant)
            .defines
            .into_iter()
            .zip(&compiled.mentions)
        {
            let most = most.entry(name).or_insert(mention);
            *most = mention.max(*most);
        }
    }
    let warning = members
        .iter()
        .map(|it| &it.options)
        .filter(|own| own.warnings != Some(false));
    for dimension in warning
        .clone()
        .flat_map(|own| &own.variants)
        .flat_map(|it| &it.dimensions)
    {
        let message = match most.get(&dimension.name) {
            Some(Mention::Never) => NEVER,
            Some(Mention::OnlyTested) if dimension.values.len() > 1 => {
                "the shader only asks whether it is defined, and it is with each value\nhelp: make it a `bool`, or test it with `#if`"
            }
            _ => continue,
        };
        report.warn(
            dimension.token,
            format!("`variants` has `{}`, but {message}", dimension.name),
        );
    }
    for Given {
        value: (name, value),
        token,
    } in warning.flat_map(|own| &own.define)
    {
        let message = match most.get(name.as_str()) {
            Some(Mention::Never) => NEVER,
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
