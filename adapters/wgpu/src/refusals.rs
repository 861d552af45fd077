//! naga's refusals, in the words of the shader's language. Each follows the shader's name.

use alloc::{format, string::String};
use naga::valid::{EntryPointError, FunctionError, ValidationError};
use naga::{WithSpan, front::spv};
use spirv_inlay_core::adapter::reflect::binary::spirv::{
    BuiltIn, Decoration, GlslStd450Op, Op, StorageClass,
};
use spirv_inlay_core::adapter::reflect::binary::{Instruction, Module};
use spirv_inlay_core::adapter::reflect::portable::unsupported;

/// The reader gave `error` after it had taken `read` of the `words`.
pub(super) fn unread(error: &spv::Error, words: &[u32], read: usize, is_hlsl: bool) -> String {
    let (kind, name) = match error {
        spv::Error::UnsupportedCapability(capability) => ("capability", format!("{capability:?}")),
        spv::Error::UnsupportedExtension(name) => ("extension", name.clone()),
        spv::Error::InconsistentComparisonSampling(_) => ("case", "ShadowMixed".into()),
        spv::Error::UnsupportedStorageClass(class) if *class == StorageClass::Image as u32 => {
            ("instruction", "ImageTexelPointer".into())
        }
        _ => {
            return blame(words, is_hlsl, |own| {
                own.word_offset() + own.words().len() >= read
            });
        }
    };
    unsupported(kind, &name, is_hlsl)
}

pub(super) fn invalid(error: &WithSpan<ValidationError>, words: &[u32], is_hlsl: bool) -> String {
    // These have no place.
    let name = match error.as_inner() {
        ValidationError::Function {
            source: FunctionError::InvalidSubgroup(_),
            ..
        } => Some("GroupNonUniform"),
        ValidationError::EntryPoint {
            source: EntryPointError::ForbiddenStageOperations,
            ..
        } => Some("WrongStage"),
        _ => None,
    };
    if let Some(name) = name {
        return unsupported("case", name, is_hlsl);
    }
    // naga lists the function or variable first, and then ever smaller parts of it.
    let innermost = error.spans().filter_map(|(span, _)| span.to_range()).last();
    let (start, mut counted) = (innermost.map_or(usize::MAX, |bytes| bytes.start / 4), 5);
    blame(words, is_hlsl, |own| {
        // Its offsets leave out the lists that end these three.
        counted += match own.op() {
            Some(Op::EntryPoint) => own.words().len() - own.string(2).map_or(0, |it| it.1.len()),
            Some(Op::ExecutionMode | Op::TypeFunction) => 3,
            _ => own.words().len(),
        };
        counted > start
    })
}

/// Names the first instruction that `is_it`.
fn blame(words: &[u32], is_hlsl: bool, is_it: impl FnMut(&Instruction<'_>) -> bool) -> String {
    let module = Module::parse(words).ok();
    let found = module
        .as_ref()
        .and_then(|module| Some((module, module.instructions().find(is_it)?)));
    let Some((module, own)) = found else {
        return "has inputs or outputs that wgpu cannot translate\n\
                help: use 32-bit scalars and vectors, and only the built-ins that WGSL has"
            .into();
    };
    let (id, function) = (own.result_id(), own.operands().get(1).copied());
    let built_in = (id.into_iter().flat_map(|id| module.decorations(id)))
        .find(|it| it.kind() == Some(Decoration::BuiltIn))
        .and_then(|it| BuiltIn::from_u32(*it.operands().first()?));
    let name = id
        .and_then(|id| module.name(id))
        .filter(|it| !it.is_empty());
    match (
        own.op(),
        built_in,
        name,
        function.and_then(GlslStd450Op::from_u32),
    ) {
        (_, Some(built_in), ..) => unsupported("built-in", &format!("{built_in:?}"), is_hlsl),
        (Some(Op::ExtInst), .., Some(function)) => {
            unsupported("function", &format!("{function:?}"), is_hlsl)
        }
        (Some(Op::Variable | Op::TypeStruct | Op::Function), _, Some(name), _) => format!(
            "has `{}`, which wgpu cannot translate\nhelp: give it only types and qualifiers that WGSL has too",
            name.split('(').next().unwrap_or_default()
        ),
        (op, ..) => unsupported(
            "instruction",
            &format!("{:?}", op.unwrap_or(Op::Nop)),
            is_hlsl,
        ),
    }
}
