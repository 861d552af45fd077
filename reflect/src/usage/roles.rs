//! What each opcode does with resources, and which of its operands are ids.

use spirv::Op::{self, *};

use super::{COMPARE, Effects, MENTION, READ, SAMPLE, WRITE};
use crate::binary::grammar::{OPCODE_COUNT, ResultKind, result_kind};

/// The numbers count operands, which start after the result type and result id.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// No operand can refer to a resource.
    Inert,
    Label,
    Branch,
    BranchConditional,
    Switch,
    Discard,
    Call,
    Return,
    Parameter,
    Variable,
    Load,
    Store,
    Copy,
    Cast,
    Extended,
    /// A cooperative matrix operation whose last operand may be a function that it calls.
    Callback,
    /// It reads its first operand through a sampler, without a comparison.
    Sample,
    /// The result refers to the same resource as the operand at this index.
    Derive(u8),
    /// The result may refer to the same resource as any of the first `n` operands.
    Merge(u8),
    /// The instruction has these effects on its first `n` operands.
    Touch(Effects, u8),
    Unknown,
}

/// The operand count that means all operands.
pub(super) const ALL: u8 = u8::MAX;

/// By opcode.
pub(super) static ROLES: [Role; OPCODE_COUNT] = {
    let mut roles = [Role::Unknown; OPCODE_COUNT];
    let mut opcode = 0;
    while opcode < OPCODE_COUNT {
        roles[opcode] = match opcode as u32 {
            _ if matches!(result_kind(opcode as u32), ResultKind::Unknown) => Role::Unknown,
            opcode if is_inert(opcode) => Role::Inert,
            // Every other opcode that `LISTED` lacks has only ids as operands.
            _ => Role::Touch(READ | WRITE, ALL),
        };
        opcode += 1;
    }
    let mut group = 0;
    while group < LISTED.len() {
        let (role, ops) = LISTED[group];
        let mut index = 0;
        while index < ops.len() {
            roles[ops[index] as usize] = role;
            index += 1;
        }
        group += 1;
    }
    roles
};

const fn is_inert(opcode: u32) -> bool {
    let mut index = 0;
    while index < INERT.len() {
        if INERT[index].0 as u32 <= opcode && opcode <= INERT[index].1 as u32 {
            return true;
        }
        index += 1;
    }
    false
}

/// Inclusive ranges of opcodes. `LISTED` overrides them.
const INERT: &[(Op, Op)] = &[
    (Nop, FunctionEnd),
    (Decorate, Transpose),
    (ConvertFToU, QuantizeToF16),
    (SNegate, MemoryBarrier),
    (LoopMerge, LifetimeStop),
    (GroupAll, GroupSMax),
    (ImageSparseTexelsResident, NoLine),
    (ConstantPipeStorage, ConstantPipeStorage),
    (ModuleProcessed, GroupNonUniformQuadSwap),
    (GraphConstantARM, GraphEntryPointARM),
    (TypeGraphARM, TypeUntypedPointerKHR),
    (SDot, TypeCooperativeMatrixKHR),
    (CooperativeMatrixMulAddKHR, CooperativeMatrixLengthKHR),
    (GroupIAddNonUniformAMD, GroupSMaxNonUniformAMD),
    (ConstantStringAMDX, TypeBufferEXT),
    (MemberDecorateIdEXT, ConstantSizeOfEXT),
    (SamplerImageAddressingModeNV, SamplerImageAddressingModeNV),
    (AsmTargetINTEL, AsmINTEL),
    (DecorateString, MemberDecorateString),
    (ArbitraryFloatSinCosPiALTERA, FixedExpALTERA),
    (TypeBufferSurfaceINTEL, SpecConstantCompositeContinuedINTEL),
    (SubgroupMatrixMultiplyAccumulateINTEL, BitwiseFunctionINTEL),
    (ConditionalExtensionINTEL, SpecConstantCapabilitiesINTEL),
    (GroupIMulKHR, RoundFToTF32INTEL),
];

#[rustfmt::skip]
const LISTED: &[(Role, &[Op])] = &[
    (Role::Label, &[Label]),
    (Role::Branch, &[Branch]),
    (Role::BranchConditional, &[BranchConditional]),
    (Role::Switch, &[Switch]),
    (Role::Discard, &[Kill, TerminateInvocation, DemoteToHelperInvocation]),
    (Role::Call, &[FunctionCall]),
    (Role::Return, &[ReturnValue]),
    (Role::Parameter, &[FunctionParameter]),
    (Role::Variable, &[Variable, UntypedVariableKHR]),
    (Role::Load, &[Load]),
    (Role::Store, &[Store]),
    (Role::Copy, &[CopyMemory, CopyMemorySized]),
    (Role::Cast, &[Bitcast, ConvertUToPtr]),
    (Role::Extended, &[ExtInst, ExtInstWithForwardRefsKHR]),
    (Role::Callback, &[CooperativeMatrixReduceNV, CooperativeMatrixLoadTensorNV]),
    (Role::Derive(0), &[
        AccessChain, InBoundsAccessChain, PtrAccessChain, InBoundsPtrAccessChain, RawAccessChainNV,
        ImageTexelPointer, Image, CopyObject, CopyLogical, CompositeExtract, BufferPointerEXT,
        GenericCastToPtrExplicit, CompositeConstructReplicateEXT,
    ]),
    (Role::Derive(1), &[
        UntypedAccessChainKHR, UntypedInBoundsAccessChainKHR, UntypedPtrAccessChainKHR,
        UntypedInBoundsPtrAccessChainKHR, UntypedImageTexelPointerEXT,
    ]),
    (Role::Merge(2), &[SampledImage, CompositeInsert]),
    (Role::Merge(ALL), &[Phi, Select, CompositeConstruct]),
    (Role::Touch(MENTION, 1), &[
        ArrayLength, ImageQueryFormat, ImageQueryOrder, ImageQuerySizeLod, ImageQuerySize,
        ImageQueryLod, ImageQueryLevels, ImageQuerySamples, TensorQuerySizeARM, UntypedPrefetchKHR,
        SubgroupBlockPrefetchINTEL, TaskSequenceCreateALTERA,
    ]),
    (Role::Touch(MENTION, 2), &[UntypedArrayLengthKHR, PtrEqual, PtrNotEqual, PtrDiff]),
    (Role::Sample, &[
        ImageSampleImplicitLod, ImageSampleExplicitLod, ImageSampleProjImplicitLod,
        ImageSampleProjExplicitLod, ImageGather,
        ImageSparseSampleImplicitLod, ImageSparseSampleExplicitLod,
        ImageSparseSampleProjImplicitLod, ImageSparseSampleProjExplicitLod, ImageSparseGather,
    ]),
    (Role::Touch(READ, 1), &[
        ImageFetch, ImageRead, ImageSparseFetch, ImageSparseRead, ImageSampleFootprintNV, AtomicLoad, TensorReadARM,
        CooperativeMatrixLoadKHR, CooperativeMatrixLoadNV, CooperativeVectorLoadNV,
        SubgroupBlockReadINTEL, SubgroupImageBlockReadINTEL, MaskedGatherINTEL,
    ]),
    (Role::Touch(READ, 9), &[CooperativeVectorMatrixMulNV, CooperativeVectorMatrixMulAddNV]),
    (Role::Touch(READ | SAMPLE | COMPARE, 1), &[
        ImageSampleDrefImplicitLod, ImageSampleDrefExplicitLod, ImageSampleProjDrefImplicitLod,
        ImageSampleProjDrefExplicitLod, ImageDrefGather, ImageSparseSampleDrefImplicitLod,
        ImageSparseSampleDrefExplicitLod, ImageSparseSampleProjDrefImplicitLod,
        ImageSparseSampleProjDrefExplicitLod, ImageSparseDrefGather,
    ]),
    (Role::Touch(WRITE, 1), &[
        ImageWrite, AtomicStore, AtomicFlagClear, TensorWriteARM, CooperativeMatrixStoreKHR,
        CooperativeMatrixStoreNV, CooperativeMatrixStoreTensorNV, CooperativeVectorStoreNV,
        SubgroupBlockWriteINTEL, SubgroupImageBlockWriteINTEL,
    ]),
    (Role::Touch(WRITE, 2), &[MaskedScatterINTEL]),
    (Role::Touch(READ | WRITE, 3), &[UntypedGroupAsyncCopyKHR]),
];
