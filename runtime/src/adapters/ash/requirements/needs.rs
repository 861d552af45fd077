//! An entry point's needs, independent of the device.

use super::code::Code;
use super::rules::{self, Implied};
use crate::{DescriptorKind, EntryPoint, Stage};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use ash_0_38::vk;
use spirv_inlay_reflect::binary::spirv::{BuiltIn, Decoration, ExecutionModel, Op};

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
pub(super) fn declared(entry: EntryPoint<'_>) -> Vec<String> {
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
pub(super) fn implied(entry: EntryPoint<'_>, code: Option<&Code<'_>>) -> BTreeSet<Implied> {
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

/// Whether it has quad operations, in a stage for which a device need not have them.
pub(super) fn has_optional_quads(entry: EntryPoint<'_>, code: &Code<'_>) -> bool {
    use ExecutionModel as Model;
    let model = match entry.stage() {
        Stage::Vertex => Model::Vertex,
        Stage::TessellationControl => Model::TessellationControl,
        Stage::TessellationEvaluation => Model::TessellationEvaluation,
        Stage::Geometry => Model::Geometry,
        Stage::Task => Model::TaskEXT,
        Stage::Mesh => Model::MeshEXT,
        Stage::RayGeneration => Model::RayGenerationKHR,
        Stage::Intersection => Model::IntersectionKHR,
        Stage::AnyHit => Model::AnyHitKHR,
        Stage::ClosestHit => Model::ClosestHitKHR,
        Stage::Miss => Model::MissKHR,
        Stage::Callable => Model::CallableKHR,
        _ => return false,
    };
    let quads = [
        Op::GroupNonUniformQuadBroadcast,
        Op::GroupNonUniformQuadSwap,
    ]
    .map(Some);
    (code.entry_point(entry.name(), model).into_iter())
        .flat_map(|function| code.call_tree(function))
        .any(|own| quads.contains(&own.op()))
}

/// Whether one of `shaders` could feed another a longer vector than that one reads.
pub(super) fn has_longer_output(shaders: &[EntryPoint<'_>]) -> bool {
    let others = |stage| shaders.iter().filter(move |entry| entry.stage() != stage);
    let inputs: BTreeSet<_> = (others(Stage::Vertex).flat_map(EntryPoint::inputs))
        .map(|input| (input.location(), input.component_count()))
        .collect();
    (others(Stage::Fragment).flat_map(EntryPoint::outputs)).any(|output| {
        (1..output.component_count()).any(|fewer| inputs.contains(&(output.location(), fewer)))
    })
}

/// The minor version of SPIR-V in the module's header.
pub(super) fn spirv_version(entry: EntryPoint<'_>) -> u32 {
    entry
        .words()
        .get(1)
        .map_or(0, |version| version >> 8 & 0xff)
}

/// Whether Vulkan 1.`minor` allows `need` even on a device that has none of its features.
pub(super) fn is_feature_optional(need: &str, minor: u32) -> bool {
    match need {
        "StorageImageReadWithoutFormat" | "StorageImageWriteWithoutFormat" => minor >= 3,
        // Its extension is enough, but a chain with `Vulkan12Features` must have the features too.
        "ShaderViewportIndexLayerEXT" => true,
        _ => false,
    }
}

/// The subgroup operations that a capability stands for.
pub(super) fn subgroup_operations(need: &str) -> Option<vk::SubgroupFeatureFlags> {
    use vk::SubgroupFeatureFlags as Flags;
    Some(match need.strip_prefix("GroupNonUniform")? {
        "" => Flags::BASIC,
        "Vote" => Flags::VOTE,
        "Arithmetic" => Flags::ARITHMETIC,
        "Ballot" => Flags::BALLOT,
        "Shuffle" => Flags::SHUFFLE,
        "ShuffleRelative" => Flags::SHUFFLE_RELATIVE,
        "Clustered" => Flags::CLUSTERED,
        "Quad" => Flags::QUAD,
        _ => return None,
    })
}
