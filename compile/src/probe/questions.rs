//! What `consts:`, `structs:` and `header:` need to know from a compiler.

use std::collections::HashSet;

use crate::asked::Probe;
use crate::job::Job;
use crate::source::Sources;
use crate::source::names::{Kind, Name};
use crate::{BlockLayout, Candidate, Language, paths};

/// One line of a probe.
#[derive(Clone)]
pub(super) enum Question {
    /// The value of a name. With the index of the item of `consts:` that lists it, it must have one.
    Value(String, Option<usize>),
    /// The layout of the item of `structs:` with this index.
    Layout(usize, String, BlockLayout),
    /// Uses a variable, so that the compiler keeps it.
    Keep(String),
    /// Uses the heap behind this type of `DescriptorHandle`.
    Heap(String),
    /// Compiles only if the name is a type.
    IsType(String),
}

impl Question {
    pub fn name(&self) -> &str {
        match self {
            Self::Value(name, _)
            | Self::Layout(_, name, _)
            | Self::Keep(name)
            | Self::Heap(name)
            | Self::IsType(name) => name,
        }
    }
}

pub(super) fn list(job: &Job, probe: &Probe, names: &[Name<'_>]) -> Vec<Question> {
    let mut candidates = candidates(job, probe, names);
    candidates.sort_by_key(|candidate| !candidate.is_listed);
    let mut seen = HashSet::new();
    let values = (candidates
        .into_iter()
        .filter(|it| seen.insert(it.name.clone())))
    .map(|it| Question::Value(it.name, it.is_listed.then_some(it.item)));
    let layouts = (probe.structs.iter().enumerate())
        .map(|(index, (name, layout))| Question::Layout(index, name.clone(), *layout));
    let mut questions: Vec<Question> = layouts.chain(values).collect();
    // shaderc legalizes HLSL, which drops the resources that nothing uses.
    if probe.is_header && job.settings.language == Language::Hlsl {
        let variables = names.iter().filter(|name| name.kind == Kind::Value);
        questions.extend(variables.map(|name| Question::Keep(name.text.to_owned())));
    }
    questions
}

/// The names that each item of `consts:` may stand for.
pub(super) fn candidates(job: &Job, probe: &Probe, names: &[Name<'_>]) -> Vec<Candidate> {
    let defines = || {
        job.settings
            .defines
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| !name.contains('('))
    };
    let mut candidates = Vec::new();
    for (item, written) in probe.constants.iter().enumerate() {
        let is_pattern = written.contains('*');
        let mut wanted: Vec<&str> = vec![written];
        if is_pattern {
            let may_be_constant = |name: &&Name<'_>| match name.kind {
                Kind::Macro | Kind::Value | Kind::Enum(_) => true,
                Kind::Other => written != "*" && !matches!(name.text, "true" | "false"),
                _ => false,
            };
            let mut seen = HashSet::new();
            let all = names
                .iter()
                .filter(may_be_constant)
                .map(|name| name.text)
                .chain(defines());
            wanted = all
                .filter(|name| matches(written, name) && seen.insert(*name))
                .collect();
        }
        for name in wanted {
            let own: Vec<&Name<'_>> = declarations(names, name).collect();
            let is_define = defines().any(|define| define == name);
            let places = own
                .iter()
                .filter(|own| matches!(own.kind, Kind::Macro | Kind::Value))
                .map(|own| place(&job.sources, own.file, own.offset));
            let places: Vec<String> = if is_define {
                vec!["`define:`".to_owned()]
            } else {
                places.collect()
            };
            let mut has_cases = false;
            for own in &own {
                let Kind::Enum(cases) = &own.kind else {
                    continue;
                };
                has_cases = true;
                candidates.extend(cases.iter().map(|case| Candidate {
                    item,
                    name: format!("{name}::{}", case.text),
                    is_listed: false,
                    places: vec![place(&job.sources, own.file, case.offset)],
                }));
            }
            let is_mutable = places.is_empty() && own.iter().any(|own| own.kind == Kind::Mutable);
            let is_only_enum = has_cases && places.is_empty();
            if !(is_only_enum || is_pattern && is_mutable) {
                let is_listed = !is_pattern && !has_cases;
                candidates.push(Candidate {
                    item,
                    name: name.to_owned(),
                    is_listed,
                    places,
                });
            }
        }
    }
    candidates
}

/// What seems to declare `name`, which may be a path such as `limits::MAX`.
pub(super) fn declarations<'a>(
    names: &'a [Name<'a>],
    name: &'a str,
) -> impl Iterator<Item = &'a Name<'a>> {
    let last = name.rsplit("::").next().unwrap_or(name);
    names
        .iter()
        .filter(move |own| own.text == last && own.kind != Kind::Other)
}

/// Such as `common.glsl:12`.
pub(super) fn place(sources: &Sources, file: usize, offset: usize) -> String {
    let file = &sources.files[file];
    let line = file.text[..offset].matches('\n').count() + 1;
    match &file.path {
        Some(path) => format!("{}:{line}", paths::file_name(path)),
        None => format!("line {line} of the inline shader"),
    }
}

/// Each `*` of `pattern` stands for any characters.
fn matches(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let (first, last) = (parts.next().unwrap_or(""), parts.next_back().unwrap_or(""));
    let middle = name
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    middle.is_some_and(|middle| {
        parts
            .try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))
            .is_some()
    })
}
