//! Descriptor sets as structs of the user's, checked against the programs that use them.

mod attributes;
mod field;
mod fit;
mod resolve;

pub use field::{Adapter, BufferContents, FieldInfo, FieldLen, FieldType, SetField};
pub(crate) use resolve::check_entry;
pub use resolve::{Resolution, resolve_set};

use crate::interface::BindingInfo;
use crate::types::const_fn::Arg;
use crate::{DescriptorKind, EntryPoint, Stages};
use alloc::vec::Vec;

/// A struct that is one descriptor set. Only the derive implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a descriptor set",
    note = "add `#[derive(ShaderSet)]` and `#[inlay(matches = PROGRAM)]` to it"
)]
pub trait ShaderSet: 'static {
    #[doc(hidden)]
    const INFO: &'static SetInfo<'static>;

    /// The number of the set, which follows from the bindings of its fields.
    const SET: u32 = Self::INFO.set;

    /// The stages of all the programs in its `#[inlay(matches = …)]`, which its layout has.
    const STAGES: Stages = Self::INFO.stages;
}

/// A [`ShaderSet`] whose fields are all of the adapter `A`. Only the derive implements it.
#[diagnostic::on_unimplemented(
    message = "the fields of `{Self}` are not those of this graphics crate"
)]
pub trait SetOf<A: Adapter>: ShaderSet {
    /// The descriptors of each field.
    #[doc(hidden)]
    fn descriptors(&self) -> Vec<Vec<A::Descriptor>>;
}

/// The most dynamic offsets of one set. They are kept inline, so that binding does not allocate.
pub(crate) const MOST_DYNAMIC_OFFSETS: usize = 32;

/// A set, as the derive describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct SetDeclaration {
    pub name: &'static str,
    pub fields: &'static [FieldInfo],
    pub programs: Programs,
}

pub(crate) type Programs = &'static [&'static [EntryPoint<'static>]];

/// A set with the bindings that its fields stand for.
#[derive(Debug)]
#[doc(hidden)]
pub struct SetInfo<'a> {
    pub(crate) name: &'static str,
    pub fields: &'static [FieldInfo],
    /// A function, since rustc validates all that a constant points to, for each `Pipeline` again.
    pub(crate) programs: fn() -> Programs,
    /// One for each field.
    pub bindings: &'a [FieldBinding],
    pub(crate) set: u32,
    pub(crate) stages: Stages,
    /// The derive reports an error about it, which a `Pipeline` need not repeat.
    pub(crate) is_faulty: bool,
}

/// The first declaration of a field's binding.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct FieldBinding {
    pub info: &'static BindingInfo,
    pub(crate) source: Arg<'static>,
    /// Of the whole descriptor, which an image and a sampler may share.
    pub kind: DescriptorKind,
    /// Of its name.
    pub initial: u8,
}

impl SetInfo<'_> {
    /// The index of the field that stands for the set and number of `binding`.
    pub const fn field_at(&self, binding: &BindingInfo) -> Option<usize> {
        if binding.set == self.set {
            each!(index, own in self.bindings => if own.info.binding == binding.binding { return Some(index); });
        }
        None
    }
}
