//! A WGSL shader as wgpu gets it: its own text, with the values of its overrides written in.

use super::wgpu::{ShaderModuleDescriptor, ShaderSource, naga};
use super::{Error, binding_type};
use crate::adapters::error::refuse;
use crate::interface::specialization::integer;
use crate::{EntryPoint, F16, Scalar};
use alloc::{borrow::Cow, format, string::String};

/// `None` for a shader of another language.
pub(super) fn descriptor(
    entry: EntryPoint<'_>,
) -> Result<Option<ShaderModuleDescriptor<'_>>, Error> {
    let Some(text) = entry.wgsl_text() else {
        return Ok(None);
    };
    for binding in entry.bindings() {
        binding_type::of(binding, entry.source_name())?;
    }
    entry.values().require_set(Some(entry.name()))?;
    Ok(Some(ShaderModuleDescriptor {
        label: Some(entry.source_name()),
        source: ShaderSource::Wgsl(with_values(text, entry)?),
    }))
}

/// The same, as naga reads it.
pub(super) fn parse(entry: EntryPoint<'_>) -> Option<naga::Module> {
    naga::front::wgsl::parse_str(&with_values(entry.wgsl_text()?, entry).ok()?).ok()
}

/// As defaults, the values hold for any pipeline that is made from the module. As its `constants`,
/// they could be forgotten.
fn with_values<'a>(text: &'a str, entry: EntryPoint<'_>) -> Result<Cow<'a, str>, Error> {
    if entry.info.module.constants.is_empty() {
        return Ok(text.into());
    }
    let mut written = String::with_capacity(text.len());
    for (index, part) in text.split('\0').enumerate() {
        let mut fields = part.splitn(3, ' ');
        let (1, Some(id), Some(name), Some(declaration)) =
            (index % 2, fields.next(), fields.next(), fields.next())
        else {
            written += part;
            continue;
        };
        let set = entry
            .values()
            .values()
            .find(|(constant, _)| id.parse() == Ok(constant.id));
        let Some((constant, bits)) = set else {
            written += declaration;
            continue;
        };
        let Some(value) = expression(constant.scalar, bits) else {
            refuse!(
                Unsupported,
                "`{name}` in {} is set to infinity or NaN, which WGSL does not have\nhelp: give it a finite value",
                entry.source_name()
            );
        };
        // wgpu's messages keep the file's line numbers.
        written += &format!("override {name} = {value};");
        written.extend(declaration.matches('\n'));
    }
    Ok(written.into())
}

fn expression(scalar: Scalar, bits: u64) -> Option<String> {
    let width = 8 * scalar.size();
    let float = match scalar {
        Scalar::Bool => return Some(format!("{}", bits != 0)),
        Scalar::F16 => f64::from(F16::from_bits(bits as u16).to_f32()),
        Scalar::F32 => f64::from(f32::from_bits(bits as u32)),
        Scalar::F64 => f64::from_bits(bits),
        _ if scalar.is_signed() => return Some(format!("i{width}({})", integer(bits, scalar))),
        _ => return Some(format!("u{width}({bits})")),
    };
    float.is_finite().then(|| format!("f{width}({float:e})"))
}
