use crate::SpecializationError;
use alloc::string::{String, ToString};
use core::fmt;

/// Why shaders cannot be linked, reloaded or handed to a graphics crate. Its message names the cause and a way out.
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
    /// not fit a pipeline's targets.
    Mismatch,
    /// A call to the graphics crate failed, as when memory runs out.
    Driver,
    /// A stage is given twice, outside ray tracing.
    RepeatedStage,
    /// Two stages cannot be in one pipeline, such as a vertex and a mesh stage.
    IncompatibleStages,
    /// No output of the stage before feeds an input.
    MissingOutput,
    /// An input and its output have different types.
    VariableType,
    /// One binding has two kinds of descriptor.
    DescriptorKind,
    /// Blocks at one binding, or push-constant blocks, disagree.
    BlockLayout,
    /// One binding is declared as two types of image.
    ImageType,
    /// A mesh stage's payload is not the task stage's.
    Payload,
    /// An entry point does not fit the [`Pipeline`](crate::Pipeline) that it is put into.
    Pipeline,
    /// A saved shader does not compile, does not link, or needs other Rust.
    Reload,
    /// No variant is chosen, or one that was not compiled.
    Variant,
}

impl Error {
    /// For an adapter. Say what is wrong, and then the remedy on a line that starts with `help: `.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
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

/// Returns an [`Error`] of this [kind](ErrorKind), with a formatted message.
#[doc(hidden)]
#[macro_export]
macro_rules! __refuse {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)*)))
    };
}
