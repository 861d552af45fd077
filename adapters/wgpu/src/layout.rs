use super::Error;
use super::binding_type::{Place, place, sampler_number};
use super::features::require_support;
use super::module::shader_module;
use super::pipeline_layout::create_raw;
use super::set_layout::{self, GroupLayout, Viewers, require_same_access};
use super::sizes::Sizes;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU64;
use spirv_inlay_core::adapter::{ProgramLayout, SetLayout};
use spirv_inlay_core::resource::{CombinedImageSampler, SampledImage, Sampler};
use spirv_inlay_core::{Binding, EntryPoint, Program};
use wgpu::BindingType;

/// The pipeline layout of a [`Program`] or of one entry point, with what SPIR-V leaves to the host.
///
/// Unless told otherwise, offsets are fixed, a float texture is filterable if the code samples it, and a
/// sampler filters unless it samples integers or depth.
///
/// ```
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
    choices: ProgramLayout<'a>,
    samplers: BTreeMap<Place, wgpu::SamplerBindingType>,
    textures: BTreeMap<Place, wgpu::TextureSampleType>,
}

impl<'a> Layout<'a> {
    /// The layout of `program`, or of `&entry`.
    pub fn new(program: impl Into<Program<'a>>) -> Self {
        Self {
            choices: ProgramLayout::new(program.into()),
            samplers: BTreeMap::new(),
            textures: BTreeMap::new(),
        }
    }

    /// Gives a buffer a dynamic offset.
    #[must_use]
    pub fn dynamic_offset<T>(mut self, binding: Binding<T>) -> Self {
        self.choices.choose_dynamic(binding.erase());
        self
    }

    /// Gives a runtime array its length.
    #[must_use]
    pub fn count<T>(mut self, binding: Binding<T>, count: u32) -> Self {
        self.choices.choose_count(binding.erase(), count);
        self
    }

    /// Says whether a sampler filters. One that the shader compares with is known to.
    #[must_use]
    pub fn sampler_type(mut self, binding: Binding<Sampler>, ty: wgpu::SamplerBindingType) -> Self {
        // In HLSL it may share its binding with a texture, and is then split off.
        for number in [binding.binding(), sampler_number(binding.binding())] {
            self.samplers.insert((binding.set(), number), ty);
        }
        self
    }

    /// Says what a texture holds, such as 32-bit floats, which are not filterable.
    #[must_use]
    pub fn sample_type(
        mut self,
        binding: Binding<SampledImage>,
        ty: wgpu::TextureSampleType,
    ) -> Self {
        self.textures.insert(place(binding.erase()), ty);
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
        self.textures.insert(place(binding.erase()), texture);
        let at = (binding.set(), sampler_number(binding.binding()));
        self.samplers.insert(at, sampler);
        self
    }

    /// Like the function [`shader_module`](super::shader_module), with the values that `entry` has in
    /// this layout's program, where another stage of its module may have given them.
    ///
    /// # Errors
    ///
    /// When wgpu [cannot take](super::shader_module) the module.
    pub fn shader_module<'e>(
        &self,
        entry: EntryPoint<'e>,
    ) -> Result<wgpu::ShaderModuleDescriptor<'e>, Error>
    where
        'a: 'e,
    {
        let own = self.program().entries().find(|own| own.is(&entry));
        shader_module(own.map_or(entry, |own| entry.or_values(own.values())))
    }

    /// How many bind groups the pipeline layout has, empty ones in between included.
    pub const fn bind_group_count(&self) -> u32 {
        self.program().set_count()
    }

    /// For `BindGroupLayoutDescriptor::entries`. A group is a descriptor set. A combined image sampler
    /// has two entries, which [`bind_combined`](super::bind_combined) fills.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, a runtime array has no [count](Self::count), or a choice
    /// does not fit its binding.
    pub fn entries(&self, group: u32) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        self.group_entries(&self.choices.set(group)?, &Sizes::of(self.program())?)
    }

    /// For `PipelineLayoutDescriptor::immediate_size`, and the least `Limits::max_immediate_size`.
    /// wgpu rounds a block up to its alignment, so it can be more than the push range's end.
    ///
    /// # Errors
    ///
    /// When a module cannot be [baked](spirv_inlay_core::EntryPoint::bake).
    pub fn immediate_size(&self) -> Result<u32, Error> {
        Ok(Sizes::of(self.program())?.immediates)
    }

    /// Creates the pipeline layout, and the layout of each bind group.
    ///
    /// # Errors
    ///
    /// When a group has no valid [entries](Self::entries), or `device` lacks one of the
    /// [required features](super::required_features) or the limits for the bindings and immediates.
    pub fn create(
        &self,
        device: &wgpu::Device,
    ) -> Result<(wgpu::PipelineLayout, Vec<wgpu::BindGroupLayout>), Error> {
        let (program, sizes) = (self.program(), Sizes::of(self.program())?);
        require_support(device, program, sizes.immediates, program.set_count())?;
        let mut groups = Vec::new();
        for number in 0..program.set_count() {
            let set = self.choices.set(number)?;
            (program.entries()).try_for_each(|entry| require_same_access(&set, entry))?;
            groups.push(GroupLayout::create(
                device,
                &set,
                self.group_entries(&set, &sizes)?,
            )?);
        }
        let raw = create_raw(device, program, &groups, sizes.immediates)?;
        Ok((raw, groups.into_iter().map(|group| group.raw).collect()))
    }

    pub(super) const fn program(&self) -> Program<'a> {
        self.choices.program()
    }

    fn group_entries(
        &self,
        set: &SetLayout<'_>,
        sizes: &Sizes,
    ) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        let mut entries = set_layout::entries(set, Viewers::All)?;
        for entry in &mut entries {
            let at = (set.number, entry.binding);
            match &mut entry.ty {
                BindingType::Buffer {
                    min_binding_size, ..
                } => *min_binding_size = sizes.buffers.get(&at).copied().and_then(NonZeroU64::new),
                BindingType::Sampler(ty) => *ty = *self.samplers.get(&at).unwrap_or(ty),
                BindingType::Texture { sample_type, .. } => {
                    *sample_type = *self.textures.get(&at).unwrap_or(sample_type)
                }
                _ => {}
            }
        }
        Ok(entries)
    }
}
