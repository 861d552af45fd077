use super::Error;
use super::binding_type::place;
use super::features::require_support;
use super::set::{Set, SetRefs, Wgpu};
use super::set_layout::{GroupLayout, Viewers, entries, require_same_access};
use super::sizes::Sizes;
use super::strictness::reporting;
use alloc::vec::Vec;
use core::marker::PhantomData;
use spirv_inlay_core::adapter::{Adapter, SetBinder, push_all, pushed_range};
use spirv_inlay_core::{HasSet, Pipeline, Program, PushList, SetList};
use wgpu::Device;

/// The layout of a [`Pipeline`], for a pipeline that you create yourself. Bind its sets with
/// [`bind_groups`](Self::bind_groups).
#[derive(Debug)]
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: wgpu::PipelineLayout,
    /// By set: its layout in this pipeline, where that is not the set's own.
    others: Vec<Option<GroupLayout>>,
    binder: SetBinder<Sets>,
    /// False if no stage uses its push block. The device may then lack the feature.
    has_immediates: bool,
    pushes: PhantomData<fn() -> Push>,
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
            true => sizes.immediates.max(pushed_range::<Push>().end),
            false => 0,
        };
        let sets = pipeline.set_layouts();
        require_support(device, program, immediate_size, sets.len() as u32)?;

        // Each set's own layout if that serves, and the one that asks the least of the device.
        let (mut own, mut least) = (Vec::new(), Vec::new());
        for set in sets {
            (program.entries()).try_for_each(|entry| require_same_access(&set, entry))?;
            let needed = entries(&set, Viewers::UsersIn(program))?;
            let needed = GroupLayout::create(device, &set, needed)?;
            own.push(Some(GroupLayout::of(device, &set)?).filter(|it| it.covers(&needed)));
            least.push(needed);
        }
        let preferred = (own.iter().zip(&least)).map(|(own, least)| own.as_ref().unwrap_or(least));
        // The limits of a stage hold for all sets together.
        let raw = create_raw(device, program, preferred, immediate_size).or_else(|_| {
            own.fill(None);
            create_raw(device, program, &least, immediate_size)
        })?;
        let others = least.into_iter().zip(own);
        Ok(Self {
            raw,
            others: (others.map(|(least, own)| own.is_none().then_some(least))).collect(),
            binder: SetBinder::new(pipeline, |_, binding| {
                sizes.buffers.get(&place(binding)).copied().unwrap_or(0)
            }),
            has_immediates,
            pushes: PhantomData,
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
    /// a dynamic offset is not that of a slot, or wgpu refuses that second group.
    pub fn bind_groups(
        &self,
        sets: SetRefs<'_, Sets>,
        mut set_bind_group: impl FnMut(u32, &wgpu::BindGroup, &[u32]),
    ) -> Result<(), Error> {
        (self.binder).bind::<Wgpu, _>(sets, |set| self.give(set, &mut set_bind_group))
    }

    /// Like [`bind_groups`](Self::bind_groups), for one set.
    ///
    /// # Errors
    ///
    /// As `bind_groups`.
    pub fn bind_group<S, Place>(
        &self,
        set: &Set<S>,
        set_bind_group: impl FnOnce(u32, &wgpu::BindGroup, &[u32]),
    ) -> Result<(), Error>
    where
        Sets: HasSet<S, Place>,
    {
        self.binder.check(set.as_ref())?;
        self.give(set.as_ref(), set_bind_group)
    }

    fn give(
        &self,
        set: &<Wgpu as Adapter>::Bound,
        set_bind_group: impl FnOnce(u32, &wgpu::BindGroup, &[u32]),
    ) -> Result<(), Error> {
        let (raw, parts) = set.data();
        parts.check_offsets(set.offsets())?;
        let other = self.others[set.number() as usize].as_ref();
        let group = other.map_or(Ok(raw), |layout| parts.group_for(layout))?;
        set_bind_group(set.number(), group, set.offsets());
        Ok(())
    }

    pub(super) fn push(
        &self,
        push: &Push,
        mut set_immediates: impl FnMut(u32, &[u8]),
    ) -> Result<(), Error> {
        if self.has_immediates {
            // The modules have members there, so that no backend moves the block.
            const ZEROS: [u8; 256] = [0; 256];
            let start = pushed_range::<Push>().start as usize;
            for at in (0..start).step_by(ZEROS.len()) {
                set_immediates(at as u32, &ZEROS[..ZEROS.len().min(start - at)]);
            }
            push_all(push, set_immediates)
        } else {
            Ok(())
        }
    }
}

/// The name of the last shader of `program`, for labels and messages.
pub(super) fn label(program: Program<'_>) -> &str {
    program.entries().last().map_or("", |it| it.source_name())
}

/// `groups` are by number.
pub(super) fn create_raw<'a>(
    device: &Device,
    program: Program<'_>,
    groups: impl IntoIterator<Item = &'a GroupLayout>,
    immediate_size: u32,
) -> Result<wgpu::PipelineLayout, Error> {
    // wgpu wants a group bound for every layout that it is given, even an empty one.
    let used = (groups.into_iter()).map(|it| Some(&it.raw).filter(|_| !it.entries.is_empty()));
    let descriptor = wgpu::PipelineLayoutDescriptor {
        label: Some(label(program)),
        bind_group_layouts: &Vec::from_iter(used),
        immediate_size,
    };
    reporting(device, label(program), || {
        device.create_pipeline_layout(&descriptor)
    })
}
