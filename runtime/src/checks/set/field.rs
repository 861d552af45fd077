//! The fields of a set: what their types and attributes say.

use crate::types::block::Record;
use crate::types::layout::{ShaderLayout, TypeLayout};
use crate::{AnyBinding, DescriptorKind, ImageDimension, ImageFormat, Scalar, resource};
use alloc::vec::Vec;

/// A type that a [`ShaderSet`](crate::ShaderSet) can have as a field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no descriptor",
    label = "not a field of a descriptor set",
    note = "a block is a `BufferRange<T>` on ash, a `BlockBuffer<T>` on wgpu, and a `Subbuffer<T>` or a `HeaderBuffer` on vulkano",
    note = "the docs of `ShaderSet` list the other types; each needs its adapter's feature of spirv-inlay"
)]
#[doc(hidden)]
pub trait SetField {
    const TYPE: FieldType;
}

/// A field that is made of the handles `H` of one graphics crate.
#[doc(hidden)]
pub trait Descriptors<H> {
    fn append_to(&self, handles: &mut Vec<H>);

    fn handles(&self) -> Vec<H> {
        let mut handles = Vec::new();
        self.append_to(&mut handles);
        handles
    }
}

/// What a field's Rust type says.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct FieldType {
    /// The kinds of descriptor that it can be.
    pub kinds: &'static [DescriptorKind],
    /// Its elements may be of different kinds.
    pub is_mutable: bool,
    /// The contents of a typed buffer.
    pub block: Option<TypeLayout>,
    /// The buffer is exactly one `block` long, so it has no room for a runtime array.
    pub is_sized: bool,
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
    pub const fn of(kinds: &'static [DescriptorKind]) -> Self {
        Self {
            kinds,
            is_mutable: false,
            block: None,
            is_sized: false,
            len: FieldLen::One,
        }
    }

    pub const fn buffer<T: BufferContents + ?Sized>() -> Self {
        Self {
            block: T::BLOCK,
            ..Self::of(&[DescriptorKind::UniformBuffer, DescriptorKind::StorageBuffer])
        }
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
    pub ty: FieldType,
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
    pub const fn new<T: SetField>(field: &'static str, spelled: &'static str) -> Self {
        Self {
            field,
            spelled,
            name: field,
            ty: T::TYPE,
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
    pub(crate) const fn descriptor_count(&self) -> u32 {
        match (self.ty.len, self.count) {
            (FieldLen::One, _) => 1,
            (FieldLen::Array(len), _) => len as u32,
            (FieldLen::Vec, Some(count)) => count,
            (FieldLen::Vec, None) => 0,
        }
    }
}

/// The `T` of a buffer in a set.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a block that a shader can be compared with",
    note = "use a generated struct, or give yours `#[derive(ShaderLayout)]`"
)]
#[doc(hidden)]
pub trait BufferContents {
    /// `None` for an untyped buffer.
    const BLOCK: Option<TypeLayout> = None;
}

#[diagnostic::do_not_recommend]
impl<T: Record> BufferContents for T {
    const BLOCK: Option<TypeLayout> = Some(T::MEANING);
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
impl<T: SetField, const N: usize> SetField for [T; N] {
    const TYPE: FieldType = FieldType {
        // Vulkan flattens an array of arrays.
        len: match T::TYPE.len {
            FieldLen::One => FieldLen::Array(N),
            FieldLen::Array(len) => FieldLen::Array(N * len),
            FieldLen::Vec => FieldLen::Vec,
        },
        ..T::TYPE
    };
}

#[diagnostic::do_not_recommend]
impl<T: SetField> SetField for Vec<T> {
    const TYPE: FieldType = FieldType {
        len: FieldLen::Vec,
        ..T::TYPE
    };
}

impl<H, T: Descriptors<H>, const N: usize> Descriptors<H> for [T; N] {
    fn append_to(&self, handles: &mut Vec<H>) {
        self.iter().for_each(|element| element.append_to(handles));
    }
}

impl<H, T: Descriptors<H>> Descriptors<H> for Vec<T> {
    fn append_to(&self, handles: &mut Vec<H>) {
        self.iter().for_each(|element| element.append_to(handles));
    }
}
