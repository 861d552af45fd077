//! An entry point's module as wgpu gets it: baked, rewritten, and accepted by naga.

use super::sizes::Sizes;
use super::strictness::{Qualifiers, qualifiers};
use super::{
    Error, ErrorKind, binding_type, browser, features, markers, passthrough::or_pass_through,
    refusals,
};
use alloc::{string::String, vec::Vec};
use naga::{front::spv, valid};
use spirv_inlay_core::adapter::reflect::binary::spirv::Capability;
use spirv_inlay_core::adapter::reflect::portable::{Options, rewrite};
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::{Access, DescriptorKind, EntryPoint, Stage};
use wgpu::{ShaderModuleDescriptor, ShaderSource};

/// For `create_shader_module`: the module of `entry`, with its
/// [values](EntryPoint::specialization) baked in, since wgpu cannot specialize most SPIR-V.
///
/// WGSL stays text, with the values written in, so leave wgpu's `constants` empty. SPIR-V is
/// rewritten so that every backend reads a block where Rust wrote it, and computes what a Vulkan
/// driver would. Its interface is that of a [`Layout`](super::Layout).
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
/// When wgpu has no such stage or binding, or cannot translate some of the code. When a WGSL
/// override that has no default is not set.
pub fn shader_module(entry: EntryPoint<'_>) -> Result<ShaderModuleDescriptor<'_>, Error> {
    prepare(entry).map(|(descriptor, _)| descriptor)
}

/// All that needs naga's reader of SPIR-V.
#[derive(Debug)]
pub struct Translator {
    source: fn(EntryPoint<'_>) -> Result<(ShaderSource<'static>, Qualifiers), Error>,
    pub(super) add_sizes: fn(&mut Sizes, EntryPoint<'_>) -> Result<(), Error>,
    pub(super) features: fn(EntryPoint<'_>) -> wgpu::Features,
}

/// For [`EntryPoint::translator`].
pub static TRANSLATOR: Translator = Translator {
    source: |entry| translate(entry).map(|it| (it.source, qualifiers(entry, &it.module))),
    add_sizes: Sizes::add_translated,
    features: features::for_translated,
};

pub(super) fn translator(entry: EntryPoint<'_>) -> Result<&'static Translator, Error> {
    match cfg!(target_family = "wasm") {
        true => entry.translator().ok_or_else(|| {
            Error::new(
                ErrorKind::Unsupported,
                "on wasm, SPIR-V must come from `shader!`",
            )
        }),
        false => Ok(&TRANSLATOR),
    }
}

/// The descriptor, and the qualifiers of its varyings if it is SPIR-V. WGSL needs no translator of ours.
pub(super) fn prepare(
    entry: EntryPoint<'_>,
) -> Result<(ShaderModuleDescriptor<'_>, Qualifiers), Error> {
    for binding in entry.bindings().filter(|_| entry.is_wgsl()) {
        binding_type::of(binding, entry.source_name())?;
    }
    let (mut source, qualifiers) = match entry.wgsl()? {
        Some(text) => (ShaderSource::Wgsl(text), Qualifiers::new()),
        None => (translator(entry)?.source)(entry)?,
    };
    if let ShaderSource::Wgsl(text) = source {
        source = ShaderSource::Wgsl(browser::with_whole_rows(text));
    }
    Ok((
        ShaderModuleDescriptor {
            label: Some(entry.source_name()),
            source,
        },
        qualifiers,
    ))
}

pub(super) struct Translated {
    source: ShaderSource<'static>,
    /// What naga makes of it.
    pub module: naga::Module,
}

pub(super) fn translate(entry: EntryPoint<'_>) -> Result<Translated, Error> {
    check_interface(entry)?;
    let images = entry
        .bindings()
        .filter(|own| own.kind() == DescriptorKind::StorageImage);
    let write_only = images.filter(|own| binding_type::image_access(*own) == Access::Write);
    let all = Options {
        entry: None,
        write_only: &Vec::from_iter(write_only.map(|own| (own.set(), own.binding()))),
        is_hlsl: entry.is_hlsl(),
    };
    let only = Options {
        entry: Some((entry.name(), entry.stage())),
        ..all
    };
    let baked = entry.bake()?;
    // One module may serve several stages, but another entry point's fault must not stop this one.
    let result = read(&baked, &all).or_else(|_| read(&baked, &only));
    result.or_else(|problem| {
        let advice = or_pass_through(entry).strip_prefix(", or ");
        let advice = advice.map(|way| alloc::format!("\nhelp: {way}"));
        let source = entry.label();
        refuse!(
            Unsupported,
            "{source} {problem}{}",
            advice.unwrap_or_default()
        )
    })
}

/// The error is a predicate that follows the shader's name.
fn read(baked: &[u32], options: &Options<'_>) -> Result<Translated, String> {
    let words = rewrite(baked, options)?;
    // As wgpu calls it.
    let as_wgpu = spv::Options {
        adjust_coordinate_space: false,
        strict_capabilities: true,
        block_ctx_dump_prefix: None,
    };
    let mut rest = words.iter().copied();
    let parse = || spv::Frontend::new(&mut rest, &as_wgpu).parse();
    // The reader asserts what it takes for granted, and not every module is from a compiler that we know.
    #[cfg(feature = "std")]
    let parsed = std::panic::catch_unwind(core::panic::AssertUnwindSafe(parse))
        .unwrap_or(Err(spv::Error::InvalidOperand));
    #[cfg(not(feature = "std"))]
    let parsed = { parse }();
    let read = words.len() - rest.len();
    let mut module =
        parsed.map_err(|error| refusals::unread(&error, &words, read, options.is_hlsl))?;
    let has_markers = markers::replace(&mut module);
    let info = validator(valid::Capabilities::all())
        .validate(&module)
        .map_err(|error| refusals::invalid(&error, &words, options.is_hlsl))?;
    let source = source_for((!has_markers).then_some(words), &module, &info)?;
    Ok(Translated { source, module })
}

/// `words` is `None` if they had markers, so that only `module` is right.
#[cfg(not(target_family = "wasm"))]
fn source_for(
    words: Option<Vec<u32>>,
    module: &naga::Module,
    _: &valid::ModuleInfo,
) -> Result<ShaderSource<'static>, String> {
    Ok(match words {
        Some(words) => ShaderSource::SpirV(words.into()),
        None => ShaderSource::Naga(alloc::borrow::Cow::Owned(module.clone())),
    })
}

#[cfg(target_family = "wasm")]
fn source_for(
    _: Option<Vec<u32>>,
    module: &naga::Module,
    info: &valid::ModuleInfo,
) -> Result<ShaderSource<'static>, String> {
    Ok(ShaderSource::Wgsl(browser::as_wgsl(module, info)?.into()))
}

pub(super) fn validator(capabilities: valid::Capabilities) -> valid::Validator {
    valid::Validator::new(valid::ValidationFlags::all(), capabilities)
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
