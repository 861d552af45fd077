//! A program's pipeline layout: the bindings and push constants of all its stages together.

use super::Program;
use super::share_a_descriptor;
use crate::{AnyBinding, Stages};
use alloc::vec::Vec;
use core::iter;
use core::ops::Range;
use spirv_inlay_reflect::{Access, DescriptorKind, Stage};

/// One binding of a [`Program`], over all the stages that use it.
#[derive(Clone, Copy, Debug)]
pub struct ProgramBinding<'a> {
    first: AnyBinding<'a>,
    kind: DescriptorKind,
    count: Option<u32>,
    stages: Stages,
    access: Access,
    declared: Access,
    block_size: Option<usize>,
}

impl<'a> ProgramBinding<'a> {
    /// The binding as the first stage that uses it declares it.
    pub const fn declaration(&self) -> AnyBinding<'a> {
        self.first
    }

    /// The name in that first stage.
    pub const fn name(&self) -> &'a str {
        self.first.name()
    }

    /// The descriptor set.
    pub const fn set(&self) -> u32 {
        self.first.set()
    }

    /// The binding's number in its set.
    pub const fn binding(&self) -> u32 {
        self.first.binding()
    }

    /// The kind of descriptor. An image and a sampler that share the binding are a combined one.
    pub const fn kind(&self) -> DescriptorKind {
        self.kind
    }

    /// The largest count of any stage; `None` if [any is not known](AnyBinding::count).
    pub const fn count(&self) -> Option<u32> {
        self.count
    }

    /// The stages that use it.
    pub const fn stages(&self) -> Stages {
        self.stages
    }

    /// What those stages do with it.
    pub const fn access(&self) -> Access {
        self.access
    }

    /// What their declarations allow.
    pub const fn declared_access(&self) -> Access {
        self.declared
    }

    /// The largest [block size](AnyBinding::block_size) of any stage.
    pub const fn block_size(&self) -> Option<usize> {
        self.block_size
    }

    fn merge(self, other: Self) -> Self {
        let is_combined = self.kind != other.kind && share_a_descriptor(self.kind, other.kind);
        Self {
            kind: if is_combined {
                DescriptorKind::CombinedImageSampler
            } else {
                self.kind
            },
            count: self.count.zip(other.count).map(|(a, b)| a.max(b)),
            stages: self.stages | other.stages,
            access: self.access.union(other.access),
            declared: self.declared.union(other.declared),
            block_size: self.block_size.max(other.block_size),
            ..self
        }
    }
}

/// Bytes of the push constants, and the stages that have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PushRange {
    stages: Stages,
    start: u32,
    end: u32,
}

impl PushRange {
    /// The stages.
    pub const fn stages(&self) -> Stages {
        self.stages
    }

    /// The bytes. Both ends are multiples of 4.
    pub const fn range(&self) -> Range<u32> {
        self.start..self.end
    }

    /// The start of [`range`](Self::range).
    pub const fn offset(&self) -> u32 {
        self.start
    }

    /// The length of [`range`](Self::range).
    pub const fn size(&self) -> u32 {
        self.end - self.start
    }
}

impl<'a> Program<'a> {
    /// Its stages.
    pub const fn stages(&self) -> Stages {
        let mut stages = Stages::NONE;
        each!(entry in self.entries => stages = stages.union(Stages::of(entry.stage())));
        stages
    }

    /// How many set layouts its pipeline layout has, unused ones in between included.
    pub const fn set_count(&self) -> u32 {
        let mut count = 0;
        each!(entry in self.entries => each!(binding in entry.info.bindings => if binding.set() >= count {
            count = binding.set().saturating_add(1);
        }));
        count
    }

    /// The bindings of all its stages, each once, by set and binding.
    pub fn bindings(&self) -> impl Iterator<Item = ProgramBinding<'a>> + Clone + use<'a> {
        let program = *self;
        let slot = |binding: &ProgramBinding<'_>| (binding.set(), binding.binding());
        let after = move |last: Option<(u32, u32)>| {
            let next = program
                .uses()
                .map(|binding| slot(&binding))
                .filter(|next| Some(*next) > last)
                .min()?;
            program
                .uses()
                .filter(|binding| slot(binding) == next)
                .reduce(ProgramBinding::merge)
        };
        iter::successors(after(None), move |binding| after(Some(slot(binding))))
    }

    /// The [bindings](Self::bindings) of one set: its set layout.
    pub fn set(&self, set: u32) -> impl Iterator<Item = ProgramBinding<'a>> + Clone + use<'a> {
        self.bindings().filter(move |binding| binding.set() == set)
    }

    /// The push-constant ranges of its pipeline layout, by offset. Each stage is in at most one,
    /// and stages with equal ranges share it.
    pub fn push_ranges(&self) -> impl ExactSizeIterator<Item = PushRange> + Clone + use<> {
        let mut ranges: Vec<PushRange> = Vec::new();
        for stage in self.stages().iter() {
            let Some(Range { start, end }) = self.push_range_of(stage) else {
                continue;
            };
            match ranges
                .iter_mut()
                .find(|range| range.range() == (start..end))
            {
                Some(range) => range.stages = range.stages | stage.into(),
                None => ranges.push(PushRange {
                    stages: stage.into(),
                    start,
                    end,
                }),
            }
        }
        ranges.sort_by_key(|range| (range.start, range.end));
        ranges.into_iter()
    }

    /// Cuts `bytes` into the pushes that Vulkan allows: each names exactly the stages whose ranges
    /// hold it. Bytes that no stage has are left out. It does not allocate.
    pub fn pushes(&self, bytes: Range<u32>) -> impl Iterator<Item = PushRange> + Clone + use<'a> {
        let (program, last) = (*self, bytes.end);
        let piece = move |start: u32| {
            let (mut stages, mut end) = (Stages::NONE, last);
            for stage in program.stages().iter() {
                let Some(range) = program.push_range_of(stage) else {
                    continue;
                };
                if range.contains(&start) {
                    (stages, end) = (stages | stage.into(), end.min(range.end));
                } else if range.start > start {
                    end = end.min(range.start);
                }
            }
            (start < last).then_some(PushRange { stages, start, end })
        };
        iter::successors(piece(bytes.start), move |previous| piece(previous.end))
            .filter(|push| !push.stages.is_empty())
    }

    /// A variable at the same binding that has another kind. A heap of mutable descriptors has
    /// those, and so may an unlinked entry point.
    pub(crate) fn clash(&self, merged: &ProgramBinding<'_>) -> Option<ProgramBinding<'a>> {
        let slot = (merged.set(), merged.binding());
        self.uses().find(|own| {
            (own.set(), own.binding()) == slot && !share_a_descriptor(own.kind, merged.kind)
        })
    }

    /// Ray tracing can have a stage several times, and its one range must hold them all.
    fn push_range_of(&self, stage: Stage) -> Option<Range<u32>> {
        self.entries()
            .filter(|entry| entry.stage() == stage)
            .filter_map(|entry| Some(entry.push_constants()?.range()))
            .filter(|range| !range.is_empty())
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    fn uses(self) -> impl Iterator<Item = ProgramBinding<'a>> {
        self.entries().flat_map(|entry| {
            entry.bindings().map(move |binding| ProgramBinding {
                first: binding,
                kind: binding.kind(),
                count: binding.count(),
                stages: entry.stage().into(),
                access: binding.access(),
                declared: binding.declared_access(),
                block_size: binding.block_size(),
            })
        })
    }
}
