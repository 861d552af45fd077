//! Asks the compiler which stage and which entry points the source names.

use super::version;
use crate::backend::{Compiler, Failure, Output};
use crate::job::Job;
use crate::settings::{Settings, StageOrigin, unknown_stage};
use crate::source::bundle::STAGE_DEFINE;
use crate::source::outline::Outline;
use crate::source::tokens::{leading_word, words};
use crate::{Blame, CompilerName, Error, Language, Stage, binary, quoted_list};

/// Gives the job the stage of the `#pragma shader_stage` that the preprocessor reaches.
pub(super) fn follow_pragma(compiler: &Compiler, job: &mut Job) -> Result<(), Failure> {
    let StageOrigin::Pragma { otherwise } = job.settings.stage_origin else {
        return Ok(());
    };
    let mut outline = Outline::new(&job.bundle);
    if job.settings.language == Language::Glsl && job.settings.is_header() {
        outline.bundle.0[0].1.insert_str(0, "#version 460\n");
    }
    // glslc too preprocesses as for a vertex shader while it looks for the pragma.
    let mut settings = job.settings.clone();
    settings.stage = Some(Stage::Vertex);
    let output = match compiler.backend.preprocess(&outline.bundle, &settings) {
        // The real run reports a faulty directive at its own line.
        Err(Failure::Rejected(_)) if job.settings.stage.is_some() => return Ok(()),
        output => output?,
    };

    let (label, mut stage) = (&job.label, None);
    for part in outline.reached(&output).filter(|part| part.is_directive) {
        let line = &job.bundle.0[part.file].1[part.bytes.clone()];
        let Some((_, rest)) = line.split_once(STAGE_DEFINE) else {
            continue;
        };
        let name = leading_word(rest);
        let problem = match Stage::from_name(name) {
            None => format!("`#pragma shader_stage({name})` in {label} names no stage"),
            Some(named) if *stage.get_or_insert(named) == named => continue,
            Some(_) => format!("{label} has `#pragma shader_stage` for several stages"),
        };
        let error = Error::new(problem).blaming(Blame::Stage);
        return Err(error.help("say which with `stage: \"…\"`").into());
    }
    job.settings.set_stage(stage.or(otherwise));
    let needs_stage = compiler.name != CompilerName::Slangc && !job.settings.is_header();
    if job.settings.stage.is_none() && needs_stage {
        let note = "no `#pragma shader_stage` is in a branch that these options take";
        return Err(unknown_stage(label).note(note).into());
    }
    Ok(())
}

/// Compiles the entry points that the job means. Also gives the settings that did it.
pub(super) fn compile(compiler: &Compiler, job: &Job) -> Result<(Output, Settings), Failure> {
    let settings = &job.settings;
    let compile = |entry: Option<&str>| {
        let mut settings = settings.clone();
        settings.entry = entry.map(String::from);
        version::compile(compiler, job, settings)
    };
    let as_given = || compile(settings.entry.as_deref());
    let is_slang = settings.language == Language::Slang;
    let stage = match settings.stage {
        _ if compiler.name != CompilerName::Slangc => return as_given(),
        Some(stage) if settings.entry.is_none() => stage,
        None if !is_slang && !marks_entries(compiler, job)? => {
            return Err(unknown_stage(&job.label).into());
        }
        _ => return as_given(),
    };

    // Without an entry, slangc takes every function that is marked `[shader("…")]`.
    let has_stage = |(output, _): &(Output, _)| binary::stages(&output.words).contains(&stage);
    if !marks_entries(compiler, job)? {
        // The preprocessor does not see the files that a Slang module has by `__include`.
        return compile(Some("main")).or_else(|failure| match failure {
            Failure::Other(_) if is_slang => as_given().ok().filter(has_stage).ok_or(failure),
            _ => Err(failure),
        });
    }
    let marked = as_given()?;
    if has_stage(&marked) {
        return Ok(marked);
    }
    // 38006 is "entry point stage mismatch", for a `main` that is marked too.
    match compile(Some("main")) {
        Ok(main) if !main.0.log.contains("38006") => Ok(main),
        _ if settings.stage_origin != StageOrigin::Option => Ok(marked),
        _ => {
            let mut stages = binary::stages(&marked.0.words);
            stages.sort_unstable();
            stages.dedup();
            let (label, stages) = (&job.label, quoted_list(&stages));
            Err(Error::new(format!(
                "`stage` is `{stage}`, but {label} marks entry points only for {stages}"
            ))
            .blaming(Blame::Stage)
            .help("take out `stage`, or name an unmarked function for it with `entry: \"…\"`")
            .into())
        }
    }
}

/// Whether the preprocessed source has a `[shader("…")]`.
fn marks_entries(compiler: &Compiler, job: &Job) -> Result<bool, Failure> {
    if !job.sources.may_mark_entries(&job.settings.defines) {
        return Ok(false);
    }
    let text = compiler.backend.preprocess(&job.bundle, &job.settings)?;
    Ok(words(&text, job.settings.language).windows(4).any(
        |it| matches!(it, ["[" | ",", "shader" | "Shader", "(", name] if name.starts_with('"')),
    ))
}
