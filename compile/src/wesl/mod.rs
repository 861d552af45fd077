//! WESL: the `wesl` crate links a shader's modules, and the text then takes WGSL's path.
//!
//! The module and the text that ship have only what the entry points use. The reference build also has
//! the bindings of every imported module, so that the Rust does not depend on which are used.

mod link;
mod load;
mod names;
mod places;
mod prepare;

use std::collections::HashSet;

use wesl::SyntaxUtil;
use wesl::syntax::{Attribute, DeclarationKind, GlobalDeclaration};

use crate::asked::Probe;
use crate::backend::{Compiler, Failure};
use crate::job::{Build, Job};
use crate::source::bundle::Bundle;
use crate::source::modules::Modules;
use crate::{Wgsl, probe, wgsl};
use link::{Item, Linked, link};
use load::{Loader, Module};
use names::Names;

pub(crate) fn build(compiler: &Compiler, job: &Job, modules: &Modules) -> Result<Build, Failure> {
    let loader = Loader::new(job, modules);
    let main = loader.load(0)?;
    let entries = main.syntax.entry_points().map(|it| Item::new(0, it));
    let mut needed = Vec::from_iter(entries.chain(interface(0, main)));
    let imported = loader.imported();
    let mut optional = Vec::from_iter(
        imported
            .iter()
            .skip(1)
            .flat_map(|(file, module)| interface(*file, module)),
    );
    if let Some(asked) = &job.settings.probe {
        let (listed, matched) = asked_for(job, asked, &loader, &imported);
        needed.extend(listed);
        optional.extend(matched);
    }

    let with = |optional: &[Item]| compile(compiler, job, &loader, &needed, optional);
    let all = with(&optional);
    if all.is_ok() || optional.is_empty() {
        return all;
    }
    // What nothing uses may be invalid, as when it needs a constant that this shader does not define.
    let plain = with(&[])?;
    let (mut valid, mut groups) = (Vec::new(), vec![&optional[..]]);
    while let Some(group) = groups.pop() {
        if link(&loader, group)
            .is_ok_and(|it| wgsl::is_valid(&Names::choose(&it, &loader).write(&it).text))
        {
            valid.extend_from_slice(group);
        } else if group.len() > 1 {
            let (first, second) = group.split_at(group.len() / 2);
            groups.extend([second, first]);
        }
    }
    Ok(with(&valid).unwrap_or(plain))
}

fn compile(
    compiler: &Compiler,
    job: &Job,
    loader: &Loader<'_>,
    needed: &[Item],
    optional: &[Item],
) -> Result<Build, Failure> {
    let whole = link(loader, &[needed, optional].concat())?;
    let names = Names::choose(&whole, loader);
    let bundle = |text: &str| Bundle(vec![(job.bundle.main().0.to_owned(), text.to_owned())]);
    if let Some(asked) = &job.settings.probe {
        let structs = asked.structs.iter().map(|it| &it.0);
        asked
            .constants
            .iter()
            .chain(structs)
            .try_for_each(|it| names.check_unique(it, &whole))?;
        let written = names.write(&whole);
        let job = Job {
            bundle: bundle(&written.text),
            ..job.clone()
        };
        return wgsl::answer(&job, asked).map_err(|it| written.locate(it, loader));
    }
    let run = |linked: &Linked, settings| {
        let written = names.write(linked);
        match compiler.run(&bundle(&written.text), settings) {
            Ok(output) => Ok((output.words, written.text)),
            Err(failure) => Err(written.locate(failure, loader)),
        }
    };
    // An override without `@id` is numbered by the others, so both builds have them all.
    let overrides = optional.iter().filter(|it| it.is_override).cloned();
    let shipped = link(loader, &[needed, &Vec::from_iter(overrides)].concat())?;
    let (words, text) = run(&shipped, &job.settings)?;
    let reference = match shipped.parts.len() == whole.parts.len() && !job.settings.debug {
        true => words.clone(),
        false => run(&whole, &job.settings.for_reference())?.0,
    };
    Ok(Build {
        words,
        reference: Some(Wgsl::with_text(&reference, &text)?),
        log: String::new(),
    })
}

/// The bindings, immediates and overrides.
fn interface(file: usize, module: &Module) -> impl Iterator<Item = Item> {
    module
        .syntax
        .global_declarations
        .iter()
        .filter_map(move |node| {
            let GlobalDeclaration::Declaration(own) = node.node() else {
                return None;
            };
            let is_override = own.kind == DeclarationKind::Override;
            let is_binding = own
                .attributes
                .iter()
                .any(|it| matches!(it.node(), Attribute::Group(_)));
            (is_override || is_binding || module.changes.has_immediate(node.span())).then(|| Item {
                is_override,
                ..Item::new(file, &own.ident)
            })
        })
}

/// The declarations that `consts:` and `structs:` list, and those that a pattern matches.
fn asked_for(
    job: &Job,
    asked: &Probe,
    loader: &Loader<'_>,
    imported: &[(usize, &Module)],
) -> (Vec<Item>, Vec<Item>) {
    let candidates = probe::describe(job, asked, Vec::new()).candidates;
    let structs = asked.structs.iter().map(|(name, _)| (name, true));
    let wanted = Vec::from_iter(
        candidates
            .iter()
            .map(|it| (&it.name, it.is_listed))
            .chain(structs),
    );
    let prefixes = HashSet::<String>::from_iter(imported.iter().map(|it| loader.short_name(it.0)));
    let (mut listed, mut matched) = (Vec::new(), Vec::new());
    for &(file, module) in imported {
        for (node, name) in module.declarations() {
            let item = Item::new(file, name);
            let is_constant = matches!(node.node(), GlobalDeclaration::Declaration(own) if own.kind == DeclarationKind::Const);
            // A name with its module's in front has namesakes, without which it would be plain.
            let is_it = |name: &str| {
                let prefix = name
                    .strip_suffix(&item.name)
                    .map(|it| it.strip_suffix('_').ok_or(it));
                prefix.is_some_and(|it| it == Err("") || it.is_ok_and(|it| prefixes.contains(it)))
            };
            if wanted
                .iter()
                .any(|&(name, is_listed)| is_listed && is_it(name))
            {
                listed.push(item);
            } else if is_constant && wanted.iter().any(|it| *it.0 == item.name) {
                matched.push(item);
            }
        }
    }
    (listed, matched)
}
