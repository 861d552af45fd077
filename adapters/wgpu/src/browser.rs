//! What WebGPU and WebGL2 want of a shader, beyond what wgpu wants elsewhere.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use naga::{AddressSpace, Expression};
use wgpu::{Backend, Backends, Device, Instance};

const IS_WASM: bool = cfg!(target_family = "wasm");

/// WebGL2 takes only uniform blocks of whole rows. A program that can run on it pads them on WebGPU too,
/// so that a module needs no device.
pub(super) const PADS_UNIFORMS: bool =
    IS_WASM && Instance::enabled_backend_features().contains(Backends::GL);
pub(super) const ROW: u32 = 16;

/// Whether wgpu itself parses WGSL. Otherwise the adapter does not either, which keeps naga out of the program.
pub(super) const HAS_NAGA: bool = !IS_WASM || PADS_UNIFORMS;

/// WebGPU has no immediates, and gives its errors only later.
pub(super) fn is_webgpu(device: &Device) -> bool {
    !HAS_NAGA || (IS_WASM && device.adapter_info().backend == Backend::BrowserWebGpu)
}

/// WGSL for a module from SPIR-V.
#[cfg(target_family = "wasm")]
pub(super) fn as_wgsl(
    module: &naga::Module,
    info: &naga::valid::ModuleInfo,
) -> Result<String, String> {
    let text = naga::back::wgsl::write_string(module, info, naga::back::wgsl::WriterFlags::empty());
    let text =
        text.map_err(|error| format!("cannot be written as WGSL, which a browser needs: {error}"))?;
    Ok(String::from(include_str!("directives.wgsl")) + &text)
}

/// Puts each uniform variable that ends within a row into a struct that fills the row.
pub(super) fn with_whole_rows(text: Cow<'_, str>) -> Cow<'_, str> {
    let Some(module) = PADS_UNIFORMS
        .then(|| naga::front::wgsl::parse_str(&text).ok())
        .flatten()
    else {
        return text;
    };
    let (mut edits, mut structs) = (Vec::new(), String::new());
    for (handle, variable) in module.global_variables.iter() {
        let size = module.types[variable.ty].inner.size(module.to_ctx());
        let declared = module
            .global_variables
            .get_span(handle)
            .to_range()
            .unwrap_or_default();
        let (AddressSpace::Uniform, 1.., Some((name, ty))) = (
            variable.space,
            size % ROW,
            text[declared.clone()].split_once(':'),
        ) else {
            continue;
        };
        let (start, ty, padded) = (
            declared.start + name.len() + 1,
            ty.trim_end_matches(';'),
            format!("InlayRows{}", handle.index()),
        );
        structs += &format!(
            "\nstruct {padded} {{ @size({}) value: {ty} }}",
            size.next_multiple_of(ROW)
        );
        edits.push((start..start + ty.len(), padded));
        let functions = module.functions.iter().map(|it| it.1);
        for function in functions.chain(module.entry_points.iter().map(|it| &it.function)) {
            let uses = function
                .expressions
                .iter()
                .filter(|it| *it.1 == Expression::GlobalVariable(handle));
            let ends =
                uses.filter_map(|it| Some(function.expressions.get_span(it.0).to_range()?.end));
            edits.extend(ends.map(|end| (end..end, ".value".into())));
        }
    }
    edits.sort_by_key(|it| core::cmp::Reverse(it.0.start));
    edits.dedup();
    let mut text = text.into_owned() + &structs;
    edits
        .into_iter()
        .for_each(|(bytes, new)| text.replace_range(bytes, &new));
    text.into()
}
