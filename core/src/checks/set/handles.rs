//! The user's own types as fields of a set.

use super::{Adapter, FieldType, SetField};
use alloc::{rc::Rc, sync::Arc, vec::Vec};

/// Makes a type of yours a field of a [`ShaderSet`](crate::ShaderSet), by naming the adapter's type
/// that it stands for. The field is checked as that type. Arrays, `Vec`s, `Rc`s and `Arc`s of such a
/// type are fields too.
pub trait AsDescriptor {
    /// A type that an adapter takes as a field.
    type Descriptor;

    /// Called whenever the set is created or written.
    fn as_descriptor(&self) -> Self::Descriptor;
}

macro_rules! holders {
    ($([$($generics:tt)*] $ty:ty: $descriptor:ty, |$own:ident| $make:expr;)*) => {$(
        impl<T: AsDescriptor, $($generics)*> AsDescriptor for $ty {
            type Descriptor = $descriptor;

            fn as_descriptor(&self) -> $descriptor {
                let $own = self;
                $make
            }
        }
    )*};
}

holders! {
    [const N: usize] [T; N]: [T::Descriptor; N], |all| all.each_ref().map(T::as_descriptor);
    [] Vec<T>: Vec<T::Descriptor>, |all| all.iter().map(T::as_descriptor).collect();
    [] Rc<T>: T::Descriptor, |shared| T::as_descriptor(shared);
    [] Arc<T>: T::Descriptor, |shared| T::as_descriptor(shared);
}

/// A [`SetField`], or an [`AsDescriptor`] for one. `R` is a [`Route`], and rustc infers it.
// One impl for each would overlap: a graphics crate could implement `AsDescriptor` too.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no descriptor",
    label = "not a field of a descriptor set",
    note = "a block is a `BufferRange<T>` on ash, a `BlockBuffer<T>` on wgpu, and a `Subbuffer<T>` or a `HeaderBuffer` on vulkano",
    note = "the docs of `ShaderSet` list the other types; each needs its adapter's feature of spirv-inlay",
    note = "a type of your own needs `AsDescriptor`"
)]
pub trait Field<A: Adapter, R> {
    /// What the checks know of it.
    const TYPE: FieldType;

    /// Its descriptors, in the order of their array elements.
    fn descriptors(&self) -> Vec<A::Descriptor>;
}

/// Whether a [`Field`] is one through [`AsDescriptor`].
#[doc(hidden)]
pub struct Route<const IS_OWN: bool>;

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<A: Adapter, T: SetField<A>> Field<A, Route<false>> for T {
    const TYPE: FieldType = T::TYPE;

    fn descriptors(&self) -> Vec<A::Descriptor> {
        SetField::descriptors(self)
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<A: Adapter, T: AsDescriptor<Descriptor: SetField<A>>> Field<A, Route<true>> for T {
    const TYPE: FieldType = <T::Descriptor as SetField<A>>::TYPE;

    fn descriptors(&self) -> Vec<A::Descriptor> {
        SetField::descriptors(&self.as_descriptor())
    }
}
