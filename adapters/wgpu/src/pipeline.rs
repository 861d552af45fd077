//! wgpu's pipelines, created from a [`Pipeline`].

use super::module::prepare;
use super::pipeline_layout::label;
use super::set::SetRefs;
use super::strictness::{awaiting, catching, reporting, require_same_interpolation};
use super::{BlockBuffer, Encoder, Error, PipelineLayout, Set, VertexBuffers};
use alloc::vec::Vec;
use spirv_inlay_core::adapter::{PipelineKind, VertexSlots, group_counts, refuse};
use spirv_inlay_core::{Elements, HasSet, Pipeline, PushList, SetList, Stage};
use wgpu::Device;

/// A compute pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct ComputePipeline<Sets = (), Push = ()> {
    raw: wgpu::ComputePipeline,
    layout: PipelineLayout<Sets, Push>,
    workgroup_size: [u32; 3],
    /// Along one axis.
    most_groups: u32,
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// Creates it, with its module and its layouts.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, or wgpu cannot take its [layout](PipelineLayout::new) or
    /// its [module](super::shader_module).
    pub fn new(device: &Device, pipeline: &Pipeline<'_, Sets, Push>) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Compute)?;
        let layout = PipelineLayout::new(device, pipeline)?;
        let Some(entry) = pipeline.entry(Stage::Compute) else {
            refuse!(Mismatch, "the pipeline has no compute stage");
        };
        let (module, _) = prepare(entry)?;
        let raw = reporting(device, entry.source_name(), || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry.source_name()),
                layout: Some(layout.raw()),
                module: &device.create_shader_module(module),
                entry_point: Some(entry.name()),
                compilation_options: Default::default(),
                cache: None,
            })
        })?;
        Ok(Self {
            raw,
            layout,
            workgroup_size: pipeline.workgroup_size(),
            most_groups: device.limits().max_compute_workgroups_per_dimension,
        })
    }

    /// Like [`new`](Self::new), and waits for the verdict of WebGPU, which `new` leaves to the device's error handler.
    ///
    /// # Errors
    ///
    /// As `new`, and when the browser refuses it.
    pub async fn new_async(
        device: &Device,
        pipeline: &Pipeline<'_, Sets, Push>,
    ) -> Result<Self, Error> {
        awaiting(device, label(pipeline.program()), || {
            Self::new(device, pipeline)
        })
        .await
    }

    /// Sets the pipeline, every bind group and the immediates. It does not allocate.
    ///
    /// # Errors
    ///
    /// When a set [does not fit](PipelineLayout::bind_groups), or two push blocks share a member and give
    /// it different values.
    pub fn bind(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Error> {
        pass.set_pipeline(&self.raw);
        (self.layout).bind_groups(sets, |number, group, offsets| {
            pass.set_bind_group(number, group, offsets)
        })?;
        self.layout
            .push(push, |offset, bytes| pass.set_immediates(offset, bytes))
    }

    /// Sets one bind group again, after [`bind`](Self::bind).
    ///
    /// # Errors
    ///
    /// When the set [does not fit](PipelineLayout::bind_groups).
    pub fn bind_set<S, Place>(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        set: &Set<S>,
    ) -> Result<(), Error>
    where
        Sets: HasSet<S, Place>,
    {
        (self.layout).bind_group(set, |number, group, offsets| {
            pass.set_bind_group(number, group, offsets)
        })
    }

    /// [Binds](Self::bind) everything, and dispatches enough workgroups for `invocations`. That rounds
    /// up to whole workgroups, so the shader must ignore the invocations past the end.
    ///
    /// # Errors
    ///
    /// When that is more workgroups than the device's limit, or [binding](Self::bind) fails.
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Error> {
        let help = "raise the device's `max_compute_workgroups_per_dimension`";
        let [x, y, z] = group_counts(
            self.workgroup_size,
            invocations,
            [self.most_groups; 3],
            help,
        )?;
        self.bind(pass, sets, push)?;
        pass.dispatch_workgroups(x, y, z);
        Ok(())
    }

    /// Submits a pass that has only this [dispatch](Self::dispatch), and does not wait for it.
    ///
    /// # Errors
    ///
    /// When the [dispatch](Self::dispatch) fails, or wgpu refuses the pass.
    pub fn submit(
        &self,
        device: &Device,
        queue: &wgpu::Queue,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Error> {
        let submit = || {
            let mut encoder = device.create_command_encoder(&Default::default());
            self.dispatch(
                &mut encoder.begin_compute_pass(&Default::default()),
                sets,
                push,
                invocations,
            )?;
            queue.submit([encoder.finish()]);
            Ok(())
        };
        catching(device, submit)
            .or_else(|error| refuse!(Mismatch, "wgpu refuses the dispatch: {error}"))?
    }

    /// The pipeline.
    pub const fn raw(&self) -> &wgpu::ComputePipeline {
        &self.raw
    }
}

/// A render pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct GraphicsPipeline<Sets = (), Push = ()> {
    raw: wgpu::RenderPipeline,
    layout: PipelineLayout<Sets, Push>,
    slots: VertexSlots,
    pub(super) features: wgpu::Features,
}

impl<Sets: SetList, Push: PushList> GraphicsPipeline<Sets, Push> {
    /// Creates it, with its modules and its layouts. `targets` has an item for each
    /// [`Target`](spirv_inlay_core::Target) of the pipeline, which is `None` for an unused one.
    ///
    /// `finish` gets the descriptor with the stages, the layout and the vertex buffers
    /// filled in, and sets the rest, such as `primitive` and `depth_stencil`. A mesh pipeline, which
    /// must be WGSL, has its mesh stage there in the place of `vertex`.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind or `targets` do not fit it, or wgpu cannot take its
    /// [layout](PipelineLayout::new), a [module](super::shader_module) or its [vertices](VertexBuffers::new).
    pub fn new(
        device: &Device,
        pipeline: &Pipeline<'_, Sets, Push>,
        targets: &[Option<wgpu::ColorTargetState>],
        finish: impl FnOnce(&mut wgpu::RenderPipelineDescriptor<'_>),
    ) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Graphics)?;
        let formats = targets.iter().map(|target| Some(target.as_ref()?.format));
        pipeline.check_attachments(&Vec::from_iter(formats))?;
        let layout = PipelineLayout::new(device, pipeline)?;
        let buffers = pipeline
            .vertex_input()
            .map(VertexBuffers::new)
            .transpose()?;
        let source = label(pipeline.program());
        let mut stages = Vec::new();
        for entry in pipeline.program().entries() {
            let (descriptor, qualifiers) = prepare(entry)?;
            let module = reporting(device, entry.source_name(), || {
                device.create_shader_module(descriptor)
            })?;
            stages.push((entry, module, qualifiers));
        }
        let stage = |wanted: Stage| stages.iter().find(|(entry, ..)| entry.stage() == wanted);
        let (vertex, fragment) = (stage(Stage::Vertex), stage(Stage::Fragment));
        if let (Some((vertex, _, writer)), Some((fragment, _, reader))) = (vertex, fragment) {
            require_same_interpolation((*vertex, writer), (*fragment, reader))?;
        }
        let Some((first, module, _)) = vertex.or(stage(Stage::Mesh)) else {
            refuse!(Mismatch, "the pipeline has no vertex and no mesh stage");
        };
        let mut targets = Vec::from(targets);
        for (index, state) in targets.iter_mut().enumerate() {
            if let (Some(state), false) = (state, pipeline.writes(index)) {
                state.write_mask = wgpu::ColorWrites::empty();
            }
        }
        let mut descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(source),
            layout: Some(layout.raw()),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(first.name()),
                compilation_options: Default::default(),
                buffers: &buffers
                    .as_ref()
                    .map(VertexBuffers::layouts)
                    .unwrap_or_default(),
            },
            fragment: fragment.map(|(entry, module, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry.name()),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        };
        finish(&mut descriptor);
        let task = stage(Stage::Task).map(|(entry, module, _)| wgpu::TaskState {
            module,
            entry_point: Some(entry.name()),
            compilation_options: Default::default(),
        });
        let raw = reporting(device, source, || match vertex {
            Some(_) => device.create_render_pipeline(&descriptor),
            None => device.create_mesh_pipeline(&for_mesh(descriptor, task)),
        })?;
        Ok(Self {
            raw,
            layout,
            slots: VertexSlots::new(pipeline),
            features: device.features(),
        })
    }

    /// Like [`new`](Self::new), and waits for the verdict of WebGPU, which `new` leaves to the device's error handler.
    ///
    /// # Errors
    ///
    /// As `new`, and when the browser refuses it.
    pub async fn new_async(
        device: &Device,
        pipeline: &Pipeline<'_, Sets, Push>,
        targets: &[Option<wgpu::ColorTargetState>],
        finish: impl FnOnce(&mut wgpu::RenderPipelineDescriptor<'_>),
    ) -> Result<Self, Error> {
        awaiting(device, label(pipeline.program()), || {
            Self::new(device, pipeline, targets, finish)
        })
        .await
    }

    /// Sets the pipeline, every bind group and the immediates, in a pass or a bundle. It does not
    /// allocate.
    ///
    /// # Errors
    ///
    /// When a set [does not fit](PipelineLayout::bind_groups), or two push blocks share a member and give
    /// it different values.
    pub fn bind(
        &self,
        pass: &mut impl Encoder,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Error> {
        pass.pipeline(&self.raw);
        (self.layout).bind_groups(sets, |number, group, offsets| {
            pass.bind_group(number, group, offsets)
        })?;
        self.layout
            .push(push, |offset, bytes| pass.immediates(offset, bytes))
    }

    /// Sets one bind group again, after [`bind`](Self::bind).
    ///
    /// # Errors
    ///
    /// When the set [does not fit](PipelineLayout::bind_groups).
    pub fn bind_set<S, Place>(&self, pass: &mut impl Encoder, set: &Set<S>) -> Result<(), Error>
    where
        Sets: HasSet<S, Place>,
    {
        (self.layout).bind_group(set, |number, group, offsets| {
            pass.bind_group(number, group, offsets)
        })
    }

    /// Sets the elements of `buffer`, without its header, as the vertex buffer of their type.
    ///
    /// # Errors
    ///
    /// When the pipeline has no such vertex buffer, or `buffer` lacks `BufferUsages::VERTEX`, or is an
    /// empty range of another.
    pub fn set_vertices<T: Elements<E> + ?Sized, E: 'static>(
        &self,
        pass: &mut impl Encoder,
        buffer: &BlockBuffer<T>,
    ) -> Result<(), Error> {
        let (slot, start) = (self.slots.find::<E>()?, T::START as u64);
        buffer
            .part
            .require(wgpu::BufferUsages::VERTEX, "a vertex buffer")?;
        if buffer.size() <= start || !(buffer.offset() + start).is_multiple_of(4) {
            let [start, end] = [start, buffer.size()].map(|it| buffer.offset() + it);
            refuse!(
                Mismatch,
                "the vertices are bytes {start} to {end}, but wgpu needs at least one, at a multiple of 4"
            );
        }
        pass.vertices(slot, buffer.slice(start..));
        Ok(())
    }

    /// The pipeline.
    pub const fn raw(&self) -> &wgpu::RenderPipeline {
        &self.raw
    }
}

/// `described` has the mesh stage as its `vertex`.
fn for_mesh<'a>(
    described: wgpu::RenderPipelineDescriptor<'a>,
    task: Option<wgpu::TaskState<'a>>,
) -> wgpu::MeshPipelineDescriptor<'a> {
    wgpu::MeshPipelineDescriptor {
        label: described.label,
        layout: described.layout,
        task,
        mesh: wgpu::MeshState {
            module: described.vertex.module,
            entry_point: described.vertex.entry_point,
            compilation_options: described.vertex.compilation_options,
        },
        primitive: described.primitive,
        depth_stencil: described.depth_stencil,
        multisample: described.multisample,
        fragment: described.fragment,
        multiview: described.multiview_mask,
        cache: described.cache,
    }
}
