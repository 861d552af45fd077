//! `slangc`, for Slang and HLSL.

use super::program::Program;
use super::{Backend, Failure, Output};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Blame, Error, Language, Optimize, Stage};

pub(super) struct Slangc(pub Program);

impl Backend for Slangc {
    fn version(&self) -> String {
        self.0.version()
    }

    fn drops_unused(&self) -> bool {
        true
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let (name, text) = bundle.main();
        let profile = format!("spirv_{}", settings.spirv.name().replace('.', "_"));
        let mut arguments = vec!["-lang", settings.language.name(), name];
        arguments.extend([
            "-target",
            "spirv",
            "-profile",
            &profile,
            "-fvk-use-entrypoint-name",
        ]);

        // Without `-entry`, slangc takes every function that is marked `[shader("…")]`.
        let needs_main = settings.stage.is_some() && !text.contains("[shader(");
        if let Some(entry) = settings.entry.as_deref().or(needs_main.then_some("main")) {
            arguments.extend(["-entry", entry]);
            if let Some(stage) = settings.stage {
                arguments.extend(["-stage", stage_name(stage)]);
            }
        }
        // 30506 is "file extension in module name", and the bundle rewrites imports to file names.
        arguments.extend(["-warnings-disable", "30506"]);
        if settings.language == Language::Hlsl {
            // 50011 is "SPIR-V version too old", which HLSL's default of Vulkan 1.0 would trigger.
            arguments.extend(["-warnings-disable", "50011"]);
        }
        arguments.push(match settings.optimize {
            None => "-O0",
            Some(Optimize::Size) => "-O1",
            Some(Optimize::Performance) => "-O2",
        });
        if settings.keeps_unused {
            arguments.push("-preserve-params");
        }
        if settings.debug {
            arguments.push("-g");
        }
        let mut arguments: Vec<_> = arguments.into_iter().map(String::from).collect();
        arguments.extend(settings.define_flags());

        let result = self.0.run(bundle, &arguments);
        if let Err(Failure::Rejected(log)) = &result
            && settings.optimize.is_some()
            && log.contains("'spirv-opt'")
        {
            let message = "this slangc cannot optimize: its `slang-glslang` library is missing";
            let help = "take out `optimize`, or install a whole release of Slang";
            return Err(Error::new(message)
                .blaming(Blame::Optimize)
                .help(help)
                .into());
        }
        result
    }
}

fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::TessellationControl => "hull",
        Stage::TessellationEvaluation => "domain",
        Stage::Task => "amplification",
        Stage::RayGeneration => "raygeneration",
        _ => stage.name(),
    }
}
