use super::Error;
use super::descriptors::descriptor_type;
use super::set_layout::pool_sizes;
use crate::adapters::choices::{HostChoices, binding_key, require_one_kind};
use crate::adapters::error::refuse;
use crate::{Binding, Program, ProgramBinding};
use alloc::vec::Vec;
use ash_0_38::vk;

/// The pipeline layout of a [`Program`] or of one entry point, with what SPIR-V leaves to the host.
///
/// ```
/// # use ash_0_38::vk;
/// use spirv_inlay::ash_0_38::Layout;
///
/// mod fs {
///     spirv_inlay::shader! { stage: "fragment", src: "
///         #version 450
///         #extension GL_EXT_nonuniform_qualifier : require
///         layout(binding = 0) uniform Material { uint albedo; } material;
///         layout(binding = 1) uniform sampler2D textures[];
///         layout(location = 0) out vec4 color;
///         void main() { color = texture(textures[material.albedo], vec2(0)); }
///     " }
/// }
///
/// let layout = Layout::new(&fs::entry::MAIN)
///     .dynamic_offset(fs::bindings::MATERIAL)
///     .count(fs::bindings::TEXTURES, 256);
///
/// let bindings = layout.set_bindings(0)?;
/// assert_eq!(bindings[0].descriptor_type, vk::DescriptorType::UNIFORM_BUFFER_DYNAMIC);
/// assert_eq!(bindings[1].descriptor_count, 256);
/// assert_eq!(layout.pool_sizes(3)?[1].descriptor_count, 768);
/// # Ok::<(), spirv_inlay::ash_0_38::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub(super) program: Program<'a>,
    pub(super) choices: HostChoices,
}

impl<'a> Layout<'a> {
    /// The layout of `program`, or of `&entry`.
    pub fn new(program: impl Into<Program<'a>>) -> Self {
        Self {
            program: program.into(),
            choices: HostChoices::default(),
        }
    }

    /// Makes a buffer `UNIFORM_BUFFER_DYNAMIC` or `STORAGE_BUFFER_DYNAMIC`.
    #[must_use]
    pub fn dynamic_offset<T>(mut self, binding: Binding<T>) -> Self {
        self.choices.dynamic.insert(binding_key(binding.erase()));
        self
    }

    /// Gives a runtime array its length, or any binding more descriptors than it declares.
    #[must_use]
    pub fn count<T>(mut self, binding: Binding<T>, count: u32) -> Self {
        self.choices
            .counts
            .insert(binding_key(binding.erase()), count);
        self
    }

    /// How many set layouts the pipeline layout has. Those that no stage uses have no bindings.
    pub const fn set_count(&self) -> u32 {
        self.program.set_count()
    }

    /// For `DescriptorSetLayoutCreateInfo::bindings`, in order of their numbers.
    ///
    /// # Errors
    ///
    /// When a runtime array has no [count](Self::count), a choice does not fit its binding, or a
    /// binding has two kinds.
    pub fn set_bindings(
        &self,
        set: u32,
    ) -> Result<Vec<vk::DescriptorSetLayoutBinding<'static>>, Error> {
        self.program
            .set(set)
            .map(|binding| self.describe(&binding))
            .collect()
    }

    /// For a pool that holds every set `copies` times. Its `max_sets` is
    /// `copies * layout.set_count()`.
    ///
    /// # Errors
    ///
    /// Those of [`set_bindings`](Self::set_bindings).
    pub fn pool_sizes(&self, copies: u32) -> Result<Vec<vk::DescriptorPoolSize>, Error> {
        let bindings = self
            .program
            .bindings()
            .map(|binding| self.describe(&binding));
        Ok(pool_sizes(
            &bindings.collect::<Result<Vec<_>, _>>()?,
            copies,
        ))
    }

    /// For `PipelineLayoutCreateInfo::push_constant_ranges`.
    pub fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange> {
        let ranges = self
            .program
            .push_ranges()
            .map(|range| vk::PushConstantRange {
                stage_flags: range.stages().into(),
                offset: range.offset(),
                size: range.size(),
            });
        ranges.collect()
    }

    pub(super) fn describe(
        &self,
        binding: &ProgramBinding<'_>,
    ) -> Result<vk::DescriptorSetLayoutBinding<'static>, Error> {
        require_one_kind(self.program, binding)?;
        let Some(ty) = descriptor_type(binding.kind(), self.choices.is_dynamic(binding)?) else {
            refuse!(
                Unsupported,
                "`{}` is a resource of a kind that this version does not know\n\
                 help: write the bindings of set {} by hand",
                binding.name(),
                binding.set()
            );
        };
        Ok(vk::DescriptorSetLayoutBinding::default()
            .binding(binding.binding())
            .descriptor_type(ty)
            .descriptor_count(self.choices.count(self.program, binding)?.get())
            .stage_flags(binding.stages().into()))
    }
}
