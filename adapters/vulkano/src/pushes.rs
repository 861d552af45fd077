//! Push constants, where vulkano's idea of a block's range differs from the shader's.
//!
//! vulkano ignores the stride of a matrix, so its range can be too short. It also counts the whole
//! last stride of an array, and wants those bytes in the layout and pushed.

use super::set::shader_stages;
use super::{invalid, refused};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::{format, vec::Vec};
use core::ops::Range;
use spirv_inlay_core::adapter::{padded_push_end, push_all};
use spirv_inlay_core::{Program, PushBlock, PushList};
use vulkano::ValidationError;
use vulkano::command_buffer::AutoCommandBufferBuilder;
use vulkano::pipeline::layout::{PipelineDescriptorSetLayoutCreateInfo, PushConstantRange};
use vulkano::pipeline::{PipelineLayout, PipelineShaderStageCreateInfo};
use vulkano::shader::ShaderStages;

/// `PipelineDescriptorSetLayoutCreateInfo::from_stages`, with push ranges that hold the whole blocks
/// of `program`. `stages` are that program's, from [`load`](super::load).
///
/// vulkano's own range can be too short: for `{ mat4; mat3; }` it ends at byte 100, and the data at 108.
///
/// ```
/// use spirv_inlay::vulkano_0_35::{layout_info, load};
/// use std::{error::Error, sync::Arc};
/// use vulkano::device::Device;
/// use vulkano::pipeline::{PipelineLayout, PipelineShaderStageCreateInfo};
///
/// mod vs {
///     spirv_inlay::shader! { ty: "vertex", src: "
///         #version 450
///         layout(push_constant) uniform Push { mat4 model; mat3 normal; };
///         void main() { gl_Position = model * vec4(normal[2], 1); }
///     " }
/// }
///
/// fn layout(device: Arc<Device>) -> Result<Arc<PipelineLayout>, Box<dyn Error>> {
///     let stage = PipelineShaderStageCreateInfo::new(load(device.clone(), vs::entry::MAIN)?);
///     let info = layout_info(&vs::entry::MAIN, [&stage]);
///     Ok(PipelineLayout::new(device.clone(), info.into_pipeline_layout_create_info(device)?)?)
/// }
/// ```
pub fn layout_info<'a, 'b>(
    program: impl Into<Program<'a>>,
    stages: impl IntoIterator<Item = &'b PipelineShaderStageCreateInfo>,
) -> PipelineDescriptorSetLayoutCreateInfo {
    let mut info = PipelineDescriptorSetLayoutCreateInfo::from_stages(stages);
    let ours = program.into().push_ranges().map(|range| PushConstantRange {
        stages: shader_stages(range.stages()),
        offset: range.offset(),
        size: range.size(),
    });
    let both: Vec<_> = info.push_constant_ranges.drain(..).chain(ours).collect();
    let all_stages = both.iter().flat_map(|range| range.stages);
    // Vulkan allows each stage in only one range.
    for stage in ShaderStages::from_iter(all_stages) {
        let own = both.iter().filter(|own| own.stages.contains_enum(stage));
        let spanned = (own.map(bytes_of)).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let Range { start, end } = spanned.unwrap_or_default();
        let bytes = start / 4 * 4..end.next_multiple_of(4);
        let ranges = &mut info.push_constant_ranges;
        match ranges.iter_mut().find(|range| bytes_of(range) == bytes) {
            Some(range) => range.stages |= stage.into(),
            None => ranges.push(PushConstantRange {
                stages: stage.into(),
                offset: bytes.start,
                size: bytes.end - bytes.start,
            }),
        }
    }
    info
}

pub(super) fn bytes_of(range: &PushConstantRange) -> Range<u32> {
    range.offset..range.offset + range.size
}

/// Pushes `blocks`, and a word of zeros at each offset of `padding`.
pub(super) fn push<L>(
    commands: &mut AutoCommandBufferBuilder<L>,
    layout: &Arc<PipelineLayout>,
    blocks: &impl PushList,
    padding: impl Iterator<Item = u32>,
) -> Result<(), Box<ValidationError>> {
    // vulkano pushes whole values only, and no type is just these bytes.
    let mut words = Vec::from_iter(padding.map(|offset| (offset, [0; 4])));
    push_all(blocks, |start, bytes| {
        words.extend(
            (start..)
                .step_by(4)
                .zip(bytes.as_chunks::<4>().0.iter().copied()),
        );
    })
    .map_err(refused)?;
    for (offset, word) in words {
        commands.push_constants(layout.clone(), offset, word)?;
    }
    Ok(())
}

/// `push_constants` for a push-constant block, wherever its range starts.
pub trait PushBlockExt {
    /// Pushes the bytes of the block's [range](PushBlock::RANGE), and zeros where `layout` has the
    /// rest of its last array's stride.
    ///
    /// # Errors
    ///
    /// When a byte is in no range of `layout`, which [`layout_info`] prevents, or
    /// vulkano refuses the push.
    fn push_block<P: PushBlock>(
        &mut self,
        layout: Arc<PipelineLayout>,
        block: &P,
    ) -> Result<&mut Self, Box<ValidationError>>;
}

impl<L> PushBlockExt for AutoCommandBufferBuilder<L> {
    fn push_block<P: PushBlock>(
        &mut self,
        layout: Arc<PipelineLayout>,
        block: &P,
    ) -> Result<&mut Self, Box<ValidationError>> {
        let ranges = layout.push_constant_ranges().iter().map(bytes_of);
        let holding = |word: u32| ranges.clone().filter(move |range| range.contains(&word));
        let pushed = P::RANGE.start..P::RANGE.start + block.push_bytes().len() as u32;
        if (pushed.step_by(4)).any(|word| holding(word).next().is_none()) {
            let (bytes, ranges) = (P::RANGE, Vec::from_iter(ranges));
            let problem = format!(
                "has the push ranges {ranges:?}, but `{}` has the bytes {bytes:?}\n\
                 help: if that is the shader's block, make the layout with \
                 `spirv_inlay::vulkano_0_35::layout_info` in place of `from_stages`",
                core::any::type_name::<P>()
            );
            return Err(invalid("layout", problem));
        }

        // A range that starts elsewhere or goes on is another block's, which may have data here.
        let end = padded_push_end::<P>();
        let is_ours = |range: Range<u32>| range.start == P::RANGE.start && range.end <= end;
        let padding = ((P::RANGE.end..end).step_by(4))
            .filter(|word| holding(*word).next().is_some() && holding(*word).all(is_ours));
        push(self, &layout, block, padding).map(|()| self)
    }
}
