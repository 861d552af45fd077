//! Whether a block already has the offsets and strides that WGSL's rules give.

use spirv::{Decoration, Op};

use super::editor::Editor;
use super::records::{Space, measure};

/// With `may_start_late`, the first member may have any offset.
pub(super) fn is_natural(editor: &Editor, block: u32, space: Space, may_start_late: bool) -> bool {
    let start = editor
        .decoration(block, Some(0), Decoration::Offset)
        .filter(|_| may_start_late);
    members(editor, block, space, start.unwrap_or(0).into()).is_some()
}

/// A struct's size and alignment, if it is natural. Laying it out has already bounded this walk.
fn members(editor: &Editor, ty: u32, space: Space, start: u64) -> Option<(u64, u64)> {
    let (mut end, mut most) = (start, 1);
    for (index, &member) in (0..).map(Some).zip(&editor.get(ty).ok()?.args) {
        let decoration = |kind: Decoration| editor.decoration(ty, index, kind).map(u64::from);
        let matrix_stride = decoration(Decoration::MatrixStride)
            .filter(|_| decoration(Decoration::RowMajor).is_none());
        let offset = decoration(Decoration::Offset)?;
        let (size, align) = part(editor, member, space, offset, matrix_stride)?;
        (offset == end.next_multiple_of(align)).then_some(())?;
        (end, most) = (offset + size, most.max(align));
    }
    Some((end.next_multiple_of(most), most))
}

fn part(
    editor: &Editor,
    ty: u32,
    space: Space,
    offset: u64,
    matrix_stride: Option<u64>,
) -> Option<(u64, u64)> {
    let (inst, len) = (
        editor.get(ty).ok()?,
        u64::from(editor.part_count(ty).unwrap_or(1)),
    );
    let (size, count, align) = match inst.op {
        Op::TypeStruct => members(editor, ty, space, 0).map(|(size, align)| (size, 1, align))?,
        Op::TypeMatrix => {
            let align = measure(editor, inst.arg(0)).ok()?.1;
            (matrix_stride == Some(align)).then_some((align, len, align))?
        }
        Op::TypeArray | Op::TypeRuntimeArray => {
            let (size, align) = part(editor, inst.arg(0), space, 0, matrix_stride)?;
            let stride = u64::from(editor.decoration(ty, None, Decoration::ArrayStride)?);
            (stride == size.next_multiple_of(align)).then_some((stride, len, align))?
        }
        _ => return measure(editor, ty).ok(),
    };
    // GL lays uniforms out by std140, which rounds all three to 16, and takes immediates apart.
    let is_kept = match space {
        Space::Storage => true,
        Space::Uniform => (offset | size).is_multiple_of(16),
        Space::Push => {
            inst.op == Op::TypeMatrix && len == 4 && editor.part_count(inst.arg(0)) == Some(4)
        }
    };
    is_kept.then_some((size * count, align))
}
