//! vulkano's pipelines, created from a [`Pipeline`].

use super::pushes::{self, bytes_of};
use super::set::{Set, SetRefs, Vulkano, create_layout, shader_stages, with_offsets};
use super::{VertexElements, load, refused};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;
use spirv_inlay_core::adapter::{
    PipelineKind, SetBinder, VertexSlots, group_counts, padded_push_end, pushed_range,
};
use spirv_inlay_core::{HasSet, Pipeline, PushList, SetList};
use vulkano::command_buffer::AutoCommandBufferBuilder as Commands;
use vulkano::device::{Device, DeviceOwned};
use vulkano::pipeline::compute::ComputePipelineCreateInfo;
use vulkano::pipeline::graphics::color_blend::{
    ColorBlendAttachmentState, ColorBlendState, ColorComponents,
};
use vulkano::pipeline::graphics::{GraphicsPipelineCreateInfo, subpass::PipelineSubpassType};
use vulkano::pipeline::layout::{PipelineLayoutCreateInfo, PushConstantRange};
use vulkano::pipeline::{
    self as raw, PipelineBindPoint, PipelineShaderStageCreateInfo, cache::PipelineCache,
};
use vulkano::{Validated, ValidationError, VulkanError};

/// The layout of a [`Pipeline`], for a pipeline that you create yourself, as for ray tracing.
#[derive(Debug)]
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: Arc<raw::PipelineLayout>,
    bind_point: PipelineBindPoint,
    binder: SetBinder<Sets>,
    pushes: PhantomData<fn() -> Push>,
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
        let sets = (pipeline.set_layouts()).map(|set| create_layout(device.clone(), &set));
        let blocks = (pipeline.program().entries()).filter_map(|entry| entry.push_constants());
        let ends = blocks.filter(|it| it.is_used()).map(|it| it.padded_end());
        let mut bytes = pushed_range::<Push>();
        bytes.end = ends.fold(bytes.end.max(padded_push_end::<Push>()), u32::max);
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
        let bind_point = match pipeline.kind() {
            PipelineKind::Compute => PipelineBindPoint::Compute,
            PipelineKind::Graphics => PipelineBindPoint::Graphics,
            PipelineKind::RayTracing => PipelineBindPoint::RayTracing,
        };
        Ok(Self {
            raw: raw::PipelineLayout::new(device, info)?,
            bind_point,
            binder: SetBinder::new(pipeline, |entry, binding| entry.block_end(binding)),
            pushes: PhantomData,
        })
    }

    /// The stages of `pipeline`, specialized and fitted to this layout.
    ///
    /// # Errors
    ///
    /// When a stage cannot be [loaded](super::load).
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
    /// different values, or vulkano refuses a command.
    pub fn bind<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Box<ValidationError>> {
        // In order, because binding a set can disturb those with higher numbers.
        let mut bound = Vec::new();
        let listed = self.binder.bind::<Vulkano, _>(sets, |set| {
            bound.push((set.number(), with_offsets(set)));
            Ok(())
        });
        listed.map_err(refused)?;
        bound.sort_by_key(|(number, _)| *number);
        for (number, set) in bound {
            commands.bind_descriptor_sets(self.bind_point, self.raw.clone(), number, set?)?;
        }
        let ranges = self.raw.push_constant_ranges().iter();
        let padding =
            ranges.flat_map(|it| (pushed_range::<Push>().end..bytes_of(it).end).step_by(4));
        pushes::push(commands, &self.raw, push, padding)
    }

    /// Binds one set. Those of other numbers stay bound.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its specialized array, or vulkano refuses the command.
    pub fn bind_set<S, Place, L>(
        &self,
        commands: &mut Commands<L>,
        set: &Set<S>,
    ) -> Result<(), Box<ValidationError>>
    where
        Sets: HasSet<S, Place>,
    {
        let set = set.as_ref();
        self.binder.check(set).map_err(refused)?;
        let bound = commands.bind_descriptor_sets(
            self.bind_point,
            self.raw.clone(),
            set.number(),
            with_offsets(set)?,
        );
        bound.map(drop)
    }

    /// The pipeline layout.
    pub const fn raw(&self) -> &Arc<raw::PipelineLayout> {
        &self.raw
    }
}

/// A compute pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct ComputePipeline<Sets = (), Push = ()> {
    raw: Arc<raw::ComputePipeline>,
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
        pipeline.require(PipelineKind::Compute).map_err(refused)?;
        let layout = PipelineLayout::new(device.clone(), pipeline)?;
        let info = ComputePipelineCreateInfo::stage_layout(
            layout.stages(pipeline)?.remove(0),
            layout.raw.clone(),
        );
        let raw = raw::ComputePipeline::new(device, cache, info)?;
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
    /// When [its layout](PipelineLayout::bind) refuses the sets or the pushes.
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
    /// When that is more workgroups than the device's limit, or [binding](Self::bind) or dispatching fails.
    ///
    /// # Safety
    ///
    /// The shader stays inside its buffers, and has no data race.
    pub unsafe fn dispatch<L>(
        &self,
        commands: &mut Commands<L>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Box<ValidationError>> {
        let most = self
            .raw
            .device()
            .physical_device()
            .properties()
            .max_compute_work_group_count;
        let help = "dispatch several times";
        let counts = group_counts(self.workgroup_size, invocations, most, help).map_err(refused)?;
        self.bind(commands, sets, push)?;
        // SAFETY: the caller makes the same promise.
        unsafe { commands.dispatch(counts).map(drop) }
    }

    /// Binds one set again, after [`bind`](Self::bind).
    ///
    /// # Errors
    ///
    /// When [its layout](PipelineLayout::bind_set) refuses the set.
    pub fn bind_set<S, Place, L>(
        &self,
        commands: &mut Commands<L>,
        set: &Set<S>,
    ) -> Result<(), Box<ValidationError>>
    where
        Sets: HasSet<S, Place>,
    {
        self.layout.bind_set(commands, set)
    }

    /// The pipeline.
    pub const fn raw(&self) -> &Arc<raw::ComputePipeline> {
        &self.raw
    }
}

/// A graphics pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct GraphicsPipeline<Sets = (), Push = ()> {
    raw: Arc<raw::GraphicsPipeline>,
    slots: VertexSlots,
    layout: PipelineLayout<Sets, Push>,
}

impl<Sets: SetList, Push: PushList> GraphicsPipeline<Sets, Push> {
    /// Creates it, with its modules and its layouts. `finish` gets the create info with the stages,
    /// the layout, the vertex input and unblended targets filled in, and sets the rest.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind or the subpass does not fit its targets, or vulkano
    /// refuses the pipeline.
    pub fn new(
        device: Arc<Device>,
        cache: Option<Arc<PipelineCache>>,
        pipeline: &Pipeline<'_, Sets, Push>,
        finish: impl FnOnce(&mut GraphicsPipelineCreateInfo),
    ) -> Result<Self, Validated<VulkanError>> {
        pipeline.require(PipelineKind::Graphics).map_err(refused)?;
        let layout = PipelineLayout::new(device.clone(), pipeline)?;
        let unblended = (0..pipeline.targets().len()).map(|index| ColorBlendAttachmentState {
            color_write_mask: match pipeline.writes(index) {
                true => ColorComponents::all(),
                false => ColorComponents::empty(),
            },
            ..Default::default()
        });
        let blend = ColorBlendState {
            attachments: unblended.collect(),
            ..Default::default()
        };
        let mut info = GraphicsPipelineCreateInfo {
            stages: layout.stages(pipeline)?.into(),
            vertex_input_state: pipeline.vertex_input().map(|input| input.into()),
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
        pipeline.check_attachments(&formats).map_err(refused)?;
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
            raw: raw::GraphicsPipeline::new(device, cache, info)?,
            slots: VertexSlots::new(pipeline),
            layout,
        })
    }

    /// Binds the pipeline and every set, and pushes every block.
    ///
    /// # Errors
    ///
    /// When [its layout](PipelineLayout::bind) refuses the sets or the pushes.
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

    /// Binds one set again, after [`bind`](Self::bind).
    ///
    /// # Errors
    ///
    /// When [its layout](PipelineLayout::bind_set) refuses the set.
    pub fn bind_set<S, Place, L>(
        &self,
        commands: &mut Commands<L>,
        set: &Set<S>,
    ) -> Result<(), Box<ValidationError>>
    where
        Sets: HasSet<S, Place>,
    {
        self.layout.bind_set(commands, set)
    }

    /// Binds the elements of `buffer`, without its header, as the vertex buffer of their type.
    ///
    /// # Errors
    ///
    /// When the pipeline has no such vertex buffer, or vulkano refuses the command.
    pub fn set_vertices<E: 'static, L>(
        &self,
        commands: &mut Commands<L>,
        buffer: &impl VertexElements<E>,
    ) -> Result<(), Box<ValidationError>> {
        let slot = self.slots.find::<E>().map_err(refused)?;
        commands
            .bind_vertex_buffers(slot, buffer.element_bytes())
            .map(drop)
    }

    /// The pipeline.
    pub const fn raw(&self) -> &Arc<raw::GraphicsPipeline> {
        &self.raw
    }
}
