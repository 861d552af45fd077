use super::{invalid, refused};
use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;
use spirv_inlay_core::adapter::member_offset;
use spirv_inlay_core::bytemuck::Pod;
use spirv_inlay_core::{Accepts, Header};
use vulkano::ValidationError;
use vulkano::buffer::{AllocateBufferError, Buffer, BufferContents, BufferCreateInfo, Subbuffer};
use vulkano::memory::allocator::{AllocationCreateInfo, DeviceLayout, MemoryAllocator};
use vulkano::{DeviceSize, Validated};

/// A buffer that holds the header `H` and at least one element `T` after it.
///
/// ```
/// use spirv_inlay::{pack, vulkano_0_35::HeaderBuffer};
/// use std::{error::Error, sync::Arc};
/// use vulkano::buffer::{BufferCreateInfo, BufferUsage};
/// use vulkano::memory::allocator::{AllocationCreateInfo, MemoryAllocator, MemoryTypeFilter};
///
/// mod cs {
///     spirv_inlay::shader! { ty: "compute", src: "
///         #version 450
///         layout(binding = 0) buffer Points { uint used; float x[]; } points;
///         void main() { points.x[0] = points.used; }
///     " }
/// }
///
/// fn upload(allocator: Arc<dyn MemoryAllocator>) -> Result<(), Box<dyn Error>> {
///     let points = HeaderBuffer::from_data(
///         allocator,
///         BufferCreateInfo { usage: BufferUsage::STORAGE_BUFFER, ..Default::default() },
///         AllocationCreateInfo { memory_type_filter: MemoryTypeFilter::HOST_RANDOM_ACCESS, ..Default::default() },
///         &pack!(cs::Points { used: 2 }),
///         &[0.0, 1.0],
///     )?;
///     assert_eq!(points.elements().read()?[1], 1.0);
///     Ok(())
/// }
/// ```
pub struct HeaderBuffer<H, T> {
    bytes: Subbuffer<[u8]>,
    contents: PhantomData<fn() -> (H, T)>,
}

impl<H: Pod + BufferContents, T: Pod + BufferContents> HeaderBuffer<H, T> {
    /// Like `Buffer::new_slice`: room for the header and `len` elements, not initialized.
    ///
    /// # Errors
    ///
    /// When the buffer cannot be allocated, or `len` is 0, since vulkano has no empty slices.
    pub fn new<E: Pod + Accepts<T>>(
        allocator: Arc<dyn MemoryAllocator>,
        create_info: BufferCreateInfo,
        allocation_info: AllocationCreateInfo,
        len: usize,
    ) -> Result<Self, Validated<AllocateBufferError>>
    where
        H: Header<E>,
    {
        let alignment = align_of::<H>().max(align_of::<T>());
        let layout = DeviceLayout::from_size_alignment(
            H::size_for(len) as DeviceSize,
            alignment as DeviceSize,
        );
        let Some(layout) = layout.filter(|_| len != 0) else {
            return Err(invalid("len", "is 0, or more than a buffer can hold".into()).into());
        };
        let bytes = Subbuffer::new(Buffer::new(
            allocator,
            create_info,
            allocation_info,
            layout,
        )?);
        Ok(Self {
            bytes,
            contents: PhantomData,
        })
    }

    /// Like `Buffer::from_data`: a buffer that holds `header` and `elements`.
    ///
    /// # Errors
    ///
    /// When the buffer cannot be allocated, `elements` is empty, or the host cannot write the memory.
    pub fn from_data<E: Pod + Accepts<T>>(
        allocator: Arc<dyn MemoryAllocator>,
        create_info: BufferCreateInfo,
        allocation_info: AllocationCreateInfo,
        header: &H,
        elements: &[T],
    ) -> Result<Self, Validated<AllocateBufferError>>
    where
        H: Header<E>,
    {
        let buffer = Self::new(allocator, create_info, allocation_info, elements.len())?;
        let mut bytes = buffer
            .bytes
            .write()
            .map_err(|error| invalid("allocation_info", error.to_string()))?;
        header
            .write_to(&mut bytes, elements)
            .map_err(|error| invalid("elements", error.to_string()))?;
        drop(bytes);
        Ok(buffer)
    }

    /// The header; `None` where the block is nothing but its array.
    pub fn header(&self) -> Option<Subbuffer<H>> {
        let size = size_of::<H>() as DeviceSize;
        (size != 0).then(|| self.bytes.clone().slice(..size).reinterpret())
    }

    /// The elements, which can also be a vertex buffer or the end of a copy.
    pub fn elements(&self) -> Subbuffer<[T]> {
        self.bytes
            .clone()
            .slice(size_of::<H>() as DeviceSize..)
            .reinterpret()
    }
}

impl<H, T> HeaderBuffer<H, T> {
    /// The whole block.
    pub const fn as_bytes(&self) -> &Subbuffer<[u8]> {
        &self.bytes
    }
}

impl<H, T> Clone for HeaderBuffer<H, T> {
    fn clone(&self) -> Self {
        Self {
            bytes: self.bytes.clone(),
            contents: PhantomData,
        }
    }
}

impl<H, T> fmt::Debug for HeaderBuffer<H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes.fmt(f)
    }
}

/// One member of a block, as in `member(&header, |it| &it.count)`. Nothing is copied.
///
/// # Errors
///
/// When `pick` gives something else.
pub fn member<T: Pod, M: BufferContents>(
    block: &Subbuffer<T>,
    pick: impl FnOnce(&T) -> &M,
) -> Result<Subbuffer<M>, Box<ValidationError>> {
    let start = member_offset(pick).map_err(refused)?;
    let bytes = start..start + size_of::<M>() as DeviceSize;
    if bytes.is_empty() {
        return Err(invalid("pick", "gives a member of 0 bytes".into()));
    }
    Ok(block.as_bytes().clone().slice(bytes).reinterpret())
}

/// A buffer that ends in elements of `E`: a `Subbuffer<[E]>` or a [`HeaderBuffer`].
pub trait VertexElements<E> {
    /// The bytes of the elements.
    fn element_bytes(&self) -> Subbuffer<[u8]>;
}

impl<E> VertexElements<E> for Subbuffer<[E]> {
    fn element_bytes(&self) -> Subbuffer<[u8]> {
        self.as_bytes().clone()
    }
}

impl<H, E> VertexElements<E> for HeaderBuffer<H, E> {
    fn element_bytes(&self) -> Subbuffer<[u8]> {
        self.bytes.clone().slice(size_of::<H>() as DeviceSize..)
    }
}
