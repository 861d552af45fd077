use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::{self, Display, Formatter};

use crate::model::Fault;

pub(crate) type Result<T> = core::result::Result<T, Error>;

/// Why a module could not be read, stripped or baked. It displays as a sentence for the user.
///
/// ```
/// use spirv_inlay_reflect::{ErrorKind, words_from_bytes};
///
/// let error = words_from_bytes(b"#version 450").unwrap_err();
/// assert_eq!(error.kind(), &ErrorKind::NotSpirv);
/// assert_eq!(error.word_offset(), Some(0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(Box<(ErrorKind, Option<usize>)>);

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data does not start with SPIR-V's magic number.
    NotSpirv,
    /// The header has a major version other than 1.
    UnsupportedVersion {
        /// Major and minor version.
        version: (u8, u8),
    },
    /// The module ends too early.
    Truncated {
        /// The point at which the module ends, or the section that it lacks.
        place: &'static str,
    },
    /// An instruction breaks a rule of SPIR-V.
    Malformed {
        /// The problem.
        problem: &'static str,
    },
    /// An id is 0, or not below the bound in the header.
    IdOutOfRange {
        /// The id.
        id: u32,
        /// The header's bound.
        bound: u32,
    },
    /// An id is used, but not defined where it must be.
    UndefinedId {
        /// The id.
        id: u32,
    },
    /// Two instructions define one id.
    DuplicateId {
        /// The id.
        id: u32,
    },
    /// The module is past one of the [`limits`](crate::limits).
    LimitExceeded {
        /// The quantity that is limited.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// A member of a block lacks an explicit layout decoration.
    MissingLayout {
        /// The block's name.
        block: String,
        /// The path to the member, such as `light.color`. A nameless member is its index.
        member: String,
        /// `Offset`, `ArrayStride` or `MatrixStride`.
        decoration: &'static str,
    },
    /// A member of a block has no valid layout.
    InvalidLayout {
        /// The block's name.
        block: String,
        /// The path to the member, such as `light.color`. A nameless member is its index.
        member: String,
        /// The problem.
        problem: &'static str,
    },
    /// Specialization constants of different sizes have one id, so no value fits them all.
    ConflictingSpecId {
        /// The shared `SpecId`.
        id: u32,
        /// Two of the sizes, in bytes.
        sizes: [u32; 2],
    },
    /// An array length or workgroup dimension would break the shader.
    InvalidSize {
        /// A description of the size, for the message.
        what: String,
        /// The specialization constants that it depends on.
        constants: Vec<String>,
        /// The problem.
        problem: SizeProblem,
    },
}

/// What is wrong with the size in an [`ErrorKind::InvalidSize`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SizeProblem {
    /// It is below 1, or does not fit in 32 bits.
    OutOfRange(i128),
    /// SPIR-V leaves its value undefined.
    Undefined(Fault),
    /// It depends on the device, or on an instruction that this crate does not know.
    Unknown,
    /// An array has grown into the member or element after it.
    Overlap {
        /// The bytes that it needs.
        needed: u64,
        /// The bytes that the layout leaves it.
        available: u64,
    },
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.0
    }

    /// Where the instruction at fault starts, in words from the start of the module.
    pub fn word_offset(&self) -> Option<usize> {
        self.0.1
    }

    pub(crate) fn malformed(problem: &'static str, offset: usize) -> Self {
        ErrorKind::Malformed { problem }.at(offset)
    }

    pub(crate) fn limit(what: &'static str, limit: usize) -> Self {
        let limit = limit as u64;
        ErrorKind::LimitExceeded { what, limit }.without_offset()
    }

    pub(crate) fn too_deep() -> Self {
        Self::limit("levels of nested types", crate::limits::MAX_TYPE_NESTING)
    }

    pub(crate) fn kind_mut(&mut self) -> &mut ErrorKind {
        &mut self.0.0
    }
}

impl ErrorKind {
    pub(crate) fn at(self, offset: usize) -> Error {
        Error(Box::new((self, Some(offset))))
    }

    pub(crate) fn without_offset(self) -> Error {
        Error(Box::new((self, None)))
    }
}

impl core::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)?;
        match self.word_offset() {
            Some(offset) => write!(f, " (at word {offset})"),
            None => Ok(()),
        }
    }
}

impl Display for ErrorKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotSpirv => {
                f.write_str("this is not SPIR-V: it lacks the magic number 0x07230203")
            }
            Self::UnsupportedVersion {
                version: (major, minor),
            } => {
                write!(
                    f,
                    "the module is SPIR-V {major}.{minor}, but only 1.x can be read"
                )
            }
            Self::Truncated { place } => write!(f, "the module is cut short: it ends {place}"),
            Self::Malformed { problem } => write!(f, "the module is malformed: {problem}"),
            Self::IdOutOfRange { id, bound } => write!(
                f,
                "the module is malformed: it has id %{id}, but ids must be above 0 and below its bound of {bound}"
            ),
            Self::UndefinedId { id } => write!(
                f,
                "the module is malformed or cut short: it uses %{id} without defining it"
            ),
            Self::DuplicateId { id } => {
                write!(f, "the module is malformed: it defines %{id} twice")
            }
            Self::LimitExceeded { what, limit } => {
                write!(f, "the module is past the limit of {limit} {what}")
            }
            Self::MissingLayout {
                block,
                member,
                decoration,
            } => write!(
                f,
                "member `{member}` of block `{block}` has no {decoration} decoration, so its bytes are unknown"
            ),
            Self::InvalidLayout {
                block,
                member,
                problem,
            } => {
                write!(f, "member `{member}` of block `{block}` {problem}")
            }
            Self::ConflictingSpecId { id, sizes: [a, b] } => write!(
                f,
                "specialization constants of {a} and {b} bytes share id {id}: give each its own id"
            ),
            Self::InvalidSize {
                what,
                constants,
                problem,
            } => {
                write!(f, "{what} {problem}")?;
                for (index, constant) in constants.iter().enumerate() {
                    let lead = if index == 0 { "; it depends on" } else { "," };
                    write!(f, "{lead} {constant}")?;
                }
                Ok(())
            }
        }
    }
}

impl Display for SizeProblem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange(value) if *value < 1 => {
                write!(f, "is {value}, but must be at least 1")
            }
            Self::OutOfRange(value) => write!(f, "is {value}, which does not fit in 32 bits"),
            Self::Undefined(fault) => write!(f, "is undefined because of {fault}"),
            Self::Unknown => f.write_str("cannot be computed from the module alone"),
            Self::Overlap { needed, available } => {
                write!(
                    f,
                    "needs {needed} bytes, but the layout leaves it {available}"
                )
            }
        }
    }
}
