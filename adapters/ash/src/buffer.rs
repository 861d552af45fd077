use super::Error;
use ash::vk;
use core::fmt;
use core::marker::PhantomData;
use spirv_inlay_core::Header;
use spirv_inlay_core::adapter::{BindingLayout, refuse};
use spirv_inlay_core::bytemuck::Pod;

/// Bytes of a buffer that hold a `T`, which [`Layout::write_buffer`](super::Layout::write_buffer)
/// puts only into a binding that takes a `T`.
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
pub struct BufferRange<T> {
    info: vk::DescriptorBufferInfo,
    contents: PhantomData<fn() -> T>,
}

impl<T> BufferRange<T> {
    /// All of `buffer`. In a `dynamic` field of a set, that is one block at each offset.
    pub const fn whole(buffer: vk::Buffer) -> Self {
        Self::new(buffer, 0, vk::WHOLE_SIZE)
    }

    /// One `T` at `offset`. If `T` is a header, the range holds none of its elements.
    pub const fn block(buffer: vk::Buffer, offset: vk::DeviceSize) -> Self {
        Self::new(buffer, offset, size_of::<T>() as vk::DeviceSize)
    }

    /// A header at `offset`, and `len` elements after it.
    pub fn with_elements<E: Pod>(buffer: vk::Buffer, offset: vk::DeviceSize, len: usize) -> Self
    where
        T: Header<E>,
    {
        Self::new(buffer, offset, T::size_for(len) as vk::DeviceSize)
    }

    /// Drops the type, for an `aliased` array whose buffers hold different blocks.
    pub const fn erase(self) -> BufferRange<spirv_inlay_core::resource::StorageBuffer> {
        BufferRange::new(self.info.buffer, self.info.offset, self.info.range)
    }

    /// The buffer, the offset and the range.
    pub const fn info(&self) -> &vk::DescriptorBufferInfo {
        &self.info
    }

    const fn new(buffer: vk::Buffer, offset: vk::DeviceSize, range: vk::DeviceSize) -> Self {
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

impl<T> Clone for BufferRange<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for BufferRange<T> {}

impl<T> fmt::Debug for BufferRange<T> {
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
