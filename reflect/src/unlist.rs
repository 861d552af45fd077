use alloc::vec::Vec;

use spirv::{Op, StorageClass};

use crate::binary::{HEADER_WORDS, Id, in_host_order};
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
    let mut copied = HEADER_WORDS;
    for instruction in &cx.module.outline.entry_points {
        out.copy_words(&words[copied..instruction.word_offset()]);
        copied = instruction.end();
        let (operands, listed) = (instruction.operands(), instruction.string(2)?.1);
        usage.trace(&cx, instruction.id(1)?, &[])?;
        let mut kept = listed.to_vec();
        kept.retain(|&id| !is_resource(id) || usage.is_referenced(Id(id)));
        out.put(
            Op::EntryPoint,
            &[&operands[..operands.len() - listed.len()], &kept],
        );
    }
    out.copy_words(&words[copied..]);
    out.finish()
}
