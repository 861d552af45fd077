//! The one description of a set's layout, from a [`ShaderSet`] or from a program.

use crate::checks::set::{FieldLen, Programs, SetInfo};
use crate::{DescriptorKind, EntryPoint, Program, ShaderSet, Stage, Stages};
use alloc::vec::Vec;
use core::fmt;

/// The layout of one descriptor set.
#[derive(Clone, Debug, Default)]
pub struct SetLayout<'a> {
    /// The set's number.
    pub number: u32,
    /// The name of its struct, or else of a shader, for labels and messages.
    pub name: &'a str,
    /// In the order of the struct's fields, or else of their numbers. Empty for a set that is a gap.
    pub bindings: Vec<BindingLayout<'a>>,
    pub(super) matched: Programs,
    pub(super) program: Option<Program<'a>>,
}

/// One binding of a [`SetLayout`]. It displays as `Frame::sky`, or as `sky` without a struct.
#[derive(Clone, Copy, Debug)]
pub struct BindingLayout<'a> {
    /// The binding's number.
    pub number: u32,
    /// The name of its field, or else of its variable.
    pub name: &'a str,
    /// The kind of descriptor.
    pub kind: DescriptorKind,
    /// How many descriptors it has; at least 1.
    pub count: u32,
    /// Whether it is an array, even of one descriptor.
    pub is_array: bool,
    /// The stages that can see it.
    pub stages: Stages,
    /// Whether each of its buffers has a dynamic offset.
    pub is_dynamic: bool,
    /// Whether its last descriptors may be left unwritten.
    pub is_partial: bool,
    /// Whether it may be written while the set is bound.
    pub updates_after_bind: bool,
    /// Whether its descriptors may be of other kinds than `kind`.
    pub is_mutable: bool,
    /// Whether its sampler filters or its texture can be filtered, if the user has said so.
    pub filterable: Option<bool>,
    /// The bytes from the start of a buffer to the end of its block's data. 0 if it is no typed buffer.
    pub least_size: u64,
    /// Whether the block ends in an array, so that a buffer's size matters beyond `least_size`.
    pub ends_in_array: bool,
    pub(super) holder: Option<&'a str>,
}

impl SetLayout<'static> {
    /// The layout of `S`.
    pub fn of<S: ShaderSet>() -> Self {
        Self::from_info(S::INFO)
    }

    pub(super) fn from_info(info: &'static SetInfo) -> Self {
        Self {
            number: info.set,
            name: info.name(),
            bindings: info.layout().collect(),
            matched: info.declared.get().programs.get(),
            program: None,
        }
    }
}

impl<'a> SetLayout<'a> {
    /// The entry points that it was made for.
    pub fn entries(&self) -> impl Iterator<Item = EntryPoint<'a>> + Clone + use<'a> {
        let of_programs = self
            .matched
            .iter()
            .flat_map(|it| it.programs)
            .flat_map(|it| it.entries);
        let matched = (self.matched.iter().flat_map(|it| it.entries))
            .chain(of_programs)
            .copied();
        matched.chain(self.program.into_iter().flat_map(|it| it.entries()))
    }
}

impl SetInfo {
    /// In the order of the fields. It does not allocate.
    pub(super) fn layout(&'static self) -> impl Iterator<Item = BindingLayout<'static>> + Clone {
        let fields = self.bindings.iter().map(|own| (own.field.get(), own));
        fields.map(|(field, found)| BindingLayout {
            number: found.number,
            name: field.field,
            kind: found.kind,
            count: field.descriptor_count(),
            is_array: !matches!(field.ty.len, FieldLen::One),
            stages: match found.kind {
                // Vulkan allows input attachments in no other stage.
                DescriptorKind::InputAttachment => Stage::Fragment.into(),
                _ => self.stages,
            },
            is_dynamic: field.dynamic,
            is_partial: field.partial,
            updates_after_bind: field.update_after_bind,
            is_mutable: field.ty.is_mutable,
            filterable: field.filterable,
            least_size: field.ty.block.map_or(0, |block| block.extent() as u64),
            ends_in_array: field.ty.block.is_some_and(|it| it.tail_stride().is_some()),
            holder: Some(self.name()),
        })
    }
}

impl fmt::Display for BindingLayout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(holder) = self.holder {
            write!(f, "{holder}::")?;
        }
        f.write_str(self.name)
    }
}
