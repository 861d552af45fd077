//! Raises the SPIR-V version to the one that the module needs.
//!
//! slangc writes whichever version it is told into the header, whatever follows it. glslang checks
//! most features of GLSL, and none of HLSL.

use spirv_inlay_reflect::binary::Instruction;
use spirv_inlay_reflect::binary::spirv::{Capability, Op};

use crate::backend::{Compiler, Failure, Output};
use crate::job::Job;
use crate::settings::Settings;
use crate::{Blame, Error, Language, SpirvVersion, binary};

/// Compiles, and also gives the settings that did it.
pub(super) fn compile(
    compiler: &Compiler,
    job: &Job,
    mut settings: Settings,
) -> Result<(Output, Settings), Failure> {
    let result = compiler.run(&job.bundle, &settings);
    if matches!(settings.language, Language::Assembly | Language::Wgsl) {
        return Ok((result?, settings));
    }
    let asked = settings.spirv;
    let need = |output: &Output| needed(&output.words).filter(|(version, _)| *version > asked);
    let (version, feature) = match result {
        Ok(output) => match need(&output) {
            Some(need) => need,
            None => return Ok((output, settings)),
        },
        // shaderc validates HLSL before it legalizes it, and names no cause that a user could read.
        Err(Failure::Rejected(log)) if log.contains("failed to optimize") => {
            settings.spirv = asked.max(SpirvVersion::V1_3);
            let newer = compiler.run(&job.bundle, &settings).ok();
            newer
                .as_ref()
                .and_then(need)
                .ok_or(Failure::Rejected(log))?
        }
        Err(failure) => return Err(failure),
    };

    let vulkan = version.vulkan();
    let (blame, help) = match settings.version_option {
        None => {
            settings.spirv = vulkan.spirv();
            return Ok((compiler.run(&job.bundle, &settings)?, settings));
        }
        Some(Blame::SpirvVersion) => (Blame::SpirvVersion, format!("spirv_version: \"{version}\"")),
        Some(blame) => (blame, format!("vulkan_version: \"{vulkan}\"")),
    };
    let label = &job.label;
    Err(Error::new(format!(
        "{label} needs SPIR-V {version} for {feature}, but {asked} was asked for"
    ))
    .blaming(blame)
    .help(format!("set `{help}`"))
    .into())
}

/// The version that a module needs and what for, if it is not 1.0.
fn needed(words: &[u32]) -> Option<(SpirvVersion, &'static str)> {
    use Capability::*;
    use SpirvVersion::{V1_2, V1_3, V1_4, V1_5};
    let extensions = Vec::from_iter(binary::strings(words, Op::Extension));
    let lacks = |name: &str| !extensions.iter().any(|it| it == name);
    let need = |at: Instruction<'_>| {
        Some(match (at.op()?, at.operands()) {
            (Op::Extension, _) => match &*at.string(0).ok()?.0 {
                "SPV_EXT_mesh_shader" => (V1_4, "mesh shading"),
                "SPV_KHR_ray_tracing"
                | "SPV_EXT_shader_invocation_reorder"
                | "SPV_NV_shader_invocation_reorder" => (V1_4, "ray tracing"),
                "SPV_KHR_workgroup_memory_explicit_layout" => (V1_4, "its shared memory"),
                "SPV_KHR_vulkan_memory_model" => (V1_3, "the Vulkan memory model"),
                _ => return None,
            },
            (Op::Capability, &[number]) => match Capability::from_u32(number)? {
                it if (GroupNonUniform..=GroupNonUniformQuad).contains(&it) => {
                    (V1_3, "wave operations")
                }
                QuadControlKHR | GroupNonUniformPartitionedEXT | GroupNonUniformRotateKHR => {
                    (V1_3, "wave operations")
                }
                ShaderLayer | ShaderViewportIndex => (V1_5, "its layer or viewport index"),
                DrawParameters if lacks("SPV_KHR_shader_draw_parameters") => {
                    (V1_3, "draw parameters")
                }
                it if (StorageBuffer16BitAccess..=StorageInputOutput16).contains(&it)
                    && lacks("SPV_KHR_16bit_storage") =>
                {
                    (V1_3, "16-bit storage")
                }
                DeviceGroup if lacks("SPV_KHR_device_group") => (V1_3, "the device index"),
                MultiView if lacks("SPV_KHR_multiview") => (V1_3, "the view index"),
                VariablePointersStorageBuffer | VariablePointers
                    if lacks("SPV_KHR_variable_pointers") =>
                {
                    (V1_3, "variable pointers")
                }
                _ => return None,
            },
            (Op::DecorateId, _) if lacks("SPV_GOOGLE_hlsl_functionality1") => {
                (V1_2, "a descriptor heap")
            }
            (Op::ExecutionModeId, _) => (V1_2, "a specialized workgroup size"),
            _ => return None,
        })
    };
    binary::whole_instructions(words).filter_map(need).max()
}
