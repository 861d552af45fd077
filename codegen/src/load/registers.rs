//! Finds HLSL registers that are apart in Direct3D and one binding in Vulkan.

use std::collections::HashMap;

use spirv_inlay_reflect::{Access, DescriptorKind, Resource};

use crate::shader::Shader;
use crate::text::printable;

/// Two resources of different classes at one binding.
pub(super) struct Clash {
    /// One for the whole shader, since one option mends all its clashes.
    pub message: String,
    /// False if each pair may be meant: a texture and a sampler are one combined descriptor, and
    /// what has no register is where its author put it.
    pub is_error: bool,
}

/// `in_registers` has the names whose binding is their register's.
pub(super) fn clash(shader: &Shader, in_registers: &[String]) -> Option<Clash> {
    let name = |resource: &Resource| shader.resource_name(resource).unwrap_or("_").to_owned();
    let mut firsts: HashMap<(u32, u32), Vec<(&Resource, char)>> = HashMap::new();
    let mut pairs = Vec::new();
    for resource in shader
        .interface
        .resources
        .iter()
        .filter(|_| !in_registers.is_empty())
    {
        let Some(class) = class(resource) else {
            continue;
        };
        let earlier = firsts.entry((resource.set, resource.binding)).or_default();
        let others = earlier.iter().filter(|(_, own)| *own != class);
        pairs.extend(others.map(|first| [*first, (resource, class)]));
        if earlier.iter().all(|(_, own)| *own != class) {
            earlier.push((resource, class));
        }
    }
    let is_error = |pair: &[(&Resource, char); 2]| {
        let kinds = pair.map(|(resource, _)| resource.kind);
        let is_combined = kinds.contains(&DescriptorKind::Sampler)
            && kinds.contains(&DescriptorKind::SampledImage);
        !is_combined
            && pair
                .iter()
                .any(|(resource, _)| in_registers.contains(&name(resource)))
    };
    let pair = pairs.iter().find(|pair| is_error(pair)).or(pairs.first())?;
    let (set, binding) = (pair[0].0.set, pair[0].0.binding);
    let [first, second] = pair.map(|(resource, class)| {
        format!("`{}` (a `{class}` register)", printable(&name(resource)))
    });
    let more = match pairs.len() - 1 {
        0 => String::new(),
        count => format!("\nnote: {count} more pairs of its resources share a binding in this way"),
    };
    let message = format!(
        "in {}, {first} and {second} are both binding {binding} of set {set}, which Vulkan takes for one descriptor{more}\n\
         help: move the classes apart, as in `register_shift: {{ t: 16, s: 32, u: 48 }}`, or give each its own `[[vk::binding(…)]]`",
        shader.label
    );
    Some(Clash {
        message,
        is_error: is_error(pair),
    })
}

/// The letter of the registers that hold such a resource.
fn class(resource: &Resource) -> Option<char> {
    use DescriptorKind as Kind;
    Some(match resource.kind {
        Kind::UniformBuffer => 'b',
        Kind::Sampler => 's',
        Kind::StorageBuffer if resource.declared == Access::Read => 't',
        Kind::StorageBuffer | Kind::StorageImage | Kind::StorageTexelBuffer => 'u',
        Kind::SampledImage
        | Kind::CombinedImageSampler
        | Kind::UniformTexelBuffer
        | Kind::AccelerationStructure => 't',
        _ => return None,
    })
}
