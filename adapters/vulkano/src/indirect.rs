//! Draws and dispatches whose arguments are in a buffer.

use super::{ComputePipeline, GraphicsPipeline, SetRefs, invalid};
use alloc::{boxed::Box, format};
use spirv_inlay_core::indirect::{Dispatch, Draw, DrawIndexed, DrawMeshTasks};
use spirv_inlay_core::{PushList, SetList};
use vulkano::ValidationError;
use vulkano::buffer::{BufferContents, Subbuffer};
use vulkano::command_buffer::AutoCommandBufferBuilder as Commands;

/// The commands in `bytes` as vulkano's own type, which has no stride: in one run, or else one each.
fn runs<Raw: BufferContents>(
    bytes: &Subbuffer<[u8]>,
    stride: u32,
    is_list: bool,
    is_split: bool,
) -> Result<impl ExactSizeIterator<Item = Subbuffer<[Raw]>>, Box<ValidationError>> {
    let (offset, size, stride) = (bytes.offset(), size_of::<Raw>() as u64, u64::from(stride));
    if !offset.is_multiple_of(4)
        || !stride.is_multiple_of(4)
        || stride < size
        || bytes.size() < stride
    {
        let problem = format!(
            "has {} bytes at byte {offset}, which are no commands with a stride of {stride}",
            bytes.size()
        );
        return Err(invalid("arguments", problem));
    }
    let len = if is_list { bytes.size() / stride } else { 1 };
    let (count, run) = if stride == size && !is_split {
        (1, len * size)
    } else {
        (len, size)
    };
    let starts = (0..count as u32).map(move |index| u64::from(index) * stride);
    Ok(starts.map(move |start| bytes.clone().slice(start..start + run).reinterpret()))
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// [Binds](Self::bind) everything, and dispatches the workgroups of each command in `arguments`.
    ///
    /// # Errors
    ///
    /// When binding or dispatching fails.
    ///
    /// # Safety
    ///
    /// As for [`dispatch`](Self::dispatch), and the counts are within the device's limits.
    pub unsafe fn dispatch_indirect<C: Dispatch + ?Sized, L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        arguments: &Subbuffer<C>,
    ) -> Result<(), Box<ValidationError>> {
        let mut runs = runs(arguments.as_bytes(), C::STRIDE, C::IS_LIST, true)?;
        self.bind(commands, sets, push)?;
        // SAFETY: the caller makes the same promise.
        runs.try_for_each(|run| unsafe { commands.dispatch_indirect(run).map(drop) })
    }
}

macro_rules! draws {
    ($($command:ident: $all:ident $counted:ident;)*) => {
        /// Each draws after [`bind`](Self::bind).
        impl<Sets, Push> GraphicsPipeline<Sets, Push> {$(
            /// Draws each command in `arguments`.
            ///
            /// # Errors
            ///
            /// When vulkano refuses the draw.
            ///
            /// # Safety
            ///
            /// As for vulkano's call of this name.
            pub unsafe fn $all<C: $command + ?Sized, L>(&self, commands: &mut Commands<L>, arguments: &Subbuffer<C>) -> Result<(), Box<ValidationError>> {
                let mut runs = runs(arguments.as_bytes(), C::STRIDE, C::IS_LIST, false)?;
                // SAFETY: the caller makes the same promise.
                runs.try_for_each(|run| unsafe { commands.$all(run).map(drop) })
            }

            /// Draws as many of the first commands as `count` says, which may be a
            /// [member](super::member) of a block.
            ///
            /// # Errors
            ///
            /// When the commands have further members, or vulkano refuses the draw.
            ///
            /// # Safety
            ///
            /// As for vulkano's call of this name.
            pub unsafe fn $counted<C: $command + ?Sized, L>(
                &self,
                commands: &mut Commands<L>,
                arguments: &Subbuffer<C>,
                count: &Subbuffer<u32>,
            ) -> Result<(), Box<ValidationError>> {
                let run = only_run(runs(arguments.as_bytes(), C::STRIDE, C::IS_LIST, false)?)?;
                let most = run.len() as u32;
                // SAFETY: the caller makes the same promise.
                unsafe { commands.$counted(run, count.clone(), most).map(drop) }
            }
        )*}
    };
}

draws! {
    Draw: draw_indirect draw_indirect_count;
    DrawIndexed: draw_indexed_indirect draw_indexed_indirect_count;
    DrawMeshTasks: draw_mesh_tasks_indirect draw_mesh_tasks_indirect_count;
}

fn only_run<Raw>(
    mut runs: impl Iterator<Item = Subbuffer<[Raw]>>,
) -> Result<Subbuffer<[Raw]>, Box<ValidationError>> {
    let problem = "has commands with further members, but with a count vulkano takes no stride: move those to an array of their own";
    (runs.next().filter(|_| runs.next().is_none()))
        .ok_or_else(|| invalid("arguments", problem.into()))
}
