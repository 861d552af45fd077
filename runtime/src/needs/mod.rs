//! What an entry point needs of a Vulkan device, in no graphics crate's terms.

mod code;
mod rules;

pub(crate) use code::Code;
pub(crate) use rules::{DEVICE_SCOPE, SHARED_SCALAR_LAYOUT};

use self::rules::Implied;
use crate::{DescriptorKind, EntryPoint, Stage};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use spirv_inlay_reflect::binary::spirv::{BuiltIn, Decoration, Op};

/// Vendors' extensions whose capabilities have the numbers of later ones, and how those start.
const VENDOR_TWINS: [(&str, &str); 2] = [
    (
        "SPV_NV_compute_shader_derivatives",
        "ComputeDerivativeGroup",
    ),
    (
        "SPV_NV_shader_subgroup_partitioned",
        "GroupNonUniformPartitioned",
    ),
];

/// The names of its SPIR-V extensions and capabilities.
pub(crate) fn declared(entry: EntryPoint<'_>) -> Vec<String> {
    let is_vendors = |capability: &String| {
        VENDOR_TWINS.iter().any(|(extension, start)| {
            capability.starts_with(start) && entry.extensions().any(|own| own == *extension)
        })
    };
    let capabilities = entry.capabilities().map(|each| each.to_string());
    (entry.extensions().map(String::from))
        .chain(capabilities.filter(|capability| !is_vendors(capability)))
        .collect()
}

/// The features that follow from its stage, its interface and its code.
pub(crate) fn implied(entry: EntryPoint<'_>, code: Option<&Code<'_>>) -> BTreeSet<Implied> {
    let has = |name| entry.capabilities().any(|own| own.to_string() == name);
    let writes = entry
        .bindings()
        .any(|binding| binding.declared_access().writes());
    let stage = entry.stage();
    let is_pre_rasterization = matches!(
        stage,
        Stage::Vertex
            | Stage::TessellationControl
            | Stage::TessellationEvaluation
            | Stage::Geometry
    );
    let reads_unnumbered = entry.bindings().any(|own| {
        own.kind() == DescriptorKind::InputAttachment && own.input_attachment_index().is_none()
    });
    let sets_mesh_rate =
        stage == Stage::Mesh && has("MeshShadingEXT") && code.is_some_and(has_primitive_rate);
    #[rustfmt::skip]
    let features = [
        ("vertex_pipeline_stores_and_atomics", "a writable resource before the fragment stage", writes && is_pre_rasterization),
        ("fragment_stores_and_atomics", "a writable resource in the fragment stage", writes && stage == Stage::Fragment),
        ("scalar_block_layout", "a block in scalar layout", entry.needs_scalar_layout()),
        ("uniform_buffer_standard_layout", "a uniform block in std430 layout", entry.needs_uniform_standard_layout()),
        ("task_shader", "a task stage", stage == Stage::Task && has("MeshShadingEXT")),
        ("variable_pointers_storage_buffer", "VariablePointers", has("VariablePointers")),
        ("dynamic_rendering_local_read", "an input attachment without an index", reads_unnumbered),
        ("primitive_fragment_shading_rate", "a mesh's shading rate", sets_mesh_rate),
        ("primitive_fragment_shading_rate_mesh_shader", "a mesh's shading rate", sets_mesh_rate),
    ];
    (features.into_iter().filter(|(.., applies)| *applies))
        .map(|(feature, reason, _)| (feature.into(), reason))
        .chain(code.into_iter().flat_map(rules::implied))
        .collect()
}

fn has_primitive_rate(code: &Code<'_>) -> bool {
    let rate = [
        Decoration::BuiltIn as u32,
        BuiltIn::PrimitiveShadingRateKHR as u32,
    ];
    code.module.instructions().any(|own| {
        matches!(own.op(), Some(Op::Decorate | Op::MemberDecorate))
            && own.operands().ends_with(&rate)
    })
}
