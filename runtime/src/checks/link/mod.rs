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
use crate::{EntryPoint, SpecializationInfo};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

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

/// A [`Program`] that owns its entry points, for pipelines that are put together at run time.
#[derive(Clone, Debug)]
pub struct OwnedProgram<'a> {
    entries: Vec<EntryPoint<'a>>,
}

impl<'a> Program<'a> {
    /// Checks the entry points, given in any order, against each other.
    ///
    /// # Panics
    ///
    /// With a [`LinkError`]'s message. In a `const` that is a compile error, which `cargo check`
    /// shows for any `const` outside an `impl`.
    #[track_caller]
    pub const fn link(entries: &'a [EntryPoint<'a>]) -> Self {
        let mut message = Message::new();
        if check(entries, &mut message).is_err() {
            panic!("{}", message.text());
        }
        Self::unchecked(entries)
    }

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
    pub fn try_link(
        entries: impl IntoIterator<Item = EntryPoint<'a>>,
    ) -> Result<OwnedProgram<'a>, LinkError> {
        let entries: Vec<EntryPoint<'a>> = entries.into_iter().collect();
        let mut message = Message::new();
        match check(&entries, &mut message) {
            Ok(()) => Ok(OwnedProgram { entries }),
            Err(kind) => Err(LinkError::new(kind, &message)),
        }
    }

    /// For `#[inlay(matches = …)]`.
    #[doc(hidden)]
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

impl OwnedProgram<'_> {
    /// The program.
    pub fn as_program(&self) -> Program<'_> {
        Program::unchecked(&self.entries)
    }
}

/// A lone entry point, such as a compute shader's. Unlike [`Program::link`], this does not check
/// that its own bindings agree: the adapters' layouts do.
impl<'a> From<&'a EntryPoint<'_>> for Program<'a> {
    fn from(entry: &'a EntryPoint<'_>) -> Self {
        Self::unchecked(core::slice::from_ref(entry))
    }
}

impl<'a> From<&'a OwnedProgram<'_>> for Program<'a> {
    fn from(owned: &'a OwnedProgram<'_>) -> Self {
        owned.as_program()
    }
}

pub(crate) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    attempt!(stages::check(entries, message));
    attempt!(payloads::check(entries, message));
    bindings::check(entries, message)
}

/// Entry points that do not agree.
#[derive(Clone, PartialEq, Eq)]
pub struct LinkError {
    kind: LinkErrorKind,
    message: String,
}

/// What is wrong, in a [`LinkError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkErrorKind {
    /// A stage is given twice, outside ray tracing.
    RepeatedStage,
    /// Two stages cannot be in one pipeline, such as a vertex and a mesh stage.
    IncompatibleStages,
    /// No output of the stage before feeds an input.
    MissingOutput,
    /// An input and its output have different types.
    VariableType,
    /// One binding has two kinds of descriptor.
    DescriptorKind,
    /// Blocks at one binding, or push-constant blocks, disagree.
    BlockLayout,
    /// One binding is declared as two types of image.
    ImageType,
    /// A mesh stage's payload is not the task stage's.
    Payload,
    /// An entry point does not fit the [`Pipeline`](crate::Pipeline) that it is put into.
    Pipeline,
}

impl LinkError {
    pub(crate) fn new(kind: LinkErrorKind, message: &Message) -> Self {
        Self {
            kind,
            message: message.text().into(),
        }
    }

    /// What is wrong.
    pub const fn kind(&self) -> LinkErrorKind {
        self.kind
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for LinkError {
    /// The sentence, since this is what `unwrap` shows.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for LinkError {}
