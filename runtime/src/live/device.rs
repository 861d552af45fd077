//! Whether the device that runs the built shaders is sure to run the saved ones.
//!
//! A `Live` does not know that device. It has what the built shaders need, and what Vulkan guarantees.

use crate::adapter::{DEVICE_SCOPE, Needs, SHARED_SCALAR_LAYOUT};
use crate::{EntryPoint, Program, Stage};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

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

/// Baking with the values also finds a new array whose length they make negative.
fn needs(entry: EntryPoint<'_>) -> Result<Needs, String> {
    Needs::of(entry.or_values(entry.values())).map_err(|error| error.to_string())
}

/// The name of each capability, extension and feature, and how a message says it.
fn features(needs: &Needs) -> impl Iterator<Item = (&str, String)> {
    let has_memory_model = needs.declared.iter().any(|it| it == "VulkanMemoryModel");
    let declared = needs
        .declared
        .iter()
        .map(|name| match name.starts_with("SPV_") {
            true => (&**name, format!("the extension {name}")),
            false => (&**name, format!("the capability {name}")),
        });
    let implied = (needs.implied.iter())
        .filter(move |(it, _)| {
            it != SHARED_SCALAR_LAYOUT && (it != DEVICE_SCOPE || has_memory_model)
        })
        .map(|(name, reason)| (&**name, format!("the feature `{name}` for {reason}")));
    declared.chain(implied)
}

fn locations(entry: EntryPoint<'_>) -> u64 {
    let ends = (entry.inputs().chain(entry.outputs()))
        .map(|own| u64::from(own.location()) + u64::from(own.location_count()));
    ends.max().unwrap_or(0)
}

/// Each of `saved` is in the place of one of `built`.
pub(super) fn check<'a>(built: Program<'a>, saved: Program<'a>) -> Result<(), String> {
    let [built, saved] =
        [built, saved].map(|it| Vec::from_iter(it.entries().flat_map(EntryPoint::variants)));
    let before: Vec<Needs> = built.iter().copied().map(needs).collect::<Result<_, _>>()?;
    let present = before.iter().flat_map(features).map(|(name, _)| name);
    let present = BTreeSet::from_iter(present.chain(FREE));
    for ((entry, old), own) in saved.into_iter().zip(built).zip(&before) {
        let (now, source) = (needs(entry)?, entry.label());
        if let Some((_, need)) = features(&now).filter(|it| !present.contains(it.0)).min() {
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
                locations(entry),
                locations(old),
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
