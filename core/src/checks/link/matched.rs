//! What `#[inlay(matches = …)]` takes on a set: an entry point, a program, or several programs.

use crate::{EntryPoint, Program};
use core::slice::from_raw_parts;

/// A `const fn` cannot call a trait's method, so a constant tells [`matched`] the type.
///
/// # Safety
///
/// `Self` is the type that `SHAPE` names.
#[diagnostic::on_unimplemented(
    message = "`matches` takes a `Program`, an entry point or an array of programs, and `{Self}` is none"
)]
#[doc(hidden)]
pub unsafe trait Matchable {
    const SHAPE: Shape;
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Shape {
    EntryPoint,
    Program,
    Array(usize),
    Slice,
}

// SAFETY: it names its type, as do the three below.
unsafe impl Matchable for EntryPoint<'_> {
    const SHAPE: Shape = Shape::EntryPoint;
}

// SAFETY: as above.
unsafe impl Matchable for Program<'_> {
    const SHAPE: Shape = Shape::Program;
}

// SAFETY: as above.
unsafe impl<const N: usize> Matchable for [Program<'_>; N] {
    const SHAPE: Shape = Shape::Array(N);
}

// SAFETY: as above.
unsafe impl Matchable for &[Program<'_>] {
    const SHAPE: Shape = Shape::Slice;
}

/// One of the two lists is empty.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Matched<'a> {
    pub(crate) entries: &'a [EntryPoint<'a>],
    pub(crate) programs: &'a [Program<'a>],
}

#[doc(hidden)]
pub const fn matched<T: Matchable>(own: &T) -> Matched<'_> {
    let own: *const T = own;
    // SAFETY: `SHAPE` names the type, which is covariant in lifetimes that outlive the borrow.
    let (entries, programs): (&[_], &[_]) = unsafe {
        match T::SHAPE {
            Shape::EntryPoint => (from_raw_parts(own.cast(), 1), &[]),
            Shape::Program => ((*own.cast::<Program<'_>>()).entries, &[]),
            Shape::Array(len) => (&[], from_raw_parts(own.cast(), len)),
            Shape::Slice => (&[], *own.cast::<&[Program<'_>]>()),
        }
    };
    Matched { entries, programs }
}

/// Runs `$body` for each entry point of a list of [`Matched`].
macro_rules! each_entry {
    ($entry:ident in $all:expr => $body:expr) => {
        each!(matched in $all => {
            let (mut entries, mut programs) = (matched.entries, matched.programs);
            loop {
                each!($entry in entries => $body);
                let [program, later @ ..] = programs else { break };
                (entries, programs) = (program.entries, later);
            }
        })
    };
}
pub(crate) use each_entry;
