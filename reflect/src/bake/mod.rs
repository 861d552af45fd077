//! Freezes specialization constants into a module.

mod check;
mod freeze;

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec,
    vec::Vec,
};

use spirv::{Decoration, ExecutionMode, Op};

use self::freeze::Freezer;

use crate::analysis::interface;
use crate::binary::in_host_order;
use crate::context::Context;
use crate::edit::Writer;
use crate::error::{Error, Result};
use crate::spec::Constants;

/// Returns the module with these values frozen in, for a consumer that cannot specialize.
///
/// `values` pairs a `SpecId` with its bits, of which those beyond the constant's width are ignored.
/// A `bool` is true unless it is 0. A constant that is not listed keeps its default, an id that the
/// module lacks is ignored, and the last of several values for one id counts.
///
/// Every specialization constant and operation becomes a plain constant, and every workgroup size a
/// `LocalSize`. An undefined result becomes 0. Only an operation on a device-dependent value, such
/// as the size of a descriptor, stays as it is. Float conversions round to nearest even, whatever
/// rounding mode an entry point declares.
///
/// The module may have either byte order; the result has the host's.
///
/// # Errors
///
/// If [`reflect`](crate::reflect) refuses the module. It is an
/// [`InvalidSize`](crate::ErrorKind::InvalidSize) if the values make an array length or workgroup
/// dimension undefined or less than 1, or make an array overlap the member after it.
///
/// ```
/// use spirv_inlay_reflect::{Length::Fixed, bake, reflect};
///
/// // layout(local_size_x_id = 7) in;
/// # let words = include!("../../tests/example.rs.in");
/// let baked = reflect(&bake(&words, &[(7, 64)])?)?;
/// assert!(baked.spec_constants.is_empty());
/// assert_eq!(baked.entry_points[0].workgroup_size, Some([Fixed(64), Fixed(1), Fixed(1)]));
///
/// assert_eq!(
///     bake(&words, &[(7, 0)]).unwrap_err().to_string(),
///     "the workgroup size of `main` along x is 0, but must be at least 1; it depends on constant 7",
/// );
/// # Ok::<(), spirv_inlay_reflect::Error>(())
/// ```
pub fn bake(words: &[u32], values: &[(u32, u64)]) -> core::result::Result<Vec<u32>, Error> {
    let words = in_host_order(words);
    let cx = Context::new(&words)?;
    let interface = interface(&cx)?;
    let mut set = vec![None; interface.spec_constants.len()];
    for &(id, bits) in values {
        if let Ok(position) = interface
            .spec_constants
            .binary_search_by_key(&id, |constant| constant.id)
        {
            set[position] = Some(interface.spec_constants[position].scalar.truncate(bits));
        }
    }
    let sizes = check::CheckedSizes::new(&interface, &set)?;
    let freezer = Freezer::new(Constants::new(&cx, &set)?);

    let mut local_sizes = BTreeMap::new();
    let instructions = cx.module.outline.entry_points.iter();
    for (instruction, entry_point) in instructions.zip(&interface.entry_points) {
        if let Some(size) = entry_point.workgroup_size {
            local_sizes.insert(instruction.literal(1)?, size.map(|it| sizes.length(it)));
        }
    }
    rewrite(&cx, freezer, &local_sizes)
}

/// `local_sizes` has the workgroup size of each entry point, by the id of its function.
fn rewrite<'a>(
    cx: &Context<'a>,
    mut freezer: Freezer<'_, 'a>,
    local_sizes: &BTreeMap<u32, [u32; 3]>,
) -> Result<Vec<u32>> {
    let outline = &cx.module.outline;
    let last_entry_point = outline.entry_points.last().map(|last| last.word_offset());
    let (mut with_mode, mut rewritten) = (BTreeSet::new(), BTreeSet::new());
    for mode in &outline.local_sizes {
        with_mode.insert(mode.words()[1]);
    }
    let mut composite_is_frozen = false;

    for instruction in cx.module.instructions() {
        match (instruction.op(), instruction.words()) {
            (Some(Op::Decorate), &[_, _, decoration, ..])
                if decoration == Decoration::SpecId as u32 => {}
            (Some(Op::ExecutionMode | Op::ExecutionModeId), &[_, function, mode, ..])
                if local_sizes.contains_key(&function)
                    && (mode == ExecutionMode::LocalSize as u32
                        || mode == ExecutionMode::LocalSizeId as u32) =>
            {
                if rewritten.insert(function) {
                    put_local_size(&mut freezer.out, function, local_sizes[&function]);
                }
            }
            (
                Some(
                    Op::SpecConstantTrue
                    | Op::SpecConstantFalse
                    | Op::SpecConstant
                    | Op::SpecConstantOp,
                ),
                _,
            ) => {
                freezer.freeze(instruction)?;
            }
            (Some(op @ (Op::SpecConstantComposite | Op::SpecConstantCompositeReplicateEXT)), _) => {
                composite_is_frozen = freezer.is_known(instruction)?;
                let plain = match op {
                    Op::SpecConstantComposite => Op::ConstantComposite,
                    _ => Op::ConstantCompositeReplicateEXT,
                };
                freezer
                    .out
                    .copy_as(if composite_is_frozen { plain } else { op }, instruction);
            }
            (Some(Op::SpecConstantCompositeContinuedINTEL), _) if composite_is_frozen => {
                freezer
                    .out
                    .copy_as(Op::ConstantCompositeContinuedINTEL, instruction);
            }
            _ => freezer.out.copy(instruction),
        }
        // Execution modes follow the entry points. With a WorkgroupSize constant there may be none.
        if Some(instruction.word_offset()) == last_entry_point {
            for entry_point in &outline.entry_points {
                let function = entry_point.literal(1)?;
                if let Some(&size) = local_sizes.get(&function)
                    && with_mode.insert(function)
                {
                    put_local_size(&mut freezer.out, function, size);
                }
            }
        }
    }
    freezer.out.finish()
}

fn put_local_size(out: &mut Writer, function: u32, size: [u32; 3]) {
    let head = [function, ExecutionMode::LocalSize as u32];
    out.put(Op::ExecutionMode, &[&head, &size]);
}
