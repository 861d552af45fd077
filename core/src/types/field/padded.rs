use super::{Element, Pack};
use bytemuck::{Pod, Zeroable};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};

/// A value and the `GAP` unused [slots](Element) after it: an element of a runtime array whose
/// stride is longer than its data.
///
/// ```
/// use spirv_inlay::Padded;
///
/// let point: Padded<[f32; 3], 1> = [1.0, 2.0, 3.0].into(); // of a std430 `vec3 points[]`
/// assert_eq!(size_of_val(&point), 16);
/// assert_eq!(point[2], 3.0);
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Padded<T: Element, const GAP: usize> {
    value: T,
    _pad: [T::Slot; GAP],
}

impl<T: Element, const GAP: usize> Padded<T, GAP> {
    /// Puts zeros after `value`.
    #[inline]
    pub const fn new(value: T) -> Self {
        Self {
            value,
            _pad: bytemuck::zeroed(),
        }
    }

    /// The value.
    #[inline]
    pub const fn get(self) -> T {
        self.value
    }
}

// SAFETY: `Element` accepts any bits, zeros too, and the rest is bytes.
unsafe impl<T: Element, const GAP: usize> Zeroable for Padded<T, GAP> {}
// SAFETY: the bytes follow the value directly, and are a multiple of its alignment long, so
// `repr(C)` adds no padding. Both fields accept any bits.
unsafe impl<T: Element, const GAP: usize> Pod for Padded<T, GAP> {}

impl<T: Element, const GAP: usize> Deref for Padded<T, GAP> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Element, const GAP: usize> DerefMut for Padded<T, GAP> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Element, const GAP: usize> From<T> for Padded<T, GAP> {
    #[inline]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Element, const N: usize, const GAP: usize> Pack<Padded<Self, GAP>> for [T; N] {
    #[inline]
    fn pack(value: Padded<Self, GAP>) -> Self {
        *value
    }
}

impl<T: Element + Pack<S>, S, const GAP: usize> Pack<S> for Padded<T, GAP> {
    #[inline]
    fn pack(value: S) -> Self {
        Self::new(T::pack(value))
    }
}

impl<T: Element, const GAP: usize> Default for Padded<T, GAP> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<T: Element + PartialEq, const GAP: usize> PartialEq for Padded<T, GAP> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Element + Eq, const GAP: usize> Eq for Padded<T, GAP> {}

impl<T: Element + Hash, const GAP: usize> Hash for Padded<T, GAP> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: Element + fmt::Debug, const GAP: usize> fmt::Debug for Padded<T, GAP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
