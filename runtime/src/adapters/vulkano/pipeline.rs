//! vulkano's pipelines, created from a [`Pipeline`].

use super::load;
use super::pushes::{bytes_of, padded_end};
use super::set::{SetRefs, Vulkano, create_layout, shader_stages, with_offsets};
use crate::adapters::pushes::{push_all, pushed_range};
use crate::adapters::sizes::{LeastSizes, block_end};
use crate::checks::pipeline::PipelineKind;
use crate::interface::group_counts;
use crate::{Pipeline, PushList, SetList};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::{format, vec::Vec};
use core::marker::PhantomData;
use vulkano_0_35::command_buffer::AutoCommandBufferBuilder as Commands;
use vulkano_0_35::device::{Device, DeviceOwned};
use vulkano_0_35::pipeline::compute::ComputePipelineCreateInfo;
use vulkano_0_35::pipeline::graphics::color_blend::{
    ColorBlendAttachmentState, ColorBlendState, ColorComponents,
};
use vulkano_0_35::pipeline::graphics::{GraphicsPipelineCreateInfo, subpass::PipelineSubpassType};
use vulkano_0_35::pipeline::layout::{PipelineLayoutCreateInfo, PushConstantRange};
use vulkano_0_35::pipeline::{
    self as vulkano, PipelineBindPoint, PipelineShaderStageCreateInfo, cache::PipelineCache,
};
use vulkano_0_35::{Validated, ValidationError, VulkanError};

/// The layout of a [`Pipeline`], for a pipeline that you create yourself, as for ray tracing.
#[derive(Debug)]
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: Arc<vulkano::PipelineLayout>,
    bind_point: PipelineBindPoint,
    least_sizes: LeastSizes,
    types: PhantomData<fn() -> (Sets, Push)>,
}

impl<Sets: SetList, Push: PushList> PipelineLayout<Sets, Push> {
    /// Creates it, and the layouts of its sets.
    ///
    /// # Errors
    ///
    /// When `device` lacks a feature that a set needs, or the layout is past its limits.
    pub fn new(
        device: Arc<Device>,
        pipeline: &Pipeline<'_, Sets, Push>,
    ) -> Result<Self, Validated<VulkanError>> {
        let sets = pipeline
            .host
            .sets_by_number()
            .map(|set| create_layout(device.clone(), set));
        let declared = (pipeline.program().entries())
            .filter_map(|entry| entry.push_constants())
            .filter(|push| push.0.is_referenced);
        let blocks =
            (Push::TYPES.iter().map(|ty| ty.layout)).chain(declared.map(|push| push.0.block));
        let mut bytes = pushed_range(Push::TYPES);
        bytes.end = (blocks.map(padded_end).fold(bytes.end, u32::max)).next_multiple_of(4);
        let range = PushConstantRange {
            stages: shader_stages(pipeline.program().stages()),
            offset: bytes.start,
            size: bytes.end - bytes.start,
        };
        let info = PipelineLayoutCreateInfo {
            set_layouts: sets.collect::<Result<_, _>>()?,
            push_constant_ranges: Vec::from_iter((range.size > 0).then_some(range)),
            ..Default::default()
        };
        let bind_point = match pipeline.host.kind {
            PipelineKind::Compute => PipelineBindPoint::Compute,
            PipelineKind::Graphics => PipelineBindPoint::Graphics,
            PipelineKind::RayTracing => PipelineBindPoint::RayTracing,
        };
        Ok(Self {
            raw: vulkano::PipelineLayout::new(device, info)?,
            bind_point,
            least_sizes: LeastSizes::of(pipeline, block_end),
            types: PhantomData,
        })
    }

    /// The stages of `pipeline`, specialized and fitted to this layout.
    ///
    /// # Errors
    ///
    /// Those of [`load`](super::load).
    pub fn stages(
        &self,
        pipeline: &Pipeline<'_, Sets, Push>,
    ) -> Result<Vec<PipelineShaderStageCreateInfo>, Validated<VulkanError>> {
        let entries = pipeline.program().entries();
        let loaded = entries.map(|entry| load(self.raw.device().clone(), entry));
        loaded
            .map(|entry| Ok(PipelineShaderStageCreateInfo::new(entry?)))
            .collect()
    }

    /// Binds every set, and pushes every block.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its specialized array, or two push blocks give a shared member
    /// different values, and those of vulkano's commands.
    pub fn bind<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Box<ValidationError>> {
        self.least_sizes.check::<Sets, Vulkano, _, _>(sets)?;
        // In order, because binding a set can disturb those with higher numbers.
        let mut bound = Vec::new();
        Sets::each::<Vulkano>(sets, |set| bound.push((set.number, with_offsets(set))));
        bound.sort_by_key(|(number, _)| *number);
        for (number, set) in bound {
            commands.bind_descriptor_sets(self.bind_point, self.raw.clone(), number, set?)?;
        }
        // vulkano pushes whole values only, and no type is just these bytes.
        let mut words = Vec::new();
        push_all(push, |start, bytes| {
            words.extend(
                (start..)
                    .step_by(4)
                    .zip(bytes.as_chunks::<4>().0.iter().copied()),
            )
        })?;
        for range in self.raw.push_constant_ranges() {
            let padding = pushed_range(Push::TYPES).end..bytes_of(range).end;
            words.extend(padding.step_by(4).map(|offset| (offset, [0; 4])));
        }
        for (offset, word) in words {
            commands.push_constants(self.raw.clone(), offset, word)?;
        }
        Ok(())
    }

    /// The pipeline layout.
    pub const fn raw(&self) -> &Arc<vulkano::PipelineLayout> {
        &self.raw
    }
}

/// A compute pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct ComputePipeline<Sets = (), Push = ()> {
    raw: Arc<vulkano::ComputePipeline>,
    layout: PipelineLayout<Sets, Push>,
    workgroup_size: [u32; 3],
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// Creates it, with its module and its layouts.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, or `device` lacks a feature.
    pub fn new(
        device: Arc<Device>,
        cache: Option<Arc<PipelineCache>>,
        pipeline: &Pipeline<'_, Sets, Push>,
    ) -> Result<Self, Validated<VulkanError>> {
        pipeline.require(PipelineKind::Compute)?;
        let layout = PipelineLayout::new(device.clone(), pipeline)?;
        let info = ComputePipelineCreateInfo::stage_layout(
            layout.stages(pipeline)?.remove(0),
            layout.raw.clone(),
        );
        let raw = vulkano::ComputePipeline::new(device, cache, info)?;
        Ok(Self {
            raw,
            layout,
            workgroup_size: pipeline.workgroup_size(),
        })
    }

    /// Binds the pipeline and every set, and pushes every block.
    ///
    /// # Errors
    ///
    /// Those of [`PipelineLayout::bind`].
    pub fn bind<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Box<ValidationError>> {
        self.layout.bind(
            commands.bind_pipeline_compute(self.raw.clone())?,
            sets,
            push,
        )
    }

    /// [Binds](Self::bind) everything, and dispatches enough workgroups for `invocations`. That rounds
    /// up to whole workgroups, so the shader must ignore the invocations past the end.
    ///
    /// # Errors
    ///
    /// Those of [`PipelineLayout::bind`] and of vulkano's `dispatch`.
    ///
    /// # Safety
    ///
    /// That of vulkano's `dispatch`: the shader stays inside its buffers, and has no data race.
    pub unsafe fn dispatch<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Box<ValidationError>> {
        self.bind(commands, sets, push)?;
        // SAFETY: the caller makes the same promise.
        unsafe {
            commands
                .dispatch(group_counts(self.workgroup_size, invocations))
                .map(drop)
        }
    }

    /// The pipeline.
    pub const fn raw(&self) -> &Arc<vulkano::ComputePipeline> {
        &self.raw
    }
}

/// A graphics pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct GraphicsPipeline<Sets = (), Push = ()> {
    raw: Arc<vulkano::GraphicsPipeline>,
    layout: PipelineLayout<Sets, Push>,
}

impl<Sets: SetList, Push: PushList> GraphicsPipeline<Sets, Push> {
    /// Creates it, with its modules and its layouts. `finish` gets the create info with the stages,
    /// the layout, the vertex input and unblended targets filled in, and sets the rest.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind or the subpass does not fit its targets, and those of
    /// vulkano's `GraphicsPipeline::new`.
    pub fn new(
        device: Arc<Device>,
        cache: Option<Arc<PipelineCache>>,
        pipeline: &Pipeline<'_, Sets, Push>,
        finish: impl FnOnce(&mut GraphicsPipelineCreateInfo),
    ) -> Result<Self, Validated<VulkanError>> {
        pipeline.require(PipelineKind::Graphics)?;
        let layout = PipelineLayout::new(device.clone(), pipeline)?;
        let unblended = pipeline
            .targets()
            .iter()
            .map(|target| ColorBlendAttachmentState {
                color_write_mask: target
                    .scalar()
                    .map_or(ColorComponents::empty(), |_| ColorComponents::all()),
                ..Default::default()
            });
        let blend = ColorBlendState {
            attachments: unblended.collect(),
            ..Default::default()
        };
        let mut info = GraphicsPipelineCreateInfo {
            stages: layout.stages(pipeline)?.into(),
            vertex_input_state: pipeline.vertex_input().map(Into::into),
            color_blend_state: Some(blend).filter(|blend| !blend.attachments.is_empty()),
            ..GraphicsPipelineCreateInfo::layout(layout.raw.clone())
        };
        finish(&mut info);
        let formats = match &info.subpass {
            Some(PipelineSubpassType::BeginRendering(rendering)) => {
                rendering.color_attachment_formats.clone()
            }
            Some(PipelineSubpassType::BeginRenderPass(subpass)) => {
                let (attachments, used) = (
                    subpass.render_pass().attachments(),
                    &subpass.subpass_desc().color_attachments,
                );
                used.iter()
                    .map(|own| Some(attachments[own.as_ref()?.attachment as usize].format))
                    .collect()
            }
            None => Vec::new(),
        };
        pipeline.check_attachments(&Vec::from_iter(
            formats
                .iter()
                .map(|format| Some(format!("{:?}", (*format)?))),
        ))?;
        // Without `independent_blend` all must agree, also where there is no attachment.
        if let Some(states) = info
            .color_blend_state
            .as_mut()
            .map(|it| &mut it.attachments)
            && let Some((first, _)) = states
                .iter()
                .cloned()
                .zip(&formats)
                .find(|(_, format)| format.is_some())
        {
            for (state, _) in states
                .iter_mut()
                .zip(&formats)
                .filter(|(_, format)| format.is_none())
            {
                *state = first.clone();
            }
        }
        Ok(Self {
            raw: vulkano::GraphicsPipeline::new(device, cache, info)?,
            layout,
        })
    }

    /// Binds the pipeline and every set, and pushes every block.
    ///
    /// # Errors
    ///
    /// Those of [`PipelineLayout::bind`].
    pub fn bind<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Box<ValidationError>> {
        self.layout.bind(
            commands.bind_pipeline_graphics(self.raw.clone())?,
            sets,
            push,
        )
    }

    /// The pipeline.
    pub const fn raw(&self) -> &Arc<vulkano::GraphicsPipeline> {
        &self.raw
    }
}
