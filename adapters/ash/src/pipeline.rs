//! Vulkan pipelines, created from a [`Pipeline`].

use super::set::{Set, SetRefs};
use super::{BufferRange, Error, PipelineLayout, ShaderStage, VertexState, failed};
use alloc::vec::Vec;
use ash::{Device, khr, vk};
use spirv_inlay_core::adapter::{PipelineKind, VertexSlots, group_counts};
use spirv_inlay_core::{Elements, HasSet, Pipeline, PushList, SetList};

/// The workgroups along each axis that every device can dispatch.
const GUARANTEED_GROUPS: u32 = 65_535;

macro_rules! pipelines {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $ty:ty),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<Sets = (), Push = ()> {
            raw: vk::Pipeline,
            layout: PipelineLayout<Sets, Push>,
            $($field: $ty,)*
        }

        impl<Sets: SetList, Push: PushList> $name<Sets, Push> {
            /// Binds the pipeline and every set, and pushes every block. It does not allocate.
            ///
            /// # Errors
            ///
            /// When [its layout](PipelineLayout::bind) refuses the sets or the pushes.
            ///
            /// # Safety
            ///
            /// `commands` is being recorded, and all objects are of `device`.
            pub unsafe fn bind(&self, device: &Device, commands: vk::CommandBuffer, sets: SetRefs<'_, Sets>, push: &Push) -> Result<(), Error> {
                // SAFETY: the caller makes the same promise.
                unsafe {
                    device.cmd_bind_pipeline(commands, self.layout.bind_point, self.raw);
                    self.layout.bind(device, commands, sets, push)
                }
            }

            /// Binds one set again, after [`bind`](Self::bind).
            ///
            /// # Errors
            ///
            /// When [its layout](PipelineLayout::bind_set) refuses the set.
            ///
            /// # Safety
            ///
            /// As for `bind`.
            pub unsafe fn bind_set<S, Place>(&self, device: &Device, commands: vk::CommandBuffer, set: &Set<S>) -> Result<(), Error>
            where
                Sets: HasSet<S, Place>,
            {
                // SAFETY: the caller makes the same promise.
                unsafe { self.layout.bind_set(device, commands, set) }
            }

            /// The pipeline.
            pub const fn raw(&self) -> vk::Pipeline {
                self.raw
            }

            /// Its layout.
            pub const fn layout(&self) -> &PipelineLayout<Sets, Push> {
                &self.layout
            }

            /// Destroys the pipeline and its layouts.
            ///
            /// # Safety
            ///
            /// They are of `device`, and are never used again.
            pub unsafe fn destroy(&self, device: &Device) {
                // SAFETY: the caller's promise is all that Vulkan asks.
                unsafe {
                    device.destroy_pipeline(self.raw, None);
                    self.layout.destroy(device);
                }
            }
        }
    )*};
}

pipelines! {
    /// A compute pipeline that takes exactly these sets and pushes. Dropping it destroys nothing: call
    /// [`destroy`](Self::destroy).
    ///
    /// ```
    /// use ash::vk;
    /// use spirv_inlay::ash_0_38::{BufferRange, ComputePipeline, Error, SetPool};
    /// use spirv_inlay::{Pipeline, Program, ShaderSet};
    ///
    /// mod fill {
    ///     spirv_inlay::shader! { stage: "compute", src: "
    ///         #version 450
    ///         layout(binding = 0) buffer Values { uint items[]; } values;
    ///         layout(push_constant) uniform Push { uint value; };
    ///         void main() { values.items[gl_GlobalInvocationID.x] = value; }
    ///     " }
    /// }
    ///
    /// #[derive(ShaderSet)]
    /// #[inlay(matches = fill::entry::MAIN)]
    /// struct Job { values: BufferRange<[u32]> }
    ///
    /// const FILLING: Pipeline<Job, fill::Push> = Pipeline::compute(Program::link(&[fill::entry::MAIN]));
    ///
    /// /// Destroy both results once `commands` has run.
    /// unsafe fn record(device: &ash::Device, commands: vk::CommandBuffer, buffer: vk::Buffer, len: u32)
    ///     -> Result<(ComputePipeline<Job, fill::Push>, SetPool<Job>), Error>
    /// {
    ///     unsafe {
    ///         let pipeline = ComputePipeline::new(device, vk::PipelineCache::null(), &FILLING)?;
    ///         let mut pool = SetPool::new(device, 1)?;
    ///         let set = pool.create_set(device, &Job { values: BufferRange::whole(buffer) })?;
    ///         pipeline.dispatch(device, commands, &set, &fill::Push { value: 7 }, [len, 1, 1])?;
    ///         Ok((pipeline, pool))
    ///     }
    /// }
    /// # fn main() {}
    /// ```
    ComputePipeline { workgroup_size: [u32; 3], most_groups: [u32; 3] }
    /// A graphics pipeline that takes exactly these sets and pushes. Dropping it destroys nothing: call
    /// [`destroy`](Self::destroy).
    GraphicsPipeline { slots: VertexSlots }
    /// A ray-tracing pipeline that takes exactly these sets and pushes. Dropping it destroys nothing:
    /// call [`destroy`](Self::destroy).
    RayTracingPipeline {}
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// Creates it, with its layouts. `cache` may be null.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, or a Vulkan call fails.
    ///
    /// # Safety
    ///
    /// `device` has the [requirements](super::Requirements) of the shaders and the features of the
    /// [sets](super::SetLayout), and `cache` is of it.
    pub unsafe fn new(
        device: &Device,
        cache: vk::PipelineCache,
        pipeline: &Pipeline<'_, Sets, Push>,
    ) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Compute)?;
        // SAFETY: the stage and the layout are the pipeline's, and the caller vouches for the rest.
        let (raw, layout) = unsafe {
            create(device, pipeline, |stages, layout| {
                let info = vk::ComputePipelineCreateInfo::default()
                    .stage(stages[0])
                    .layout(layout);
                device.create_compute_pipelines(cache, &[info], None)
            })?
        };
        Ok(Self {
            raw,
            layout,
            workgroup_size: pipeline.workgroup_size(),
            most_groups: [GUARANTEED_GROUPS; 3],
        })
    }

    /// Lets [`dispatch`](Self::dispatch) go up to the workgroup counts of these limits, which an
    /// `ash::Device` does not tell. Without them it stops at the 65,535 that Vulkan guarantees.
    #[must_use]
    pub fn with_limits(mut self, limits: &vk::PhysicalDeviceLimits) -> Self {
        self.most_groups = limits.max_compute_work_group_count;
        self
    }

    /// [Binds](Self::bind) everything, and dispatches enough workgroups for `invocations`. That rounds
    /// up to whole workgroups, so the shader must ignore the invocations past the end.
    ///
    /// # Errors
    ///
    /// When that is more workgroups than the [limits](Self::with_limits) allow, or
    /// [binding](Self::bind) fails.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and all objects are of `device`. `cmd_dispatch` is valid there.
    pub unsafe fn dispatch(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Error> {
        let help = "give the pipeline the device's own limits, with `with_limits`";
        let [x, y, z] = group_counts(self.workgroup_size, invocations, self.most_groups, help)?;
        // SAFETY: the caller makes the same promise.
        unsafe {
            self.bind(device, commands, sets, push)?;
            device.cmd_dispatch(commands, x, y, z);
        }
        Ok(())
    }
}

impl<Sets: SetList, Push: PushList> GraphicsPipeline<Sets, Push> {
    /// Creates it, with its layouts. It sets the stages, the layout and the vertex input of `info`.
    /// Without a blend state, each target is written unblended. The rest of `info` is yours.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, the formats of a `PipelineRenderingCreateInfo` do not fit
    /// its targets, or a Vulkan call fails.
    ///
    /// # Safety
    ///
    /// `device` and `cache` are as for a [`ComputePipeline`](ComputePipeline::new), and `info` is valid
    /// but for what is set here. An unused target that has an attachment, or is in a render pass,
    /// needs the feature `independent_blend`, which [`Requirements::enable`](super::Requirements::enable) turns on.
    pub unsafe fn new(
        device: &Device,
        cache: vk::PipelineCache,
        pipeline: &Pipeline<'_, Sets, Push>,
        info: vk::GraphicsPipelineCreateInfo<'_>,
    ) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Graphics)?;
        // SAFETY: the caller vouches for the chain.
        let formats = unsafe { color_formats(&info) };
        if let Some(formats) = &formats {
            pipeline.check_attachments(formats)?;
        }
        let vertices = pipeline.vertex_input().map(VertexState::new);
        let vertices = vertices.as_ref().map(VertexState::create_info);
        let targets = pipeline.targets();
        let writes_any = (0..targets.len()).any(|index| pipeline.writes(index));
        let unblended = (0..targets.len()).map(|index| {
            // Without `independent_blend` all must agree, also where there is no attachment.
            let is_absent = formats.as_ref().is_some_and(|all| all[index].is_none());
            let is_written = pipeline.writes(index) || (is_absent && writes_any);
            let mask = is_written.then_some(vk::ColorComponentFlags::RGBA);
            vk::PipelineColorBlendAttachmentState::default()
                .color_write_mask(mask.unwrap_or_default())
        });
        let unblended: Vec<_> = unblended.collect();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&unblended);
        // SAFETY: all that is set here is the pipeline's own, and the caller vouches for the rest.
        let (raw, layout) = unsafe {
            create(device, pipeline, |stages, layout| {
                let mut info = info.stages(stages).layout(layout);
                if let Some(vertices) = &vertices {
                    info = info.vertex_input_state(vertices);
                }
                if info.p_color_blend_state.is_null() {
                    info = info.color_blend_state(&blend);
                }
                device.create_graphics_pipelines(cache, &[info], None)
            })?
        };
        Ok(Self {
            raw,
            layout,
            slots: VertexSlots::new(pipeline),
        })
    }

    /// Binds the elements of `buffer`, without its header, as the vertex buffer of their type.
    ///
    /// # Errors
    ///
    /// When the pipeline has no such vertex buffer.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and `buffer` is a vertex buffer of `device`.
    pub unsafe fn set_vertices<T: Elements<E> + ?Sized, E: 'static>(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        buffer: &BufferRange<T>,
    ) -> Result<(), Error> {
        let (slot, elements) = (self.slots.find::<E>()?, *buffer.array().info());
        // SAFETY: the caller makes the same promise.
        unsafe {
            device.cmd_bind_vertex_buffers(commands, slot, &[elements.buffer], &[elements.offset])
        };
        Ok(())
    }
}

impl<Sets: SetList, Push: PushList> RayTracingPipeline<Sets, Push> {
    /// Creates it, with its layouts. It sets the stages and the layout of `info`. Its groups are
    /// yours: a shader's index in a group is its position in the list that was linked.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, or a Vulkan call fails.
    ///
    /// # Safety
    ///
    /// `extension` is of `device`, and the rest is as for a [`GraphicsPipeline`](GraphicsPipeline::new).
    pub unsafe fn new(
        device: &Device,
        extension: &khr::ray_tracing_pipeline::Device,
        cache: vk::PipelineCache,
        pipeline: &Pipeline<'_, Sets, Push>,
        info: vk::RayTracingPipelineCreateInfoKHR<'_>,
    ) -> Result<Self, Error> {
        pipeline.require(PipelineKind::RayTracing)?;
        // SAFETY: the stages and the layout are the pipeline's, and the caller vouches for the rest.
        let (raw, layout) = unsafe {
            create(device, pipeline, |stages, layout| {
                extension.create_ray_tracing_pipelines(
                    Default::default(),
                    cache,
                    &[info.stages(stages).layout(layout)],
                    None,
                )
            })?
        };
        Ok(Self { raw, layout })
    }
}

type Created = Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>;

/// Calls `finish` with the stages and the layout. Whatever fails, nothing is leaked.
unsafe fn create<Sets: SetList, Push: PushList>(
    device: &Device,
    pipeline: &Pipeline<'_, Sets, Push>,
    finish: impl FnOnce(&[vk::PipelineShaderStageCreateInfo<'_>], vk::PipelineLayout) -> Created,
) -> Result<(vk::Pipeline, PipelineLayout<Sets, Push>), Error> {
    let shaders: Vec<ShaderStage<'_>> = pipeline
        .program()
        .entries()
        .map(ShaderStage::try_new)
        .collect::<Result<_, _>>()?;
    let mut stages = Vec::new();
    // SAFETY: the modules are what `shader!` embedded, the objects are new, and the callers vouch
    // for the device.
    unsafe {
        let layout = PipelineLayout::new(device, pipeline)?;
        let build = || -> Result<vk::Pipeline, Error> {
            for shader in &shaders {
                let module = device
                    .create_shader_module(&shader.module_info(), None)
                    .map_err(failed)?;
                stages.push(shader.create_info(module));
            }
            Ok(finish(&stages, layout.raw()).map_err(|(_, error)| failed(error))?[0])
        };
        let raw = build();
        for stage in &stages {
            device.destroy_shader_module(stage.module, None);
        }
        Ok((raw.inspect_err(|_| layout.destroy(device))?, layout))
    }
}

/// The color formats, if `info` is for dynamic rendering.
unsafe fn color_formats(
    info: &vk::GraphicsPipelineCreateInfo<'_>,
) -> Option<Vec<Option<vk::Format>>> {
    let mut next = info.p_next.cast::<vk::BaseInStructure<'_>>();
    // SAFETY: the caller vouches for the chain, whose links are as large as their types say.
    unsafe {
        while next.as_ref()?.s_type != vk::StructureType::PIPELINE_RENDERING_CREATE_INFO {
            next = (*next).p_next;
        }
        let rendering = &*next.cast::<vk::PipelineRenderingCreateInfo<'_>>();
        let formats = (0..rendering.color_attachment_count as usize)
            .map(|index| *rendering.p_color_attachment_formats.add(index));
        let present = formats.map(|format| Some(format).filter(|it| *it != vk::Format::UNDEFINED));
        // With a render pass, Vulkan ignores the struct.
        (info.render_pass == vk::RenderPass::null()).then(|| present.collect())
    }
}
