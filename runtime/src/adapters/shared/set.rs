//! A [`ShaderSet`](crate::ShaderSet)'s layout and contents, in no graphics crate's terms.

use super::error::{Error, refuse};
use super::sizes::BufferSizes;
use crate::checks::set::{FieldInfo, MOST_DYNAMIC_OFFSETS, SetInfo, SetOf};
use crate::{DescriptorKind, Stage, Stages};
use alloc::vec::Vec;

/// One binding of a set's layout.
#[derive(Clone, Copy)]
pub(crate) struct SetBinding {
    pub number: u32,
    pub kind: DescriptorKind,
    pub count: u32,
    pub stages: Stages,
    pub field: &'static FieldInfo,
}

impl SetInfo<'static> {
    /// In the order of the fields.
    pub(crate) fn layout(&'static self) -> impl Iterator<Item = SetBinding> + Clone {
        self.fields
            .iter()
            .zip(self.bindings)
            .map(|(field, found)| SetBinding {
                number: found.info.binding,
                kind: found.kind,
                count: field.descriptor_count(),
                // Vulkan allows input attachments in no other stage.
                stages: if found.kind == DescriptorKind::InputAttachment {
                    Stage::Fragment.into()
                } else {
                    self.stages
                },
                field,
            })
    }
}

/// Each binding with the handles that `value` has for it, if there are as many as it takes.
pub(crate) fn contents<H, S: SetOf<H>>(value: &S) -> Result<Vec<(SetBinding, Vec<H>)>, Error> {
    let contents: Vec<_> = S::INFO.layout().zip(value.handles()).collect();
    for (SetBinding { count, field, .. }, handles) in &contents {
        let (len, count) = (handles.len(), *count as usize);
        if len > count || (len < count && !field.partial) {
            let help = if len > count {
                "raise its `count`"
            } else {
                "fill it, or add `#[inlay(partial)]`"
            };
            refuse!(
                Count,
                "`{}::{}` has {len} elements, but its `count` is {count}\nhelp: {help}",
                S::INFO.name,
                field.field
            );
        }
    }
    Ok(contents)
}

/// A graphics crate's set, with all that binding it takes.
#[derive(Clone)]
pub struct BoundSet<Raw, Extra> {
    pub(crate) raw: Raw,
    /// What one adapter alone keeps.
    #[cfg_attr(
        not(any(feature = "vulkano-0_35", feature = "wgpu-30", feature = "wgpu-31")),
        expect(dead_code)
    )]
    pub(crate) extra: Extra,
    pub(crate) number: u32,
    pub(crate) sizes: BufferSizes,
    offsets: [u32; MOST_DYNAMIC_OFFSETS],
    offset_count: usize,
}

impl<Raw: Clone, Extra: Clone> BoundSet<Raw, Extra> {
    /// Its dynamic offsets are all 0.
    pub(crate) fn new(
        raw: Raw,
        sizes: BufferSizes,
        extra: Extra,
        info: &'static SetInfo<'static>,
    ) -> Self {
        Self {
            raw,
            extra,
            number: info.set,
            sizes,
            offsets: [0; MOST_DYNAMIC_OFFSETS],
            offset_count: dynamic_offset_count(info),
        }
    }

    /// By binding, as Vulkan and wgpu take them.
    pub(crate) fn offsets(&self) -> &[u32] {
        &self.offsets[..self.offset_count]
    }

    /// `given` follows the order of the fields, which renumbering bindings does not change.
    pub(crate) fn with_offsets(&self, info: &'static SetInfo<'static>, given: &[u32]) -> Self {
        let (mut set, mut given) = (self.clone(), given.iter());
        let dynamic = info.layout().filter(|binding| binding.field.dynamic);
        for binding in dynamic.clone() {
            let before = dynamic
                .clone()
                .filter(|other| other.number < binding.number);
            let start: usize = before.map(|other| other.count as usize).sum();
            for (offset, value) in set.offsets[start..][..binding.count as usize]
                .iter_mut()
                .zip(&mut given)
            {
                *offset = *value;
            }
        }
        set
    }
}

pub(crate) const fn dynamic_offset_count(info: &SetInfo<'_>) -> usize {
    let mut count = 0;
    each!(field in info.fields => if field.dynamic { count += field.descriptor_count() as usize; });
    count
}

/// Defines an adapter's `Set<S>` around `$raw`, and `$api`, by which a `SetList` names it.
macro_rules! typed_set {
    ($(#[$doc:meta])* $api:ident, $raw:ty, $extra:ty) => {
        $(#[$doc])*
        pub struct Set<S> {
            bound: $crate::adapters::set::BoundSet<$raw, $extra>,
            fields: core::marker::PhantomData<fn() -> S>,
        }

        /// A [`ShaderSet`](trait@crate::ShaderSet) whose fields are all of this graphics crate.
        /// Every such struct has this trait, so it serves only as a bound.
        #[diagnostic::on_unimplemented(message = "`{Self}` is not a `ShaderSet` with fields of this graphics crate")]
        pub trait SetContents: $crate::checks::set::SetOf<Handle> {}

        #[diagnostic::do_not_recommend]
        impl<S: $crate::checks::set::SetOf<Handle>> SetContents for S {}

        /// The sets that a pipeline binds, shaped like its `Sets`: `()`, `&Set<Frame>`, or a tuple
        /// such as `(&Set<Frame>, &Set<Material>)`.
        pub type SetRefs<'a, Sets> = <Sets as $crate::SetList>::Refs<'a, $api>;

        #[doc(hidden)]
        pub enum $api {}

        impl $crate::checks::pipeline::Adapter for $api {
            type Set<S: 'static> = Set<S>;
            type Untyped = $crate::adapters::set::BoundSet<$raw, $extra>;

            fn untyped<S>(set: &Set<S>) -> &Self::Untyped {
                &set.bound
            }
        }

        impl<S: $crate::ShaderSet> Set<S> {
            fn wrap(raw: $raw, sizes: $crate::adapters::sizes::BufferSizes, extra: $extra) -> Self {
                Self { bound: $crate::adapters::set::BoundSet::new(raw, sizes, extra, S::INFO), fields: core::marker::PhantomData }
            }

            /// The graphics crate's own set. Its number is `S::SET`.
            pub const fn raw(&self) -> &$raw {
                &self.bound.raw
            }

            /// The same set with other dynamic offsets, which are 0 at first: one for each
            /// descriptor of a `dynamic` field, in the order of the fields. Another number of them
            /// is an error in `cargo build`, though not in `cargo check`. It does not allocate.
            #[must_use]
            pub fn with_offsets<const N: usize>(&self, offsets: [u32; N]) -> Self {
                const {
                    let wanted = $crate::adapters::set::dynamic_offset_count(S::INFO);
                    assert!(N == wanted, "give one offset for each descriptor of the set's `dynamic` fields");
                }
                Self { bound: self.bound.with_offsets(S::INFO, &offsets), ..*self }
            }
        }

        impl<S> Clone for Set<S> {
            fn clone(&self) -> Self {
                Self { bound: Clone::clone(&self.bound), ..*self }
            }
        }

        impl<S> core::fmt::Debug for Set<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.bound.raw.fmt(f)
            }
        }
    };
}

/// Makes types fields of a set: `[generics] Type: its FieldType, |value| its $handle;`.
macro_rules! set_fields {
    ($handle:ty; $([$($generics:tt)*] $ty:ty: $field_type:expr, |$value:ident| $make:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::checks::set::SetField for $ty {
            const TYPE: $crate::checks::set::FieldType = $field_type;
        }

        impl<$($generics)*> $crate::checks::set::Descriptors<$handle> for $ty {
            fn append_to(&self, handles: &mut alloc::vec::Vec<$handle>) {
                let $value = self;
                handles.push($make);
            }
        }
    )*};
}
