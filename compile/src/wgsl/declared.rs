//! What WGSL declares and SPIR-V has no words for.
//!
//! Committed SPIR-V holds these notes, so every later release must read them as they are.

use std::ops::Range;

use spirv_inlay_reflect::binary::spirv::Op;

use crate::binary;
use crate::source::bundle;

const PREFIX: &str = "inlay wgsl ";
const TEXT: &str = "inlay linked text ";

/// Raise it when the same source gives a better module, so that committed ones are compiled anew.
/// A module without the note is of revision 1.
const REVISION: u32 = 2;

/// The part of a WGSL shader's interface that reflection cannot find.
#[derive(Clone, Debug, Default, Hash)]
pub struct Wgsl {
    /// The source with its `alignments`, which wgpu gets.
    pub text: String,
    /// The `@align` attributes that were added: each one's offset in the source, and its value.
    pub alignments: Vec<(usize, u32)>,
    /// Each struct's size, which `@size` and `@align` may put past its last member.
    pub sizes: Vec<(String, u32)>,
    /// Each with the name of its variable.
    pub traits: Vec<(Trait, String)>,
    /// The names of the capabilities without which naga refuses the file.
    pub capabilities: Vec<String>,
    /// In the order of their ids.
    pub overrides: Vec<Override>,
}

/// A property of a texture or sampler.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Trait {
    /// A `sampler_comparison`.
    Comparison,
    /// A storage texture with `atomic` access.
    Atomic,
    /// A storage texture of `bgra8unorm`.
    Bgra8,
}

/// An `override`.
#[derive(Clone, Debug, Hash)]
pub struct Override {
    /// As the source spells it.
    pub name: String,
    /// Its `@id`, or else one that no other has.
    pub id: u32,
    /// From its keyword to its semicolon, in [`Wgsl::text`].
    pub declaration: Range<usize>,
    /// Its value while it is not set.
    pub default: OverrideDefault,
    /// The entry points that use it.
    pub users: Vec<String>,
    /// The users whose SPIR-V is right only for its default.
    pub frozen_for: Vec<String>,
    /// Why, such as "sizes an array".
    pub frozen_because: String,
}

/// What an override's initializer is.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum OverrideDefault {
    /// It has none, so it must be set.
    Missing,
    /// A constant.
    Constant,
    /// An expression of other overrides.
    Derived,
}

const TRAITS: [(&str, Trait); 3] = [
    ("comparison", Trait::Comparison),
    ("atomic", Trait::Atomic),
    ("bgra8unorm", Trait::Bgra8),
];

const DEFAULTS: [(&str, OverrideDefault); 3] = [
    ("missing", OverrideDefault::Missing),
    ("constant", OverrideDefault::Constant),
    ("derived", OverrideDefault::Derived),
];

impl Wgsl {
    /// Whether the variable `name` has this trait.
    pub fn has(&self, wanted: Trait, name: Option<&str>) -> bool {
        (self.traits.iter()).any(|(own, variable)| *own == wanted && Some(&**variable) == name)
    }

    /// Reads the notes in `words`, which were compiled from `text`.
    pub(crate) fn read(words: &[u32], text: &str) -> Self {
        let mut wgsl = Self::default();
        for string in binary::strings(words, Op::String) {
            string.strip_prefix(PREFIX).and_then(|note| wgsl.add(note));
        }
        wgsl.text = with_alignments(text, &wgsl.alignments);
        wgsl
    }

    /// For WESL, whose `reference` holds the linked text, and may have more structs and bindings.
    pub(crate) fn read_linked(words: &[u32], reference: &[u32]) -> Self {
        let whole = Self::read(reference, "");
        let piece = |note: String| Some(note.strip_prefix(TEXT)?.split_once(' ')?.1.to_owned());
        let text = String::from_iter(binary::strings(reference, Op::String).filter_map(piece));
        Self {
            sizes: whole.sizes,
            traits: whole.traits,
            ..Self::read(words, &text)
        }
    }

    /// Adds `text` to the module, in numbered pieces that each fit an instruction.
    #[cfg(feature = "wesl")]
    pub(crate) fn with_text(words: &[u32], text: &str) -> Result<Vec<u32>, crate::Error> {
        let characters = Vec::from_iter(text.chars());
        let pieces = characters.chunks(60_000).enumerate();
        super::patch::add_notes(
            words,
            pieces.map(|(index, it)| format!("{TEXT}{index} {}", String::from_iter(it))),
        )
    }

    /// Whether an earlier revision of this translator made `words`.
    pub(crate) fn is_outdated(words: &[u32]) -> bool {
        let revision = |note: String| {
            note.strip_prefix(PREFIX)?
                .strip_prefix("revision ")?
                .parse()
                .ok()
        };
        binary::strings(words, Op::String)
            .find_map(revision)
            .unwrap_or(1_u32)
            < REVISION
    }

    fn add(&mut self, note: &str) -> Option<()> {
        let mut fields = note.splitn(9, ' ');
        let (key, name) = (fields.next()?, fields.next()?.to_owned());
        let mut number = || fields.next()?.parse::<u32>().ok();
        match key {
            "struct" => self.sizes.push((name, number()?)),
            "align" => self.alignments.push((name.parse().ok()?, number()?)),
            "capability" => self.capabilities.push(name),
            "override" => self.overrides.push(Override {
                name,
                id: number()?,
                declaration: number()? as usize..number()? as usize,
                default: value_of(&DEFAULTS, fields.next()?)?,
                users: names(fields.next()?),
                frozen_for: names(fields.next()?),
                frozen_because: fields.next()?.to_owned(),
            }),
            _ => self.traits.push((value_of(&TRAITS, key)?, name)),
        }
        Some(())
    }

    #[cfg(feature = "wgsl")]
    pub(super) fn notes(&self) -> Vec<String> {
        fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
            let found = table.iter().find(|(_, own)| *own == value);
            found.map_or("", |(name, _)| name)
        }
        let mut notes = Vec::new();
        let mut note = |text: String| notes.push(PREFIX.to_owned() + &text);
        for (name, size) in &self.sizes {
            note(format!("struct {name} {size}"));
        }
        note(format!("revision {REVISION}"));
        for (offset, alignment) in &self.alignments {
            note(format!("align {offset} {alignment}"));
        }
        for (own, name) in &self.traits {
            note(format!("{} {name}", name_of(&TRAITS, *own)));
        }
        for name in &self.capabilities {
            note(format!("capability {name}"));
        }
        for own in &self.overrides {
            let (Range { start, end }, users) = (&own.declaration, own.users.join(","));
            let (name, id, default) = (&own.name, own.id, name_of(&DEFAULTS, own.default));
            let (frozen_for, reason) = (own.frozen_for.join(","), &own.frozen_because);
            note(format!(
                "override {name} {id} {start} {end} {default} {users} {frozen_for} {reason}"
            ));
        }
        notes
    }
}

pub(super) fn attribute(alignment: u32) -> String {
    format!("@align({alignment}) ")
}

pub(super) fn with_alignments(source: &str, alignments: &[(usize, u32)]) -> String {
    let inside = alignments
        .iter()
        .filter(|(at, _)| source.is_char_boundary(*at));
    bundle::apply(
        source,
        inside
            .map(|&(at, value)| (at..at, attribute(value)))
            .collect(),
    )
}

fn names(list: &str) -> Vec<String> {
    list.split_terminator(',').map(String::from).collect()
}

fn value_of<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let found = table.iter().find(|(own, _)| *own == name);
    found.map(|(_, value)| *value)
}
