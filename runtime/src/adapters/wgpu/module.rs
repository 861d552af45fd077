use super::blocks::{self, BlockClass};
use super::passthrough::or_pass_through;
use super::{Error, ErrorKind};
use crate::adapters::error::refuse;
use crate::{Access, DescriptorKind, EntryPoint, Stage};
use alloc::vec::Vec;
use spirv_inlay_reflect::binary::spirv::Capability;
use spirv_inlay_reflect::{Interface, reflect};
use wgpu_31::naga::front::spv::{SUPPORTED_CAPABILITIES, SUPPORTED_EXTENSIONS};
use wgpu_31::{ShaderModuleDescriptor, ShaderSource};

/// For `create_shader_module`: the module of `entry`, with its
/// [values](EntryPoint::specialization) baked in, since wgpu cannot specialize most SPIR-V.
///
/// ```
/// mod turn {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0, row_major) buffer Data { mat2 spin; vec2 point; };
///         void main() { point = spin * point; }
///     " }
/// }
///
/// let error = spirv_inlay::wgpu_31::shader_module(turn::entry::MAIN).unwrap_err();
/// assert!(error.to_string().contains("`Data.spin`"));
/// ```
///
/// # Errors
///
/// When the interface has something that wgpu's translator, naga, rejects or gets wrong, such as a
/// row-major matrix or a combined sampler. What naga rejects inside functions, wgpu reports itself.
pub fn shader_module(entry: EntryPoint<'_>) -> Result<ShaderModuleDescriptor<'_>, Error> {
    let (words, interface) = baked(entry)?;
    check_resources(entry)?;
    check_variables(entry)?;
    check_blocks(entry, &interface)?;
    check_capabilities(entry)?;
    Ok(ShaderModuleDescriptor {
        label: Some(entry.source_name()),
        source: ShaderSource::SpirV(words.into()),
    })
}

/// The module as wgpu gets it, and its types as SPIR-V has them.
pub(super) fn baked(entry: EntryPoint<'_>) -> Result<(Vec<u32>, Interface), Error> {
    let words = entry.bake()?;
    let interface = reflect(&words).map_err(|error| Error::new(ErrorKind::Unsupported, error))?;
    Ok((words, interface))
}

fn check_resources(entry: EntryPoint<'_>) -> Result<(), Error> {
    let (source, or) = (entry.source_name(), or_pass_through(entry));
    for binding in entry.bindings() {
        super::binding_type::of(binding, binding.kind(), source)?;
        if binding.kind() == DescriptorKind::StorageBuffer
            && binding.declared_access() == Access::Write
        {
            refuse!(
                Unsupported,
                "`{}` in {source} is a write-only buffer, which wgpu does not have\n\
                 help: remove `writeonly`{or}",
                binding.name()
            );
        }
    }
    Ok(())
}

fn check_variables(entry: EntryPoint<'_>) -> Result<(), Error> {
    let (source, stage, or) = (entry.source_name(), entry.stage(), or_pass_through(entry));
    if !matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
        refuse!(
            Unsupported,
            "{source} has the {} stage, but wgpu translates SPIR-V only for vertex, fragment and compute",
            stage.name()
        );
    }
    for variable in entry.inputs().chain(entry.outputs()) {
        let (name, location) = (variable.name(), variable.location());
        let (what, help) = if variable.column_count() > 1 || variable.array_len().is_some() {
            (
                "is a matrix or an array, which wgpu cannot pass",
                "declare one vector for each location",
            )
        } else if variable.component() != 0 {
            (
                "has a `component`, which wgpu does not know",
                "give it a location of its own",
            )
        } else {
            continue;
        };
        refuse!(
            Unsupported,
            "`{name}` at location {location} in {source} {what}\nhelp: {help}{or}"
        );
    }
    Ok(())
}

/// naga reads every block of the module, used or not.
fn check_blocks(entry: EntryPoint<'_>, interface: &Interface) -> Result<(), Error> {
    for resource in &interface.resources {
        let Some(block) = resource.block else {
            continue;
        };
        let own = entry
            .bindings()
            .find(|own| (own.set(), own.binding()) == (resource.set, resource.binding));
        let class = if resource.kind == DescriptorKind::UniformBuffer {
            BlockClass::Uniform
        } else {
            BlockClass::Storage
        };
        blocks::check(
            entry,
            interface,
            block,
            class,
            own.and_then(|own| own.info.block),
        )?;
    }
    for block in &interface.push_blocks {
        let named = entry.push_constants().map(|push| push.0.block);
        blocks::check(entry, interface, block.ty, BlockClass::Immediate, named)?;
    }
    Ok(())
}

fn check_capabilities(entry: EntryPoint<'_>) -> Result<(), Error> {
    const HELP: &str = "which wgpu's translator does not know\n\
        help: do without it, or use `Layout::passthrough` if wgpu enables its Vulkan feature";
    let source = entry.source_name();
    // naga lists `Int8`, but has no such type.
    let is_known = |number| {
        SUPPORTED_CAPABILITIES
            .iter()
            .any(|known| *known as u32 == number && *known != Capability::Int8)
    };
    if let Some(capability) = entry
        .capabilities()
        .find(|capability| !is_known(capability.0))
    {
        refuse!(
            Unsupported,
            "{source} has the capability {capability}, {HELP}"
        );
    }
    if let Some(extension) = entry
        .extensions()
        .find(|extension| !SUPPORTED_EXTENSIONS.contains(extension))
    {
        refuse!(
            Unsupported,
            "{source} has the extension {extension}, {HELP}"
        );
    }
    Ok(())
}
