//! The include callback of the linked compilers.

use std::cell::Cell;

use crate::limits;
use crate::source::bundle::Bundle;

/// Serves a bundle's files to the include callback, up to `limits::INCLUSIONS` times.
pub(super) struct Includer<'a> {
    bundle: &'a Bundle,
    served: Cell<usize>,
}

impl<'a> Includer<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        Self {
            bundle,
            served: Cell::new(0),
        }
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.served.set(self.served.get() + 1);
        let (_, text) = self.bundle.0.iter().find(|(known, _)| known == name)?;
        (self.served.get() <= limits::INCLUSIONS).then_some(text)
    }
}
