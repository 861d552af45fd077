use super::features::require_support;
use super::module::shader_module;
use super::sizes::Sizes;
use super::strictness::reporting;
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
/// Unless told otherwise, offsets are fixed, a float texture is filterable if the code samples it, and a
/// sampler filters unless it samples integers or depth.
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
    samplers: BTreeMap<BindingKey, wgpu::SamplerBindingType>,
    textures: BTreeMap<BindingKey, wgpu::TextureSampleType>,
}

impl<'a> Layout<'a> {
    /// The layout of `program`, or of `&entry`.
    pub fn new(program: impl Into<Program<'a>>) -> Self {
        Self {
            program: program.into(),
            choices: HostChoices::default(),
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

    /// Like the function [`shader_module`](super::shader_module), with the values that `entry` has in
    /// this layout's program, where another stage of its module may have given them.
    ///
    /// # Errors
    ///
    /// Those of [`shader_module`](super::shader_module).
    pub fn shader_module<'e>(
        &self,
        entry: EntryPoint<'e>,
    ) -> Result<wgpu::ShaderModuleDescriptor<'e>, Error>
    where
        'a: 'e,
    {
        let own = self
            .program
            .entries()
            .find(|own| core::ptr::eq(own.info, entry.info));
        let specialization = entry
            .specialization
            .or(own.and_then(|own| own.specialization));
        shader_module(EntryPoint {
            specialization,
            ..entry
        })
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
        Ok(self.sizes()?.immediates)
    }

    /// Creates the pipeline layout, and the layout of each bind group.
    ///
    /// # Errors
    ///
    /// Those of [`entries`](Self::entries), and when `device` lacks one of the
    /// [required features](super::required_features) or the limits for the bindings and immediates.
    pub fn create(
        &self,
        device: &wgpu::Device,
    ) -> Result<(wgpu::PipelineLayout, Vec<wgpu::BindGroupLayout>), Error> {
        let sizes = self.sizes()?;
        let immediate_size = sizes.immediates;
        require_support(
            device,
            self.program,
            immediate_size,
            self.bind_group_count(),
        )?;
        let source = self
            .program
            .entries
            .first()
            .map_or("", |entry| entry.source_name());
        let (label, mut groups) = (Some(source), Vec::new());
        for group in 0..self.bind_group_count() {
            let entries = &self.group_entries(group, &sizes)?;
            let descriptor = wgpu::BindGroupLayoutDescriptor { label, entries };
            groups.push(reporting(device, source, || {
                device.create_bind_group_layout(&descriptor)
            })?);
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
        let layout = reporting(device, source, || {
            device.create_pipeline_layout(&descriptor)
        })?;
        Ok((layout, groups))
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

    fn sizes(&self) -> Result<Sizes, Error> {
        Sizes::of(self.program)
    }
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
