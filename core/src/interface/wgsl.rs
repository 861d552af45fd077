use crate::types::const_fn::same_text;

/// What a WGSL shader has beside its SPIR-V, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct WgslInfo {
    /// The source, with each override's declaration as `\0id name declaration\0`.
    pub text: &'static str,
    /// The names of the capabilities without which naga refuses the text.
    pub capabilities: &'static [&'static str],
    /// Only those that must be set, or that Vulkan cannot set.
    pub overrides: &'static [OverrideInfo],
}

/// An `override`, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct OverrideInfo {
    /// An index into the module's constants.
    pub constant: u32,
    /// The entry points that use it, if it has no default.
    pub required_by: &'static [&'static str],
    /// The entry points whose SPIR-V is right only for its default.
    pub frozen_for: &'static [&'static str],
    /// Why, such as "sizes an array".
    pub frozen_because: &'static str,
}

/// `entry`, if it is among `names`. Without an `entry`, the first of them.
pub(crate) const fn among(names: &[&'static str], entry: Option<&str>) -> Option<&'static str> {
    each!(name in names => match entry {
        Some(entry) if !same_text(entry, name) => {}
        _ => return Some(*name),
    });
    None
}
