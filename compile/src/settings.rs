//! Fills in defaults for the options, and rejects values that are invalid for every compiler.

use std::collections::BTreeMap;

use crate::asked::Probe;
use crate::source::tokens::{is_name, stray_character};
use crate::source::{File, Sources};
use crate::{
    Blame, CompilerName, Error, Language, Optimize, RegisterClass, Request, Source, SpirvVersion,
    Stage, VulkanVersion,
};

/// Everything that is passed to a compiler, apart from the files.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub language: Language,
    /// WGSL that must be linked first.
    pub is_wesl: bool,
    /// Known for GLSL. Slang, and HLSL under slangc, can mark their entry points instead.
    pub stage: Option<Stage>,
    pub stage_origin: StageOrigin,
    pub entry: Option<String>,
    /// Sorted by name, each name once.
    pub defines: Vec<(String, String)>,
    pub spirv: SpirvVersion,
    /// The option that gave the version. A default may still be raised.
    pub version_option: Option<Blame>,
    /// Sorted by class.
    pub register_shift: Vec<(RegisterClass, u32)>,
    pub optimize: Option<Optimize>,
    pub debug: bool,
    /// Keeps the parameters that no entry point uses, which slangc would drop.
    pub keeps_unused: bool,
    pub compiler: Option<CompilerName>,
    /// Makes the job one that answers questions, instead of giving the shader's module.
    pub probe: Option<Probe>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StageOrigin {
    Option,
    Extension,
    /// The first `#pragma shader_stage` of any branch. That stage picks the compiler and names the
    /// committed SPIR-V, but the preprocessor decides which is compiled.
    Pragma {
        otherwise: Option<Stage>,
    },
}

/// The language and stage that a file's extensions imply, as in `x.comp.glsl` or `X.COMP`.
#[derive(Default)]
pub(crate) struct Extension {
    pub language: Option<Language>,
    pub stage: Option<Stage>,
    pub is_binary: bool,
}

impl Extension {
    pub fn of(file_name: &str) -> Self {
        let name = file_name.to_ascii_lowercase();
        let mut extension = Self::default();
        let Some((_, parts)) = name.split_once('.') else {
            return extension;
        };
        for (position, part) in parts.rsplit('.').take(2).enumerate() {
            extension.is_binary |= position == 0 && matches!(part, "spv" | "spirv");
            let language = match part {
                "hlsli" => Some(Language::Hlsl),
                "slangh" => Some(Language::Slang),
                // `x.wgsl.frag` is GLSL that was made from WGSL.
                "wgsl" | "wesl" if position > 0 => None,
                _ => Language::from_name(part),
            };
            extension.language = extension.language.or(language);
            extension.stage = extension.stage.or(Stage::from_extension(part));
        }
        extension
    }

    /// For assembly, `lang:` names the language that it was compiled from.
    pub fn language(&self, request: &Request) -> Language {
        match self.language {
            Some(Language::Assembly) => Language::Assembly,
            named => request.language.or(named).unwrap_or(Language::Glsl),
        }
    }
}

impl Settings {
    pub fn new(
        request: &Request,
        extension: &Extension,
        sources: &Sources,
        label: &str,
    ) -> Result<Self, Error> {
        let language = sources.language;
        let main = sources.main();
        if main.text.trim_ascii().is_empty() {
            return Err(Error::new(format!("{label} is empty")));
        }
        let version_option = (request.spirv_version.map(|_| Blame::SpirvVersion))
            .or(request.vulkan_version.map(|_| Blame::VulkanVersion));
        if language == Language::Assembly {
            return Ok(Self {
                language,
                is_wesl: false,
                stage: None,
                stage_origin: StageOrigin::Extension,
                version_option,
                register_shift: Vec::new(),
                entry: None,
                defines: Vec::new(),
                spirv: spirv_version(request, disassembled_version(&main.text)),
                optimize: None,
                debug: false,
                keeps_unused: false,
                compiler: request.compiler,
                probe: None,
            });
        }

        let is_header = matches!(request.source, Source::Header(_));
        let otherwise = extension.stage.filter(|_| language != Language::Wgsl);
        let (stage, stage_origin) = match (request.stage, sources.stage_pragmas().next()) {
            (Some(stage), _) => (Some(stage), StageOrigin::Option),
            (None, Some(name)) => (
                Stage::from_name(name).or(otherwise),
                StageOrigin::Pragma { otherwise },
            ),
            (None, None) => (otherwise, StageOrigin::Extension),
        };
        let defines = defines(request)?;
        let may_say_stage = match language {
            _ if stage_origin != StageOrigin::Extension => true,
            Language::Glsl => false,
            Language::Hlsl => sources.may_mark_entries(&defines),
            _ => true,
        };
        if stage.is_none() && !may_say_stage && !is_header {
            return Err(unknown_stage(label));
        }
        if is_header && main.directives.version.is_some() {
            return Err(Error::new(format!(
                "{label} starts with `#version`, so it is no header"
            ))
            .help("name it with `path:`, which takes `consts` and `structs` too"));
        } else if language == Language::Glsl && main.directives.version.is_none() && !is_header {
            check_late_version(main, label)?;
        }

        let mut register_shift = request.register_shift.clone();
        register_shift.retain(|_| matches!(language, Language::Hlsl | Language::Slang));
        register_shift.sort_unstable();
        Ok(Self {
            language,
            is_wesl: sources.modules.is_some(),
            stage,
            entry: entry(request, language)?,
            stage_origin,
            defines,
            spirv: spirv_version(request, lowest_version(stage, language, is_header)),
            version_option,
            register_shift,
            optimize: request.optimize,
            debug: request.debug,
            keeps_unused: false,
            compiler: request.compiler,
            probe: None,
        })
    }

    /// Also gives it the stage's default version.
    pub fn set_stage(&mut self, stage: Option<Stage>) {
        self.stage = stage;
        if self.version_option.is_none() {
            self.spirv = lowest_version(stage, self.language, self.is_header());
        }
    }

    /// The Vulkan version to name to a compiler. The SPIR-V version alone decides the code, and
    /// a shaderc that has not heard of Vulkan 1.4 would fall back to SPIR-V 1.0.
    pub fn vulkan(&self) -> VulkanVersion {
        self.spirv.vulkan()
    }

    /// The defines as arguments of `glslc` and `slangc`.
    pub fn define_flags(&self) -> impl Iterator<Item = String> {
        (self.defines.iter()).map(|(name, value)| format!("-D{name}={value}"))
    }

    /// The defines as source.
    pub fn define_lines(&self) -> String {
        (self.defines.iter())
            .map(|(name, value)| format!("#define {name} {value}\n"))
            .collect()
    }

    /// Whether the shipped module lacks names or declarations, whatever the compiler.
    pub fn needs_reference(&self) -> bool {
        (self.optimize.is_some() || self.debug || self.is_wesl) && self.probe.is_none()
    }

    pub fn is_header(&self) -> bool {
        self.probe.as_ref().is_some_and(|probe| probe.is_header)
    }

    /// The settings of the reference build, which keeps every name.
    pub fn for_reference(&self) -> Self {
        Self {
            optimize: None,
            debug: false,
            ..self.clone()
        }
    }
}

/// Checks GLSL that does not start with `#version`. A `#version` after code is left to the
/// compiler.
fn check_late_version(main: &File, label: &str) -> Result<(), Error> {
    let (before, _) = main.text.split_once("#version").unwrap_or_default();
    if let Some((at, c)) = stray_character(before) {
        let (code, line) = (c as u32, before[..at].matches('\n').count() + 1);
        return Err(Error::new(format!(
            "the character U+{code:04X} stands before `#version`, in line {line} of {label}"
        ))
        .help("delete it; it may be invisible"));
    }
    if !main.directives.has_late_version {
        return Err(Error::new(format!("{label} has no `#version`"))
            .help("start GLSL with `#version 450`")
            .help("for another language, add `lang: \"hlsl\"`, `\"slang\"` or `\"wgsl\"`"));
    }
    Ok(())
}

fn spirv_version(request: &Request, default: SpirvVersion) -> SpirvVersion {
    (request
        .spirv_version
        .or(request.vulkan_version.map(VulkanVersion::spirv)))
    .unwrap_or(default)
}

/// The version in the comment that `spirv-dis` starts with.
fn disassembled_version(text: &str) -> SpirvVersion {
    (text.lines().take(8))
        .find_map(|line| SpirvVersion::from_name(line.trim().strip_prefix("; Version: ")?))
        .unwrap_or(SpirvVersion::V1_0)
}

fn lowest_version(stage: Option<Stage>, language: Language, is_header: bool) -> SpirvVersion {
    let vulkan = match (stage, language) {
        (Some(stage), _) if stage.needs_spirv_1_4() => VulkanVersion::V1_2,
        // The shaders that include it may use subgroups or ray queries.
        (_, Language::Glsl) if is_header => VulkanVersion::V1_2,
        // slangc does not support SPIR-V below 1.3, and WGSL has subgroups.
        (_, Language::Slang | Language::Wgsl) | (None, _) => VulkanVersion::V1_1,
        _ => VulkanVersion::V1_0,
    };
    vulkan.spirv()
}

pub(crate) fn unknown_stage(label: &str) -> Error {
    Error::new(format!("cannot tell which stage {label} is for"))
        .blaming(Blame::Stage)
        .help("add `stage: \"compute\"`, `\"vertex\"`, `\"fragment\"` or another stage")
        .help("a file can also say it with an extension such as `.comp` or `.frag.hlsl`")
}

fn entry(request: &Request, language: Language) -> Result<Option<String>, Error> {
    let error = match request.entry.as_deref() {
        Some(name) if !is_name(name) => {
            Error::new(format!("`{name}` is not the name of a function"))
        }
        Some(name) if language == Language::Glsl && name != "main" => Error::new(format!(
            "the entry point of GLSL is always `main`, not `{name}`"
        ))
        .help(format!(
            "to compile the function `{name}`, use `define: [(\"{name}\", \"main\")]`"
        )),
        _ => return Ok(request.entry.clone()),
    };
    Err(error.blaming(Blame::Entry))
}

fn defines(request: &Request) -> Result<Vec<(String, String)>, Error> {
    let mut defines = BTreeMap::new();
    for (index, (name, value)) in request.defines.iter().enumerate() {
        let value = value.as_deref().unwrap_or("1");
        check_define(name, value).map_err(|error| error.blaming(Blame::Define(index)))?;
        defines.insert(name.clone(), value.to_owned());
    }
    Ok(defines.into_iter().collect())
}

/// A define becomes one line of source, and must not affect the next.
fn check_define(name: &str, value: &str) -> Result<(), Error> {
    let is_identifier = |text: &str| text.is_ascii() && is_name(text);
    let is_name = match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
        Some((name, "")) => is_identifier(name),
        Some((name, parameters)) => {
            is_identifier(name)
                && parameters
                    .split(',')
                    .all(|p| is_identifier(p.trim_matches(' ')))
        }
        None => is_identifier(name),
    };
    if !is_name {
        return Err(Error::new(format!("`{name}` is not the name of a macro"))
            .help("write `\"NAME\"`, or `(\"NAME\", \"value\")` to give it a value"));
    }
    if name.starts_with("GL_") {
        return Err(Error::new(format!(
            "`{name}` is reserved, like all names that start with `GL_`"
        )));
    }
    let opens_comment = value
        .rsplit_once("/*")
        .is_some_and(|(_, rest)| !rest.contains("*/"));
    if value.contains(['\n', '\r', '\0']) || value.ends_with('\\') || opens_comment {
        return Err(
            Error::new(format!("the value of `{name}` must be one whole line"))
                .help("take out any line break, NUL, final backslash or unclosed comment"),
        );
    }
    Ok(())
}
