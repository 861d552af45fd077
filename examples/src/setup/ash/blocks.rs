use super::{Arena, Buffer};
use crate::Result;
use ash::vk;
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{DeviceAddress, prelude::*};

impl Arena<'_> {
    /// A uniform buffer that holds `value`, typed by it.
    pub fn uniform<T: ShaderStruct>(&self, value: &T) -> Result<BufferRange<T>> {
        Ok(self
            .buffer(vk::BufferUsageFlags::UNIFORM_BUFFER, value.as_bytes())?
            .holding())
    }

    /// A buffer of `elements`, for shaders and for indirect commands.
    pub fn storage<E: ShaderStruct>(&self, elements: &[E]) -> Result<BufferRange<[E]>> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::INDIRECT_BUFFER;
        let buffer = self.buffer(usage, elements.as_bytes())?;
        Ok(BufferRange::with_elements(buffer.raw, 0, elements.len()))
    }

    /// The address of a buffer that holds `values`.
    pub fn addressed<T: ShaderStruct>(&self, values: &[T]) -> Result<DeviceAddress<T>> {
        let buffer = self.buffer(
            vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS,
            values.as_bytes(),
        )?;
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer.raw);
        // SAFETY: the buffer is this device's, and has memory and the usage.
        Ok(DeviceAddress::new(unsafe {
            self.gpu.device.get_buffer_device_address(&info)
        }))
    }
}

impl Buffer<'_> {
    /// All of it, as the block `T`.
    pub fn holding<T: ?Sized>(&self) -> BufferRange<T> {
        BufferRange::whole(self.raw)
    }
}
