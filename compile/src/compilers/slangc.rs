//! `slangc`, for Slang and HLSL.

use std::borrow::Cow;

use super::program::Program;
use crate::backend::{Backend, Failure, Output};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Blame, Error, Language, Optimize, Stage};

/// No file of a bundle has this name.
const DEFINES: &str = "inlay-defines.h";

pub(super) struct Slangc(pub Program);

impl Backend for Slangc {
    fn version(&self) -> String {
        self.0.version()
    }

    fn preserves_on_request(&self) -> bool {
        true
    }

    fn preprocess(&self, bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
        let (bundle, arguments) = input(bundle, settings);
        self.0.preprocess(&bundle, arguments)
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let profile = format!("spirv_{}", settings.spirv.name().replace('.', "_"));
        let mut arguments = Vec::new();
        arguments.extend([
            "-target",
            "spirv",
            "-profile",
            &profile,
            "-fvk-use-entrypoint-name",
        ]);

        // Without `-entry`, slangc takes every function that is marked `[shader("…")]`.
        if let Some(entry) = &settings.entry {
            arguments.extend(["-entry", entry]);
            if let Some(stage) = settings.stage {
                arguments.extend(["-stage", stage_name(stage)]);
            }
        }
        // 30506 is "file extension in module name", and the bundle rewrites imports to file names.
        // 39029 is "register without Vulkan binding", which is how HLSL is meant to be written.
        // 41012 is "profile implicitly upgraded", for any capability that a profile does not name.
        arguments.extend(["-warnings-disable", "30506,39029,41012"]);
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
        let (bundle, mut all) = input(bundle, settings);
        all.extend(arguments.into_iter().map(String::from));

        let result = self.0.compile(&bundle, all);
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

/// The files, and the arguments that name them and give the defines.
fn input<'a>(bundle: &'a Bundle, settings: &Settings) -> (Cow<'a, Bundle>, Vec<String>) {
    let mut arguments = ["-lang", settings.language.name(), bundle.main().0]
        .map(String::from)
        .to_vec();
    if settings.defines.iter().all(|(name, _)| !name.contains('(')) {
        arguments.extend(settings.define_flags());
        return (Cow::Borrowed(bundle), arguments);
    }
    // `-D` takes no parameters. Each module is preprocessed alone, so any file may be the first.
    let prefixed = |(name, text): &(String, String)| {
        (
            name.clone(),
            format!("#include \"{DEFINES}\"\n#line 1\n{text}"),
        )
    };
    let mut files: Vec<_> = bundle.0.iter().map(prefixed).collect();
    let lines = settings.define_lines();
    files.push((DEFINES.to_owned(), format!("#pragma once\n{lines}")));
    (Cow::Owned(Bundle(files)), arguments)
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
