use super::features::require_support;
use super::module::baked;
use super::{Error, binding_type, blocks};
use crate::adapters::choices::{BindingKey, HostChoices, binding_key, require_one_kind};
use crate::adapters::error::refuse;
use crate::resource::{SampledImage, Sampler};
use crate::{Binding, Program, ProgramBinding, Stage};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU64;
use wgpu_31::{self as wgpu, BindingType, BufferBindingType, ShaderStages};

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

    /// How many bind groups the pipeline layout has, empty ones in between included.
    pub const fn bind_group_count(&self) -> u32 {
        self.program.set_count()
    }

    /// For `BindGroupLayoutDescriptor::entries`. A group is a descriptor set.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, a runtime array has no [count](Self::count), or a choice
    /// does not fit its binding.
    pub fn entries(&self, group: u32) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
        let sizes = self.sizes()?;
        self.program
            .set(group)
            .map(|binding| self.entry(&binding, &sizes))
            .collect()
    }

    /// For `PipelineLayoutDescriptor::immediate_size`, and the least `Limits::max_immediate_size`.
    /// wgpu rounds a block up to its alignment, so it can be more than the push range's end.
    ///
    /// # Errors
    ///
    /// When a module cannot be [baked](crate::EntryPoint::bake).
    pub fn immediate_size(&self) -> Result<u32, Error> {
        Ok(u32::try_from(self.sizes()?.immediates.next_multiple_of(4)).unwrap_or(u32::MAX))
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
        let immediate_size = self.immediate_size()?;
        require_support(device, self.program.entries(), immediate_size)?;
        let label = self
            .program
            .entries()
            .next()
            .map(|entry| entry.source_name());
        let mut groups = Vec::new();
        for group in 0..self.bind_group_count() {
            let entries = &self.entries(group)?;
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

    fn entry(
        &self,
        binding: &ProgramBinding<'_>,
        sizes: &Sizes,
    ) -> Result<wgpu::BindGroupLayoutEntry, Error> {
        require_one_kind(self.program, binding)?;
        let at = binding_key(binding.declaration());
        let (mut visibility, mut merged) = (ShaderStages::NONE, None);
        for entry in self.program.entries() {
            for own in entry.bindings().filter(|own| binding_key(*own) == at) {
                let (source, ty) = (
                    entry.source_name(),
                    binding_type::of(own, binding.kind(), entry.source_name())?,
                );
                visibility |= stage(entry.stage(), source)?;
                merged = Some(merged.map_or(ty, |earlier| widest(earlier, ty)));
            }
        }
        let Some(mut ty) = merged else {
            unreachable!("a program's binding comes from one of its entry points")
        };
        let is_dynamic = self.choices.is_dynamic(binding)?;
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
        let count = self.choices.count(self.program, binding)?;
        let count = Some(count).filter(|count| binding.declaration().is_array() || count.get() > 1);
        Ok(wgpu::BindGroupLayoutEntry {
            binding: binding.binding(),
            visibility,
            ty,
            count,
        })
    }

    fn sizes(&self) -> Result<Sizes, Error> {
        let mut sizes = Sizes::default();
        for entry in self.program.entries() {
            let (_, interface) = baked(entry)?;
            let naga_sizes = blocks::naga_sizes(&interface);
            let own = interface
                .entry_points
                .iter()
                .filter(|own| own.name == entry.name() && own.stage == entry.stage());
            for own in own {
                for resource in own
                    .resources
                    .iter()
                    .map(|used| &interface.resources[used.resource])
                {
                    let size = sizes
                        .buffers
                        .entry((resource.set, resource.binding))
                        .or_default();
                    *size = resource
                        .block
                        .map_or(0, |block| naga_sizes[block.0 as usize].size)
                        .max(*size);
                }
                let push = own.push_block.map_or(0, |push| {
                    naga_sizes[interface.push_blocks[push].ty.0 as usize].size
                });
                sizes.immediates = sizes.immediates.max(push);
            }
        }
        Ok(sizes)
    }
}

/// The bytes that wgpu wants for each block.
#[derive(Default)]
struct Sizes {
    buffers: BTreeMap<BindingKey, u64>,
    immediates: u64,
}

/// Merges two stages' types for one binding into the one that allows more access.
pub(super) fn widest(a: BindingType, b: BindingType) -> BindingType {
    use wgpu::StorageTextureAccess::ReadWrite;
    match (a, b) {
        (
            BindingType::Buffer {
                ty: BufferBindingType::Storage { read_only: true },
                ..
            },
            _,
        ) => b,
        (
            BindingType::StorageTexture {
                format,
                view_dimension,
                ..
            },
            _,
        ) if a != b => BindingType::StorageTexture {
            access: ReadWrite,
            format,
            view_dimension,
        },
        _ => a,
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
