use crate::SpecializationError;
use alloc::string::{String, ToString};
use core::fmt;

/// Why a shader cannot be handed to the graphics crate. Its message names the cause and a way out.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What is wrong, in an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The device lacks a version, an extension or a feature.
    Device,
    /// The graphics crate cannot take something in the shader, or would get it wrong. A
    /// [`SpecializationError`] becomes this kind too.
    Unsupported,
    /// An array of descriptors has no length, or one that it cannot have.
    Count,
    /// A binding or a block does not fit the program, a buffer does not fit its block, or formats do
    /// not fit a pipeline's targets. A [`LinkError`](crate::LinkError) becomes this kind too.
    Mismatch,
    /// A call to the graphics crate failed, as when memory runs out.
    Driver,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    /// What is wrong.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<SpecializationError> for Error {
    fn from(error: SpecializationError) -> Self {
        Self::new(ErrorKind::Unsupported, error)
    }
}

impl From<crate::LinkError> for Error {
    fn from(error: crate::LinkError) -> Self {
        Self::new(ErrorKind::Mismatch, error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    /// The sentence, since this is what `unwrap` shows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

/// Returns an [`Error`] of this kind, with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::adapters::error::Error::new(
            $crate::adapters::error::ErrorKind::$kind,
            format_args!($($message)*),
        ))
    };
}

pub(crate) use refuse;
