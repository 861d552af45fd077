//! Finds the items of `define:` that cannot be meant.

use std::collections::HashMap;

use spirv_inlay_compile::{Mention, Outcome};

use crate::options::{CompileOptions, FALSE};
use crate::report::Report;
use crate::text::printable;
use crate::tokens::{Given, Token};

/// Warns of each define that changes nothing, or not what it seems to, in the shaders that get it.
pub(super) fn warn_of_defines(
    options: &[CompileOptions],
    outcomes: &[Outcome],
    report: &mut Report<Token>,
) {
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
