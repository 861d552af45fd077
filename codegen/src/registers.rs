//! Warns of HLSL registers that are apart in Direct3D and one binding in Vulkan.

use std::collections::HashMap;

use spirv_inlay_reflect::{Access, DescriptorKind, Resource, Type};

use crate::shader::Shader;
use crate::text::printable;

/// One warning for the whole shader, since one option mends all its clashes.
pub(crate) fn clash_warning(shader: &Shader) -> Option<String> {
    let mut firsts = HashMap::new();
    let mut clashes = shader.interface.resources.iter().filter_map(|resource| {
        let class = class(resource)?;
        let place = (resource.set, resource.binding);
        let (first, first_class) = *firsts.entry(place).or_insert((resource, class));
        (first_class != class).then_some([(first, first_class), (resource, class)])
    });
    let pair = clashes.next()?;
    let (set, binding) = (pair[0].0.set, pair[0].0.binding);
    let [first, second] = pair.map(|(resource, class)| {
        let block = resource.block.and_then(|ty| match &shader.interface[ty] {
            Type::Struct(block) => block.name.as_deref(),
            _ => None,
        });
        let name = printable(resource.name.as_deref().or(block).unwrap_or("_"));
        format!("`{name}` (a `{class}` register)")
    });
    let more = match clashes.count() {
        0 => String::new(),
        count => format!("\nnote: {count} more of its resources share a binding in this way"),
    };
    Some(format!(
        "in {}, {first} and {second} are both binding {binding} of set {set}, which Vulkan takes for one descriptor{more}\n\
         help: move the classes apart, as in `register_shift: {{ t: 16, s: 32, u: 48 }}`, or give each its own `[[vk::binding(…)]]`",
        shader.label
    ))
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
