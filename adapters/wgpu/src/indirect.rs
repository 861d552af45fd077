//! Draws and dispatches whose arguments are in a buffer.

use super::buffer::Part;
use super::{BlockBuffer, ComputePipeline, Error, GraphicsPipeline, SetRefs};
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::indirect::{Dispatch, Draw, DrawIndexed, DrawMeshTasks};
use spirv_inlay_core::{PushList, SetList};
use wgpu::{BufferUsages, ComputePass, Features, RenderPass};

/// The offset of each command or count.
fn offsets(
    part: &Part,
    stride: u32,
    is_list: bool,
) -> Result<impl ExactSizeIterator<Item = u64>, Error> {
    part.require(BufferUsages::INDIRECT, "read by an indirect command")?;
    let (first, stride) = (part.offset, u64::from(stride));
    if !first.is_multiple_of(4) || !stride.is_multiple_of(4) || stride == 0 {
        refuse!(
            Mismatch,
            "the commands start at byte {first} and have a stride of {stride}, but both must be multiples of 4"
        );
    }
    let count = if is_list { part.len / stride } else { 1 };
    Ok((0..count as u32).map(move |index| first + u64::from(index) * stride))
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// [Binds](Self::bind) everything, and dispatches the workgroups of each command in `commands`.
    ///
    /// # Errors
    ///
    /// When the buffer lacks `BufferUsages::INDIRECT`, or binding fails.
    pub fn dispatch_indirect<C: Dispatch + ?Sized>(
        &self,
        pass: &mut ComputePass<'_>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        commands: &BlockBuffer<C>,
    ) -> Result<(), Error> {
        let offsets = offsets(&commands.part, C::STRIDE, C::IS_LIST)?;
        self.bind(pass, sets, push)?;
        offsets.for_each(|offset| pass.dispatch_workgroups_indirect(commands, offset));
        Ok(())
    }
}

macro_rules! draws {
    ($($command:ident, $size:literal bytes: $all:ident $counted:ident => $multi:ident $multi_counted:ident;)*) => {
        /// Each draws after [`bind`](Self::bind), and does not allocate. A command's first instance
        /// must be 0 unless the device has `Features::INDIRECT_FIRST_INSTANCE`.
        impl<Sets, Push> GraphicsPipeline<Sets, Push> {$(
            /// Draws each command in `commands`.
            ///
            /// # Errors
            ///
            /// When the buffer lacks `BufferUsages::INDIRECT`.
            pub fn $all<C: $command + ?Sized>(&self, pass: &mut RenderPass<'_>, commands: &BlockBuffer<C>) -> Result<(), Error> {
                let offsets = offsets(&commands.part, C::STRIDE, C::IS_LIST)?;
                // wgpu takes no stride.
                match C::STRIDE {
                    $size if offsets.len() > 0 => pass.$multi(commands, commands.offset(), offsets.len() as u32),
                    _ => offsets.for_each(|offset| pass.$multi(commands, offset, 1)),
                }
                Ok(())
            }

            /// Draws as many of the first commands as `count` says, which may be a
            /// [member](BlockBuffer::member) of a block.
            ///
            /// # Errors
            ///
            /// When a buffer lacks `BufferUsages::INDIRECT`, the device lacks
            /// `Features::MULTI_DRAW_INDIRECT_COUNT`, or the commands have further members.
            pub fn $counted<C: $command + ?Sized>(&self, pass: &mut RenderPass<'_>, commands: &BlockBuffer<C>, count: &BlockBuffer<u32>) -> Result<(), Error> {
                let most = self.most_counted(offsets(&commands.part, C::STRIDE, C::IS_LIST)?.len(), C::STRIDE, $size, &count.part)?;
                pass.$multi_counted(commands, commands.offset(), count, count.offset(), most);
                Ok(())
            }
        )*}
    };
}

draws! {
    Draw, 16 bytes: draw_indirect draw_indirect_count => multi_draw_indirect multi_draw_indirect_count;
    DrawIndexed, 20 bytes: draw_indexed_indirect draw_indexed_indirect_count
        => multi_draw_indexed_indirect multi_draw_indexed_indirect_count;
    DrawMeshTasks, 12 bytes: draw_mesh_tasks_indirect draw_mesh_tasks_indirect_count
        => multi_draw_mesh_tasks_indirect multi_draw_mesh_tasks_indirect_count;
}

impl<Sets, Push> GraphicsPipeline<Sets, Push> {
    /// `len`, if wgpu can draw so many commands of `size` bytes under `count`.
    fn most_counted(&self, len: usize, stride: u32, size: u32, count: &Part) -> Result<u32, Error> {
        _ = offsets(count, 4, false)?;
        if !self.features.contains(Features::MULTI_DRAW_INDIRECT_COUNT) {
            refuse!(
                Device,
                "a count in a buffer needs a feature\nhelp: request the device with `Features::MULTI_DRAW_INDIRECT_COUNT`"
            );
        }
        if stride != size && len > 1 {
            refuse!(
                Unsupported,
                "the commands have a stride of {stride} bytes, but with a count wgpu takes only {size}\n\
                 help: move the further members to an array of their own"
            );
        }
        Ok(len as u32)
    }
}
