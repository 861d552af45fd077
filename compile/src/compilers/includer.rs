//! The include callback of the linked compilers.

use std::cell::Cell;

use crate::source::bundle::Bundle;
use crate::{Error, limits};

/// Serves a bundle's files, up to the limits.
pub(super) struct Includer<'a> {
    bundle: &'a Bundle,
    inclusions: Cell<usize>,
    bytes: Cell<usize>,
}

impl<'a> Includer<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        Self {
            bundle,
            inclusions: Cell::new(0),
            bytes: Cell::new(0),
        }
    }

    /// The file's index in the bundle.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.check().ok()?;
        let index = self.bundle.0.iter().position(|(known, _)| known == name)?;
        self.inclusions.set(self.inclusions.get() + 1);
        self.bytes
            .set(self.bytes.get() + self.bundle.0[index].1.len());
        Some(index)
    }

    /// The error for the limit that was passed, if any.
    pub fn check(&self) -> Result<(), Error> {
        let message = if self.inclusions.get() > limits::INCLUSIONS {
            format!("files are included more than {} times", limits::INCLUSIONS)
        } else if self.bytes.get() > limits::INCLUDED_BYTES {
            let limit = limits::INCLUDED_BYTES >> 20;
            format!("counting repeats, the included files hold more than {limit} MiB")
        } else {
            return Ok(());
        };
        Err(Error::new(message).help("start the included files with `#pragma once`"))
    }
}
