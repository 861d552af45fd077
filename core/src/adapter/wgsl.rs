//! A WGSL shader's own text, with the values of its overrides written in.

use super::refuse;
use crate::interface::specialization::integer;
use crate::{EntryPoint, Error, F16, Scalar};
use alloc::{borrow::Cow, format, string::String};

/// # For adapters that take WGSL
impl<'a> EntryPoint<'a> {
    /// Whether its source is WGSL.
    pub const fn is_wgsl(&self) -> bool {
        self.info.module.wgsl.is_some()
    }

    /// The text of its module, in which its [values](Self::values) are the overrides' defaults.
    /// `None` for another language.
    ///
    /// # Errors
    ///
    /// When no variant is chosen. When an override that it uses has no default and is not set, or is set to what WGSL cannot
    /// spell.
    pub fn wgsl(&self) -> Result<Option<Cow<'a, str>>, Error> {
        self.require_chosen()?;
        self.values().require_set(Some(self.name()))?;
        let text = self.__wgsl_template().map(|text| with_values(text, *self));
        text.transpose()
    }

    /// On wasm, an adapter's translator of SPIR-V. Only a module that is not WGSL refers to it, so a
    /// program that has no such module is linked without it.
    pub fn translator<T: 'static>(&self) -> Option<&'static T> {
        self.info
            .module
            .translators
            .iter()
            .find_map(|it| it.downcast_ref())
    }

    /// The names of the capabilities without which naga refuses that text.
    pub fn wgsl_capabilities(&self) -> &'static [&'static str] {
        self.info.module.wgsl.map_or(&[], |wgsl| wgsl.capabilities)
    }
}

/// As defaults, the values hold for any pipeline that is made from the module. As its `constants`,
/// they could be forgotten.
fn with_values<'a>(text: &'a str, entry: EntryPoint<'_>) -> Result<Cow<'a, str>, Error> {
    if !entry.is_specializable() {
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
