//! The host's choices for a pipeline layout: dynamic offsets and array lengths, which SPIR-V lacks.

use super::error::{Error, refuse};
use crate::{AnyBinding, DescriptorKind, Program, ProgramBinding};
use alloc::collections::{BTreeMap, BTreeSet};
use core::num::NonZeroU32;

/// A set and a binding.
pub(crate) type BindingKey = (u32, u32);

pub(crate) fn binding_key(binding: AnyBinding<'_>) -> BindingKey {
    (binding.set(), binding.binding())
}

pub(crate) fn require_one_kind(
    program: Program<'_>,
    binding: &ProgramBinding<'_>,
) -> Result<(), Error> {
    if let Some(other) = program.clash(binding) {
        refuse!(
            Mismatch,
            "set {}, binding {} has two kinds: `{}` ({}) and `{}` ({})\n\
             help: give one of them another binding",
            binding.set(),
            binding.binding(),
            binding.name(),
            binding.kind().name(),
            other.name(),
            other.kind().name()
        );
    }
    Ok(())
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HostChoices {
    pub dynamic: BTreeSet<BindingKey>,
    pub counts: BTreeMap<BindingKey, u32>,
}

impl HostChoices {
    /// Whether `binding` was given a dynamic offset.
    pub fn is_dynamic(&self, binding: &ProgramBinding<'_>) -> Result<bool, Error> {
        let (name, kind) = (binding.name(), binding.kind());
        let dynamic = self.dynamic.contains(&binding_key(binding.declaration()));
        if dynamic
            && !matches!(
                kind,
                DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer
            )
        {
            refuse!(
                Mismatch,
                "only buffers have dynamic offsets, and `{name}` is none: its kind is {}",
                kind.name()
            );
        }
        Ok(dynamic)
    }

    /// How many descriptors `binding` of `program` gets.
    pub fn count(
        &self,
        program: Program<'_>,
        binding: &ProgramBinding<'_>,
    ) -> Result<NonZeroU32, Error> {
        let (name, at) = (binding.name(), binding_key(binding.declaration()));
        let (mut least, mut is_open) = (NonZeroU32::MIN, false);
        for entry in program.entries() {
            for own in entry.bindings().filter(|own| binding_key(*own) == at) {
                // An entry point without values runs with the shader's defaults.
                match own
                    .specialized(&entry.values())
                    .count()
                    .and_then(NonZeroU32::new)
                {
                    Some(count) => least = least.max(count),
                    None => is_open = true,
                }
            }
        }
        let Some(&chosen) = self.counts.get(&at) else {
            if is_open {
                refuse!(
                    Count,
                    "`{name}` is an array whose length the host chooses\n\
                     help: give it one with `Layout::count`"
                );
            }
            return Ok(least);
        };
        match NonZeroU32::new(chosen) {
            Some(count) if count >= least => Ok(count),
            _ => refuse!(
                Count,
                "`{name}` is given {chosen} descriptors, but needs at least {least}"
            ),
        }
    }
}
