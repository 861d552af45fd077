use super::set_layout::pool_sizes;
use super::{Error, SetLayout};
use alloc::vec::Vec;
use ash::vk;
use spirv_inlay_core::adapter::ProgramLayout;
use spirv_inlay_core::{Binding, Program};

/// The pipeline layout of a [`Program`] or of one entry point, with what SPIR-V leaves to the host.
///
/// ```
/// # use ash::vk;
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
pub struct Layout<'a>(pub(super) ProgramLayout<'a>);

impl<'a> Layout<'a> {
    /// The layout of `program`, or of `&entry`.
    pub fn new(program: impl Into<Program<'a>>) -> Self {
        Self(ProgramLayout::new(program.into()))
    }

    /// Makes a buffer `UNIFORM_BUFFER_DYNAMIC` or `STORAGE_BUFFER_DYNAMIC`.
    #[must_use]
    pub fn dynamic_offset<T>(mut self, binding: Binding<T>) -> Self {
        self.0.choose_dynamic(binding.erase());
        self
    }

    /// Gives a runtime array its length, or any binding more descriptors than it declares.
    #[must_use]
    pub fn count<T>(mut self, binding: Binding<T>, count: u32) -> Self {
        self.0.choose_count(binding.erase(), count);
        self
    }

    /// How many set layouts the pipeline layout has. Those that no stage uses have no bindings.
    pub const fn set_count(&self) -> u32 {
        self.0.program().set_count()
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
        Ok(SetLayout::new(&self.0.set(set)?).bindings().to_vec())
    }

    /// For a pool that holds every set `copies` times. Its `max_sets` is
    /// `copies * layout.set_count()`.
    ///
    /// # Errors
    ///
    /// When the [bindings](Self::set_bindings) of a set cannot be described.
    pub fn pool_sizes(&self, copies: u32) -> Result<Vec<vk::DescriptorPoolSize>, Error> {
        let mut bindings = Vec::new();
        for set in 0..self.set_count() {
            bindings.extend(self.set_bindings(set)?);
        }
        Ok(pool_sizes(&bindings, copies))
    }

    /// For `PipelineLayoutCreateInfo::push_constant_ranges`.
    pub fn push_constant_ranges(&self) -> Vec<vk::PushConstantRange> {
        let ranges = self
            .0
            .program()
            .push_ranges()
            .map(|range| vk::PushConstantRange {
                stage_flags: range.stages().into(),
                offset: range.offset(),
                size: range.size(),
            });
        ranges.collect()
    }
}
