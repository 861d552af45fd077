//! `Requirements`, judged by the layer on a device that has nothing else.

use crate::{descriptors, validated};
use ash::vk;
use spirv_inlay::ash_0_38::{Error, Layout, Requirements, ShaderStage};
use spirv_inlay::{EntryPoint, Stage};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{Arena, Gpu, Instance};

/// What `shaders` need from the instance's device, on Vulkan `version`.
pub fn requirements(
    instance: &Instance,
    version: u32,
    shaders: &[EntryPoint<'_>],
) -> std::result::Result<Requirements, Error> {
    // SAFETY: the device is the instance's, and a version below the instance's only asks for less.
    unsafe { Requirements::check(&instance.raw, instance.physical, version, shaders) }
}

/// Creates the module of each shader, and the pipeline of each compute shader.
pub fn create_shaders(gpu: &Gpu, shaders: &[EntryPoint<'_>]) -> Result<()> {
    let (arena, device) = (Arena::new(gpu), &gpu.device);
    for entry in shaders {
        let stage = ShaderStage::new(*entry);
        // SAFETY: the objects are new, and the layout is the shader's.
        unsafe {
            let module = arena.own(device.create_shader_module(&stage.module_info(), None)?);
            if entry.stage() == Stage::Compute {
                let info = vk::ComputePipelineCreateInfo::default()
                    .stage(stage.create_info(module))
                    .layout(descriptors(&arena, &Layout::new(entry))?.0);
                let pipelines = device.create_compute_pipelines(Default::default(), &[info], None);
                arena.own(pipelines.map_err(|(_, error)| error)?[0]);
            }
        }
    }
    Ok(())
}

/// Creates `shaders` on a device with `info` and their requirements, and then calls `then`. Panics
/// if the layer says anything. Returns the features that the shaders needed, sorted.
///
/// # Safety
///
/// The pointers in `info` are valid, and the structs of its chain can be written.
#[track_caller]
pub unsafe fn needed_with(
    version: u32,
    info: vk::DeviceCreateInfo<'_>,
    shaders: &[EntryPoint<'_>],
    then: impl FnOnce(&Gpu) -> Result<()>,
) -> Vec<&'static str> {
    validated(|validation| {
        let instance = Instance::with_version(version, validation)?;
        let mut needs = requirements(&instance, version, shaders)?;
        let mut features = Vec::from_iter(needs.features());
        features.sort_unstable();
        // SAFETY: the caller vouches for `info`, and `needs` is alive.
        let gpu = unsafe { Gpu::new(instance, needs.enable(info))? };
        create_shaders(&gpu, shaders)?;
        then(&gpu)?;
        Ok(features)
    })
}

/// [`needed_with`] nothing else.
#[track_caller]
pub fn needed(version: u32, shaders: &[EntryPoint<'_>]) -> Vec<&'static str> {
    // SAFETY: the info has no pointers.
    unsafe { needed_with(version, Default::default(), shaders, |_| Ok(())) }
}
