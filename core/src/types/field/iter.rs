//! The iterators of [`Array`](super::Array) and [`TightArray`](super::TightArray).

use super::{Element, Padded};
use core::iter::FusedIterator;
use core::slice;

macro_rules! iterator {
    ($(#[$meta:meta])* $name:ident, $slots:ident $(, $mut:tt)?) => {
        $(#[$meta])*
        pub struct $name<'a, T: Element, const GAP: usize> {
            pub(super) padded: slice::$slots<'a, Padded<T, GAP>>,
            pub(super) last: Option<&'a $($mut)? T>,
        }

        impl<'a, T: Element, const GAP: usize> Iterator for $name<'a, T, GAP> {
            type Item = &'a $($mut)? T;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.padded.next().map(|slot| &$($mut)? **slot).or_else(|| self.last.take())
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.padded.len() + usize::from(self.last.is_some());
                (len, Some(len))
            }
        }

        impl<T: Element, const GAP: usize> DoubleEndedIterator for $name<'_, T, GAP> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.last.take().or_else(|| self.padded.next_back().map(|slot| &$($mut)? **slot))
            }
        }

        impl<T: Element, const GAP: usize> ExactSizeIterator for $name<'_, T, GAP> {}

        impl<T: Element, const GAP: usize> FusedIterator for $name<'_, T, GAP> {}
    };
}

iterator! {
    /// The values of an [`Array`](super::Array) or a [`TightArray`](super::TightArray).
    #[derive(Clone, Debug)]
    ArrayIter, Iter
}

iterator! {
    /// The values of an [`Array`](super::Array) or a [`TightArray`](super::TightArray), for writing.
    #[derive(Debug)]
    ArrayIterMut, IterMut, mut
}
