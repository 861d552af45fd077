//! Finds and runs a compiler that is an external program.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::backend::{Failure, Output, too_slow};
use crate::source::bundle::Bundle;
use crate::{Environment, Error, binary, disk, limits, paths};

/// No file of a bundle has these names.
const MODULE: &str = "inlay-output.spv";
const PRINTED: &str = "inlay-output.txt";
const LOG: &str = "inlay-output.log";

pub(super) struct Program {
    name: &'static str,
    path: PathBuf,
    /// Where a scratch folder may go, best first.
    temp_dirs: Vec<PathBuf>,
    /// When it first ran. All runs for one shader share the time limit.
    started: OnceLock<Instant>,
}

impl Program {
    /// Looks at the path in `INLAY_<NAME>`, or else on `PATH` and in the Vulkan SDK.
    pub fn find(
        name: &'static str,
        named: Option<&Path>,
        environment: &Environment,
    ) -> Result<Option<Self>, Error> {
        let wanted = named.unwrap_or(Path::new(name));
        let search_path = environment.search_path.as_deref().unwrap_or_default();
        let sdk = environment
            .vulkan_sdk
            .iter()
            .flat_map(|sdk| [sdk.join("bin"), sdk.join("Bin")]);
        let path = if wanted.components().count() > 1 {
            executable(environment.current_dir.join(wanted))
        } else {
            // A relative folder on PATH would let a downloaded crate bring its own program.
            (std::env::split_paths(search_path)
                .filter(|dir| dir.is_absolute())
                .chain(sdk))
            .find_map(|dir| executable(dir.join(wanted)))
        };
        if let (Some(named), None) = (named, &path) {
            let variable = format!("INLAY_{}", name.to_uppercase());
            return Err(Error::new(format!(
                "`{variable}` is `{}`, which is no program",
                named.display()
            ))
            .help(format!(
                "set it to the path of `{name}` itself, or unset it"
            )));
        }
        let beside_cache = environment.cache_dir.as_deref().and_then(Path::parent);
        let mut temp_dirs = vec![environment.temp_dir.clone()];
        temp_dirs.extend(beside_cache.map(Path::to_owned));
        Ok(path.map(|path| Self {
            name,
            path,
            temp_dirs,
            started: OnceLock::new(),
        }))
    }

    pub fn version(&self) -> String {
        disk::stamp(&self.path)
    }

    pub fn compile(&self, bundle: &Bundle, mut arguments: Vec<String>) -> Result<Output, Failure> {
        let name = self.name;
        arguments.extend(["-o", MODULE].map(String::from));
        let (scratch, log) = self.run(bundle, &arguments)?;
        let module =
            disk::read(&scratch.0.join(MODULE), limits::MODULE_BYTES).map_err(|error| {
                Error::new(format!("{name} gave no module that can be read: {error}"))
            })?;
        let mut words = binary::decode(&module, &format!("the output of {name}"))?;
        if arguments.iter().any(|argument| argument == "-g") {
            let folders = self.local_folders(&scratch.0);
            words = binary::edit_strings(&words, |text| without(&folders, text))?;
        }
        Ok(Output { words, log })
    }

    pub fn preprocess(
        &self,
        bundle: &Bundle,
        mut arguments: Vec<String>,
    ) -> Result<String, Failure> {
        arguments.push("-E".to_owned());
        let (scratch, _) = self.run(bundle, &arguments)?;
        let text = disk::read(&scratch.0.join(PRINTED), limits::MODULE_BYTES).map_err(|error| {
            Error::new(format!(
                "cannot read the source as {} preprocessed it: {error}",
                self.name
            ))
        })?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Runs the program, without a shell, in a scratch folder that holds the bundle. Gives that
    /// folder and the log.
    fn run(&self, bundle: &Bundle, arguments: &[String]) -> Result<(Scratch, String), Failure> {
        let name = self.name;
        let cannot_run = |error| Error::new(format!("cannot run {}: {error}", self.path.display()));
        let scratch = Scratch::new(&self.temp_dirs, bundle).map_err(|error| {
            Error::new(format!("cannot write the files for {name}: {error}"))
                .help("set `TMPDIR` to a folder that can be written")
        })?;
        let status = self.wait(&scratch.0, arguments).map_err(cannot_run)?;
        let status = status.ok_or_else(|| too_slow(name))?;

        let read =
            |file| disk::read(&scratch.0.join(file), limits::MODULE_BYTES).unwrap_or_default();
        let mut log = read(LOG);
        if !arguments.iter().any(|argument| argument == "-E") {
            log.extend(read(PRINTED));
        }
        let log = without(
            &self.local_folders(&scratch.0),
            &String::from_utf8_lossy(&log),
        );
        if !status.success() {
            let was_killed = status.code().is_none();
            let ending = format!("{name} ended with {status}");
            return Err(if was_killed && log.is_empty() {
                let error = Error::new(format!("{name} crashed ({status})"));
                if name == "glslc" && bundle.main().0.ends_with(".spvasm") {
                    error.help("it may crash on a mistake in assembly, which `spirv-as` can show")
                } else {
                    error
                }
                .into()
            } else {
                Failure::Rejected(if log.is_empty() { ending } else { log })
            });
        }
        Ok((scratch, log))
    }

    /// Runs the program and waits for it. `None` if it timed out and was killed.
    fn wait(&self, folder: &Path, arguments: &[String]) -> io::Result<Option<ExitStatus>> {
        let mut command = Command::new(&self.path);
        // `CREATE_NO_WINDOW`: a game has no console, so its compiler would open one.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        let mut child = command
            .args(arguments)
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(File::create(folder.join(PRINTED))?)
            .stderr(File::create(folder.join(LOG))?)
            .spawn()?;
        let start = self.started.get_or_init(Instant::now);
        while start.elapsed() < limits::COMPILE_TIME {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill()?;
        child.wait().map(|_| None)
    }

    /// The folders that differ between machines, and that slangc writes into debug information.
    fn local_folders(&self, scratch: &Path) -> Vec<String> {
        let program = fs::canonicalize(&self.path).ok();
        let program_dir = program
            .as_deref()
            .and_then(Path::parent)
            .filter(|_| self.name == "slangc");
        [
            fs::canonicalize(scratch).ok().as_deref(),
            Some(scratch),
            program_dir,
        ]
        .into_iter()
        .flatten()
        .map(|dir| dir.display().to_string())
        .filter(|dir| dir.len() > 3)
        .collect()
    }
}

fn without(folders: &[String], text: &str) -> String {
    (folders.iter()).fold(text.to_owned(), |text, dir| text.replace(dir, "."))
}

fn executable(path: PathBuf) -> Option<PathBuf> {
    let is_executable = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|metadata| {
            #[cfg(unix)]
            if std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 == 0 {
                return false;
            }
            metadata.is_file()
        })
    };
    let suffixed = cfg!(windows).then(|| paths::with_added_extension(&path, EXE_EXTENSION));
    suffixed
        .filter(is_executable)
        .or(Some(path).filter(is_executable))
}

/// A new folder with a bundle's files, which is removed on drop.
struct Scratch(PathBuf);

impl Scratch {
    fn new(parents: &[PathBuf], bundle: &Bundle) -> io::Result<Self> {
        let mut failure = io::Error::from(io::ErrorKind::NotFound);
        for parent in parents {
            let folder = parent.join(disk::unique_name());
            match create_private_dir(&folder) {
                Ok(()) => {
                    let scratch = Self(folder);
                    for (name, text) in &bundle.0 {
                        fs::write(scratch.0.join(name), text)?;
                    }
                    return Ok(scratch);
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[cfg(unix)]
fn create_private_dir(path: &Path) -> io::Result<()> {
    std::os::unix::fs::DirBuilderExt::mode(&mut fs::DirBuilder::new(), 0o700).create(path)
}

#[cfg(not(unix))]
fn create_private_dir(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}
