//! Writes through the queue, which need `BufferUsages::COPY_DST`.

use super::create::packed;
use super::{BlockBuffer, Error, Part};
use alloc::borrow::Cow;
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::bytemuck::{self, Pod};
use spirv_inlay_core::{Accepts, Elements, Pack};
use wgpu::{BufferUsages, Queue};

impl Part {
    /// wgpu writes only whole words. Bytes that end at `data_end` get the padding after them too.
    fn in_words<'a>(&self, start: u64, bytes: &'a [u8], data_end: u64) -> Cow<'a, [u8]> {
        let (mut words, len) = (Cow::Borrowed(bytes), bytes.len().next_multiple_of(4));
        if len > bytes.len()
            && start + bytes.len() as u64 == data_end
            && start + len as u64 <= self.size
        {
            words.to_mut().resize(len, 0);
        }
        words
    }

    fn write(&self, queue: &Queue, start: u64, bytes: &[u8], data_end: u64) -> Result<(), Error> {
        self.require(BufferUsages::COPY_DST, "written")?;
        let (end, most) = (
            start.saturating_add(bytes.len() as u64),
            data_end.min(self.size),
        );
        if end > most {
            refuse!(
                Mismatch,
                "the write ends at byte {end}, but the buffer has {most}"
            );
        }
        let words = self.in_words(start, bytes, data_end);
        if !(self.offset + start).is_multiple_of(4) || !words.len().is_multiple_of(4) {
            refuse!(
                Mismatch,
                "the write is to bytes {start} to {end}, but wgpu writes only whole words"
            );
        }
        queue.write_buffer(&self.buffer, self.offset + start, &words);
        Ok(())
    }
}

/// The contents of a buffer that can have a `V` at an index: as an element, or in a slot. rustc
/// infers `Place`.
#[diagnostic::on_unimplemented(message = "a `{V}` is neither a `{Self}` nor an element of one")]
pub trait Item<V, Place> {
    #[doc(hidden)]
    fn write(part: &Part, queue: &Queue, index: usize, value: &V) -> Result<(), Error>;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: Pod> Item<T, ()> for T {
    fn write(part: &Part, queue: &Queue, index: usize, value: &T) -> Result<(), Error> {
        let start = (part.stride.unwrap_or(part.size)).saturating_mul(index as u64);
        part.write(
            queue,
            start,
            bytemuck::bytes_of(value),
            start.saturating_add(part.len),
        )
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: Elements<E> + ?Sized, E: Pod + Pack<V>, V: Clone> Item<V, (E,)> for T {
    fn write(part: &Part, queue: &Queue, index: usize, value: &V) -> Result<(), Error> {
        let element = E::pack(value.clone());
        part.write(
            queue,
            T::offset_at(index),
            bytemuck::bytes_of(&element),
            part.len,
        )
    }
}

impl<T: ?Sized> BlockBuffer<T> {
    /// Queues a write of the element at `index`, converted as `pack!` would, or of the block in the
    /// [slot](Self::offset_of) at `index`.
    ///
    /// # Errors
    ///
    /// When the buffer lacks `BufferUsages::COPY_DST`. When the bytes do not fit, or do not start and
    /// end on a word, as 16-bit elements may not.
    pub fn write_at<V, Place>(&self, queue: &Queue, index: usize, value: &V) -> Result<(), Error>
    where
        T: Item<V, Place>,
    {
        T::write(&self.part, queue, index, value)
    }

    /// Queues a write of the elements from index `first` on.
    ///
    /// # Errors
    ///
    /// As [`write_at`](Self::write_at).
    pub fn write_elements<E: Pod + Accepts<U>, U: Pod>(
        &self,
        queue: &Queue,
        first: usize,
        elements: &[U],
    ) -> Result<(), Error>
    where
        T: Elements<E>,
    {
        if size_of::<U>() != size_of::<E>() {
            refuse!(
                Mismatch,
                "an element has {} bytes, but the stride is {}",
                size_of::<U>(),
                size_of::<E>()
            );
        }
        (self.part).write(
            queue,
            T::offset_at(first),
            bytemuck::cast_slice(elements),
            self.part.len,
        )
    }
}

impl<T: Pod> BlockBuffer<T> {
    /// Queues a write of the block, or of the header. It needs `BufferUsages::COPY_DST`. wgpu
    /// refuses a header that ends inside a word, as one before 16-bit elements may.
    pub fn write(&self, queue: &Queue, value: &T) {
        let words = self
            .part
            .in_words(0, bytemuck::bytes_of(value), self.part.len);
        queue.write_buffer(self, self.part.offset, &words);
    }
}

impl<E: Pod> BlockBuffer<[E]> {
    /// Queues a write of the first elements, each converted as `pack!` would.
    ///
    /// # Errors
    ///
    /// As [`write_at`](Self::write_at).
    pub fn write<V: Clone>(&self, queue: &Queue, elements: &[V]) -> Result<(), Error>
    where
        E: Pack<V>,
    {
        (self.part).write(queue, 0, &packed::<E, V>(elements), self.part.len)
    }
}
