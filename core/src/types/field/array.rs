use super::{ArrayIter, ArrayIterMut, Element, Pack, Padded};
use bytemuck::{Pod, Zeroable};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};
use core::{array, fmt};

/// `N` values, each followed by `GAP` unused [slots](Element). It indexes, iterates and converts
/// like `[T; N]`.
///
/// ```
/// use spirv_inlay::Array;
///
/// let mut weights: Array<f32, 2, 3> = [0.25, 0.5].into(); // a std140 `float[2]`
/// weights[1] = 0.75;
/// assert_eq!(size_of_val(&weights), 32);
/// assert_eq!(weights.iter().sum::<f32>(), 1.0);
/// ```
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Array<T: Element, const N: usize, const GAP: usize>([Padded<T, GAP>; N]);

/// An [`Array`] with no gap after its last value, because the next member starts there.
///
/// `HEAD` is `N - 1`, which stable Rust cannot work out in a type.
///
/// ```
/// let values: spirv_inlay::TightArray<f32, 2, 3, 1> = [1.0, 2.0].into();
/// assert_eq!(size_of_val(&values), 20);
/// assert_eq!(values, [1.0, 2.0]);
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TightArray<T: Element, const N: usize, const GAP: usize, const HEAD: usize> {
    head: [Padded<T, GAP>; HEAD],
    last: T,
}

impl<T: Element, const N: usize, const GAP: usize> Array<T, N, GAP> {
    /// Calls `value` with each index.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(usize) -> T) -> Self {
        let mut array = Self::zeroed();
        for (index, slot) in array.0.iter_mut().enumerate() {
            **slot = value(index);
        }
        array
    }

    #[inline]
    fn parts(&self) -> (&[Padded<T, GAP>], Option<&T>) {
        (&self.0, None)
    }

    #[inline]
    fn parts_mut(&mut self) -> (&mut [Padded<T, GAP>], Option<&mut T>) {
        (&mut self.0, None)
    }
}

impl<T: Element, const N: usize, const GAP: usize, const HEAD: usize> TightArray<T, N, GAP, HEAD> {
    /// Calls `value` with each index.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(usize) -> T) -> Self {
        const { assert!(HEAD + 1 == N, "`HEAD` must be `N - 1`") };
        Self {
            head: Array::from_fn(&mut value).0,
            last: value(HEAD),
        }
    }

    #[inline]
    fn parts(&self) -> (&[Padded<T, GAP>], Option<&T>) {
        (&self.head, Some(&self.last))
    }

    #[inline]
    fn parts_mut(&mut self) -> (&mut [Padded<T, GAP>], Option<&mut T>) {
        (&mut self.head, Some(&mut self.last))
    }
}

/// The impls of both array types. `$head` is the extra parameter of the tight one.
macro_rules! array_like {
    ($ty:ty $(, $head:ident)?) => {
        // SAFETY: `Element` accepts any bits, zeros too.
        unsafe impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> Zeroable for $ty {}
        // SAFETY: every part is free of padding, accepts any bits, has `T`'s alignment and is a
        // multiple of it long, so nothing comes between or after the parts.
        unsafe impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> Pod for $ty {}
        // SAFETY: it is `Pod`, with `T`'s alignment.
        unsafe impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> Element for $ty {
            type Slot = T::Slot;
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> $ty {
            /// `N`.
            pub const fn len(&self) -> usize {
                N
            }

            /// Whether `N` is 0.
            pub const fn is_empty(&self) -> bool {
                N == 0
            }

            /// The value at `index`, if there is one.
            #[inline]
            pub fn get(&self, index: usize) -> Option<&T> {
                let (padded, last) = self.parts();
                if index == padded.len() { last } else { padded.get(index).map(|slot| &**slot) }
            }

            /// The value at `index`, if there is one.
            #[inline]
            pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
                let (padded, last) = self.parts_mut();
                if index == padded.len() { last } else { padded.get_mut(index).map(|slot| &mut **slot) }
            }

            /// The values, in order.
            #[inline]
            pub fn iter(&self) -> ArrayIter<'_, T, GAP> {
                let (padded, last) = self.parts();
                ArrayIter { padded: padded.iter(), last }
            }

            /// The values, in order.
            #[inline]
            pub fn iter_mut(&mut self) -> ArrayIterMut<'_, T, GAP> {
                let (padded, last) = self.parts_mut();
                ArrayIterMut { padded: padded.iter_mut(), last }
            }

            /// Sets every value.
            #[inline]
            pub fn fill(&mut self, value: T) {
                self.iter_mut().for_each(|slot| *slot = value);
            }

            /// The values without their gaps.
            #[inline]
            pub fn to_array(&self) -> [T; N] {
                array::from_fn(|index| self[index])
            }
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> Index<usize> for $ty {
            type Output = T;

            #[inline]
            #[track_caller]
            fn index(&self, index: usize) -> &T {
                match self.get(index) {
                    Some(value) => value,
                    None => out_of_bounds(index, N),
                }
            }
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> IndexMut<usize> for $ty {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, index: usize) -> &mut T {
                match self.get_mut(index) {
                    Some(value) => value,
                    None => out_of_bounds(index, N),
                }
            }
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> IntoIterator for $ty {
            type Item = T;
            type IntoIter = array::IntoIter<T, N>;

            fn into_iter(self) -> Self::IntoIter {
                self.to_array().into_iter()
            }
        }

        impl<'a, T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> IntoIterator for &'a $ty {
            type Item = &'a T;
            type IntoIter = ArrayIter<'a, T, GAP>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl<'a, T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> IntoIterator for &'a mut $ty {
            type Item = &'a mut T;
            type IntoIter = ArrayIterMut<'a, T, GAP>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter_mut()
            }
        }

        impl<T: Element + Pack<S>, S: Copy, const N: usize, const GAP: usize $(, const $head: usize)?> Pack<[S; N]> for $ty {
            #[inline]
            fn pack(values: [S; N]) -> Self {
                Self::from_fn(|index| T::pack(values[index]))
            }
        }

        impl<T: Element + Pack<S>, S: Element, const N: usize, const GAP: usize, const G: usize $(, const $head: usize)?>
            Pack<Array<S, N, G>> for $ty
        {
            #[inline]
            fn pack(values: Array<S, N, G>) -> Self {
                Self::from_fn(|index| T::pack(values[index]))
            }
        }

        impl<T: Element + Pack<S>, S: Element, const N: usize, const GAP: usize, const G: usize, const H: usize $(, const $head: usize)?>
            Pack<TightArray<S, N, G, H>> for $ty
        {
            #[inline]
            fn pack(values: TightArray<S, N, G, H>) -> Self {
                Self::from_fn(|index| T::pack(values[index]))
            }
        }

        impl<T: Element, U: Pack<T>, const N: usize, const GAP: usize $(, const $head: usize)?> Pack<$ty> for [U; N] {
            #[inline]
            fn pack(values: $ty) -> Self {
                array::from_fn(|index| U::pack(values[index]))
            }
        }

        impl<T: Element + Pack<S>, S: Copy, const N: usize, const GAP: usize $(, const $head: usize)?> From<[S; N]> for $ty {
            #[inline]
            fn from(values: [S; N]) -> Self {
                Self::pack(values)
            }
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> From<$ty> for [T; N] {
            #[inline]
            fn from(values: $ty) -> Self {
                values.to_array()
            }
        }

        impl<T: Element, const N: usize, const GAP: usize $(, const $head: usize)?> Default for $ty {
            fn default() -> Self {
                Self::zeroed()
            }
        }

        impl<T: Element + PartialEq, const N: usize, const GAP: usize $(, const $head: usize)?> PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                self.iter().eq(other)
            }
        }

        impl<T: Element + PartialEq, const N: usize, const GAP: usize $(, const $head: usize)?> PartialEq<[T; N]> for $ty {
            fn eq(&self, other: &[T; N]) -> bool {
                self.iter().eq(other)
            }
        }

        impl<T: Element + Eq, const N: usize, const GAP: usize $(, const $head: usize)?> Eq for $ty {}

        impl<T: Element + PartialOrd, const N: usize, const GAP: usize $(, const $head: usize)?> PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.iter().partial_cmp(other)
            }
        }

        impl<T: Element + Ord, const N: usize, const GAP: usize $(, const $head: usize)?> Ord for $ty {
            fn cmp(&self, other: &Self) -> Ordering {
                self.iter().cmp(other)
            }
        }

        impl<T: Element + Hash, const N: usize, const GAP: usize $(, const $head: usize)?> Hash for $ty {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.iter().for_each(|value| value.hash(state));
            }
        }

        impl<T: Element + fmt::Debug, const N: usize, const GAP: usize $(, const $head: usize)?> fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }
    };
}

array_like!(Array<T, N, GAP>);
array_like!(TightArray<T, N, GAP, HEAD>, HEAD);

#[cold]
#[track_caller]
fn out_of_bounds(index: usize, len: usize) -> ! {
    panic!("index out of bounds: the len is {len} but the index is {index}")
}
