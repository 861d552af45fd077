//! The bytes that wgpu wants for each block, as naga measures them.

use super::Error;
use super::binding_type::Place;
use super::browser::{HAS_NAGA, PADS_UNIFORMS, ROW};
use super::module::{translate, translator};
use alloc::collections::BTreeMap;
use naga::{AddressSpace, TypeInner};
use spirv_inlay_core::{EntryPoint, Program, Stage};

/// A module that can only be passed through has none for buffers, nor has WGSL that only a browser parses.
#[derive(Default)]
pub(super) struct Sizes {
    /// A runtime array counts with one element.
    pub buffers: BTreeMap<Place, u64>,
    /// A multiple of 4.
    pub immediates: u32,
}

impl Sizes {
    pub fn of(program: Program<'_>) -> Result<Self, Error> {
        let mut sizes = Self::default();
        for entry in program.entries().flat_map(EntryPoint::variants) {
            let push = entry.push_constants();
            sizes.immediates = sizes.immediates.max(push.map_or(0, |it| it.range().end));
            match entry.wgsl()? {
                Some(text) if HAS_NAGA => naga::front::wgsl::parse_str(&text)
                    .iter()
                    .for_each(|it| sizes.add(entry, it)),
                Some(_) => {}
                None => (translator(entry)?.add_sizes)(&mut sizes, entry)?,
            }
        }
        sizes.immediates = sizes.immediates.next_multiple_of(4);
        Ok(sizes)
    }

    pub fn add_translated(&mut self, entry: EntryPoint<'_>) -> Result<(), Error> {
        match translate(entry) {
            Ok(translated) => self.add(entry, &translated.module),
            Err(_) => drop(entry.bake()?),
        }
        Ok(())
    }

    /// Only what `entry` uses, since others may share its module.
    fn add(&mut self, entry: EntryPoint<'_>, module: &naga::Module) {
        // Only SPIR-V may give two entry points one name.
        let is_of_stage = |own: &naga::EntryPoint| match own.stage {
            naga::ShaderStage::Vertex => entry.stage() == Stage::Vertex,
            naga::ShaderStage::Fragment => entry.stage() == Stage::Fragment,
            _ => !matches!(entry.stage(), Stage::Vertex | Stage::Fragment),
        };
        let mut entries = module.entry_points.iter();
        let (Some(index), Ok(info)) = (
            entries.position(|own| own.name == entry.name() && is_of_stage(own)),
            super::module::validator(naga::valid::Capabilities::all()).validate(module),
        ) else {
            return;
        };
        let uses = info.get_entry_point(index);
        for (_, variable) in module
            .global_variables
            .iter()
            .filter(|(own, _)| !uses[*own].is_empty())
        {
            let ty = match &module.types[variable.ty].inner {
                TypeInner::BindingArray { base, .. } => &module.types[*base].inner,
                ty => ty,
            };
            match (variable.space, &variable.binding) {
                (AddressSpace::Uniform | AddressSpace::Storage { .. }, Some(at)) => {
                    let least = self.buffers.entry((at.group, at.binding)).or_default();
                    let unit = if PADS_UNIFORMS && variable.space == AddressSpace::Uniform {
                        ROW
                    } else {
                        1
                    };
                    *least = u64::from(ty.size(module.to_ctx()).next_multiple_of(unit)).max(*least);
                }
                (AddressSpace::Immediate, _) => {
                    self.immediates = self.immediates.max(ty.size(module.to_ctx()));
                }
                _ => {}
            }
        }
    }
}
