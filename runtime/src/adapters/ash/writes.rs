//! Filling a layout: descriptor writes and pushes.

use super::buffer::check_range;
use super::{BufferRange, Error, Layout};
use crate::adapters::choices::binding_key;
use crate::adapters::error::refuse;
use crate::adapters::pushes::push_words;
use crate::adapters::sizes::block_end;
use crate::types::layout::TypeLayout;
use crate::{Accepts, AnyBinding, Binding, DescriptorKind, PushBlock};
use ash_0_38::{Device, vk};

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
        let (name, set, number) = (binding.name(), binding.set(), binding.binding());
        let Some(merged) = self
            .program
            .set(set)
            .find(|merged| merged.binding() == number)
        else {
            refuse!(
                Mismatch,
                "no stage of the program uses `{name}` (set {set}, binding {number})"
            );
        };
        if !self.declares(binding.erase()) {
            refuse!(
                Mismatch,
                "`{name}` is from another shader: at set {set}, binding {number} the program has `{}`, which differs from it",
                merged.name()
            );
        }
        let Some(&target) = sets.get(set as usize) else {
            refuse!(
                Mismatch,
                "`{name}` is in set {set}, but only {} sets are given",
                sets.len()
            );
        };
        Ok(vk::WriteDescriptorSet::default()
            .dst_set(target)
            .dst_binding(number)
            .descriptor_type(self.describe(&merged)?.descriptor_type))
    }

    /// The [write](Self::write) that puts `buffer` into `binding`.
    ///
    /// ```
    /// # use ash_0_38::vk;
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
    /// Those of [`write`](Self::write). When the range is empty or shorter than its block, or is a whole
    /// buffer with a dynamic offset.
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
    /// Those of [`write_buffer`](Self::write_buffer).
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
        let write = self.write(sets, binding)?;
        let dynamic = [
            vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC,
            vk::DescriptorType::STORAGE_BUFFER_DYNAMIC,
        ];
        let ends = self.program.entries().flat_map(|entry| {
            let own = entry.bindings().filter(|own| {
                own.info.key() == binding.erase().info.key() && own.name() == binding.name()
            });
            own.map(move |own| block_end(entry, own))
        });
        let least = ends.max().unwrap_or(0);
        for buffer in buffers {
            check_range(
                binding.name(),
                buffer.info().range,
                least,
                dynamic.contains(&write.descriptor_type),
            )?;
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
    /// That of `cmd_push_constants`: `commands` is being recorded, and `layout` was made with the
    /// [`push_constant_ranges`](Self::push_constant_ranges), both by `device`.
    pub unsafe fn cmd_push_constants<P: PushBlock>(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        layout: vk::PipelineLayout,
        block: &P,
    ) -> Result<(), Error> {
        self.require_pushed::<P>()?;
        push_words(block, |start, bytes| {
            for push in self.program.pushes(start..start + bytes.len() as u32) {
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
        });
        Ok(())
    }

    fn require_pushed<P: PushBlock>(&self) -> Result<(), Error> {
        let own = [P::RECORD];
        let meanings = if P::MATCHES.is_empty() {
            &own
        } else {
            P::MATCHES
        };
        let mut blocks = (self.program.entries())
            .filter_map(|entry| Some((entry.push_constants()?, entry.source_name())));
        let is_meant = |block: TypeLayout| {
            meanings
                .iter()
                .any(|meant| may_be_same(Some(block), Some(*meant)))
        };
        if let (TypeLayout::Struct(given), Some((first, source))) =
            (meanings[0], blocks.clone().next())
            && !blocks.any(|(push, _)| is_meant(push.0.block))
        {
            refuse!(
                Mismatch,
                "`{}` of {} is not the program's push block: `{}` of {source} has other members",
                given.name,
                given.source,
                first.name()
            );
        }
        Ok(())
    }

    /// A binding of another shader is accepted if a stage declares the same kind and block there.
    fn declares(&self, binding: AnyBinding<'_>) -> bool {
        self.program
            .entries()
            .flat_map(|entry| entry.bindings())
            .any(|own| {
                binding_key(own) == binding_key(binding)
                    && own.kind() == binding.kind()
                    && may_be_same(own.info.block, binding.info.block)
            })
    }
}

/// False only for two generated structs with different members.
fn may_be_same(a: Option<TypeLayout>, b: Option<TypeLayout>) -> bool {
    match (a, b) {
        (Some(TypeLayout::Struct(a)), Some(TypeLayout::Struct(b))) => {
            a.fingerprint == b.fingerprint || a.fingerprint == 0 || b.fingerprint == 0
        }
        _ => true,
    }
}
