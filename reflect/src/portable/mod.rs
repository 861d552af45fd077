//! Rewrites a module into the subset that naga translates faithfully to every backend.
//!
//! naga's writers for Metal, WGSL and GLSL drop offsets or strides. Its reader knows no combined
//! sampler and no composite varying, and gives some instructions another meaning. After this rewrite
//! there is nothing for them to drop or misread.
//!
//! SPIR-V has no words for three things that naga's IR has. They are left as *markers*, which the
//! caller must replace once naga has read the module:
//!
//! | Marker | Stands for |
//! |---|---|
//! | The samples of an image that is not multisampled, or the levels of one that is | Its layers |
//! | The result of a compare-and-swap, compared with itself | Whether it swapped |
//! | A gather from a depth image, which naga splats | The gather alone |

mod access;
mod arguments;
mod blocks;
mod editor;
mod flow;
mod lower;
mod number;
mod prune;
mod records;
mod samplers;
mod simplify;
mod varyings;
mod wording;

use alloc::{format, string::String, vec::Vec};

use spirv::Op;

use crate::Stage;
use crate::binary::{Module, in_host_order};
use editor::{Editor, malformed, too_large};
pub use wording::unsupported;

/// The sampler of a combined image sampler gets the image's binding plus this.
pub const SAMPLER_BINDING_SHIFT: u32 = 500;

/// What the rewrite cannot tell from the module.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The name and stage of the one entry point to keep. Otherwise all are kept.
    pub entry: Option<(&'a str, Stage)>,
    /// The set and binding of each storage image to declare `writeonly`.
    pub write_only: &'a [(u32, u32)],
    /// Whether messages use the names of HLSL and Slang, and not of GLSL.
    pub is_hlsl: bool,
}

/// A predicate that follows the shader's name in a message, such as "passes `x` to a function".
type Result<T> = core::result::Result<T, String>;

/// `words` must be [baked](crate::bake).
///
/// # Errors
///
/// With a predicate to follow the shader's name, if it is malformed or cannot be rewritten.
pub fn rewrite(words: &[u32], options: &Options<'_>) -> Result<Vec<u32>> {
    let mut editor = read(words)?;
    editor.rewrite.is_hlsl = options.is_hlsl;
    simplify::run(&mut editor, options)?;
    prune::run(&mut editor);
    arguments::specialize(&mut editor)?;
    prune::run(&mut editor);
    samplers::split(&mut editor)?;
    varyings::split(&mut editor)?;
    blocks::rewrite(&mut editor)?;
    flow::rewrite(&mut editor)?;
    lower::run(&mut editor)?;
    prune::run(&mut editor);
    lower::declare_coordinates(&mut editor);
    editor.write().map_err(|_| too_large())
}

/// Refuses the instructions that no pass could handle.
fn read(words: &[u32]) -> Result<Editor> {
    let words = in_host_order(words);
    let module = Module::parse(&words).map_err(|error| format!("cannot be read: {error}"))?;
    for at in module.instructions() {
        return Err(match at.op().filter(|_| at.is_known()) {
            None => format!(
                "has an unknown instruction, with the opcode {}",
                at.opcode()
            ),
            Some(Op::DecorationGroup) => "has decoration groups, which wgpu does not take".into(),
            Some(Op::TypeForwardPointer) => {
                "has device addresses, which wgpu does not have\nhelp: bind the buffers".into()
            }
            Some(_) => continue,
        });
    }
    Editor::new(&module).map_err(|_| malformed())
}
