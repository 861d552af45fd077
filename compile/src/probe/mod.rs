//! Asks the real compiler for the values of constants and the layouts of structs.
//!
//! Compilers fold constants, and drop their names and unused structs. So the source is compiled
//! once more, with a line appended for each question: a `printf` of a name, or a buffer of a struct.
//! That module is only read, never run. Committed SPIR-V holds it, so [`Probed::CONSTANT`] and
//! [`Probed::struct_variable`] are part of that format.

mod graft;
mod questions;
mod refusal;
mod text;
mod unused;

use crate::asked::Probe;
use crate::backend::{Compiler, Failure};
use crate::job::{Build, Job};
use crate::log::{self, Message, Severity, wording};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::source::names::{self, Kind, Name};
use crate::{CompilerName, Language, Probed, Stage};
use questions::Question;
#[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
pub(crate) use text::FILE;
pub(crate) use unused::{with_unused, with_unused_heaps};

/// Adds to a probe's module what the source says about its names.
pub(crate) fn describe(job: &Job, probe: &Probe, words: Vec<u32>) -> Probed {
    let names = names::find(&job.sources);
    let structs = names.iter().filter(|name| name.kind == Kind::Struct);
    Probed {
        words,
        candidates: questions::candidates(job, probe, &names),
        declared_structs: structs.map(|name| name.text.to_owned()).collect(),
    }
}

/// Compiles the questions, leaving out those that the compiler refuses and that may go unanswered.
pub(crate) fn build(compiler: &Compiler, job: &Job, probe: &Probe) -> Result<Build, Failure> {
    let names = names::find(&job.sources);
    let mut open = questions::list(job, probe, &names);
    let mut asker = Asker::new(compiler, job);
    for question in &open {
        refusal::before_asking(question, &asker, &names)?;
    }
    let mut words = asker.ask_all(&mut open, &names)?;
    if probe.is_header && compiler.backend.preserves_on_request() {
        words = compiler
            .run_keeping_unused(&asker.bundle(&open), &asker.settings)?
            .words;
    }
    // The shader's own compile has given its warnings.
    Ok(Build {
        words,
        reference: None,
        log: String::new(),
    })
}

struct Asker<'a> {
    compiler: &'a Compiler,
    job: &'a Job,
    settings: Settings,
}

impl<'a> Asker<'a> {
    fn new(compiler: &'a Compiler, job: &'a Job) -> Self {
        let mut settings = job.settings.for_reference();
        if settings.language == Language::Glsl {
            settings.stage.get_or_insert(Stage::Fragment);
        } else {
            (settings.stage, settings.entry) = (Some(Stage::Compute), Some(text::ENTRY.to_owned()));
        }
        Self {
            compiler,
            job,
            settings,
        }
    }

    fn is_slangc(&self) -> bool {
        self.compiler.name == CompilerName::Slangc
    }

    fn bundle(&self, questions: &[Question]) -> Bundle {
        text::bundle(self.job, &self.settings, self.is_slangc(), questions)
    }

    fn ask(&self, questions: &[Question]) -> Result<Vec<u32>, Failure> {
        Ok(self
            .compiler
            .run(&self.bundle(questions), &self.settings)?
            .words)
    }

    /// Asks until the compiler accepts, and takes the questions that it refuses out of `open`.
    fn ask_all(&mut self, open: &mut Vec<Question>, names: &[Name]) -> Result<Vec<u32>, Failure> {
        let mut is_source_sound = false;
        loop {
            let log = match self.ask(open) {
                Err(Failure::Rejected(log)) => log,
                result => return result,
            };
            let mut refused = blamed(&log, open);
            if refused.is_empty() && !is_source_sound {
                self.settle_stage()?;
                is_source_sound = true;
                continue;
            } else if refused.is_empty() {
                refused.push(self.first_refused(open, log)?);
            }
            for (index, message) in &refused {
                refusal::after_asking(&open[*index], message, self, names)?;
            }
            for (index, _) in refused.iter().rev() {
                open.remove(*index);
            }
        }
    }

    /// Finds a stage for which the source compiles without questions. A GLSL header names none, but
    /// may have `discard` or `shared`. If none does, the one with the least to say is reported.
    fn settle_stage(&mut self) -> Result<(), Failure> {
        let stages = match (self.settings.language, self.job.settings.stage) {
            (Language::Glsl, None) => vec![
                Some(Stage::Fragment),
                Some(Stage::Compute),
                Some(Stage::Vertex),
            ],
            _ => vec![self.settings.stage],
        };
        let mut logs = Vec::new();
        for stage in stages {
            self.settings.stage = stage;
            match self.ask(&[]) {
                Err(Failure::Rejected(log)) => logs.push(log),
                result => return result.map(drop),
            }
        }
        let log = logs.into_iter().min_by_key(|log| log.lines().count());
        Err(Failure::Rejected(log.unwrap_or_default()))
    }

    /// Bisects, for a `log` that names no line of the probe: slangc points into a macro's body.
    fn first_refused(
        &self,
        questions: &[Question],
        mut log: String,
    ) -> Result<(usize, String), Failure> {
        let (mut accepted, mut refused) = (0, questions.len());
        if refused == 0 {
            return Err(Failure::Rejected(log));
        }
        while accepted + 1 < refused {
            let middle = accepted.midpoint(refused);
            match self.ask(&questions[..middle]) {
                Ok(_) => accepted = middle,
                Err(Failure::Rejected(shorter)) => (refused, log) = (middle, shorter),
                Err(other) => return Err(other),
            }
        }
        let first = errors(&log).next().map(|message| message.text);
        Ok((accepted, first.unwrap_or(log)))
    }
}

fn errors(log: &str) -> impl Iterator<Item = Message> {
    log::parse(log)
        .into_iter()
        .filter(|message| message.severity == Severity::Error)
}

/// The questions that `log` is sure to blame, in order, each with its message: the one with the
/// first error, and those whose own name is unknown. Other errors may only follow from the first.
fn blamed(log: &str, questions: &[Question]) -> Vec<(usize, String)> {
    let mut blamed: Vec<(usize, String)> = Vec::new();
    for message in errors(log) {
        let line = message
            .position
            .filter(|at| at.file == text::FILE)
            .map(|at| at.line as usize);
        let index = line.and_then(|line| line.checked_sub(text::FIRST_LINE));
        let Some(index) = index.filter(|&index| index < questions.len()) else {
            break;
        };
        let is_unknown = wording::is_unknown_name(&message.text)
            && message.text.contains(questions[index].name());
        if blamed
            .last()
            .is_none_or(|(last, _)| *last < index && is_unknown)
        {
            blamed.push((index, message.text));
        }
    }
    blamed
}
