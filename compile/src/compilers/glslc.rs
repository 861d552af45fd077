//! `glslc`, shaderc's program.

use super::program::Program;
use crate::backend::{Backend, Failure, Output};
use crate::log::wording;
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Language, Optimize, Stage, limits};

pub(super) struct Glslc(pub Program);

impl Backend for Glslc {
    fn version(&self) -> String {
        self.0.version()
    }

    fn preprocess(&self, bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
        self.0.preprocess(bundle, arguments(bundle, settings))
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let mut arguments = arguments(bundle, settings);
        let result = self.0.compile(bundle, arguments.clone());
        if !matches!(&result, Err(Failure::Rejected(log)) if wording::is_mesh_limit(log)) {
            return result;
        }
        // An older glslc refuses to hear of these limits, so they are raised only where needed.
        let names = ["Mesh", "Task"]
            .into_iter()
            .flat_map(|stage| ["X", "Y", "Z"].map(|axis| format!("{stage}WorkGroupSize{axis}_")))
            .chain(["MeshOutputVertices".into(), "MeshOutputPrimitives".into()]);
        arguments.extend(names.map(|name| format!("-flimit=Max{name}EXT {}", limits::MESH_SIZE)));
        match self.0.compile(bundle, arguments) {
            Err(Failure::Rejected(log)) if log.contains("-flimit") => result,
            raised => raised,
        }
    }
}

fn arguments(bundle: &Bundle, settings: &Settings) -> Vec<String> {
    let mut arguments = vec![
        format!("--target-env=vulkan{}", settings.vulkan()),
        format!("--target-spv=spv{}", settings.spirv),
    ];
    if let Some(stage) = settings.stage {
        arguments.push(format!("-fshader-stage={}", stage_name(stage)));
        arguments.extend(["-x".to_owned(), settings.language.to_string()]);
    }
    if settings.language == Language::Hlsl {
        arguments.push("-fauto-bind-uniforms".to_owned());
        if let Some(entry) = &settings.entry {
            arguments.push(format!("-fentry-point={entry}"));
        }
    }
    arguments.extend(settings.define_flags());
    arguments.push(String::from(match settings.optimize {
        None => "-O0",
        Some(Optimize::Performance) => "-O",
        Some(Optimize::Size) => "-Os",
    }));
    if settings.debug {
        arguments.push("-g".to_owned());
    }
    arguments.push(bundle.main().0.to_owned());
    arguments
}

fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::TessellationControl => "tesc",
        Stage::TessellationEvaluation => "tese",
        Stage::RayGeneration => "rgen",
        Stage::AnyHit => "rahit",
        Stage::ClosestHit => "rchit",
        Stage::Miss => "rmiss",
        Stage::Intersection => "rint",
        Stage::Callable => "rcall",
        _ => stage.name(),
    }
}
