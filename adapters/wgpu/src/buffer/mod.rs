//! Typed ranges of buffers.

mod create;
mod read;
mod write;

pub use write::Item;

use super::Error;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;
use core::ops::{Deref, Range, RangeBounds};
use spirv_inlay_core::Elements;
use spirv_inlay_core::adapter::{BufferContents, member_offset, refuse};
use spirv_inlay_core::bytemuck::Pod;
use spirv_inlay_core::resource::StorageBuffer;
use wgpu::{BindingResource, Buffer, BufferBinding, BufferSlice, BufferUsages};

/// Every device aligns a binding's offset to at least the first, and at most the second.
const LEAST_ALIGNMENT: u64 = 32;
const SAFE_ALIGNMENT: u64 = 256;

/// A `wgpu::Buffer`, or a range of one, that holds a `T`: a block, the only member of one, or `[E]`
/// for a block that is only a runtime array. A clone is the same buffer.
///
/// It dereferences to the whole `wgpu::Buffer`, in which it starts at [`offset`](Self::offset).
///
/// ```
/// use spirv_inlay::wgpu_31::{BlockBuffer, Error};
/// use spirv_inlay::{ShaderSet, pack};
///
/// mod cs {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) uniform Sim { float speed; } sim;
///         layout(binding = 1) buffer Before { float x[]; } before;
///         layout(binding = 2) buffer After { float x[]; } after;
///         void main() { after.x[0] = before.x[0] + sim.speed; }
///     " }
/// }
///
/// #[derive(ShaderSet)]
/// #[inlay(matches = cs::entry::MAIN)]
/// struct Step { sim: BlockBuffer<cs::Sim>, before: BlockBuffer<[f32]>, after: BlockBuffer<[f32]> }
///
/// fn step(device: &wgpu::Device, pool: &wgpu::Buffer) -> Result<Step, Error> {
///     Ok(Step {
///         sim: BlockBuffer::from_value(device, &pack!(cs::Sim { speed: 1.0 })),
///         before: BlockBuffer::from_slice(device, &[0.0, 1.0]),
///         after: BlockBuffer::wrap(pool.slice(256..264))?,
///     })
/// }
/// # fn main() {}
/// ```
pub struct BlockBuffer<T: ?Sized> {
    pub(super) part: Part,
    contents: PhantomData<fn() -> *const T>,
}

/// A [`BlockBuffer`] without its type.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Part {
    pub(super) buffer: Buffer,
    pub(super) offset: u64,
    /// The bytes of data, and the same with the padding that wgpu asks for.
    pub(super) len: u64,
    pub(super) size: u64,
    /// The bytes that a shader sees.
    pub(super) bound: u64,
    /// From one block to the next, where it may hold several.
    stride: Option<u64>,
    /// Its owner may have laid blocks out at another stride.
    is_wrapped: bool,
}

impl Part {
    fn new(buffer: Buffer, offset: u64, len: u64, size: u64) -> Self {
        Self {
            buffer,
            offset,
            len,
            size,
            bound: size,
            stride: None,
            is_wrapped: false,
        }
    }

    const fn typed<T: ?Sized>(self) -> BlockBuffer<T> {
        BlockBuffer {
            part: self,
            contents: PhantomData,
        }
    }

    /// `len` bytes from `start`, with the padding if they are the last.
    fn view<T: ?Sized>(&self, start: u64, len: u64) -> BlockBuffer<T> {
        let size = if start + len == self.len {
            self.size - start
        } else {
            len
        };
        Self::new(self.buffer.clone(), self.offset + start, len, size).typed()
    }

    pub(super) fn binding(&self) -> BufferBinding<'_> {
        BufferBinding {
            buffer: &self.buffer,
            offset: self.offset,
            size: NonZeroU64::new(self.bound),
        }
    }

    /// What a dynamic offset must be a multiple of, beside the device's alignment.
    pub(super) fn slot_stride(&self) -> u64 {
        self.stride.filter(|_| !self.is_wrapped).unwrap_or(1)
    }

    /// `verb` is such as "written".
    pub(super) fn require(&self, usage: BufferUsages, verb: &str) -> Result<(), Error> {
        if let Some((name, _)) = usage.difference(self.buffer.usage()).iter_names().next() {
            refuse!(
                Mismatch,
                "the buffer cannot be {verb}\nhelp: create it with `BufferUsages::{name}`"
            );
        }
        Ok(())
    }
}

impl<T: BufferContents + ?Sized> BlockBuffer<T> {
    /// Types a range of a buffer that you own, which needs the usages for what you do with it. A
    /// range for a block without a runtime array may be longer: its further [slots](Self::offset_of)
    /// are at multiples of 256 bytes.
    ///
    /// # Errors
    ///
    /// When the range is too short, or ends inside an element. When its offset is no multiple of 4,
    /// or of 32 in a buffer that can be bound. A device may want up to 256, which a set checks.
    pub fn wrap(slice: BufferSlice<'_>) -> Result<Self, Error> {
        let (buffer, offset, size) = (slice.buffer().clone(), slice.offset(), slice.size());
        let (name, fixed) = (type_name::<T>(), T::FIXED_SIZE);
        let alignment = match buffer
            .usage()
            .intersects(BufferUsages::UNIFORM | BufferUsages::STORAGE)
        {
            true => LEAST_ALIGNMENT,
            false => wgpu::COPY_BUFFER_ALIGNMENT,
        };
        if offset % alignment != 0 {
            refuse!(
                Mismatch,
                "the range starts at byte {offset}, which is no multiple of {alignment}\n\
                 help: start it at a multiple of {SAFE_ALIGNMENT}, which suits every device and use"
            );
        }
        if size < fixed {
            refuse!(
                Mismatch,
                "the range has {size} bytes, but a `{name}` needs {fixed}"
            );
        }
        let whole = Part::new(buffer, offset, size, size);
        let part = match T::STRIDE_OF_ARRAY {
            Some(stride) => match (size - fixed).checked_rem(stride) {
                Some(rest @ 1..) => refuse!(
                    Mismatch,
                    "the range has {size} bytes, but a `{name}` has {fixed} and then elements of {stride}\n\
                     help: make it {} or {} bytes long",
                    size - rest,
                    size - rest + stride
                ),
                _ => whole,
            },
            // An untyped buffer.
            None if fixed == 0 => whole,
            None => Part {
                len: fixed,
                // A struct of the user's may lack the block's tail padding.
                bound: size.min(fixed.next_multiple_of(16)),
                stride: Some(fixed.next_multiple_of(SAFE_ALIGNMENT)),
                is_wrapped: true,
                ..whole
            },
        };
        Ok(part.typed())
    }
}

impl<T: ?Sized> BlockBuffer<T> {
    /// Its first byte in the `wgpu::Buffer`.
    pub const fn offset(&self) -> u64 {
        self.part.offset
    }

    /// Its bytes, with the padding that wgpu asks for.
    pub const fn size(&self) -> u64 {
        self.part.size
    }

    /// Like `wgpu::Buffer::slice`, inside its own range.
    ///
    /// # Panics
    ///
    /// When `bounds` go past its [`size`](Self::size).
    pub fn slice(&self, bounds: impl RangeBounds<u64>) -> BufferSlice<'_> {
        let Part {
            buffer,
            offset,
            size,
            ..
        } = &self.part;
        buffer.slice(*offset..offset + size).slice(bounds)
    }

    /// Its own range, or one slot of it, for a bind group that you create yourself.
    pub fn as_entire_binding(&self) -> BindingResource<'_> {
        BindingResource::Buffer(self.part.binding())
    }

    /// The dynamic offset of the slot at `index`, in a buffer from [`zeroed`](Self::zeroed),
    /// [`dynamic`](Self::dynamic) or [`wrap`](Self::wrap). Any other has only the index 0.
    pub fn offset_of(&self, index: u32) -> u32 {
        let stride = self.part.stride.unwrap_or(self.part.size);
        u32::try_from(stride.saturating_mul(index.into())).unwrap_or(u32::MAX)
    }

    /// How many elements it has.
    pub fn element_count<E>(&self) -> usize
    where
        T: Elements<E>,
    {
        let bytes = self.part.len.saturating_sub(T::START as u64);
        bytes.checked_div(size_of::<E>() as u64).unwrap_or(0) as usize
    }

    /// The elements without the header, as an index buffer for one.
    pub fn elements<E>(&self) -> BufferSlice<'_>
    where
        T: Elements<E>,
    {
        self.slice(T::START as u64..T::offset_at(self.element_count()))
    }

    /// The same with their type, as indirect commands for one. Nothing is copied.
    pub fn array<E>(&self) -> BlockBuffer<[E]>
    where
        T: Elements<E>,
    {
        let start = T::START as u64;
        self.part
            .view(start, T::offset_at(self.element_count()) - start)
    }

    /// Some of the elements. Nothing is copied.
    ///
    /// # Errors
    ///
    /// When it has no such elements.
    pub fn range<E>(&self, elements: Range<usize>) -> Result<BlockBuffer<[E]>, Error>
    where
        T: Elements<E>,
    {
        let count = self.element_count();
        if elements.start > elements.end || elements.end > count {
            refuse!(
                Count,
                "the buffer has {count} elements, so not {elements:?}"
            );
        }
        let [start, end] = [elements.start, elements.end].map(T::offset_at);
        Ok(self.part.view(start, end - start))
    }

    /// One member of the block, as in `draws.member(|it| &it.count)`. Nothing is copied.
    ///
    /// # Errors
    ///
    /// When `pick` gives something else.
    pub fn member<M>(&self, pick: impl FnOnce(&T) -> &M) -> Result<BlockBuffer<M>, Error>
    where
        T: Pod,
    {
        Ok(self.part.view(member_offset(pick)?, size_of::<M>() as u64))
    }

    /// Drops the type, for an `aliased` array whose buffers hold different blocks.
    pub fn erase(self) -> BlockBuffer<StorageBuffer> {
        self.part.typed()
    }
}

impl<T: ?Sized> Deref for BlockBuffer<T> {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.part.buffer
    }
}

impl<T: ?Sized> Clone for BlockBuffer<T> {
    fn clone(&self) -> Self {
        self.part.clone().typed()
    }
}

impl<T: ?Sized> fmt::Debug for BlockBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.part.fmt(f)
    }
}
