//! Gets back the bindings that a compiler drops because nothing reads them: HLSL's parameters under
//! shaderc, and the heaps behind Slang's handles.
//!
//! A probe that uses them all gives their declarations, which are copied into the reference
//! build. Its entry point and its bindings stay as they are.

use std::collections::BTreeSet;

use super::questions::Question;
use super::{Asker, graft};
use crate::backend::Compiler;
use crate::job::Job;
use crate::source::names::{self, Kind};
use crate::source::tokens::words;

/// `None` if the module lacks nothing, or the compiler cannot say: the shader works without.
pub(crate) fn with_unused(compiler: &Compiler, job: &Job, module: &[u32]) -> Option<Vec<u32>> {
    let text = compiler
        .backend
        .preprocess(&job.bundle, &job.settings)
        .ok()?
        + "\n";
    let is_parameter = |offset: usize| {
        let start = text[..offset]
            .rsplit([';', '{', '}'])
            .next()
            .unwrap_or_default();
        !(start.split_whitespace()).any(|it| {
            matches!(
                it,
                "static" | "groupshared" | "typedef" | "cbuffer" | "tbuffer"
            )
        })
    };
    let globals: BTreeSet<&str> = (names::in_text(&text, 0, job.settings.language).into_iter())
        .filter(|name| name.kind == Kind::Value && is_parameter(name.offset))
        .map(|name| name.text)
        .collect();
    let kept = graft::names(module)?;
    if globals.iter().all(|name| kept.contains(*name)) {
        return None;
    }
    let mut questions = globals
        .iter()
        .map(|name| Question::Keep((*name).to_owned()))
        .collect();
    let probe = Asker::new(compiler, job)
        .ask_all(&mut questions, &[])
        .ok()?;
    graft::missing_variables(module, &probe)
}

/// The same for heaps. slangc names them all alike, so their constants are told apart by their order.
pub(crate) fn with_unused_heaps(
    compiler: &Compiler,
    job: &Job,
    module: &[u32],
) -> Option<Vec<u32>> {
    let (texts, mut questions) = (job.sources.files.iter().map(|file| &file.text), Vec::new());
    for text in texts.filter(|text| text.contains("Handle")) {
        let words = words(text, job.settings.language);
        for (first, last) in (0..words.len()).filter_map(|at| handle_type(&words, at)) {
            let ty = words[first..=last].concat();
            if questions.iter().all(|it: &Question| it.name() != ty) {
                questions.push(Question::Heap(ty));
            }
        }
    }
    let probe =
        (!questions.is_empty()).then(|| Asker::new(compiler, job).ask_all(&mut questions, &[]))?;
    graft::missing_variables(module, &probe.ok()?)
}

/// The first and last word of `DescriptorHandle<T>` or `T.Handle`, if `at` is such a handle's name.
fn handle_type(words: &[&str], at: usize) -> Option<(usize, usize)> {
    let mut depth = 0;
    let is_balanced = |word: &&str| {
        depth += i32::from(*word == "<") - i32::from(*word == ">");
        depth == 0
    };
    match (&words[..at], &words[at..]) {
        (_, ["DescriptorHandle", "<", ..]) => {
            Some((at, at + 1 + words[at + 1..].iter().position(is_balanced)?))
        }
        ([before @ .., "."], ["Handle", ..]) => {
            let start = before.iter().rposition(is_balanced)?;
            Some((start.checked_sub(usize::from(before[start] == "<"))?, at))
        }
        _ => None,
    }
}
