use super::{Error, ErrorKind, Layout};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use spirv_inlay_core::EntryPoint;
use spirv_inlay_core::adapter::reflect::binary::Module;
use spirv_inlay_core::adapter::reflect::binary::spirv::{Capability, Decoration, Op};
use spirv_inlay_core::adapter::refuse;
use wgpu::{PassthroughShaderEntryPoint, ShaderModuleDescriptorPassthrough};

impl Layout<'_> {
    /// For `create_shader_module_passthrough`, which hands the module of `entry` to the Vulkan
    /// driver untranslated. It takes what [`shader_module`](super::shader_module) refuses for
    /// naga's sake, but runs on no other backend. The device needs `Features::PASSTHROUGH_SHADERS`.
    ///
    /// The [values](EntryPoint::specialization) are baked in. wgpu numbers a group's bindings from
    /// 0 without gaps, so the module's are renumbered to match: use it only with bind group layouts
    /// that have exactly this layout's [entries](Self::entries).
    ///
    /// # Errors
    ///
    /// When `entry` is not one of the layout's, it needs a Vulkan feature that wgpu never enables,
    /// such as scalar layout, or its bindings cannot be renumbered.
    pub fn passthrough<'e>(
        &self,
        entry: EntryPoint<'e>,
    ) -> Result<ShaderModuleDescriptorPassthrough<'e>, Error> {
        let source = entry.source_name();
        if !self.program().entries().any(|own| own.is(&entry)) {
            refuse!(
                Mismatch,
                "the layout was not made for the entry point `{}` of {source}",
                entry.name()
            );
        }
        // Its SPIR-V flips Y, which wgpu's viewport would do again.
        if entry.is_wgsl() {
            refuse!(
                Unsupported,
                "{source} is WGSL, which wgpu takes as it is\nhelp: use `shader_module`"
            );
        }
        if let Some(feature) = disabled_feature(entry) {
            refuse!(
                Unsupported,
                "{source} needs Vulkan's {feature}, which wgpu does not enable"
            );
        }
        if let Some(shared) = self
            .program()
            .bindings()
            .find(|own| own.kind() == spirv_inlay_core::DescriptorKind::CombinedImageSampler)
        {
            refuse!(
                Unsupported,
                "`{}` is a combined image sampler, which only `shader_module` splits for wgpu",
                shared.name()
            );
        }
        let mut words = entry.bake()?;
        for (at, number) in self.renumbering(&words, source)? {
            words[at] = number;
        }
        let specialized = entry.or_values(entry.values());
        let workgroup_size = specialized.workgroup_size().unwrap_or_default().into();
        let entry_point = PassthroughShaderEntryPoint {
            name: entry.name().into(),
            workgroup_size,
        };
        Ok(ShaderModuleDescriptorPassthrough {
            label: Some(source),
            entry_points: Vec::from([entry_point]).into(),
            spirv: Some(words.into()),
            ..Default::default()
        })
    }

    /// For each `Binding` decoration: the index of its word, and the binding's position in its group.
    fn renumbering(&self, words: &[u32], source: &str) -> Result<Vec<(usize, u32)>, Error> {
        const SET: u32 = Decoration::DescriptorSet as u32;
        const BINDING: u32 = Decoration::Binding as u32;
        let module =
            Module::parse(words).map_err(|error| Error::new(ErrorKind::Unsupported, error))?;
        let (mut sets, mut bindings, mut has_groups) = (BTreeMap::new(), Vec::new(), false);
        for instruction in module.instructions() {
            match (instruction.op(), instruction.operands()) {
                (Some(Op::Decorate), &[id, SET, set]) => drop(sets.insert(id, set)),
                (Some(Op::Decorate), &[id, BINDING, number]) => {
                    bindings.push((id, number, instruction.word_offset() + 3))
                }
                (Some(Op::GroupDecorate), _) => has_groups = true,
                _ => {}
            }
        }
        let position = |set, number| {
            self.program()
                .set(set)
                .filter(|own| own.binding() < number)
                .count() as u32
        };
        if self
            .program()
            .bindings()
            .all(|own| position(own.set(), own.binding()) == own.binding())
        {
            return Ok(Vec::new());
        }
        if has_groups {
            refuse!(
                Unsupported,
                "{source} has decoration groups, so its bindings cannot be renumbered for wgpu\n\
                 help: number each set's bindings from 0, without gaps"
            );
        }
        let renumber =
            |(id, number, at)| (at, position(sets.get(&id).copied().unwrap_or(0), number));
        Ok(bindings.into_iter().map(renumber).collect())
    }
}

/// A suffix for an error's help, if passthrough would accept the module.
pub(super) fn or_pass_through(entry: EntryPoint<'_>) -> &'static str {
    match disabled_feature(entry) {
        None => ", or on Vulkan use `Layout::passthrough`",
        Some(_) => "",
    }
}

fn disabled_feature(entry: EntryPoint<'_>) -> Option<&'static str> {
    use Capability as C;
    let has = |any: &[Capability]| {
        entry
            .capabilities()
            .any(|own| any.iter().any(|one| *one as u32 == own.0))
    };
    if entry.needs_scalar_layout() {
        Some("`scalarBlockLayout`")
    } else if entry
        .bindings()
        .any(|own| own.kind() == spirv_inlay_core::DescriptorKind::CombinedImageSampler)
    {
        Some("combined image samplers")
    } else if entry.needs_uniform_standard_layout() {
        Some("`uniformBufferStandardLayout`")
    } else if has(&[
        C::StorageBuffer8BitAccess,
        C::UniformAndStorageBuffer8BitAccess,
        C::StoragePushConstant8,
    ]) {
        Some("8-bit storage")
    } else if has(&[C::PhysicalStorageBufferAddresses]) && !has(&[C::RayQueryKHR, C::RayTracingKHR])
    {
        // wgpu enables it only along with ray tracing.
        Some("`bufferDeviceAddress`")
    } else {
        None
    }
}
