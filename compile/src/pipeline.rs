//! From a request to its outcome.

use std::path::PathBuf;
use std::sync::Arc;

use crate::asked::Probe;
use crate::backend::Compiler;
use crate::cache::CacheEntry;
use crate::diagnostics::Reporter;
use crate::disk::Text;
use crate::environment::StoreMode;
use crate::job::{Build, Job};
use crate::paths::{self, Found};
use crate::settings::{Extension, Settings};
use crate::source::bundle::Bundle;
use crate::source::lookup::Lookup;
use crate::source::mentions::mentions;
use crate::source::{self, Sources, names};
use crate::store::{Entry, Stale, stored_text};
use crate::{
    Blame, Compiled, Environment, Error, Language, Mention, Outcome, Request, Source, Wgsl, binary,
    build, compilers, disk, in_parallel, limits, probe,
};

/// Compiles or loads one shader as a SPIR-V module.
pub fn compile(request: &Request, environment: &Environment) -> Outcome {
    let lookup = Lookup::new(request, environment);
    let mut run = Run {
        request,
        environment,
        lookup,
        files: Vec::new(),
    };
    let result = run.load();
    Outcome {
        files: run.files,
        missing: run.lookup.missing,
        result,
    }
}

/// Compiles on several threads. The outcomes are in the order of the requests.
pub fn compile_all(requests: &[Request], environment: &Environment) -> Vec<Outcome> {
    in_parallel(requests, |request| compile(request, environment))
}

/// What messages call a shader, before it has compiled.
pub fn label(source: &Source) -> String {
    match source {
        Source::Path(written) | Source::Header(written) | Source::Bytes(written) => {
            paths::file_name(written.as_ref())
        }
        Source::Inline { .. } => "the inline shader".to_owned(),
    }
}

struct Run<'a> {
    request: &'a Request,
    environment: &'a Environment,
    lookup: Lookup<'a>,
    files: Vec<PathBuf>,
}

impl Run<'_> {
    fn load(&mut self) -> Result<Compiled, Vec<Error>> {
        let (written, is_bytes) = match &self.request.source {
            Source::Path(written) | Source::Header(written) => (written, false),
            Source::Bytes(written) => (written, true),
            Source::Inline { text, .. } => {
                let label = label(&self.request.source);
                let text = Text::new(text, &label)?;
                return self.compile_text(None, text, &Extension::default(), label);
            }
        };
        let found = self.lookup.shader(written)?;
        let label = paths::file_name(&found.path);
        let extension = Extension::of(&label);
        let is_binary = is_bytes || extension.is_binary;
        let limit = if is_binary {
            limits::MODULE_BYTES
        } else {
            limits::SOURCE_BYTES
        };
        let bytes = disk::read(&found.path, limit).map_err(|error| {
            Error::new(format!(
                "cannot read {}: {error}",
                self.environment.show(&found.path)
            ))
        })?;
        self.files.push(found.path.clone());

        if !is_binary && !binary::has_magic(&bytes) {
            let text = Text::decode(bytes, &label)?;
            return self.compile_text(Some(found), text, &extension, label);
        }
        if let Some(probe) = Probe::of(self.request)? {
            return Err(probe.needs_source(&label).into());
        }
        Ok(Compiled {
            probed: None,
            wgsl: None,
            in_registers: Vec::new(),
            mentions: vec![Mention::Never; self.request.defines.len()],
            words: binary::decode(&bytes, &label)?,
            reference: None,
            language: self.request.language.map(|it| {
                if it == Language::Wesl {
                    Language::Wgsl
                } else {
                    it
                }
            }),
            warnings: self.ignored_option_warnings(&label),
            label,
        })
    }

    fn compile_text(
        &mut self,
        main: Option<Found>,
        text: Text,
        extension: &Extension,
        label: String,
    ) -> Result<Compiled, Vec<Error>> {
        if text.text.len() as u64 > limits::SOURCE_BYTES {
            return Err(source::too_much_source().into());
        }
        let sources = Sources::gather(
            main,
            text,
            extension.language(self.request),
            self.request,
            &mut self.lookup,
        )?;
        let (language, is_wesl) = (sources.language, sources.modules.is_some());
        self.files = sources.paths();
        let settings = Settings::new(self.request, extension, &sources, &label)?;
        let sources = Arc::new(sources);
        let job = |probe: Option<Probe>| Job {
            label: label.clone(),
            bundle: Bundle::new(&sources),
            sources: Arc::clone(&sources),
            settings: Settings {
                probe,
                ..settings.clone()
            },
        };

        let probe = Probe::of(self.request)?;
        let (mut build, mut warnings) = match &probe {
            Some(probe) if language == Language::Assembly => {
                return Err(probe.needs_source(&label).into());
            }
            Some(probe) if probe.is_header => Default::default(),
            _ => self.build_and_warn(&job(None))?,
        };
        let mut probed = None;
        if let Some(probe) = &probe {
            let job = job(Some(probe.clone()));
            let words = self.build_and_warn(&job)?.0.words;
            if probe.is_header {
                build.words.clone_from(&words);
            }
            probed = Some(probe::describe(&job, probe, words));
        }
        let wgsl = (language == Language::Wgsl).then(|| match &build.reference {
            Some(reference) if is_wesl => Wgsl::read_linked(&build.words, reference),
            _ => Wgsl::read(&build.words, &stored_text(sources.main())),
        });
        let mentions = mentions(&sources, &self.request.defines);
        if let Some(index) = mentions.iter().position(|it| *it != Mention::Never)
            && wgsl.is_some()
            && !is_wesl
        {
            let name = &self.request.defines[index].0;
            return Err(Error::new(format!(
                "WGSL has no preprocessor, so `define` cannot set `{name}` in {label}"
            ))
            .blaming(Blame::Define(index))
            .help("take it out, declare an `override`, and set that through `Specialization`")
            .help(format!(
                "or turn on the `wesl` feature, and write `constants::{name}` or `@if({name})`"
            ))
            .into());
        }
        if !self.request.packages.is_empty() && wgsl.is_none() {
            warnings.push(format!(
                "`packages` has no effect on {label}, which is {}",
                language.title()
            ));
        }
        if matches!(language, Language::Glsl | Language::Wgsl)
            && !self.request.register_shift.is_empty()
        {
            let language = language.title();
            warnings.push(format!(
                "`register_shift` has no effect on {label}, which is {language}"
            ));
        }
        let language = if language == Language::Assembly {
            warnings.extend(self.ignored_option_warnings(&label));
            self.request.language
        } else {
            Some(language)
        };
        Ok(Compiled {
            words: build.words,
            reference: build.reference,
            language,
            label,
            warnings,
            probed,
            mentions,
            in_registers: names::in_registers(&sources),
            wgsl,
        })
    }

    fn build_and_warn(&mut self, job: &Job) -> Result<(Build, Vec<String>), Vec<Error>> {
        let reporter = Reporter {
            job,
            request: self.request,
            environment: self.environment,
        };
        let build = self.build(job, &reporter)?;
        let warnings = reporter.warnings(&build.log);
        Ok((build, warnings))
    }

    /// Loads committed SPIR-V or compiles, as `INLAY_STORE` says.
    fn build(&mut self, job: &Job, reporter: &Reporter) -> Result<Build, Vec<Error>> {
        let label = &job.label;
        let mode = self.environment.store_mode()?;
        let choose = || compilers::choose(&job.settings, self.environment, label);
        if mode == StoreMode::Read && !Entry::folder(self.environment).exists() {
            return self.run_compiler(&choose()?, job, reporter);
        }

        let entry = Entry::new(job, self.request, &self.lookup);
        let stored = entry.load().and_then(|build| {
            // Such a module still serves where nothing can make a better one.
            let is_wgsl = job.settings.language == Language::Wgsl;
            match is_wgsl && Wgsl::is_outdated(&build.words) && choose().is_ok() {
                true => Err(Stale::Outdated),
                false => Ok(build),
            }
        });
        let build = match (mode, stored) {
            (StoreMode::Read | StoreMode::Check, Ok(build)) => build,
            (StoreMode::Check, Err(stale)) => return Err(entry.error(&stale, label).into()),
            (_, stored) => match (choose(), stored) {
                (Ok(compiler), _) => {
                    let build = self.run_compiler(&compiler, job, reporter)?;
                    if mode == StoreMode::Read {
                        return Ok(build);
                    }
                    build
                }
                (Err(_), Ok(build)) => build,
                (Err(no_compiler), Err(stale)) => {
                    return Err(entry.explain(no_compiler, &stale).into());
                }
            },
        };
        if mode == StoreMode::Write {
            entry.save(&build)?;
        }
        self.files.extend(entry.files(&build));
        Ok(build)
    }

    fn run_compiler(
        &self,
        compiler: &Compiler,
        job: &Job,
        reporter: &Reporter,
    ) -> Result<Build, Vec<Error>> {
        reporter.check_encoding()?;
        let cached = CacheEntry::of_build(job, compiler, self.request, self.environment);
        if let Some(build) = cached.as_ref().and_then(CacheEntry::load_build) {
            return Ok(build);
        }
        let build =
            build::build(compiler, job).map_err(|failure| reporter.errors(failure, compiler))?;
        if let Some(cached) = cached {
            cached.save_build(&build);
        }
        Ok(build)
    }

    /// Warns of options that have no effect on a SPIR-V binary or assembly.
    fn ignored_option_warnings(&self, label: &str) -> Vec<String> {
        [
            ("optimize", self.request.optimize.is_some()),
            ("debug", self.request.debug),
            ("register_shift", !self.request.register_shift.is_empty()),
        ]
        .into_iter()
        .filter(|(_, is_set)| *is_set)
        .map(|(option, _)| format!("`{option}` has no effect on {label}, which is SPIR-V already"))
        .collect()
    }
}
