//! Rewrites a module into the subset that naga translates faithfully to every backend.
//!
//! naga's writers for Metal, WGSL and GLSL drop offsets or strides, and its reader knows no combined
//! sampler and no composite varying. After this rewrite there is nothing for them to drop or refuse.

mod access;
mod arguments;
mod blocks;
mod editor;
mod natural;
mod prune;
mod records;
mod samplers;
mod simplify;
mod varyings;

use alloc::string::String;
use alloc::vec::Vec;

use crate::Stage;
use editor::Editor;

/// The sampler of a combined image sampler gets the image's binding plus this.
pub const SAMPLER_BINDING_SHIFT: u32 = 500;

/// What the rewrite cannot tell from the module.
#[derive(Default)]
pub struct Options<'a> {
    /// The name and stage of the one entry point to keep. Otherwise all are kept.
    pub entry: Option<(&'a str, Stage)>,
    /// The set and binding of each storage image to declare `writeonly`.
    pub write_only: &'a [(u32, u32)],
    /// Whether the bytes before a push block's first member become members too. wgpu then wants
    /// them set.
    pub pads_push_start: bool,
}

/// The result of [`rewrite`].
pub struct Rewritten {
    /// The new module.
    pub words: Vec<u32>,
    /// False if naga reads the old one right on every backend, provided that it takes it at all.
    pub is_needed: bool,
}

/// A predicate that follows the shader's name in a message, such as "passes `x` to a function".
type Result<T> = core::result::Result<T, String>;

/// `words` must be [baked](crate::bake).
///
/// # Errors
///
/// With a predicate to follow the shader's name, if it is malformed or cannot be rewritten.
pub fn rewrite(words: &[u32], options: &Options<'_>) -> Result<Rewritten> {
    let mut editor = Editor::read(words)?;
    simplify::run(&mut editor, options)?;
    prune::run(&mut editor);
    arguments::specialize(&mut editor)?;
    prune::run(&mut editor);
    samplers::split(&mut editor)?;
    varyings::split(&mut editor)?;
    blocks::rewrite(&mut editor, options.pads_push_start)?;
    prune::run(&mut editor);
    Ok(Rewritten {
        is_needed: editor.would_be_misread,
        words: editor.write()?,
    })
}
