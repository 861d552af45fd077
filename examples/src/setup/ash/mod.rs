//! A Vulkan 1.3 device with one queue, through ash.

mod arena;
mod blocks;
mod images;
mod pipelines;

pub use arena::{Arena, Buffer, Destroy};
pub use images::{COLOR, DEPTH, Image};

use super::{Messenger, Validation};
use crate::Result;
use ash::vk;
use spirv_inlay::EntryPoint;
use spirv_inlay::ash_0_38::Requirements;

/// The version of Vulkan that the examples ask for.
pub const API_VERSION: u32 = vk::API_VERSION_1_3;

/// An instance, and the device that was chosen from it.
pub struct Instance {
    /// The instance.
    pub raw: ash::Instance,
    /// The first device that can draw and compute.
    pub physical: vk::PhysicalDevice,
    family: u32,
    messenger: Option<Messenger>,
    _entry: ash::Entry,
}

impl Instance {
    /// With `validation`, it runs under the validation layer.
    pub fn new(validation: Option<&Validation>) -> Result<Self> {
        Self::with_version(API_VERSION, validation)
    }

    /// The same, for another version of Vulkan.
    pub fn with_version(version: u32, validation: Option<&Validation>) -> Result<Self> {
        // SAFETY: the system's Vulkan loader is trusted, and outlives the instance as its field.
        let entry = unsafe { ash::Entry::load()? };
        let application = vk::ApplicationInfo::default().api_version(version);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        let (layers, mut extensions) = ([Validation::LAYER.as_ptr()], Vec::new());
        if validation.is_some() {
            Validation::require_layer(&entry)?;
            info = info.enabled_layer_names(&layers);
            extensions.push(ash::ext::debug_utils::NAME.as_ptr());
        }
        // The loader lists MoltenVK only on request.
        let portability = vk::KHR_PORTABILITY_ENUMERATION_NAME;
        // SAFETY: no layer is named.
        let known = unsafe { entry.enumerate_instance_extension_properties(None)? };
        if known
            .iter()
            .any(|it| it.extension_name_as_c_str() == Ok(portability))
        {
            info.flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
            extensions.push(portability.as_ptr());
        }
        info = info.enabled_extension_names(&extensions);
        let mut instance = Self {
            // SAFETY: `info` borrows only what is alive.
            raw: unsafe { entry.create_instance(&info, None)? },
            physical: vk::PhysicalDevice::null(),
            family: 0,
            messenger: None,
            _entry: entry,
        };
        if let Some(validation) = validation {
            // SAFETY: the extension is on, and `drop` ends the messenger first.
            instance.messenger = Some(unsafe { validation.listen(instance.raw.handle(), None)? });
        }
        (instance.physical, instance.family) = instance.choose()?;
        Ok(instance)
    }

    fn choose(&self) -> Result<(vk::PhysicalDevice, u32)> {
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        // SAFETY: the devices come from this instance.
        unsafe {
            for physical in self.raw.enumerate_physical_devices()? {
                let version = self
                    .raw
                    .get_physical_device_properties(physical)
                    .api_version;
                let families = self
                    .raw
                    .get_physical_device_queue_family_properties(physical);
                let family = families
                    .iter()
                    .position(|family| family.queue_flags.contains(wanted));
                if let Some(family) = family.filter(|_| version >= API_VERSION) {
                    return Ok((physical, family as u32));
                }
            }
        }
        Err("there is no Vulkan 1.3 device; Mesa's lavapipe is one that needs no GPU".into())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.messenger = None;
        // SAFETY: a `Gpu` owns its instance, and has destroyed its device by now.
        unsafe { self.raw.destroy_instance(None) };
    }
}

/// An open device.
pub struct Gpu {
    /// The device.
    pub device: ash::Device,
    /// Where it comes from.
    pub instance: Instance,
}

impl Gpu {
    /// Opens a device with what `shaders` need, or says what it lacks.
    pub fn for_shaders(
        shaders: &[EntryPoint<'_>],
        validation: Option<&Validation>,
    ) -> Result<Self> {
        let instance = Instance::new(validation)?;
        let mut features = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
        // SAFETY: the device is the instance's.
        let has = unsafe { instance.raw.get_physical_device_features(instance.physical) };
        // The renderer draws from a buffer that a compute shader fills.
        let core = vk::PhysicalDeviceFeatures {
            multi_draw_indirect: has.multi_draw_indirect,
            draw_indirect_first_instance: has.draw_indirect_first_instance,
            ..Default::default()
        };
        let info = vk::DeviceCreateInfo::default()
            .enabled_features(&core)
            .push_next(&mut features);
        // SAFETY: the device and the version are the instance's, and `info` borrows what is alive.
        unsafe {
            let mut needs =
                Requirements::check(&instance.raw, instance.physical, API_VERSION, shaders)?;
            Self::new(instance, needs.enable(info))
        }
    }

    /// Opens the instance's device, with one queue added to `info`.
    ///
    /// # Safety
    ///
    /// The pointers in `info` are valid.
    pub unsafe fn new(instance: Instance, info: vk::DeviceCreateInfo<'_>) -> Result<Self> {
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(instance.family)
            .queue_priorities(&[1.0])];
        let info = info.queue_create_infos(&queues);
        // SAFETY: the queue family is the device's, and the caller vouches for the rest.
        let device = unsafe { instance.raw.create_device(instance.physical, &info, None)? };
        Ok(Self { device, instance })
    }

    /// The device's name.
    pub fn name(&self) -> String {
        let Instance { raw, physical, .. } = &self.instance;
        // SAFETY: the device comes from this instance.
        let properties = unsafe { raw.get_physical_device_properties(*physical) };
        properties
            .device_name_as_c_str()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// Records commands, runs them, and waits until the host and later commands see their writes.
    ///
    /// # Safety
    ///
    /// `record` leaves valid commands in the buffer, and no other thread submits to this device.
    pub unsafe fn submit(
        &self,
        record: impl FnOnce(vk::CommandBuffer) -> Result<()>,
    ) -> Result<()> {
        let (device, family, arena) = (&self.device, self.instance.family, Arena::new(self));
        let pool = vk::CommandPoolCreateInfo::default().queue_family_index(family);
        let barrier = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ | vk::AccessFlags::MEMORY_READ)];
        let all = vk::PipelineStageFlags::ALL_COMMANDS | vk::PipelineStageFlags::HOST;
        // SAFETY: the pool and its buffer are new, and are destroyed only once the queue is idle.
        unsafe {
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(arena.own(device.create_command_pool(&pool, None)?))
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(commands[0])?;
            device.cmd_pipeline_barrier(
                commands[0],
                all,
                all,
                Default::default(),
                &barrier,
                &[],
                &[],
            );
            device.end_command_buffer(commands[0])?;

            let queue = device.get_device_queue(family, 0);
            let submit = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(queue, &[submit], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every submission was waited for, and arenas borrow the `Gpu`, so they are gone.
        unsafe { self.device.destroy_device(None) };
    }
}
