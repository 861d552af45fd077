use super::F16;
use bytemuck::Pod;
use spirv_inlay_reflect::Scalar;

/// Plain data that can be followed by a gap, in a [`Padded`](super::Padded) or an
/// [`Array`](super::Array).
///
/// Gaps are counted in *slots* as long as the type's alignment (one scalar, for scalars, vectors
/// and matrices), so that no choice of gap can make rustc add padding of its own.
///
/// # Safety
///
/// The type has no padding and accepts any bits, as for [`Pod`], and `Slot` is `[u8; N]` where
/// `N` is a multiple of its alignment.
pub unsafe trait Element: Copy + 'static {
    /// The unit of a gap.
    type Slot: Pod;
}

// SAFETY: an array has no padding of its own, and has its element's alignment.
unsafe impl<T: Element, const N: usize> Element for [T; N] {
    type Slot = T::Slot;
}

/// A number that vectors and matrices are made of.
pub trait Component: Element + Pod + sealed::Sealed {
    #[doc(hidden)]
    const SCALAR: Scalar;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! components {
    ($($ty:ty = $scalar:ident),*) => {$(
        // SAFETY: numbers are `Pod`, and a size is a multiple of the alignment.
        unsafe impl Element for $ty {
            type Slot = [u8; size_of::<$ty>()];
        }

        impl sealed::Sealed for $ty {}

        impl Component for $ty {
            const SCALAR: Scalar = Scalar::$scalar;
        }
    )*};
}

components!(i8 = I8, i16 = I16, i32 = I32, i64 = I64);
components!(u8 = U8, u16 = U16, u32 = U32, u64 = U64);
components!(F16 = F16, f32 = F32, f64 = F64);
