use super::set::Ash;
use alloc::borrow::Cow;
use ash::vk;
use core::mem::offset_of;
use spirv_inlay_core::adapter::Convert;
use spirv_inlay_core::{EntryPoint, MapEntry, SpecializationError, Stages};

/// An entry point with its specialization, as a pipeline takes it.
///
/// ```
/// use ash::vk;
/// use spirv_inlay::ash_0_38::ShaderStage;
///
/// mod idle {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(local_size_x_id = 5) in;
///         void main() {}
///     " }
/// }
///
/// let wide = idle::Specialization::new().with_local_size_x(64);
/// let stage = ShaderStage::new(wide.specialize(idle::entry::MAIN)?);
/// # let module = vk::ShaderModule::null();
/// // `module` is from `device.create_shader_module(&stage.module_info(), None)`.
/// let pipeline = vk::ComputePipelineCreateInfo::default().stage(stage.create_info(module));
/// assert_eq!(pipeline.stage.stage, vk::ShaderStageFlags::COMPUTE);
/// assert_eq!(stage.specialization_info().map_entry_count, 1);
/// # Ok::<(), spirv_inlay::SpecializationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShaderStage<'a> {
    entry: EntryPoint<'a>,
    words: Cow<'a, [u32]>,
    specialization: vk::SpecializationInfo<'a>,
}

const _: () = {
    type Theirs = vk::SpecializationMapEntry;
    assert!(size_of::<MapEntry>() == size_of::<Theirs>());
    assert!(align_of::<MapEntry>() == align_of::<Theirs>());
    assert!(offset_of!(MapEntry, id) == offset_of!(Theirs, constant_id));
    assert!(offset_of!(MapEntry, offset) == offset_of!(Theirs, offset));
    assert!(offset_of!(MapEntry, size) == offset_of!(Theirs, size));
};

impl<'a> ShaderStage<'a> {
    /// The stage of `entry`, with the [values](EntryPoint::specialization) that it carries.
    ///
    /// # Panics
    ///
    /// With the error of [`try_new`](Self::try_new), which only a WGSL shader with overrides can have.
    #[track_caller]
    pub fn new(entry: EntryPoint<'a>) -> Self {
        match Self::try_new(entry) {
            Ok(stage) => stage,
            Err(error) => panic!("{error}"),
        }
    }

    /// Like [`new`](Self::new), for an entry point that may have WGSL overrides.
    ///
    /// # Errors
    ///
    /// When an override that has no default is not set, or one is set that only wgpu can change.
    pub fn try_new(entry: EntryPoint<'a>) -> Result<Self, SpecializationError> {
        let (words, values) = (entry.vulkan_words()?, entry.values());
        let entries = values.entry_slice();
        // SAFETY: both are three integers, which the assertions above find in the same places.
        let entries =
            unsafe { core::slice::from_raw_parts(entries.as_ptr().cast(), entries.len()) };
        let specialization = vk::SpecializationInfo::default()
            .map_entries(entries)
            .data(values.data());
        Ok(Self {
            entry,
            words,
            specialization,
        })
    }

    /// For `create_shader_module`. One module serves every specialization, unless a constant sizes an
    /// array in a block. Vulkan forbids that, so such a module has this stage's values baked in.
    pub fn module_info(&self) -> vk::ShaderModuleCreateInfo<'_> {
        vk::ShaderModuleCreateInfo::default().code(&self.words)
    }

    /// The values that were set, for APIs that take them alone, such as shader objects.
    pub const fn specialization_info(&self) -> &vk::SpecializationInfo<'a> {
        &self.specialization
    }

    /// The stage, the name and the specialization, for the `module` made from
    /// [`module_info`](Self::module_info).
    pub fn create_info(&self, module: vk::ShaderModule) -> vk::PipelineShaderStageCreateInfo<'_> {
        vk::PipelineShaderStageCreateInfo::default()
            .stage(Stages::of(self.entry.stage()).into())
            .module(module)
            .name(self.entry.c_name())
            .specialization_info(&self.specialization)
    }
}

impl Convert<Stages, Ash> for vk::ShaderStageFlags {
    fn convert(stages: Stages) -> Self {
        Self::from_raw(stages.bits())
    }
}
