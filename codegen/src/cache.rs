//! The expansion of a `shader!` in the cache.
//!
//! Its key has what the compilers made of each shader's first variant, so that finding it does not take
//! a look at every variant. Where more was compiled, the entry lists the files, and holds while they do.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use spirv_inlay_compile::{CacheEntry, Compiled, Environment};

use crate::Host;
use crate::emit::Code;
use crate::load::{Dependencies, Member};
use crate::options::Invocation;
use crate::plan::hash;

pub(crate) struct Cached {
    entry: CacheEntry,
    /// The expansion depends on more of the files than the key has.
    lists_files: bool,
}

impl Cached {
    /// `members` have their first variants. `None` if one has failed, or there is no cache.
    pub fn new(invocation: &Invocation, members: &[Member], host: &Host) -> Option<Self> {
        let firsts = members.iter().map(|it| it.outcomes[0].result.as_ref().ok());
        let firsts: Vec<&Compiled> = firsts.collect::<Option<_>>()?;
        let main_files = Vec::from_iter(members.iter().map(|it| it.outcomes[0].files.first()));
        let has_recipes = host.features.contains(&"reload");
        let lists_files = has_recipes
            || (members.iter()).any(|it| it.options.variants.is_some() || it.options.is_header());
        // What decides how the other variants are compiled, and what a recipe says.
        let setting = lists_files.then(|| {
            let variables = Environment::TRACKED
                .iter()
                .map(|name| (host.variable)(name));
            let requests = members
                .iter()
                .filter(|_| has_recipes)
                .map(|it| format!("{:?}", it.request));
            let environment = has_recipes.then(|| format!("{:?}", host.environment));
            (
                Vec::from_iter(variables),
                Vec::from_iter(requests),
                environment,
            )
        });
        let entry = CacheEntry::of_expansion(
            &(&invocation.text, main_files),
            &(&invocation.runtime.value, &host.features, firsts, setting),
            &host.environment,
        )?;
        // Writing or checking committed SPIR-V must reach every variant.
        let is_storing = (host.variable)("INLAY_STORE").is_some_and(|it| !it.is_empty());
        (!(lists_files && is_storing)).then_some(Self { entry, lists_files })
    }

    pub fn load(&self, dependencies: &mut Dependencies) -> Option<Code> {
        let parts = self.entry.load()?;
        let [contents, listed, code @ ..] = &parts[..] else {
            return None;
        };
        let files = Vec::from_iter(
            str::from_utf8(listed)
                .ok()?
                .split_terminator('\0')
                .map(PathBuf::from),
        );
        let code = (*contents == contents_of(&files)).then(|| Code::from_parts(code))??;
        dependencies
            .files
            .extend(files.into_iter().filter(|it| it.is_file()));
        Some(code)
    }

    pub fn save(&self, code: &Code, members: &[Member], dependencies: &Dependencies) {
        let all = members
            .iter()
            .flat_map(Member::files)
            .chain(&dependencies.files);
        let files = BTreeSet::from_iter(all.filter(|_| self.lists_files).cloned());
        let listed: Option<String> = files
            .iter()
            .map(|it| Some(format!("{}\0", it.to_str()?)))
            .collect();
        if let Some(listed) = listed {
            let header = vec![contents_of(&Vec::from_iter(files)), listed.into_bytes()];
            self.entry.save(&[header, code.to_parts()].concat());
        }
    }
}

fn contents_of(files: &[PathBuf]) -> Vec<u8> {
    hash(Vec::from_iter(files.iter().map(|it| content_hash(it))))
        .to_le_bytes()
        .into()
}

/// Tells one content of a file from another. `None` if there is no file to read.
pub fn content_hash(path: &Path) -> Option<u64> {
    // A pipe might never end.
    path.is_file()
        .then(|| fs::read(path).ok())
        .flatten()
        .map(hash)
}
