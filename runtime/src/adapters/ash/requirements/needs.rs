//! An entry point's needs, independent of the device.

use super::features::{
    FRAGMENT_STORES, LOCAL_SIZE_ID, SCALAR_LAYOUT, STANDARD_LAYOUT, TASK_STAGE, VERTEX_STORES,
};
use crate::{EntryPoint, Stage};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use ash_0_38::vk;
use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::{ExecutionMode, Op};

/// The names of its SPIR-V extensions and capabilities, and the needs that its code implies.
pub(super) fn of(entry: EntryPoint<'_>) -> Vec<String> {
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
    let mut needs: Vec<String> = entry.extensions().map(String::from).collect();
    needs.extend(entry.capabilities().map(|each| each.to_string()));
    let has = |name| needs.iter().any(|need| need == name);
    let implied = [
        (VERTEX_STORES, writes && is_pre_rasterization),
        (FRAGMENT_STORES, writes && stage == Stage::Fragment),
        (SCALAR_LAYOUT, entry.needs_scalar_layout()),
        (STANDARD_LAYOUT, entry.needs_uniform_standard_layout()),
        (LOCAL_SIZE_ID, has_local_size_id(entry.words())),
        (TASK_STAGE, stage == Stage::Task && has("MeshShadingEXT")),
        // Enabling `variablePointers` requires `variablePointersStorageBuffer` too.
        ("VariablePointersStorageBuffer", has("VariablePointers")),
    ];
    let implied = implied.into_iter().filter(|(_, applies)| *applies);
    needs.extend(implied.map(|(need, _)| need.into()));
    needs
}

fn has_local_size_id(words: &[u32]) -> bool {
    Module::parse(words).is_ok_and(|module| {
        module.instructions().any(|instruction| {
            instruction.op() == Some(Op::ExecutionModeId)
                && instruction.operands().get(1) == Some(&(ExecutionMode::LocalSizeId as u32))
        })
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
