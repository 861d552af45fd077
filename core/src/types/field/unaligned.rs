use super::{Element, F16, Pack};
use bytemuck::{Pod, Zeroable};

/// A value at an offset where Rust cannot align it, such as a `double` in a 12-byte header.
///
/// It can be copied in and out, but not borrowed.
///
/// ```
/// let mut scale = spirv_inlay::Unaligned::new(2.0_f64);
/// scale.set(scale.get() * 2.0);
/// assert_eq!((scale.get(), align_of_val(&scale)), (4.0, 1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C, packed)]
pub struct Unaligned<T: Element>(T);

impl<T: Element> Unaligned<T> {
    /// Wraps `value`.
    #[inline]
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// A copy of the value.
    #[inline]
    pub const fn get(self) -> T {
        self.0
    }

    /// Replaces the value.
    #[inline]
    pub const fn set(&mut self, value: T) {
        self.0 = value;
    }
}

// SAFETY: `Element` accepts any bits, zeros too.
unsafe impl<T: Element> Zeroable for Unaligned<T> {}
// SAFETY: one field, which has no padding and accepts any bits.
unsafe impl<T: Element> Pod for Unaligned<T> {}
// SAFETY: it is `Pod`, and `packed` makes its alignment 1.
unsafe impl<T: Element> Element for Unaligned<T> {
    type Slot = [u8; 1];
}

impl<T: Element> From<T> for Unaligned<T> {
    #[inline]
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T: Element + Pack<S>, S> Pack<S> for Unaligned<T> {
    #[inline]
    fn pack(value: S) -> Self {
        Self(T::pack(value))
    }
}

impl<T: Element, const N: usize> Pack<Unaligned<Self>> for [T; N] {
    #[inline]
    fn pack(value: Unaligned<Self>) -> Self {
        value.get()
    }
}

impl<T: Element, const N: usize> From<Unaligned<Self>> for [T; N] {
    #[inline]
    fn from(value: Unaligned<Self>) -> Self {
        value.get()
    }
}

macro_rules! unwraps {
    ($($ty:ty),*) => {$(
        impl Pack<Unaligned<$ty>> for $ty {
            #[inline]
            fn pack(value: Unaligned<$ty>) -> Self {
                value.get()
            }
        }

        impl From<Unaligned<$ty>> for $ty {
            #[inline]
            fn from(value: Unaligned<$ty>) -> Self {
                value.get()
            }
        }
    )*};
}

unwraps!(i16, u16, i32, u32, i64, u64, F16, f32, f64);

impl<T: Element + core::fmt::Debug> core::fmt::Debug for Unaligned<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.get().fmt(f)
    }
}
