//! The `shaderc` library.

use std::sync::OnceLock;

use shaderc::{
    CompilationArtifact, CompileOptions, EnvVersion, Limit, OptimizationLevel, ResolvedInclude,
    ShaderKind,
};

use super::includer::Includer;
use crate::backend::{Backend, Failure, Output, linked_version};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Error, Language, Optimize, SpirvVersion, Stage, guard, limits};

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
            .get_or_init(|| linked_version::<shaderc::Compiler>(function))
            .clone()
    }

    fn preprocess(&self, bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
        guard::check_macros(bundle, settings, |outline| preprocess(outline, settings))?;
        preprocess(bundle, settings)
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let (name, text) = bundle.main();
        let entry = settings.entry.as_deref().unwrap_or("main");
        let module = match settings.stage {
            None => call(bundle, settings, |it, options| {
                it.assemble(text, Some(options))
            })?,
            Some(stage) => {
                match self.preprocess(bundle, settings) {
                    Ok(code) => guard::check_code(name, &code, settings.language)?,
                    // It knows neither the stage nor the target, so the real run has the last word.
                    Err(Failure::Rejected(_)) => {}
                    Err(other) => return Err(other),
                }
                call(bundle, settings, |it, options| {
                    it.compile_into_spirv(text, kind(stage), name, entry, Some(options))
                })?
            }
        };
        Ok(Output {
            words: module.as_binary().to_vec(),
            log: module.get_warning_messages(),
        })
    }
}

fn preprocess(bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
    // shaderc preprocesses as for a vertex shader, so that stage's macro stands in for the real one.
    let own = stage_macro(settings.stage.unwrap_or(Stage::Vertex));
    let vertex = stage_macro(Stage::Vertex);
    let swap = |text: &str| {
        let text = without_escapes(text);
        let parts: Vec<_> = text.split(own).map(|it| it.replace(vertex, own)).collect();
        parts.join(vertex)
    };
    let bundle = Bundle(
        bundle
            .0
            .iter()
            .map(|(name, text)| (name.clone(), swap(text)))
            .collect(),
    );
    let (name, text) = bundle.main();
    let output = call(&bundle, settings, |it, options| {
        it.preprocess(text, name, "main", Some(options))
    })?;
    Ok(output.as_text())
}

/// The preprocessor prints single bytes and decoded escapes, and the crate panics unless they
/// make UTF-8. Neither matters to those who read its output.
fn without_escapes(text: &str) -> String {
    let (mut bytes, mut plain) = (text.as_bytes(), String::with_capacity(text.len()));
    loop {
        let (shown, rest) = match bytes {
            [] => return plain,
            [b'\\', rest @ ..] if matches!(rest, [b'\n', ..] | [b'\\', b'\n', ..]) => ('\\', rest),
            [b'\\', b'"' | b'\\', rest @ ..] | [b'\\' | 0x80.., rest @ ..] => ('?', rest),
            [byte, rest @ ..] => (char::from(*byte), rest),
        };
        plain.push(shown);
        bytes = rest;
    }
}

fn call(
    bundle: &Bundle,
    settings: &Settings,
    step: impl FnOnce(&shaderc::Compiler, &CompileOptions) -> shaderc::Result<CompilationArtifact>,
) -> Result<CompilationArtifact, Failure> {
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
    if matches!(settings.stage, Some(Stage::Mesh | Stage::Task)) && has_mesh_limits(compiler) {
        raise_mesh_limits(&mut options);
    }
    options.set_include_callback(|name, _, _, _| match includer.get(name) {
        Some(file) => Ok(ResolvedInclude {
            resolved_name: name.into(),
            content: bundle.0[file].1.clone(),
        }),
        None => Err("files are included too often".to_owned()),
    });

    let result = step(compiler, &options);
    includer.check()?;
    result.map_err(|error| match error {
        shaderc::Error::CompilationError(_, log)
        | shaderc::Error::InvalidAssembly(log)
        | shaderc::Error::InternalError(log) => Failure::Rejected(log),
        error => Failure::Rejected(error.to_string()),
    })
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

/// An older library aborts on hearing of them, and tells no version. They came before Vulkan 1.4,
/// for which such a library gives SPIR-V 1.0.
fn has_mesh_limits(compiler: &shaderc::Compiler) -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    let ask = || {
        let mut options = CompileOptions::new()?;
        options.set_target_env(shaderc::TargetEnv::Vulkan, EnvVersion::Vulkan1_4 as u32);
        let text = "#version 450\nvoid main() {}\n";
        compiler.compile_into_spirv(text, ShaderKind::Compute, "x", "main", Some(&options))
    };
    let is_new =
        |module: CompilationArtifact| module.as_binary().get(1) == Some(&SpirvVersion::V1_6.word());
    *ANSWER.get_or_init(|| ask().is_ok_and(is_new))
}

fn raise_mesh_limits(options: &mut CompileOptions) {
    for limit in [
        Limit::MaxMeshOutputVerticesExt,
        Limit::MaxMeshOutputPrimitivesExt,
        Limit::MaxMeshWorkGroupSizeXExt,
        Limit::MaxMeshWorkGroupSizeYExt,
        Limit::MaxMeshWorkGroupSizeZExt,
        Limit::MaxTaskWorkGroupSizeXExt,
        Limit::MaxTaskWorkGroupSizeYExt,
        Limit::MaxTaskWorkGroupSizeZExt,
    ] {
        options.set_limit(limit, limits::MESH_SIZE);
    }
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

/// The macro that glslang defines for a stage.
fn stage_macro(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "GL_VERTEX_SHADER",
        Stage::TessellationControl => "GL_TESSELLATION_CONTROL_SHADER",
        Stage::TessellationEvaluation => "GL_TESSELLATION_EVALUATION_SHADER",
        Stage::Geometry => "GL_GEOMETRY_SHADER",
        Stage::Fragment => "GL_FRAGMENT_SHADER",
        Stage::Compute => "GL_COMPUTE_SHADER",
        Stage::Task => "GL_TASK_SHADER_EXT",
        Stage::Mesh => "GL_MESH_SHADER_EXT",
        Stage::RayGeneration => "GL_RAY_GENERATION_SHADER_EXT",
        Stage::AnyHit => "GL_ANY_HIT_SHADER_EXT",
        Stage::ClosestHit => "GL_CLOSEST_HIT_SHADER_EXT",
        Stage::Miss => "GL_MISS_SHADER_EXT",
        Stage::Intersection => "GL_INTERSECTION_SHADER_EXT",
        Stage::Callable => "GL_CALLABLE_SHADER_EXT",
    }
}
