//! `register_shift`: has the preprocessor rename `register(t0)` to `register(t16)`.
//!
//! The compilers' own options disagree, and both harm `[[vk::binding]]`: glslang shifts it too, and
//! slangc ignores it. So each argument of `register` is wrapped in a macro that makes it the name
//! of another, and the preprocessor's output says which of those need defining.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::backend::{Compiler, Failure};
use crate::job::Job;
use crate::source::Link;
use crate::source::bundle::{self, Bundle};
use crate::source::tokens::{tokens, words};
use crate::{Blame, CompilerName, Error, Language, RegisterClass};

const WRAPPER: &str = "INLAY_SHIFT";
const PREFIX: &str = "INLAY_REGISTER_";

pub(super) fn shift(compiler: &Compiler, job: &mut Job) -> Result<(), Failure> {
    if job.settings.register_shift.is_empty() {
        return Ok(());
    }
    let files = job.bundle.0.iter_mut();
    for (_, text) in files.chain(&mut job.settings.defines) {
        *text = bundle::apply(text, wrap_arguments(text));
    }
    job.settings.defines.extend([
        (format!("{WRAPPER}(r)"), format!("{WRAPPER}_NAME(r)")),
        (format!("{WRAPPER}_NAME(r)"), format!("{PREFIX}##r")),
    ]);

    let mut arguments = BTreeSet::new();
    for unit in units(job) {
        let mut files = job.bundle.0.clone();
        files.swap(0, unit);
        let text = match compiler.backend.preprocess(&Bundle(files), &job.settings) {
            Err(Failure::Rejected(log)) if log.contains(WRAPPER) => return Err(hidden().into()),
            text => text?,
        };
        let words = words(&text, job.settings.language);
        if (words.windows(3))
            .any(|it| matches!(it, ["register", "(", first] if !first.starts_with(PREFIX)))
        {
            return Err(hidden().into());
        }
        arguments.extend(
            words
                .iter()
                .filter_map(|it| Some(it.strip_prefix(PREFIX)?.to_owned())),
        );
    }
    for argument in arguments {
        let shifted = shifted(&argument, &job.settings.register_shift, compiler.name)?;
        job.settings
            .defines
            .push((format!("{PREFIX}{argument}"), shifted));
    }
    Ok(())
}

/// The files that are preprocessed each on its own: the main one, and Slang's imports.
fn units(job: &Job) -> BTreeSet<usize> {
    let files = &job.sources.files;
    let links = files
        .iter()
        .flat_map(|file| file.directives.includes.iter().zip(&file.links));
    let imports = links.filter_map(|(include, link)| match link {
        Link::File(to) | Link::Cycle(to) if include.kind.is_import() => Some(*to),
        _ => None,
    });
    // A register follows a colon, unless a directive brings that in.
    let may_have_registers = |index: &usize| {
        let text = &job.bundle.0[*index].1;
        text.contains('#') || text.contains(':')
    };
    imports.filter(may_have_registers).chain([0]).collect()
}

fn wrap_arguments(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut edits, mut depth, mut before) = (Vec::new(), 0_usize, ["", ""]);
    for token in tokens(text, Language::Hlsl) {
        let (span, token) = (token.offset..token.end(), token.text);
        match (token, depth) {
            // A header that C++ shares may define the word away.
            ("(", 0) if before[1] != "register" || before[0] == "define" => {}
            ("(", 0) | (",", 1) => {
                let close = if depth == 1 { ")" } else { "" };
                edits.push((span, format!("{close}{token}{WRAPPER}(")));
                depth = 1;
            }
            ("(", _) => depth += 1,
            (")", 1..) => {
                depth -= 1;
                edits.extend((depth == 0).then(|| (span, "))".to_owned())));
            }
            _ => {}
        }
        before = [before[1], token];
    }
    edits
}

/// A space or a profile stays as it is.
fn shifted(
    argument: &str,
    shifts: &[(RegisterClass, u32)],
    compiler: CompilerName,
) -> Result<String, Error> {
    let (letter, digits) = argument.split_at_checked(1).unwrap_or_default();
    let shift = shifts
        .iter()
        .find(|(class, _)| class.name().eq_ignore_ascii_case(letter));
    let (Some((class, shift)), Ok(number)) = (shift, digits.parse::<u32>()) else {
        return Ok(argument.to_owned());
    };
    // Past these, the compilers keep only the low bits.
    let limit = if compiler == CompilerName::Slangc {
        i32::MAX as u64
    } else {
        65_534
    };
    match u64::from(number) + u64::from(*shift) {
        binding if binding <= limit => Ok(format!("{class}{binding}")),
        binding => Err(Error::new(format!(
            "`register_shift` moves `{argument}` to binding {binding}, and {compiler} has none past {limit}"
        ))
        .blaming(Blame::RegisterShift)
        .help(format!("give `{class}` a smaller shift"))),
    }
}

fn hidden() -> Error {
    Error::new("`register_shift` cannot reach a register, because a macro hides its arguments")
        .blaming(Blame::RegisterShift)
        .help("write out `register`, its parentheses and its comma, as in `register(SLOT, SPACE)`")
}
