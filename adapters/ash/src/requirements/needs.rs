//! The needs of shaders that only some devices or versions have to be asked about.

use alloc::collections::BTreeSet;
use ash::vk;
use spirv_inlay_core::{EntryPoint, Stage};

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
