use super::features::require_support;
use super::module::{PADS_BY_DEFAULT, Translated, prepare, translate};
use super::wgpu::naga::AddressSpace;
use super::wgpu::{self, BindingType, ShaderStages};
use super::{Error, binding_type};
use crate::adapters::choices::{BindingKey, HostChoices, binding_key, require_one_kind};
use crate::adapters::error::refuse;
use crate::resource::{CombinedImageSampler, SampledImage, Sampler};
use crate::{Binding, EntryPoint, Program, ProgramBinding, Stage};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU64;

/// The pipeline layout of a [`Program`] or of one entry point, with what SPIR-V leaves to the host.
///
/// Unless told otherwise, samplers filter, float textures are filterable, and offsets are fixed.
///
/// ```
/// # use wgpu_31 as wgpu;
/// use spirv_inlay::wgpu_31::Layout;
/// use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
///
/// mod fs {
///     spirv_inlay::shader! { stage: "fragment", src: "
///         #version 450
///         layout(binding = 0) uniform texture2D heights;
///         layout(binding = 1) uniform sampler nearest;
///         layout(location = 0) out vec4 color;
///         void main() { color = texture(sampler2D(heights, nearest), vec2(0)); }
///     " }
/// }
///
/// let layout = Layout::new(&fs::entry::MAIN)
///     .sample_type(fs::bindings::HEIGHTS, TextureSampleType::Float { filterable: false })
///     .sampler_type(fs::bindings::NEAREST, SamplerBindingType::NonFiltering);
///
/// let entries = layout.entries(0)?;
/// assert_eq!(entries[1].ty, BindingType::Sampler(SamplerBindingType::NonFiltering));
/// assert_eq!(entries[1].visibility, wgpu::ShaderStages::FRAGMENT);
/// # Ok::<(), spirv_inlay::wgpu_31::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub(super) program: Program<'a>,
    choices: HostChoices,
    pads_immediates: bool,
    samplers: BTreeMap<BindingKey, wgpu::SamplerBindingType>,
    textures: BTreeMap<BindingKey, wgpu::TextureSampleType>,
}

impl<'a> Layout<'a> {
    /// The layout of `program`, or of `&entry`.
    pub fn new(program: impl Into<Program<'a>>) -> Self {
        Self {
            program: program.into(),
            choices: HostChoices::default(),
            pads_immediates: PADS_BY_DEFAULT,
            samplers: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    /// Gives a buffer a dynamic offset.
    #[must_use]
    pub fn dynamic_offset<T>(mut self, binding: Binding<T>) -> Self {
        self.choices.dynamic.insert(binding_key(binding.erase()));
        self
    }

    /// Gives a runtime array its length.
    #[must_use]
    pub fn count<T>(mut self, binding: Binding<T>, count: u32) -> Self {
        self.choices
            .counts
            .insert(binding_key(binding.erase()), count);
        self
    }

    /// Says whether a sampler filters. One that the shader compares with is known to.
    #[must_use]
    pub fn sampler_type(mut self, binding: Binding<Sampler>, ty: wgpu::SamplerBindingType) -> Self {
        self.samplers.insert(binding_key(binding.erase()), ty);
        self
    }

    /// Says what a texture holds, such as 32-bit floats, which are not filterable.
    #[must_use]
    pub fn sample_type(
        mut self,
        binding: Binding<SampledImage>,
        ty: wgpu::TextureSampleType,
    ) -> Self {
        self.textures.insert(binding_key(binding.erase()), ty);
        self
    }

    /// [`sample_type`](Self::sample_type) and [`sampler_type`](Self::sampler_type) at once, for a
    /// combined image sampler.
    #[must_use]
    pub fn combined_types(
        mut self,
        binding: Binding<CombinedImageSampler>,
        texture: wgpu::TextureSampleType,
        sampler: wgpu::SamplerBindingType,
    ) -> Self {
        self.textures.insert(binding_key(binding.erase()), texture);
        self.samplers.insert(binding_key(binding.erase()), sampler);
        self
    }

    /// Promises that the immediates are set from byte 0, even where a push block starts later. GL
    /// needs that for such a block. Take the modules from [`shader_module`](Self::shader_module).
    #[must_use]
    pub fn immediates_from_zero(self) -> Self {
        Self {
            pads_immediates: true,
            ..self
        }
    }

    /// Like the function [`shader_module`](super::shader_module), with this layout's choices.
    ///
    /// # Errors
    ///
    /// Those of [`shader_module`](super::shader_module).
    pub fn shader_module<'e>(
        &self,
        entry: EntryPoint<'e>,
    ) -> Result<wgpu::ShaderModuleDescriptor<'e>, Error> {
        prepare(entry, self.pads_immediates).map(|(descriptor, _)| descriptor)
    }

    /// How many bind groups the pipeline layout has, empty ones in between included.
    pub const fn bind_group_count(&self) -> u32 {
        self.program.set_count()
    }

    /// For `BindGroupLayoutDescriptor::entries`. A group is a descriptor set. A combined image sampler
    /// has two entries, which [`bind_combined`](super::bind_combined) fills.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, a runtime array has no [count](Self::count), or a choice
    /// does not fit its binding.
    pub fn entries(&self, group: u32) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        self.group_entries(group, &self.sizes()?)
    }

    /// For `PipelineLayoutDescriptor::immediate_size`, and the least `Limits::max_immediate_size`.
    /// wgpu rounds a block up to its alignment, so it can be more than the push range's end.
    ///
    /// # Errors
    ///
    /// When a module cannot be [baked](crate::EntryPoint::bake).
    pub fn immediate_size(&self) -> Result<u32, Error> {
        Ok(self.sizes()?.immediates.next_multiple_of(4))
    }

    /// Creates the pipeline layout, and the layout of each bind group.
    ///
    /// # Errors
    ///
    /// Those of [`entries`](Self::entries), and when `device` lacks one of the
    /// [required features](super::required_features) or the room for the immediates.
    pub fn create(
        &self,
        device: &wgpu::Device,
    ) -> Result<(wgpu::PipelineLayout, Vec<wgpu::BindGroupLayout>), Error> {
        let sizes = self.sizes()?;
        let immediate_size = sizes.immediates.next_multiple_of(4);
        require_support(device, self.program.entries(), immediate_size)?;
        let starts_late =
            |entry: &EntryPoint<'_>| entry.push_constants().is_some_and(|push| push.offset() > 0);
        if let Some(entry) = self.program.entries().find(starts_late)
            && !self.pads_immediates
            && device.adapter_info().backend == wgpu::Backend::Gl
        {
            refuse!(
                Unsupported,
                "the push block of {} starts after byte 0, and GL would read it from there\n\
                 help: use a `Pipeline`, or `Layout::immediates_from_zero` and `Layout::shader_module`",
                entry.source_name()
            );
        }
        let label = self
            .program
            .entries()
            .next()
            .map(|entry| entry.source_name());
        let mut groups = Vec::new();
        for group in 0..self.bind_group_count() {
            let entries = &self.group_entries(group, &sizes)?;
            groups.push(
                device
                    .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries }),
            );
        }
        // wgpu wants a group bound for every layout that it is given, even an empty one.
        let used = (0..)
            .zip(&groups)
            .map(|(group, layout)| self.program.set(group).next().map(|_| layout));
        let bind_group_layouts = &Vec::from_iter(used);
        let descriptor = wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size,
        };
        Ok((device.create_pipeline_layout(&descriptor), groups))
    }

    fn group_entries(
        &self,
        group: u32,
        sizes: &Sizes,
    ) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        let mut entries = Vec::new();
        for binding in self.program.set(group) {
            entries.extend(self.binding_entries(&binding, sizes)?);
        }
        binding_type::require_distinct(&entries)?;
        Ok(entries)
    }

    fn binding_entries(
        &self,
        binding: &ProgramBinding<'_>,
        sizes: &Sizes,
    ) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        require_one_kind(self.program, binding)?;
        let at = binding_key(binding.declaration());
        let (mut visibility, mut declarations) = (ShaderStages::NONE, Vec::new());
        for entry in self.program.entries() {
            for own in entry.bindings().filter(|own| binding_key(*own) == at) {
                visibility |= stage(entry.stage(), entry.source_name())?;
                declarations.push((entry, own));
            }
        }
        let types = binding_type::merged(&declarations, binding.kind())?;
        let is_dynamic = self.choices.is_dynamic(binding)?;
        let count = self.choices.count(self.program, binding)?;
        let count = Some(count).filter(|count| binding.declaration().is_array() || count.get() > 1);
        let entries = types.into_iter().map(|(binding, mut ty)| {
            match &mut ty {
                BindingType::Buffer {
                    has_dynamic_offset,
                    min_binding_size,
                    ..
                } => {
                    *has_dynamic_offset = is_dynamic;
                    *min_binding_size = sizes.buffers.get(&at).copied().and_then(NonZeroU64::new);
                }
                BindingType::Sampler(ty) => *ty = *self.samplers.get(&at).unwrap_or(ty),
                BindingType::Texture { sample_type, .. } => {
                    *sample_type = *self.textures.get(&at).unwrap_or(sample_type)
                }
                _ => {}
            }
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count,
            }
        });
        Ok(entries.collect())
    }

    /// As naga measures them. WGSL, and a module that can only be passed through, have no least sizes
    /// for buffers: wgpu then checks them at each draw.
    fn sizes(&self) -> Result<Sizes, Error> {
        let mut sizes = Sizes::default();
        for entry in self.program.entries() {
            let push = entry.push_constants();
            sizes.immediates = sizes
                .immediates
                .max(push.map_or(0, |push| push.range().end));
            if let Some(wgsl) = entry.info.module.wgsl {
                sizes.immediates = sizes
                    .immediates
                    .max(push.map_or(0, |_| wgsl.immediate_size));
                continue;
            }
            let Ok(Translated { module, .. }) = translate(entry, self.pads_immediates) else {
                entry.bake()?;
                continue;
            };
            for (_, variable) in module.global_variables.iter() {
                let size = || module.types[variable.ty].inner.size(module.to_ctx());
                match (variable.space, &variable.binding) {
                    (AddressSpace::Uniform | AddressSpace::Storage { .. }, Some(at)) => {
                        let least = sizes.buffers.entry((at.group, at.binding)).or_default();
                        *least = u64::from(size()).max(*least);
                    }
                    (AddressSpace::Immediate, _) if push.is_some() => {
                        sizes.immediates = sizes.immediates.max(size())
                    }
                    _ => {}
                }
            }
        }
        Ok(sizes)
    }
}

/// The bytes that wgpu wants for each block.
#[derive(Default)]
struct Sizes {
    buffers: BTreeMap<BindingKey, u64>,
    immediates: u32,
}

pub(super) fn stage(stage: Stage, source: &str) -> Result<ShaderStages, Error> {
    Ok(match stage {
        Stage::Vertex => ShaderStages::VERTEX,
        Stage::Fragment => ShaderStages::FRAGMENT,
        Stage::Compute => ShaderStages::COMPUTE,
        Stage::Task => ShaderStages::TASK,
        Stage::Mesh => ShaderStages::MESH,
        Stage::RayGeneration => ShaderStages::RAY_GENERATION,
        Stage::AnyHit => ShaderStages::ANY_HIT,
        Stage::ClosestHit => ShaderStages::CLOSEST_HIT,
        Stage::Miss => ShaderStages::MISS,
        _ => refuse!(
            Unsupported,
            "{source} has the {} stage, which wgpu does not have",
            stage.name()
        ),
    })
}
