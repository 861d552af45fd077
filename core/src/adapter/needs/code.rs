//! A module's types, constants and call trees, for the rules and limits that depend on them.

use crate::{DescriptorKind, EntryPoint, Stage};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use spirv_inlay_reflect::binary::spirv::{Decoration, Dim, Op, StorageClass};
use spirv_inlay_reflect::binary::{Id, Instruction, Module};

pub(super) struct Code<'a> {
    pub module: Module<'a>,
    types: BTreeMap<u32, Type<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    /// The definition of the type inside all array dimensions.
    pub innermost: Instruction<'a>,
    pub dimensions: usize,
    /// The least that it can take: no padding, and one element where a length is open.
    pub bytes: u64,
    /// The widths in bits of its numbers, or-ed together.
    pub widths: u32,
    /// It is a float, or a vector, matrix or array of floats.
    pub is_float: bool,
}

impl<'a> Code<'a> {
    pub fn parse(words: &'a [u32]) -> Option<Self> {
        let mut code = Self {
            module: Module::parse(words).ok()?,
            types: BTreeMap::new(),
        };
        // A type's parts come before it, so one pass is enough and no cycle can form.
        for instruction in code.module.instructions() {
            if let (Some(id), Some(ty)) = (instruction.result_id(), code.describe(instruction)) {
                code.types.insert(id.0, ty);
            }
        }
        Some(code)
    }

    fn describe(&self, instruction: Instruction<'a>) -> Option<Type<'a>> {
        let op = instruction.op().filter(|op| op.is_type())?;
        let mut ty = Type {
            innermost: instruction,
            dimensions: 0,
            bytes: 0,
            widths: 0,
            is_float: op == Op::TypeFloat,
        };
        let repeated = |part: u32, count: u32| {
            let mut ty = self.ty(part)?;
            ty.bytes = ty.bytes.saturating_mul(count.into());
            Some(ty)
        };
        match (op, instruction.operands()) {
            (Op::TypeBool, _) => ty.bytes = 4,
            (Op::TypePointer, _) => ty.bytes = 8,
            (Op::TypeInt | Op::TypeFloat, &[width, ..]) => {
                (ty.bytes, ty.widths) = (u64::from(width / 8), width);
            }
            (Op::TypeVector | Op::TypeMatrix, &[part, count]) => {
                ty = repeated(part, count)?;
                ty.innermost = instruction;
            }
            (Op::TypeArray | Op::TypeRuntimeArray, &[element, ref length @ ..]) => {
                let length = length.first().and_then(|id| self.constant(*id));
                ty = repeated(element, length.unwrap_or(1))?;
                ty.dimensions += 1;
            }
            (Op::TypeStruct, members) => {
                for member in members.iter().filter_map(|id| self.ty(*id)) {
                    ty.bytes = ty.bytes.saturating_add(member.bytes);
                    ty.widths |= member.widths;
                }
            }
            _ => {}
        }
        Some(ty)
    }

    pub fn ty(&self, id: u32) -> Option<Type<'a>> {
        self.types.get(&id).copied()
    }

    pub fn type_of(&self, value: u32) -> Option<Type<'a>> {
        self.ty(self.module.definition(Id(value))?.result_type()?.0)
    }

    /// The storage class of the value `pointer`, and the type that it points to.
    pub fn pointee(&self, pointer: u32) -> Option<(StorageClass, Type<'a>)> {
        let ty = self.type_of(pointer)?.innermost;
        match (ty.op()?, ty.operands()) {
            (Op::TypePointer, &[class, pointee]) => {
                Some((StorageClass::from_u32(class)?, self.ty(pointee)?))
            }
            _ => None,
        }
    }

    /// The low word of a constant that cannot be specialized.
    pub fn constant(&self, id: u32) -> Option<u32> {
        let definition = self.module.definition(Id(id))?;
        let is_fixed = definition.op() == Some(Op::Constant);
        definition.literal(0).ok().filter(|_| is_fixed)
    }

    /// Whether `id` is computed as the shader runs.
    pub fn is_dynamic(&self, id: u32) -> bool {
        let op = self.module.definition(Id(id)).and_then(|own| own.op());
        op.is_some_and(|op| !op.is_constant())
    }

    pub fn is_decorated(&self, ty: Type<'_>, kind: Decoration) -> bool {
        let has = |id| (self.module.decorations(id)).any(|own| own.kind() == Some(kind));
        ty.innermost.result_id().is_some_and(has)
    }

    /// The kind of descriptor that `ty` is in `class`, or is an array of.
    pub fn descriptor(&self, class: StorageClass, ty: Type<'a>) -> Option<DescriptorKind> {
        use DescriptorKind as Kind;
        let is_block = self.is_decorated(ty, Decoration::Block);
        let image = match (class, ty.innermost.op()?) {
            (StorageClass::Uniform, _) if is_block => return Some(Kind::UniformBuffer),
            (StorageClass::Uniform | StorageClass::StorageBuffer, _) => {
                let is_buffer = is_block || self.is_decorated(ty, Decoration::BufferBlock);
                return is_buffer.then_some(Kind::StorageBuffer);
            }
            (StorageClass::UniformConstant, Op::TypeSampler) => return Some(Kind::Sampler),
            (StorageClass::UniformConstant, Op::TypeImage) => ty.innermost,
            (StorageClass::UniformConstant, Op::TypeSampledImage) => {
                self.ty(ty.innermost.literal(0).ok()?)?.innermost
            }
            _ => return None,
        };
        let &[_, dim, _, _, _, sampled, ..] = image.operands() else {
            return None;
        };
        Some(match (Dim::from_u32(dim)?, sampled) {
            (Dim::DimSubpassData, _) => Kind::InputAttachment,
            (Dim::DimBuffer, 2) => Kind::StorageTexelBuffer,
            (Dim::DimBuffer, _) => Kind::UniformTexelBuffer,
            (_, 2) => Kind::StorageImage,
            _ => Kind::SampledImage,
        })
    }

    /// The function of `entry`.
    pub fn entry_point(&self, entry: EntryPoint<'_>) -> Option<u32> {
        self.module.instructions().find_map(|own| {
            let (Some(Op::EntryPoint), &[model, function, ..]) = (own.op(), own.operands()) else {
                return None;
            };
            let is_it =
                Stage::from_word(model) == entry.stage() && own.string(2).ok()?.0 == entry.name();
            is_it.then_some(function)
        })
    }

    /// The instructions of `function` and of all that it calls.
    pub fn call_tree(&self, function: u32) -> Vec<Instruction<'a>> {
        let (mut bodies, mut current) = (BTreeMap::<_, Vec<_>>::new(), None);
        for instruction in self.module.instructions() {
            if instruction.op() == Some(Op::Function) {
                current = instruction.result_id();
            } else if let Some(Id(function)) = current {
                bodies.entry(function).or_default().push(instruction);
            }
        }
        let (mut reached, mut pending) = (Vec::new(), vec![function]);
        while let Some(function) = pending.pop() {
            for instruction in bodies.remove(&function).unwrap_or_default() {
                if instruction.op() == Some(Op::FunctionCall) {
                    pending.extend(instruction.operands().first());
                }
                reached.push(instruction);
            }
        }
        reached
    }

    /// The storage class and type of each variable that the call tree of `function` uses.
    pub fn variables(&self, function: u32) -> Vec<(StorageClass, Type<'a>)> {
        let mut used = BTreeSet::<u32>::new();
        for instruction in self.call_tree(function) {
            // Further operands may be literals, which could be mistaken for ids.
            let ids = match instruction.op() {
                Some(Op::Variable) => 0,
                Some(Op::CopyMemory) => 2,
                Some(Op::FunctionCall | Op::EmitMeshTasksEXT | Op::Select | Op::Phi) => usize::MAX,
                _ => 1,
            };
            used.extend(instruction.operands().iter().take(ids));
        }
        let op_of = |id| self.module.definition(Id(id))?.op();
        (used.into_iter())
            .filter(|id| op_of(*id) == Some(Op::Variable))
            .filter_map(|id| self.pointee(id))
            .collect()
    }
}
