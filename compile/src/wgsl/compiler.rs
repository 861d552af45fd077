//! From WGSL to the SPIR-V that behaves on Vulkan as the text does on wgpu.

use naga::back::spv::{self, WriterFlags};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ArraySize, Module, ShaderStage, TypeInner};

use super::aligned::Aligned;
use super::overrides::Overrides;
use super::patch::{UNSIZED, patch};
use super::{describe, refusal};
use crate::backend::{Backend, Failure, Output, linked_version};
use crate::settings::Settings;
use crate::source::bundle::Bundle;
use crate::{Blame, Error, SpirvVersion, Stage, suggestion};

pub(crate) struct Naga;

impl Backend for Naga {
    fn version(&self) -> String {
        linked_version::<Module>(refusal::parse as *const _)
    }

    fn run(&self, bundle: &Bundle, settings: &Settings) -> Result<Output, Failure> {
        let (name, source) = bundle.main();
        let words = Aligned::with(source, |aligned, module| {
            check_entries(&module, settings)?;
            translate(module, name, aligned, settings, |_| ())
        })?;
        Ok(Output {
            words,
            log: String::new(),
        })
    }
}

#[cfg(feature = "wesl")]
pub(crate) fn is_valid(text: &str) -> bool {
    let mut validator = Validator::new(ValidationFlags::all(), spv::supported_capabilities());
    naga::front::wgsl::parse_str(text).is_ok_and(|module| validator.validate(&module).is_ok())
}

/// `source` is the text of `aligned`, parsed. `edit` has the last word before the writer.
pub(super) fn translate(
    mut source: Module,
    file_name: &str,
    aligned: &Aligned,
    settings: &Settings,
    edit: impl FnOnce(&mut Module),
) -> Result<Vec<u32>, Failure> {
    let text = &*aligned.text;
    let validate = |module: &Module, flags: ValidationFlags, capabilities: Capabilities| {
        Validator::new(flags, capabilities).validate(module)
    };
    let (all, supported) = (ValidationFlags::all(), spv::supported_capabilities());
    let plain = validate(&source, all, Capabilities::default());
    let is_plain = plain.is_ok() && describe::can_enable(text, Capabilities::default());
    let mut info = plain
        .or_else(|_| validate(&source, all, supported))
        .map_err(|error| {
            let is_wgsl = validate(&source, all, Capabilities::all()).is_ok();
            refusal::invalid(&error, &source, is_wgsl)
        })?;
    let capabilities = match is_plain {
        true => Capabilities::empty(),
        false => describe::needed_capabilities(&source, text),
    };
    // The writer could pick the entry point too, but would drop the bindings that it does not use.
    let is_wanted =
        |own: &naga::EntryPoint| settings.entry.as_ref().is_none_or(|it| *it == own.name);
    source.entry_points.retain(is_wanted);
    let overrides = Overrides::of(&source, text)?;
    let mut declared = describe::describe(&source, capabilities, &overrides);
    declared.alignments.clone_from(&aligned.added);

    let (text, mut module) = match overrides.list.is_empty() {
        true => (text.to_owned(), source.clone()),
        false => overrides.resolve(text)?,
    };
    module.entry_points.retain(is_wanted);
    if !overrides.list.is_empty() || settings.entry.is_some() {
        // A variable in an override's place is not known to be uniform.
        let flags = all - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
        info = validate(&module, flags, supported)
            .map_err(|error| refusal::under_defaults(error.as_inner()))?;
    }
    edit(&mut module);
    size_binding_arrays(&mut module);
    let options = writer_options(file_name, &text, settings);
    let words = spv::write_vec(&module, &info, &options, None).map_err(unwritten)?;

    let (words, has_local_size_id) = patch(&words, &overrides, &declared.notes())?;
    let has_subgroups =
        capabilities.intersects(Capabilities::SUBGROUP | Capabilities::SUBGROUP_BARRIER);
    if settings.spirv < SpirvVersion::V1_3 && (has_subgroups || has_local_size_id) {
        return Err(too_old(SpirvVersion::V1_3).into());
    }
    Ok(words)
}

/// naga checks an index into a `binding_array` of buffers, and cannot without a length.
fn size_binding_arrays(module: &mut Module) {
    for handle in Vec::from_iter(module.types.iter().map(|(handle, _)| handle)) {
        let mut ty = module.types[handle].clone();
        if let TypeInner::BindingArray {
            size: size @ ArraySize::Dynamic,
            ..
        } = &mut ty.inner
        {
            *size = ArraySize::Constant(UNSIZED);
            if module.types.get(&ty).is_none() {
                module.types.replace(handle, ty);
            }
        }
    }
}

fn writer_options<'a>(file_name: &'a str, text: &'a str, settings: &Settings) -> spv::Options<'a> {
    spv::Options {
        lang_version: (1, settings.spirv as u8),
        // `DEBUG` keeps the names. wgpu turns its viewport over, which Vulkan's users do not, so here
        // the shader flips Y.
        flags: WriterFlags::DEBUG
            | WriterFlags::LABEL_VARYINGS
            | WriterFlags::ADJUST_COORDINATE_SPACE
            | WriterFlags::FORCE_POINT_SIZE
            | WriterFlags::CLAMP_FRAG_DEPTH,
        // As on wgpu. `skip_outside_buffers` then turns the clamps in buffers into tests.
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            buffer: BoundsCheckPolicy::Restrict,
            image_load: BoundsCheckPolicy::Restrict,
            binding_array: BoundsCheckPolicy::Unchecked,
        },
        // Many devices that have `f16` lack `storageInputOutput16`.
        use_storage_input_output_16: false,
        debug_info: settings.debug.then_some(spv::DebugInfo {
            source_code: text,
            file_name,
            language: spv::SourceLanguage::WGSL,
        }),
        ..spv::Options::default()
    }
}

fn unwritten(error: spv::Error) -> Error {
    match error {
        spv::Error::SpirvVersionTooLow(_, minor) => {
            too_old(SpirvVersion::from_name(&format!("1.{minor}")).unwrap_or(SpirvVersion::V1_6))
        }
        _ => Error::new(format!("naga cannot turn this WGSL into SPIR-V: {error}")),
    }
}

fn too_old(needed: SpirvVersion) -> Error {
    let help = format!(
        "set `vulkan_version: \"{}\"`, and take out any `spirv_version`",
        needed.vulkan()
    );
    Error::new(format!("the shader needs SPIR-V {needed}"))
        .blaming(Blame::VulkanVersion)
        .help(help)
}

/// Compares `entry:` and `stage:` with what the file has.
fn check_entries(module: &Module, settings: &Settings) -> Result<(), Error> {
    let names = Vec::from_iter(module.entry_points.iter().map(|entry| &*entry.name));
    if names.is_empty() {
        return Err(Error::new("the shader has no entry point")
            .help("mark a function with `@compute`, `@vertex` or `@fragment`")
            .help("for only its structs and constants, name the file with `header:`"));
    }
    let wanted = settings.entry.as_deref();
    if let Some(name) = wanted.filter(|name| !names.contains(name)) {
        return Err(
            Error::new(format!("the shader has no entry point `{name}`"))
                .blaming(Blame::Entry)
                .helps(suggestion(name, &names, "entry points")),
        );
    }
    let mut chosen =
        (module.entry_points.iter()).filter(|own| wanted.is_none_or(|it| it == own.name));
    match settings.stage {
        Some(given) if !chosen.any(|entry| stage(entry.stage) == given) => {
            Err(Error::new(format!("the shader has no {given} entry point"))
                .blaming(Blame::Stage)
                .help("take out `stage`: WGSL marks the stage of each entry point"))
        }
        _ => Ok(()),
    }
}

fn stage(stage: ShaderStage) -> Stage {
    match stage {
        ShaderStage::Vertex => Stage::Vertex,
        ShaderStage::Task => Stage::Task,
        ShaderStage::Mesh => Stage::Mesh,
        ShaderStage::Fragment => Stage::Fragment,
        ShaderStage::Compute => Stage::Compute,
        ShaderStage::RayGeneration => Stage::RayGeneration,
        ShaderStage::Miss => Stage::Miss,
        ShaderStage::AnyHit => Stage::AnyHit,
        ShaderStage::ClosestHit => Stage::ClosestHit,
    }
}
