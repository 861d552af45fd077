//! The source files as compilers get them: in one flat folder, on disk or in memory.
//!
//! Every line keeps its number. A replacement that needs more lines than the directive had goes
//! into a small helper file, which the directive includes instead.

use std::ops::Range;

use super::{File, Link, Sources};

/// Replaces a broken include, followed by the index of the file and the index of the include.
const MARKER: &str = "INLAYBROKEN";

/// Names and texts. The main file is the first.
pub(crate) struct Bundle(pub Vec<(String, String)>);

impl Bundle {
    pub fn new(sources: &Sources) -> Self {
        let mut files = Vec::new();
        let mut helpers = Vec::new();
        for (index, file) in sources.files.iter().enumerate() {
            files.push((file.name.clone(), rewrite(sources, index, &mut helpers)));
            if file.directives.once {
                helpers.push(once_helper(index, file));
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
    // GLSL ES wants `#version` on the very first line.
    if let Some(version) = &directives.version {
        let joined = text[version.clone()].replace("\\\n", "");
        edits.push((0..version.end, joined.replace('\n', " ")));
    }
    for span in &directives.consumed_pragmas {
        edits.push((span.clone(), String::new()));
    }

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
            // The main file was not included through its `once` helper, so that guard is not
            // defined.
            (Link::Cycle(0), false) if sources.main().directives.once => String::new(),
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

    edits.sort_by_key(|(span, _)| span.start);
    let mut rewritten = String::with_capacity(text.len());
    let mut done = 0;
    for (span, replacement) in edits {
        rewritten.push_str(text.get(done..span.start).unwrap_or_default());
        rewritten.push_str(&replacement);
        done = span.end;
        rewritten.extend(text[span].matches('\n'));
    }
    rewritten + &text[done..]
}

/// The name by which to include a file.
fn include_name(index: usize, file: &File) -> String {
    if file.directives.once {
        format!("once-{index}.h")
    } else {
        file.name.clone()
    }
}

/// glslang does not implement `#pragma once`.
fn once_helper(index: usize, file: &File) -> (String, String) {
    let (guard, name) = (format!("INLAY_ONCE_{index}"), &file.name);
    let text = format!("#ifndef {guard}\n#define {guard}\n#include \"{name}\"\n#endif\n");
    (include_name(index, file), text)
}

/// Lets the preprocessor follow a cycle once, which is enough for an include guard to end it.
fn cycle_helper(marker: &str, name: &str) -> String {
    let open = marker.replace(MARKER, "INLAY_OPEN_");
    format!(
        "#ifdef {open}\n#error {marker}\n#else\n\
         #define {open}\n#include \"{name}\"\n#undef {open}\n#endif\n"
    )
}
