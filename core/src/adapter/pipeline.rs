//! What every adapter needs of a [`Pipeline`] to create it.

use super::{PipelineKind, SetLayout, refuse};
use crate::checks::pipeline::{constant_for, output_at};
use crate::{Error, Pipeline, Scalar, Stage};
use alloc::format;
use core::fmt::Debug;

/// The workgroups of this `size` that cover `invocations`.
///
/// # Errors
///
/// When an axis has more than `most`. The message ends in `help`, which says how to raise that.
pub fn group_counts(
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

/// # For adapters
impl<Sets, Push> Pipeline<'_, Sets, Push> {
    /// Which constructor made it.
    pub const fn kind(&self) -> PipelineKind {
        self.host.kind
    }

    /// The layout of each set, by number. Those that it lacks below the highest have no bindings.
    pub fn set_layouts(
        &self,
    ) -> impl ExactSizeIterator<Item = SetLayout<'static>> + use<Sets, Push> {
        let sets = self.host.sets;
        let count = sets.iter().map(|set| set.set.saturating_add(1)).max();
        (0..count.unwrap_or(0)).map(|number| match sets.iter().find(|set| set.set == number) {
            Some(set) => SetLayout::from_info(set),
            None => SetLayout {
                number,
                ..SetLayout::default()
            },
        })
    }

    /// Checks its [kind](Self::kind), and that it can be created.
    ///
    /// # Errors
    ///
    /// When it is of another kind, or a stage has variants of which none is chosen.
    pub fn require(&self, kind: PipelineKind) -> Result<(), Error> {
        if self.host.kind != kind {
            refuse!(
                Mismatch,
                "a {} pipeline cannot be made from this `Pipeline`, which is a {} one",
                kind.name(),
                self.host.kind.name()
            );
        }
        self.program()
            .entries()
            .try_for_each(|it| it.require_chosen())
    }

    /// Whether its fragment stage writes the target at `index`. Mask any other.
    pub fn writes(&self, index: usize) -> bool {
        let is_used = self
            .targets()
            .get(index)
            .is_some_and(|it| it.scalar().is_some());
        is_used
            && self
                .entry(Stage::Fragment)
                .is_some_and(|it| output_at(index, None, it.info))
    }

    /// The workgroup size of its compute stage, with its values or else the shader's defaults.
    pub fn workgroup_size(&self) -> [u32; 3] {
        let mut entries = self.program().entries();
        let size = entries.find_map(|entry| entry.or_values(entry.values()).workgroup_size());
        size.unwrap_or([1; 3])
    }

    /// Compares the color attachments' formats with the targets. A format of integers must print
    /// with `UINT` or `SINT` in its name, in any case, as in Vulkan and WebGPU.
    ///
    /// # Errors
    ///
    /// When their numbers differ, or a format holds another kind of number than its target.
    pub fn check_attachments(&self, formats: &[Option<impl Debug>]) -> Result<(), Error> {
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
            let format = format.as_ref().map(|format| format!("{format:?}"));
            let scalar = format.as_ref().map(|name| match name.to_ascii_uppercase() {
                name if name.contains("UINT") => Scalar::U32,
                name if name.contains("SINT") => Scalar::I32,
                _ => Scalar::F32,
            });
            if target.scalar().is_some_and(|wanted| scalar != Some(wanted)) {
                let (wanted, format) = (
                    constant_for(target.scalar()),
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
