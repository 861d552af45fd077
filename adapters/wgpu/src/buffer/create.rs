//! New buffers.

use super::{BlockBuffer, Part};
use alloc::vec::Vec;
use core::any::type_name;
use spirv_inlay_core::adapter::BufferContents;
use spirv_inlay_core::bytemuck::{self, Pod};
use spirv_inlay_core::{Accepts, Binding, DescriptorKind, Header, Pack, ShaderLayout};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferDescriptor, BufferUsages, Device};

/// wgpu binds a block rounded up to its alignment, and no type has a larger one than this.
const LARGEST_ALIGNMENT: u64 = 32;

/// What a new buffer is for, and how its block ends.
struct Maker<'a> {
    device: &'a Device,
    label: &'a str,
    usage: BufferUsages,
    /// The bytes of the block, or of its header.
    fixed: u64,
    /// The stride of its runtime array.
    element: Option<u64>,
}

impl<'a> Maker<'a> {
    /// For every use that `device` allows together.
    fn for_any_use<T: BufferContents + ?Sized>(device: &'a Device) -> Self {
        use BufferUsages as Usage;
        let mut usage = Usage::UNIFORM | Usage::VERTEX | Usage::COPY_SRC | Usage::COPY_DST;
        // WebGL2 has no storage or indirect buffers, and an index buffer there can be nothing else.
        if device.limits().max_storage_buffers_per_shader_stage > 0 {
            usage |= Usage::STORAGE | Usage::INDIRECT | Usage::INDEX;
        }
        Self {
            device,
            label: type_name::<T>(),
            usage,
            fixed: T::FIXED_SIZE,
            element: T::STRIDE_OF_ARRAY,
        }
    }

    fn for_binding<B, T>(device: &'a Device, binding: Binding<B>, usage: BufferUsages) -> Self {
        let own = match binding.kind() {
            DescriptorKind::UniformBuffer => BufferUsages::UNIFORM,
            _ => BufferUsages::STORAGE,
        };
        Self {
            device,
            label: binding.name(),
            usage: own | usage,
            fixed: size_of::<T>().max(binding.block_size().unwrap_or(0)) as u64,
            element: binding.element_size().map(|it| it as u64),
        }
    }

    /// The size of a buffer for `len` bytes of data.
    fn padded(&self, len: u64) -> u64 {
        match self.element {
            // wgpu binds no array without an element. Any more padding would be taken for elements.
            Some(stride) => round_up(len.max(self.fixed + stride), wgpu::COPY_BUFFER_ALIGNMENT),
            None => round_up(len.max(self.fixed).max(1), LARGEST_ALIGNMENT),
        }
    }

    /// From one block to the next, for dynamic offsets.
    fn slot_stride(&self) -> u64 {
        let limits = self.device.limits();
        let alignment = (limits.min_uniform_buffer_offset_alignment)
            .max(limits.min_storage_buffer_offset_alignment);
        round_up(self.padded(0), alignment.into())
    }

    fn filled(&self, mut bytes: Vec<u8>) -> Part {
        let len = bytes.len() as u64;
        bytes.resize(self.padded(len) as usize, 0);
        let descriptor = BufferInitDescriptor {
            label: Some(self.label),
            contents: &bytes,
            usage: self.usage,
        };
        Part::new(
            self.device.create_buffer_init(&descriptor),
            0,
            len,
            bytes.len() as u64,
        )
    }

    fn zeroed(&self, len: u64) -> Part {
        let (label, size) = (Some(self.label), self.padded(len));
        let descriptor = BufferDescriptor {
            label,
            size,
            usage: self.usage,
            mapped_at_creation: false,
        };
        Part::new(self.device.create_buffer(&descriptor), 0, len, size)
    }

    /// `len` is that of one block.
    fn as_slots(&self, part: Part, len: u64) -> Part {
        let stride = self.slot_stride();
        Part {
            len,
            bound: stride,
            stride: Some(stride),
            ..part
        }
    }
}

/// A size that overflows is left for wgpu to refuse.
fn round_up(size: u64, alignment: u64) -> u64 {
    size.checked_next_multiple_of(alignment).unwrap_or(size)
}

/// These make a buffer that can be bound, written, read and drawn from. On WebGL2 it can be no
/// index buffer.
///
/// wgpu binds no runtime array without an element. So for an empty one, the shader sees one element
/// of zeros, which reading back leaves out.
impl<T: BufferContents + ?Sized> BlockBuffer<T> {
    /// All zeros: with `len` elements if `T` ends in a runtime array, and else with `len`
    /// [slots](Self::offset_of) for a `dynamic` field.
    pub fn zeroed(device: &Device, len: usize) -> Self {
        let (maker, len) = (Maker::for_any_use::<T>(device), len as u64);
        let part = match maker.element {
            Some(stride) => maker.zeroed(stride.saturating_mul(len).saturating_add(maker.fixed)),
            None => maker.as_slots(
                maker.zeroed(maker.slot_stride().saturating_mul(len.max(1))),
                maker.fixed,
            ),
        };
        part.typed()
    }

    /// A buffer that holds `value`.
    pub fn from_value(device: &Device, value: &T) -> Self
    where
        T: Pod,
    {
        let bytes = bytemuck::bytes_of(value).into();
        Maker::for_any_use::<T>(device).filled(bytes).typed()
    }

    /// A buffer that holds `header`, and then `elements`, each converted as `pack!` would.
    pub fn from_header<E: Pod + Pack<V>, V: Clone>(
        device: &Device,
        header: &T,
        elements: &[V],
    ) -> Self
    where
        T: Header<E>,
    {
        let bytes = header.pack_elements(elements.iter().cloned());
        Maker::for_any_use::<T>(device).filled(bytes).typed()
    }
}

impl<E: Pod + ShaderLayout> BlockBuffer<[E]> {
    /// A buffer that holds `elements`, each converted as `pack!` would. It is for any use, as one
    /// from [`zeroed`](Self::zeroed) is.
    pub fn from_slice<V: Clone>(device: &Device, elements: &[V]) -> Self
    where
        E: Pack<V>,
    {
        Maker::for_any_use::<[E]>(device)
            .filled(packed::<E, V>(elements))
            .typed()
    }
}

pub(super) fn packed<E: Pod + Pack<V>, V: Clone>(elements: &[V]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of::<E>() * elements.len());
    for element in elements {
        bytes.extend_from_slice(bytemuck::bytes_of(&E::pack(element.clone())));
    }
    bytes
}

/// These make a buffer with the label and the usage that `binding` calls for, and `usage` besides.
impl<T: Pod> BlockBuffer<T> {
    /// A buffer that holds `value`.
    pub fn new<B: Accepts<T>>(
        device: &Device,
        binding: Binding<B>,
        value: &T,
        usage: BufferUsages,
    ) -> Self {
        let bytes = bytemuck::bytes_of(value).into();
        Maker::for_binding::<B, T>(device, binding, usage)
            .filled(bytes)
            .typed()
    }

    /// A buffer that holds `header` and `elements`.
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
        let bytes = header.with_elements(elements);
        Maker::for_binding::<B, T>(device, binding, usage)
            .filled(bytes)
            .typed()
    }

    /// For a `dynamic` field of a set: `values`, each in a [slot](Self::offset_of).
    pub fn dynamic<B: Accepts<T>>(
        device: &Device,
        binding: Binding<B>,
        values: &[T],
        usage: BufferUsages,
    ) -> Self {
        let maker = Maker::for_binding::<B, T>(device, binding, usage);
        let stride = maker.slot_stride() as usize;
        let mut bytes = alloc::vec![0; stride * values.len().max(1)];
        for (room, value) in bytes.chunks_mut(stride).zip(values) {
            room[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
        }
        maker
            .as_slots(maker.filled(bytes), size_of::<T>() as u64)
            .typed()
    }
}
