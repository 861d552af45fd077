use alloc::vec::Vec;

use spirv::{Op, StorageClass};

/// An instruction that owns its operands. An id of 0 stands for none.
///
/// One whose opcode is unknown is an `OpNop`, with all of its words in `args`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Inst {
    pub op: Op,
    pub ty: u32,
    pub id: u32,
    pub args: Vec<u32>,
}

impl Inst {
    /// One without a result.
    pub fn new(op: Op, args: &[u32]) -> Self {
        Self::value(op, 0, 0, args)
    }

    pub fn value(op: Op, ty: u32, id: u32, args: &[u32]) -> Self {
        let args = args.into();
        Self { op, ty, id, args }
    }

    pub fn label(id: u32) -> Self {
        Self::value(Op::Label, 0, id, &[])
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

    pub fn is_pointer_in(&self, classes: &[StorageClass]) -> bool {
        self.op == Op::TypePointer && classes.iter().any(|&class| class as u32 == self.arg(0))
    }
}
