use super::descriptors::{MUTABLE_KINDS, descriptor_type};
use super::{Error, failed};
use alloc::vec::Vec;
use ash::{Device, vk};
use spirv_inlay_core::ShaderSet;
use spirv_inlay_core::adapter::{self, BindingLayout};

/// The layout of a [`ShaderSet`], for engines that have pools of their own.
/// [`SetPool`](super::SetPool) does all of this in one call.
///
/// `partial` and `update_after_bind` need the device features `descriptor_binding_partially_bound`
/// and `descriptor_binding_…_update_after_bind`. No shader asks for those, so you enable them.
#[derive(Clone, Debug, Default)]
pub struct SetLayout {
    bindings: Vec<vk::DescriptorSetLayoutBinding<'static>>,
    flags: Vec<vk::DescriptorBindingFlags>,
}

impl SetLayout {
    /// The layout of `S`.
    pub fn of<S: ShaderSet>() -> Self {
        Self::new(&adapter::SetLayout::of::<S>())
    }

    pub(super) fn new(set: &adapter::SetLayout<'_>) -> Self {
        let mut layout = Self::default();
        for binding in &set.bindings {
            let mut flags = vk::DescriptorBindingFlags::empty();
            if binding.is_partial {
                flags |= vk::DescriptorBindingFlags::PARTIALLY_BOUND;
            }
            if binding.updates_after_bind {
                flags |= vk::DescriptorBindingFlags::UPDATE_AFTER_BIND;
            }
            layout.flags.push(flags);
            layout.bindings.push(
                vk::DescriptorSetLayoutBinding::default()
                    .binding(binding.number)
                    .descriptor_type(type_of(binding))
                    .descriptor_count(binding.count)
                    .stage_flags(binding.stages.into()),
            );
        }
        layout
    }

    /// One binding for each field, in the order of the fields.
    pub fn bindings(&self) -> &[vk::DescriptorSetLayoutBinding<'static>] {
        &self.bindings
    }

    /// The flags of each of the [`bindings`](Self::bindings).
    pub fn binding_flags(&self) -> &[vk::DescriptorBindingFlags] {
        &self.flags
    }

    /// For a pool that holds the set `copies` times.
    pub fn pool_sizes(&self, copies: u32) -> Vec<vk::DescriptorPoolSize> {
        pool_sizes(&self.bindings, copies)
    }

    /// The flags that such a pool needs.
    pub fn pool_flags(&self) -> vk::DescriptorPoolCreateFlags {
        match self.updates_after_bind() {
            true => vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND,
            false => vk::DescriptorPoolCreateFlags::empty(),
        }
    }

    /// Creates it. The result is yours to destroy.
    ///
    /// # Errors
    ///
    /// When Vulkan fails to.
    ///
    /// # Safety
    ///
    /// `device` has the features that the fields' attributes and types need.
    pub unsafe fn create(&self, device: &Device) -> Result<vk::DescriptorSetLayout, Error> {
        let mutable_types = MUTABLE_KINDS.map(|kind| descriptor_type(kind, false));
        let is_mutable = |binding: &vk::DescriptorSetLayoutBinding<'_>| {
            binding.descriptor_type == vk::DescriptorType::MUTABLE_EXT
        };
        let lists = self.bindings.iter().map(|binding| {
            let types = if is_mutable(binding) {
                &mutable_types[..]
            } else {
                &[]
            };
            vk::MutableDescriptorTypeListEXT::default().descriptor_types(types)
        });
        let lists: Vec<_> = lists.collect();
        let mut mutable =
            vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
        let mut flags =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&self.flags);

        // Each of these structs needs a Vulkan version or an extension, so it is added only if used.
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&self.bindings);
        if self.flags.iter().any(|flags| !flags.is_empty()) {
            info = info.push_next(&mut flags);
        }
        if self.bindings.iter().any(is_mutable) {
            info = info.push_next(&mut mutable);
        }
        if self.updates_after_bind() {
            info = info.flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL);
        }
        // SAFETY: `info` borrows only what is alive, and the caller vouches for the features.
        unsafe { device.create_descriptor_set_layout(&info, None) }.map_err(failed)
    }

    fn updates_after_bind(&self) -> bool {
        self.flags
            .iter()
            .any(|flags| flags.contains(vk::DescriptorBindingFlags::UPDATE_AFTER_BIND))
    }
}

pub(super) fn type_of(binding: &BindingLayout<'_>) -> vk::DescriptorType {
    match binding.is_mutable {
        true => vk::DescriptorType::MUTABLE_EXT,
        false => descriptor_type(binding.kind, binding.is_dynamic),
    }
}

pub(super) fn pool_sizes(
    bindings: &[vk::DescriptorSetLayoutBinding<'_>],
    copies: u32,
) -> Vec<vk::DescriptorPoolSize> {
    let mut sizes: Vec<vk::DescriptorPoolSize> = Vec::new();
    for binding in bindings {
        let (ty, descriptor_count) = (
            binding.descriptor_type,
            binding.descriptor_count.saturating_mul(copies),
        );
        match sizes.iter_mut().find(|size| size.ty == ty) {
            Some(size) => {
                size.descriptor_count = size.descriptor_count.saturating_add(descriptor_count)
            }
            None => sizes.push(vk::DescriptorPoolSize {
                ty,
                descriptor_count,
            }),
        }
    }
    sizes
}
