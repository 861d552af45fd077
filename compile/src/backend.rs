//! The interface of a compiler, and the checks of what any of them gives.

use std::sync::Arc;

use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Blame, CompilerName, Error, Language, binary, limits};

/// The interface that each compiler implements.
pub(crate) trait Backend: Send + Sync {
    /// A string that changes whenever the compiler may have changed. It does not run the compiler.
    fn version(&self) -> String;

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure>;

    /// The source as its preprocessor leaves it, if it has one.
    fn preprocess(&self, bundle: &Bundle, _settings: &Settings) -> Result<String, Failure> {
        Ok(bundle.main().1.to_owned())
    }

    /// Whether it keeps unused parameters if, and only if, the settings say `keeps_unused`.
    fn preserves_on_request(&self) -> bool {
        false
    }
}

pub(crate) struct Output {
    pub words: Vec<u32>,
    pub log: String,
}

#[derive(Clone)]
pub(crate) enum Failure {
    /// The compiler rejected the shader, with this log.
    Rejected(String),
    /// The guard rejected the shader at this line.
    #[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
    AtLine(crate::log::Position, Error),
    /// An error at these bytes of the main file.
    #[cfg(feature = "wgsl")]
    At(std::ops::Range<usize>, Error),
    /// An error at these bytes of the file with this index.
    #[cfg(feature = "wesl")]
    InFile(usize, std::ops::Range<usize>, Error),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

#[derive(Clone)]
pub(crate) struct Compiler {
    pub name: CompilerName,
    pub backend: Arc<dyn Backend>,
}

impl Compiler {
    /// A reference build that also has the parameters that no entry point uses.
    pub fn run_keeping_unused(
        &self,
        bundle: &Bundle,
        settings: &Settings,
    ) -> Result<Output, Failure> {
        let run = |debug: bool| {
            self.run(
                bundle,
                &Settings {
                    keeps_unused: true,
                    debug,
                    ..settings.for_reference()
                },
            )
        };
        // slangc 2026.14 crashes on `-preserve-params` for some pointers, unless `-g` is given too.
        run(false).or_else(|_| run(true))
    }

    pub fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let name = self.name;
        let result = self.backend.run(bundle, settings);
        // For HLSL, glslang only warns of a missing entry point, and emits a module that does
        // nothing.
        if let Ok(Output { log, .. }) | Err(Failure::Rejected(log)) = &result
            && let Some(error) = missing_entry(log, settings)
        {
            return Err(error.into());
        }
        let mut output = result?;
        if output.words.len() < binary::HEADER_WORDS {
            return Err(Failure::Rejected(output.log));
        }
        if output.words.len() as u64 * 4 > limits::MODULE_BYTES {
            let limit = limits::MODULE_BYTES >> 20;
            return Err(Error::new(format!("the module is larger than {limit} MiB")).into());
        }
        if binary::has_garbled_string(&output.words, settings.debug) {
            return Err(Error::new(format!("{name} has garbled text that is not ASCII"))
                .help(format!("update {name}, or keep to ASCII in strings, and under `debug` in comments and file names too"))
                .into());
        }
        let version = &mut output.words[1];
        if settings.language == Language::Assembly {
            // The assembler only writes the header's version, and has one for each Vulkan version.
            *version = settings.spirv.word();
        } else if *version < settings.spirv.word() {
            let (major, minor, wanted) = (*version >> 16, *version >> 8 & 0xFF, settings.spirv);
            return Err(Error::new(format!(
                "{name} gave SPIR-V {major}.{minor}, but {wanted} was asked for"
            ))
            .blaming(Blame::VulkanVersion)
            .help(format!(
                "update {name}, or lower `vulkan_version` and `spirv_version`"
            ))
            .into());
        }
        Ok(output)
    }
}

pub(crate) fn too_slow(name: &str) -> Error {
    let seconds = limits::COMPILE_TIME.as_secs();
    Error::new(format!("{name} did not finish within {seconds} seconds"))
}

/// The error for a log that reports a missing entry point.
fn missing_entry(log: &str, settings: &Settings) -> Option<Error> {
    let is_slangc = log.contains("no function found matching entry point");
    let is_missing =
        is_slangc || (log.contains("Entry point not found") && !log.contains("error:"));
    let error = if is_missing {
        let entry = settings.entry.as_deref().unwrap_or("main");
        let caveat = "slangc does not find one that is named like a built-in, such as `step`";
        Error::new(format!("the shader has no function `{entry}`"))
            .notes((is_slangc && entry != "main").then(|| caveat.to_owned()))
    } else if settings.language != Language::Glsl && log.contains("contains no exported symbols") {
        Error::new("the shader has no entry point").help("mark one, as in `[shader(\"compute\")]`")
    } else {
        return None;
    };
    Some(
        error
            .blaming(Blame::Entry)
            .help("name the function to compile with `entry: \"…\"`"),
    )
}

/// Tells one build of a library from another. None of them reports a version that
/// changes with its code.
///
/// The id of `T`, a type of the bindings, changes with their version. The file that holds
/// `function` changes when a shared library is updated, or a static one is linked anew.
#[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
pub(crate) fn linked_version<T: 'static>(function: *const std::ffi::c_void) -> String {
    use crate::disk;
    // The SDK's folder is named after its version, and a change to it rebuilds this crate.
    let stamp = (disk::file_of_code(function).map(|file| disk::stamp(&file)))
        .or_else(|| option_env!("VULKAN_SDK").map(String::from));
    format!("{:?} {stamp:?}", std::any::TypeId::of::<(T, Bundle)>())
}
