//! What every adapter needs of a [`Pipeline`] to create it.

use super::error::{Error, refuse};
use crate::checks::pipeline::PipelineKind;
use crate::{EntryPoint, Pipeline};

#[cfg(any(feature = "ash-0_38", feature = "vulkano-0_35"))]
impl crate::checks::pipeline::Host<'_> {
    /// The set of each number, up to the highest. `None` stands for a gap.
    pub(crate) fn sets_by_number(
        &self,
    ) -> impl Iterator<Item = Option<&'static crate::checks::set::SetInfo<'static>>> + use<> {
        let sets = self.sets;
        let count = sets
            .iter()
            .map(|set| set.set.saturating_add(1))
            .max()
            .unwrap_or(0);
        (0..count).map(|number| sets.iter().copied().find(|set| set.set == number))
    }
}

/// The workgroups that cover `invocations`, unless an axis has more than `most`. `help` raises that.
#[cfg(any(feature = "ash-0_38", feature = "wgpu-30", feature = "wgpu-31"))]
pub(crate) fn group_counts(
    size: [u32; 3],
    invocations: [u32; 3],
    most: [u32; 3],
    help: &str,
) -> Result<[u32; 3], Error> {
    let counts = crate::interface::group_counts(size, invocations);
    if let Some(at) = (0..3).find(|&at| counts[at] > most[at]) {
        refuse!(
            Device,
            "{} invocations along {} take {} workgroups of {}, but the limit is {}\n\
             help: make the workgroup larger, spread the work over another axis, or {help}",
            invocations[at],
            ["x", "y", "z"][at],
            counts[at],
            size[at],
            most[at]
        );
    }
    Ok(counts)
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
