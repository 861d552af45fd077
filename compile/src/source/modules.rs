//! Finds the files that a WESL shader may import. Committed SPIR-V needs them, so it takes no linker.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::imports::{self, Import, Written};
use super::{Gatherer, Link};
use crate::{Blame, Error, paths, suggestion};

/// A module's package, and then its folders and its file.
pub(crate) type ModulePath = Vec<String>;

/// The package of the main file, where `packages:` has no other name for it.
const OWN: &str = "package";

/// The module that holds the values of `define:`.
#[cfg(feature = "wesl")]
pub(crate) const CONSTANTS: &str = "constants";

#[derive(Default)]
pub(crate) struct Modules {
    /// By file: the path by which it was first reached.
    pub paths: Vec<ModulePath>,
    /// By file.
    pub references: Vec<Vec<Reference>>,
    /// Each module that a file names. A missing one is an error only if the linker asks for it.
    pub files: BTreeMap<ModulePath, Result<usize, Error>>,
}

/// A path in a file. An import's `item` may be a module too.
#[cfg_attr(not(feature = "wesl"), allow(dead_code))]
pub(crate) struct Reference {
    pub module: ModulePath,
    pub item: String,
    pub span: Range<usize>,
    pub import: Option<Import>,
}

impl Reference {
    pub fn path(&self) -> ModulePath {
        [&self.module[..], std::slice::from_ref(&self.item)].concat()
    }
}

/// Each name with the folders that it may stand for.
type Packages = BTreeMap<String, Vec<PathBuf>>;

impl Gatherer<'_, '_> {
    /// The main file has been added.
    pub(super) fn add_modules(&mut self, written: &[(String, String)]) -> Result<Modules, Error> {
        let (mut packages, main) = (Packages::new(), self.sources.main().path.clone());
        for (index, (name, folder)) in written.iter().enumerate() {
            let folders = self
                .lookup
                .folders(folder)
                .map_err(|it| it.blaming(Blame::Package(index)))?;
            packages.insert(name.clone(), folders);
        }
        let folders = match (packages.remove(OWN), main.as_deref().and_then(Path::parent)) {
            (Some(folders), _) => folders,
            (None, Some(folder)) => vec![paths::normalize(folder)],
            (None, None) => self.lookup.folders("")?,
        };
        let named = packages.iter().find(|(_, own)| **own == folders);
        let mut path = vec![named.map_or(OWN, |(name, _)| name).to_owned()];
        let stem = main.map(|it| paths::normalize(&it.with_extension("")));
        match folders
            .iter()
            .find_map(|it| stem.as_ref()?.strip_prefix(it).ok())
        {
            Some(inside) => path.extend(inside.iter().map(|it| it.to_string_lossy().into_owned())),
            None => path.push("main shader".to_owned()),
        }
        packages.insert(path[0].clone(), folders);

        let mut modules = Modules::default();
        modules.files.insert(path.clone(), Ok(0));
        modules.paths.push(path);
        while let Some(own) = modules.paths.get(modules.references.len()) {
            let file = modules.references.len();
            let references = resolve(own, imports::paths(&self.sources.files[file].text));
            for reference in &references {
                let as_module = reference.import.as_ref().map(|_| (reference.path(), false));
                for (path, is_sure) in [(reference.module.clone(), true)]
                    .into_iter()
                    .chain(as_module)
                {
                    if modules.files.contains_key(&path) || (!is_sure && !exists(&path, &packages))
                    {
                        continue;
                    }
                    let link = self.add_module(&path, &packages, (file, reference.span.start));
                    if link.as_ref().is_ok_and(|it| *it == modules.paths.len()) {
                        modules.paths.push(path.clone());
                    }
                    modules.files.insert(path, link);
                }
            }
            modules.references.push(references);
        }
        Ok(modules)
    }

    fn add_module(
        &mut self,
        path: &ModulePath,
        packages: &Packages,
        importer: (usize, usize),
    ) -> Result<usize, Error> {
        let Some(folders) = packages.get(&path[0]) else {
            let (name, known) = (
                &path[0],
                Vec::from_iter(packages.keys().map(String::as_str).filter(|it| *it != OWN)),
            );
            return Err(Error::new(format!("there is no package `{name}`"))
                .helps(suggestion(name, &known, "packages"))
                .help(format!(
                    "name its folder, as in `packages: {{ {name}: \"shaders/{name}\" }}`"
                ))
                .help(
                    "a module of the shader's own package starts with `package::` or `super::`",
                ));
        };
        let found = self
            .lookup
            .module(&path.join("::"), folders, &file_names(path))?;
        match self.follow(found, importer)? {
            Link::File(file) | Link::Cycle(file) => Ok(file),
            Link::BuiltIn | Link::Broken(_) => {
                unreachable!("a file that was found is followed or refused")
            }
        }
    }
}

fn file_names(path: &ModulePath) -> [String; 2] {
    let stem = if path.len() == 1 {
        OWN.to_owned()
    } else {
        path[1..].join("/")
    };
    [format!("{stem}.wesl"), format!("{stem}.wgsl")]
}

fn exists(path: &ModulePath, packages: &Packages) -> bool {
    let mut folders = packages.get(&path[0]).into_iter().flatten();
    folders.any(|folder| {
        file_names(path)
            .iter()
            .any(|name| folder.join(name).is_file())
    })
}

/// The paths of the module `own`, from the roots of their packages.
fn resolve(own: &ModulePath, all: Vec<Written<'_>>) -> Vec<Reference> {
    let mut references: Vec<Reference> = Vec::new();
    let mut aliases: BTreeMap<String, Vec<ModulePath>> = BTreeMap::new();
    for Written {
        segments,
        span,
        import,
    } in all
    {
        let ups = segments.iter().take_while(|it| **it == "super").count();
        let starts = match (segments[0], aliases.get(segments[0])) {
            ("super", _) => vec![own[..own.len().saturating_sub(ups).max(1)].to_vec()],
            ("package", _) => vec![own[..1].to_vec()],
            ("self", _) => vec![own.clone()],
            (_, Some(modules)) if import.is_none() => modules.clone(),
            (package, _) => vec![vec![package.to_owned()]],
        };
        let [folders @ .., item] = &segments[ups.max(1)..] else {
            continue;
        };
        for mut module in starts {
            module.extend(folders.iter().map(|it| (*it).to_owned()));
            let reference = Reference {
                module,
                item: (*item).to_owned(),
                span: span.clone(),
                import: import.clone(),
            };
            if let Some(import) = &import {
                aliases
                    .entry(import.alias.clone())
                    .or_default()
                    .push(reference.path());
            }
            references.push(reference);
        }
    }
    references
}
