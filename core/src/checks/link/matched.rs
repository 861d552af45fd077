//! What `#[inlay(matches = …)]` takes on a set: an entry point, a program, or several programs.

use crate::{EntryPoint, Program};

/// A `const fn` cannot call a trait's method, so each type has an inherent `__all`.
#[doc(hidden)]
pub struct Matches<'a, T>(pub &'a T);

/// One of the two lists is empty.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Matched<'a> {
    pub(crate) entries: &'a [EntryPoint<'a>],
    pub(crate) programs: &'a [Program<'a>],
}

macro_rules! matched {
    ($([$($generics:tt)*] $ty:ty: |$own:ident| $entries:expr, $programs:expr;)*) => {$(
        impl<'a, $($generics)*> Matches<'a, $ty> {
            pub const fn __all(self) -> Matched<'a> {
                let $own = self.0;
                Matched { entries: $entries, programs: $programs }
            }
        }
    )*};
}

matched! {
    [] EntryPoint<'a>: |entry| core::slice::from_ref(entry), &[];
    [] Program<'a>: |program| program.entries, &[];
    [const N: usize] [Program<'a>; N]: |programs| &[], programs;
    [] &'a [Program<'a>]: |programs| &[], programs;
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
