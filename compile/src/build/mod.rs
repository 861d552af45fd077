//! All the runs of a compiler that one job takes.

mod registers;
mod stage;
mod version;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::backend::{Compiler, Failure, Output, too_slow};
use crate::job::{Build, Job};
use crate::source::bundle;
use crate::{CompilerName, Error, Language, limits, probe};

/// Compiles on a thread whose stack is large enough for any shader that passes the guard.
pub(crate) fn build(compiler: &Compiler, job: &Job) -> Result<Build, Failure> {
    let (sender, receiver) = mpsc::sync_channel(1);
    let (own, job) = (compiler.clone(), job.clone());
    thread::Builder::new()
        .stack_size(limits::STACK_BYTES)
        .spawn(move || _ = sender.send(build_here(&own, job)))
        .map_err(|error| Error::new(format!("cannot start a thread to compile on: {error}")))?;
    // A program is killed at the limit, for which the extra second leaves time. A library
    // cannot be: its thread runs until exit.
    match receiver.recv_timeout(limits::COMPILE_TIME + Duration::from_secs(1)) {
        Ok(result) => result,
        Err(RecvTimeoutError::Timeout) => Err(too_slow(compiler.name.name()).into()),
        Err(RecvTimeoutError::Disconnected) => {
            Err(Error::new(format!("{} crashed", compiler.name)).into())
        }
    }
}

fn build_here(compiler: &Compiler, mut job: Job) -> Result<Build, Failure> {
    for (_, value) in &mut job.settings.defines {
        *value = bundle::define_value(&job.sources, value);
    }
    #[cfg(feature = "wesl")]
    if let Some(modules) = &job.sources.modules {
        return crate::wesl::build(compiler, &job, modules);
    }
    #[cfg(feature = "wgsl")]
    if compiler.name == CompilerName::Naga {
        let (name, text) = job.bundle.main();
        crate::guard::check_code(name, text, Language::Wgsl)?;
    }
    stage::follow_pragma(compiler, &mut job)?;
    registers::shift(compiler, &mut job)?;
    if let Some(probe) = &job.settings.probe {
        #[cfg(feature = "wgsl")]
        if compiler.name == CompilerName::Naga {
            return crate::wgsl::answer(&job, probe);
        }
        return probe::build(compiler, &job, probe);
    }
    let (Output { words, log }, settings) = stage::compile(compiler, &job)?;
    job.settings = settings;
    let (bundle, settings) = (&job.bundle, &job.settings);
    let keeping_unused = || compiler.run_keeping_unused(bundle, settings).ok();
    let mut reference = compiler
        .backend
        .preserves_on_request()
        .then(keeping_unused)
        .flatten();
    if reference.is_none() && settings.needs_reference() {
        reference = Some(compiler.run(bundle, &settings.for_reference())?);
    }
    let (mut reference, reference_log) = reference.map(|it| (it.words, it.log)).unzip();
    let plain = reference.as_ref().unwrap_or(&words);
    if compiler.name == CompilerName::Slangc {
        reference = probe::with_unused_heaps(compiler, &job, plain).or(reference);
    } else if settings.language == Language::Hlsl {
        reference = probe::with_unused(compiler, &job, plain).or(reference);
    }
    Ok(Build {
        words,
        reference,
        log: reference_log.unwrap_or(log),
    })
}
