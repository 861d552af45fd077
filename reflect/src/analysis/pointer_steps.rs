//! The alignment of a device address, and the stride by which GLSL steps a `buffer_reference`.
//!
//! The stride is the block's size rounded up to `buffer_reference_align`, and glslang decorates neither. It
//! turns `pointer + n` into integer arithmetic, so the stride is read back from that code.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use spirv::{MemoryAccess, Op, StorageClass};

use crate::binary::{Id, Instruction};
use crate::context::Context;
use crate::error::Result;
use crate::limits::MAX_TYPE_NESTING;

/// The extension that allows such arithmetic.
const EXTENSION: &str = "GL_EXT_buffer_reference2";
const DEFAULT_ALIGNMENT: u64 = 16;

/// What the code shows about one pointer type.
#[derive(Default)]
pub(super) struct Steps {
    /// The constants that an index is multiplied by.
    factors: Vec<u64>,
    /// The constants that are added. Each is a multiple of the stride.
    offsets: Vec<u64>,
    /// The largest `Aligned` of an access through it.
    pub alignment: u64,
    /// The first member is accessed, whose `Aligned` is the block's own alignment.
    is_alignment_exact: bool,
}

pub(super) enum Stride {
    NotStepped,
    Known(u32),
    Unknown,
}

impl Steps {
    /// `extent` is the end of the block's data.
    pub fn stride(&self, extent: u64) -> Stride {
        let least = self.alignment.max(1).ilog2().min(30);
        let most = if self.is_alignment_exact { least } else { 30 };
        let mut strides: Vec<u64> = (least..=most)
            .map(|power| extent.max(1).next_multiple_of(1 << power))
            .collect();
        strides.dedup();
        // Code may also do arithmetic of its own on an address, with any constant.
        if let Some(&stride) = strides.iter().find(|stride| self.factors.contains(stride)) {
            return u32::try_from(stride).map_or(Stride::NotStepped, Stride::Known);
        }
        strides.retain(|&stride| {
            self.offsets
                .iter()
                .any(|offset| offset.is_multiple_of(stride))
        });
        match strides[..] {
            [] => Stride::NotStepped,
            [only] => u32::try_from(only).map_or(Stride::NotStepped, Stride::Known),
            _ if extent.is_multiple_of(DEFAULT_ALIGNMENT) => Stride::NotStepped,
            _ => Stride::Unknown,
        }
    }
}

/// By pointer type.
pub(super) fn find(cx: &Context<'_>) -> Result<BTreeMap<Id, Steps>> {
    let mut steps: BTreeMap<Id, Steps> = BTreeMap::new();
    let is_address = |ty: &Instruction<'_>| {
        ty.is(Op::TypePointer) && ty.literal(0) == Ok(StorageClass::PhysicalStorageBuffer as u32)
    };
    if !cx.module.outline.types.iter().any(is_address) {
        return Ok(steps);
    }
    let can_step = (cx.module.outline.source_extensions.iter())
        .any(|found| found.string(0).is_ok_and(|(name, _)| name == EXTENSION));
    // glslang gives the load of a swizzled vector only the alignment of its scalar.
    let shuffles = cx
        .module
        .instructions()
        .filter(|it| it.is(Op::VectorShuffle));
    let swizzled = BTreeSet::from_iter(shuffles.filter_map(|it| it.id(0).ok()));
    for instruction in cx.module.instructions() {
        cx.spend(1)?;
        match (instruction.op(), instruction.operands()) {
            (Some(Op::ConvertUToPtr), &[sum]) if can_step => {
                _ = note_step(cx, &mut steps, instruction, sum)
            }
            (Some(Op::Load), &[pointer, access, alignment, ..])
            | (Some(Op::Store), &[pointer, _, access, alignment, ..])
                if access & MemoryAccess::ALIGNED.bits() != 0 =>
            {
                let is_whole = instruction
                    .result_id()
                    .is_none_or(|id| !swizzled.contains(&id));
                _ = note_access(cx, &mut steps, pointer, alignment, is_whole)
            }
            _ => {}
        }
    }
    Ok(steps)
}

/// The operands of the instruction that defines `id`, if it is one of `ops`.
fn operands<'a>(cx: &Context<'a>, id: u32, ops: &[Op]) -> Option<&'a [u32]> {
    let found = cx.module.definition(Id(id))?;
    ops.contains(&found.op()?).then(|| found.operands())
}

/// Its magnitude: stepping backwards adds a negative constant.
fn constant(cx: &Context<'_>, id: u32) -> Option<u64> {
    match *operands(cx, id, &[Op::Constant])? {
        [low] => Some(low.into()),
        [low, high] => Some(
            (u64::from(high) << 32 | u64::from(low))
                .cast_signed()
                .unsigned_abs(),
        ),
        _ => None,
    }
}

fn type_of(cx: &Context<'_>, id: u32) -> Option<Id> {
    cx.module.definition(Id(id))?.result_type()
}

fn note_step(
    cx: &Context<'_>,
    steps: &mut BTreeMap<Id, Steps>,
    cast: Instruction<'_>,
    sum: u32,
) -> Option<()> {
    let (ty, &[a, b]) = (
        cast.result_type()?,
        operands(cx, sum, &[Op::IAdd, Op::ISub])?,
    ) else {
        return None;
    };
    let is_pointer = |id: u32| matches!(operands(cx, id, &[Op::ConvertPtrToU]), Some(&[pointer]) if type_of(cx, pointer) == Some(ty));
    let distance = if is_pointer(a) {
        b
    } else {
        is_pointer(b).then_some(a)?
    };
    let own = steps.entry(ty).or_default();
    match operands(cx, distance, &[Op::IMul]) {
        Some(&[_, factor]) => own.factors.push(constant(cx, factor)?),
        _ => own
            .offsets
            .push(constant(cx, distance).filter(|&offset| offset != 0)?),
    }
    Some(())
}

fn note_access(
    cx: &Context<'_>,
    steps: &mut BTreeMap<Id, Steps>,
    mut pointer: u32,
    alignment: u32,
    is_whole: bool,
) -> Option<()> {
    let mut is_first_member = false;
    // The access goes through every pointer that its own is made from.
    for depth in 0..MAX_TYPE_NESTING {
        let own = steps.entry(type_of(cx, pointer)?).or_default();
        own.alignment = own.alignment.max(alignment.into());
        own.is_alignment_exact |= is_first_member;
        let (base, indices) = operands(cx, pointer, &[Op::AccessChain])?.split_first()?;
        is_first_member = is_whole
            && depth == 0
            && matches!(indices, &[member] if constant(cx, member) == Some(0));
        pointer = *base;
    }
    Some(())
}
