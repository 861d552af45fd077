//! A program's layout where no [`ShaderSet`](crate::ShaderSet) says what SPIR-V leaves open.

use super::{BindingLayout, SetLayout, refuse};
use crate::types::layout::TypeLayout;
use crate::{AnyBinding, DescriptorKind, EntryPoint, Error, Program, ProgramBinding, PushBlock};
use alloc::collections::{BTreeMap, BTreeSet};

/// A [`Program`], with the host's choices of dynamic offsets and array lengths.
#[derive(Clone, Debug)]
pub struct ProgramLayout<'a> {
    program: Program<'a>,
    /// Both by the binding's key.
    dynamic: BTreeSet<u64>,
    counts: BTreeMap<u64, u32>,
}

impl<'a> ProgramLayout<'a> {
    /// Without dynamic offsets, and with the lengths that the shaders declare.
    pub fn new(program: Program<'a>) -> Self {
        Self {
            program,
            dynamic: BTreeSet::new(),
            counts: BTreeMap::new(),
        }
    }

    /// The program.
    pub const fn program(&self) -> Program<'a> {
        self.program
    }

    /// Gives a buffer a dynamic offset.
    pub fn choose_dynamic(&mut self, binding: AnyBinding<'_>) {
        self.dynamic.insert(binding.info.key());
    }

    /// Gives a runtime array its length, or any binding more descriptors than it declares.
    pub fn choose_count(&mut self, binding: AnyBinding<'_>, count: u32) {
        self.counts.insert(binding.info.key(), count);
    }

    /// The layout of one set. It has only the bindings that some stage uses.
    ///
    /// # Errors
    ///
    /// When a runtime array has no count, a choice does not fit its binding, or a binding has two
    /// kinds.
    pub fn set(&self, number: u32) -> Result<SetLayout<'a>, Error> {
        let bindings = (self.program.set(number)).map(|it| self.resolve(&it, it.declaration()));
        Ok(SetLayout {
            number,
            name: self
                .program
                .entries
                .last()
                .map_or("", |it| it.source_name()),
            bindings: bindings.collect::<Result<_, _>>()?,
            matched: &[],
            program: Some(self.program),
        })
    }

    /// The part of its set's layout that `binding` stands for.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set), and when no stage uses `binding`, or has another kind or block there.
    pub fn binding(&self, binding: AnyBinding<'a>) -> Result<BindingLayout<'a>, Error> {
        let (name, set, number) = (binding.name(), binding.set(), binding.binding());
        let Some(merged) = self.program.set(set).find(|it| it.binding() == number) else {
            refuse!(
                Mismatch,
                "no stage of the program uses `{name}` (set {set}, binding {number})"
            );
        };
        let is_alike = |own: AnyBinding<'_>| {
            own.kind() == binding.kind() && may_be_same(own.info.block, binding.info.block)
        };
        if !self.uses(binding).any(|(_, own)| is_alike(own)) {
            refuse!(
                Mismatch,
                "`{name}` is from another shader: at set {set}, binding {number} the program has `{}`, which differs from it",
                merged.name()
            );
        }
        self.resolve(&merged, binding)
    }

    /// Checks that `P` is the push block of a stage, if `P` is generated or `matches` one that is.
    ///
    /// # Errors
    ///
    /// When the program has push constants, and all its blocks have other members.
    pub fn check_push<P: PushBlock>(&self) -> Result<(), Error> {
        let meanings = match P::MATCHES {
            [] => &[P::RECORD],
            matched => matched,
        };
        let mut blocks = (self.program.entries.iter())
            .filter_map(|entry| Some((entry.push_constants()?, entry.source_name())));
        let is_meant = |block| meanings.iter().any(|it| may_be_same(block, Some(*it)));
        if let (TypeLayout::Struct(given), Some((first, source))) =
            (meanings[0], blocks.clone().next())
            && !blocks.any(|(push, _)| is_meant(Some(push.0.block)))
        {
            refuse!(
                Mismatch,
                "`{}` of {} is not the program's push block: `{}` of {source} has other members",
                given.name,
                given.source,
                first.name()
            );
        }
        Ok(())
    }

    /// Each variable at the place of `binding`, with its entry point.
    fn uses(
        &self,
        binding: AnyBinding<'a>,
    ) -> impl Iterator<Item = (EntryPoint<'a>, AnyBinding<'a>)> {
        let entries = self.program.entries();
        (entries.flat_map(|entry| entry.bindings().map(move |own| (entry, own))))
            .filter(move |(_, own)| own.info.key() == binding.info.key())
    }

    /// `variable` is one of those that share the binding, and decides the size of a buffer.
    fn resolve(
        &self,
        merged: &ProgramBinding<'a>,
        variable: AnyBinding<'a>,
    ) -> Result<BindingLayout<'a>, Error> {
        let (name, kind) = (variable.name(), merged.kind());
        if let Some(other) = self.program.clash(merged) {
            refuse!(
                Mismatch,
                "set {}, binding {} has two kinds: `{}` ({}) and `{}` ({})\n\
                 help: give one of them another binding",
                merged.set(),
                merged.binding(),
                merged.name(),
                kind.name(),
                other.name(),
                other.kind().name()
            );
        }
        let is_dynamic = self.dynamic.contains(&variable.info.key());
        match kind {
            DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer => {}
            DescriptorKind::Other => refuse!(
                Unsupported,
                "`{name}` is a resource of a kind that this version does not know\n\
                 help: write the bindings of set {} by hand",
                merged.set()
            ),
            _ if is_dynamic => refuse!(
                Mismatch,
                "only buffers have dynamic offsets, and `{name}` is none: its kind is {}",
                kind.name()
            ),
            _ => {}
        }
        let count = self.count(variable)?;
        let namesakes = self.uses(variable).filter(|(_, own)| own.name() == name);
        let sizes = namesakes.map(|(entry, own)| entry.block_end(own));
        Ok(BindingLayout {
            number: merged.binding(),
            name,
            kind,
            count,
            is_array: variable.is_array() || count > 1,
            stages: merged.stages(),
            is_dynamic,
            is_partial: false,
            updates_after_bind: false,
            is_mutable: false,
            filterable: None,
            least_size: sizes.max().unwrap_or(0),
            ends_in_array: variable.element_size().is_some(),
            holder: None,
        })
    }

    fn count(&self, variable: AnyBinding<'a>) -> Result<u32, Error> {
        let (name, mut least, mut is_open) = (variable.name(), 1, false);
        for (entry, own) in self.uses(variable) {
            // An entry point without values runs with the shader's defaults.
            match own.specialized(&entry.values()).count() {
                None | Some(0) => is_open = true,
                Some(count) => least = count.max(least),
            }
        }
        match self.counts.get(&variable.info.key()) {
            None if is_open => refuse!(
                Count,
                "`{name}` is an array whose length the host chooses\n\
                 help: give it one with `Layout::count`"
            ),
            Some(&chosen) if chosen < least => refuse!(
                Count,
                "`{name}` is given {chosen} descriptors, but needs at least {least}"
            ),
            chosen => Ok(chosen.copied().unwrap_or(least)),
        }
    }
}

/// False only for two generated structs with different members.
fn may_be_same(a: Option<TypeLayout>, b: Option<TypeLayout>) -> bool {
    match (a, b) {
        (Some(TypeLayout::Struct(a)), Some(TypeLayout::Struct(b))) => {
            a.fingerprint == b.fingerprint || a.fingerprint == 0 || b.fingerprint == 0
        }
        _ => true,
    }
}
