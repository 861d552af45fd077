use ash::vk;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::Validation;
use spirv_inlay_examples::setup::ash::{Arena, Buffer, Gpu, Instance};
use std::cell::Cell;
use std::marker::PhantomData;

/// A device with every feature of Vulkan 1.0 to 1.3 that it has, but for robust access.
///
/// It panics when it is dropped, if the validation layer has said anything.
pub struct Device {
    gpu: Gpu,
    // Dropped after `gpu`, so that leaked objects count too.
    pub(crate) watch: Watch,
    // Its one queue takes one submission at a time.
    not_sync: PhantomData<Cell<()>>,
}

pub(crate) struct Watch(pub Validation);

impl Drop for Watch {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            expect_silence(&self.0);
        }
    }
}

/// Panics if the validation layer has said anything.
#[track_caller]
pub fn expect_silence(validation: &Validation) {
    let messages = validation.take();
    assert!(
        messages.is_empty(),
        "the validation layer says:\n{}",
        messages.join("\n")
    );
}

/// Runs `test` with a listener for the devices that it opens and closes, and panics if it fails or
/// the layer says anything.
#[track_caller]
pub fn validated<T>(test: impl FnOnce(Option<&Validation>) -> Result<T>) -> T {
    let validation = Validation::default();
    let result = test(Some(&validation));
    expect_silence(&validation);
    result.unwrap_or_else(|error| panic!("{error:?}"))
}

impl Device {
    /// Opens it, or panics.
    pub fn open() -> Self {
        let watch = Watch(Validation::default());
        let instance = Instance::new(Some(&watch.0)).expect("opening Vulkan");
        let mut v1_1 = vk::PhysicalDeviceVulkan11Features::default();
        let mut v1_2 = vk::PhysicalDeviceVulkan12Features::default();
        let mut v1_3 = vk::PhysicalDeviceVulkan13Features::default();
        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut v1_1)
            .push_next(&mut v1_2)
            .push_next(&mut v1_3);
        // SAFETY: the chain holds three live structs that a Vulkan 1.3 device knows.
        let gpu = unsafe {
            instance
                .raw
                .get_physical_device_features2(instance.physical, &mut features);
            features.features.robust_buffer_access = vk::FALSE;
            Gpu::new(
                instance,
                vk::DeviceCreateInfo::default().push_next(&mut features),
            )
        };
        Self {
            gpu: gpu.expect("opening the device"),
            watch,
            not_sync: PhantomData,
        }
    }

    /// For tests that call ash themselves.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }
}

/// A buffer that a shader reaches through its device address.
pub struct Addressed<'a> {
    buffer: Buffer<'a>,
    /// The address of its first byte.
    pub address: u64,
}

impl<'a> Addressed<'a> {
    /// One that holds `bytes`, in an arena made by `Arena::new(device.gpu())`.
    pub fn new(arena: &'a Arena<'_>, bytes: &[u8]) -> Self {
        let usage =
            vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let buffer = arena.buffer(usage, bytes).expect("creating a buffer");
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer.raw);
        // SAFETY: the buffer is this device's, and has memory and the usage.
        let address = unsafe { arena.gpu.device.get_buffer_device_address(&info) };
        Self { buffer, address }
    }

    /// A copy of its contents.
    pub fn read(&self) -> Vec<u8> {
        self.buffer.read()
    }
}
