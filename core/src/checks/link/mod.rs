//! The stages of one pipeline, checked against each other.

mod bindings;
mod blocks;
mod merged;
mod moved;
mod payloads;
mod stages;

pub(crate) use bindings::{check_aliases, share_a_descriptor};
pub use merged::{ProgramBinding, PushRange};
pub(crate) use stages::{stage_before, stage_label};

use crate::types::const_fn::{Message, same_text};
use crate::{EntryPoint, Error, ErrorKind, SpecializationInfo};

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
        let mut message = Message::new();
        if check(entries, &mut message).is_err() {
            panic!("{}", message.text());
        }
        Self::unchecked(entries)
    }

    #[inline]
    pub(crate) const fn unchecked(entries: &'a [EntryPoint<'a>]) -> Self {
        Self {
            entries,
            values: &[],
        }
    }

    /// The entry point at `index`, with the values that it runs with.
    pub(crate) const fn entry(&self, index: usize) -> EntryPoint<'a> {
        let mut entry = self.entries[index].with_values_among(self.values);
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
        let mut message = Message::new();
        check(entries, &mut message).map_err(|kind| Error::new(kind, &message))?;
        Ok(Self::unchecked(entries))
    }

    /// For `#[inlay(matches = …)]`.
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

const fn check(entries: &[EntryPoint<'_>], message: &mut Message) -> Result<(), ErrorKind> {
    if let [_, _, ..] = entries {
        attempt!(stages::check(entries, message));
    }
    attempt!(payloads::check(entries, message));
    bindings::check(entries, message)
}
