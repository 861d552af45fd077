//! Where a shader and its includes are looked for.

use std::fs;
use std::path::{Path, PathBuf};

use super::scan::IncludeKind;
use crate::paths::{self, Found};
use crate::{Blame, Environment, Error, Request, limits};

pub(crate) struct Lookup<'a> {
    request: &'a Request,
    pub environment: &'a Environment,
    /// The folders that a relative path is resolved against.
    bases: Vec<PathBuf>,
    /// The invoking file's folder, if it is a base and not the crate's.
    rust_dir: Option<&'a Path>,
    /// Whether an include was found by way of `rust_dir`.
    used_rust_dir: bool,
    /// The paths that led to no file.
    pub missing: Vec<PathBuf>,
}

impl<'a> Lookup<'a> {
    pub fn new(request: &'a Request, environment: &'a Environment) -> Self {
        let rust_dir = (request.invoking_file.as_deref())
            .and_then(Path::parent)
            .filter(|dir| request.root.is_none() && *dir != environment.crate_dir());
        let mut bases = vec![match &request.root {
            Some((_, root)) => environment.current_dir.join(root),
            None => environment.crate_dir().to_owned(),
        }];
        bases.extend(rust_dir.map(Path::to_owned));
        Self {
            request,
            environment,
            bases,
            rust_dir,
            used_rust_dir: false,
            missing: Vec::new(),
        }
    }

    /// The invoking file's folder, if an include was found through it.
    pub fn rust_dir_if_used(&self) -> Option<&'a Path> {
        self.rust_dir.filter(|_| self.used_rust_dir)
    }

    /// Finds the file that `path:` or `bytes:` names.
    pub fn shader(&mut self, written: &str) -> Result<Found, Error> {
        let mut tried = Vec::new();
        let found = self.find_unique(&self.bases, written, &mut tried)?;
        self.missing.extend_from_slice(&tried);
        if let Some((_, found)) = found {
            return Ok(found);
        }
        let error = self.not_found(written, tried);
        if self.request.invoking_file.is_none() && self.request.root.is_none() {
            return Err(error.help(
                "this tool does not say which Rust file holds the macro, \
                 so write the path from the folder of Cargo.toml",
            ));
        }
        Err(error)
    }

    /// Finds a file that `includer` asks for. An inline shader has no path.
    pub fn include(
        &mut self,
        written: &str,
        kind: IncludeKind,
        includer: Option<&Path>,
    ) -> Result<Found, Error> {
        let spellings = kind.spellings(written);
        let mut tried = Vec::new();
        for spelling in &spellings {
            if let Some(found) = self.search(spelling, kind, includer, &mut tried)? {
                self.missing.append(&mut tried);
                return Ok(found);
            }
        }
        self.missing.extend_from_slice(&tried);
        let error = self.not_found(spellings.first().map_or(written, String::as_str), tried);
        if kind == IncludeKind::Angled && self.request.include_dirs.is_empty() {
            return Err(error.help(
                "`#include <…>` searches only the folders in `include: [\"…\"]`: \
                 list one there, or write `#include \"…\"` for a file beside this one",
            ));
        }
        if self.request.include_dirs.is_empty() {
            return Err(error.help("to search other folders, list them in `include: [\"…\"]`"));
        }
        Err(error)
    }

    /// The folders that a package of WESL may mean.
    pub fn folders(&self, written: &str) -> Result<Vec<PathBuf>, Error> {
        let tried = Vec::from_iter(
            self.bases
                .iter()
                .map(|it| paths::normalize(&paths::join(it, written))),
        );
        let mut found = Vec::from_iter(tried.iter().filter(|it| it.is_dir()).cloned());
        found.dedup();
        let notes = tried
            .iter()
            .map(|it| format!("tried {}", self.environment.show(it)));
        match found.is_empty() {
            true => Err(Error::new(format!("cannot find the folder `{written}`")).notes(notes)),
            false => Ok(found),
        }
    }

    /// Finds the WESL module `name` as the first of `files` that one of `folders` has.
    pub fn module(
        &mut self,
        name: &str,
        folders: &[PathBuf],
        files: &[String],
    ) -> Result<Found, Error> {
        let mut tried = Vec::new();
        let found = files
            .iter()
            .find_map(|file| self.find_unique(folders, file, &mut tried).transpose());
        self.missing.extend_from_slice(&tried);
        match found {
            Some(found) => Ok(found?.1),
            None if self.request.packages.iter().any(|it| it.0 == "package") || !name.starts_with("package") => Err(self.not_found(name, tried)),
            None => Err(self.not_found(name, tried).help(
                "`package::` starts at the shader's own folder, unless `packages: { package: \"…\" }` names another",
            )),
        }
    }

    fn search(
        &mut self,
        written: &str,
        kind: IncludeKind,
        includer: Option<&Path>,
        tried: &mut Vec<PathBuf>,
    ) -> Result<Option<Found>, Error> {
        if kind != IncludeKind::Angled {
            let found = match includer {
                Some(includer) => beside(includer, written, tried),
                None => {
                    (self.find_unique(&self.bases, written, tried)?).map(|hit| self.accept(hit))
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        for (index, dir) in self.request.include_dirs.iter().enumerate() {
            let mut folders: Vec<_> = self
                .bases
                .iter()
                .map(|base| paths::join(base, dir))
                .collect();
            // In vulkano-shaders, `include` starts at Cargo.toml even with `root_path_env`.
            if self.request.root.is_some() {
                folders.push(paths::join(self.environment.crate_dir(), dir));
            }
            let hit = (self.find_unique(&folders, written, tried))
                .map_err(|error| error.blaming(Blame::IncludeDir(index)))?;
            if let Some(hit) = hit {
                return Ok(Some(self.accept(hit)));
            }
        }
        Ok(None)
    }

    fn accept(&mut self, (base, found): (usize, Found)) -> Found {
        self.used_rust_dir |= base > 0;
        found
    }

    /// The file that `written` names in one of `folders`, and that folder's index.
    fn find_unique(
        &self,
        folders: &[PathBuf],
        written: &str,
        tried: &mut Vec<PathBuf>,
    ) -> Result<Option<(usize, Found)>, Error> {
        let mut first: Option<(usize, Found)> = None;
        for (index, folder) in folders.iter().enumerate() {
            let path = paths::join(folder, written);
            match (paths::find(&path), &first) {
                (None, _) => tried.push(path),
                (Some(found), None) => first = Some((index, found)),
                (Some(found), Some((_, other))) if is_same(&found, other) => {}
                (Some(found), Some((_, other))) => {
                    let candidates = [&found.path, &other.path];
                    return Err(
                        Error::new(format!("`{written}` could be two different files"))
                            .notes(
                                candidates
                                    .map(|path| format!("found {}", self.environment.show(path))),
                            )
                            .help("rename one, or write a path that leads to only one"),
                    );
                }
            }
        }
        Ok(first)
    }

    fn not_found(&self, written: &str, mut tried: Vec<PathBuf>) -> Error {
        tried.dedup();
        let notes = tried.iter().map(|path| {
            let remark = match fs::symlink_metadata(path) {
                Ok(_) if path.is_dir() => ", which is a folder",
                Ok(_) => ", which is a link that leads nowhere",
                Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                    ", which may not be read"
                }
                Err(_) if !path.parent().is_some_and(Path::is_dir) => {
                    ", whose folder does not exist"
                }
                Err(_) => "",
            };
            format!("tried {}{remark}", self.environment.show(path))
        });
        let error = Error::new(format!("cannot find `{written}`")).notes(notes);
        match tried.iter().find_map(|path| paths::similar(path)) {
            Some(path) => error.help(format!("did you mean {}?", self.environment.show(&path))),
            None => error,
        }
    }
}

/// Looks beside a file and, if that is a symlink, beside its target.
fn beside(includer: &Path, written: &str, tried: &mut Vec<PathBuf>) -> Option<Found> {
    let mut attempt = |file: &Path| {
        let path = paths::join(file.parent()?, written);
        paths::find(&path).or_else(|| {
            tried.push(path);
            None
        })
    };
    attempt(includer).or_else(|| {
        let target = includer.parent()?.join(fs::read_link(includer).ok()?);
        attempt(&target).or_else(|| attempt(&fs::canonicalize(includer).ok()?))
    })
}

/// `cargo package` turns a symlink into a copy, so equal bytes count as the same file.
fn is_same(a: &Found, b: &Found) -> bool {
    let read = |found: &Found| crate::disk::read(&found.path, limits::MODULE_BYTES).ok();
    a.identity == b.identity || read(a).is_some_and(|bytes| Some(bytes) == read(b))
}
