//! Filling a layout: descriptor writes and pushes.

use super::HeaderBuffer;
use crate::adapters::pushes::push_words;
use crate::resource::{CombinedImageSampler, InputAttachment, SampledImage, Sampler, StorageImage};
use crate::{Accepts, Binding, Header, PushBlock};
use alloc::boxed::Box;
use alloc::sync::Arc;
use bytemuck::Pod;
use vulkano_0_35::ValidationError;
use vulkano_0_35::buffer::{BufferContents, Subbuffer};
use vulkano_0_35::command_buffer::AutoCommandBufferBuilder;
use vulkano_0_35::descriptor_set::WriteDescriptorSet;
use vulkano_0_35::image::{sampler, view::ImageView};
use vulkano_0_35::pipeline::PipelineLayout;

/// The write that puts `resource` into `binding`, for the descriptor set `binding.set()`.
///
/// ```
/// # use spirv_inlay::vulkano_0_35::write;
/// # use vulkano_0_35::{buffer::Subbuffer, descriptor_set::WriteDescriptorSet};
/// # mod cs { spirv_inlay::shader! { ty: "compute", src: "#version 450
/// #     layout(binding = 0) uniform Sim { float speed; } sim;
/// #     layout(binding = 1) buffer Total { float sum; } total;
/// #     void main() { total.sum = sim.speed; }" } }
/// fn fill(sim: Subbuffer<cs::Sim>) -> WriteDescriptorSet {
///     write(cs::bindings::SIM, sim)
/// }
/// ```
///
/// Another block does not compile.
pub fn write<T>(binding: Binding<T>, resource: impl Resource<T>) -> WriteDescriptorSet {
    resource.into_write(binding.binding())
}

/// Like [`write`](fn@write), for a block that is nothing but a runtime array, from a plain slice
/// of its elements. A block with a header does not build: that takes a [`HeaderBuffer`].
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
}

impl<T: Accepts<U>, U> Resource<T> for Subbuffer<U> {
    fn into_write(self, binding: u32) -> WriteDescriptorSet {
        WriteDescriptorSet::buffer(binding, self)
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

/// `push_constants` for a push-constant block, wherever its range starts.
pub trait PushBlockExt {
    /// Pushes the bytes of the block's [range](PushBlock::RANGE).
    ///
    /// # Errors
    ///
    /// Those of `push_constants`, such as a byte that is in no range of `layout`.
    fn push_block<P: PushBlock + BufferContents>(
        &mut self,
        layout: Arc<PipelineLayout>,
        block: &P,
    ) -> Result<&mut Self, Box<ValidationError>>;
}

impl<L> PushBlockExt for AutoCommandBufferBuilder<L> {
    fn push_block<P: PushBlock + BufferContents>(
        &mut self,
        layout: Arc<PipelineLayout>,
        block: &P,
    ) -> Result<&mut Self, Box<ValidationError>> {
        if P::RANGE == (0..size_of::<P>() as u32) {
            return self.push_constants(layout, 0, *block);
        }
        // vulkano pushes whole values only, and no type is just the range.
        let mut result = Ok(());
        push_words(block, |start, bytes| {
            for (offset, word) in (start..).step_by(4).zip(bytes.as_chunks::<4>().0) {
                if result.is_ok() {
                    result = self.push_constants(layout.clone(), offset, *word).map(drop);
                }
            }
        });
        result.map(|()| self)
    }
}
