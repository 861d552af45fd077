//! Descriptor sets as structs of the user's, checked against the programs that use them.

mod attributes;
mod field;
mod fit;
mod handles;
mod resolve;
mod supply;

pub use field::{Adapter, BufferContents, FieldInfo, FieldLen, FieldType, SetField};
pub use handles::{AsDescriptor, Field, Route};
pub use resolve::{Resolved, explain_set};
pub(crate) use supply::check_entry;

use super::link::Matched;
use crate::interface::{BindingInfo, EntryInfo, NameHash};
use crate::types::const_fn::Shallow;
use crate::{DescriptorKind, Stages};
use alloc::vec::Vec;

/// A struct that is one descriptor set. Only the derive implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a descriptor set",
    note = "add `#[derive(ShaderSet)]` and `#[inlay(matches = PROGRAM)]` to it"
)]
pub trait ShaderSet: 'static {
    #[doc(hidden)]
    const DECLARED: &'static SetDeclaration;

    #[doc(hidden)]
    const INFO: &'static SetInfo;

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
    #[doc(hidden)]
    fn describe(&self, all: &mut Descriptors<A>);
}

/// The descriptors of each field of a set.
#[doc(hidden)]
pub struct Descriptors<A: Adapter>(pub(crate) Vec<Vec<A::Descriptor>>);

impl<A: Adapter> Descriptors<A> {
    pub fn add<R>(&mut self, field: &impl Field<A, R>) {
        self.0.push(field.descriptors());
    }
}

/// The most dynamic offsets of one set. They are kept inline, so that binding does not allocate.
pub(crate) const MOST_DYNAMIC_OFFSETS: usize = 32;

/// A set, as the derive describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct SetDeclaration {
    pub name: &'static str,
    pub fields: &'static [FieldInfo],
    pub programs: Shallow<[Matched<'static>]>,
}

pub(crate) type Programs = &'static [Matched<'static>];

/// A set with the bindings that its fields stand for.
#[derive(Debug)]
#[doc(hidden)]
pub struct SetInfo<Bindings: ?Sized = [FieldBinding]> {
    pub(crate) declared: Shallow<SetDeclaration>,
    pub(crate) set: u32,
    pub(crate) stages: Stages,
    /// The derive reports an error about it, which a `Pipeline` need not repeat.
    pub is_faulty: bool,
    /// One for each field.
    pub bindings: Bindings,
}

/// A field, and the first declaration of its binding.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct FieldBinding {
    pub field: Shallow<FieldInfo>,
    pub info: Shallow<BindingInfo>,
    /// The entry point that has that declaration.
    pub(crate) entry: Shallow<EntryInfo>,
    /// Of the whole descriptor, which an image and a sampler may share.
    pub(crate) kind: DescriptorKind,
    /// The number and the loose name of the binding, at hand for the loops that look for it.
    pub(crate) number: u32,
    pub(crate) name: u64,
    plain: fit::Plain,
}

impl FieldBinding {
    const UNKNOWN: Self = Self {
        field: Shallow::new(&FieldInfo::of("", "", NameHash::NONE, FieldType::of(&[]))),
        info: Shallow::new(&BindingInfo::EMPTY),
        entry: Shallow::new(&EntryInfo::EMPTY),
        kind: DescriptorKind::Other,
        number: 0,
        name: 0,
        plain: fit::Plain::No,
    };
}

impl SetInfo {
    pub(crate) const fn name(&self) -> &'static str {
        self.declared.get().name
    }

    /// The index of the field that stands for the set and number of `binding`.
    pub const fn field_at(&self, binding: &BindingInfo) -> Option<usize> {
        if binding.set == self.set {
            each!(index, own in &self.bindings => if own.number == binding.binding { return Some(index); });
        }
        None
    }
}
