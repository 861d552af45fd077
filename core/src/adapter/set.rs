//! A [`ShaderSet`]'s descriptors, and what binding it takes.

use super::{Adapter, BindingLayout, Field, SetOf, refuse};
use crate::checks::set::{Descriptors, MOST_DYNAMIC_OFFSETS};
use crate::{AnyBinding, Error, ShaderSet};
use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicU32, Ordering};

/// One descriptor of a graphics crate.
pub trait Descriptor {
    /// The bytes that a shader sees of it, if it is a buffer of a known size.
    fn buffer_size(&self) -> Option<u64>;
}

/// Each binding of a set with its descriptors, in the order of the fields.
pub type Contents<D> = Vec<(BindingLayout<'static>, Vec<D>)>;

/// What `value` puts into its set.
///
/// # Errors
///
/// When a `Vec` is longer than its `count`, or shorter and not `partial`.
pub fn contents<A: Adapter, S: SetOf<A>>(value: &S) -> Result<Contents<A::Descriptor>, Error> {
    let mut all = Descriptors(Vec::new());
    value.describe(&mut all);
    let contents = Vec::from_iter(S::INFO.layout().zip(all.0));
    for (binding, descriptors) in &contents {
        let (len, count) = (descriptors.len(), binding.count as usize);
        if len > count || (len < count && !binding.is_partial) {
            let help = if len > count {
                "raise its `count`"
            } else {
                "fill it, or add `#[inlay(partial)]`"
            };
            refuse!(
                Count,
                "`{binding}` has {len} elements, but its `count` is {count}\nhelp: {help}"
            );
        }
    }
    Ok(contents)
}

/// The binding of the array in `S` that stands for `binding`, and `element` as one of its descriptors.
/// It takes constant time, and notes the size of a buffer in `set`.
///
/// # Errors
///
/// When `S` has no such field, the field has no element at `index`, or its elements are of another type.
pub fn element<A: Adapter<Descriptor: Descriptor>, S: ShaderSet, E: Field<A, R>, R, Data>(
    set: &BoundSet<Data>,
    binding: AnyBinding<'_>,
    index: u32,
    element: &E,
) -> Result<(BindingLayout<'static>, A::Descriptor), Error> {
    let at = S::INFO.field_at(binding.info);
    let Some((at, layout)) = at.and_then(|at| Some((at, S::INFO.layout().nth(at)?))) else {
        refuse!(
            Mismatch,
            "`{}` has no field for `{}`",
            S::INFO.name(),
            binding.name()
        );
    };
    if index >= layout.count {
        refuse!(
            Count,
            "`{layout}` has {} elements, so none at index {index}",
            layout.count
        );
    }
    let field = &S::DECLARED.fields[at];
    let descriptor = E::TYPE
        .is_element_of(&field.ty)
        .then(|| element.descriptors().pop());
    let Some(descriptor) = descriptor.flatten() else {
        let (spelled, given) = (field.spelled, core::any::type_name::<E>());
        refuse!(
            Mismatch,
            "`{layout}` is a `{spelled}`, which has no element of the type `{given}`"
        );
    };
    let size = descriptor
        .buffer_size()
        .and_then(|it| u32::try_from(it).ok());
    set.sizes[at].fetch_min(size.unwrap_or(u32::MAX), Ordering::Relaxed);
    Ok((layout, descriptor))
}

/// An adapter's `Set<S>` without its type: the adapter's own `Data`, and all that binding it takes.
#[derive(Clone, Debug)]
pub struct BoundSet<Data> {
    data: Data,
    number: u32,
    /// For each field, the size of its smallest buffer. A set can be written again, so its copies
    /// share them.
    sizes: Arc<[AtomicU32]>,
    offsets: [u32; MOST_DYNAMIC_OFFSETS],
    offset_count: usize,
}

impl<Data> BoundSet<Data> {
    /// An `S` that holds `contents`. Its dynamic offsets are all 0.
    pub fn new<S: ShaderSet>(data: Data, contents: &Contents<impl Descriptor>) -> Self {
        let set = Self {
            data,
            number: S::SET,
            sizes: contents.iter().map(|_| AtomicU32::new(0)).collect(),
            offsets: [0; MOST_DYNAMIC_OFFSETS],
            offset_count: dynamic_offset_count::<S>(),
        };
        set.record(contents);
        set
    }

    /// Notes that the set now holds `contents`, whose sizes a [`SetBinder`](super::SetBinder) checks.
    pub fn record(&self, contents: &Contents<impl Descriptor>) {
        for (size, (_, descriptors)) in self.sizes.iter().zip(contents) {
            let smallest = descriptors.iter().filter_map(|it| it.buffer_size()).min();
            let smallest = smallest.and_then(|it| u32::try_from(it).ok());
            size.store(smallest.unwrap_or(u32::MAX), Ordering::Relaxed);
        }
    }

    /// What the adapter keeps, such as the graphics crate's own set.
    pub const fn data(&self) -> &Data {
        &self.data
    }

    /// The set's number.
    pub const fn number(&self) -> u32 {
        self.number
    }

    /// The dynamic offsets, by binding, as Vulkan and wgpu take them.
    pub fn offsets(&self) -> &[u32] {
        &self.offsets[..self.offset_count]
    }

    /// This `S` with other dynamic offsets. They follow the order of the fields, which renumbering
    /// bindings does not change.
    #[must_use]
    pub fn with_offsets<S: ShaderSet, const N: usize>(mut self, offsets: [u32; N]) -> Self {
        const {
            assert!(
                N == dynamic_offset_count::<S>(),
                "give one offset for each descriptor of the set's `dynamic` fields"
            );
        }
        let mut given = offsets.into_iter();
        let dynamic = S::INFO.layout().filter(|binding| binding.is_dynamic);
        for binding in dynamic.clone() {
            let before = dynamic.clone().filter(|it| it.number < binding.number);
            let start: usize = before.map(|other| other.count as usize).sum();
            let own = &mut self.offsets[start..][..binding.count as usize];
            own.iter_mut().zip(&mut given).for_each(|(to, it)| *to = it);
        }
        self
    }

    /// Of the smallest buffer of the field at `index`, if that is known.
    pub(super) fn buffer_size(&self, index: usize) -> Option<u64> {
        let size = self.sizes[index].load(Ordering::Relaxed);
        (size != u32::MAX).then_some(size.into())
    }
}

const fn dynamic_offset_count<S: ShaderSet>() -> usize {
    let mut count = 0;
    each!(field in S::DECLARED.fields => if field.dynamic { count += field.descriptor_count() as usize; });
    count
}

/// Defines the types that every adapter has alike: `typed_set! { /** Its docs. */ Name, Descriptor, Data }`.
///
/// `Name` is the [`Adapter`]. `Set<S>` is a [`BoundSet<Data>`](BoundSet) in the field `bound`, and
/// `Set::wrap(data, &contents)` makes one. `SetContents` and `SetRefs` are for signatures.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed_set {
    ($(#[$doc:meta])* $adapter:ident, $descriptor:ty, $data:ty) => {
        $(#[$doc])*
        pub struct Set<S> {
            bound: $crate::adapter::BoundSet<$data>,
            fields: core::marker::PhantomData<fn() -> S>,
        }

        /// A `ShaderSet` whose fields are all of this graphics crate. Every such struct has this
        /// trait, so it serves only as a bound.
        #[diagnostic::on_unimplemented(message = "`{Self}` is not a `ShaderSet` with fields of this graphics crate")]
        pub trait SetContents: $crate::adapter::SetOf<$adapter> {}

        #[diagnostic::do_not_recommend]
        impl<S: $crate::adapter::SetOf<$adapter>> SetContents for S {}

        /// The sets that a pipeline binds, shaped like its `Sets`: `()`, `&Set<Frame>`, or a tuple
        /// such as `(&Set<Frame>, &Set<Material>)`.
        pub type SetRefs<'a, Sets> = $crate::adapter::SetRefs<'a, Sets, $adapter>;

        #[doc(hidden)]
        pub enum $adapter {}

        impl $crate::adapter::Adapter for $adapter {
            type Descriptor = $descriptor;
            type Bound = $crate::adapter::BoundSet<$data>;
            type Set<S: 'static> = Set<S>;
        }

        impl<S: $crate::ShaderSet> Set<S> {
            fn wrap(data: $data, contents: &$crate::adapter::Contents<$descriptor>) -> Self {
                Self { bound: $crate::adapter::BoundSet::new::<S>(data, contents), fields: core::marker::PhantomData }
            }

            /// The same set with other dynamic offsets, which are 0 at first: one for each
            /// descriptor of a `dynamic` field, in the order of the fields. Another number of them
            /// is an error in `cargo build`, though not in `cargo check`. It does not allocate.
            #[must_use]
            pub fn with_offsets<const N: usize>(&self, offsets: [u32; N]) -> Self {
                Self { bound: self.bound.clone().with_offsets::<S, N>(offsets), ..*self }
            }
        }

        #[doc(hidden)]
        impl<S> AsRef<$crate::adapter::BoundSet<$data>> for Set<S> {
            fn as_ref(&self) -> &$crate::adapter::BoundSet<$data> {
                &self.bound
            }
        }

        impl<S> Clone for Set<S> {
            fn clone(&self) -> Self {
                Self { bound: self.bound.clone(), ..*self }
            }
        }

        impl<S> core::fmt::Debug for Set<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple(core::any::type_name::<Self>()).finish_non_exhaustive()
            }
        }
    };
}

/// Makes types fields of a set. After the [`Adapter`], each has a line
/// `[generics] Type: its FieldType, |value| its Descriptor;`.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_fields {
    ($adapter:ty; $([$($generics:tt)*] $ty:ty: $field_type:expr, |$value:ident| $make:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::adapter::SetField<$adapter> for $ty {
            const TYPE: $crate::adapter::FieldType = $field_type;

            fn descriptors(&self) -> $crate::expansion::Vec<<$adapter as $crate::adapter::Adapter>::Descriptor> {
                let $value = self;
                [$make].into()
            }
        }
    )*};
}
