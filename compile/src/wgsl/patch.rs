//! Changes naga's SPIR-V, for all that its writer has no option for.

use std::collections::HashSet;
use std::num::NonZeroU32;

use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::{Capability, Decoration, Op, StorageClass};
use spirv_inlay_reflect::edit::{Editor, Inst, encode_string};

use super::overrides::Overrides;
use super::{bounds, specialize};
use crate::Error;
use crate::backend::Failure;

/// The length that a `binding_array` has for naga's writer, if it has none in the source.
pub(super) const UNSIZED: NonZeroU32 = NonZeroU32::new(0x7FFF_FFED).unwrap();

/// The finished module, with `notes` as strings, and whether it has a `LocalSizeId`.
pub(super) fn patch(
    words: &[u32],
    overrides: &Overrides<'_>,
    notes: &[String],
) -> Result<(Vec<u32>, bool), Failure> {
    let mut editor = edit(words)?;
    specialize::run(&mut editor, overrides)?;
    bounds::skip_outside_buffers(&mut editor);
    allow_unsized_bindings(&mut editor);
    drop_workgroup_layouts(&mut editor);
    for note in notes {
        editor.declare(Op::String, 0, &encode_string(note));
    }
    let has_local_size_id = editor.modes.iter().any(|it| it.op == Op::ExecutionModeId);
    Ok((editor.write().map_err(refuse)?, has_local_size_id))
}

#[cfg(feature = "wesl")]
pub(super) fn add_notes(
    words: &[u32],
    notes: impl Iterator<Item = String>,
) -> Result<Vec<u32>, Error> {
    let mut editor = edit(words)?;
    notes.for_each(|note| _ = editor.declare(Op::String, 0, &encode_string(&note)));
    editor.write().map_err(refuse)
}

fn edit(words: &[u32]) -> Result<Editor, Error> {
    Module::parse(words)
        .and_then(|module| Editor::new(&module))
        .map_err(refuse)
}

fn refuse(error: spirv_inlay_reflect::Error) -> Error {
    Error::new(format!("naga's SPIR-V cannot be used: {error}"))
}

/// Takes the length [`UNSIZED`] off again. No array of data can be that long.
fn allow_unsized_bindings(editor: &mut Editor) {
    let is_length = |it: &&Inst| it.op == Op::Constant && it.args == [UNSIZED.get()];
    let lengths = Vec::from_iter(editor.declarations().filter(is_length).map(|it| it.id));
    let mut has_any = false;
    for ty in editor.globals.values_mut() {
        if ty.op == Op::TypeArray && lengths.contains(&ty.arg(1)) {
            (ty.op, has_any) = (Op::TypeRuntimeArray, true);
            ty.args.truncate(1);
        }
    }
    if has_any {
        let capability = Capability::RuntimeDescriptorArray as u32;
        editor.require(Inst::new(Op::Capability, &[capability]));
        let extension = encode_string("SPV_EXT_descriptor_indexing");
        editor.require(Inst::new(Op::Extension, &extension));
    }
}

/// naga gives every type offsets and strides, which Vulkan forbids in workgroup memory. A type
/// that a buffer also has must keep them.
fn drop_workgroup_layouts(editor: &mut Editor) {
    use Decoration::{ArrayStride, ColMajor, MatrixStride, Offset};
    use StorageClass::{PushConstant, StorageBuffer, Uniform, Workgroup};
    let in_buffers = types_in(editor, &[Uniform, StorageBuffer, PushConstant]);
    for &ty in types_in(editor, &[Workgroup]).difference(&in_buffers) {
        editor.undecorate(ty, &[ArrayStride, ColMajor, MatrixStride, Offset]);
    }
}

/// The types that pointers of these classes reach. Each is declared after its parts.
fn types_in(editor: &Editor, classes: &[StorageClass]) -> HashSet<u32> {
    let mut types = HashSet::new();
    for ty in editor.declarations().rev() {
        match ty.op {
            _ if ty.is_pointer_in(classes) => _ = types.insert(ty.arg(1)),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct if types.contains(&ty.id) => {
                types.extend(&ty.args);
            }
            _ => {}
        }
    }
    types
}
