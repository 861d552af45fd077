//! Whether the device that runs the built shaders is sure to run the saved ones.
//!
//! A `Live` does not know that device. It has what the built shaders need, and what Vulkan guarantees.

use crate::needs::{self, Code, DEVICE_SCOPE, SHARED_SCALAR_LAYOUT};
use crate::{EntryPoint, Program, Stage};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use spirv_inlay_reflect::Capability;
use spirv_inlay_reflect::binary::spirv::Op;

/// The capabilities that need no feature and no extension. `ShaderNonUniform` comes with the feature
/// of any array that it is used on. glslang demotes only for Vulkan 1.3, where every device can.
const FREE: [&str; 12] = [
    "Matrix",
    "Shader",
    "InputAttachment",
    "Sampled1D",
    "Image1D",
    "SampledBuffer",
    "ImageBuffer",
    "ImageQuery",
    "DerivativeControl",
    "StorageImageExtendedFormats",
    "ShaderNonUniform",
    "DemoteToHelperInvocation",
];

/// The locations that every stage has for its inputs, and for its outputs.
const GUARANTEED_LOCATIONS: u64 = 16;

const HELP: &str =
    "help: the running program's device may lack it, so rebuild the program, or undo the change";

#[derive(Default)]
struct Needs {
    /// By name, each as a message says it.
    features: BTreeMap<String, String>,
    shared_memory: u64,
    locations: u64,
}

impl Needs {
    fn of(entry: EntryPoint<'_>) -> Result<Self, String> {
        // This also finds a new array whose length the values make negative.
        let baked = entry
            .values()
            .bake(entry.words())
            .map_err(|error| error.to_string())?;
        let mut needs = Self::default();
        let Some(code) = Code::parse(entry.words()) else {
            return Ok(needs);
        };
        for own in code.module.instructions() {
            let (kind, name) = match (own.op(), own.operands()) {
                (Some(Op::Capability), &[number]) => ("capability", Capability(number).to_string()),
                (Some(Op::Extension), _) => (
                    "extension",
                    own.string(0).map(|it| it.0).unwrap_or_default(),
                ),
                _ => continue,
            };
            needs
                .features
                .insert(name.clone(), format!("the {kind} {name}"));
        }
        let has_memory_model = needs.features.contains_key("VulkanMemoryModel");
        for (feature, reason) in needs::implied(entry, Some(&code)) {
            if feature != SHARED_SCALAR_LAYOUT && (feature != DEVICE_SCOPE || has_memory_model) {
                needs.features.insert(
                    feature.clone(),
                    format!("the feature `{feature}` for {reason}"),
                );
            }
        }
        if let Some(code) = Code::parse(&baked) {
            needs.shared_memory = code
                .entry_point(entry)
                .map_or(0, |it| code.shared_memory(it));
        }
        let ends = (entry.inputs().chain(entry.outputs()))
            .map(|own| u64::from(own.location()) + u64::from(own.location_count()));
        needs.locations = ends.max().unwrap_or(0);
        Ok(needs)
    }
}

/// Each of `saved` is in the place of one of `built`.
pub(super) fn check(built: Program<'_>, saved: Program<'_>) -> Result<(), String> {
    let before: Vec<Needs> = built.entries().map(Needs::of).collect::<Result<_, _>>()?;
    for (entry, own) in saved.entries().zip(&before) {
        let (now, source) = (Needs::of(entry)?, entry.source_name());
        let is_there = |name: &String| {
            FREE.contains(&&**name) || before.iter().any(|it| it.features.contains_key(name))
        };
        if let Some((_, need)) = now.features.iter().find(|(name, _)| !is_there(name)) {
            return Err(format!(
                "{source} now needs {need}, and did not when it was built\n{HELP}"
            ));
        }
        let shared_memory = match entry.stage() {
            Stage::Task => 32_768,
            Stage::Mesh => 28_672,
            _ => 16_384,
        };
        let amounts = [
            (
                "bytes of shared memory",
                now.shared_memory,
                own.shared_memory,
                shared_memory,
            ),
            (
                "locations",
                now.locations,
                own.locations,
                GUARANTEED_LOCATIONS,
            ),
        ];
        for (unit, now, was, guaranteed) in amounts {
            if now > was.max(guaranteed) {
                return Err(format!(
                    "{source} now needs {now} {unit}: it was built with {was}, and Vulkan guarantees {guaranteed}\n{HELP}"
                ));
            }
        }
    }
    Ok(())
}
