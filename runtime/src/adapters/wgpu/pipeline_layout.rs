use super::Error;
use super::features::require_support;
use super::set::{SetRefs, Wgpu};
use super::set_layout::{SetLayout, require_same_access};
use super::sizes::Sizes;
use super::strictness::reporting;
use super::wgpu::{self, Device};
use crate::adapters::choices::binding_key;
use crate::adapters::pushes::{push_all, pushed_range};
use crate::adapters::sizes::LeastSizes;
use crate::{Pipeline, PushList, SetList};
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;

/// The layout of a [`Pipeline`], for a pipeline that you create yourself. Bind its sets with
/// [`bind_groups`](Self::bind_groups).
#[derive(Debug)]
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: wgpu::PipelineLayout,
    /// By set: its layout in this pipeline, where that is not the set's own.
    others: Vec<Option<SetLayout>>,
    least_sizes: LeastSizes,
    /// False if no stage uses its push block. The device may then lack the feature.
    has_immediates: bool,
    types: PhantomData<fn() -> (Sets, Push)>,
}

impl<Sets: SetList, Push: PushList> PipelineLayout<Sets, Push> {
    /// Creates it, and the layouts of its sets.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, or `device` lacks one of the
    /// [required features](super::required_features) or the limits for the bindings and immediates.
    pub fn new(device: &Device, pipeline: &Pipeline<'_, Sets, Push>) -> Result<Self, Error> {
        let (program, sizes) = (pipeline.program(), Sizes::of(pipeline.program())?);
        let has_immediates = sizes.immediates > 0;
        let immediate_size = match has_immediates {
            true => sizes.immediates.max(pushed_range(Push::TYPES).end),
            false => 0,
        };
        let count = Sets::SETS
            .iter()
            .map(|set| set.set.saturating_add(1))
            .max()
            .unwrap_or(0);
        require_support(device, program, immediate_size, count)?;

        let mut own = vec![None; count as usize];
        let mut least = own.clone();
        for set in Sets::SETS {
            program
                .entries()
                .try_for_each(|entry| require_same_access(set, entry))?;
            let needed = SetLayout::for_program(device, set, program)?;
            own[set.set as usize] =
                Some(SetLayout::of(device, set)?).filter(|it| it.covers(&needed));
            least[set.set as usize] = Some(needed);
        }
        let source = program
            .entries
            .last()
            .map_or("", |entry| entry.source_name());
        let create = |own: &[Option<SetLayout>]| {
            let groups = (own.iter().zip(&least))
                .map(|(own, least)| Some(&own.as_ref().or(least.as_ref())?.raw));
            let descriptor = wgpu::PipelineLayoutDescriptor {
                label: Some(source),
                bind_group_layouts: &Vec::from_iter(groups),
                immediate_size,
            };
            reporting(device, source, || {
                device.create_pipeline_layout(&descriptor)
            })
        };
        // The limits of a stage hold for all sets together.
        let raw = create(&own).or_else(|_| {
            own.fill(None);
            create(&own)
        })?;
        let others = least.into_iter().zip(own);
        Ok(Self {
            raw,
            others: others
                .map(|(least, own)| least.filter(|_| own.is_none()))
                .collect(),
            least_sizes: LeastSizes::of(pipeline, |_, binding| {
                sizes
                    .buffers
                    .get(&binding_key(binding))
                    .copied()
                    .unwrap_or(0)
            }),
            has_immediates,
            types: PhantomData,
        })
    }

    /// The pipeline layout.
    pub const fn raw(&self) -> &wgpu::PipelineLayout {
        &self.raw
    }

    /// Calls `set_bind_group` with the number, the bind group and the dynamic offsets of each set.
    ///
    /// That is the set's [`raw`](super::Set::raw) group, unless this pipeline needs another layout to
    /// stay within a stage's limits, or for a reloaded shader. The set then makes a second group, once.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its header and one element, or for its specialized array. When
    /// wgpu refuses that second group.
    pub fn bind_groups(
        &self,
        sets: SetRefs<'_, Sets>,
        mut set_bind_group: impl FnMut(u32, &wgpu::BindGroup, &[u32]),
    ) -> Result<(), Error> {
        let mut result = self.least_sizes.check::<Sets, Wgpu, _, _>(sets);
        Sets::each::<Wgpu>(sets, |set| {
            let other = self.others[set.number as usize].as_ref();
            match other.map_or(Ok(&set.raw), |layout| set.extra.group_for(layout)) {
                Ok(group) => set_bind_group(set.number, group, set.offsets()),
                Err(error) => result = Err(error),
            }
        });
        result
    }

    pub(super) fn push(
        &self,
        push: &Push,
        mut set_immediates: impl FnMut(u32, &[u8]),
    ) -> Result<(), Error> {
        if self.has_immediates {
            // The modules have members there, so that no backend moves the block.
            const ZEROS: [u8; 256] = [0; 256];
            let start = pushed_range(Push::TYPES).start as usize;
            for at in (0..start).step_by(ZEROS.len()) {
                set_immediates(at as u32, &ZEROS[..ZEROS.len().min(start - at)]);
            }
            push_all(push, set_immediates)
        } else {
            Ok(())
        }
    }
}
