//! Why a name that the user listed has no answer.

use super::Asker;
use super::questions::{Question, declarations, place};
use crate::log::wording;
use crate::source::names::{Kind, Name};
use crate::spelling::suggestion;
use crate::{Blame, BlockLayout, Error, Language};

/// Refuses the questions that a compiler would answer wrongly.
pub(super) fn before_asking(
    question: &Question,
    asker: &Asker<'_>,
    names: &[Name<'_>],
) -> Result<(), Error> {
    let is_glslang_hlsl = asker.settings.language == Language::Hlsl && !asker.is_slangc();
    match question {
        Question::Value(name, Some(item)) => {
            let kinds: Vec<&Kind<'_>> = declarations(names, name).map(|own| &own.kind).collect();
            if kinds.is_empty() || kinds.iter().any(|kind| **kind != Kind::Mutable) {
                return Ok(());
            }
            Err(Error::new(format!("`{name}` is a variable, not a constant"))
                .blaming(Blame::Constant(*item))
                .help("declare it `static const`"))
        }
        Question::Layout(index, _, BlockLayout::Scalar) if is_glslang_hlsl => {
            Err(Error::new(format!("{} has no scalar layout for HLSL", asker.compiler.name))
                .blaming(Blame::Struct(*index))
                .help("add `compiler: \"slangc\"`, or write `\"std430\"` for the layout of a `StructuredBuffer`"))
        }
        _ => Ok(()),
    }
}

/// The error for a question that the compiler refused with `message`, if it needs an answer.
pub(super) fn after_asking(
    question: &Question,
    message: &str,
    asker: &Asker<'_>,
    names: &[Name<'_>],
) -> Result<(), Error> {
    let said = format!("{} says: {}", asker.compiler.name, wording::reword(message));
    let name = question.name();
    let declared: Vec<&Name<'_>> = declarations(names, name).collect();
    let inactive = |own: &Name<'_>| {
        format!(
            "its declaration at {} is not in effect at the end of the shader: it may be in an `#if` branch \
             that these options do not take, in another scope, or undone by `#undef`",
            place(&asker.job.sources, own.file, own.offset)
        )
    };
    let known = |is_wanted: fn(&Kind<'_>) -> bool| -> Vec<&str> {
        let mut known: Vec<&str> = names
            .iter()
            .filter(|own| is_wanted(&own.kind))
            .map(|own| own.text)
            .collect();
        known.sort_unstable();
        known.dedup();
        known
    };
    let is_type = || asker.ask(&[Question::IsType(name.to_owned())]).is_ok();
    let is_unknown = wording::is_unknown_name(message)
        && message.contains(name.rsplit("::").next().unwrap_or(name));
    Err(match question {
        Question::Value(_, Some(item)) => match declared.first() {
            _ if is_type() => Error::new(format!("`{name}` is a type, not a constant"))
                .help("take it out; `structs:` generates a struct that no block holds"),
            Some(own) if own.kind == Kind::FunctionMacro => Error::new(format!("`{name}` is a function-like macro, which has no value"))
                .help(format!("give a use of it a name in the shader, as in `#define NAME {name}(…)`, and list that")),
            _ if !is_unknown => Error::new(format!("`{name}` is not a constant")).note(said),
            Some(own) => Error::new(format!("the shader has no constant `{name}`")).note(inactive(own)),
            None => {
                let mut known = known(|kind| matches!(kind, Kind::Macro | Kind::Value | Kind::Enum(_)));
                known.extend(asker.settings.defines.iter().map(|(name, _)| name.as_str()));
                Error::new(format!("the shader has no constant `{name}`")).helps(suggestion(name, &known, "names"))
            }
        }
        .blaming(Blame::Constant(*item)),
        Question::Layout(index, ..) => match declared.iter().find(|own| own.kind == Kind::Struct) {
            _ if is_type() => Error::new(format!("a buffer cannot hold `{name}`")).note(said),
            Some(own) => Error::new(format!("the shader has no struct `{name}`")).note(inactive(own)),
            None => Error::new(format!("the shader has no struct `{name}`"))
                .helps(suggestion(name, &known(|kind| *kind == Kind::Struct), "structs"))
                .note("a block gets its struct without `structs:`"),
        }
        .blaming(Blame::Struct(*index)),
        _ => return Ok(()),
    })
}
