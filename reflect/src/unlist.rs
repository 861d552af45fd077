use alloc::vec::Vec;

use spirv::{Op, StorageClass};

use crate::binary::{Id, in_host_order};
use crate::context::Context;
use crate::edit::Writer;
use crate::error::Error;
use crate::usage::{Code, Usage};

/// Takes the descriptors and push blocks that an entry point's code does not name out of its
/// interface list.
///
/// From SPIR-V 1.4, glslang lists every resource that the source declares, and Vulkan then wants it
/// in the pipeline layout. The module may have either byte order; the result has the host's.
///
/// # Errors
///
/// If the module is malformed, or past one of the [`limits`](crate::limits).
pub fn unlist_unused(words: &[u32]) -> Result<Vec<u32>, Error> {
    use StorageClass::{PushConstant, StorageBuffer, Uniform, UniformConstant};
    let words = in_host_order(words);
    let cx = Context::new(&words)?;
    let code = Code::scan(&cx)?;
    let is_resource = |id: u32| {
        let variable = cx
            .module
            .definition(Id(id))
            .filter(|found| found.is(Op::Variable));
        let class = variable.and_then(|found| StorageClass::from_u32(*found.operands().first()?));
        matches!(
            class,
            Some(UniformConstant | Uniform | StorageBuffer | PushConstant)
        )
    };
    let (mut usage, mut out) = (Usage::new(&code), Writer::new(&words));
    // Only these are known to name a function. One that strays into a function's body is copied.
    let mut entry_points = cx.module.outline.entry_points.iter().peekable();
    for instruction in cx.module.instructions() {
        let at = instruction.word_offset();
        if entry_points.next_if(|it| it.word_offset() == at).is_none() {
            out.copy(instruction);
            continue;
        }
        let (operands, listed) = (instruction.operands(), instruction.string(2)?.1);
        usage.trace(&cx, instruction.id(1)?, &[])?;
        let mut kept = listed.to_vec();
        kept.retain(|&id| !is_resource(id) || usage.is_referenced(Id(id)));
        out.put(
            Op::EntryPoint,
            &[&operands[..operands.len() - listed.len()], &kept],
        );
    }
    out.finish()
}
