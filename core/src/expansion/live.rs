//! What `Live` needs to put reloaded shaders in the place of the built ones.

use crate::checks::pipeline::Host;
use crate::interface::{BindingInfo, EntryInfo};
use crate::{AnyBinding, EntryPoint, Pipeline, Program};

#[doc(hidden)]
impl<'a> EntryPoint<'a> {
    pub const fn __info(&self) -> &'a EntryInfo {
        self.info
    }

    /// `saved` has an item for each variant, or else one.
    #[cfg(feature = "reload")]
    pub const fn __reloaded(mut self, saved: &'a [crate::interface::Reloaded<'a>]) -> Self {
        self.reloaded = saved;
        if let Some(own) = self.reloaded() {
            self.info = own.info;
        }
        self
    }

    /// The same in the variant at `index`, if it has variants.
    pub const fn __choose(self, index: usize) -> Self {
        self.choose(index as u16)
    }

    /// Whether it stands for all its variants.
    pub const fn __is_open(&self) -> bool {
        self.open_variants().is_some()
    }
}

#[doc(hidden)]
impl<'a> AnyBinding<'a> {
    pub const fn __info(&self) -> &'a BindingInfo {
        self.info
    }
}

#[doc(hidden)]
impl<'a> Program<'a> {
    /// `entries` must have been checked.
    pub const fn __with(self, entries: &'a [EntryPoint<'a>]) -> Self {
        Self { entries, ..self }
    }
}

#[doc(hidden)]
impl<'a, Sets, Push> Pipeline<'a, Sets, Push> {
    pub const fn __host(&self) -> &Host<'a> {
        &self.host
    }
}
