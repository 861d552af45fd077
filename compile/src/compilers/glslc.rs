//! `glslc`, shaderc's program.

use super::program::Program;
use super::{Backend, Failure, Output};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Language, Optimize, Stage};

pub(super) struct Glslc(pub Program);

impl Backend for Glslc {
    fn version(&self) -> String {
        self.0.version()
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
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
        self.0.run(bundle, &arguments)
    }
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
