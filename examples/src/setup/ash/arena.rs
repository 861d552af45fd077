use super::{Gpu, Instance};
use crate::Result;
use ash::vk;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

/// Owns Vulkan objects, and destroys them in reverse order when it is dropped.
pub struct Arena<'a> {
    /// The device that they belong to.
    pub gpu: &'a Gpu,
    objects: RefCell<Vec<Rc<dyn Destroy>>>,
}

/// A buffer that the host can read.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    /// The buffer.
    pub raw: vk::Buffer,
    mapped: *const [u8],
    arena: PhantomData<&'a ()>,
}

impl Buffer<'_> {
    /// A copy of its contents.
    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the arena keeps the memory mapped, and `Gpu::submit` returns with the device idle.
        unsafe { &*self.mapped }.to_vec()
    }
}

impl<'a> Arena<'a> {
    /// An empty one.
    pub fn new(gpu: &'a Gpu) -> Self {
        Self {
            gpu,
            objects: RefCell::default(),
        }
    }

    /// Takes `object` over, and gives its handle back.
    ///
    /// # Safety
    ///
    /// It belongs to the arena's device, and nothing else destroys it.
    pub unsafe fn own<T: Destroy + Copy + 'static>(&self, object: T) -> T {
        // SAFETY: the caller makes the same promise.
        *unsafe { self.keep(object) }
    }

    /// Like [`own`](Self::own), for an object that is more than a handle.
    ///
    /// # Safety
    ///
    /// It belongs to the arena's device, nothing else destroys it, and the result is not used once the
    /// arena is dropped.
    pub unsafe fn keep<T: Destroy + 'static>(&self, object: T) -> Rc<T> {
        let object = Rc::new(object);
        self.objects.borrow_mut().push(object.clone());
        object
    }

    /// A buffer that holds `bytes`.
    pub fn buffer(&self, usage: vk::BufferUsageFlags, bytes: &[u8]) -> Result<Buffer<'_>> {
        if bytes.is_empty() {
            return Err("Vulkan has no empty buffers".into());
        }
        let device = &self.gpu.device;
        let info = vk::BufferCreateInfo::default()
            .size(bytes.len() as u64)
            .usage(usage);
        let visible =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let addressed = usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS);
        // SAFETY: the buffer and its memory are new, and the mapping is at least as long as `bytes`.
        unsafe {
            let raw = self.own(device.create_buffer(&info, None)?);
            let memory = self.allocate(
                device.get_buffer_memory_requirements(raw),
                visible,
                addressed,
            )?;
            device.bind_buffer_memory(raw, memory, 0)?;
            let start = device
                .map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?
                .cast::<u8>();
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            let mapped = std::ptr::slice_from_raw_parts(start, bytes.len());
            Ok(Buffer {
                raw,
                mapped,
                arena: PhantomData,
            })
        }
    }

    pub(super) fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        wanted: vk::MemoryPropertyFlags,
        addressed: bool,
    ) -> Result<vk::DeviceMemory> {
        let Instance { raw, physical, .. } = &self.gpu.instance;
        // SAFETY: the device comes from this instance.
        let types = unsafe { raw.get_physical_device_memory_properties(*physical) };
        let (index, _) = (0..)
            .zip(types.memory_types_as_slice())
            .find(|(index, ty)| {
                needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(wanted)
            })
            .ok_or("the device has no memory of the kind needed")?;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if addressed {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index)
            .push_next(&mut flags);
        // SAFETY: size and type are the device's own answers, and the memory is new.
        Ok(unsafe { self.own(self.gpu.device.allocate_memory(&info, None)?) })
    }
}

impl Drop for Arena<'_> {
    fn drop(&mut self) {
        for object in self.objects.get_mut().iter().rev() {
            // SAFETY: `own` requires the right device, which is idle between submissions.
            unsafe { object.destroy(&self.gpu.device) };
        }
    }
}

/// A handle that an [`Arena`] can own.
pub trait Destroy {
    /// Destroys the object.
    ///
    /// # Safety
    ///
    /// It belongs to `device`, and is never used again.
    unsafe fn destroy(&self, device: &ash::Device);
}

macro_rules! destroy {
    ($($handle:ident: $function:ident,)*) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(&self, device: &ash::Device) {
                // SAFETY: the caller's promise is all that Vulkan asks.
                unsafe { device.$function(*self, None) };
            }
        }
    )*};
}

destroy! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    DeviceMemory: free_memory,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    Sampler: destroy_sampler,
    ShaderModule: destroy_shader_module,
}
