//! The constants that `consts:` asks for.

use std::collections::{HashMap, HashSet};

use spirv_inlay_compile::{Candidate, Probed};
use spirv_inlay_reflect::binary::spirv::Op;
use spirv_inlay_reflect::binary::{Id, Module};

use super::fold::{Unknown, Value, Values};
use crate::limits::CONSTANT_SCALARS;
use crate::report::Report;
use crate::tokens::{Given, Token};

pub(crate) struct Constant {
    /// As the shader spells it.
    pub name: String,
    pub value: Value,
    pub places: Vec<String>,
}

/// Reports each listed name that is no constant. `matched` gets the `items` that give any.
pub(crate) fn read_constants(
    probed: &Probed,
    module: &Module<'_>,
    items: &[Given<String>],
    matched: &mut HashSet<Token>,
    report: &mut Report<Token>,
) -> Vec<Constant> {
    if items.is_empty() {
        return Vec::new();
    }
    let (values, printed) = (Values::of(module), printed(module));
    let (mut constants, mut seen) = (Vec::new(), HashSet::new());
    for candidate in &probed.candidates {
        let (name, token) = (&candidate.name, items[candidate.item].token);
        let known = match printed.get(name) {
            Some([id]) => values.get(*id),
            _ => Err(Unknown::NotConstant),
        };
        match known {
            Ok(value) if seen.insert(name) => constants.push(Constant {
                name: name.clone(),
                value: value.clone(),
                places: candidate.places.clone(),
            }),
            Ok(_) => {}
            Err(unknown) if candidate.is_listed => report.error(token, explain(name, unknown)),
            Err(_) => continue,
        }
        matched.insert(token);
    }
    constants
}

/// The names that have a value.
pub(crate) fn known(probed: &Probed) -> Vec<(&Candidate, Value)> {
    let Ok(module) = Module::parse(&probed.words) else {
        return Vec::new();
    };
    let (values, printed) = (Values::of(&module), printed(&module));
    let answers =
        probed
            .candidates
            .iter()
            .filter_map(|candidate| match printed.get(&candidate.name)? {
                [id] => Some((candidate, values.get(*id).ok()?.clone())),
                _ => None,
            });
    answers.collect()
}

/// Reports the patterns and enums that gave no constant in any shader.
pub(crate) fn check_items(
    items: &[Given<String>],
    matched: &HashSet<Token>,
    report: &mut Report<Token>,
) {
    for Given { value, token } in items.iter().filter(|item| !matched.contains(&item.token)) {
        let message = match value.contains('*') {
            true => format!(
                "the pattern `{value}` matches no constant\nhelp: list a name that it should match, to learn why that is none"
            ),
            false => format!(
                "the enum `{value}` has no case with these options\nhelp: if it is in a namespace, write its path, as in `\"space::{value}\"`"
            ),
        };
        report.error(*token, message);
    }
}

/// The arguments of the `DebugPrintf` of each name.
fn printed<'a>(module: &Module<'a>) -> HashMap<String, &'a [u32]> {
    let calls = module
        .instructions()
        .filter(|at| at.op() == Some(Op::ExtInst));
    let named = calls.filter_map(|at| {
        let [_, _, format, arguments @ ..] = at.operands() else {
            return None;
        };
        let format = module
            .definition(Id(*format))
            .filter(|format| format.op() == Some(Op::String))?;
        let name = format
            .string(0)
            .ok()?
            .0
            .strip_prefix(Probed::CONSTANT)?
            .to_owned();
        Some((name, arguments))
    });
    // WGSL has no `printf`: there a variable has the name, and the constant is its initializer.
    let variables = module
        .instructions()
        .filter(|at| at.op() == Some(Op::Name))
        .filter_map(|at| {
            let name = at
                .string(1)
                .ok()?
                .0
                .strip_prefix(Probed::CONSTANT)?
                .to_owned();
            Some((
                name,
                module
                    .definition(Id(*at.operands().first()?))?
                    .operands()
                    .get(1..)?,
            ))
        });
    named.chain(variables).collect()
}

fn explain(name: &str, unknown: Unknown) -> String {
    match unknown {
        Unknown::NotConstant => format!(
            "`{name}` is not a constant: it is not one value that is known when the shader is compiled"
        ),
        Unknown::Specialized => format!(
            "`{name}` depends on a specialization constant, so it has no value until a pipeline is created\n\
             help: take it out, and use the getters of `Specialization`"
        ),
        Unknown::Struct => format!(
            "`{name}` is a struct, and `consts` takes scalars, vectors, matrices and arrays\nhelp: give its members constants of their own"
        ),
        Unknown::TooLarge => {
            format!("`{name}` is past the limit of {CONSTANT_SCALARS} scalars in a constant")
        }
        Unknown::Unfolded => format!(
            "`{name}` is not a constant: the compiler leaves a function in it for the device to work out, so its bits are not known\n\
             help: write its value with literals and `+ - * /`"
        ),
    }
}
