//! What `Live` needs to put reloaded shaders in the place of the built ones.

use crate::checks::pipeline::Host;
use crate::interface::{BindingInfo, EntryInfo};
use crate::{AnyBinding, EntryPoint, Pipeline, Program};

#[doc(hidden)]
impl<'a> EntryPoint<'a> {
    pub const fn __info(&self) -> &'a EntryInfo {
        self.info
    }

    /// `text` is as [`WgslInfo::text`](crate::interface::WgslInfo::text), or empty.
    #[cfg(feature = "reload")]
    pub const fn __reloaded(self, info: &'a EntryInfo, words: &'a [u32], text: &'a str) -> Self {
        Self {
            info,
            reloaded: Some((words, text)),
            ..self
        }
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
