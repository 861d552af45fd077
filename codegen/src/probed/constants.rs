//! The constants that `consts:` asks for.

use std::collections::{HashMap, HashSet};

use spirv_inlay_compile::{Candidate, Probed};
use spirv_inlay_reflect::binary::spirv::Op;
use spirv_inlay_reflect::binary::{Id, Instruction, Module};

use super::fold::{Unknown, Value, Values};
use crate::limits::CONSTANT_SCALARS;
use crate::report::Report;
use crate::tokens::{Given, Token};

#[derive(Clone)]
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
    let answers = Answers::of(module);
    let (mut constants, mut seen) = (Vec::new(), HashSet::new());
    for candidate in &probed.candidates {
        let (name, token) = (&candidate.name, items[candidate.item].token);
        match answers.get(name) {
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
    let answers = Answers::of(&module);
    let known =
        (probed.candidates.iter()).filter_map(|it| Some((it, answers.get(&it.name).ok()?.clone())));
    known.collect()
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

/// The values of a probe's module, by the names that were asked for.
struct Answers<'a> {
    values: Values,
    /// The arguments of the `DebugPrintf` of each name.
    printed: HashMap<String, &'a [u32]>,
}

impl<'a> Answers<'a> {
    fn of(module: &Module<'a>) -> Self {
        let answer = |at: Instruction<'a>| {
            let (text, arguments) = match (at.op()?, at.operands()) {
                (Op::ExtInst, [_, _, format, arguments @ ..]) => {
                    let format = module
                        .definition(Id(*format))
                        .filter(|it| it.is(Op::String))?;
                    (format.string(0), arguments)
                }
                // WGSL has no `printf`: there a variable has the name, and the constant is its
                // initializer.
                (Op::Name, [variable, ..]) => {
                    let operands = module.definition(Id(*variable))?.operands();
                    (at.string(1), operands.get(1..)?)
                }
                _ => return None,
            };
            let name = text.ok()?.0.strip_prefix(Probed::CONSTANT)?.to_owned();
            Some((name, arguments))
        };
        Self {
            values: Values::of(module),
            printed: module.instructions().filter_map(answer).collect(),
        }
    }

    fn get(&self, name: &str) -> Result<&Value, Unknown> {
        match self.printed.get(name) {
            Some([id]) => self.values.get(*id),
            _ => Err(Unknown::NotConstant),
        }
    }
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
