//! A recipe as text: one string literal costs rustc far less than the same data as items.
//!
//! It is a list of fields, each a key, a space, the value's length, a space and the value. Only the
//! release that wrote it reads it.

use std::env;
use std::ffi::OsString;
use std::fmt::{Display, Write};
use std::path::PathBuf;

use spirv_inlay_compile::{
    BlockLayout, CompilerName, Environment, Language, Optimize, RegisterClass, Request, Source,
    SpirvVersion, Stage, VulkanVersion,
};

use super::facts::{self, Fact, Topic};
use super::{content_hash, plan_alone};
use crate::Host;
use crate::load::Builds;
use crate::report::Report;
use crate::shader::Shader;

/// The variables of the build that decide where files are, and which compiler runs.
const VARIABLES: [&str; 7] = [
    "CARGO_MANIFEST_DIR",
    "OUT_DIR",
    "PATH",
    "VULKAN_SDK",
    "INLAY_COMPILER",
    "INLAY_GLSLC",
    "INLAY_SLANGC",
];

/// How to compile a shader as its `shader!` did, and what must stay true of it.
pub struct Recipe {
    /// Each with its [`content_hash`] at the time of the build. The main file is the first.
    pub files: Vec<(PathBuf, Option<u64>)>,
    pub(super) request: Request,
    pub(super) strips: bool,
    pub(super) environment: Environment,
    pub(super) facts: Vec<Fact>,
}

#[derive(Default)]
struct Fields(String);

impl Fields {
    fn add(&mut self, key: &str, values: impl IntoIterator<Item = impl Display>) {
        for value in values.into_iter().map(|value| value.to_string()) {
            _ = write!(self.0, "{key} {} {value}", value.len());
        }
    }
}

/// Gives each shader its recipe, if the runtime crate can reload.
pub(crate) fn with_recipes(mut shaders: Vec<Shader>, builds: &Builds, host: &Host) -> Vec<Shader> {
    if host.features.contains(&"reload") {
        for (index, shader) in shaders.iter_mut().enumerate() {
            let (outcome, strips) = (
                &builds.outcomes[index],
                builds.options[index].strip == Some(true),
            );
            let files = [&outcome.files[..], &outcome.missing].concat();
            shader.recipe = write_recipe(shader, &builds.requests[index], strips, &files, host);
        }
    }
    shaders
}

/// `None` if the shader has an error, which planning its group reports.
fn write_recipe(
    shader: &Shader,
    request: &Request,
    strips: bool,
    files: &[PathBuf],
    host: &Host,
) -> Option<String> {
    let plan = plan_alone(shader, &mut Report::new())?;
    // Without `..`, so that a new option cannot be forgotten here.
    let Request {
        source,
        invoking_file,
        root,
        stage,
        language,
        entry,
        include_dirs,
        defines,
        vulkan_version,
        spirv_version,
        optimize,
        debug,
        compiler,
        register_shift,
        constants,
        structs,
    } = request;
    let mut fields = Fields::default();
    match source {
        Source::Path(path) => fields.add("path", [path]),
        Source::Bytes(path) => fields.add("bytes", [path]),
        Source::Header(path) => fields.add("header", [path]),
        Source::Inline { text, lines } => {
            fields.add("src", [text]);
            fields.add(
                "line",
                lines
                    .iter()
                    .map(|(line, column)| format!("{line} {column}")),
            );
        }
    }
    fields.add("rust", invoking_file.iter().map(|file| file.display()));
    fields.add(
        "root",
        root.iter()
            .map(|(name, folder)| format!("{name}={}", folder.display())),
    );
    fields.add("stage", stage);
    fields.add("lang", language);
    fields.add("entry", entry);
    fields.add("include", include_dirs);
    fields.add(
        "define",
        defines
            .iter()
            .map(|(name, value)| format!("{name}={}", value.as_deref().unwrap_or("1"))),
    );
    fields.add("vulkan", vulkan_version);
    fields.add("spirv", spirv_version);
    fields.add("optimize", optimize);
    fields.add("debug", [debug]);
    fields.add("strip", [strips]);
    fields.add("compiler", compiler);
    fields.add(
        "shift",
        register_shift
            .iter()
            .map(|(class, shift)| format!("{class}={shift}")),
    );
    fields.add("const", constants);
    fields.add(
        "struct",
        structs
            .iter()
            .map(|(name, layout)| format!("{name}={layout}")),
    );
    fields.add("folder", [host.environment.current_dir().display()]);
    for name in VARIABLES {
        fields.add(
            name,
            (host.variable)(name).iter().map(|value| value.display()),
        );
    }
    for file in files {
        let hash = content_hash(file).map(|hash| hash.to_string());
        fields.add(
            "file",
            [format!("{} {}", hash.unwrap_or_default(), file.display())],
        );
    }
    for Fact {
        topic,
        subject,
        lines,
    } in facts::of(shader, &plan)
    {
        fields.add(
            "fact",
            [format!("{}\n{subject}\n{}", topic as u8, lines.join("\n"))],
        );
    }
    Some(fields.0)
}

impl Recipe {
    /// `None` if `shader!` did not write the `text`.
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut fields = Vec::new();
        while let Some((key, rest)) = text.split_once(' ') {
            let (len, rest) = rest.split_once(' ')?;
            let value;
            (value, text) = rest.split_at_checked(len.parse().ok()?)?;
            fields.push((key, value));
        }
        let all = |wanted: &str| -> Vec<&str> {
            fields
                .iter()
                .filter(|(key, _)| *key == wanted)
                .map(|(_, value)| *value)
                .collect()
        };
        let one = |key: &str| all(key).pop();
        let texts = |key: &str| all(key).into_iter().map(String::from).collect();
        let pairs = |key: &str, separator: char| {
            all(key)
                .into_iter()
                .filter_map(move |value| value.split_once(separator))
        };

        let source = match *fields.first()? {
            ("path", path) => Source::Path(path.into()),
            ("bytes", path) => Source::Bytes(path.into()),
            ("header", path) => Source::Header(path.into()),
            (_, text) => Source::Inline {
                text: text.into(),
                lines: pairs("line", ' ')
                    .filter_map(|(line, column)| line.parse().ok().zip(column.parse().ok()))
                    .collect(),
            },
        };
        let request = Request {
            source,
            invoking_file: one("rust").map(PathBuf::from),
            root: pairs("root", '=')
                .next()
                .map(|(name, folder)| (name.into(), folder.into())),
            stage: one("stage").and_then(Stage::from_name),
            language: one("lang").and_then(Language::from_name),
            entry: one("entry").map(String::from),
            include_dirs: texts("include"),
            defines: pairs("define", '=')
                .map(|(name, value)| (name.into(), Some(value.into())))
                .collect(),
            vulkan_version: one("vulkan").and_then(VulkanVersion::from_name),
            spirv_version: one("spirv").and_then(SpirvVersion::from_name),
            optimize: one("optimize").and_then(Optimize::from_name),
            debug: one("debug") == Some("true"),
            compiler: one("compiler").and_then(CompilerName::from_name),
            register_shift: pairs("shift", '=')
                .filter_map(|(class, shift)| {
                    RegisterClass::from_name(class).zip(shift.parse().ok())
                })
                .collect(),
            constants: texts("const"),
            structs: pairs("struct", '=')
                .filter_map(|(name, layout)| Some((name.into(), BlockLayout::from_name(layout)?)))
                .collect(),
        };
        let variable = |name: &str| match name {
            // The build's cache is cargo's to manage, and may be gone.
            "INLAY_CACHE" => Some("off".into()),
            "TMPDIR" => Some(env::temp_dir().into()),
            _ => one(name).map(OsString::from),
        };
        let fact = |text: &str| {
            let mut lines = text.lines().map(String::from);
            let topic = *Topic::ALL.get(lines.next()?.parse::<usize>().ok()?)?;
            Some(Fact {
                topic,
                subject: lines.next()?,
                lines: lines.collect(),
            })
        };
        Some(Self {
            files: pairs("file", ' ')
                .map(|(hash, path)| (path.into(), hash.parse().ok()))
                .collect(),
            request,
            strips: one("strip") == Some("true"),
            environment: Environment::read(&variable, one("folder")?.into(), []),
            facts: all("fact").into_iter().map(fact).collect::<Option<_>>()?,
        })
    }
}
