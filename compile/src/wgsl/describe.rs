//! Takes from naga's module what its SPIR-V will not say.

use naga::front::wgsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ImageClass, Module, StorageAccess, StorageFormat, TypeInner};

use super::overrides::Overrides;
use super::{Trait, Wgsl};

pub(super) fn describe(module: &Module, needed: Capabilities, overrides: &Overrides<'_>) -> Wgsl {
    let mut wgsl = Wgsl {
        capabilities: needed
            .iter_names()
            .map(|(name, _)| name.to_owned())
            .collect(),
        overrides: overrides
            .list
            .iter()
            .map(|own| own.declared.clone())
            .collect(),
        ..Wgsl::default()
    };
    for (_, ty) in module.types.iter() {
        if let (Some(name), TypeInner::Struct { span, .. }) = (&ty.name, &ty.inner) {
            wgsl.sizes.push((name.clone(), *span));
        }
    }
    for (_, variable) in module.global_variables.iter() {
        let ty = match &module.types[variable.ty].inner {
            TypeInner::BindingArray { base, .. } => &module.types[*base].inner,
            ty => ty,
        };
        let traits = match *ty {
            TypeInner::Sampler { comparison } => [comparison.then_some(Trait::Comparison), None],
            TypeInner::Image {
                class: ImageClass::Storage { format, access },
                ..
            } => [
                access
                    .contains(StorageAccess::ATOMIC)
                    .then_some(Trait::Atomic),
                (format == StorageFormat::Bgra8Unorm).then_some(Trait::Bgra8),
            ],
            _ => continue,
        };
        let named = traits
            .into_iter()
            .filter_map(|own| own.zip(variable.name.clone()));
        wgsl.traits.extend(named);
    }
    wgsl
}

/// Whether the parser takes the `enable` directives of `text`, which count even if nothing uses them.
pub(super) fn can_enable(text: &str, capabilities: Capabilities) -> bool {
    let options = Options {
        capabilities,
        ..Options::new()
    };
    !text.contains("enable") || Frontend::new_with_options(options).parse(text).is_ok()
}

/// Those without which naga refuses `module`, which is `text`.
pub(super) fn needed_capabilities(module: &Module, text: &str) -> Capabilities {
    let optional = Vec::from_iter(Capabilities::default().complement().iter());
    let (mut needed, mut groups) = (Capabilities::all(), vec![&optional[..]]);
    // Few are needed, so a group is halved only if the module cannot do without it.
    while let Some(group) = groups.pop() {
        let rest = group.iter().fold(needed, |rest, one| rest - *one);
        if Validator::new(ValidationFlags::all(), rest)
            .validate(module)
            .is_ok()
            && can_enable(text, rest)
        {
            needed = rest;
        } else if group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
    needed - Capabilities::default()
}
