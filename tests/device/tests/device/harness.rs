//! The harness itself: it delivers every kind of input, and fails when it should.

use ash::vk;
use spirv_inlay_device_tests::Device;

#[test]
#[should_panic(expected = "the validation layer says")]
fn a_message_fails_the_test() {
    let device = Device::open();
    let info = vk::SamplerCreateInfo::default();
    // SAFETY: the default is a valid sampler. Leaking it harms nothing, but the layer reports it.
    unsafe { device.gpu().device.create_sampler(&info, None) }.unwrap();
}
