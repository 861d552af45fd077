use super::{Accepts, ShaderStruct};
use crate::{DeviceAddress, Pack};
use alloc::vec::Vec;
use bytemuck::Pod;
use core::fmt;

/// A block that ends in an array of `E` whose length is not fixed. The struct is what comes before
/// that array.
///
/// Elements may be `E`, or any `Pod` struct that [matches](Accepts) it. Once such a struct exists,
/// the reading methods need to be told which one you want.
///
/// ```
/// use spirv_inlay::prelude::*;
///
/// mod sum {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) buffer Queue { uint used; vec2 points[]; } queue;
///         void main() { queue.used = queue.points.length(); }
///     " }
/// }
///
/// let bytes = pack!(sum::Queue { used: 2 }).with_elements(&[[1.0, 2.0], [3.0, 4.0]]);
/// assert_eq!(bytes.len(), sum::Queue::size_for(2));
///
/// let (header, points) = sum::Queue::read(&bytes)?;
/// assert_eq!((header.used, points[1]), (2, [3.0, 4.0]));
/// # Ok::<(), spirv_inlay::BytesError>(())
/// ```
// `E` is a parameter because an associated type could not be a private struct of the user's.
#[diagnostic::on_unimplemented(message = "`{Self}` does not end in a runtime array")]
pub trait Header<E: Pod>: ShaderStruct {
    /// The block's size in bytes with `len` elements, or `usize::MAX` if that is more.
    #[inline]
    fn size_for(len: usize) -> usize {
        size_of::<E>()
            .saturating_mul(len)
            .saturating_add(size_of::<Self>())
    }

    /// The whole block: this header, then `elements`.
    fn with_elements<T: Pod>(&self, elements: &[T]) -> Vec<u8>
    where
        E: Accepts<T>,
    {
        same_stride::<E, T>();
        [bytemuck::bytes_of(self), bytemuck::cast_slice(elements)].concat()
    }

    /// The whole block, with each element converted as `pack!` would.
    fn pack_elements<T>(&self, elements: impl IntoIterator<Item = T>) -> Vec<u8>
    where
        E: Pack<T>,
    {
        let elements = elements.into_iter();
        let mut bytes = Vec::with_capacity(Self::size_for(elements.size_hint().0));
        bytes.extend_from_slice(bytemuck::bytes_of(self));
        for element in elements {
            bytes.extend_from_slice(bytemuck::bytes_of(&E::pack(element)));
        }
        bytes
    }

    /// Writes the whole block to the start of `bytes`, which need not be aligned, and gives its
    /// size. It does not allocate.
    ///
    /// # Errors
    ///
    /// When `bytes` is too short. Nothing is written then.
    fn write_to<T: Pod>(&self, bytes: &mut [u8], elements: &[T]) -> Result<usize, BytesError>
    where
        E: Accepts<T>,
    {
        same_stride::<E, T>();
        let size = Self::size_for(elements.len());
        BytesError::require(size, bytes.len())?;
        let (header, rest) = bytes[..size].split_at_mut(size_of::<Self>());
        header.copy_from_slice(bytemuck::bytes_of(self));
        rest.copy_from_slice(bytemuck::cast_slice(elements));
        Ok(size)
    }

    /// Views `bytes` as the header and as many whole elements as follow it.
    ///
    /// # Errors
    ///
    /// When `bytes` is shorter than the header, or misaligned; [`read`](Self::read) takes any
    /// alignment.
    fn split<T: Pod>(bytes: &[u8]) -> Result<(&Self, &[T]), BytesError>
    where
        E: Accepts<T>,
    {
        let size = whole_size::<Self, E, T>(bytes)?;
        let (header, rest) = bytes[..size].split_at(size_of::<Self>());
        let header = bytemuck::try_from_bytes(header).map_err(|_| misaligned::<Self>())?;
        if rest.is_empty() {
            return Ok((header, &[]));
        }
        Ok((
            header,
            bytemuck::try_cast_slice(rest).map_err(|_| misaligned::<T>())?,
        ))
    }

    /// Like [`split`](Self::split), for writing in place.
    ///
    /// # Errors
    ///
    /// When `bytes` is shorter than the header, or misaligned.
    fn split_mut<T: Pod>(bytes: &mut [u8]) -> Result<(&mut Self, &mut [T]), BytesError>
    where
        E: Accepts<T>,
    {
        let size = whole_size::<Self, E, T>(bytes)?;
        let (header, rest) = bytes[..size].split_at_mut(size_of::<Self>());
        let header = bytemuck::try_from_bytes_mut(header).map_err(|_| misaligned::<Self>())?;
        if rest.is_empty() {
            return Ok((header, &mut []));
        }
        Ok((
            header,
            bytemuck::try_cast_slice_mut(rest).map_err(|_| misaligned::<T>())?,
        ))
    }

    /// Copies the header and its whole elements out of `bytes`, which need not be aligned.
    ///
    /// # Errors
    ///
    /// When `bytes` is shorter than the header.
    fn read<T: Pod>(bytes: &[u8]) -> Result<(Self, Vec<T>), BytesError>
    where
        E: Accepts<T>,
    {
        let size = whole_size::<Self, E, T>(bytes)?;
        let elements = bytemuck::pod_collect_to_vec(&bytes[size_of::<Self>()..size]);
        Ok((Self::from_bytes(bytes)?, elements))
    }
}

/// The contents of a buffer that ends in elements of `E`: `[E]`, or a [`Header`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no slice, and does not end in a runtime array"
)]
pub trait Elements<E> {
    /// The offset of the first element.
    const START: usize;

    /// The offset of the element at `index`, or `u64::MAX` if that is more.
    fn offset_at(index: usize) -> u64 {
        let bytes = (size_of::<E>() as u64).saturating_mul(index as u64);
        bytes.saturating_add(Self::START as u64)
    }
}

impl<E> Elements<E> for [E] {
    const START: usize = 0;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<E: Pod, H: Header<E>> Elements<E> for H {
    const START: usize = size_of::<H>();
}

impl<H> DeviceAddress<H> {
    /// The address of the element at `index` of the header's runtime array.
    #[inline]
    #[must_use]
    pub const fn element<E: Pod>(self, index: usize) -> DeviceAddress<E>
    where
        H: Header<E>,
    {
        self.byte_add(size_of::<H>() as u64).cast::<E>().add(index)
    }
}

/// The derive has checked this, unless `Accepts` was implemented by hand.
const fn same_stride<E, T>() {
    const {
        assert!(
            size_of::<T>() == size_of::<E>(),
            "an element must be one stride long"
        )
    };
}

/// The length of `bytes` without a last, partial element, which the shader ignores too.
fn whole_size<H, E, T>(bytes: &[u8]) -> Result<usize, BytesError> {
    same_stride::<E, T>();
    BytesError::require(size_of::<H>(), bytes.len())?;
    let rest = bytes.len() - size_of::<H>();
    Ok(bytes.len() - rest.checked_rem(size_of::<E>()).unwrap_or(rest))
}

fn misaligned<T>() -> BytesError {
    BytesError::Misaligned {
        alignment: align_of::<T>(),
    }
}

/// Why a slice of bytes cannot hold a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BytesError {
    /// The slice is too short.
    TooShort {
        /// The bytes that the block needs.
        needed: usize,
        /// The bytes that the slice has.
        found: usize,
    },
    /// The slice cannot be viewed in place.
    Misaligned {
        /// The alignment that the header or its elements need.
        alignment: usize,
    },
}

impl BytesError {
    pub(crate) const fn require(needed: usize, found: usize) -> Result<(), Self> {
        if found < needed {
            Err(Self::TooShort { needed, found })
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for BytesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort { needed, found } => {
                write!(
                    f,
                    "the block needs {needed} bytes, but the slice has {found}"
                )
            }
            Self::Misaligned { alignment } => write!(
                f,
                "the bytes are not aligned to {alignment}, so they cannot be viewed in place; \
                 `read` copies them instead"
            ),
        }
    }
}

impl core::error::Error for BytesError {}
