use super::set::{Ash, Set, SetRefs};
use super::{Error, SetLayout, failed};
use alloc::vec::Vec;
use ash::{Device, vk};
use core::fmt;
use core::marker::PhantomData;
use spirv_inlay_core::adapter::{BoundSet, PipelineKind, SetBinder, push_all, pushed_range};
use spirv_inlay_core::{HasSet, Pipeline, PushList, SetList};

/// The bytes of push constants that every device has.
const GUARANTEED_PUSH_SIZE: u32 = 128;

/// The layout of a [`Pipeline`], for a pipeline or shader objects that you create yourself.
///
/// Its one push-constant range has all stages and at least 128 bytes. So all layouts whose pushes fit
/// in 128 bytes have the same range, which Vulkan needs to keep a set bound from one to the next.
pub struct PipelineLayout<Sets = (), Push = ()> {
    raw: vk::PipelineLayout,
    set_layouts: Vec<vk::DescriptorSetLayout>,
    pub(super) bind_point: vk::PipelineBindPoint,
    binder: SetBinder<Sets>,
    pushes: PhantomData<fn() -> Push>,
}

impl<Sets: SetList, Push: PushList> PipelineLayout<Sets, Push> {
    /// Creates it, and the layouts of its sets.
    ///
    /// # Errors
    ///
    /// When a Vulkan call fails.
    ///
    /// # Safety
    ///
    /// `device` has the features that each set's [layout](SetLayout) needs.
    pub unsafe fn new(device: &Device, pipeline: &Pipeline<'_, Sets, Push>) -> Result<Self, Error> {
        let bind_point = match pipeline.kind() {
            PipelineKind::Compute => vk::PipelineBindPoint::COMPUTE,
            PipelineKind::Graphics => vk::PipelineBindPoint::GRAPHICS,
            PipelineKind::RayTracing => vk::PipelineBindPoint::RAY_TRACING_KHR,
        };
        let mut layout = Self {
            raw: vk::PipelineLayout::null(),
            set_layouts: Vec::new(),
            bind_point,
            binder: SetBinder::new(pipeline, |entry, binding| entry.block_end(binding)),
            pushes: PhantomData,
        };
        let mut create = || -> Result<(), Error> {
            for set in pipeline.set_layouts() {
                // SAFETY: the caller makes the same promise.
                let created = unsafe { SetLayout::new(&set).create(device)? };
                layout.set_layouts.push(created);
            }
            let size = pushed_range::<Push>().end.max(GUARANTEED_PUSH_SIZE);
            let range = [vk::PushConstantRange::default()
                .stage_flags(vk::ShaderStageFlags::ALL)
                .size(size)];
            let info = vk::PipelineLayoutCreateInfo::default()
                .set_layouts(&layout.set_layouts)
                .push_constant_ranges(&range);
            // SAFETY: the set layouts are new and of this device.
            layout.raw = unsafe { device.create_pipeline_layout(&info, None) }.map_err(failed)?;
            Ok(())
        };
        // SAFETY: nothing has used the objects, and destroying a null handle does nothing.
        create().inspect_err(|_| unsafe { layout.destroy(device) })?;
        Ok(layout)
    }

    /// Binds every set, and pushes every block. It does not allocate.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its specialized array, or two push blocks share a member and give
    /// it different values.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and all objects are of `device`.
    pub unsafe fn bind(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        sets: SetRefs<'_, Sets>,
        push: &Push,
    ) -> Result<(), Error> {
        self.binder.bind::<Ash, _>(sets, |set| {
            // SAFETY: the caller makes the same promise.
            unsafe { self.record(device, commands, set) };
            Ok(())
        })?;
        // SAFETY: the caller makes the same promise.
        unsafe { self.push(device, commands, push) }
    }

    /// Binds one set. Those of other numbers stay bound.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its specialized array.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and all objects are of `device`.
    pub unsafe fn bind_set<S, Place>(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        set: &Set<S>,
    ) -> Result<(), Error>
    where
        Sets: HasSet<S, Place>,
    {
        self.binder.check(set.as_ref())?;
        // SAFETY: the caller makes the same promise.
        unsafe { self.record(device, commands, set.as_ref()) };
        Ok(())
    }

    unsafe fn record(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        set: &BoundSet<vk::DescriptorSet>,
    ) {
        let (point, raw) = (self.bind_point, [*set.data()]);
        // SAFETY: the set has the layout of its number, and the callers vouch for the handles.
        unsafe {
            device.cmd_bind_descriptor_sets(
                commands,
                point,
                self.raw,
                set.number(),
                &raw,
                set.offsets(),
            )
        };
    }

    /// Pushes every block and binds nothing, for the next draw or dispatch with the same sets.
    ///
    /// # Errors
    ///
    /// When two push blocks share a member, and give it different values.
    ///
    /// # Safety
    ///
    /// `commands` is being recorded, and all objects are of `device`.
    pub unsafe fn push(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        push: &Push,
    ) -> Result<(), Error> {
        // SAFETY: the layout's one range has these stages and bytes.
        push_all(push, |offset, bytes| unsafe {
            device.cmd_push_constants(commands, self.raw, vk::ShaderStageFlags::ALL, offset, bytes);
        })
    }

    /// The pipeline layout.
    pub const fn raw(&self) -> vk::PipelineLayout {
        self.raw
    }

    /// The layout of each set, by number.
    pub fn set_layouts(&self) -> &[vk::DescriptorSetLayout] {
        &self.set_layouts
    }

    /// Destroys it, and the layouts of its sets.
    ///
    /// # Safety
    ///
    /// They are of `device`, and are never used again.
    pub unsafe fn destroy(&self, device: &Device) {
        // SAFETY: the caller's promise is all that Vulkan asks.
        unsafe {
            device.destroy_pipeline_layout(self.raw, None);
            for layout in &self.set_layouts {
                device.destroy_descriptor_set_layout(*layout, None);
            }
        }
    }
}

impl<Sets, Push> fmt::Debug for PipelineLayout<Sets, Push> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.fmt(f)
    }
}
