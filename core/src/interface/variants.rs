//! The permutations of a shader, and choosing one.

use super::{AnyBinding, EntryInfo, EntryPoint};
use crate::Error;
use crate::adapter::refuse;
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::{Message, Shallow, same_text};
use core::fmt;

/// The `Variant` of a shader with `variants:`, or a reference to one. Only `shader!` implements it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not the `Variant` of a shader")]
pub trait ShaderVariant: Copy {
    #[doc(hidden)]
    fn __family() -> &'static Family;

    /// As in [`Family::numbers`].
    #[doc(hidden)]
    fn __number(self) -> usize;
}

#[doc(hidden)]
impl<V: ShaderVariant> ShaderVariant for &V {
    fn __family() -> &'static Family {
        V::__family()
    }

    fn __number(self) -> usize {
        V::__number(*self)
    }
}

/// The values of one `Variant` type that are compiled. A variant's *index* is its place among them.
#[derive(Debug)]
#[doc(hidden)]
pub struct Family {
    /// The module of the type, which tells families apart where addresses cannot, in a `const`.
    pub path: &'static str,
    /// Each name with the names of its values, of which a `bool` has none.
    pub dimensions: &'static [(&'static str, &'static [&'static str])],
    /// By index: a number that has a digit for each dimension, the first being the most significant.
    pub numbers: &'static [u16],
    /// The variants in which all its shaders have the same interfaces: the first's index, and how many.
    pub classes: &'static [(u16, u16)],
}

/// The code of each variant of one shader. Equal modules are there once.
#[derive(Debug)]
#[doc(hidden)]
pub struct VariantCode {
    /// All modules, and where each starts and the last one ends.
    pub words: &'static [u32],
    pub starts: &'static [u32],
    /// For WGSL: each one's [`text`](super::WgslInfo::text).
    pub texts: &'static [&'static str],
    /// By variant.
    pub module_of: &'static [u16],
}

/// The variants of one entry point. They share their bindings and their structs, which are the union.
#[derive(Debug)]
#[doc(hidden)]
pub struct Variants {
    pub family: &'static Family,
    pub code: &'static VariantCode,
    /// Stands for all of them.
    pub union: &'static EntryInfo,
    /// The distinct interfaces, and which one each variant has.
    pub interfaces: &'static [EntryInfo],
    pub interface_of: &'static [u16],
    /// For each of the union's bindings, a bit for each variant whose code uses it.
    pub users: &'static [&'static [u8]],
}

/// One variant of a family.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub family: Shallow<Family>,
    pub index: u16,
}

impl Family {
    pub(crate) const fn is(&self, other: &Self) -> bool {
        same_text(self.path, other.path)
    }

    /// For the constants of a variant.
    #[track_caller]
    pub const fn index_of(&self, number: usize) -> usize {
        each!(index, own in self.numbers => if *own as usize == number { return index; });
        panic!(
            "this variant is not compiled, so it has no constants\nhelp: choose one of `Variant::ALL`"
        )
    }

    /// Writes "(SHADOWS, QUALITY = High)".
    pub(crate) const fn write_variant(&self, mut number: usize, message: &mut Message) {
        let (mut weight, mut separator) = (1, "(");
        each!(dimension in self.dimensions => weight *= value_count(dimension.1));
        each!(dimension in self.dimensions => {
            weight /= value_count(dimension.1);
            let digit = number / weight;
            number %= weight;
            match dimension.1 {
                [] if digit == 0 => continue,
                [] => message.write("{}{}", &[Text(separator), Text(dimension.0)]),
                values => message.write("{}{} = {}", &[Text(separator), Text(dimension.0), Text(values[digit])]),
            }
            separator = ", ";
        });
        message.write(
            if separator.len() == 1 {
                "(no flags)"
            } else {
                ")"
            },
            &[],
        );
    }
}

const fn value_count(values: &[&str]) -> usize {
    if values.is_empty() { 2 } else { values.len() }
}

impl Variants {
    /// Whether the variant at `index` uses the union's binding at `position`.
    pub(crate) const fn uses(&self, index: usize, position: usize) -> bool {
        self.users[position][index / 8] >> (index % 8) & 1 == 1
    }

    /// Writes "material.frag (SHADOWS, QUALITY = High)".
    pub(crate) const fn write_label(&self, index: usize, message: &mut Message) {
        message.write("{} ", &[Text(self.union.module.source)]);
        self.family
            .write_variant(self.family.numbers[index] as usize, message);
    }

    pub(crate) const fn words(&self, index: usize) -> &'static [u32] {
        let module = self.code.module_of[index] as usize;
        let (start, end) = (self.code.starts[module], self.code.starts[module + 1]);
        self.code
            .words
            .split_at(end as usize)
            .0
            .split_at(start as usize)
            .1
    }

    pub(crate) const fn text(&self, index: usize) -> &'static str {
        self.code.texts[self.code.module_of[index] as usize]
    }
}

/// Ends a note that names a variant.
pub(crate) const fn write_others(count: usize, message: &mut Message) {
    match count {
        0 => message.write(", and no other variant", &[]),
        1 => message.write(", and 1 other variant", &[]),
        _ => message.write(", and {} other variants", &[Number(count)]),
    }
}

impl Choice {
    /// `variant`, if one of `entries` has it.
    pub(crate) fn of<V: ShaderVariant>(
        variant: V,
        entries: &[EntryPoint<'_>],
    ) -> Result<Self, Error> {
        let (family, number) = (V::__family(), variant.__number());
        let mut own = entries.iter().filter_map(|entry| entry.info.variants);
        let Some(own) = own.find(|it| it.get().family.is(family)) else {
            refuse!(
                Variant,
                "no stage has the variants of `{}::Variant`\nhelp: use the `Variant` beside the stage's `entry`",
                family.path
            );
        };
        let Ok(index) = family.numbers.binary_search(&(number as u16)) else {
            let mut name = Message::new();
            family.write_variant(number, &mut name);
            refuse!(
                Variant,
                "{} {name} is not compiled\nhelp: choose one of `Variant::ALL`, or take it out of `except`",
                own.get().union.module.source
            );
        };
        Ok(Self {
            family: Shallow::new(family),
            index: index as u16,
        })
    }
}

/// # Variants
impl<'a> EntryPoint<'a> {
    /// One variant of a shader that has `variants:`. Until one is chosen, an entry point stands for all:
    /// it has the bindings and the needs of every one, and no module.
    ///
    /// # Errors
    ///
    /// When `variant` is another shader's, or `except:` leaves it out.
    pub fn variant(self, variant: impl ShaderVariant) -> Result<Self, Error> {
        Ok(self.choose(Choice::of(variant, &[self])?.index))
    }

    /// Each variant that it stands for, in the order of `Variant::ALL`. That is only itself if it has
    /// none, or one is chosen.
    pub fn variants(self) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a> {
        let count = self
            .open_variants()
            .map(|it| it.family.numbers.len() as u16);
        (0..count.unwrap_or(1)).map(move |index| count.map_or(self, |_| self.choose(index)))
    }

    /// Its source for messages, as in `material.frag (SHADOWS, QUALITY = High)`.
    pub fn label(&self) -> impl fmt::Display + use<> {
        let mut label = Message::new();
        match (self.info.variants, self.variant) {
            (Some(variants), Some(index)) => variants.get().write_label(index.into(), &mut label),
            _ => label.write("{}", &[Text(self.source_name())]),
        }
        label
    }

    /// Its variants, if it has any and none is chosen.
    pub(crate) const fn open_variants(&self) -> Option<&'static Variants> {
        match (self.info.variants, self.variant) {
            (Some(variants), None) => Some(variants.get()),
            _ => None,
        }
    }

    /// The description that stands for all its variants.
    pub(crate) const fn union(&self) -> &'a EntryInfo {
        match self.info.variants {
            Some(variants) => variants.get().union,
            None => self.info,
        }
    }

    pub(crate) const fn choose(mut self, index: u16) -> Self {
        if let Some(variants) = self.info.variants {
            let variants = variants.get();
            self.variant = Some(index);
            self.info = &variants.interfaces[variants.interface_of[index as usize] as usize];
            if let Some(reloaded) = self.reloaded() {
                self.info = reloaded.info;
            }
        }
        self
    }

    /// With the variant among `all` that is of its family, unless it has one.
    pub(crate) const fn with_choice_among(self, all: &[Option<Choice>]) -> Self {
        if let Some(variants) = self.open_variants() {
            each!(choice in all => if let Some(choice) = choice && choice.family.get().is(variants.family) {
                return self.choose(choice.index);
            });
        }
        self
    }

    /// The bindings of `info`, each with whether the chosen variant has it.
    pub(crate) fn listed(
        &self,
    ) -> impl Iterator<Item = (&'a AnyBinding<'a>, bool)> + Clone + use<'a> {
        // A reloaded variant has a list of its own.
        let chosen = (self.info.variants.zip(self.variant)).filter(|_| self.reloaded().is_none());
        let has = move |at| chosen.is_none_or(|(all, index)| all.get().uses(index.into(), at));
        (self.info.bindings.iter().enumerate()).map(move |(at, binding)| (binding, has(at)))
    }
}
