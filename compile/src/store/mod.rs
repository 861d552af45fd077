//! Committed SPIR-V: modules in the user's crate, each beside a record of its source and options.

mod record;

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::Text;
use crate::hash::{Hasher, hash};
use crate::job::{Build, Job};
use crate::source::File;
use crate::source::lookup::Lookup;
use crate::{Environment, Error, Request, binary, disk, limits, paths};
use record::Record;

const RECORD: &str = "txt";
const MODULES: [&str; 2] = ["spv", "reference.spv"];
const INLINE: &str = "the inline shader";

/// These override a repository's rules for `*.spv`, which would drop or damage the modules.
const GIT_FILES: [(&str, &str); 2] = [
    (".gitattributes", "*.spv binary -filter\n"),
    (".gitignore", "!*.spv\n!*.txt\n"),
];

/// The committed files of one shader under one set of options.
pub(crate) struct Entry<'a> {
    environment: &'a Environment,
    /// The start of the file names of all entries for this source.
    name_prefix: String,
    /// The path of its files, without their extensions.
    stem: PathBuf,
    /// The record of an up-to-date entry, without the module fingerprints and the log.
    wanted: Record,
    module_count: usize,
}

/// Why an entry cannot be used.
pub(crate) enum Stale {
    Absent,
    Differs(Box<Record>),
    Damaged(String),
    /// An earlier release made it, and this one would mend it.
    Outdated,
}

impl<'a> Entry<'a> {
    pub fn folder(environment: &Environment) -> PathBuf {
        environment.crate_dir().join("inlay-spirv")
    }

    pub fn new(job: &Job, request: &Request, lookup: &Lookup<'a>) -> Self {
        let environment = lookup.environment;
        let portable = |path: &Path| portable_path(path, request, environment);
        let inputs: Vec<_> = (job.sources.files.iter())
            .map(|file| {
                let path = file.path.as_deref().map_or(INLINE.to_owned(), portable);
                (path, hash(stored_text(file).as_bytes()))
            })
            .collect();
        let main = job.sources.main();
        let source = match &main.path {
            Some(_) => inputs[0].0.clone(),
            None => format!("inline {:032x}", inputs[0].1),
        };
        let mut options = options(job, request);
        if let Some(dir) = lookup.rust_dir_if_used() {
            options.push(format!("from {}", portable(dir)));
        }

        let mut identity = Hasher::new();
        identity.add(source.as_bytes());
        options
            .iter()
            .for_each(|option| identity.add(option.as_bytes()));
        let name_prefix = format!("{}-", main.name.trim_start_matches('.'));
        let name = format!("{name_prefix}{:012x}", identity.finish() >> 80);
        Self {
            environment,
            name_prefix,
            stem: Self::folder(environment).join(name),
            wanted: Record {
                source,
                options,
                inputs,
                ..Record::default()
            },
            module_count: 1 + usize::from(job.settings.needs_reference()),
        }
    }

    fn path(&self, extension: &str) -> PathBuf {
        paths::with_added_extension(&self.stem, extension)
    }

    /// The modules, and then the record.
    pub fn files(&self, build: &Build) -> Vec<PathBuf> {
        MODULES[..=usize::from(build.reference.is_some())]
            .iter()
            .chain(&[RECORD])
            .map(|it| self.path(it))
            .collect()
    }

    pub fn load(&self) -> Result<Build, Stale> {
        let record = self.read_record(&self.path(RECORD))?;
        let wanted = &self.wanted;
        if record.source != wanted.source
            || record.options != wanted.options
            || record.inputs != wanted.inputs
        {
            return Err(Stale::Differs(Box::new(record)));
        }
        if record.modules.len() < self.module_count {
            let name = self.environment.show(&self.path(RECORD));
            return Err(Stale::Damaged(format!("{name} is cut short")));
        }
        let module = |index: usize| {
            let path = self.path(MODULES[index]);
            let bytes = disk::read(&path, limits::MODULE_BYTES);
            if let Ok(bytes) = &bytes
                && record.modules.get(index) == Some(&hash(bytes))
            {
                return Ok(binary::to_words(bytes));
            }
            let name = self.environment.show(&path);
            Err(Stale::Damaged(
                match bytes.map(|bytes| binary::decode(&bytes, &name)) {
                    Err(error) => format!("{name} cannot be read: {error}"),
                    Ok(Err(error)) => error.headline().to_owned(),
                    Ok(Ok(_)) => format!("{name} is not the module that was stored"),
                },
            ))
        };
        let words = module(0)?;
        let reference = (record.modules.len() > 1).then(|| module(1)).transpose()?;
        Ok(Build {
            words,
            reference,
            log: record.log,
        })
    }

    fn read_record(&self, path: &Path) -> Result<Record, Stale> {
        let damaged =
            |problem| Stale::Damaged(format!("{} {problem}", self.environment.show(path)));
        let bytes = disk::read(path, limits::SOURCE_BYTES).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => Stale::Absent,
            _ => damaged(format!("cannot be read: {error}")),
        })?;
        let text = Text::decode(bytes, "it")
            .map_err(|it| damaged(format!("is damaged: {}", it.headline())))?;
        Record::parse(&text.text).map_err(damaged)
    }

    /// Replaces each file atomically, the record last. Unchanged files are written too, so that
    /// modification times tell the entries in use from leftovers.
    pub fn save(&self, build: &Build) -> Result<(), Error> {
        let modules = [Some(&build.words), build.reference.as_ref()];
        let mut contents: Vec<_> = modules
            .into_iter()
            .flatten()
            .map(|it| binary::to_bytes(it))
            .collect();
        let modules = contents.iter().map(|bytes| hash(bytes)).collect();
        let record = Record {
            modules,
            log: build.log.clone(),
            ..self.wanted.clone()
        };
        contents.push(record.to_text().into_bytes());

        let folder = Self::folder(self.environment);
        let write = || {
            fs::create_dir_all(&folder)?;
            for (name, rules) in GIT_FILES {
                if !folder.join(name).exists() {
                    disk::replace(&folder.join(name), rules.as_bytes())?;
                }
            }
            self.files(build)
                .iter()
                .zip(&contents)
                .try_for_each(|(path, bytes)| disk::replace(path, bytes))
        };
        write().map_err(|error| {
            Error::new(format!(
                "cannot store SPIR-V in {}: {error}",
                self.environment.show(&folder)
            ))
        })
    }

    /// The error under `INLAY_STORE=check`.
    pub fn error(&self, stale: &Stale, label: &str) -> Error {
        Error::new(format!("the committed SPIR-V of {label} is not up to date"))
            .notes(self.reasons(stale))
            .help("run `INLAY_STORE=write cargo check --all-targets`, and commit the `inlay-spirv` folder")
    }

    /// Adds notes to a "no compiler" error that say why the committed SPIR-V cannot be used.
    pub fn explain(&self, error: Error, stale: &Stale) -> Error {
        let reasons = self.reasons(stale).into_iter();
        error.notes(reasons.map(|reason| format!("the committed SPIR-V cannot be used: {reason}")))
    }

    fn reasons(&self, stale: &Stale) -> Vec<String> {
        match stale {
            Stale::Damaged(problem) => vec![problem.clone()],
            Stale::Outdated => {
                vec![
                    "an earlier spirv-inlay made it, and this one translates WGSL more exactly"
                        .to_owned(),
                ]
            }
            Stale::Differs(record) => record.differences(&self.wanted),
            Stale::Absent => self.nearest().unwrap_or_else(|| {
                vec![match self.wanted.inputs[0].0.as_str() {
                    INLINE => "the inline shader has changed, or was never stored".to_owned(),
                    path => format!("{path} was never stored"),
                }]
            }),
        }
    }

    /// The differences from the most similar entry for the same source.
    fn nearest(&self) -> Option<Vec<String>> {
        (fs::read_dir(Self::folder(self.environment)).ok()?)
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| paths::file_name(path).starts_with(&self.name_prefix))
            .filter(|path| path.extension() == Some(RECORD.as_ref()))
            .filter_map(|path| self.read_record(&path).ok())
            .filter(|record| record.source == self.wanted.source)
            .map(|record| record.differences(&self.wanted))
            .min_by_key(|differences| (differences.len(), differences.clone()))
    }
}

/// The text that format 1 has fingerprints of, and offsets into. There, each byte of a UTF-8 file
/// that is not UTF-8 counts as a character of Latin-1.
pub(crate) fn stored_text(file: &File) -> Cow<'_, str> {
    match file.malformed.as_deref() {
        // Those are the marks of UTF-16.
        None | Some([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => Cow::Borrowed(&file.text),
        Some(bytes) => {
            let mut text = String::new();
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
            }
            disk::normalize(&text).into()
        }
    }
}

/// The options that affect the SPIR-V. Versions are as the user wrote them, so that a new default
/// in a later release leaves the entry valid.
fn options(job: &Job, request: &Request) -> Vec<String> {
    let settings = &job.settings;
    let mut options = vec![format!("lang {}", settings.language)];
    options.extend(settings.stage.map(|it| format!("stage {it}")));
    options.extend(settings.entry.as_ref().map(|it| format!("entry {it}")));
    for dir in &request.include_dirs {
        options.push(format!("include {dir}"));
    }
    for (name, folder) in request.packages.iter().filter(|_| settings.is_wesl) {
        options.push(format!("package {name} {folder}"));
    }
    for (name, value) in &settings.defines {
        options.push(format!("define {name}={value}"));
    }
    let (vulkan, spirv) = (request.vulkan_version, request.spirv_version);
    options.extend(vulkan.map(|it| format!("vulkan_version {it}")));
    options.extend(spirv.map(|it| format!("spirv_version {it}")));
    options.extend(settings.optimize.map(|it| format!("optimize {it}")));
    options.extend(settings.debug.then(|| "debug true".to_owned()));
    options.extend(settings.compiler.map(|it| format!("compiler {it}")));
    for (class, shift) in &settings.register_shift {
        options.push(format!("register_shift {class} {shift}"));
    }
    if let Some(probe) = &settings.probe {
        options.extend(probe.is_header.then(|| "header true".to_owned()));
        options.extend(probe.constants.iter().map(|it| format!("consts {it}")));
        options.extend(
            (probe.structs.iter()).map(|(name, layout)| format!("structs {name} {layout}")),
        );
    }
    options
}

/// A path that stays the same wherever the crate and its target folder are.
fn portable_path(path: &Path, request: &Request, environment: &Environment) -> String {
    let generated = environment
        .generated_dir
        .iter()
        .map(|folder| ("OUT_DIR", folder));
    let root = request.root.iter().map(|(name, folder)| (&**name, folder));
    for (variable, folder) in generated.chain(root) {
        let folder = environment.current_dir.join(folder);
        if path.starts_with(paths::normalize(&folder)) {
            return format!("${variable}/{}", paths::relative(path, &folder));
        }
    }
    paths::relative(path, environment.crate_dir())
}
