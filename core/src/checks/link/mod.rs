//! The stages of one pipeline, checked against each other.

mod bindings;
mod blocks;
mod matched;
mod merged;
mod moved;
mod payloads;
mod stages;

pub(crate) use bindings::{check_aliases, share_a_descriptor};
pub(crate) use matched::each_entry;
pub use matched::{Matched, matched};
pub use merged::{ProgramBinding, PushRange};
pub(crate) use stages::{stage_before, stage_label};

use super::structs::Report;
use super::variants::{Choices, MOST_FAMILIES, in_each_variant, is_any_open, put};
use crate::interface::variants::Choice;
use crate::types::const_fn::{Message, same_text};
use crate::{EntryPoint, Error, ErrorKind, ShaderVariant, SpecializationInfo};

/// The entry points of one pipeline, known to agree with each other.
///
/// ```
/// use spirv_inlay::{Program, Stage};
///
/// spirv_inlay::shader! { shaders: {
///     vs: { stage: "vertex", src: "
///         #version 450
///         layout(binding = 0) uniform Camera { mat4 view; vec4 tint; };
///         layout(location = 0) out vec2 uv;
///         void main() { uv = vec2(0); gl_Position = view[3]; }
///     " },
///     fs: { stage: "fragment", src: "
///         #version 450
///         layout(binding = 0) uniform Camera { mat4 view; vec4 tint; };
///         layout(location = 0) in vec2 uv;
///         layout(location = 0) out vec4 color;
///         void main() { color = tint * uv.x; }
///     " },
/// } }
///
/// const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
///
/// fn main() {
///     let camera = DRAW.bindings().next().unwrap();
///     assert!(camera.stages().iter().eq([Stage::Vertex, Stage::Fragment]));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// With only their own values. [`entry`](Self::entry) adds those of their module.
    pub(crate) entries: &'a [EntryPoint<'a>],
    /// The values that [`Pipeline::specialized`](crate::Pipeline::specialized) gave to whole modules.
    pub(crate) values: &'a [Option<SpecializationInfo<'a>>],
    /// The variants that `variant` chose.
    pub(crate) choices: Choices,
}

impl<'a> Program<'a> {
    /// Checks the entry points, given in any order, against each other.
    ///
    /// # Panics
    ///
    /// When they disagree. In a `const` that is a compile error, which `cargo check`
    /// shows for any `const` outside an `impl`.
    #[track_caller]
    pub const fn link(entries: &'a [EntryPoint<'a>]) -> Self {
        let mut report = Report::new();
        if check(entries, &mut report).is_err() {
            panic!("{}", report.message.text());
        }
        Self::unchecked(entries)
    }

    #[inline]
    pub(crate) const fn unchecked(entries: &'a [EntryPoint<'a>]) -> Self {
        Self {
            entries,
            values: &[],
            choices: [None; MOST_FAMILIES],
        }
    }

    /// The entry point at `index`, with the values and in the variant that it runs with.
    pub(crate) const fn entry(&self, index: usize) -> EntryPoint<'a> {
        let mut entry = self.entries[index].with_values_among(self.values);
        if entry.info.variants.is_some() {
            entry = entry.with_choice_among(&self.choices);
        }
        let module = entry.info.module.fingerprint;
        if module != 0 {
            each!(other in self.entries => if entry.specialization.is_none() && other.info.module.fingerprint == module
                // Ray tracing may link one entry point twice, to specialize only one of them.
                && !(same!(other.stage(), entry.stage()) && same_text(other.name(), entry.name()))
            {
                entry.specialization = other.specialization;
            });
        }
        entry
    }

    /// Like [`link`](Self::link), at run time.
    ///
    /// # Errors
    ///
    /// When the entry points disagree.
    pub fn try_link(entries: &'a [EntryPoint<'a>]) -> Result<Self, Error> {
        let mut report = Report::new();
        check(entries, &mut report).map_err(|kind| Error::new(kind, &report.message))?;
        Ok(Self::unchecked(entries))
    }

    /// The same program in one variant, for each stage that has this `Variant` type. Linking has
    /// checked them all.
    ///
    /// # Errors
    ///
    /// When no stage has that type, or `except:` leaves the variant out.
    pub fn variant(mut self, variant: impl ShaderVariant) -> Result<Self, Error> {
        // Linking has refused more families than there are places.
        put(&mut self.choices, Choice::of(variant, self.entries)?);
        Ok(self)
    }

    /// As they were linked.
    #[doc(hidden)]
    #[inline]
    pub const fn __entries(&self) -> &'a [EntryPoint<'a>] {
        self.entries
    }

    /// Its entry points, in the order given. One that was given no specialization values has those of
    /// another stage of its module.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = EntryPoint<'a>> + Clone + use<'a> {
        let program = *self;
        (0..self.entries.len()).map(move |index| program.entry(index))
    }
}

/// A lone entry point, such as a compute shader's. Unlike [`Program::link`], this does not check
/// that its own bindings agree: the adapters' layouts do.
impl<'a> From<&'a EntryPoint<'_>> for Program<'a> {
    #[inline]
    fn from(entry: &'a EntryPoint<'_>) -> Self {
        Self::unchecked(core::slice::from_ref(entry))
    }
}

const fn check(entries: &[EntryPoint<'_>], report: &mut Report) -> Result<(), ErrorKind> {
    attempt!(match is_any_open(entries) {
        true => check_variants(entries, report),
        false => check_stages(entries, &mut report.message),
    });
    // All variants have one layout, so their union is compared.
    bindings::check(entries, &mut report.message)
}

const fn check_variants(entries: &[EntryPoint<'_>], report: &mut Report) -> Result<(), ErrorKind> {
    in_each_variant!(chosen in entries, report, ErrorKind::Variant => check_stages(chosen, &mut report.message))
}

const fn check_stages(entries: &[EntryPoint<'_>], message: &mut Message) -> Result<(), ErrorKind> {
    if let [_, _, ..] = entries {
        attempt!(stages::check(entries, message));
    }
    payloads::check(entries, message)
}
