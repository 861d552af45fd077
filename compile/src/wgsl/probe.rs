//! Asks naga for the values of constants and the layouts of structs.
//!
//! naga forgets an abstract constant, such as `const N = 16;`, once it has put it in place. So each
//! name initializes an appended variable, which the module then names after [`Probed::CONSTANT`].

use naga::Module;

use super::aligned::Aligned;
use super::compiler::translate;
use super::constants::{self, VARIABLE};
use super::refusal::parse;
use crate::asked::Probe;
use crate::backend::Failure;
use crate::job::{Build, Job};
use crate::source::names::{self, Kind};
use crate::{Blame, BlockLayout, Candidate, Error, Probed, probe, suggestion};

pub(crate) fn answer(job: &Job, asked: &Probe) -> Result<Build, Failure> {
    Aligned::with(job.bundle.main().1, |aligned, module| {
        ask(job, asked, aligned, &module)
    })
}

fn ask(job: &Job, asked: &Probe, aligned: &Aligned, module: &Module) -> Result<Build, Failure> {
    let (source, mut text) = (&*aligned.text, aligned.text.clone());
    for (index, (name, layout)) in asked.structs.iter().enumerate() {
        let variable = Probed::struct_variable(index);
        text += &format!("@group(0) @binding(0) var<storage> {variable}: array<{name}>;\n");
        check_struct(module, &text, name, *layout)
            .map_err(|it| it.blaming(Blame::Struct(index)))?;
    }

    let mut candidates = probe::describe(job, asked, Vec::new()).candidates;
    candidates.sort_by(|a, b| (&a.name, b.is_listed).cmp(&(&b.name, a.is_listed)));
    candidates.dedup_by(|a, b| a.name == b.name);
    let mut open = Vec::new();
    for candidate in &candidates {
        match other_kind(module, &candidate.name) {
            Some(error) if candidate.is_listed => {
                return Err(error.blaming(Blame::Constant(candidate.item)).into());
            }
            Some(_) => {}
            None => open.push(candidate),
        }
    }
    // Most often all are constants, so groups are halved only where one is refused.
    let mut groups = vec![&open[..]];
    while let Some(group) = groups.pop() {
        let mut accepted = constants::untyped(source, group.iter().map(|it| &*it.name));
        if let (None, [one]) = (&accepted, group) {
            accepted = constants::typed(source, &one.name);
        }
        match (accepted, group) {
            (Some(lines), _) => text += &lines,
            (None, [one]) if one.is_listed => return Err(no_constant(job, one).into()),
            (None, [] | [_]) => {}
            (None, _) => groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2))),
        }
    }

    if text[source.len()..].contains("f64") && parse(&text).is_err() {
        text.insert_str(0, constants::F64_DIRECTIVE);
    }

    let mut settings = job.settings.for_reference();
    settings.entry = None;
    let (module, added) = (parse(&text)?, aligned.added.clone());
    let words = translate(
        module,
        job.bundle.main().0,
        &Aligned { text, added },
        &settings,
        |module| {
            for (_, variable) in module.global_variables.iter_mut() {
                if let Some(name) = variable
                    .name
                    .as_deref()
                    .and_then(|it| it.strip_prefix(VARIABLE))
                {
                    variable.name = Some(format!("{}{name}", Probed::CONSTANT));
                }
            }
        },
    )?;
    Ok(Build {
        words,
        ..Build::default()
    })
}

/// `text` ends in a buffer of the struct.
fn check_struct(module: &Module, text: &str, name: &str, layout: BlockLayout) -> Result<(), Error> {
    if layout != BlockLayout::Std430 {
        return Err(Error::new(format!(
            "WGSL has one layout for a struct, which is not `{layout}`"
        ))
        .help("write `\"std430\"`"));
    }
    let Ok(with_buffer) = parse(text) else {
        let structs = Vec::from_iter(module.types.iter().filter_map(|(_, ty)| ty.name.as_deref()));
        return Err(Error::new(format!("the shader has no struct `{name}`"))
            .helps(suggestion(name, &structs, "structs")));
    };
    let is_valid = |module: &Module| {
        let (flags, capabilities) = (
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::all(),
        );
        naga::valid::Validator::new(flags, capabilities)
            .validate(module)
            .is_ok()
    };
    // A fault of the source itself is reported at its own place, later.
    if !is_valid(&with_buffer) && is_valid(module) {
        return Err(
            Error::new(format!("an array in a buffer cannot hold `{name}`"))
                .note("its members must have a fixed size, and none may be a `bool`"),
        );
    }
    Ok(())
}

/// The error for a name that the module has as something else than a constant.
fn other_kind(module: &Module, name: &str) -> Option<Error> {
    let is_it = |own: &Option<String>| own.as_deref() == Some(name);
    if module.overrides.iter().any(|(_, own)| is_it(&own.name)) {
        let message =
            format!("`{name}` is an override, so it has no value until a pipeline is created");
        Some(Error::new(message).help("take it out, and use the getters of `Specialization`"))
    } else if module
        .global_variables
        .iter()
        .any(|(_, own)| is_it(&own.name))
    {
        Some(Error::new(format!(
            "`{name}` is a variable, not a constant"
        )))
    } else if module.types.iter().any(|(_, own)| is_it(&own.name)) {
        Some(
            Error::new(format!("`{name}` is a type, not a constant"))
                .help("take it out; `structs:` generates a struct that no block holds"),
        )
    } else {
        None
    }
}

fn no_constant(job: &Job, Candidate { name, item, .. }: &Candidate) -> Error {
    let names = names::find(&job.sources);
    let known = names
        .iter()
        .filter(|own| own.kind == Kind::Value && own.text != name);
    Error::new(format!("the shader has no constant `{name}`"))
        .blaming(Blame::Constant(*item))
        .helps(suggestion(
            name,
            &Vec::from_iter(known.map(|own| own.text)),
            "names",
        ))
}
