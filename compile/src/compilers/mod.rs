//! The compilers, behind one interface.

mod choice;
#[cfg(built_in_glslang)]
mod glslang;
mod glslc;
#[cfg(any(built_in_glslang, feature = "shaderc"))]
mod includer;
#[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
pub(crate) mod linked;
mod program;
mod registers;
#[cfg(feature = "shaderc")]
mod shaderc;
mod slangc;
mod stage;
mod version;

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::job::{Build, Job};
use crate::settings::Settings;
use crate::source::bundle::{self, Bundle};
use crate::{Blame, CompilerName, Error, Language, binary, limits, probe};
pub(crate) use choice::choose;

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

pub(crate) enum Failure {
    /// The compiler rejected the shader, with this log.
    Rejected(String),
    /// The guard rejected the shader at this line.
    #[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
    AtLine(crate::diagnostics::log::Position, Error),
    /// An error at these bytes of the main file.
    #[cfg(feature = "wgsl")]
    At(std::ops::Range<usize>, Error),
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
    backend: Arc<dyn Backend>,
}

impl Compiler {
    pub fn version(&self) -> String {
        self.backend.version()
    }

    /// Compiles on a thread whose stack is large enough for any shader that passes the guard.
    pub fn build(&self, job: &Job) -> Result<Build, Failure> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let (compiler, job) = (self.clone(), job.clone());
        thread::Builder::new()
            .stack_size(limits::STACK_BYTES)
            .spawn(move || _ = sender.send(compiler.build_here(job)))
            .map_err(|error| Error::new(format!("cannot start a thread to compile on: {error}")))?;
        // A program is killed at the limit, for which the extra second leaves time. A library
        // cannot be: its thread runs until exit.
        match receiver.recv_timeout(limits::COMPILE_TIME + Duration::from_secs(1)) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => Err(too_slow(self.name.name()).into()),
            Err(RecvTimeoutError::Disconnected) => {
                Err(Error::new(format!("{} crashed", self.name)).into())
            }
        }
    }

    fn build_here(&self, mut job: Job) -> Result<Build, Failure> {
        for (_, value) in &mut job.settings.defines {
            *value = bundle::define_value(&job.sources, value);
        }
        #[cfg(feature = "wgsl")]
        if self.name == CompilerName::Naga {
            let (name, text) = job.bundle.main();
            crate::guard::check_code(name, text, Language::Wgsl)?;
        }
        stage::follow_pragma(self, &mut job)?;
        registers::shift(self, &mut job)?;
        if let Some(probe) = &job.settings.probe {
            #[cfg(feature = "wgsl")]
            if self.name == CompilerName::Naga {
                return crate::wgsl::answer(&job, probe);
            }
            return probe::build(self, &job, probe);
        }
        let (Output { words, log }, settings) = stage::compile(self, &job)?;
        job.settings = settings;
        let (bundle, settings) = (&job.bundle, &job.settings);
        let keeping_unused = || self.run_keeping_unused(bundle, settings).ok();
        let mut reference = self.preserves_on_request().then(keeping_unused).flatten();
        if reference.is_none() && settings.needs_reference() {
            reference = Some(self.run(bundle, &settings.for_reference())?);
        }
        let (mut reference, reference_log) = reference.map(|it| (it.words, it.log)).unzip();
        let plain = reference.as_ref().unwrap_or(&words);
        if self.name == CompilerName::Slangc {
            reference = probe::with_unused_heaps(self, &job, plain).or(reference);
        } else if settings.language == Language::Hlsl {
            reference = probe::with_unused(self, &job, plain).or(reference);
        }
        Ok(Build {
            words,
            reference,
            log: reference_log.unwrap_or(log),
        })
    }

    pub fn preprocess(&self, bundle: &Bundle, settings: &Settings) -> Result<String, Failure> {
        self.backend.preprocess(bundle, settings)
    }

    pub fn preserves_on_request(&self) -> bool {
        self.backend.preserves_on_request()
    }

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

fn too_slow(name: &str) -> Error {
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
