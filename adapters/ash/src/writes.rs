//! Filling a layout: descriptor writes and pushes.

use super::buffer::check_range;
use super::set_layout::type_of;
use super::{BufferRange, Error, Layout};
use ash::{Device, vk};
use spirv_inlay_core::adapter::{push_all, refuse};
use spirv_inlay_core::{Accepts, Binding, DescriptorKind, PushBlock};

impl Layout<'_> {
    /// A write with the set, the number and the type of `binding`, for you to add the descriptors
    /// to. `sets` are the pipeline's, by set number.
    ///
    /// # Errors
    ///
    /// When no stage uses `binding`, it is from another shader, or `sets` lacks its set.
    pub fn write<'w, T>(
        &self,
        sets: &[vk::DescriptorSet],
        binding: Binding<T>,
    ) -> Result<vk::WriteDescriptorSet<'w>, Error> {
        let (name, set) = (binding.name(), binding.set());
        let layout = self.0.binding(binding.erase())?;
        let Some(&target) = sets.get(set as usize) else {
            refuse!(
                Mismatch,
                "`{name}` is in set {set}, but only {} sets are given",
                sets.len()
            );
        };
        Ok(vk::WriteDescriptorSet::default()
            .dst_set(target)
            .dst_binding(layout.number)
            .descriptor_type(type_of(&layout)))
    }

    /// The [write](Self::write) that puts `buffer` into `binding`.
    ///
    /// ```
    /// # use ash::vk;
    /// # use spirv_inlay::ash_0_38::{BufferRange, Layout};
    /// # mod cs { spirv_inlay::shader! { stage: "compute", src: "#version 450
    /// #     layout(binding = 0) uniform Sim { float speed; } sim;
    /// #     layout(binding = 1) buffer Total { float sum; } total;
    /// #     void main() { total.sum = sim.speed; }" } }
    /// # let (layout, sets, buffer) = (Layout::new(&cs::entry::MAIN), [vk::DescriptorSet::null()], vk::Buffer::null());
    /// let sim = BufferRange::<cs::Sim>::whole(buffer);
    /// layout.write_buffer(&sets, cs::bindings::SIM, &sim)?;
    /// # Ok::<(), spirv_inlay::ash_0_38::Error>(())
    /// ```
    ///
    /// Another block does not compile.
    ///
    /// # Errors
    ///
    /// When there is no such [write](Self::write), the range is empty or shorter than its block, or it is
    /// a whole buffer with a dynamic offset.
    pub fn write_buffer<'w, T: Accepts<U>, U>(
        &self,
        sets: &[vk::DescriptorSet],
        binding: Binding<T>,
        buffer: &'w BufferRange<U>,
    ) -> Result<vk::WriteDescriptorSet<'w>, Error> {
        self.write_buffers(sets, binding, core::slice::from_ref(buffer))
    }

    /// Like [`write_buffer`](Self::write_buffer), for an array of buffers.
    ///
    /// # Errors
    ///
    /// When [`write_buffer`](Self::write_buffer) would refuse one of them.
    pub fn write_buffers<'w, T: Accepts<U>, U>(
        &self,
        sets: &[vk::DescriptorSet],
        binding: Binding<T>,
        buffers: &'w [BufferRange<U>],
    ) -> Result<vk::WriteDescriptorSet<'w>, Error> {
        if !matches!(
            binding.kind(),
            DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer
        ) {
            refuse!(
                Mismatch,
                "`{}` takes no buffer: its kind is {}",
                binding.name(),
                binding.kind().name()
            );
        }
        let (write, layout) = (self.write(sets, binding)?, self.0.binding(binding.erase())?);
        for buffer in buffers {
            check_range(&layout, buffer.info().range)?;
        }
        Ok(write.buffer_info(BufferRange::infos(buffers)))
    }

    /// Pushes `block`, in as many pieces as it takes to name the right stages for each byte.
    ///
    /// # Errors
    ///
    /// When the program has push constants, and `block` was generated for other members, or
    /// `matches` only such blocks. Nothing is recorded then.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and `layout` was made with the
    /// [`push_constant_ranges`](Self::push_constant_ranges), both by `device`.
    pub unsafe fn cmd_push_constants<P: PushBlock>(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        layout: vk::PipelineLayout,
        block: &P,
    ) -> Result<(), Error> {
        self.0.check_push::<P>()?;
        push_all(block, |start, bytes| {
            for push in self.0.program().pushes(start..start + bytes.len() as u32) {
                let piece = &bytes[(push.offset() - start) as usize..][..push.size() as usize];
                // SAFETY: `pushes` names exactly the stages whose ranges hold the piece, and the
                // caller vouches for the handles.
                unsafe {
                    device.cmd_push_constants(
                        commands,
                        layout,
                        push.stages().into(),
                        push.offset(),
                        piece,
                    )
                };
            }
        })
    }
}
