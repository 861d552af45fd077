//! The source files as compilers get them: in one flat folder, on disk or in memory.
//!
//! Every line keeps its number. A replacement that needs more lines than the directive had goes
//! into a small helper file, which the directive includes instead.

use std::ops::Range;

use super::scan::{Pragma, strings_in_value};
use super::{File, Link, Sources};

/// Replaces a broken include, followed by the index of the file and the index of the include.
const MARKER: &str = "INLAYBROKEN";

/// Replaces `#pragma shader_stage`, followed by its argument.
pub(crate) const STAGE_DEFINE: &str = "#define INLAY_STAGE_";

/// How often an include may lead back to itself. glslang takes 64 levels of `#if` in all.
const CYCLE_DEPTH: usize = 12;

/// Names and texts. The main file is the first.
#[derive(Clone, Default)]
pub(crate) struct Bundle(pub Vec<(String, String)>);

impl Bundle {
    pub fn new(sources: &Sources) -> Self {
        let mut files = Vec::new();
        let mut helpers = Vec::new();
        for (index, file) in sources.files.iter().enumerate() {
            files.push((file.name.clone(), rewrite(sources, index, &mut helpers)));
            if has_gate(file) {
                helpers.push(gate_helper(index, file));
            }
        }
        files.append(&mut helpers);
        Self(files)
    }

    pub fn main(&self) -> (&str, &str) {
        (&self.0[0].0, &self.0[0].1)
    }
}

/// The file and the include that a compiler's message is about, if it quotes a marker.
pub(crate) fn marked_include(message: &str) -> Option<(usize, usize)> {
    let mut numbers = message
        .split_once(MARKER)?
        .1
        .split(|c: char| !c.is_ascii_digit());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

fn rewrite(sources: &Sources, index: usize, helpers: &mut Vec<(String, String)>) -> String {
    let File {
        text,
        directives,
        links,
        ..
    } = &sources.files[index];
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    // GLSL ES wants `#version` on the very first line. Pragmas before it move behind it.
    if let Some(version) = &directives.version {
        let joined = text[version.clone()].replace("\\\n", "");
        edits.push((0..version.end, joined.replace('\n', " ")));
    }
    // As macros, the pragmas count only where the preprocessor reaches them.
    for (span, pragma) in &directives.pragmas {
        let define = match pragma {
            Pragma::Once => format!("#define INLAY_ONCE_{index}"),
            Pragma::Stage(name) => format!("{STAGE_DEFINE}{name}"),
        };
        match edits.first_mut() {
            Some((version, moved)) if span.end <= version.end => *moved += &format!("\n{define}"),
            _ => edits.push((span.clone(), define)),
        }
    }
    edits.extend(computed_names(
        sources,
        text,
        directives.macro_strings.clone(),
    ));
    edits.extend(implemented_module(sources, index));

    for (number, (include, link)) in directives.includes.iter().zip(links).enumerate() {
        let marker = || format!("{MARKER}{index}x{number}");
        let replacement = match (link, include.kind.is_import()) {
            (Link::BuiltIn, _) => continue,
            (Link::Broken(_), true) => format!("\"{}.slang\"", marker()),
            (Link::Broken(_), false) => format!("#error {}", marker()),
            (Link::File(to) | Link::Cycle(to), true) => format!("\"{}\"", sources.files[*to].name),
            (Link::File(to), false) => {
                format!("#include \"{}\"", include_name(*to, &sources.files[*to]))
            }
            (Link::Cycle(to), false) => {
                let helper = cycle_helper(&marker(), &include_name(*to, &sources.files[*to]));
                let name = format!("cycle-{index}-{number}.h");
                let directive = format!("#include \"{name}\"");
                helpers.push((name, helper));
                directive
            }
        };
        edits.push((include.span.clone(), replacement));
    }

    apply(text, edits)
}

/// Replaces parts of `text`. The lines after each keep their numbers.
pub(crate) fn apply(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let mut edited = String::with_capacity(text.len());
    let mut done = 0;
    for (span, replacement) in edits {
        let Some(before) = text.get(done..span.start) else {
            continue;
        };
        done = span.end;
        edited.extend([before, &replacement]);
        edited.extend(
            text[span]
                .matches('\n')
                .skip(replacement.matches('\n').count()),
        );
    }
    edited + &text[done..]
}

/// The value of a define, with the bundle's names for the files that an include may take from it.
pub(crate) fn define_value(sources: &Sources, value: &str) -> String {
    apply(
        value,
        computed_names(sources, value, strings_in_value(value)),
    )
}

fn computed_names(
    sources: &Sources,
    text: &str,
    strings: Vec<Range<usize>>,
) -> Vec<(Range<usize>, String)> {
    let edit = |span: Range<usize>| {
        let to = (*sources.computed.get(&text[span.clone()])?)?;
        Some((span, include_name(to, &sources.files[to])))
    };
    strings.into_iter().filter_map(edit).collect()
}

/// `implementing` may name the file of its module, which has another name in the bundle.
fn implemented_module(sources: &Sources, index: usize) -> Option<(Range<usize>, String)> {
    let mut primary = &sources.files[index];
    let span = primary.directives.implementing.clone()?;
    let written = primary.text[span.clone()].trim_matches('"');
    while primary.directives.implementing.is_some() {
        primary = &sources.files[primary.includer?.0];
    }
    let stem = |name: &str| {
        let name = name
            .trim_end_matches(".slang")
            .rsplit(['/', '\\', '.'])
            .next();
        name.map(|it| it.replace('-', "_"))
    };
    let name = match primary.directives.module.clone() {
        Some(declared) => primary.text[declared].to_owned(),
        None => format!("\"{}\"", primary.name),
    };
    (stem(written) == stem(primary.path.as_ref()?.to_str()?)).then_some((span, name))
}

/// The name by which to include a file.
fn include_name(index: usize, file: &File) -> String {
    if has_gate(file) {
        format!("gate-{index}.h")
    } else {
        file.name.clone()
    }
}

fn has_gate(file: &File) -> bool {
    file.directives.has_once() || file.links.iter().any(|it| matches!(it, Link::Cycle(_)))
}

/// Skips a file after its `#pragma once`, which glslang does not implement. It also skips files with
/// cycles once one has proved endless, since they could multiply.
fn gate_helper(index: usize, file: &File) -> (String, String) {
    let name = &file.name;
    let text = format!(
        "#if !defined(INLAY_ONCE_{index}) && !defined(INLAY_ENDLESS)\n#include \"{name}\"\n#endif\n"
    );
    (include_name(index, file), text)
}

/// Lets the preprocessor follow a cycle so deep, which no compiler limits.
fn cycle_helper(marker: &str, name: &str) -> String {
    let mut text = "#ifdef INLAY_ENDLESS\n".to_owned();
    for depth in 0..CYCLE_DEPTH {
        let open = marker.replace(MARKER, &format!("INLAY_OPEN_{depth}_"));
        text += &format!(
            "#elif !defined({open})\n#define {open}\n#include \"{name}\"\n#undef {open}\n"
        );
    }
    text + &format!("#else\n#define INLAY_ENDLESS\n#error {marker}\n#endif\n")
}
