//! `Requirements` agrees with `vk.xml`, in the version that ash follows and vulkano ships, or
//! with the later one that `VULKAN_REGISTRY` names.
//!
//! Each SPIR-V capability and extension of the registry is put to a mock device that has every
//! feature and extension. What gets enabled is compared with what the registry asks for.

use super::mock_device;
use ash::vk;
use roxmltree::{Document, Node};
use spirv_inlay::Capability;
use spirv_inlay_reflect::binary::spirv;
use std::collections::{BTreeSet, HashMap};
use std::process::Command;
use std::sync::LazyLock;

type Names = BTreeSet<String>;

/// Features that the registry lists for other names, or not at all, but that shaders do need.
const FURTHER_FEATURES: [(&str, &[&str]); 4] = [
    ("MeshShadingEXT", &["meshShader"]),
    (
        "ShaderClockKHR",
        &["shaderDeviceClock", "shaderSubgroupClock"],
    ),
    (
        "ShaderViewportIndexLayerEXT",
        &["shaderOutputLayer", "shaderOutputViewportIndex"],
    ),
    ("VariablePointers", &["variablePointersStorageBuffer"]),
];

static XML: LazyLock<String> = LazyLock::new(|| {
    if let Some(path) = std::env::var_os("VULKAN_REGISTRY") {
        return std::fs::read_to_string(path).unwrap();
    }
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--format-version=1"])
        .args(["--features=vulkano", "--filter-platform=host-tuple"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let metadata = String::from_utf8(output.stdout).unwrap();
    let mut folders = (metadata.split('"')).filter_map(|text| text.strip_suffix("Cargo.toml"));
    let folder = folders.find(|folder| folder.contains("vulkano-0.35."));
    let xml = std::fs::read_to_string(format!("{}vk.xml", folder.unwrap())).unwrap();
    assert!(xml.contains(&format!("VK_HEADER_VERSION</name> {}<", vk::HEADER_VERSION)));
    xml
});

static REGISTRY: LazyLock<Document<'_>> = LazyLock::new(|| Document::parse(&XML).unwrap());

/// The registry's elements of this kind, in the section of this name.
pub fn elements(section: &str, tag: &str) -> impl Iterator<Item = Node<'static, 'static>> {
    let mut sections = REGISTRY.root_element().children();
    let section = sections.find(|node| node.has_tag_name(section)).unwrap();
    section
        .children()
        .filter(move |node| node.has_tag_name(tag))
}

pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("name").unwrap()
}

/// The minor version of the last Vulkan that the registry has.
fn newest() -> u32 {
    let features = REGISTRY.root_element().children();
    let minors = features.filter_map(|node| node.attribute("name")?.strip_prefix("VK_VERSION_1_"));
    minors.map(|minor| minor.parse().unwrap()).max().unwrap()
}

/// The value of a `VK_STRUCTURE_TYPE_…` that comes from an extension or a version.
pub fn structure_type(name: &str) -> Option<vk::StructureType> {
    static VALUES: LazyLock<HashMap<&str, i32>> = LazyLock::new(|| {
        let value = |node: Node<'static, '_>| {
            let number = |node: Node<'_, '_>, name| node.attribute(name)?.parse::<i32>().ok();
            let extension =
                number(node, "extnumber").or(number(node.parent()?.parent()?, "number"));
            let computed =
                || Some(1_000_000_000 + (extension? - 1) * 1000 + number(node, "offset")?);
            Some((
                node.attribute("name")?,
                number(node, "value").or_else(computed)?,
            ))
        };
        let extends = |node: &Node<'_, '_>| node.attribute("extends") == Some("VkStructureType");
        REGISTRY
            .descendants()
            .filter(extends)
            .filter_map(value)
            .collect()
    });
    VALUES.get(name).copied().map(vk::StructureType::from_raw)
}

/// The device extensions that make a condition such as `A+(B,C)` true on Vulkan 1.`minor`, where
/// `+` is "and" and `,` is "or". Of alternatives, it takes the first with the fewest.
fn satisfy(condition: &str, minor: u32) -> Option<Names> {
    let mut depth = 0;
    let last_operator = condition.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth == 0 && (c == '+' || c == ',')
    });
    if let Some(at) = last_operator {
        let [left, right] = [&condition[..at], &condition[at + 1..]].map(|c| satisfy(c, minor));
        return match &condition[at..=at] {
            "+" => Some(&left? | &right?),
            _ => left.into_iter().chain(right).min_by_key(Names::len),
        };
    }
    if let Some(inner) = condition.strip_prefix('(') {
        return satisfy(&inner[..inner.len() - 1], minor);
    }
    if let Some(since) = condition.strip_prefix("VK_VERSION_1_") {
        return (minor >= since.parse().unwrap()).then(Names::new);
    }
    let extension = elements("extensions", "extension").find(|node| name(*node) == condition)?;
    let core = extension.attribute("promotedto");
    let core = core.filter(|to| to.starts_with("VK_VERSION_"));
    core.and_then(|core| satisfy(core, minor)).or_else(|| {
        let depends = extension.attribute("depends").unwrap_or("VK_VERSION_1_0");
        Some(&satisfy(depends, minor)? | &Names::from([condition.into()]))
    })
}

fn attributes<'a>(node: Node<'a, '_>, name: &str) -> Vec<&'a str> {
    let enables = node.children();
    enables.filter_map(|node| node.attribute(name)).collect()
}

/// ash's spelling and the registry's, made alike.
fn feature_names<'a>(features: impl IntoIterator<Item = &'a str>) -> Names {
    let alike = |name: &str| name.replace('_', "").to_lowercase();
    features.into_iter().map(alike).collect()
}

fn extension_names(needs: &spirv_inlay::ash_0_38::Requirements) -> Names {
    let names = needs.extensions();
    names.map(|name| name.to_str().unwrap().into()).collect()
}

#[test]
fn spirv_extensions_enable_what_the_registry_asks_for() {
    let mut compared = 0;
    for node in elements("spirvextensions", "spirvextension") {
        let (name, mut alternatives) = (name(node), attributes(node, "version"));
        alternatives.extend(attributes(node, "extension"));
        // The older registry is wrong to say that Vulkan 1.3 has this one.
        if name == "SPV_KHR_subgroup_uniform_control_flow" {
            alternatives.retain(|own| *own != "VK_VERSION_1_3");
        }
        for minor in 1..=newest() {
            let needs = mock_device::check(minor, &[], &[name]).ok();
            if needs
                .as_ref()
                .is_some_and(|needs| needs.unknown_extensions().eq([name]))
            {
                assert!(
                    !name.starts_with("SPV_KHR_") && !name.starts_with("SPV_EXT_"),
                    "{name}"
                );
                continue;
            }
            assert_eq!(
                needs.as_ref().map(extension_names),
                satisfy(&alternatives.join(","), minor),
                "{name} on Vulkan 1.{minor}"
            );
            compared += 1;
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn capabilities_enable_what_the_registry_asks_for() {
    let tags = Vec::from_iter(elements("tags", "tag").map(name));
    let is_vendors = |name: &str| {
        let mut vendors = tags.iter().filter(|tag| !["KHR", "EXT"].contains(tag));
        vendors.any(|tag| name.ends_with(tag))
    };
    let mut compared = 0;
    for node in elements("spirvcapabilities", "spirvcapability") {
        let name = name(node);
        if is_vendors(name) {
            continue;
        }
        let check = |minor| match name {
            // The registry lists this execution mode as if it were a capability.
            "MaximallyReconvergesKHR" => {
                mock_device::check(minor, &[], &["SPV_KHR_maximal_reconvergence"])
            }
            _ => {
                let number = name.parse::<spirv::Capability>().expect(name) as u32;
                mock_device::check(minor, &[Capability(number)], &[])
            }
        };
        compared += 1;

        // The mock device has no subgroup operations, so the error names the one that is needed.
        let mut values = attributes(node, "value")
            .into_iter()
            .filter(|bit| !is_vendors(bit));
        if let Some(bit) = values.find_map(|bit| bit.strip_prefix("VK_SUBGROUP_FEATURE_")) {
            let wanted = format!("needs {} subgroup", bit.trim_end_matches("_BIT"));
            crate::adapters::assert_refused(check(3), &[&wanted]);
            continue;
        }

        // `Requirements` leaves out alternatives that belong to a vendor.
        let is_known = |enable: &Node<'_, '_>| {
            enable
                .attribute("struct")
                .is_some_and(|name| !is_vendors(name))
        };
        let enables = Vec::from_iter(node.children().filter(is_known));
        let features =
            BTreeSet::from_iter(enables.iter().filter_map(|node| node.attribute("feature")));
        let further = FURTHER_FEATURES.iter().filter(|(of, _)| *of == name);
        let further = Vec::from_iter(further.flat_map(|(_, features)| features.iter().copied()));
        assert_eq!(
            feature_names(check(3).unwrap().features()),
            feature_names(features.iter().chain(&further).copied()),
            "{name}"
        );

        // Each feature comes with the version or the extension that provides it. A capability that
        // has no feature gets its extension through the module's `OpExtension`.
        for minor in (1..=newest()).filter(|_| !features.is_empty()) {
            let provide = |feature: &&str| {
                let own =
                    (enables.iter()).filter(|node| node.attribute("feature") == Some(feature));
                let conditions = Vec::from_iter(own.filter_map(|node| node.attribute("requires")));
                satisfy(&conditions.join(","), minor)
            };
            assert_eq!(
                check(minor).ok().as_ref().map(extension_names),
                features.iter().filter_map(provide).reduce(|a, b| &a | &b),
                "{name} on Vulkan 1.{minor}"
            );
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn a_device_that_has_the_portability_subset_gets_it() {
    let mut needs = super::mock_device::check(3, &[], &[]).unwrap();
    // SAFETY: the default has no pointers, and `needs` keeps the names that it adds.
    let name = unsafe {
        let info = needs.enable(Default::default());
        assert_eq!(info.enabled_extension_count, 1);
        std::ffi::CStr::from_ptr(*info.pp_enabled_extension_names)
    };
    assert_eq!(name, c"VK_KHR_portability_subset");
}
