//! Gives each linked declaration its author's name, wherever that changes no meaning.

use std::collections::{HashMap, HashSet};

use wesl::syntax::{AddressSpace, DeclarationKind, GlobalDeclaration};

use super::link::{Linked, Part};
use super::load::Loader;
use super::places::Written;
use crate::source::bundle::apply;
use crate::source::tokens::{Token, tokens};
use crate::{Error, Language, quoted_list};

/// By unique name.
pub(super) struct Names(HashMap<String, String>);

/// The identifiers of a declaration that are looked up in a scope.
#[derive(Default)]
struct Identifiers<'a> {
    all: Vec<Token<'a>>,
    locals: HashSet<&'a str>,
    called: HashSet<&'a str>,
}

impl<'a> Identifiers<'a> {
    fn of(part: &'a Part) -> Self {
        let (tokens, mut found, mut is_keyword) =
            (tokens(&part.text, Language::Wgsl), Self::default(), false);
        let is_function = part.node.is_function();
        for (at, token) in tokens.iter().enumerate() {
            let [before, after] =
                [at.wrapping_sub(1), at + 1].map(|at| tokens.get(at).map_or("", |it| it.text));
            is_keyword &= token.text != ")";
            is_keyword |=
                before == "@" && matches!(token.text, "builtin" | "interpolate" | "diagnostic");
            let is_member = before == "." || (after == ":" && part.node.is_struct());
            if !token.is_name() || is_keyword || is_member || before == "@" {
                continue;
            }
            let is_declared = after == ":"
                || matches!(before, "let" | "var" | "const")
                || (before, after) == (">", "=") && tokens[at - 2].text == "function";
            if is_function && is_declared {
                found.locals.insert(token.text);
            } else if after == "(" {
                found.called.insert(token.text);
            }
            found.all.push(*token);
        }
        found
    }
}

/// Of namesakes, the one that ranks highest alone keeps its name.
fn rank(part: &Part, entries: &HashSet<String>) -> u8 {
    let is_seen_by_rust = match part.node.node() {
        GlobalDeclaration::Declaration(own) => !matches!(
            own.kind,
            DeclarationKind::Var(Some((AddressSpace::Private, _)))
        ),
        own => own.is_struct(),
    };
    match (part.item.file == 0, is_seen_by_rust) {
        (true, _) if entries.contains(&part.item.name) => 4,
        (is_main, is_seen) => 2 * u8::from(is_seen) + u8::from(is_main),
    }
}

impl Names {
    pub fn choose(linked: &Linked, loader: &Loader<'_>) -> Self {
        use wesl::SyntaxUtil;
        let main = loader.load(0).into_iter();
        let entries = HashSet::from_iter(
            main.flat_map(|it| it.syntax.entry_points())
                .map(ToString::to_string),
        );
        // A built-in, or a name that its module has not imported, must not come to mean a declaration.
        let mut taken = HashSet::new();
        let mut ranks: HashMap<&str, Vec<(u8, usize)>> = HashMap::new();
        for part in &linked.parts {
            let own = Identifiers::of(part);
            let free = own
                .all
                .iter()
                .filter(|it| !own.locals.contains(it.text) || own.called.contains(it.text));
            taken.extend(free.map(|it| it.text.to_owned()));
            ranks
                .entry(&part.item.name)
                .or_default()
                .push((rank(part, &entries), part.item.file));
        }
        let named = linked.parts.iter().filter(|it| !it.item.name.is_empty());
        let (kept, prefixed): (Vec<_>, Vec<_>) = named.partition(|part| {
            let is_lower = |it: &(u8, usize)| it.1 == part.item.file || it.0 < rank(part, &entries);
            !taken.contains(&part.item.name) && ranks[&*part.item.name].iter().all(is_lower)
        });
        let mut names = HashMap::from_iter(
            kept.iter()
                .map(|it| (it.item.unique_name(), it.item.name.clone())),
        );
        taken.extend(kept.iter().map(|it| it.item.name.clone()));
        let short =
            |part: &Part| format!("{}_{}", loader.short_name(part.item.file), part.item.name);
        let mut counts: HashMap<String, usize> = HashMap::new();
        prefixed
            .iter()
            .for_each(|it| *counts.entry(short(it)).or_default() += 1);
        for part in prefixed {
            let mut name = short(part);
            if let (2.., [.., folder, _]) = (counts[&name], &*loader.path(part.item.file)) {
                name = format!(
                    "{}_{name}",
                    folder.replace(|it: char| !it.is_ascii_alphanumeric(), "_")
                );
            }
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            names.entry(part.item.unique_name()).or_insert(name);
        }
        Self(names)
    }

    /// Refuses a name in an option whose declarations all have their modules' names in front.
    pub fn check_unique(&self, name: &str, linked: &Linked) -> Result<(), Error> {
        let namesakes = linked.parts.iter().filter(|it| it.item.name == name);
        let chosen = Vec::from_iter(namesakes.map(|it| &*self.0[&it.item.unique_name()]));
        if chosen.is_empty() || chosen.contains(&name) {
            return Ok(());
        }
        Err(Error::new(format!(
            "`{name}` means several things in the linked shader"
        ))
        .help(format!("write one of {}", quoted_list(&chosen))))
    }

    /// `linked` has no declarations but those that these names were chosen for.
    pub fn write<'a>(&self, linked: &'a Linked) -> Written<'a> {
        let text = String::from_iter(linked.directives.iter().map(|it| format!("{it}\n")));
        let mut written = Written {
            text,
            parts: Vec::new(),
        };
        for part in &linked.parts {
            let own = Identifiers::of(part);
            let used = HashSet::<&str>::from_iter(
                own.all
                    .iter()
                    .filter(|it| it.text != part.item.unique_name())
                    .filter_map(|it| Some(&**self.0.get(it.text)?)),
            );
            let edits = own.all.iter().filter_map(|token| {
                let mut name = self.0.get(token.text).cloned();
                // A local would hide the declaration that its function uses by another name.
                if own.locals.contains(token.text) && used.contains(token.text) {
                    let spellings = (1..).map(|count| token.text.to_owned() + &"_".repeat(count));
                    name = spellings.into_iter().find(|it| {
                        !used.contains(&**it) && !own.all.iter().any(|own| own.text == it)
                    });
                }
                Some((token.offset..token.end(), name?))
            });
            let start = written.text.len();
            written.text += &apply(&part.text, edits.collect());
            written.parts.push((start..written.text.len(), part));
            written.text.push('\n');
        }
        written
    }
}
