//! An entry point's module as wgpu gets it: baked, rewritten, and accepted by naga.

use super::wgpu::naga::{self, front::spv, valid};
use super::wgpu::{ShaderModuleDescriptor, ShaderSource};
use super::{Error, binding_type, passthrough::or_pass_through, refusals, wgsl};
use crate::adapters::error::refuse;
use crate::{Access, DescriptorKind, EntryPoint, Stage};
use alloc::{string::String, vec::Vec};
use spirv_inlay_reflect::binary::spirv::Capability;
use spirv_inlay_reflect::portable::{Options, Rewritten, rewrite};

/// For `create_shader_module`: the module of `entry`, with its
/// [values](EntryPoint::specialization) baked in, since wgpu cannot specialize most SPIR-V.
///
/// WGSL stays text, with the values written in, so leave wgpu's `constants` empty. Where naga needs
/// it, SPIR-V is rewritten so that every backend reads a block where Rust wrote it, and so that
/// combined samplers and composite varyings work. Its interface is that of a [`Layout`](super::Layout).
///
/// ```
/// mod count {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0, r32ui) uniform uimage2D hits;
///         void main() { imageAtomicAdd(hits, ivec2(0), 1); }
///     " }
/// }
///
/// let error = spirv_inlay::wgpu_31::shader_module(count::entry::MAIN).unwrap_err();
/// assert!(error.to_string().contains("`imageAtomic"));
/// ```
///
/// # Errors
///
/// When wgpu has no such stage or binding, or its translator, naga, refuses the module. When a WGSL
/// override that has no default is not set.
pub fn shader_module(entry: EntryPoint<'_>) -> Result<ShaderModuleDescriptor<'_>, Error> {
    prepare(entry, PADS_BY_DEFAULT).map(|(descriptor, _)| descriptor)
}

/// The descriptor, and what naga makes of it if it is SPIR-V. WGSL needs no translator of ours.
pub(super) fn prepare(
    entry: EntryPoint<'_>,
    pads_push_start: bool,
) -> Result<(ShaderModuleDescriptor<'_>, Option<naga::Module>), Error> {
    if let Some(descriptor) = wgsl::descriptor(entry)? {
        return Ok((descriptor, None));
    }
    let Translated { words, module } = translate(entry, pads_push_start)?;
    let descriptor = ShaderModuleDescriptor {
        label: Some(entry.source_name()),
        source: ShaderSource::SpirV(words.into()),
    };
    Ok((descriptor, Some(module)))
}

/// WGSL and GL need the bytes before a push block as members, and wgpu then wants them set. Natively
/// that is asked for, since the other backends let a program set only the block's own range.
pub(super) const PADS_BY_DEFAULT: bool = cfg!(target_family = "wasm");

pub(super) struct Translated {
    words: Vec<u32>,
    /// What naga makes of them.
    pub module: naga::Module,
}

pub(super) fn translate(entry: EntryPoint<'_>, pads_push_start: bool) -> Result<Translated, Error> {
    check_interface(entry)?;
    let images = entry
        .bindings()
        .filter(|own| own.kind() == DescriptorKind::StorageImage);
    let write_only = images.filter(|own| binding_type::image_access(*own) == Access::Write);
    let write_only: &[(u32, u32)] =
        &Vec::from_iter(write_only.map(|own| (own.set(), own.binding())));
    let (baked, only) = (entry.bake()?, Some((entry.name(), entry.stage())));
    // One module may serve several stages, but another entry point's fault must not stop this one.
    let result = judge(
        &baked,
        &Options {
            entry: None,
            write_only,
            pads_push_start,
        },
        entry,
    );
    result
        .or_else(|_| {
            judge(
                &baked,
                &Options {
                    entry: only,
                    write_only,
                    pads_push_start,
                },
                entry,
            )
        })
        .or_else(|problem| {
            let advice = or_pass_through(entry)
                .strip_prefix(", or ")
                .map(|way| alloc::format!("\nhelp: {way}"));
            refuse!(
                Unsupported,
                "{} {problem}{}",
                entry.source_name(),
                advice.unwrap_or_default()
            )
        })
}

/// The error is a predicate that follows the shader's name.
fn judge(
    baked: &[u32],
    options: &Options<'_>,
    entry: EntryPoint<'_>,
) -> Result<Translated, String> {
    let Rewritten { words, is_needed } = rewrite(baked, options)?;
    if !is_needed && let Ok(unchanged) = accept(baked.into(), entry) {
        return Ok(unchanged);
    }
    accept(words, entry)
}

fn accept(words: Vec<u32>, entry: EntryPoint<'_>) -> Result<Translated, String> {
    // As wgpu calls it.
    let options = spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: true,
        block_ctx_dump_prefix: None,
    };
    let module = spv::Frontend::new(words.iter().copied(), &options).parse();
    let module = module.map_err(|error| refusals::unread(&error, entry.info.module.transposed))?;
    validate(&module, valid::Capabilities::all())?;
    Ok(Translated { words, module })
}

pub(super) fn validate(
    module: &naga::Module,
    capabilities: valid::Capabilities,
) -> Result<(), String> {
    let result =
        valid::Validator::new(valid::ValidationFlags::all(), capabilities).validate(module);
    result
        .map(drop)
        .map_err(|error| refusals::invalid(error.as_inner()))
}

/// What naga would let pass, or could not name.
fn check_interface(entry: EntryPoint<'_>) -> Result<(), Error> {
    let (source, stage, or) = (entry.source_name(), entry.stage(), or_pass_through(entry));
    if !matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
        refuse!(
            Unsupported,
            "{source} has the {stage} stage, but wgpu translates SPIR-V only for vertex, fragment and compute"
        );
    }
    // naga lists this capability, but has no such type.
    if entry
        .capabilities()
        .any(|own| own.0 == Capability::Int8 as u32)
    {
        refuse!(
            Unsupported,
            "{source} uses 8-bit integers, which wgpu does not have\nhelp: pack four into a `uint`"
        );
    }
    for binding in entry.bindings() {
        binding_type::of(binding, source)?;
    }
    if let Some(variable) = entry
        .inputs()
        .chain(entry.outputs())
        .find(|variable| variable.component() != 0)
    {
        let (name, location) = (variable.name(), variable.location());
        refuse!(
            Unsupported,
            "`{name}` at location {location} in {source} has a `component`, which wgpu does not know\nhelp: give it a location of its own{or}"
        );
    }
    Ok(())
}
