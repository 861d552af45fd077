//! Gives every block variable the type of a record, and sends its loads and stores there.
//!
//! The shader's own types lose their layout, and remain the types of values. A pointer into a block
//! is only noted, until an instruction uses it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec, vec::Vec};
use core::mem::take;

use spirv::Decoration::{
    self, ArrayStride, Block, BufferBlock, Coherent, ColMajor, MatrixStride, NonReadable,
    NonWritable, Offset, Restrict, RowMajor, Volatile,
};
use spirv::{Op, StorageClass};

use super::Result;
use super::access::{Accessor, Action, Cursor};
use super::editor::{Editor, Inst, malformed};
use super::records::{self, Space, Stored};

const OF_LAYOUT: [Decoration; 10] = [
    Offset,
    ArrayStride,
    MatrixStride,
    RowMajor,
    ColMajor,
    NonWritable,
    NonReadable,
    Coherent,
    Volatile,
    Restrict,
];

struct Retyped {
    name: String,
    class: u32,
    /// The shader's own.
    ty: u32,
    members: Vec<u32>,
    stored: Stored,
}

/// By id: the variable that a pointer leads into, and its indices.
type Pointers = BTreeMap<u32, (u32, Vec<u32>)>;

pub(super) fn rewrite(editor: &mut Editor) -> Result<()> {
    let is_aggregate = |inst: &&Inst| {
        matches!(
            inst.op,
            Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray
        )
    };
    let own_types = Vec::from_iter(
        editor
            .globals
            .values()
            .filter(is_aggregate)
            .map(|inst| inst.id),
    );
    let (mut blocks, atomic_vectors) = (BTreeMap::new(), atomic_vectors(editor)?);
    for variable in editor.variables(&[
        StorageClass::Uniform,
        StorageClass::StorageBuffer,
        StorageClass::PushConstant,
    ]) {
        blocks.insert(variable.id, retype(editor, &variable, &atomic_vectors)?);
    }
    own_types
        .into_iter()
        .for_each(|ty| editor.undecorate(ty, &OF_LAYOUT));
    blocks
        .values()
        .for_each(|block| editor.undecorate(block.ty, &[Block, BufferBlock]));

    let mut pointers: Pointers = blocks.keys().map(|&id| (id, (id, Vec::new()))).collect();
    let (code, mut first_label) = (take(&mut editor.code), None);
    let mut accessor = Accessor {
        editor,
        locals: Vec::new(),
    };
    for inst in code {
        match inst.op {
            Op::Label => first_label = first_label.or(Some(accessor.editor.code.len())),
            Op::FunctionEnd => {
                if let Some(at) = first_label.take() {
                    accessor
                        .editor
                        .code
                        .splice(at + 1..at + 1, take(&mut accessor.locals));
                }
            }
            _ => {}
        }
        redirect(&mut accessor, inst, &blocks, &mut pointers)?;
    }
    Ok(())
}

/// The vector types that have an atomic operation on a component, at which naga's reader panics.
fn atomic_vectors(editor: &Editor) -> Result<BTreeSet<u32>> {
    let values: BTreeMap<u32, &Inst> = (editor.globals.values().chain(&editor.code))
        .map(|inst| (inst.id, inst))
        .collect();
    let mut vectors = BTreeSet::new();
    for atomic in editor.code.iter().filter(|inst| inst.is_atomic()) {
        let Some(chain) = values.get(&atomic.arg(0)) else {
            continue;
        };
        let (Op::AccessChain, [base, indices @ .., _]) = (chain.op, &chain.args[..]) else {
            continue;
        };
        let pointer = values.get(base).ok_or_else(malformed)?.ty;
        let holder = editor.type_at(editor.pointee(pointer)?, indices)?;
        if editor.get(holder)?.op == Op::TypeVector {
            if editor.get(pointer)?.arg(0) == StorageClass::Workgroup as u32 {
                return Err(editor.unsupported("SharedComponent"));
            }
            vectors.insert(holder);
        }
    }
    Ok(vectors)
}

fn retype(editor: &mut Editor, variable: &Inst, atomic_vectors: &BTreeSet<u32>) -> Result<Retyped> {
    let (id, class, ty) = (variable.id, variable.arg(0), editor.pointee(variable.ty)?);
    let (set, binding) = editor.place(id);
    let name = editor
        .name(id, None)
        .or_else(|| editor.name(ty, None))
        .unwrap_or_else(|| format!("Set{set}Binding{binding}"));
    if editor.get(ty)?.op != Op::TypeStruct {
        return Err(format!(
            "has `{name}`, an array of buffers, which wgpu cannot take from SPIR-V\nhelp: put the array inside one buffer"
        ));
    }
    let kind = if editor.decoration(ty, None, BufferBlock).is_some() {
        BufferBlock
    } else {
        Block
    };
    let space = match StorageClass::from_u32(class) {
        Some(StorageClass::PushConstant) => Space::Push,
        Some(StorageClass::Uniform) if kind == Block => Space::Uniform,
        _ => Space::Storage,
    };
    let (record, stored) = records::lay_out(editor, ty, space, &name, atomic_vectors)?;
    editor.decorate(record.ty, None, kind, &[]);
    // naga takes structs of one shape and name for one type, and gives that one storage class.
    editor.set_name(record.ty, &format!("{name}_{id}"));

    // naga reads these on the variable alone, and knows no buffer that cannot be read.
    let count = editor.part_count(ty).unwrap_or(0);
    for (decoration, least) in [(NonWritable, count.max(1)), (Coherent, 1), (Volatile, 1)] {
        let members =
            (0..count).filter(|&member| editor.decoration(ty, Some(member), decoration).is_some());
        if space == Space::Storage && members.count() >= least as usize {
            editor.decorate(id, None, decoration, &[]);
        }
    }
    editor.undecorate(id, &[NonReadable]);
    let pointer = editor.pointer(class, record.ty);
    editor.redeclare(Inst::value(Op::Variable, pointer, id, &[class]));
    Ok(Retyped {
        name,
        class,
        ty,
        members: record.members,
        stored,
    })
}

fn redirect(
    accessor: &mut Accessor<'_>,
    mut inst: Inst,
    blocks: &BTreeMap<u32, Retyped>,
    pointers: &mut Pointers,
) -> Result<()> {
    let find = |id: u32| {
        pointers
            .get(&id)
            .and_then(|(variable, indices)| Some((*variable, blocks.get(variable)?, indices)))
    };
    let access = |accessor: &mut Accessor<'_>, pointer: u32, action: Action| {
        let (variable, block, indices) = find(pointer).ok_or_else(malformed)?;
        let at = Cursor {
            class: block.class,
            chain: vec![variable],
            members: &block.members,
        };
        accessor.access(&at, &block.stored, block.ty, indices, action)
    };
    match (inst.op, find(inst.arg(0)), find(inst.arg(1))) {
        (Op::AccessChain | Op::CopyObject, Some((variable, _, indices)), _) => {
            let indices = [indices, inst.args_from(1)].concat();
            accessor.editor.step(indices.len())?;
            pointers.insert(inst.id, (variable, indices));
            return Ok(());
        }
        (Op::Load, Some(_), _) => {
            (inst.op, inst.args) = (
                Op::CopyObject,
                vec![access(accessor, inst.arg(0), Action::Load)?],
            )
        }
        (Op::Store, Some(_), _) => {
            return access(accessor, inst.arg(0), Action::Store(inst.arg(1))).map(drop);
        }
        (Op::CopyMemory, Some((_, block, indices)), from) => {
            let value = match from {
                Some(_) => access(accessor, inst.arg(1), Action::Load)?,
                None => accessor.editor.emit(
                    Op::Load,
                    accessor.editor.type_at(block.ty, indices)?,
                    &[inst.arg(1)],
                ),
            };
            return access(accessor, inst.arg(0), Action::Store(value)).map(drop);
        }
        (Op::CopyMemory, None, Some(_)) => {
            inst = Inst::new(
                Op::Store,
                &[inst.arg(0), access(accessor, inst.arg(1), Action::Load)?],
            )
        }
        // A runtime array is the last member of its record.
        (Op::ArrayLength, Some((variable, block, _)), _) => {
            inst.args = vec![variable, block.members.iter().copied().max().unwrap_or(0)]
        }
        (_, Some(_), _) if inst.is_atomic() && !inst.args.is_empty() => {
            inst.args[0] = access(accessor, inst.arg(0), Action::Point)?
        }
        // `modf` and `frexp` write their second result through a pointer.
        (Op::ExtInst, ..) if inst.args.len() == 4 && find(inst.arg(3)).is_some() => {
            inst.args[3] = access(accessor, inst.arg(3), Action::Point)?
        }
        (Op::FunctionCall | Op::Select | Op::Phi | Op::ReturnValue | Op::PtrAccessChain, ..) => {
            if let Some((_, block, _)) = inst.args.iter().find_map(|&id| find(id)) {
                return Err(format!(
                    "passes on a pointer into `{}`, which wgpu cannot\nhelp: pass the value, or an index",
                    block.name
                ));
            }
        }
        _ => {}
    }
    accessor.editor.code.push(inst);
    Ok(())
}
