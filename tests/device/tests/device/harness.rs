//! The harness itself: it delivers every kind of input, and fails when it should.

use ash::vk;
use bytemuck::{bytes_of, pod_read_unaligned};
use spirv_inlay_device_tests::{Addressed, Arena, Compute, Device};

mod sum {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 450
        #extension GL_EXT_buffer_reference : require
        layout(constant_id = 7) const uint ONES = 0;
        layout(buffer_reference) buffer Far { uint thousands; };
        layout(binding = 1) uniform Near { uint tens; };
        layout(set = 2, binding = 0) buffer Cell { uint value; } cells[2];
        layout(push_constant) uniform Push { layout(offset = 8) Far far; };
        void main() {
            cells[1].value = ONES + tens + cells[0].value + far.thousands;
            far.thousands = 5;
        }
    " }
}

#[test]
fn every_input_reaches_the_shader() {
    let device = Device::open();
    let arena = Arena::new(device.gpu());
    let far = Addressed::new(&arena, bytes_of(&4000_u32));
    let output = Compute::new(sum::WORDS)
        .specialization([(7, 0, 4)], bytes_of(&1_u32))
        .uniform(0, 1, bytes_of(&20_u32))
        .storage(2, 0, bytes_of(&300_u32))
        .storage(2, 0, bytes_of(&0_u32))
        .push(8, bytes_of(&far.address))
        .run(&device);
    assert_eq!(pod_read_unaligned::<u32>(&output.buffers(2, 0)[1]), 4321);
    assert_eq!(far.read(), bytes_of(&5_u32));
}

#[test]
#[should_panic(expected = "the validation layer says")]
fn a_message_fails_the_test() {
    let device = Device::open();
    let info = vk::SamplerCreateInfo::default();
    // SAFETY: the default is a valid sampler. Leaking it harms nothing, but the layer reports it.
    unsafe { device.gpu().device.create_sampler(&info, None) }.unwrap();
}

#[test]
#[cfg(feature = "wgpu")]
#[should_panic(expected = "the validation layer says")]
fn a_message_under_wgpu_fails_the_test() {
    spirv_inlay_device_tests::validated(|validation| {
        let gpu = spirv_inlay_examples::setup::wgpu::Gpu::open(Default::default(), validation)?;
        // SAFETY: as above. wgpu never learns of the sampler.
        unsafe {
            let device = gpu
                .device
                .as_hal::<wgpu::hal::api::Vulkan>()
                .ok_or("no Vulkan")?;
            Ok(device
                .raw_device()
                .create_sampler(&Default::default(), None)?)
        }
    });
}

#[test]
#[cfg(feature = "vulkano")]
#[should_panic(expected = "the validation layer says")]
fn a_message_under_vulkano_fails_the_test() {
    use vulkano::VulkanObject;
    spirv_inlay_device_tests::validated(|validation| {
        let gpu = spirv_inlay_examples::setup::vulkano::Gpu::open(validation)?;
        let (create, mut sampler) = (gpu.device.fns().v1_0.create_sampler, vk::Sampler::null());
        // SAFETY: as above. vulkano never learns of the sampler.
        Ok(unsafe {
            create(
                gpu.device.handle(),
                &Default::default(),
                std::ptr::null(),
                &mut sampler,
            )
        }
        .result()?)
    });
}

/// The one message that is excused: naga's, by its exact ID, and only where naga wrote the module.
#[cfg(feature = "wgpu")]
mod excuse {
    use ash::vk;
    use spirv_inlay_examples::Result;
    use spirv_inlay_examples::setup::{self, Validation};
    use std::ffi::CStr;

    const EXCUSED: &CStr = c"VUID-StandaloneSpirv-None-10684";

    /// Whether an error with this ID, sent to `instance`, would fail a test.
    fn is_heard(validation: &Validation, instance: vk::Instance, id: &CStr) -> Result<bool> {
        let data = vk::DebugUtilsMessengerCallbackDataEXT::default()
            .message_id_name(id)
            .message(c"a test's own message, which mentions VUID-StandaloneSpirv-None-10684");
        // SAFETY: the callers' instances are alive, and have `VK_EXT_debug_utils`.
        unsafe {
            let entry = ash::Entry::load()?;
            let instance = ash::Instance::load(entry.static_fn(), instance);
            ash::ext::debug_utils::Instance::new(&entry, &instance).submit_debug_utils_message(
                vk::DebugUtilsMessageSeverityFlagsEXT::ERROR,
                vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION,
                &data,
            );
        }
        Ok(!validation.take().is_empty())
    }

    fn is_heard_under_wgpu(features: wgpu::Features, id: &CStr) -> Result<bool> {
        let validation = Validation::default();
        let gpu = setup::wgpu::Gpu::open(features, Some(&validation))?;
        // SAFETY: the handle is only sent a message.
        let device = unsafe { gpu.device.as_hal::<wgpu::hal::api::Vulkan>() }.ok_or("no Vulkan")?;
        let instance = device.shared_instance().raw_instance().handle();
        is_heard(&validation, instance, id)
    }

    #[test]
    fn covers_one_id() -> Result<()> {
        assert!(!is_heard_under_wgpu(wgpu::Features::empty(), EXCUSED)?);
        for id in [
            c"VUID-StandaloneSpirv-None-10685",
            c"VUID-StandaloneSpirv-None-106840",
            c"",
        ] {
            assert!(is_heard_under_wgpu(wgpu::Features::empty(), id)?, "{id:?}");
        }
        Ok(())
    }

    #[test]
    fn does_not_cover_modules_that_bypass_naga() -> Result<()> {
        assert!(is_heard_under_wgpu(
            wgpu::Features::PASSTHROUGH_SHADERS,
            EXCUSED
        )?);

        let validation = Validation::default();
        let instance = setup::ash::Instance::new(Some(&validation))?;
        assert!(is_heard(&validation, instance.raw.handle(), EXCUSED)?);

        #[cfg(feature = "vulkano")]
        {
            let gpu = setup::vulkano::Gpu::open(Some(&validation))?;
            let instance = vulkano::VulkanObject::handle(gpu.device.instance());
            assert!(is_heard(&validation, instance, EXCUSED)?);
        }
        Ok(())
    }
}
