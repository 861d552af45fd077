//! Descriptor writes that take only what their binding declares.

use super::{HeaderBuffer, invalid};
use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;
use spirv_inlay_core::bytemuck::Pod;
use spirv_inlay_core::resource::{
    CombinedImageSampler, InputAttachment, SampledImage, Sampler, StorageImage,
};
use spirv_inlay_core::{Accepts, Binding, Header};
use vulkano::buffer::Subbuffer;
use vulkano::descriptor_set::WriteDescriptorSet;
use vulkano::image::{sampler, view::ImageView};
use vulkano::{DeviceSize, ValidationError};

/// The write that puts `resource` into `binding`, for the descriptor set `binding.set()`.
///
/// ```
/// # use spirv_inlay::vulkano_0_35::write;
/// # use vulkano::{buffer::Subbuffer, descriptor_set::WriteDescriptorSet};
/// # mod cs { spirv_inlay::shader! { ty: "compute", src: "#version 450
/// #     layout(binding = 0) uniform Sim { float speed; } sim;
/// #     layout(binding = 1) buffer Total { float sum; } total;
/// #     void main() { total.sum = sim.speed; }" } }
/// fn fill(sim: Subbuffer<cs::Sim>) -> WriteDescriptorSet {
///     write(cs::bindings::SIM, sim)
/// }
/// ```
///
/// Another block does not compile. Unlike a `Pipeline`, it does not know specialization values, so it
/// cannot compare a buffer with an array that they size.
///
/// # Panics
///
/// With the error of [`try_write`]. That depends on the types alone, so it panics always or never.
#[track_caller]
pub fn write<T>(binding: Binding<T>, resource: impl Resource<T>) -> WriteDescriptorSet {
    match try_write(binding, resource) {
        Ok(write) => write,
        Err(error) => panic!("{error}"),
    }
}

/// Like [`write`](fn@write), with an error in place of the panic.
///
/// # Errors
///
/// When the block ends in an array whose length is not fixed, and `resource` is a `Subbuffer` of
/// only its header. `Buffer::new_sized` and `Buffer::new_unsized` both make such a buffer: use a
/// [`HeaderBuffer`].
pub fn try_write<T>(
    binding: Binding<T>,
    resource: impl Resource<T>,
) -> Result<WriteDescriptorSet, Box<ValidationError>> {
    if let (Some(header), Some(stride)) = (binding.block_size(), binding.element_size())
        && let Some(size) = resource.subbuffer_size()
        && size < (header + stride) as DeviceSize
    {
        let problem = format!(
            "has {size} bytes, but `{}` ends in an array: it takes {header} bytes, and {stride} for each element\n\
             help: use a `HeaderBuffer`, since `Buffer::new_unsized` and `new_sized` make only the header",
            binding.name()
        );
        return Err(invalid("resource", problem));
    }
    Ok(resource.into_write(binding.binding()))
}

/// Like [`write`](fn@write), for a block that is nothing but a runtime array, from a plain slice
/// of its elements. A block that has a header takes a [`HeaderBuffer`], and is an error here in
/// `cargo build`.
pub fn write_elements<H: Header<E>, E: Pod + Accepts<T>, T>(
    binding: Binding<H>,
    elements: Subbuffer<[T]>,
) -> WriteDescriptorSet {
    const {
        assert!(
            size_of::<H>() == 0,
            "the block has members before its array: use a `HeaderBuffer`"
        )
    };
    WriteDescriptorSet::buffer(binding.binding(), elements)
}

/// What can be [written](fn@write) to a `Binding<T>`. Implement it for a buffer type of your own.
#[diagnostic::on_unimplemented(message = "the binding takes `{T}`, and `{Self}` does not hold one")]
pub trait Resource<T> {
    /// The write for the binding with this number.
    fn into_write(self, binding: u32) -> WriteDescriptorSet;

    /// `None` for other types: a buffer of the user's may be without elements on purpose.
    #[doc(hidden)]
    fn subbuffer_size(&self) -> Option<DeviceSize> {
        None
    }
}

impl<T: Accepts<U>, U> Resource<T> for Subbuffer<U> {
    fn into_write(self, binding: u32) -> WriteDescriptorSet {
        WriteDescriptorSet::buffer(binding, self)
    }

    fn subbuffer_size(&self) -> Option<DeviceSize> {
        Some(self.size())
    }
}

impl<B: Accepts<H>, H, T> Resource<B> for HeaderBuffer<H, T> {
    fn into_write(self, binding: u32) -> WriteDescriptorSet {
        WriteDescriptorSet::buffer(binding, self.as_bytes().clone())
    }
}

impl Resource<Sampler> for Arc<sampler::Sampler> {
    fn into_write(self, binding: u32) -> WriteDescriptorSet {
        WriteDescriptorSet::sampler(binding, self)
    }
}

impl Resource<CombinedImageSampler> for (Arc<ImageView>, Arc<sampler::Sampler>) {
    fn into_write(self, binding: u32) -> WriteDescriptorSet {
        WriteDescriptorSet::image_view_sampler(binding, self.0, self.1)
    }
}

macro_rules! images {
    ($($kind:ident),*) => {$(
        impl Resource<$kind> for Arc<ImageView> {
            fn into_write(self, binding: u32) -> WriteDescriptorSet {
                WriteDescriptorSet::image_view(binding, self)
            }
        }
    )*};
}

images!(SampledImage, StorageImage, InputAttachment);
