//! Refuses GLSL and HLSL that would make glslang overflow its stack or run without end.
//!
//! glslang runs inside rustc, where it cannot be stopped and a crash ends the build. So the source
//! is first preprocessed approximately, and measured. That result is never compiled: at worst, an
//! inaccuracy means that the wrong branch of an `#if` is measured.

mod complexity;
mod condition;
mod expand;
mod tokens;
mod walk;

use std::ops::Range;

use crate::Error;
use crate::job::Job;
use tokens::Location;
use walk::Walker;

/// A limit that the source exceeds, and the location at which it does.
pub(crate) struct OverLimit {
    pub file: usize,
    pub bytes: Range<usize>,
    pub error: Error,
}

impl OverLimit {
    fn new(location: Location, message: String, help: &str) -> Self {
        let start = location.offset as usize;
        Self {
            file: location.file as usize,
            bytes: start..start + 1,
            error: Error::new(message).help(help),
        }
    }
}

pub(crate) fn check(job: &Job) -> Result<(), OverLimit> {
    Walker::new(&job.sources, &defines(job)).walk(0, 0)
}

/// Measures a use of each of `names` after the source, which may itself use none of them.
pub(crate) fn check_uses<'a>(job: &Job, names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let (defines, uses) = (
        defines(job),
        names.map(|name| format!("{name};\n")).collect::<String>(),
    );
    let mut walker = Walker::new(&job.sources, &defines);
    let result = walker.walk(0, 0).and_then(|()| walker.append(&uses));
    result.map_err(|over_limit| {
        over_limit
            .error
            .note("this is about a macro that `consts` names")
    })
}

fn defines(job: &Job) -> String {
    (job.settings.defines.iter())
        .map(|(name, value)| format!("{name} {value}\n"))
        .collect()
}
