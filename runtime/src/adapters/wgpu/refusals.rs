//! naga's refusals, in the words of the shader's language. Each follows the shader's name.

use super::wgpu::naga::front::spv;
use alloc::{format, string::String, string::ToString};
use spirv_inlay_reflect::binary::spirv::{BuiltIn, GlslStd450Op, StorageClass};

/// The start of a SPIR-V name, with what GLSL and HLSL write to get it.
const WORDS: [(&str, [&str; 2]); 13] = [
    (
        "ImageTexelPointer",
        ["`imageAtomic…`", "`Interlocked…` on a texture"],
    ),
    (
        "ImageQueryLod",
        ["`textureQueryLod`", "`CalculateLevelOfDetail`"],
    ),
    ("Interpolat", ["`interpolateAt…`", "`EvaluateAttribute…`"]),
    ("Sparse", ["`sparseTexture…`", "a sample with a status"]),
    ("InputAttachment", ["`subpassInput`", "`SubpassInput`"]),
    (
        "DrawParameters",
        [
            "`gl_BaseVertex`, `gl_BaseInstance` or `gl_DrawID`",
            "`SV_VertexID` or `SV_InstanceID`, which slangc counts from the base; write `SV_VulkanVertexID` or `SV_VulkanInstanceID`",
        ],
    ),
    (
        "ImageGatherExtended",
        [
            "`textureGatherOffset` with a variable offset",
            "`Gather` with a variable offset",
        ],
    ),
    ("MinLod", ["`textureClampARB`", "a sample with a clamp"]),
    (
        "StoragePushConstant16",
        ["16-bit members in push constants"; 2],
    ),
    ("PhysicalStorageBuffer", ["`buffer_reference`", "pointers"]),
    ("RayQuery", ["`rayQueryEXT`", "`RayQuery`"]),
    (
        "GroupNonUniform",
        ["a `subgroup…` function", "a `Wave…` function"],
    ),
    ("SampleMask", ["`gl_SampleMask`", "`SV_Coverage`"]),
];

pub(super) fn unread(error: &spv::Error, is_hlsl: bool) -> String {
    let (kind, name) = match error {
        spv::Error::UnsupportedCapability(capability) => ("capability", format!("{capability:?}")),
        spv::Error::UnsupportedInstruction(_, op) => ("instruction", format!("{op:?}")),
        spv::Error::UnsupportedExtension(name) => ("extension", name.clone()),
        spv::Error::UnsupportedBuiltIn(number) if BuiltIn::from_u32(*number).is_some() => (
            "built-in",
            BuiltIn::from_u32(*number)
                .map(|name| format!("{name:?}"))
                .unwrap_or_default(),
        ),
        spv::Error::UnsupportedExtInst(number) if GlslStd450Op::from_u32(*number).is_some() => (
            "function",
            GlslStd450Op::from_u32(*number)
                .map(|name| format!("{name:?}"))
                .unwrap_or_default(),
        ),
        spv::Error::UnsupportedStorageClass(class) if *class == StorageClass::Image as u32 => {
            ("instruction", "ImageTexelPointer".into())
        }
        _ => return invalid(error),
    };
    let written = match WORDS.iter().find(|(start, _)| name.starts_with(start)) {
        Some((_, words)) => format!("{} (the {kind} {name})", words[usize::from(is_hlsl)]),
        None if kind == "built-in" && !is_hlsl => format!("`gl_{name}`"),
        None => format!("the {kind} {name}"),
    };
    format!("uses {written}, which wgpu's translator does not know\nhelp: do without it")
}

/// naga names the function or the variable, and then the causes.
pub(super) fn invalid(error: &dyn core::error::Error) -> String {
    let causes = core::iter::successors(error.source(), |cause| cause.source());
    let text = causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}"));
    format!("is refused by wgpu's translator: {text}")
}
