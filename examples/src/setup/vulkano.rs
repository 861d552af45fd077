//! A device with one queue, through vulkano.

use super::{Messenger, Validation};
use crate::Result;
use std::sync::Arc;
use vulkano::buffer::{BufferCreateInfo, BufferUsage};
use vulkano::command_buffer::allocator::StandardCommandBufferAllocator;
use vulkano::command_buffer::{
    AutoCommandBufferBuilder, CommandBufferUsage, PrimaryAutoCommandBuffer,
    PrimaryCommandBufferAbstract,
};
use vulkano::descriptor_set::allocator::StandardDescriptorSetAllocator;
use vulkano::device::{
    Device, DeviceCreateInfo, DeviceFeatures, Queue, QueueCreateInfo, QueueFlags,
};
use vulkano::instance::{Instance, InstanceCreateInfo};
use vulkano::memory::allocator::{AllocationCreateInfo, MemoryTypeFilter, StandardMemoryAllocator};
use vulkano::pipeline::compute::ComputePipelineCreateInfo;
use vulkano::pipeline::layout::PipelineDescriptorSetLayoutCreateInfo;
use vulkano::pipeline::{ComputePipeline, PipelineLayout, PipelineShaderStageCreateInfo};
use vulkano::sync::GpuFuture;
use vulkano::{VulkanLibrary, VulkanObject, shader::EntryPoint};

/// A command buffer that is being recorded.
pub type Commands = AutoCommandBufferBuilder<PrimaryAutoCommandBuffer>;

/// An open device, with no optional feature.
pub struct Gpu {
    /// The device.
    pub device: Arc<Device>,
    /// For buffers and images.
    pub memory: Arc<StandardMemoryAllocator>,
    /// For descriptor sets.
    pub descriptors: Arc<StandardDescriptorSetAllocator>,
    commands: Arc<StandardCommandBufferAllocator>,
    /// Its queue.
    pub queue: Arc<Queue>,
    // In this order, since the messenger must end before the instance.
    _messenger: Option<Messenger>,
    _instance: Arc<Instance>,
}

impl Gpu {
    /// Opens the first that can draw and compute. With `validation`, it runs under the validation
    /// layer.
    pub fn open(validation: Option<&Validation>) -> Result<Self> {
        // The loader lists MoltenVK only on request. vulkano adds the extensions that this takes.
        let mut info = InstanceCreateInfo {
            flags: vulkano::instance::InstanceCreateFlags::ENUMERATE_PORTABILITY,
            ..Default::default()
        };
        if validation.is_some() {
            info.enabled_layers.push(Validation::LAYER.to_str()?.into());
            info.enabled_extensions.ext_debug_utils = true;
        }
        let instance = Instance::new(VulkanLibrary::new()?, info)?;
        // SAFETY: the extension is on, and the instance is dropped after the messenger.
        let messenger = validation
            .map(|validation| unsafe { validation.listen(instance.handle(), None) })
            .transpose()?;

        let wanted = QueueFlags::GRAPHICS | QueueFlags::COMPUTE;
        let (family, physical) = instance
            .enumerate_physical_devices()?
            .find_map(|physical| {
                let mut families = physical.queue_family_properties().iter();
                Some((
                    families.position(|family| family.queue_flags.contains(wanted))?,
                    physical,
                ))
            })
            .ok_or("there is no Vulkan device")?;
        let queue = QueueCreateInfo {
            queue_family_index: family as u32,
            ..Default::default()
        };
        let enabled_features = physical.supported_features().intersection(&DeviceFeatures {
            multi_draw_indirect: true,
            draw_indirect_count: true,
            ..Default::default()
        });
        let (device, mut queues) = Device::new(
            physical,
            DeviceCreateInfo {
                queue_create_infos: vec![queue],
                enabled_features,
                ..Default::default()
            },
        )?;
        Ok(Self {
            memory: Arc::new(StandardMemoryAllocator::new_default(device.clone())),
            descriptors: Arc::new(StandardDescriptorSetAllocator::new(
                device.clone(),
                Default::default(),
            )),
            commands: Arc::new(StandardCommandBufferAllocator::new(
                device.clone(),
                Default::default(),
            )),
            queue: queues.next().ok_or("the device has no queue")?,
            device,
            _messenger: messenger,
            _instance: instance,
        })
    }

    /// The device's name.
    pub fn name(&self) -> String {
        self.device
            .physical_device()
            .properties()
            .device_name
            .clone()
    }

    /// The layout that vulkano derives from `stages`.
    pub fn layout(&self, stages: &[PipelineShaderStageCreateInfo]) -> Result<Arc<PipelineLayout>> {
        let info = PipelineDescriptorSetLayoutCreateInfo::from_stages(stages)
            .into_pipeline_layout_create_info(self.device.clone())?;
        Ok(PipelineLayout::new(self.device.clone(), info)?)
    }

    /// A pipeline with that layout.
    pub fn compute_pipeline(&self, entry: EntryPoint) -> Result<Arc<ComputePipeline>> {
        let stage = PipelineShaderStageCreateInfo::new(entry);
        let layout = self.layout(std::slice::from_ref(&stage))?;
        Ok(ComputePipeline::new(
            self.device.clone(),
            None,
            ComputePipelineCreateInfo::stage_layout(stage, layout),
        )?)
    }

    /// Starts a command buffer.
    pub fn record(&self) -> Result<Commands> {
        Ok(AutoCommandBufferBuilder::primary(
            self.commands.clone(),
            self.queue.queue_family_index(),
            CommandBufferUsage::OneTimeSubmit,
        )?)
    }

    /// Runs it, and waits.
    pub fn submit(&self, commands: Commands) -> Result<()> {
        let future = commands.build()?.execute(self.queue.clone())?;
        Ok(future.then_signal_fence_and_flush()?.wait(None)?)
    }
}

/// A buffer with this usage.
pub fn usage(usage: BufferUsage) -> BufferCreateInfo {
    BufferCreateInfo {
        usage,
        ..Default::default()
    }
}

/// Memory that the host can read and write.
pub fn host_memory() -> AllocationCreateInfo {
    AllocationCreateInfo {
        memory_type_filter: MemoryTypeFilter::HOST_RANDOM_ACCESS,
        ..Default::default()
    }
}
