//! The tests that need a current device, in one binary: a module for each topic.
//!
//! Only `scripts/test-current-sdk` runs them. On a device that lacks something they fail: none skips.

mod bindless;
mod features;
mod mesh;
#[cfg(feature = "wgpu")]
mod naga;
mod ray_tracing;
mod requirements;
#[cfg(feature = "wgpu")]
mod sampler_arrays;

use ash::vk;
use spirv_inlay::Program;
use spirv_inlay::ash_0_38::Requirements;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::Validation;
use spirv_inlay_examples::setup::ash::{API_VERSION, Gpu, Instance};

/// A device with what `program` needs, and with the features and extensions of `info`.
fn open(
    program: Program<'_>,
    info: vk::DeviceCreateInfo<'_>,
    validation: Option<&Validation>,
) -> Result<Gpu> {
    let (instance, entries) = (
        Instance::new(validation)?,
        Vec::from_iter(program.entries()),
    );
    let mut rendering = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
    // SAFETY: the device and the version are the instance's, and `info` borrows what is alive.
    unsafe {
        let mut needs =
            Requirements::check(&instance.raw, instance.physical, API_VERSION, &entries)?;
        Gpu::new(instance, needs.enable(info.push_next(&mut rendering)))
    }
}
