//! The compilers. It picks the first that supports a shader's settings, or says how to get one.

#[cfg(built_in_glslang)]
mod glslang;
mod glslc;
#[cfg(any(built_in_glslang, feature = "shaderc"))]
mod includer;
mod program;
#[cfg(feature = "shaderc")]
mod shaderc;
mod slangc;

use std::sync::Arc;

use crate::backend::{Backend, Compiler};
use crate::settings::Settings;
use crate::{Blame, CompilerName, Environment, Error, Language, Stage};
use glslc::Glslc;
use program::Program;
use slangc::Slangc;

fn all() -> impl Iterator<Item = CompilerName> {
    CompilerName::NAMES.iter().map(|(_, kind)| *kind)
}

pub(crate) fn choose(
    settings: &Settings,
    environment: &Environment,
    label: &str,
) -> Result<Compiler, Error> {
    let is_wanted = |kind: &CompilerName| settings.compiler.is_none_or(|wanted| wanted == *kind);
    let mut allowed = allowed(environment)?;
    allowed.retain(is_wanted);
    let lacks_linker = settings.is_wesl && !cfg!(feature = "wesl");
    for &kind in allowed.iter().filter(|_| !lacks_linker) {
        if kind.limitation(settings).is_none()
            && let Some(backend) = kind.find(environment)?
        {
            return Ok(Compiler {
                name: kind,
                backend,
            });
        }
    }

    let language = if settings.is_wesl {
        Language::Wesl
    } else {
        settings.language
    }
    .title();
    let mut error = Error::new(format!(
        "there is no compiler for {label}, which is {language}"
    ));
    if let Some(names) = &environment.compiler {
        error = error.note(format!("`INLAY_COMPILER` is `{}`", names.display()));
    }
    for &kind in &allowed {
        // That the other compilers do not take WGSL, nor naga their languages, goes without saying.
        if (kind == CompilerName::Naga) != (settings.language == Language::Wgsl)
            && settings.compiler.is_none()
        {
            continue;
        }
        if let Some((limitation, blame)) = kind.limitation(settings)
            && matches!(kind.find(environment), Ok(Some(_)))
        {
            error = error
                .note(format!("{} {limitation}", kind.name()))
                .blaming(blame);
        }
    }
    if let Some(wanted) = settings.compiler {
        error = error
            .note(format!("`compiler` is `{wanted}`"))
            .blaming(Blame::Compiler);
        if wanted.limitation(settings).is_some() {
            return Err(error.help("take out `compiler`, or name another"));
        }
    }
    if settings.language == Language::Wgsl && settings.optimize.is_some() {
        return Err(error.blaming(Blame::Optimize).help("take out `optimize`"));
    }
    for kind in all()
        .filter(is_wanted)
        .filter(|kind| kind.limitation(settings).is_none())
    {
        error = error.help(match kind.find(environment) {
            _ if lacks_linker => "turn on the `wesl` feature of spirv-inlay".to_owned(),
            Ok(Some(_)) => format!("add `{}` to `INLAY_COMPILER`, or unset it", kind.name()),
            _ => kind.how_to_get().to_owned(),
        });
    }
    if settings.language == Language::Hlsl && settings.stage.is_none() && !settings.is_header() {
        error = error.help("or say which stage it is for, as in `stage: \"compute\"`, which shaderc and glslc need");
    }
    Err(error.help(
        "or run `INLAY_STORE=write cargo check` where there is a compiler, \
         and commit the `inlay-spirv` folder",
    ))
}

fn allowed(environment: &Environment) -> Result<Vec<CompilerName>, Error> {
    let Some(names) = &environment.compiler else {
        return Ok(all().collect());
    };
    let mut kinds = Vec::new();
    for name in names.to_string_lossy().split(',').map(str::trim) {
        match all().find(|kind| kind.name().eq_ignore_ascii_case(name)) {
            Some(kind) => kinds.push(kind),
            None if name == "none" => {}
            None => {
                return Err(Error::new(format!("`INLAY_COMPILER` names no compiler: `{name}`"))
                    .help("it takes `shaderc`, `glslang`, `glslc`, `slangc`, `naga`, a list such as `glslc,slangc`, or `none`")
                    .help("the path of a program goes into `INLAY_GLSLC` or `INLAY_SLANGC`"));
            }
        }
    }
    Ok(kinds)
}

impl CompilerName {
    /// Why this compiler cannot compile the shader, and the option that is responsible.
    fn limitation(self, settings: &Settings) -> Option<(&'static str, Blame)> {
        Some(match (self, settings.language) {
            (Self::Glslang, Language::Glsl) | (Self::Naga, Language::Wgsl)
                if settings.optimize.is_some() =>
            {
                ("has no optimizer", Blame::Optimize)
            }
            (Self::Glslang, Language::Glsl) | (Self::Naga, Language::Wgsl) => return None,
            (Self::Naga, _) => ("compiles only WGSL", Blame::Language),
            // glslang's output for HLSL is invalid for Vulkan until the optimizer has legalized it.
            (Self::Glslang, _) => ("compiles only GLSL", Blame::Language),
            (Self::Slangc, Language::Slang | Language::Hlsl) => return None,
            (Self::Slangc, _) => ("compiles only Slang and HLSL", Blame::Language),
            (_, Language::Wgsl) => ("does not compile WGSL", Blame::Language),
            (_, Language::Slang) => ("does not compile Slang", Blame::Language),
            (_, Language::Hlsl) if settings.stage.is_none() && !settings.is_header() => {
                ("needs `stage:` for HLSL", Blame::Stage)
            }
            (_, Language::Hlsl) if settings.stage.is_some_and(Stage::needs_spirv_1_4) => {
                ("has no mesh shading or ray tracing for HLSL", Blame::Stage)
            }
            _ => return None,
        })
    }

    fn find(self, environment: &Environment) -> Result<Option<Arc<dyn Backend>>, Error> {
        Ok(match self {
            #[cfg(feature = "shaderc")]
            Self::Shaderc => Some(Arc::new(shaderc::Shaderc)),
            #[cfg(built_in_glslang)]
            Self::Glslang => Some(Arc::new(glslang::Glslang)),
            #[cfg(feature = "wgsl")]
            Self::Naga => Some(Arc::new(crate::wgsl::Naga)),
            Self::Glslc => Program::find("glslc", environment.glslc.as_deref(), environment)?
                .map(|program| Arc::new(Glslc(program)) as _),
            Self::Slangc => Program::find("slangc", environment.slangc.as_deref(), environment)?
                .map(|program| Arc::new(Slangc(program)) as _),
            _ => None,
        })
    }

    fn how_to_get(self) -> &'static str {
        match self {
            Self::Shaderc => {
                "turn on the `shaderc` feature of spirv-inlay, which needs the Vulkan SDK or CMake"
            }
            Self::Glslang if cfg!(feature = "shaderc") => {
                "to use the built-in glslang, turn off the `shaderc` feature, which takes its place"
            }
            Self::Glslang if cfg!(feature = "glslang") => {
                "the built-in glslang is not built on docs.rs"
            }
            Self::Glslang => {
                "turn on the `glslang` feature of spirv-inlay, which needs only a C++ compiler"
            }
            Self::Naga => "turn on the `wgsl` feature of spirv-inlay",
            Self::Glslc => {
                "install `glslc` (the Vulkan SDK, `apt install glslc`, `brew install shaderc`), \
                 and put it on PATH or name it in `INLAY_GLSLC`"
            }
            Self::Slangc => {
                "install `slangc` (the Vulkan SDK, or a release of Slang), \
                 and put it on PATH or name it in `INLAY_SLANGC`"
            }
        }
    }
}
