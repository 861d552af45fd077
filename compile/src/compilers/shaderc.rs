//! The `shaderc` library.

use std::sync::OnceLock;

use shaderc::{CompileOptions, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind};

use super::includer::Includer;
use super::{Backend, Failure, Output, linked};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Error, Language, Optimize, SpirvVersion, Stage};

pub(super) struct Shaderc;

impl Backend for Shaderc {
    fn version(&self) -> String {
        unsafe extern "C" {
            /// Only its address is used.
            fn shaderc_compiler_initialize() -> *mut std::ffi::c_void;
        }
        static VERSION: OnceLock<String> = OnceLock::new();
        let function = shaderc_compiler_initialize as *const _;
        VERSION
            .get_or_init(|| linked::version::<shaderc::Compiler>(function))
            .clone()
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        // Dropping the last compiler would free symbol tables that take 0.1 s to build again.
        static COMPILER: OnceLock<shaderc::Result<shaderc::Compiler>> = OnceLock::new();
        let cannot_start =
            |error: &shaderc::Error| Error::new(format!("shaderc cannot start: {error}"));
        let compiler = COMPILER
            .get_or_init(shaderc::Compiler::new)
            .as_ref()
            .map_err(cannot_start)?;

        let includer = Includer::new(bundle);
        let mut options = CompileOptions::new().map_err(|error| cannot_start(&error))?;
        configure(&mut options, settings);
        options.set_include_callback(|name, _, _, _| match includer.get(name) {
            Some(text) => Ok(ResolvedInclude {
                resolved_name: name.into(),
                content: text.into(),
            }),
            None => Err("files are included too often".to_owned()),
        });

        let (name, text) = bundle.main();
        let entry = settings.entry.as_deref().unwrap_or("main");
        let result = match settings.stage {
            Some(stage) => {
                compiler.compile_into_spirv(text, kind(stage), name, entry, Some(&options))
            }
            None => compiler.assemble(text, Some(&options)),
        };
        match result {
            Ok(module) => Ok(Output {
                words: module.as_binary().to_vec(),
                log: module.get_warning_messages(),
            }),
            Err(
                shaderc::Error::CompilationError(_, log)
                | shaderc::Error::InvalidAssembly(log)
                | shaderc::Error::InternalError(log),
            ) => Err(Failure::Rejected(log)),
            Err(error) => Err(Failure::Rejected(error.to_string())),
        }
    }
}

fn configure(options: &mut CompileOptions, settings: &Settings) {
    let (vulkan, spirv) = match settings.spirv {
        SpirvVersion::V1_0 => (EnvVersion::Vulkan1_0, shaderc::SpirvVersion::V1_0),
        SpirvVersion::V1_1 => (EnvVersion::Vulkan1_1, shaderc::SpirvVersion::V1_1),
        SpirvVersion::V1_2 => (EnvVersion::Vulkan1_1, shaderc::SpirvVersion::V1_2),
        SpirvVersion::V1_3 => (EnvVersion::Vulkan1_1, shaderc::SpirvVersion::V1_3),
        SpirvVersion::V1_4 => (EnvVersion::Vulkan1_2, shaderc::SpirvVersion::V1_4),
        SpirvVersion::V1_5 => (EnvVersion::Vulkan1_2, shaderc::SpirvVersion::V1_5),
        SpirvVersion::V1_6 => (EnvVersion::Vulkan1_3, shaderc::SpirvVersion::V1_6),
    };
    options.set_target_env(shaderc::TargetEnv::Vulkan, vulkan as u32);
    options.set_target_spirv(spirv);
    if settings.language == Language::Hlsl {
        options.set_source_language(shaderc::SourceLanguage::HLSL);
        options.set_auto_bind_uniforms(true);
    }
    for (name, value) in &settings.defines {
        options.add_macro_definition(name, Some(value));
    }
    if settings.debug {
        options.set_generate_debug_info();
    }
    options.set_optimization_level(match settings.optimize {
        None => OptimizationLevel::Zero,
        Some(Optimize::Performance) => OptimizationLevel::Performance,
        Some(Optimize::Size) => OptimizationLevel::Size,
    });
}

fn kind(stage: Stage) -> ShaderKind {
    match stage {
        Stage::Vertex => ShaderKind::Vertex,
        Stage::TessellationControl => ShaderKind::TessControl,
        Stage::TessellationEvaluation => ShaderKind::TessEvaluation,
        Stage::Geometry => ShaderKind::Geometry,
        Stage::Fragment => ShaderKind::Fragment,
        Stage::Compute => ShaderKind::Compute,
        Stage::Task => ShaderKind::Task,
        Stage::Mesh => ShaderKind::Mesh,
        Stage::RayGeneration => ShaderKind::RayGeneration,
        Stage::AnyHit => ShaderKind::AnyHit,
        Stage::ClosestHit => ShaderKind::ClosestHit,
        Stage::Miss => ShaderKind::Miss,
        Stage::Intersection => ShaderKind::Intersection,
        Stage::Callable => ShaderKind::Callable,
    }
}
