//! The reasons why no Rust struct can match a block.

use std::ops::Range;

use crate::limits::{STRUCT_BYTES, STRUCT_MEMBERS};
use crate::text::printable;

/// A fault, with the path from the block to the struct or member that has it.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    path: Vec<String>,
    kind: FaultKind,
}

#[derive(Clone, Debug)]
pub(super) enum FaultKind {
    Overlap {
        first: (String, Range<u64>),
        second: (String, Range<u64>),
        is_specialized: bool,
    },
    ShortStride {
        parts: &'static str,
        size: u64,
        stride: u64,
    },
    OddMatrixStride {
        stride: u64,
        scalar_size: u64,
    },
    AfterRuntimeArray {
        array: String,
        next: String,
    },
    RuntimeArrayInElement,
    TooLarge,
    TooManyMembers,
    /// Reflection knows a kind of type that the plan does not.
    UnknownType,
}

impl From<FaultKind> for Fault {
    fn from(kind: FaultKind) -> Self {
        Self {
            path: Vec::new(),
            kind,
        }
    }
}

impl Fault {
    pub fn in_member(mut self, name: String) -> Self {
        self.path.insert(0, name);
        self
    }

    pub fn explain(&self, block: &str, source: &str) -> String {
        let place = format!("block `{}` in {}", printable(block), printable(source));
        let member = |name: &String| {
            printable(
                &[&self.path[..], std::slice::from_ref(name)]
                    .concat()
                    .join("."),
            )
        };
        let subject = match &self.path[..] {
            [] => place.clone(),
            path => format!("`{}` of {place}", printable(&path.join("."))),
        };
        match &self.kind {
            FaultKind::Overlap {
                first,
                second,
                is_specialized,
            } => {
                let [a, b] = [first, second].map(|(name, bytes)| match bytes.is_empty() {
                    true => format!("`{}` starts at byte {}", member(name), bytes.start),
                    false => format!(
                        "`{}` has bytes {}..{}",
                        member(name),
                        bytes.start,
                        bytes.end
                    ),
                });
                let help = match is_specialized {
                    true => {
                        "offsets do not follow specialization constants: make the array the block's last member"
                    }
                    false => "give them offsets that keep them apart",
                };
                format!("members of {place} overlap: {a}, and {b}\nhelp: {help}")
            }
            FaultKind::ShortStride {
                parts,
                size,
                stride,
            } => {
                format!(
                    "the {parts} of {subject} overlap: each has {size} bytes, but they are {stride} bytes apart"
                )
            }
            FaultKind::OddMatrixStride {
                stride,
                scalar_size,
            } => {
                format!(
                    "{subject} has a matrix stride of {stride}, which is no multiple of its {scalar_size}-byte scalars"
                )
            }
            FaultKind::AfterRuntimeArray { array, next } => {
                format!(
                    "`{}` of {place} comes after `{}`, which has no fixed length",
                    member(next),
                    member(array)
                )
            }
            FaultKind::RuntimeArrayInElement => {
                format!("{subject} is an array whose elements have no fixed length")
            }
            FaultKind::TooManyMembers => format!(
                "with the structs inside it, {subject} has more than {STRUCT_MEMBERS} members\nhelp: hold repeated structs in an array"
            ),
            FaultKind::UnknownType => {
                format!("{subject} has a type that this release cannot generate")
            }
            FaultKind::TooLarge => format!(
                "{subject} is past the limit of {STRUCT_BYTES} bytes\nhelp: end the block in a runtime array instead"
            ),
        }
    }
}
