//! naga's SPIR-V, opened so that types, constants and notes can be added.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroU32;

use naga::{Expression, Handle, Scalar, ScalarKind as Kind};
use spirv::{Decoration, Op, StorageClass};

use crate::binary::{self, HEADER_WORDS};

/// The length that a `binding_array` has for naga's writer, if it has none in the source.
pub(super) const UNSIZED: NonZeroU32 = NonZeroU32::new(0x7FFF_FFED).unwrap();

pub(super) type Instruction = (Op, Vec<u32>);

/// An id, and its type.
pub(super) type Value = (u32, Scalar);

pub(super) struct Patch {
    header: [u32; HEADER_WORDS],
    /// Those before the functions.
    pub globals: Vec<Instruction>,
    pub functions: Vec<Instruction>,
    pub values: HashMap<Handle<Expression>, Value>,
    pub constants: HashMap<Handle<naga::Override>, Value>,
    pub has_local_size_id: bool,
}

impl Patch {
    pub fn new(words: &[u32]) -> Self {
        let (header, mut rest) = words
            .split_first_chunk()
            .unwrap_or((&[0; HEADER_WORDS], &[]));
        let mut globals = Vec::new();
        while let Some(first) = rest.first()
            && let Some(op) = Op::from_u32(first & 0xFFFF)
            && let Some(([_, operands @ ..], after)) = rest.split_at_checked(*first as usize >> 16)
        {
            globals.push((op, operands.to_vec()));
            rest = after;
        }
        let first_function = globals.iter().position(|(op, _)| *op == Op::Function);
        Self {
            header: *header,
            functions: globals.split_off(first_function.unwrap_or(globals.len())),
            globals,
            values: HashMap::new(),
            constants: HashMap::new(),
            has_local_size_id: false,
        }
    }

    /// Takes the length [`UNSIZED`] off again. No array of data can be that long.
    pub fn allow_unsized_bindings(&mut self) {
        let constants = (self.globals.iter())
            .filter(|(op, words)| *op == Op::Constant && words[2..] == [UNSIZED.get()]);
        let (lengths, mut has_any) = (Vec::from_iter(constants.map(|(_, words)| words[1])), false);
        for (op, words) in &mut self.globals {
            if *op == Op::TypeArray && lengths.contains(&words[2]) {
                (*op, has_any) = (Op::TypeRuntimeArray, true);
                words.truncate(2);
            }
        }
        if !has_any {
            return;
        }
        for needed in [
            (
                Op::Capability,
                vec![spirv::Capability::RuntimeDescriptorArray as u32],
            ),
            (
                Op::Extension,
                binary::literal("SPV_EXT_descriptor_indexing"),
            ),
        ] {
            if !self.globals.contains(&needed) {
                self.insert_before(|op| op != Op::Capability, needed);
            }
        }
    }

    /// naga gives every type offsets and strides, which Vulkan forbids in workgroup memory. A type
    /// that a buffer also has must keep them.
    pub fn drop_workgroup_layouts(&mut self) {
        use StorageClass::{PushConstant, StorageBuffer, Uniform, Workgroup};
        let in_buffers = self.types_in(&[Uniform, StorageBuffer, PushConstant]);
        let bare = &self.types_in(&[Workgroup]) - &in_buffers;
        self.globals.retain(|(op, words)| match (op, &words[..]) {
            (Op::Decorate, [ty, decoration, ..])
            | (Op::MemberDecorate, [ty, _, decoration, ..]) => {
                use Decoration::{ArrayStride, ColMajor, MatrixStride, Offset};
                let is_layout = matches!(
                    Decoration::from_u32(*decoration),
                    Some(ArrayStride | ColMajor | MatrixStride | Offset)
                );
                !(is_layout && bare.contains(ty))
            }
            _ => true,
        });
    }

    /// The types that pointers of these classes reach. Each is declared after its parts.
    fn types_in(&self, classes: &[StorageClass]) -> HashSet<u32> {
        let mut types = HashSet::new();
        for (op, words) in self.globals.iter().rev() {
            match (op, &words[..]) {
                (Op::TypePointer, &[_, class, ty])
                    if classes.iter().any(|it| *it as u32 == class) =>
                {
                    types.insert(ty);
                }
                (Op::TypeArray | Op::TypeRuntimeArray | Op::TypeStruct, [id, parts @ ..])
                    if types.contains(id) =>
                {
                    types.extend(parts);
                }
                _ => {}
            }
        }
        types
    }

    /// Removes the `OpVariable` of this name, and gives its operands.
    pub fn take_variable(&mut self, name: &str) -> Vec<u32> {
        let name = binary::literal(name);
        let named = self
            .globals
            .iter()
            .find(|(op, words)| *op == Op::Name && words[1..] == name);
        let id = named.map(|(_, words)| words[0]);
        let at = (self.globals.iter())
            .position(|(op, words)| *op == Op::Variable && Some(words[1]) == id);
        at.map(|at| self.globals.remove(at).1).unwrap_or_default()
    }

    pub fn operation(&mut self, op: Op, result: Scalar, arguments: &[Value]) -> Value {
        let operands = [op as u32]
            .into_iter()
            .chain(arguments.iter().map(|(id, _)| *id));
        let ty = self.ty(result);
        (
            self.declare(Op::SpecConstantOp, ty, &Vec::from_iter(operands)),
            result,
        )
    }

    pub fn number(&mut self, scalar: Scalar, bits: u64) -> Value {
        self.scalar(
            [Op::ConstantFalse, Op::ConstantTrue, Op::Constant],
            scalar,
            bits,
        )
    }

    pub fn scalar(&mut self, [no, yes, number]: [Op; 3], scalar: Scalar, bits: u64) -> Value {
        let words = [bits as u32, (bits >> 32) as u32];
        let (op, words) = match scalar.kind {
            Kind::Bool => (if bits == 0 { no } else { yes }, &[][..]),
            _ => (number, &words[..usize::from(scalar.width).div_ceil(4)]),
        };
        let ty = self.ty(scalar);
        (self.declare(op, ty, words), scalar)
    }

    pub fn ty(&mut self, scalar: Scalar) -> u32 {
        let bits = 8 * u32::from(scalar.width);
        match scalar.kind {
            Kind::Bool => self.declare_type(Op::TypeBool, &[]),
            Kind::Float => self.declare_type(Op::TypeFloat, &[bits]),
            kind => self.declare_type(Op::TypeInt, &[bits, u32::from(kind == Kind::Sint)]),
        }
    }

    pub fn declare_type(&mut self, op: Op, operands: &[u32]) -> u32 {
        if let Some((_, words)) = self
            .globals
            .iter()
            .find(|(own, words)| *own == op && words[1..] == *operands)
        {
            return words[0];
        }
        let id = self.new_id();
        self.globals.push((op, [&[id], operands].concat()));
        id
    }

    /// Equal constants share an id, unless they can be specialized apart.
    pub fn declare(&mut self, op: Op, ty: u32, operands: &[u32]) -> u32 {
        let is_equal =
            |(own, words): &&Instruction| *own == op && words[0] == ty && words[2..] == *operands;
        if let (Op::Constant | Op::SpecConstantOp, Some((_, words))) =
            (op, self.globals.iter().find(is_equal))
        {
            return words[1];
        }
        let id = self.new_id();
        self.globals.push((op, [&[ty, id], operands].concat()));
        id
    }

    pub fn decorate(&mut self, id: u32, decoration: Decoration, value: u32) {
        self.insert_before(
            |op| op.is_type(),
            (Op::Decorate, vec![id, decoration as u32, value]),
        );
    }

    pub fn insert_before(&mut self, is_later: impl Fn(Op) -> bool, instruction: Instruction) {
        let at = self.globals.iter().position(|(op, _)| is_later(*op));
        self.globals
            .insert(at.unwrap_or(self.globals.len()), instruction);
    }

    pub fn new_id(&mut self) -> u32 {
        self.header[3] += 1;
        self.header[3] - 1
    }

    pub fn finish(mut self, notes: &[String]) -> Vec<u32> {
        for note in notes {
            let string = (
                Op::String,
                [vec![self.new_id()], binary::literal(note)].concat(),
            );
            self.insert_before(
                |op| op == Op::Name || op == Op::MemberName || op.is_annotation() || op.is_type(),
                string,
            );
        }
        let mut words = self.header.to_vec();
        for (op, operands) in self.globals.iter().chain(&self.functions) {
            words.push((operands.len() as u32 + 1) << 16 | *op as u32);
            words.extend(operands);
        }
        words
    }
}
