//! Draws and dispatches whose arguments are in a buffer.

use super::{BufferRange, ComputePipeline, Error, GraphicsPipeline, SetRefs};
use ash::{Device, ext::mesh_shader, vk};
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::indirect::{Dispatch, Draw, DrawIndexed, DrawMeshTasks};
use spirv_inlay_core::{PushList, SetList};

/// How many commands, or counts, `range` holds.
fn len_of(range: &vk::DescriptorBufferInfo, stride: u32, is_list: bool) -> Result<u32, Error> {
    let offset = range.offset;
    if !offset.is_multiple_of(4) || !stride.is_multiple_of(4) || stride == 0 {
        refuse!(
            Mismatch,
            "the commands start at byte {offset} and have a stride of {stride}, but both must be multiples of 4"
        );
    }
    match range.range {
        size if !is_list && size < stride.into() => refuse!(
            Mismatch,
            "the range has {size} bytes, but the command has {stride}"
        ),
        _ if !is_list => Ok(1),
        vk::WHOLE_SIZE => refuse!(
            Mismatch,
            "a whole buffer does not say how many commands it holds\nhelp: use `BufferRange::with_elements`"
        ),
        size => Ok(u32::try_from(size / u64::from(stride)).unwrap_or(u32::MAX)),
    }
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// [Binds](Self::bind) everything, and dispatches the workgroups of each command in `arguments`.
    ///
    /// # Errors
    ///
    /// When the range has no known length or is misaligned, or binding fails.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, all objects are of `device`, and `cmd_dispatch_indirect` is valid there.
    pub unsafe fn dispatch_indirect<C: Dispatch + ?Sized>(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        arguments: &BufferRange<C>,
    ) -> Result<(), Error> {
        let range = arguments.info();
        let len = len_of(range, C::STRIDE, C::IS_LIST)?;
        // SAFETY: the caller makes the same promise.
        unsafe {
            self.bind(device, commands, sets, push)?;
            for index in 0..u64::from(len) {
                device.cmd_dispatch_indirect(
                    commands,
                    range.buffer,
                    range.offset + index * u64::from(C::STRIDE),
                );
            }
        }
        Ok(())
    }
}

macro_rules! draws {
    ($($command:ident, $device:ty: $all:ident $counted:ident => $raw:ident $raw_counted:ident;)*) => {
        /// Each draws after [`bind`](Self::bind), and does not allocate.
        impl<Sets, Push> GraphicsPipeline<Sets, Push> {$(
            /// Draws each command in `arguments`.
            ///
            /// # Errors
            ///
            /// When the range has no known length, or is misaligned.
            ///
            /// # Safety
            ///
            #[doc = concat!("`", stringify!($raw), "` is valid in `commands`. For several commands it needs the feature `multi_draw_indirect`.")]
            pub unsafe fn $all<C: $command + ?Sized>(&self, device: &$device, commands: vk::CommandBuffer, arguments: &BufferRange<C>) -> Result<(), Error> {
                let range = arguments.info();
                let len = len_of(range, C::STRIDE, C::IS_LIST)?;
                // SAFETY: the caller makes the same promise.
                unsafe { device.$raw(commands, range.buffer, range.offset, len, C::STRIDE) };
                Ok(())
            }

            /// Draws as many of the first commands as `count` says, which may be a
            /// [member](BufferRange::member) of a block.
            ///
            /// # Errors
            ///
            /// When the commands have no known length, or a range is misaligned.
            ///
            /// # Safety
            ///
            #[doc = concat!("`", stringify!($raw_counted), "` is valid in `commands`. It needs Vulkan 1.2 and the feature `draw_indirect_count`.")]
            pub unsafe fn $counted<C: $command + ?Sized>(
                &self,
                device: &$device,
                commands: vk::CommandBuffer,
                arguments: &BufferRange<C>,
                count: &BufferRange<u32>,
            ) -> Result<(), Error> {
                let (range, count) = (arguments.info(), count.info());
                let most = len_of(count, 4, false).and(len_of(range, C::STRIDE, C::IS_LIST))?;
                // SAFETY: the caller makes the same promise.
                unsafe { device.$raw_counted(commands, range.buffer, range.offset, count.buffer, count.offset, most, C::STRIDE) };
                Ok(())
            }
        )*}
    };
}

draws! {
    Draw, Device: draw_indirect draw_indirect_count => cmd_draw_indirect cmd_draw_indirect_count;
    DrawIndexed, Device: draw_indexed_indirect draw_indexed_indirect_count
        => cmd_draw_indexed_indirect cmd_draw_indexed_indirect_count;
    DrawMeshTasks, mesh_shader::Device: draw_mesh_tasks_indirect draw_mesh_tasks_indirect_count
        => cmd_draw_mesh_tasks_indirect cmd_draw_mesh_tasks_indirect_count;
}
