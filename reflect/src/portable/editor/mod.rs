//! A module as lists of instructions that passes can change.

mod words;

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use spirv::{Decoration, Op, StorageClass};

use super::Result;
use crate::binary::{HEADER_WORDS, decode_string};
use crate::limits::MAX_TYPE_NESTING;
use words::encode;

/// An id of 0 stands for none.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Inst {
    pub op: Op,
    pub ty: u32,
    pub id: u32,
    pub args: Vec<u32>,
}

impl Inst {
    /// One without a result.
    pub fn new(op: Op, args: &[u32]) -> Self {
        Self {
            op,
            ty: 0,
            id: 0,
            args: args.into(),
        }
    }

    pub fn label(id: u32) -> Self {
        Self {
            id,
            ..Self::new(Op::Label, &[])
        }
    }

    pub fn is_atomic(&self) -> bool {
        (Op::AtomicLoad..=Op::AtomicXor).contains(&self.op) || self.op == Op::AtomicFAddEXT
    }

    /// 0 if it has too few, which no later lookup finds.
    pub fn arg(&self, index: usize) -> u32 {
        self.args.get(index).copied().unwrap_or(0)
    }

    pub fn args_from(&self, index: usize) -> &[u32] {
        self.args.get(index..).unwrap_or_default()
    }

    /// Whether the operand at `index` is an id, and not a literal.
    pub fn is_id(&self, index: usize) -> bool {
        use Op::*;
        match self.op {
            Constant | TypeInt | TypeFloat | String => false,
            TypeVector | TypeMatrix | TypeImage | CompositeExtract | Load | ArrayLength
            | SelectionMerge => index < 1,
            CompositeInsert | VectorShuffle | Store | CopyMemory | LoopMerge => index < 2,
            BranchConditional => index < 3,
            Switch => index < 2 || index % 2 == 1,
            TypePointer | Variable | Function => index != 0,
            ExtInst => index != 1,
            op if (GroupNonUniformIAdd..=GroupNonUniformLogicalXor).contains(&op)
                || op == GroupNonUniformBallotBitCount =>
            {
                index != 1
            }
            // The mask of image operands.
            ImageSampleImplicitLod
            | ImageSampleExplicitLod
            | ImageSampleProjImplicitLod
            | ImageSampleProjExplicitLod
            | ImageFetch
            | ImageRead => index != 2,
            op if (ImageSampleImplicitLod..=ImageWrite).contains(&op) => index != 3,
            _ => true,
        }
    }

    pub fn is_variable_in(&self, classes: &[StorageClass]) -> bool {
        self.op == Op::Variable && classes.iter().any(|&class| class as u32 == self.arg(0))
    }
}

pub(super) struct EntryPoint {
    pub model: u32,
    pub function: u32,
    pub name: String,
    pub interface: Vec<u32>,
}

/// A decoration, or with the number [`NAME`] a name.
#[derive(Clone)]
pub(super) struct Annotation {
    pub member: Option<u32>,
    pub number: u32,
    pub args: Vec<u32>,
}

const NAME: u32 = u32::MAX;

/// New instructions, at most. Loading a whole array takes some for each element.
const MOST_ADDED: u32 = 1 << 20;

#[derive(Default)]
pub(super) struct Editor {
    header: [u32; HEADER_WORDS],
    next_id: u32,
    steps: u32,
    pub is_hlsl: bool,
    /// Capabilities, extensions, imports and the memory model.
    pub preamble: Vec<Inst>,
    pub entries: Vec<EntryPoint>,
    pub modes: Vec<Inst>,
    pub annotations: BTreeMap<u32, Vec<Annotation>>,
    /// The ids of `globals`, in the order of their declarations.
    pub order: Vec<u32>,
    /// Strings, types, constants and variables.
    pub globals: BTreeMap<u32, Inst>,
    /// The types and constants that may be declared only once, without their ids.
    unique: BTreeMap<Inst, u32>,
    /// All functions.
    pub code: Vec<Inst>,
}

impl Editor {
    /// From SPIR-V 1.4, an entry point lists every global variable that it uses.
    pub fn lists_all_variables(&self) -> bool {
        self.header[1] >= 0x0001_0400
    }

    pub fn new_id(&mut self) -> u32 {
        self.next_id = self.next_id.saturating_add(1);
        self.next_id - 1
    }

    /// Bounds the work of a walk over types, which may be deep, wide, or cyclic.
    pub fn step(&mut self, depth: usize) -> Result<()> {
        self.steps += 1;
        if self.steps > MOST_ADDED || depth > 4 * MAX_TYPE_NESTING {
            Err(too_large())
        } else {
            Ok(())
        }
    }

    /// The refusal of the instruction or the case `name`.
    pub fn unsupported(&self, name: &str) -> String {
        super::unsupported("instruction", name, self.is_hlsl)
    }

    /// The id of an extended instruction set.
    pub fn import(&mut self, name: &str) -> u32 {
        let mut import = Inst::new(Op::ExtInstImport, &encode(name));
        let is_it = |own: &&Inst| own.op == import.op && own.args == import.args;
        if let Some(found) = self.preamble.iter().find(is_it) {
            return found.id;
        }
        import.id = self.new_id();
        // Before the memory model.
        let (id, at) = (import.id, self.preamble.len().saturating_sub(1));
        self.preamble.insert(at, import);
        id
    }

    pub fn get(&self, id: u32) -> Result<&Inst> {
        self.globals.get(&id).ok_or_else(malformed)
    }

    pub fn variables(&self, classes: &[StorageClass]) -> Vec<Inst> {
        self.globals
            .values()
            .filter(|inst| inst.is_variable_in(classes))
            .cloned()
            .collect()
    }

    /// Declares it after all else, in place of any other with its id.
    pub fn redeclare(&mut self, inst: Inst) {
        if self.globals.contains_key(&inst.id) {
            self.order.retain(|&id| id != inst.id);
        }
        self.order.push(inst.id);
        self.globals.insert(inst.id, inst);
    }

    pub fn declare(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let id = self.new_id();
        self.redeclare(Inst {
            op,
            ty,
            id,
            args: args.into(),
        });
        id
    }

    /// The same, unless it is there already.
    pub fn intern(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let key = Inst {
            op,
            ty,
            id: 0,
            args: args.into(),
        };
        if let Some(&id) = self
            .unique
            .get(&key)
            .filter(|id| self.globals.contains_key(id))
        {
            return id;
        }
        let id = self.declare(op, ty, args);
        self.unique.insert(key, id);
        id
    }

    pub fn uint(&mut self) -> u32 {
        self.intern(Op::TypeInt, 0, &[32, 0])
    }

    pub fn constant(&mut self, value: u32) -> u32 {
        let uint = self.uint();
        self.intern(Op::Constant, uint, &[value])
    }

    pub fn value_of(&self, id: u32) -> Option<u32> {
        let inst = self.globals.get(&id)?;
        matches!(inst.op, Op::Constant | Op::ConstantNull).then(|| inst.arg(0))
    }

    pub fn pointer(&mut self, class: u32, to: u32) -> u32 {
        self.intern(Op::TypePointer, 0, &[class, to])
    }

    /// A new one that every entry point can use, which starts as this constant.
    pub fn private_variable(&mut self, constant: u32) -> Result<u32> {
        let class = StorageClass::Private as u32;
        let pointer = self.pointer(class, self.get(constant)?.ty);
        let variable = self.declare(Op::Variable, pointer, &[class, constant]);
        if self.lists_all_variables() {
            (self.entries.iter_mut()).for_each(|entry| entry.interface.push(variable));
        }
        Ok(variable)
    }

    pub fn pointee(&self, pointer: u32) -> Result<u32> {
        Some(self.get(pointer)?)
            .filter(|ty| ty.op == Op::TypePointer)
            .map(|ty| ty.arg(1))
            .ok_or_else(malformed)
    }

    /// How many members, elements, columns or components a type has. `None` for others.
    pub fn part_count(&self, ty: u32) -> Option<u32> {
        let ty = self.globals.get(&ty)?;
        match ty.op {
            Op::TypeStruct => Some(ty.args.len() as u32),
            Op::TypeArray => self.value_of(ty.arg(1)),
            Op::TypeVector | Op::TypeMatrix => Some(ty.arg(1)),
            _ => None,
        }
    }

    pub fn part_type(&self, ty: u32, index: u32) -> Result<u32> {
        let ty = self.get(ty)?;
        Ok(ty.arg(if ty.op == Op::TypeStruct {
            index as usize
        } else {
            0
        }))
    }

    /// The type that these indices, which are ids, lead to.
    pub fn type_at(&self, ty: u32, indices: &[u32]) -> Result<u32> {
        (indices.iter()).try_fold(ty, |ty, &index| {
            self.part_type(ty, self.value_of(index).unwrap_or(0))
        })
    }

    /// Appends an instruction with a result to the code.
    pub fn emit(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let id = self.new_id();
        self.code.push(Inst {
            op,
            ty,
            id,
            args: args.into(),
        });
        id
    }

    /// Starts a `void` function without parameters, up to its first label.
    pub fn begin_function(&mut self) -> u32 {
        let void = self.intern(Op::TypeVoid, 0, &[]);
        let ty = self.intern(Op::TypeFunction, 0, &[void]);
        let function = self.emit(Op::Function, void, &[0, ty]);
        self.emit(Op::Label, 0, &[]);
        function
    }

    pub fn call(&mut self, function: u32) {
        let void = self.intern(Op::TypeVoid, 0, &[]);
        self.emit(Op::FunctionCall, void, &[function]);
    }

    fn annotation(&self, id: u32, member: Option<u32>, number: u32) -> Option<&Annotation> {
        self.annotations
            .get(&id)?
            .iter()
            .find(|it| it.member == member && it.number == number)
    }

    /// Its first operand, or 0 if it has none.
    pub fn decoration(&self, id: u32, member: Option<u32>, decoration: Decoration) -> Option<u32> {
        self.annotation(id, member, decoration as u32)
            .map(|it| it.args.first().copied().unwrap_or(0))
    }

    /// In place of any other of its kind.
    pub fn decorate(&mut self, id: u32, member: Option<u32>, decoration: Decoration, args: &[u32]) {
        self.annotate(
            id,
            Annotation {
                member,
                number: decoration as u32,
                args: args.into(),
            },
        );
    }

    fn annotate(&mut self, id: u32, new: Annotation) {
        let all = self.annotations.entry(id).or_default();
        if new.member.is_none() {
            all.retain(|it| (it.member, it.number) != (None, new.number));
        }
        all.push(new);
    }

    pub fn undecorate(&mut self, id: u32, decorations: &[Decoration]) {
        if let Some(all) = self.annotations.get_mut(&id) {
            all.retain(|it| {
                decorations
                    .iter()
                    .all(|&unwanted| unwanted as u32 != it.number)
            });
        }
    }

    pub fn name(&self, id: u32, member: Option<u32>) -> Option<String> {
        Some(decode_string(&self.annotation(id, member, NAME)?.args)?.0)
            .filter(|name| !name.is_empty())
    }

    pub fn set_name(&mut self, id: u32, name: &str) {
        self.annotate(
            id,
            Annotation {
                member: None,
                number: NAME,
                args: encode(name),
            },
        );
    }

    /// The set and the binding of a variable.
    pub fn place(&self, id: u32) -> (u32, u32) {
        let number = |decoration: Decoration| self.decoration(id, None, decoration).unwrap_or(0);
        (
            number(Decoration::DescriptorSet),
            number(Decoration::Binding),
        )
    }
}

pub(super) fn malformed() -> String {
    "is not valid SPIR-V".to_string()
}

pub(super) fn too_large() -> String {
    "is too large to rewrite for wgpu\nhelp: read the elements of a large array one by one, and not the whole".to_string()
}
