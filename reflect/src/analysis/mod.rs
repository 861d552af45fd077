//! From a module to its [`Interface`].

mod entry_points;
mod footprint;
mod heaps;
mod layout;
mod payloads;
mod pointer_steps;
mod resources;
mod stage_variables;

use alloc::{collections::BTreeSet, vec::Vec};

pub(crate) use footprint::extent;
use layout::TypeTableBuilder;
use resources::Globals;

use crate::binary::in_host_order;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::spec::Sizes;
use crate::usage::Code;
use crate::{Capability, Interface, Producer, SourceLanguage};

/// Reflects the interface of a SPIR-V module, which may have either byte order.
///
/// The [crate's documentation](crate) has an example.
///
/// # Errors
///
/// If the module is malformed or past one of the [`limits`](crate::limits), or if a member of a
/// block has no explicit layout. An unknown opcode or enumerant is an error only where a layout or
/// a size depends on it.
pub fn reflect(words: &[u32]) -> core::result::Result<Interface, Error> {
    interface(&Context::new(&in_host_order(words))?)
}

pub(crate) fn interface(cx: &Context<'_>) -> Result<Interface> {
    let outline = &cx.module.outline;
    let code = Code::scan(cx)?;
    let mut sizes = Sizes::new(cx)?;
    let mut builder = TypeTableBuilder::new(cx, &mut sizes);
    let mut globals = Globals::find(cx, &mut builder)?;
    let table = builder.finish(&code.cast_types)?;
    let entry_points = entry_points::entry_points(cx, &code, &mut globals, &mut sizes)?;
    let (spec_constants, nodes, sizes) = sizes.finish();

    let capabilities = outline
        .capabilities
        .iter()
        .map(|found| found.literal(0).map(Capability));
    let extensions = outline
        .extensions
        .iter()
        .map(|found| Ok(found.string(0)?.0));

    Ok(Interface {
        version: cx.module.header().version,
        producer: producer(cx.module.header().generator),
        language: language(cx)?,
        types: table.types,
        resources: without_ids(globals.resources),
        push_blocks: without_ids(globals.push_blocks),
        shader_records: without_ids(globals.shader_records),
        heap_blocks: table.heap_blocks,
        pointees: table.pointees,
        entry_points,
        spec_constants,
        nodes,
        sizes,
        capabilities: distinct(capabilities)?,
        extensions: distinct(extensions)?,
        needs_scalar_layout: table.needs_scalar_layout,
        needs_uniform_standard_layout: table.needs_uniform_standard_layout,
    })
}

fn without_ids<T>(variables: Vec<(crate::binary::Id, T)>) -> Vec<T> {
    variables
        .into_iter()
        .map(|(_, variable)| variable)
        .collect()
}

fn distinct<T: Ord + Clone>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut all: Vec<T> = items.collect::<Result<_>>()?;
    let mut seen = BTreeSet::new();
    all.retain(|item| seen.insert(item.clone()));
    Ok(all)
}

fn producer(generator: u32) -> Producer {
    match (generator >> 16, generator & 0xFFFF) {
        (8 | 13, _) => Producer::Glslang,
        (14, _) => Producer::Dxc,
        (15 | 27, _) => Producer::RustGpu,
        // naga puts its generator id in the 16 bits that are meant for the version.
        (28, _) | (0, 28) => Producer::Naga,
        (40, _) => Producer::Slang,
        _ => Producer::Other,
    }
}

fn language(cx: &Context<'_>) -> Result<SourceLanguage> {
    use spirv::SourceLanguage as Declared;
    for source in &cx.module.outline.sources {
        return Ok(match Declared::from_u32(source.literal(0)?) {
            Some(Declared::Unknown) => continue,
            Some(Declared::GLSL | Declared::ESSL) => SourceLanguage::Glsl,
            Some(Declared::HLSL) => SourceLanguage::Hlsl,
            Some(Declared::Slang) => SourceLanguage::Slang,
            Some(Declared::WGSL) => SourceLanguage::Wgsl,
            _ => SourceLanguage::Other,
        });
    }
    Ok(SourceLanguage::Unknown)
}
