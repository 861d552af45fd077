use super::strictness::catching;
use super::{Error, ErrorKind};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU64;
use core::ops::Deref;
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::bytemuck::{self, Pod};
use spirv_inlay_core::{Accepts, Binding, DescriptorKind, Header};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{Buffer, BufferDescriptor, BufferUsages, Device, MapMode, PollType, Queue};

/// wgpu binds a block rounded up to its alignment, and no type has a larger one than this.
const LARGEST_ALIGNMENT: usize = 32;

/// A `wgpu::Buffer` that holds a `T`, which [`bind`](super::bind) puts only into a binding that
/// takes a `T`.
///
/// ```
/// use spirv_inlay::{pack, wgpu_31::BlockBuffer};
/// use wgpu::BufferUsages;
///
/// mod cs {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) uniform Sim { float speed; } sim;
///         layout(binding = 1) buffer Points { uint used; float x[]; } points;
///         void main() { points.x[0] += sim.speed; }
///     " }
/// }
///
/// fn upload(device: &wgpu::Device, queue: &wgpu::Queue) {
///     let slow = pack!(cs::Sim { speed: 1.0 });
///     let sim = BlockBuffer::new(device, cs::bindings::SIM, &slow, BufferUsages::COPY_DST);
///     sim.write(queue, &pack!(cs::Sim { speed: 2.0 }));
///
///     let header = pack!(cs::Points { used: 2 });
///     BlockBuffer::with_elements(device, cs::bindings::POINTS, &header, &[0.0, 1.0], BufferUsages::COPY_SRC);
/// }
/// ```
pub struct BlockBuffer<T> {
    buffer: Buffer,
    /// The bytes that it was given. wgpu rounds the buffer up to whole words.
    len: usize,
    is_padded: bool,
    /// From one block to the next, if it holds several.
    stride: Option<NonZeroU64>,
    contents: PhantomData<fn() -> T>,
}

impl<T: Pod> BlockBuffer<T> {
    /// A buffer that holds `value`, and padding where wgpu asks for it. It has the label and the
    /// usage that `binding` calls for, and `usage` besides.
    pub fn new<B: Accepts<T>>(
        device: &Device,
        binding: Binding<B>,
        value: &T,
        usage: BufferUsages,
    ) -> Self {
        let mut bytes = bytemuck::bytes_of(value).to_vec();
        // Padding after a header would be taken for elements.
        if binding.element_size().is_none() {
            let size = bytes.len().max(binding.block_size().unwrap_or(0));
            bytes.resize(size.next_multiple_of(LARGEST_ALIGNMENT), 0);
        }
        Self::create(device, binding, &bytes, usage)
    }

    /// Like [`new`](Self::new), for a header and its elements. wgpu binds only whole words, and no
    /// less than the header and one element, rounded up to the block's alignment.
    pub fn with_elements<B: Accepts<T>, E: Pod + Accepts<U>, U: Pod>(
        device: &Device,
        binding: Binding<B>,
        header: &T,
        elements: &[U],
        usage: BufferUsages,
    ) -> Self
    where
        T: Header<E>,
    {
        Self::create(device, binding, &header.with_elements(elements), usage)
    }

    /// Like [`new`](Self::new), for a `dynamic` field of a set: `values`, each at an
    /// [offset](Self::offset_of) that `device` can bind.
    pub fn dynamic<B: Accepts<T>>(
        device: &Device,
        binding: Binding<B>,
        values: &[T],
        usage: BufferUsages,
    ) -> Self {
        let limits = device.limits();
        let alignment = limits
            .min_uniform_buffer_offset_alignment
            .max(limits.min_storage_buffer_offset_alignment);
        let size = size_of::<T>().max(binding.block_size().unwrap_or(0)).max(1);
        let stride = size.next_multiple_of(LARGEST_ALIGNMENT.max(alignment as usize));
        let mut bytes = alloc::vec![0; stride * values.len().max(1)];
        for (room, value) in bytes.chunks_mut(stride).zip(values) {
            room[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
        }
        Self {
            stride: NonZeroU64::new(stride as u64),
            ..Self::create(device, binding, &bytes, usage)
        }
    }

    /// The dynamic offset of the value at `index` of a [`dynamic`](Self::dynamic) buffer. Any other
    /// buffer has only the index 0.
    pub fn offset_of(&self, index: u32) -> u32 {
        let stride = self.stride.map_or(self.size(), NonZeroU64::get);
        u32::try_from(stride * u64::from(index)).unwrap_or(u32::MAX)
    }

    /// Copies the block back from the device, and waits for it. It needs `BufferUsages::COPY_SRC`.
    ///
    /// # Errors
    ///
    /// When the buffer lacks that usage, or cannot be mapped. In a browser nothing can wait, so it
    /// always fails there.
    pub fn read(&self, device: &Device, queue: &Queue) -> Result<T, Error> {
        self.read_with(device, queue, |bytes| {
            bytemuck::pod_read_unaligned(&bytes[..size_of::<T>()])
        })
    }

    /// Like [`read`](Self::read), for a header and its elements.
    ///
    /// # Errors
    ///
    /// When the buffer cannot be [read](Self::read), or is shorter than the header.
    pub fn read_elements<E: Pod + Accepts<U>, U: Pod>(
        &self,
        device: &Device,
        queue: &Queue,
    ) -> Result<(T, Vec<U>), Error>
    where
        T: Header<E>,
    {
        let result = self.read_with(device, queue, |bytes| T::read(&bytes[..self.len]))?;
        result.map_err(|error| Error::new(ErrorKind::Mismatch, error))
    }

    fn read_with<R>(
        &self,
        device: &Device,
        queue: &Queue,
        read: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, Error> {
        if !self.usage().contains(BufferUsages::COPY_SRC) {
            refuse!(
                Mismatch,
                "the buffer cannot be read back\nhelp: create it with `BufferUsages::COPY_SRC`"
            );
        } else if self.size() == 0 {
            return Ok(read(&[]));
        }
        let (size, usage) = (self.size(), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let failed = |error: &dyn fmt::Display| {
            Error::new(
                ErrorKind::Driver,
                format_args!("the buffer cannot be read back: {error}"),
            )
        };
        let copy = || {
            let staging = device.create_buffer(&BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            });
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(self, 0, &staging, 0, None);
            queue.submit([encoder.finish()]);
            // If mapping fails, so does `get_mapped_range`.
            staging.map_async(MapMode::Read, .., drop);
            staging
        };
        let staging = catching(device, copy).map_err(|error| failed(&error))?;
        device
            .poll(PollType::wait_indefinitely())
            .map_err(|error| failed(&error))?;
        let mapped = staging
            .get_mapped_range(..)
            .map_err(|error| failed(&error))?;
        Ok(read(&mapped))
    }

    /// Queues a write of the block, or of the header. It needs `BufferUsages::COPY_DST`. wgpu
    /// refuses a header that ends inside a word, as one before 16-bit elements may.
    pub fn write(&self, queue: &Queue, value: &T) {
        let bytes = bytemuck::bytes_of(value);
        if bytes.len().is_multiple_of(4) || !self.is_padded {
            return queue.write_buffer(self, 0, bytes);
        }
        // wgpu writes only whole words.
        let mut words = Vec::from(bytes);
        words.resize(bytes.len().next_multiple_of(4), 0);
        queue.write_buffer(self, 0, &words);
    }

    /// Queues a write of the elements from index `first` on. It needs `BufferUsages::COPY_DST`.
    ///
    /// # Errors
    ///
    /// When the buffer lacks that usage. When they do not fit, or do not start and end on a word, as
    /// 16-bit ones may not.
    pub fn write_elements<E: Pod + Accepts<U>, U: Pod>(
        &self,
        queue: &Queue,
        first: usize,
        elements: &[U],
    ) -> Result<(), Error>
    where
        T: Header<E>,
    {
        let (start, end) = (
            T::size_for(first) as u64,
            T::size_for(first.saturating_add(elements.len())) as u64,
        );
        if !self.usage().contains(BufferUsages::COPY_DST) {
            refuse!(
                Mismatch,
                "the buffer cannot be written\nhelp: create it with `BufferUsages::COPY_DST`"
            );
        }
        if end > self.size() {
            refuse!(
                Mismatch,
                "the elements end at byte {end}, but the buffer has {}",
                self.size()
            );
        }
        if start % 4 != 0 || end % 4 != 0 {
            refuse!(
                Mismatch,
                "the elements are bytes {start} to {end}, but wgpu writes only whole words"
            );
        }
        queue.write_buffer(self, start, bytemuck::cast_slice(elements));
        Ok(())
    }

    fn create<B>(
        device: &Device,
        binding: Binding<B>,
        contents: &[u8],
        usage: BufferUsages,
    ) -> Self {
        let own = if binding.kind() == DescriptorKind::UniformBuffer {
            BufferUsages::UNIFORM
        } else {
            BufferUsages::STORAGE
        };
        let descriptor = BufferInitDescriptor {
            label: Some(binding.name()),
            contents,
            usage: own | usage,
        };
        Self {
            buffer: device.create_buffer_init(&descriptor),
            is_padded: binding.element_size().is_none(),
            stride: None,
            len: contents.len(),
            contents: PhantomData,
        }
    }
}

impl<T> BlockBuffer<T> {
    /// Drops the type, for an `aliased` array whose buffers hold different blocks.
    pub fn erase(self) -> BlockBuffer<spirv_inlay_core::resource::StorageBuffer> {
        let Self {
            buffer,
            len,
            is_padded,
            stride,
            ..
        } = self;
        BlockBuffer {
            buffer,
            len,
            is_padded,
            stride,
            contents: PhantomData,
        }
    }

    /// `None` for the whole buffer.
    pub(super) const fn binding_size(&self) -> Option<NonZeroU64> {
        self.stride
    }
}

impl<T> Deref for BlockBuffer<T> {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.buffer
    }
}

impl<T> Clone for BlockBuffer<T> {
    fn clone(&self) -> Self {
        Self {
            buffer: self.buffer.clone(),
            ..*self
        }
    }
}

impl<T> fmt::Debug for BlockBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.buffer.fmt(f)
    }
}
