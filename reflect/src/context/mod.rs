//! A parsed module as the analyses see it: decoded types and decorations, and a budget of steps.

mod decorations;
mod types;

use core::cell::Cell;

pub(crate) use decorations::Decorations;
pub use types::scalar as scalar_type;
pub(crate) use types::{Kind, Ty};

use crate::binary::Module;
use crate::error::{Error, Result};
use crate::limits::MAX_STEPS;

pub(crate) struct Context<'a> {
    pub module: Module<'a>,
    steps: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(words: &'a [u32]) -> Result<Self> {
        Ok(Self {
            module: Module::parse(words)?,
            steps: Cell::new(0),
        })
    }

    /// Counts steps against `MAX_STEPS`. Call it for all work that is not linear in module size.
    pub fn spend(&self, steps: usize) -> Result<()> {
        let total = self.steps.get().saturating_add(steps);
        self.steps.set(total);
        if total > MAX_STEPS {
            return Err(Error::limit("steps of analysis", MAX_STEPS));
        }
        Ok(())
    }
}
