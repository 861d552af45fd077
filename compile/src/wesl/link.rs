//! Has the `wesl` crate gather some declarations, and all that they use.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use wesl::syntax::{
    Attribute, GlobalDeclarationNode, Ident, Import, ImportContent, ImportItem, ImportStatement,
    PathOrigin, TranslationUnit,
};
use wesl::{
    CompileOptions, Diagnostic, ImportError, ModulePath, NoMangler, ResolveError, Resolver,
};

use super::load::{Loader, name_of};
use crate::backend::Failure;
use crate::source::modules::{CONSTANTS, Reference};
use crate::{Error, suggestion};

/// A declaration of a file.
#[derive(Clone)]
pub(super) struct Item {
    pub file: usize,
    pub name: String,
    pub is_override: bool,
}

impl Item {
    pub fn new(file: usize, name: &Ident) -> Self {
        Self {
            file,
            name: name.to_string(),
            is_override: false,
        }
    }

    /// A name that nothing else has.
    pub fn unique_name(&self) -> String {
        format!("inlay{}_{}", self.file, self.name)
    }
}

pub(super) struct Linked {
    pub directives: Vec<String>,
    pub parts: Vec<Part>,
}

/// One declaration.
pub(super) struct Part {
    /// Its name is empty for a `const_assert`.
    pub item: Item,
    pub node: GlobalDeclarationNode,
    /// With the unique name of each declaration.
    pub text: String,
}

pub(super) fn link(loader: &Loader<'_>, items: &[Item]) -> Result<Linked, Failure> {
    let uses = String::from_iter((0..items.len()).map(|index| format!("_ = item{index};")));
    let mut root: TranslationUnit = format!("fn uses() {{ {uses} }}")
        .parse()
        .unwrap_or_default();
    let imports = items.iter().enumerate().map(|(index, it)| {
        import(
            &loader.path(it.file),
            &it.name,
            Some(format!("item{index}")),
        )
    });
    root.imports.push(publish(imports.collect()));

    let files = Files {
        loader,
        root,
        asked: RefCell::default(),
        failure: RefCell::default(),
    };
    let options = CompileOptions {
        condcomp: false,
        validate: false,
        keep_root: true,
        ..CompileOptions::default()
    };
    let result = wesl::compile(
        &ModulePath::new(PathOrigin::Absolute, Vec::new()),
        &files,
        &NoMangler,
        &options,
    );
    let syntax = result.map_err(|error| files.explain(error))?.syntax;

    let (mut owners, mut assertions) = (HashMap::new(), Vec::new());
    for file in files.asked.take() {
        let module = loader.load(file)?;
        owners.extend(
            module
                .declarations()
                .map(|(_, name)| (name.clone(), Item::new(file, name))),
        );
        assertions.extend(
            module
                .syntax
                .global_declarations
                .iter()
                .filter(|it| it.is_const_assert())
                .map(|_| file),
        );
    }
    // Each use of a name shares its text with the declaration.
    let rename = |name: fn(&Item) -> String| {
        owners
            .iter()
            .for_each(|(own, item)| own.clone().rename(name(item)))
    };
    rename(Item::unique_name);
    let (mut assertions, mut parts) = (assertions.into_iter(), Vec::new());
    for node in syntax.global_declarations {
        let item = match name_of(&node) {
            Some(name) => owners.get(name).cloned(),
            None if node.is_const_assert() => assertions
                .next()
                .map(|file| Item::new(file, &String::new().into())),
            None => None,
        };
        let Some(item) = item else { continue };
        let text = loader
            .load(item.file)?
            .changes
            .restore(&node.to_string(), node.span());
        parts.push(Part { item, node, text });
    }
    rename(|item| item.name.clone());
    let directives = loader
        .load(0)?
        .syntax
        .global_directives
        .iter()
        .chain(&syntax.global_directives);
    let (mut directives, mut seen) = (
        Vec::from_iter(directives.map(ToString::to_string)),
        HashSet::new(),
    );
    directives.retain(|it| seen.insert(it.clone()));
    Ok(Linked { directives, parts })
}

fn import(module: &[String], name: &str, alias: Option<String>) -> Import {
    let item = ImportItem {
        ident: name.to_owned().into(),
        rename: alias.map(Ident::from),
    };
    Import {
        path: module.to_vec(),
        content: ImportContent::Item(item),
    }
}

/// `@publish import { … };`, whose paths wesl takes as they are.
fn publish(imports: Vec<Import>) -> ImportStatement {
    ImportStatement {
        attributes: vec![Attribute::Publish.into()],
        path: None,
        content: ImportContent::Collection(imports),
    }
}

struct Files<'a> {
    loader: &'a Loader<'a>,
    /// A module that only uses the wanted items.
    root: TranslationUnit,
    /// In the linker's order.
    asked: RefCell<Vec<usize>>,
    failure: RefCell<Option<Failure>>,
}

/// wesl calls the package `b` `a/b` when the package `a` imports it.
fn plain(path: &ModulePath) -> Option<Vec<String>> {
    let PathOrigin::Package(package) = &path.origin else {
        return None;
    };
    Some(
        [
            &[package.rsplit('/').next()?.to_owned()],
            &path.components[..],
        ]
        .concat(),
    )
}

impl Files<'_> {
    fn module(&self, asked: &ModulePath, path: &[String]) -> Result<TranslationUnit, Failure> {
        let loader = self.loader;
        let file = loader
            .file_of(path)
            .map_err(|error| self.at(|it| it.module == path, error))?;
        let (module, own) = (loader.load(file)?, loader.path(file));
        if *own == *path && asked.origin == PathOrigin::Package(own[0].clone()) {
            self.check_published(file)?;
            self.asked.borrow_mut().push(file);
            return Ok(module.syntax.clone());
        }
        // Under a second path, a module only passes on what it has under its first.
        let published = loader
            .references(file)
            .filter_map(|it| it.import.as_ref())
            .filter(|it| it.is_published);
        let names = module
            .declarations()
            .map(|(_, name)| name.to_string())
            .chain(published.map(|it| it.alias.clone()));
        let imports = vec![publish(
            names.map(|name| import(&own, &name, None)).collect(),
        )];
        Ok(TranslationUnit {
            imports,
            ..TranslationUnit::default()
        })
    }

    /// The linker would follow a circle of `@publish import` until its stack ran out.
    fn check_published(&self, file: usize) -> Result<(), Failure> {
        let published = |file| {
            self.loader
                .references(file)
                .filter(|it| it.import.as_ref().is_some_and(|it| it.is_published))
        };
        for start in published(file) {
            let (mut seen, mut next) = (HashSet::new(), Some(start));
            while let Some(own) = next {
                if !seen.insert(own.path()) {
                    let error = Error::new(format!(
                        "`{}` is published in a circle, and declared nowhere",
                        start.item
                    ));
                    return Err(Failure::InFile(file, start.span.clone(), error));
                }
                let file = self
                    .loader
                    .file_of(&own.module)
                    .ok()
                    .filter(|it| self.loader.load(*it).is_ok());
                next = file.and_then(|file| {
                    published(file)
                        .find(|it| it.import.as_ref().is_some_and(|it| it.alias == own.item))
                });
            }
        }
        Ok(())
    }

    /// The linker gives no place, so this shows the first such path in the files that it has read.
    fn at(&self, is_it: impl Fn(&Reference) -> bool, error: Error) -> Failure {
        let first =
            |&file: &usize| Some((file, self.loader.references(file).find(|it| is_it(it))?));
        match self.asked.borrow().iter().find_map(first) {
            Some((file, reference)) => Failure::InFile(file, reference.span.clone(), error),
            None => error.into(),
        }
    }

    fn explain(&self, error: wesl::Error) -> Failure {
        if let Some(failure) = self.failure.take() {
            return failure;
        }
        let error = *Diagnostic::from(error).error;
        let wesl::Error::ImportError(
            ImportError::MissingDecl(path, name) | ImportError::Private(name, path),
        ) = &error
        else {
            return Error::new(error.to_string()).into();
        };
        let (loader, path) = (self.loader, plain(path).unwrap_or_default());
        let file = loader.file_of(&path).ok();
        let module = file.and_then(|it| loader.load(it).ok());
        let known = Vec::from_iter(
            module
                .into_iter()
                .flat_map(|it| it.declarations())
                .map(|(_, it)| it.to_string()),
        );
        let mut references = file.into_iter().flat_map(|it| loader.references(it));
        let ours = if path == [CONSTANTS] {
            Error::new(format!("`constants::{name}` has no value"))
                .help(format!("give it one, as in `define: [(\"{name}\", 1)]`"))
        } else if references.any(|it| it.import.as_ref().is_some_and(|it| it.alias == *name)) {
            Error::new(format!(
                "`{}` imports `{name}`, but does not publish it",
                path.join("::")
            ))
            .help("import it from the module that declares it, or write `@publish import` there")
        } else {
            let is_there = file
                .and_then(|it| loader.text(it))
                .is_some_and(|it| it.contains("@if") && it.contains(name));
            Error::new(format!("`{}` has no `{name}`", path.join("::")))
                .notes(is_there.then(|| "a condition may leave it out".to_owned()))
                .helps(suggestion(
                    name,
                    &Vec::from_iter(known.iter().map(String::as_str)),
                    "names",
                ))
        };
        self.at(
            |it| it.item == *name && loader.file_of(&it.module).ok() == file,
            ours,
        )
    }
}

impl Resolver for Files<'_> {
    fn resolve_source<'a>(&'a self, _: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        Ok("".into())
    }

    fn resolve_module(&self, asked: &ModulePath) -> Result<TranslationUnit, ResolveError> {
        let Some(path) = plain(asked) else {
            return Ok(self.root.clone());
        };
        self.module(asked, &path).map_err(|failure| {
            self.failure.replace(Some(failure));
            ResolveError::ModuleNotFound(asked.clone(), String::new())
        })
    }
}
