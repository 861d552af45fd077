//! Parses each module once, and leaves what its conditions keep.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::{HashMap, HashSet};

use wesl::syntax::{
    ConstAssert, Expression, GlobalDeclaration, GlobalDeclarationNode, Ident, LiteralExpression,
    PathOrigin, Span, Spanned, TranslationUnit,
};
use wesl::{CompileOptions, Diagnostic, Features, ModulePath, NoMangler, ResolveError, Resolver};

use super::prepare::{Changes, prepare};
use crate::backend::Failure;
use crate::job::Job;
use crate::source::modules::{CONSTANTS, Modules, Reference};
use crate::{Error, Language, guard, limits};

pub(super) struct Loader<'a> {
    job: &'a Job,
    pub modules: &'a Modules,
    /// By file, and then the module of constants.
    loaded: Vec<OnceCell<Result<Module, Failure>>>,
    declarations: Cell<usize>,
}

pub(super) struct Module {
    pub syntax: TranslationUnit,
    /// The `import` statements whose conditions hold.
    imports: HashSet<usize>,
    pub changes: Changes,
}

impl Module {
    pub fn declarations(&self) -> impl Iterator<Item = (&GlobalDeclarationNode, &Ident)> {
        self.syntax
            .global_declarations
            .iter()
            .filter_map(|node| Some((node, name_of(node)?)))
    }
}

pub(super) fn name_of(declaration: &GlobalDeclaration) -> Option<&Ident> {
    match declaration {
        GlobalDeclaration::Declaration(own) => Some(&own.ident),
        GlobalDeclaration::TypeAlias(own) => Some(&own.ident),
        GlobalDeclaration::Struct(own) => Some(&own.ident),
        GlobalDeclaration::Function(own) => Some(&own.ident),
        _ => None,
    }
}

impl<'a> Loader<'a> {
    pub fn new(job: &'a Job, modules: &'a Modules) -> Self {
        let loaded = (0..=modules.paths.len()).map(|_| OnceCell::new()).collect();
        Self {
            job,
            modules,
            loaded,
            declarations: Cell::new(0),
        }
    }

    /// `None` for the module of constants.
    pub fn text(&self, file: usize) -> Option<&'a str> {
        self.job.sources.files.get(file).map(|it| &*it.text)
    }

    pub fn path(&self, file: usize) -> Cow<'a, [String]> {
        self.modules
            .paths
            .get(file)
            .map_or_else(|| vec![CONSTANTS.to_owned()].into(), Cow::from)
    }

    /// The last part of its path, as an identifier.
    pub fn short_name(&self, file: usize) -> String {
        let name = self.path(file).last().cloned().unwrap_or_default();
        let name = name.trim_start_matches(|it: char| !it.is_ascii_alphabetic());
        name.replace(|it: char| !it.is_ascii_alphanumeric(), "_")
    }

    pub fn file_of(&self, path: &[String]) -> Result<usize, Error> {
        match self.modules.files.get(path) {
            Some(Err(_)) | None if path == [CONSTANTS] => Ok(self.modules.paths.len()),
            Some(file) => file.clone(),
            None => Err(Error::new(format!(
                "cannot find the module `{}`",
                path.join("::")
            ))),
        }
    }

    /// The paths in a file, without the imports that its conditions leave out.
    pub fn references(&self, file: usize) -> impl Iterator<Item = &'a Reference> {
        let module = self.loaded[file].get().and_then(|it| it.as_ref().ok());
        let is_kept = move |it: &&Reference| {
            module.is_some_and(|own| {
                it.import
                    .as_ref()
                    .is_none_or(|it| own.imports.contains(&it.statement))
            })
        };
        self.modules
            .references
            .get(file)
            .into_iter()
            .flatten()
            .filter(is_kept)
    }

    /// The main module, and all that imports lead to from there, whether or not they are used.
    pub fn imported(&self) -> Vec<(usize, &Module)> {
        let (mut files, mut seen, mut found) = (vec![0], HashSet::from([0]), Vec::new());
        for next in 0.. {
            let Some(&file) = files.get(next) else { break };
            found.extend(self.load(file).map(|module| (file, module)));
            let imports = self.references(file).filter(|it| it.import.is_some());
            let paths = imports.flat_map(|it| [it.module.clone(), it.path()]);
            files.extend(
                paths
                    .filter_map(|it| self.file_of(&it).ok())
                    .filter(|it| seen.insert(*it)),
            );
        }
        found
    }

    pub fn load(&self, file: usize) -> Result<&Module, Failure> {
        let parse = || match self.text(file) {
            Some(text) => self.parse(file, text),
            None => self.constants(),
        };
        self.loaded[file]
            .get_or_init(parse)
            .as_ref()
            .map_err(Failure::clone)
    }

    fn constants(&self) -> Result<Module, Failure> {
        let all = self.modules.references.iter().flatten();
        let named = HashSet::<&String>::from_iter(
            all.filter(|it| it.module == [CONSTANTS]).map(|it| &it.item),
        );
        let mut syntax = TranslationUnit::default();
        for (name, value) in self
            .job
            .settings
            .defines
            .iter()
            .filter(|it| named.contains(&it.0))
        {
            let line = format!("const {name} = {value};");
            guard::check_code(CONSTANTS, &line, Language::Wgsl)?;
            let refusal = |_| {
                Error::new(format!(
                    "`define` gives `{name}` the value `{value}`, which is no expression of WGSL"
                ))
            };
            syntax.global_declarations.extend(
                line.parse::<TranslationUnit>()
                    .map_err(refusal)?
                    .global_declarations,
            );
        }
        Ok(Module {
            syntax,
            imports: HashSet::new(),
            changes: Changes::default(),
        })
    }

    fn parse(&self, file: usize, source: &str) -> Result<Module, Failure> {
        guard::check_code(&self.job.sources.files[file].name, source, Language::Wgsl)?;
        let (text, changes) =
            prepare(source).map_err(|(bytes, error)| Failure::InFile(file, bytes, error))?;
        let refuse = |error: Diagnostic<wesl::Error>| {
            let bytes = changes.in_file(error.detail.span.unwrap_or_default());
            Failure::InFile(
                file,
                bytes.clone(),
                super::places::reword(&error.error, source, bytes),
            )
        };
        let parsed = text.parse::<TranslationUnit>();
        let (syntax, imports) = self
            .decide(parsed.map_err(|it| refuse(it.into()))?)
            .map_err(|it| refuse(it.into()))?;

        let imported = self.modules.references[file]
            .iter()
            .flat_map(|it| &it.import);
        let count = self.declarations.get()
            + changes.nested_types
            + syntax.global_declarations.len()
            + imported.filter(|it| it.is_published).count();
        self.declarations.set(count);
        if count > limits::WESL_DECLARATIONS {
            let limit = limits::WESL_DECLARATIONS;
            return Err(Error::new(format!(
                "the shader's modules have more than {limit} declarations"
            ))
            .into());
        }
        let module = Module {
            syntax,
            imports,
            changes,
        };
        self.check_aliases(file, &module).map(|()| module)
    }

    /// Evaluates the conditions. wesl gives back no imports, so each goes along as an assertion.
    fn decide(
        &self,
        mut syntax: TranslationUnit,
    ) -> Result<(TranslationUnit, HashSet<usize>), wesl::Error> {
        let imports = std::mem::take(&mut syntax.imports);
        let stand_ins = imports.iter().enumerate().map(|(index, import)| {
            let expression =
                Expression::Literal(LiteralExpression::AbstractInt(index as i64)).into();
            let assertion = ConstAssert {
                attributes: import.attributes.clone(),
                expression,
            };
            Spanned::new(
                GlobalDeclaration::ConstAssert(assertion),
                Span::new(index..index),
            )
        });
        syntax.global_declarations.splice(0..0, stand_ins);
        let flags = self
            .job
            .settings
            .defines
            .iter()
            .map(|(name, value)| (name.clone(), (value != crate::FALSE).into()));
        let features = Features {
            flags: flags.collect(),
            ..Features::default()
        };
        let options = CompileOptions {
            imports: false,
            strip: false,
            validate: false,
            features,
            ..CompileOptions::default()
        };
        let path = ModulePath::new(PathOrigin::Absolute, Vec::new());
        let mut syntax = wesl::compile(&path, &Parsed(syntax.into()), &NoMangler, &options)?.syntax;
        let kept = syntax.global_declarations.extract_if(.., |it| {
            it.is_const_assert() && it.span().range().is_empty()
        });
        let kept = HashSet::from_iter(kept.map(|it| it.span().start));
        syntax.imports = imports
            .into_iter()
            .enumerate()
            .filter(|it| kept.contains(&it.0))
            .map(|it| it.1)
            .collect();
        Ok((syntax, kept))
    }

    /// The linker would take either of two things that have one name.
    fn check_aliases(&self, file: usize, module: &Module) -> Result<(), Failure> {
        let mut meanings = HashMap::<String, _>::from_iter(
            module
                .declarations()
                .map(|(_, name)| (name.to_string(), None)),
        );
        for reference in &self.modules.references[file] {
            if let Some(import) = reference
                .import
                .as_ref()
                .filter(|it| module.imports.contains(&it.statement))
                && self.file_of(&reference.path()).is_err()
                && meanings
                    .insert(import.alias.clone(), Some(reference.path()))
                    .is_some_and(|it| it != Some(reference.path()))
            {
                let error = Error::new(format!(
                    "`{}` is imported, and this file has another of that name",
                    import.alias
                ));
                return Err(Failure::InFile(
                    file,
                    reference.span.clone(),
                    error.help("rename the import with `as`"),
                ));
            }
        }
        Ok(())
    }
}

struct Parsed(Cell<TranslationUnit>);

impl Resolver for Parsed {
    fn resolve_source<'a>(&'a self, _: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        Ok("".into())
    }

    fn resolve_module(&self, _: &ModulePath) -> Result<TranslationUnit, ResolveError> {
        Ok(self.0.take())
    }
}
