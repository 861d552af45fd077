//! The variables and arguments of the rustc process that matter here.

use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::{Error, disk, limits, paths};

/// The environment variables and arguments of the rustc process that expands the macro.
#[derive(Clone, Debug)]
pub struct Environment {
    pub(crate) current_dir: PathBuf,
    manifest_dir: Option<PathBuf>,
    /// `OUT_DIR`, where a build script's files are.
    pub(crate) generated_dir: Option<PathBuf>,
    pub(crate) cache_dir: Option<PathBuf>,
    pub(crate) temp_dir: PathBuf,
    pub(crate) search_path: Option<OsString>,
    pub(crate) vulkan_sdk: Option<PathBuf>,
    pub(crate) glslc: Option<PathBuf>,
    pub(crate) slangc: Option<PathBuf>,
    pub(crate) compiler: Option<OsString>,
    store: Option<OsString>,
}

/// The value of `INLAY_STORE`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StoreMode {
    Read,
    Write,
    Check,
}

impl Environment {
    /// The variables whose change must rerun the macro.
    ///
    /// `PATH` is left out: editors and terminals differ in it, and would rebuild after each other.
    pub const TRACKED: &[&str] = &[
        "INLAY_COMPILER",
        "INLAY_STORE",
        "INLAY_GLSLC",
        "INLAY_SLANGC",
        "VULKAN_SDK",
    ];

    /// Reads the variables through `lookup`.
    ///
    /// Pass `std::env::args_os()` as `rustc_arguments`. They lead to the target folder, where the
    /// cache is, and `--cap-lints` marks a downloaded crate, which is never stored into.
    pub fn read(
        lookup: &dyn Fn(&str) -> Option<OsString>,
        current_dir: PathBuf,
        rustc_arguments: impl IntoIterator<Item = OsString>,
    ) -> Self {
        let value = |name: &str| lookup(name).filter(|value| !value.is_empty());
        let path = |name: &str| value(name).map(|value| current_dir.join(value));

        let arguments = expand_argument_files(rustc_arguments, &current_dir);
        let lints_capped = values(&arguments, "--cap-lints").next().is_some();
        let downloaded = lints_capped && value("CARGO_PRIMARY_PACKAGE").is_none();

        let generated_dir = path("OUT_DIR");
        let cache_dir = match value("INLAY_CACHE") {
            Some(switch) if matches!(switch.to_str(), Some("off" | "0" | "false" | "no")) => None,
            // sccache first runs rustc without `--out-dir`, and an editor runs no rustc at all.
            _ => values(&arguments, "--out-dir")
                .chain(values(&arguments, "-L").filter_map(|it| strip(&it, "dependency=")))
                .map(|dir| current_dir.join(dir))
                .chain(generated_dir.clone())
                .chain(macro_library())
                .find_map(|path| Some(profile_dir(&path)?.join("inlay-cache"))),
        };
        Self {
            manifest_dir: path("CARGO_MANIFEST_DIR"),
            generated_dir,
            cache_dir,
            temp_dir: (path("TMPDIR").or_else(|| path("TEMP"))).unwrap_or_else(|| "/tmp".into()),
            search_path: value("PATH"),
            vulkan_sdk: path("VULKAN_SDK"),
            glslc: value("INLAY_GLSLC").map(PathBuf::from),
            slangc: value("INLAY_SLANGC").map(PathBuf::from),
            compiler: value("INLAY_COMPILER"),
            store: value("INLAY_STORE").filter(|_| !downloaded),
            current_dir,
        }
    }

    /// The folder that rustc runs in.
    pub fn current_dir(&self) -> &Path {
        &self.current_dir
    }

    /// The folder of the `Cargo.toml` that is being built.
    pub fn manifest_dir(&self) -> Option<&Path> {
        self.manifest_dir.as_deref()
    }

    /// The crate's folder, or the current one if rustc is run without cargo.
    pub(crate) fn crate_dir(&self) -> &Path {
        self.manifest_dir().unwrap_or(&self.current_dir)
    }

    pub(crate) fn store_mode(&self) -> Result<StoreMode, Error> {
        match &self.store {
            None => Ok(StoreMode::Read),
            Some(mode) if mode == "write" => Ok(StoreMode::Write),
            Some(mode) if mode == "check" => Ok(StoreMode::Check),
            Some(mode) => Err(Error::new(format!("`INLAY_STORE` is `{}`", mode.display()))
                .help("set it to `write` or `check`, or unset it")),
        }
    }

    /// A path as rustc would show it: relative to the workspace's folder, if it is inside that.
    pub(crate) fn show(&self, path: &Path) -> String {
        let path = paths::normalize(path);
        match path.strip_prefix(&self.current_dir) {
            Ok(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
            Ok(relative) => relative.display().to_string(),
            Err(_) => path.display().to_string(),
        }
    }
}

/// Replaces each `@file` with its lines, as rustc does. Cargo writes one for a long command.
fn expand_argument_files(
    arguments: impl IntoIterator<Item = OsString>,
    current_dir: &Path,
) -> Vec<OsString> {
    let lines = |argument: &OsString| {
        let path = current_dir.join(strip(argument, "@")?);
        let text = String::from_utf8(disk::read(&path, limits::SOURCE_BYTES).ok()?).ok()?;
        Some(text.lines().map(OsString::from).collect())
    };
    (arguments.into_iter())
        .flat_map(|argument| lines(&argument).unwrap_or_else(|| vec![argument]))
        .collect()
}

/// The values of an option, whether they follow it as an argument or are joined to it.
fn values<'a>(arguments: &'a [OsString], option: &'a str) -> impl Iterator<Item = OsString> {
    let separator = if option.starts_with("--") { "=" } else { "" };
    let joined = format!("{option}{separator}");
    (arguments.iter().enumerate()).filter_map(move |(at, argument)| match argument == option {
        true => arguments.get(at + 1).cloned(),
        false => strip(argument, &joined),
    })
}

fn strip(argument: &OsString, prefix: &str) -> Option<OsString> {
    Some(argument.to_str()?.strip_prefix(prefix)?.into())
}

/// The file of the proc-macro crate, which cargo has built into the target folder.
fn macro_library() -> Option<PathBuf> {
    disk::file_of_code(macro_library as *const _)
        .filter(|file| file.extension() == Some(DLL_EXTENSION.as_ref()))
}

/// The `target/debug` or the like that holds `path`. Only a folder that cargo has marked counts,
/// since under another build system the output folder may be the source tree.
fn profile_dir(path: &Path) -> Option<&Path> {
    let marks = [".cargo-lock", ".cargo-build-lock", ".fingerprint"];
    (path.ancestors().skip(1).take(5)).find(|dir| marks.iter().any(|it| dir.join(it).exists()))
}
