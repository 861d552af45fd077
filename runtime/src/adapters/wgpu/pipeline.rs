//! wgpu's pipelines, created from a [`Pipeline`].

use super::features::require_support;
use super::module::prepare;
use super::set::{SetRefs, Wgpu, create_layout, require_same_access};
use super::strictness::{reporting, require_same_interpolation};
use super::wgpu::{self, Device};
use super::{Encoder, Error, Layout, VertexBuffers};
use crate::adapters::error::refuse;
use crate::adapters::pushes::{push_all, pushed_range};
use crate::checks::pipeline::PipelineKind;
use crate::interface::group_counts;
use crate::{EntryPoint, Pipeline, PushList, SetList, Stage};
use alloc::{format, vec::Vec};
use core::marker::PhantomData;

/// The layout of a [`Pipeline`], for a pipeline that you create yourself. Bind each
/// [`Set::raw`](super::Set::raw) at its struct's [`SET`](crate::ShaderSet::SET).
#[derive(Debug)]
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: wgpu::PipelineLayout,
    /// False if no stage uses its push block. The device may then lack the feature.
    has_immediates: bool,
    types: PhantomData<fn() -> (Sets, Push)>,
}

impl<Sets: SetList, Push: PushList> PipelineLayout<Sets, Push> {
    /// Creates it, and the layouts of its sets.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, or `device` lacks one of the
    /// [required features](super::required_features) or the room for the immediates.
    pub fn new(device: &Device, pipeline: &Pipeline<'_, Sets, Push>) -> Result<Self, Error> {
        let program = pipeline.program();
        let has_immediates = program
            .entries()
            .any(|entry| entry.push_constants().is_some());
        let immediate_size = match has_immediates {
            true => Layout::new(program)
                .immediates_from_zero()
                .immediate_size()?
                .max(pushed_range(Push::TYPES).end),
            false => 0,
        };
        require_support(device, program.entries(), immediate_size)?;
        for set in Sets::SETS {
            program
                .entries()
                .try_for_each(|entry| require_same_access(set, entry))?;
        }
        let groups = (pipeline.host.sets_by_number())
            .map(|set| set.map(|set| create_layout(device, set)).transpose());
        let groups: Vec<Option<wgpu::BindGroupLayout>> = groups.collect::<Result<_, _>>()?;
        let raw = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: program.entries().last().map(|entry| entry.source_name()),
            bind_group_layouts: &Vec::from_iter(groups.iter().map(Option::as_ref)),
            immediate_size,
        });
        Ok(Self {
            raw,
            has_immediates,
            types: PhantomData,
        })
    }

    /// The pipeline layout.
    pub const fn raw(&self) -> &wgpu::PipelineLayout {
        &self.raw
    }

    fn push(&self, push: &Push, mut set_immediates: impl FnMut(u32, &[u8])) -> Result<(), Error> {
        if self.has_immediates {
            // The modules have members there, so that no backend moves the block.
            const ZEROS: [u8; 256] = [0; 256];
            let start = pushed_range(Push::TYPES).start as usize;
            for at in (0..start).step_by(ZEROS.len()) {
                set_immediates(at as u32, &ZEROS[..ZEROS.len().min(start - at)]);
            }
            push_all(push, set_immediates)
        } else {
            Ok(())
        }
    }
}

/// A compute pipeline that takes exactly these sets and pushes.
#[derive(Debug)]
pub struct ComputePipeline<Sets = (), Push = ()> {
    raw: wgpu::ComputePipeline,
    layout: PipelineLayout<Sets, Push>,
    workgroup_size: [u32; 3],
}

impl<Sets: SetList, Push: PushList> ComputePipeline<Sets, Push> {
    /// Creates it, with its module and its layouts.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind, and those of [`PipelineLayout::new`] and [`shader_module`](super::shader_module).
    pub fn new(device: &Device, pipeline: &Pipeline<'_, Sets, Push>) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Compute)?;
        let (layout, entry) = (
            PipelineLayout::new(device, pipeline)?,
            pipeline.program().entries[0],
        );
        let (module, _) = prepare(entry, true)?;
        let raw = reporting(device, entry.source_name(), || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry.source_name()),
                layout: Some(&layout.raw),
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
        })
    }

    /// Sets the pipeline, every bind group and the immediates. It does not allocate.
    ///
    /// # Errors
    ///
    /// When two push blocks share a member, and give it different values.
    pub fn bind(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Error> {
        pass.set_pipeline(&self.raw);
        Sets::each::<Wgpu>(sets, |set| {
            pass.set_bind_group(set.number, &set.raw, set.offsets())
        });
        self.layout
            .push(push, |offset, bytes| pass.set_immediates(offset, bytes))
    }

    /// [Binds](Self::bind) everything, and dispatches enough workgroups for `invocations`. That rounds
    /// up to whole workgroups, so the shader must ignore the invocations past the end.
    ///
    /// # Errors
    ///
    /// Those of [`bind`](Self::bind).
    pub fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Error> {
        self.bind(pass, sets, push)?;
        let [x, y, z] = group_counts(self.workgroup_size, invocations);
        pass.dispatch_workgroups(x, y, z);
        Ok(())
    }

    /// Submits a pass that has only this [dispatch](Self::dispatch), and does not wait for it.
    ///
    /// # Errors
    ///
    /// Those of [`bind`](Self::bind).
    pub fn submit(
        &self,
        device: &Device,
        queue: &wgpu::Queue,
        sets: SetRefs<'_, Sets>,
        push: &Push,
        invocations: [u32; 3],
    ) -> Result<(), Error> {
        let mut encoder = device.create_command_encoder(&Default::default());
        self.dispatch(
            &mut encoder.begin_compute_pass(&Default::default()),
            sets,
            push,
            invocations,
        )?;
        queue.submit([encoder.finish()]);
        Ok(())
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
}

impl<Sets: SetList, Push: PushList> GraphicsPipeline<Sets, Push> {
    /// Creates it, with its modules and its layouts. `targets` has an item for each
    /// [`Target`](crate::Target) of the pipeline, which is `None` for an unused one.
    ///
    /// `finish` gets the descriptor with the stages, the layout and the vertex buffers
    /// filled in, and sets the rest, such as `primitive` and `depth_stencil`.
    ///
    /// # Errors
    ///
    /// When `pipeline` is of another kind or `targets` do not fit it, and those of
    /// [`PipelineLayout::new`], [`shader_module`](super::shader_module) and [`VertexBuffers::new`].
    pub fn new(
        device: &Device,
        pipeline: &Pipeline<'_, Sets, Push>,
        targets: &[Option<wgpu::ColorTargetState>],
        finish: impl FnOnce(&mut wgpu::RenderPipelineDescriptor<'_>),
    ) -> Result<Self, Error> {
        pipeline.require(PipelineKind::Graphics)?;
        let formats = targets
            .iter()
            .map(|target| Some(format!("{:?}", target.as_ref()?.format)));
        pipeline.check_attachments(&Vec::from_iter(formats))?;
        let is_wgpus =
            |entry: &EntryPoint<'_>| matches!(entry.stage(), Stage::Vertex | Stage::Fragment);
        let other = pipeline.program().entries().find(|entry| !is_wgpus(entry));
        let (Some(vertex), Some(input), None) = (
            pipeline.entry(Stage::Vertex),
            pipeline.vertex_input(),
            other,
        ) else {
            let stage = other.map_or(Stage::Other, |entry| entry.stage());
            refuse!(
                Unsupported,
                "the pipeline has a {stage} stage, but wgpu translates SPIR-V only for vertex and fragment stages"
            );
        };
        let (layout, buffers) = (
            PipelineLayout::new(device, pipeline)?,
            VertexBuffers::new(input)?,
        );
        let fragment = pipeline.entry(Stage::Fragment);
        let source = fragment.unwrap_or(vertex).source_name();
        let (first, writer) = prepare(vertex, true)?;
        let (second, reader) = fragment
            .map(|entry| prepare(entry, true))
            .transpose()?
            .unzip();
        if let (Some(writer), Some(fragment), Some(Some(reader))) = (&writer, fragment, &reader) {
            require_same_interpolation((vertex, writer), (fragment, reader))?;
        }
        let (module, fragment_module) = reporting(device, source, || {
            (
                device.create_shader_module(first),
                second.map(|second| device.create_shader_module(second)),
            )
        })?;
        let mut targets = Vec::from(targets);
        for (state, _) in targets
            .iter_mut()
            .zip(pipeline.targets())
            .filter(|(_, target)| target.scalar().is_none())
        {
            state
                .iter_mut()
                .for_each(|state| state.write_mask = wgpu::ColorWrites::empty());
        }
        let mut descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(source),
            layout: Some(&layout.raw),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(vertex.name()),
                compilation_options: Default::default(),
                buffers: &buffers.layouts(),
            },
            fragment: fragment
                .zip(fragment_module.as_ref())
                .map(|(entry, module)| wgpu::FragmentState {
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
        let raw = reporting(device, source, || {
            device.create_render_pipeline(&descriptor)
        })?;
        Ok(Self { raw, layout })
    }

    /// Sets the pipeline, every bind group and the immediates, in a pass or a bundle. It does not
    /// allocate.
    ///
    /// # Errors
    ///
    /// When two push blocks share a member, and give it different values.
    pub fn bind(
        &self,
        pass: &mut impl Encoder,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Error> {
        pass.pipeline(&self.raw);
        Sets::each::<Wgpu>(sets, |set| {
            pass.bind_group(set.number, &set.raw, set.offsets())
        });
        self.layout
            .push(push, |offset, bytes| pass.immediates(offset, bytes))
    }

    /// The pipeline.
    pub const fn raw(&self) -> &wgpu::RenderPipeline {
        &self.raw
    }
}
