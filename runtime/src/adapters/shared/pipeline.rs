//! What every adapter needs of a [`Pipeline`] to create it.

use super::error::{Error, refuse};
use crate::checks::pipeline::{Host, PipelineKind};
use crate::checks::set::SetInfo;
use crate::{EntryPoint, Pipeline};

impl Host<'_> {
    /// The set of each number, up to the highest. `None` stands for a gap.
    pub(crate) fn sets_by_number(
        &self,
    ) -> impl Iterator<Item = Option<&'static SetInfo<'static>>> + use<> {
        let sets = self.sets;
        let count = sets
            .iter()
            .map(|set| set.set.saturating_add(1))
            .max()
            .unwrap_or(0);
        (0..count).map(|number| sets.iter().copied().find(|set| set.set == number))
    }
}

/// `words`, the module of `entry`, with only what it uses in its interface. From SPIR-V 1.4, glslang
/// lists unused resources in an entry point's interface, and Vulkan counts that as a use.
#[cfg(any(feature = "ash-0_38", feature = "vulkano-0_35"))]
pub(crate) fn trimmed<'w>(
    entry: EntryPoint<'_>,
    words: &'w [u32],
) -> Result<alloc::borrow::Cow<'w, [u32]>, Error> {
    let lists_unused = entry.bindings().any(|binding| !binding.is_referenced)
        || entry
            .push_constants()
            .is_some_and(|push| !push.0.is_referenced);
    if !lists_unused {
        return Ok(words.into());
    }
    match spirv_inlay_reflect::unlist_unused(words) {
        Ok(words) => Ok(words.into()),
        Err(error) => refuse!(
            Unsupported,
            "{} cannot be used: {error}",
            entry.source_name()
        ),
    }
}

impl<Sets, Push> Pipeline<'_, Sets, Push> {
    pub(crate) fn require(&self, kind: PipelineKind) -> Result<(), Error> {
        if self.host.kind != kind {
            refuse!(
                Mismatch,
                "a {} pipeline cannot be made from this `Pipeline`, which is a {} one",
                kind.name(),
                self.host.kind.name()
            );
        }
        Ok(())
    }

    /// That of its compute stage, with its values or else the shader's defaults.
    pub(crate) fn workgroup_size(&self) -> [u32; 3] {
        let size = self.program().entries().find_map(|entry| {
            EntryPoint {
                specialization: Some(entry.values()),
                ..entry
            }
            .workgroup_size()
        });
        size.unwrap_or([1; 3])
    }

    /// Compares the color attachments with the targets. Each is `None`, or its format's name as
    /// the graphics crate prints it, which ends in the kind of number.
    pub(crate) fn check_attachments(
        &self,
        formats: &[Option<alloc::string::String>],
    ) -> Result<(), Error> {
        let targets = self.targets();
        if formats.len() != targets.len() {
            refuse!(
                Mismatch,
                "the `Pipeline` has {} targets, but {} color attachments are given",
                targets.len(),
                formats.len()
            );
        }
        for (index, (target, format)) in targets.iter().zip(formats).enumerate() {
            let scalar = format.as_ref().map(|name| match name.to_ascii_uppercase() {
                name if name.contains("UINT") => crate::Scalar::U32,
                name if name.contains("SINT") => crate::Scalar::I32,
                _ => crate::Scalar::F32,
            });
            if target.scalar().is_some_and(|wanted| scalar != Some(wanted)) {
                let (wanted, format) = (
                    crate::checks::pipeline::constant_for(target.scalar()),
                    format.as_deref().unwrap_or("none"),
                );
                refuse!(
                    Mismatch,
                    "target {index} is `Target::{wanted}`, but its attachment's format is {format}"
                );
            }
        }
        Ok(())
    }
}
