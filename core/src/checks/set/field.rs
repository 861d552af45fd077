//! The fields of a set: what their types and attributes say.

use crate::interface::NameHash;
use crate::types::layout::{ShaderLayout, TypeLayout};
use crate::{AnyBinding, DescriptorKind, ImageDimension, ImageFormat, Scalar, resource};
use alloc::vec::Vec;

/// Names the types of one graphics crate's adapter. [`typed_set!`](crate::adapter::typed_set)
/// implements it.
pub trait Adapter: 'static {
    /// One buffer, image or sampler, as the adapter writes it into a set.
    type Descriptor;
    /// The adapter's [`BoundSet`](crate::adapter::BoundSet).
    type Bound;
    /// The adapter's `Set<S>`.
    type Set<S: 'static>: AsRef<Self::Bound> + 'static;
}

/// A type that a [`ShaderSet`](crate::ShaderSet) can have as a field, with the adapter `A`.
/// [`set_fields!`](crate::adapter::set_fields) implements it.
pub trait SetField<A: Adapter> {
    /// What the checks know of it.
    const TYPE: FieldType;

    /// Its descriptors, in the order of their array elements.
    fn descriptors(&self) -> Vec<A::Descriptor>;
}

/// The descriptors that a field's Rust type can stand for.
#[derive(Clone, Copy, Debug)]
pub struct FieldType {
    pub(crate) kinds: &'static [DescriptorKind],
    pub(crate) is_mutable: bool,
    /// The contents of a typed buffer.
    pub(crate) block: Option<TypeLayout>,
    pub(crate) is_sized: bool,
    #[doc(hidden)]
    pub len: FieldLen,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum FieldLen {
    One,
    Array(usize),
    Vec,
}

impl FieldType {
    /// One descriptor of any of these kinds, which are no buffers.
    pub const fn of(kinds: &'static [DescriptorKind]) -> Self {
        Self {
            kinds,
            is_mutable: false,
            block: None,
            is_sized: false,
            len: FieldLen::One,
        }
    }

    /// One uniform or storage buffer that holds a `T`.
    pub const fn buffer<T: BufferContents + ?Sized>() -> Self {
        Self {
            block: T::BLOCK,
            ..Self::of(&[DescriptorKind::UniformBuffer, DescriptorKind::StorageBuffer])
        }
    }

    /// The same, where the buffer is exactly one block long, and so has no room for a runtime array.
    #[must_use]
    pub const fn sized(mut self) -> Self {
        self.is_sized = true;
        self
    }

    /// The same, where the elements of an array may be of different kinds.
    #[must_use]
    pub const fn mutable(mut self) -> Self {
        self.is_mutable = true;
        self
    }

    /// Whether one descriptor of this type can be an element of a field of the type `array`.
    pub(crate) fn is_element_of(&self, array: &Self) -> bool {
        let summary = |ty: &Self| ty.block.map(TypeLayout::summary);
        matches!(self.len, FieldLen::One)
            && self.kinds == array.kinds
            && summary(self) == summary(array)
    }

    pub(crate) const fn can_be(&self, kind: DescriptorKind) -> bool {
        each!(own in self.kinds => if same!(*own, kind) { return true; });
        false
    }
}

/// A field, as the derive describes it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct FieldInfo {
    /// As Rust spells it.
    pub field: &'static str,
    /// Its type, as Rust spells it.
    pub spelled: &'static str,
    /// The name of its binding.
    pub name: &'static str,
    pub hash: NameHash,
    pub ty: FieldType,
    /// Whether any of the following may have been given.
    pub has_attributes: bool,
    pub binding: Option<AnyBinding<'static>>,
    /// With whether it has layers.
    pub image: Option<(ImageDimension, bool)>,
    pub multisampled: bool,
    pub sample: Option<Scalar>,
    pub format: Option<ImageFormat>,
    pub count: Option<u32>,
    pub dynamic: bool,
    pub partial: bool,
    pub update_after_bind: bool,
    pub filterable: Option<bool>,
    pub aliased: bool,
}

impl FieldInfo {
    /// A field without attributes.
    pub const fn new<T: super::Field<A, R>, A: Adapter, R>(
        field: &'static str,
        spelled: &'static str,
        exact: u64,
        loose: u64,
    ) -> Self {
        Self::of(field, spelled, NameHash { exact, loose }, T::TYPE)
    }

    pub(super) const fn of(
        field: &'static str,
        spelled: &'static str,
        hash: NameHash,
        ty: FieldType,
    ) -> Self {
        Self {
            field,
            spelled,
            name: field,
            hash,
            ty,
            has_attributes: false,
            binding: None,
            image: None,
            multisampled: false,
            sample: None,
            format: None,
            count: None,
            dynamic: false,
            partial: false,
            update_after_bind: false,
            filterable: None,
            aliased: false,
        }
    }

    /// How many descriptors its binding has in the layout.
    pub const fn descriptor_count(&self) -> u32 {
        match (self.ty.len, self.count) {
            (FieldLen::One, _) => 1,
            (FieldLen::Array(len), _) => len as u32,
            (FieldLen::Vec, Some(count)) => count,
            (FieldLen::Vec, None) => 0,
        }
    }
}

/// The `T` of a buffer in a set: a block, the only member of one, a slice of elements, or a [marker](resource) for none.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a block that a shader can be compared with",
    note = "use a generated struct, or give yours `#[derive(ShaderLayout)]`"
)]
pub trait BufferContents {
    /// `None` for an untyped buffer.
    #[doc(hidden)]
    const BLOCK: Option<TypeLayout> = None;

    /// The bytes of a block, or of what comes before its runtime array.
    const FIXED_SIZE: u64 = 0;

    /// The stride of the runtime array that it ends in, if any.
    const STRIDE_OF_ARRAY: Option<u64> = match Self::BLOCK {
        Some(block) if block.tail_stride().is_some() => Some(block.tail_stride().unwrap() as u64),
        _ => None,
    };
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<T: ShaderLayout> BufferContents for T {
    const BLOCK: Option<TypeLayout> = Some(T::MEANING);
    const FIXED_SIZE: u64 = size_of::<T>() as u64;
}

#[diagnostic::do_not_recommend]
impl<E: ShaderLayout> BufferContents for [E] {
    const BLOCK: Option<TypeLayout> = Some(TypeLayout::Tail(&E::MEANING, size_of::<E>()));
}

#[diagnostic::do_not_recommend]
impl BufferContents for resource::UniformBuffer {}

#[diagnostic::do_not_recommend]
impl BufferContents for resource::StorageBuffer {}

#[diagnostic::do_not_recommend]
impl<A: Adapter, T: SetField<A>, const N: usize> SetField<A> for [T; N] {
    const TYPE: FieldType = FieldType {
        // Vulkan flattens an array of arrays.
        len: match T::TYPE.len {
            FieldLen::One => FieldLen::Array(N),
            FieldLen::Array(len) => FieldLen::Array(N * len),
            FieldLen::Vec => FieldLen::Vec,
        },
        ..T::TYPE
    };

    fn descriptors(&self) -> Vec<A::Descriptor> {
        self.iter().flat_map(T::descriptors).collect()
    }
}

#[diagnostic::do_not_recommend]
impl<A: Adapter, T: SetField<A>> SetField<A> for Vec<T> {
    const TYPE: FieldType = FieldType {
        len: FieldLen::Vec,
        ..T::TYPE
    };

    fn descriptors(&self) -> Vec<A::Descriptor> {
        self.iter().flat_map(T::descriptors).collect()
    }
}
