//! Refuses GLSL and HLSL that would make glslang overflow its stack or run without end.
//!
//! glslang runs inside rustc, where it cannot be stopped and a crash takes the build with it. So
//! the source is first preprocessed roughly, and measured. The result is never compiled: where it
//! is off, the worst outcome is that another branch of an `#if` is measured.

mod condition;
mod expand;
mod shape;
mod tokens;
mod walk;

use std::ops::Range;

use crate::Error;
use crate::job::Job;
use tokens::Place;
use walk::Walker;

/// A limit that the source goes past, and where.
pub(crate) struct Excess {
    pub file: usize,
    pub bytes: Range<usize>,
    pub error: Error,
}

impl Excess {
    fn new(place: Place, message: String, help: &str) -> Self {
        let start = place.offset as usize;
        Self {
            file: place.file as usize,
            bytes: start..start + 1,
            error: Error::new(message).help(help),
        }
    }
}

pub(crate) fn check(job: &Job) -> Result<(), Excess> {
    let defines: String = (job.settings.defines.iter())
        .map(|(name, value)| format!("{name} {value}\n"))
        .collect();
    Walker::new(&job.sources, &defines).walk(0, 0)
}
