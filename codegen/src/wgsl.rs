//! What a WGSL shader adds to its reflected interface, and the text that wgpu gets.

use spirv_inlay_compile::{Override, OverrideDefault, Trait, Wgsl};
use spirv_inlay_reflect::{ImageFormat, Interface};

/// Puts back what SPIR-V has lost, where the interface has a place for it.
pub(crate) fn restore(interface: &mut Interface, wgsl: &Wgsl) {
    for resource in &mut interface.resources {
        let name = resource.name.as_deref();
        resource.is_comparison |= wgsl.has(Trait::Comparison, name);
        if let (Some(image), true) = (&mut resource.image, wgsl.has(Trait::Bgra8, name)) {
            image.format = ImageFormat::Bgra8;
        }
    }
}

/// The source, with each override's declaration as `\0id name declaration\0`, so that the runtime
/// can give it another value. A source has no NUL of its own.
pub(crate) fn marked_text(wgsl: &Wgsl) -> String {
    let mut overrides = Vec::from_iter(&wgsl.overrides);
    overrides.sort_by_key(|own| own.declaration.start);
    let (mut marked, mut done) = (String::new(), 0);
    for Override {
        id,
        name,
        declaration,
        ..
    } in overrides
    {
        let [before, own] = [done..declaration.start, declaration.clone()]
            .map(|bytes| wgsl.text.get(bytes).unwrap_or_default());
        marked += &format!("{before}\0{id} {name} {own}\0");
        done = declaration.end;
    }
    marked + wgsl.text.get(done..).unwrap_or_default()
}

/// The overrides that must be set, or that Vulkan cannot set.
pub(crate) fn restricted(wgsl: &Wgsl) -> impl Iterator<Item = &Override> {
    let is_restricted =
        |own: &&Override| own.default == OverrideDefault::Missing || !own.frozen_for.is_empty();
    wgsl.overrides.iter().filter(is_restricted)
}
