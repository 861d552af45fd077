use super::Error;
use ash::vk;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
use spirv_inlay_core::Elements;
use spirv_inlay_core::adapter::{BindingLayout, member_offset, refuse};
use spirv_inlay_core::bytemuck::Pod;

/// Bytes of a buffer that hold a `T`: a block, the only member of one, or `[E]` for a block that is
/// only a runtime array.
///
/// Make it where the buffer is filled, so that the type comes from the value:
///
/// ```
/// # use ash::vk;
/// use spirv_inlay::ash_0_38::BufferRange;
/// use spirv_inlay::prelude::*;
///
/// fn upload<T: ShaderStruct>(value: &T, buffer: vk::Buffer, mapped: &mut [u8], at: usize) -> BufferRange<T> {
///     mapped[at..][..size_of::<T>()].copy_from_slice(value.as_bytes());
///     BufferRange::block(buffer, at as u64)
/// }
/// ```
#[repr(transparent)]
pub struct BufferRange<T: ?Sized> {
    info: vk::DescriptorBufferInfo,
    contents: PhantomData<fn() -> *const T>,
}

impl<T: ?Sized> BufferRange<T> {
    /// All of `buffer`. In a `dynamic` field of a set, that is one block at each offset.
    pub const fn whole(buffer: vk::Buffer) -> Self {
        Self::new(buffer, 0, vk::WHOLE_SIZE)
    }

    /// One `T` at `offset`. If `T` is a header, the range holds none of its elements.
    pub const fn block(buffer: vk::Buffer, offset: vk::DeviceSize) -> Self
    where
        T: Sized,
    {
        Self::new(buffer, offset, size_of::<T>() as vk::DeviceSize)
    }

    /// `len` elements at `offset`, after the header if `T` is one.
    pub fn with_elements<E>(buffer: vk::Buffer, offset: vk::DeviceSize, len: usize) -> Self
    where
        T: Elements<E>,
    {
        Self::new(buffer, offset, T::offset_at(len))
    }

    /// The elements without the header, as indirect commands for one.
    pub const fn array<E>(self) -> BufferRange<[E]>
    where
        T: Elements<E>,
    {
        let start = T::START as vk::DeviceSize;
        let range = match self.info.range {
            vk::WHOLE_SIZE => vk::WHOLE_SIZE,
            range => range.saturating_sub(start),
        };
        BufferRange::new(self.info.buffer, self.info.offset + start, range)
    }

    /// Some of the elements.
    ///
    /// # Errors
    ///
    /// When it has no such elements. A [whole](Self::whole) buffer is taken to have them.
    pub fn range<E>(self, elements: Range<usize>) -> Result<BufferRange<[E]>, Error>
    where
        T: Elements<E>,
    {
        let [start, end] = [elements.start, elements.end].map(T::offset_at);
        let Some(size) = end.checked_sub(start).filter(|_| end <= self.info.range) else {
            refuse!(
                Count,
                "the range has {} bytes, so not the elements {elements:?}",
                self.info.range
            );
        };
        Ok(BufferRange::new(
            self.info.buffer,
            self.info.offset.saturating_add(start),
            size,
        ))
    }

    /// One member of the block, as in `draws.member(|it| &it.count)`.
    ///
    /// # Errors
    ///
    /// When `pick` gives something else.
    pub fn member<M>(self, pick: impl FnOnce(&T) -> &M) -> Result<BufferRange<M>, Error>
    where
        T: Pod,
    {
        Ok(BufferRange::block(
            self.info.buffer,
            self.info.offset + member_offset(pick)?,
        ))
    }

    /// Drops the type, for an `aliased` array whose buffers hold different blocks.
    pub const fn erase(self) -> BufferRange<spirv_inlay_core::resource::StorageBuffer> {
        BufferRange::new(self.info.buffer, self.info.offset, self.info.range)
    }

    /// The buffer, the offset and the range.
    pub const fn info(&self) -> &vk::DescriptorBufferInfo {
        &self.info
    }

    /// `range` bytes at `offset`, as an allocator gives them. A set checks that they hold a `T`.
    pub const fn new(buffer: vk::Buffer, offset: vk::DeviceSize, range: vk::DeviceSize) -> Self {
        Self {
            info: vk::DescriptorBufferInfo {
                buffer,
                offset,
                range,
            },
            contents: PhantomData,
        }
    }

    pub(super) const fn infos(ranges: &[Self]) -> &[vk::DescriptorBufferInfo] {
        // SAFETY: `Self` is `repr(transparent)` over the info.
        unsafe { core::slice::from_raw_parts(ranges.as_ptr().cast(), ranges.len()) }
    }
}

impl<T: ?Sized> Clone for BufferRange<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for BufferRange<T> {}

impl<T: ?Sized> fmt::Debug for BufferRange<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info.fmt(f)
    }
}

/// Refuses a range that Vulkan would not take, or that the block of `binding` would be read past.
pub(super) fn check_range(binding: &BindingLayout<'_>, range: vk::DeviceSize) -> Result<(), Error> {
    let least = binding.least_size;
    match range {
        vk::WHOLE_SIZE if binding.is_dynamic => refuse!(
            Mismatch,
            "`{binding}` has a dynamic offset, which would move the whole buffer past its end\n\
             help: give its size, with `BufferRange::block` or `BufferRange::with_elements`"
        ),
        0 => refuse!(
            Mismatch,
            "`{binding}` is a range of 0 bytes, which Vulkan forbids\n\
             help: use `BufferRange::with_elements` with at least one element, or `BufferRange::whole`"
        ),
        _ if range < least => refuse!(
            Mismatch,
            "`{binding}` is a range of {range} bytes, but its block needs at least {least}\nhelp: give it a longer range"
        ),
        _ => Ok(()),
    }
}
