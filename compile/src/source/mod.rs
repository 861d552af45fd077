//! Gathers a shader's files: the main one, and every file that it may include.

pub(crate) mod bundle;
pub(crate) mod imports;
pub(crate) mod lookup;
pub(crate) mod mentions;
pub(crate) mod modules;
pub(crate) mod names;
pub(crate) mod outline;
pub(crate) mod scan;
pub(crate) mod tokens;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use crate::disk::Text;
use crate::paths::{self, Found, Identity};
use crate::{Error, Language, Request, disk, limits};
use lookup::Lookup;
use modules::Modules;
use scan::{Directives, IncludeKind, Pragma};

/// A shader's files. The main one is the first.
pub(crate) struct Sources {
    pub language: Language,
    pub files: Vec<File>,
    /// Files that were found but could not be read or decoded. Fixing one must trigger a rebuild.
    pub unusable: Vec<PathBuf>,
    /// The file that each string of a macro names, if an include takes its name from a macro. `None`
    /// if that depends on the include.
    pub computed: BTreeMap<String, Option<usize>>,
    /// For WESL, whose `language` is WGSL.
    pub modules: Option<Modules>,
}

pub(crate) struct File {
    /// `None` for an inline shader.
    pub path: Option<PathBuf>,
    identity: Option<Identity>,
    /// The file's name in the bundle: unique, of safe characters, and without a folder.
    pub name: String,
    pub text: String,
    /// See [`Text::malformed`].
    pub malformed: Option<Vec<u8>>,
    pub directives: Directives,
    /// One for each of `directives.includes`.
    pub links: Vec<Link>,
    /// The file that includes this one, and the offset of the directive there.
    pub includer: Option<(usize, usize)>,
}

/// The result of resolving an include.
pub(crate) enum Link {
    File(usize),
    /// A file that is already being included. An include guard may make that harmless.
    Cycle(usize),
    /// One of Slang's built-in modules.
    BuiltIn,
    /// The include failed. That is an error only if the preprocessor reaches the directive.
    Broken(Error),
}

impl Sources {
    pub fn gather(
        main: Option<Found>,
        text: Text,
        language: Language,
        request: &Request,
        lookup: &mut Lookup,
    ) -> Result<Self, Error> {
        let is_wesl = language == Language::Wesl
            || (language == Language::Wgsl && imports::is_wesl(&text.text));
        let sources = Self {
            language: if is_wesl { Language::Wgsl } else { language },
            modules: None,
            files: Vec::new(),
            unusable: Vec::new(),
            computed: BTreeMap::new(),
        };
        let mut gatherer = Gatherer {
            sources,
            lookup,
            open: Vec::new(),
            bytes: 0,
        };
        gatherer.add(main, text, None);
        gatherer.add_computed(&request.defines);
        if is_wesl {
            gatherer.sources.modules = Some(gatherer.add_modules(&request.packages)?);
        }
        Ok(gatherer.sources)
    }

    pub fn main(&self) -> &File {
        &self.files[0]
    }

    /// The arguments of `#pragma shader_stage`, in all branches.
    pub fn stage_pragmas(&self) -> impl Iterator<Item = &str> {
        (self.files.iter().flat_map(|file| &file.directives.pragmas)).filter_map(|it| match &it.1 {
            Pragma::Stage(name) => Some(name.as_str()),
            Pragma::Once => None,
        })
    }

    /// False if no compiler need be asked for a `[shader("…")]`, since the word is nowhere.
    pub fn may_mark_entries(&self, defines: &[(String, String)]) -> bool {
        let mut texts =
            (self.files.iter().map(|it| &it.text)).chain(defines.iter().map(|it| &it.1));
        texts.any(|text| text.contains("shader") || text.contains("Shader"))
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let used = self.files.iter().filter_map(|file| file.path.as_ref());
        used.chain(&self.unusable).cloned().collect()
    }
}

struct Gatherer<'a, 'b> {
    sources: Sources,
    lookup: &'a mut Lookup<'b>,
    /// The chain of files that leads to the current one.
    open: Vec<usize>,
    bytes: u64,
}

impl Gatherer<'_, '_> {
    fn add(
        &mut self,
        found: Option<Found>,
        Text { text, malformed }: Text,
        includer: Option<(usize, usize)>,
    ) -> usize {
        let index = self.sources.files.len();
        let (path, identity) = found.map(|found| (found.path, found.identity)).unzip();
        let directives = match self.sources.language {
            Language::Assembly | Language::Wgsl => Directives::default(),
            language => Directives::scan(&text, language != Language::Glsl),
        };
        self.bytes += text.len() as u64;
        self.sources.files.push(File {
            name: self.safe_name(path.as_deref().map(paths::file_name)),
            path: path.clone(),
            identity,
            text,
            malformed,
            directives: Directives::default(),
            links: Vec::new(),
            includer,
        });

        self.open.push(index);
        let mut links = Vec::new();
        for include in &directives.includes {
            let found = self
                .lookup
                .include(&include.written, include.kind, path.as_deref());
            let link = match found {
                Ok(found) => self.follow(found, (index, include.span.start)),
                Err(_) if include.kind == IncludeKind::Module && is_built_in(&include.written) => {
                    Ok(Link::BuiltIn)
                }
                Err(error) => Err(error),
            };
            links.push(link.unwrap_or_else(Link::Broken));
        }
        self.open.pop();
        let file = &mut self.sources.files[index];
        (file.directives, file.links) = (directives, links);
        index
    }

    /// Adds the files that an `#include NAME` may lead to: those that a string in a macro names.
    fn add_computed(&mut self, defines: &[(String, Option<String>)]) {
        let mut tried = HashSet::new();
        loop {
            let files = &self.sources.files;
            let in_files = files.iter().flat_map(|file| {
                (file.directives.macro_strings.iter()).map(|span| &file.text[span.clone()])
            });
            let in_defines = defines
                .iter()
                .flat_map(|(_, value)| value)
                .flat_map(|value| {
                    scan::strings_in_value(value)
                        .into_iter()
                        .map(|span| &value[span])
                });
            let strings: Vec<&str> = in_files.chain(in_defines).collect();
            let pairs: Vec<_> = (files.iter().enumerate())
                .filter_map(|(index, file)| Some((index, file.directives.computed_include?)))
                .flat_map(|includer| strings.iter().map(move |it| (includer, (*it).to_owned())))
                .filter(|pair| tried.insert(pair.clone()))
                .collect();
            if pairs.is_empty() {
                break;
            }
            for (includer, written) in pairs {
                let beside = self.sources.files[includer.0].path.as_deref();
                let found = self.lookup.include(&written, IncludeKind::Quoted, beside);
                if let Ok(Link::File(to)) = found.and_then(|found| self.follow(found, includer)) {
                    let known = self.sources.computed.entry(written).or_insert(Some(to));
                    *known = known.filter(|known| *known == to);
                }
            }
        }
        // A name that is made some other way must not meet a file of another folder by chance.
        if self
            .sources
            .files
            .iter()
            .any(|it| it.directives.computed_include.is_some())
        {
            for (index, file) in self.sources.files.iter_mut().enumerate().skip(1) {
                file.name = format!(
                    "{index}-{}",
                    file.name.rsplit('-').next().unwrap_or_default()
                );
            }
        }
    }

    fn follow(&mut self, found: Found, includer: (usize, usize)) -> Result<Link, Error> {
        let is_known = |file: &File| file.identity.as_ref() == Some(&found.identity);
        if let Some(known) = self.sources.files.iter().position(is_known) {
            let is_open = self.open.contains(&known);
            return Ok(if is_open {
                Link::Cycle(known)
            } else {
                Link::File(known)
            });
        }
        if self.open.len() > limits::INCLUDE_DEPTH {
            let limit = limits::INCLUDE_DEPTH;
            return Err(Error::new(format!(
                "includes are nested more than {limit} deep"
            )));
        }
        let name = paths::file_name(&found.path);
        let text = disk::read(&found.path, limits::SOURCE_BYTES)
            .map_err(|error| Error::new(format!("cannot read {name}: {error}")))
            .and_then(|bytes| Text::decode(bytes, &name))
            .inspect_err(|_| {
                if found.path.is_file() && !self.sources.unusable.contains(&found.path) {
                    self.sources.unusable.push(found.path.clone());
                }
            })?;
        if self.bytes + text.text.len() as u64 > limits::SOURCE_BYTES {
            return Err(too_much_source());
        }
        Ok(Link::File(self.add(Some(found), text, Some(includer))))
    }

    /// A name that means nothing special to a shell, a preprocessor or a file system. It starts
    /// with no `-` or `@`, and has a `-` only after the number that makes it unique.
    fn safe_name(&self, file_name: Option<String>) -> String {
        let Some(name) = file_name else {
            return format!("inline.{}", self.sources.language);
        };
        let is_plain = |byte: u8| tokens::is_word(byte) || byte == b'.';
        let plain = |byte| if is_plain(byte) { byte as char } else { '_' };
        let mut name: String = name.bytes().map(plain).collect();
        // glslc recognizes assembly only by this extension.
        if self.sources.language == Language::Assembly && !name.ends_with(".spvasm") {
            name.push_str(".spvasm");
        }
        // Shorten from the front, to keep the extension.
        name.drain(..name.len().saturating_sub(80));
        let files = &self.sources.files;
        if files
            .iter()
            .any(|file| file.name.eq_ignore_ascii_case(&name))
        {
            return format!("{}-{name}", files.len());
        }
        name
    }
}

pub(crate) fn too_much_source() -> Error {
    let limit = limits::SOURCE_BYTES >> 20;
    Error::new(format!(
        "the shader and its includes hold more than {limit} MiB of source"
    ))
}

pub(crate) fn endless_cycle(written: &str) -> Error {
    Error::new(format!("`{written}` includes itself without end"))
        .help("start it with `#pragma once`, or break the cycle")
}

fn is_built_in(module: &str) -> bool {
    matches!(
        module.split('.').next(),
        Some("glsl" | "core" | "slang" | "experimental")
    )
}
