use crate::{Device, expect_silence};
use ash::vk;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{Arena, Buffer};
use std::collections::BTreeMap;
use std::ffi::CStr;

/// A set and a binding.
type Slot = (u32, u32);

const STAGE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;

/// One dispatch of a compute shader. Giving a binding several buffers makes it an array.
#[derive(Clone)]
#[must_use]
pub struct Compute<'a> {
    words: &'a [u32],
    entry: &'a CStr,
    constants: Vec<vk::SpecializationMapEntry>,
    constant_data: &'a [u8],
    buffers: BTreeMap<Slot, (vk::DescriptorType, Vec<&'a [u8]>)>,
    push: Option<(u32, &'a [u8])>,
    groups: [u32; 3],
}

/// What the buffers hold after a [`Compute`].
#[derive(Debug, PartialEq, Eq)]
pub struct Output(BTreeMap<Slot, Vec<Vec<u8>>>);

impl Output {
    /// The buffer at this binding, or the first of an array.
    pub fn buffer(&self, set: u32, binding: u32) -> &[u8] {
        &self.buffers(set, binding)[0]
    }

    /// The buffers at this binding.
    pub fn buffers(&self, set: u32, binding: u32) -> &[Vec<u8>] {
        &self.0[&(set, binding)]
    }
}

impl<'a> Compute<'a> {
    /// One workgroup of `main`.
    pub fn new(words: &'a [u32]) -> Self {
        Self {
            words,
            entry: c"main",
            constants: Vec::new(),
            constant_data: &[],
            buffers: BTreeMap::new(),
            push: None,
            groups: [1; 3],
        }
    }

    /// Runs another entry point.
    pub fn entry(self, entry: &'a CStr) -> Self {
        Self { entry, ..self }
    }

    /// Runs this many workgroups.
    pub fn groups(self, groups: [u32; 3]) -> Self {
        Self { groups, ..self }
    }

    /// Sets specialization constants: each has an id, and an offset and a size in `data`.
    pub fn specialization(
        self,
        entries: impl IntoIterator<Item = (u32, u32, usize)>,
        data: &'a [u8],
    ) -> Self {
        let entry = |(constant_id, offset, size)| vk::SpecializationMapEntry {
            constant_id,
            offset,
            size,
        };
        Self {
            constants: entries.into_iter().map(entry).collect(),
            constant_data: data,
            ..self
        }
    }

    /// Pushes `bytes` at `offset`. They are the pipeline's whole range.
    pub fn push(self, offset: u32, bytes: &'a [u8]) -> Self {
        Self {
            push: Some((offset, bytes)),
            ..self
        }
    }

    /// Binds a uniform buffer.
    pub fn uniform(self, set: u32, binding: u32, bytes: &'a [u8]) -> Self {
        self.bind((set, binding), vk::DescriptorType::UNIFORM_BUFFER, bytes)
    }

    /// Binds a storage buffer.
    pub fn storage(self, set: u32, binding: u32, bytes: &'a [u8]) -> Self {
        self.bind((set, binding), vk::DescriptorType::STORAGE_BUFFER, bytes)
    }

    fn bind(mut self, slot: Slot, ty: vk::DescriptorType, bytes: &'a [u8]) -> Self {
        self.buffers
            .entry(slot)
            .or_insert((ty, Vec::new()))
            .1
            .push(bytes);
        self
    }

    /// Runs it, or panics.
    #[track_caller]
    pub fn run(&self, device: &Device) -> Output {
        let output = self.dispatch(device);
        expect_silence(&device.watch.0);
        output.expect("running the shader")
    }

    fn dispatch(&self, on: &Device) -> Result<Output> {
        let (device, arena) = (&on.gpu().device, Arena::new(on.gpu()));
        let set_layouts = self.set_layouts(&arena)?;
        let (layout, pipeline) = self.pipeline(on, &arena, &set_layouts)?;
        let sets = self.sets(&arena, &set_layouts)?;
        let buffers = self.fill(&arena, &sets)?;
        let (compute, [x, y, z]) = (vk::PipelineBindPoint::COMPUTE, self.groups);
        // SAFETY: the objects are alive, and `Device` is not `Sync`. The layer reports a dispatch
        // that does not fit the shader, which stops the test before it is submitted.
        unsafe {
            on.gpu().submit(|commands| {
                device.cmd_bind_pipeline(commands, compute, pipeline);
                if !sets.is_empty() {
                    device.cmd_bind_descriptor_sets(commands, compute, layout, 0, &sets, &[]);
                }
                if let Some((offset, bytes)) = self.push {
                    device.cmd_push_constants(commands, layout, STAGE, offset, bytes);
                }
                device.cmd_dispatch(commands, x, y, z);
                expect_silence(&on.watch.0);
                Ok(())
            })?;
        }
        let read =
            |(slot, buffers): (_, Vec<_>)| (slot, buffers.iter().map(Buffer::read).collect());
        Ok(Output(buffers.into_iter().map(read).collect()))
    }

    fn set_layouts(&self, arena: &Arena<'_>) -> Result<Vec<vk::DescriptorSetLayout>> {
        let count = self.buffers.keys().last().map_or(0, |(set, _)| set + 1);
        let layout = |set| {
            let bindings = self.buffers.range((set, 0)..=(set, u32::MAX));
            let bindings = Vec::from_iter(bindings.map(|((_, binding), (ty, buffers))| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(*binding)
                    .descriptor_type(*ty)
                    .descriptor_count(buffers.len() as u32)
                    .stage_flags(STAGE)
            }));
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: the bindings are distinct, and the layout is new.
            Ok(unsafe { arena.own(arena.gpu.device.create_descriptor_set_layout(&info, None)?) })
        };
        (0..count).map(layout).collect()
    }

    fn pipeline(
        &self,
        on: &Device,
        arena: &Arena<'_>,
        set_layouts: &[vk::DescriptorSetLayout],
    ) -> Result<(vk::PipelineLayout, vk::Pipeline)> {
        let device = &arena.gpu.device;
        let ranges = Vec::from_iter(self.push.map(|(offset, bytes)| vk::PushConstantRange {
            stage_flags: STAGE,
            offset,
            size: bytes.len() as u32,
        }));
        let layout = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(set_layouts)
            .push_constant_ranges(&ranges);
        let module = vk::ShaderModuleCreateInfo::default().code(self.words);
        let constants = vk::SpecializationInfo::default()
            .map_entries(&self.constants)
            .data(self.constant_data);
        // SAFETY: the objects are new. The layer validates the module before the driver compiles it.
        unsafe {
            let layout = arena.own(device.create_pipeline_layout(&layout, None)?);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(STAGE)
                .module(arena.own(device.create_shader_module(&module, None)?))
                .name(self.entry)
                .specialization_info(&constants);
            expect_silence(&on.watch.0);
            let info = vk::ComputePipelineCreateInfo::default()
                .stage(stage)
                .layout(layout);
            let pipelines = device.create_compute_pipelines(Default::default(), &[info], None);
            Ok((layout, arena.own(pipelines.map_err(|(_, error)| error)?[0])))
        }
    }

    fn sets(
        &self,
        arena: &Arena<'_>,
        layouts: &[vk::DescriptorSetLayout],
    ) -> Result<Vec<vk::DescriptorSet>> {
        if layouts.is_empty() {
            return Ok(Vec::new());
        }
        let sizes =
            Vec::from_iter(
                self.buffers
                    .values()
                    .map(|(ty, buffers)| vk::DescriptorPoolSize {
                        ty: *ty,
                        descriptor_count: buffers.len() as u32,
                    }),
            );
        let pool = vk::DescriptorPoolCreateInfo::default()
            .max_sets(layouts.len() as u32)
            .pool_sizes(&sizes);
        // SAFETY: the pool is new, and has room for exactly these sets.
        unsafe {
            let info = vk::DescriptorSetAllocateInfo::default()
                .descriptor_pool(arena.own(arena.gpu.device.create_descriptor_pool(&pool, None)?))
                .set_layouts(layouts);
            Ok(arena.gpu.device.allocate_descriptor_sets(&info)?)
        }
    }

    fn fill<'b>(
        &self,
        arena: &'b Arena<'_>,
        sets: &[vk::DescriptorSet],
    ) -> Result<BTreeMap<Slot, Vec<Buffer<'b>>>> {
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER | vk::BufferUsageFlags::STORAGE_BUFFER;
        let mut filled = BTreeMap::new();
        for (&(set, binding), (ty, contents)) in &self.buffers {
            let buffers = contents
                .iter()
                .map(|bytes| arena.buffer(usage, bytes))
                .collect::<Result<Vec<_>>>()?;
            let whole = |buffer: &Buffer<'_>| vk::DescriptorBufferInfo {
                buffer: buffer.raw,
                offset: 0,
                range: vk::WHOLE_SIZE,
            };
            let infos = Vec::from_iter(buffers.iter().map(whole));
            let write = vk::WriteDescriptorSet::default()
                .dst_set(sets[set as usize])
                .dst_binding(binding)
                .descriptor_type(*ty)
                .buffer_info(&infos);
            // SAFETY: the set's layout was made from this same binding.
            unsafe { arena.gpu.device.update_descriptor_sets(&[write], &[]) };
            filled.insert((set, binding), buffers);
        }
        Ok(filled)
    }
}
