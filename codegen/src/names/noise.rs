//! Strips the prefixes and suffixes that DXC, Slang, naga and rust-gpu add to the source's names.

/// DXC's `type.<kind>.T`, where the block has the members of `T`.
const STRUCT_BUFFERS: [&str; 5] = [
    "ConstantBuffer.",
    "PushConstant.",
    "TextureBuffer.",
    "ShaderRecordBufferKHR.",
    "ShaderRecordBufferNV.",
];

/// naga's for a uniform's copy of a struct, and Slang's for a `cbuffer`.
const PREFIXES: [&str; 2] = ["std140_", "SLANG_ParameterGroup_"];

/// Slang adds one of these. `_default` is for Direct3D's packing.
const LAYOUT_SUFFIXES: [&str; 5] = ["_std140", "_std430", "_natural", "_scalar", "_default"];

/// The source's name for a struct, or `None` if the name tells only the kind of buffer.
pub(crate) fn struct_name(name: &str) -> Option<String> {
    let mut name = name.strip_prefix("type.").unwrap_or(name);
    let kind = name.split_once('.').map_or(name, |(kind, _)| kind);
    let kind = ["RW", "Append", "Consume", "RasterizerOrdered"]
        .iter()
        .find_map(|access| kind.strip_prefix(access))
        .unwrap_or(kind);
    if matches!(kind, "StructuredBuffer" | "ByteAddressBuffer" | "ACSBuffer") {
        return None;
    }
    for prefix in STRUCT_BUFFERS.iter().chain(&PREFIXES) {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    name = name.strip_suffix("_logical").unwrap_or(name);
    let mut suffixes = LAYOUT_SUFFIXES.iter();
    let bare = suffixes.find_map(|suffix| name.strip_suffix(suffix));
    Some(without_paths(bare.unwrap_or(name)))
}

/// The source's name for a member, unless the compiler made it up.
pub(crate) fn member_name(name: &str) -> Option<&str> {
    let is_made_up = name
        .strip_prefix("__member")
        .is_some_and(|rest| rest.parse::<u32>().is_ok());
    (!is_made_up).then_some(name)
}

/// The source's name for a resource.
pub(crate) fn variable_name(name: &str) -> String {
    match name.strip_prefix("counter.var.") {
        Some(buffer) => format!("{buffer}_counter"),
        None => name.to_owned(),
    }
}

/// Stands for the block of an entry point's plain `uniform` parameters.
pub(crate) const PARAMS: &str = "Params";

/// The source's name for a variable that Slang made of an entry point's parameter, or [`PARAMS`].
pub(crate) fn entry_parameter(name: &str) -> Option<&str> {
    match name.strip_prefix("entryPointParams")? {
        "" => Some(PARAMS),
        rest => rest.strip_prefix('.'),
    }
}

/// The source's name or semantic for an input or output.
pub(crate) fn stage_variable_name(name: &str) -> &str {
    ["in.var.", "out.var."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}

/// `Pair<Vec3>` for `a::Pair<glam::Vec3>`.
pub(crate) fn without_paths(name: &str) -> String {
    let mut short = String::new();
    for segment in name.split("::") {
        short.truncate(
            short
                .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
                .len(),
        );
        short.push_str(segment);
    }
    short
}

#[cfg(test)]
mod tests {
    use super::struct_name;

    #[test]
    fn only_what_a_person_wrote_is_left() {
        for (name, expected) in [
            ("type.Lens", Some("Lens")),
            ("type.ConstantBuffer.Camera", Some("Camera")),
            ("type.PushConstant.Draw", Some("Draw")),
            ("type.RWStructuredBuffer.Particle", None),
            ("type.ByteAddressBuffer", None),
            ("type.ACSBuffer.counter", None),
            ("RWStructuredBuffer", None),
            ("Spark_std430_logical", Some("Spark")),
            ("SLANG_ParameterGroup_Sim_std140", Some("Sim")),
            ("Node_natural", Some("Node")),
            ("SLANG_ParameterGroup_Frame_default", Some("Frame")),
            ("light_default_std430", Some("light_default")),
            ("std140_Camera", Some("Camera")),
            ("game::sky::Pair<glam::Vec3>", Some("Pair<Vec3>")),
        ] {
            assert_eq!(struct_name(name).as_deref(), expected);
        }
    }
}
