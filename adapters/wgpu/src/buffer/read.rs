//! Reading back, which needs `BufferUsages::COPY_SRC`.

use super::{BlockBuffer, Error, Part};
use crate::ErrorKind;
use crate::strictness::catching;
use alloc::{sync::Arc, vec::Vec};
use atomic_waker::AtomicWaker;
use core::fmt;
use core::future::poll_fn;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};
use core::task::Poll;
use spirv_inlay_core::bytemuck::{Pod, pod_collect_to_vec, pod_read_unaligned};
use spirv_inlay_core::{Accepts, Header};
use wgpu::{Buffer, BufferDescriptor, BufferUsages, Device, MapMode, PollType, Queue};

/// A copy that was submitted, into a buffer that is being mapped.
struct Download {
    device: Device,
    staging: Buffer,
    /// The data in it. A copy is of whole words.
    data: Range<usize>,
    /// Whether mapping has ended, and who waits for that.
    mapping: Arc<(AtomicBool, AtomicWaker)>,
}

fn failed(error: impl fmt::Display) -> Error {
    Error::new(
        ErrorKind::Driver,
        format_args!("the buffer cannot be read back: {error}"),
    )
}

impl Download {
    /// Of the first `len` bytes of `part`.
    fn start(part: &Part, device: &Device, queue: &Queue, len: u64) -> Result<Self, Error> {
        part.require(BufferUsages::COPY_SRC, "read back")?;
        let before = part.offset % wgpu::COPY_BUFFER_ALIGNMENT;
        let size = (before + len).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        let mapping = Arc::new((AtomicBool::new(false), AtomicWaker::new()));
        let copy = || {
            let staging = device.create_buffer(&BufferDescriptor {
                label: None,
                size: size.max(wgpu::COPY_BUFFER_ALIGNMENT),
                usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(&part.buffer, part.offset - before, &staging, 0, size);
            queue.submit([encoder.finish()]);
            let mapping = mapping.clone();
            // If mapping fails, so does `get_mapped_range`.
            staging.map_async(MapMode::Read, .., move |_| {
                mapping.0.store(true, Ordering::Release);
                mapping.1.wake();
            });
            staging
        };
        Ok(Self {
            device: device.clone(),
            staging: catching(device, copy).map_err(failed)?,
            data: before as usize..(before + len) as usize,
            mapping,
        })
    }

    fn wait<R>(self, convert: fn(&[u8]) -> R) -> Result<R, Error> {
        (self.device.poll(PollType::wait_indefinitely())).map_err(failed)?;
        self.finish(convert)
    }

    async fn arrival<R>(started: Result<Self, Error>, convert: fn(&[u8]) -> R) -> Result<R, Error> {
        let download = started?;
        let (has_ended, waker) = &*download.mapping;
        poll_fn(|context| {
            waker.register(context.waker());
            download.device.poll(PollType::Poll).map_err(failed)?;
            if has_ended.load(Ordering::Acquire) {
                return Poll::Ready(Ok(()));
            }
            // Outside a browser, nothing else need poll the device.
            if !cfg!(target_family = "wasm") {
                context.waker().wake_by_ref();
            }
            Poll::<Result<(), Error>>::Pending
        })
        .await?;
        download.finish(convert)
    }

    fn finish<R>(self, convert: fn(&[u8]) -> R) -> Result<R, Error> {
        let mapped = self.staging.get_mapped_range(..).map_err(failed)?;
        Ok(convert(&mapped[self.data]))
    }
}

impl<T: Pod> BlockBuffer<T> {
    /// Copies the block, or the header, back from the device, and waits for it.
    ///
    /// # Errors
    ///
    /// When the buffer lacks `BufferUsages::COPY_SRC`, or cannot be mapped. In a browser nothing can
    /// wait, so use [`read_async`](Self::read_async) there.
    pub fn read(&self, device: &Device, queue: &Queue) -> Result<T, Error> {
        Download::start(&self.part, device, queue, size_of::<T>() as u64)?.wait(pod_read_unaligned)
    }

    /// Like [`read`](Self::read), without blocking. The copy is submitted at once, and the future
    /// polls the device. On WebGL2 it ends only once you submit again, or poll.
    pub fn read_async(
        &self,
        device: &Device,
        queue: &Queue,
    ) -> impl Future<Output = Result<T, Error>> + use<T> {
        let started = Download::start(&self.part, device, queue, size_of::<T>() as u64);
        Download::arrival(started, pod_read_unaligned)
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
        let result = Download::start(&self.part, device, queue, self.part.len)?.wait(T::read)?;
        result.map_err(|error| Error::new(ErrorKind::Mismatch, error))
    }
}

impl<E: Pod> BlockBuffer<[E]> {
    /// Copies the elements back from the device, and waits for them.
    ///
    /// # Errors
    ///
    /// As for a block.
    pub fn read(&self, device: &Device, queue: &Queue) -> Result<Vec<E>, Error> {
        Download::start(&self.part, device, queue, self.part.len)?.wait(pod_collect_to_vec)
    }

    /// The same without blocking, as for a block.
    pub fn read_async(
        &self,
        device: &Device,
        queue: &Queue,
    ) -> impl Future<Output = Result<Vec<E>, Error>> + use<E> {
        let started = Download::start(&self.part, device, queue, self.part.len);
        Download::arrival(started, pod_collect_to_vec)
    }
}
