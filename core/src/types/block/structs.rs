use super::BytesError;
use crate::Pack;
use crate::types::const_fn::Shallow;
use crate::types::layout::{Pointee, TypeLayout};
use alloc::boxed::Box;
use bytemuck::Pod;
use core::ops::Range;

/// A struct from `shader!` or from the derive. Their other traits are blanket impls over this
/// one, which keeps expansions small.
#[doc(hidden)]
pub trait Record: Sized + 'static {
    /// Its members.
    const RECORD: TypeLayout;
    /// The derive reports an error about it.
    const HAS_FAULT: bool = false;
    /// The derive reports an error about the type of one of its fields.
    const HOLDS_FAULT: bool = false;
    /// The types in its `#[inlay(matches = …)]`.
    const MATCHES: &'static [TypeLayout] = &[];
    /// The struct as the target of an address.
    const TARGET: Shallow<Pointee> = Shallow::new(&Pointee::of::<Self>(Self::RECORD, ""));
}

/// A generated struct, or a `Pod` struct that derives [`ShaderLayout`](crate::ShaderLayout).
///
/// ```
/// use spirv_inlay::prelude::*;
///
/// mod count {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) buffer Totals { uint hits; vec2 mean; } totals;
///         void main() { totals.hits += 1; }
///     " }
/// }
///
/// let totals = count::Totals { hits: 3, ..count::Totals::ZERO };
/// assert_eq!(count::Totals::from_bytes(totals.as_bytes())?.hits, 3);
/// # Ok::<(), spirv_inlay::BytesError>(())
/// ```
pub trait ShaderStruct: Pod + Record {
    /// All zeros. For a block of many megabytes use [`zeroed_box`](Self::zeroed_box): rustc holds
    /// a constant in its own memory.
    const ZERO: Self = bytemuck::zeroed();

    /// All zeros, on the heap, without passing through the stack.
    fn zeroed_box() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Copies the struct from the start of `bytes`, which need not be aligned.
    ///
    /// # Errors
    ///
    /// When `bytes` is shorter than the struct.
    fn from_bytes(bytes: &[u8]) -> Result<Self, BytesError> {
        BytesError::require(size_of::<Self>(), bytes.len())?;
        Ok(bytemuck::pod_read_unaligned(&bytes[..size_of::<Self>()]))
    }
}

impl<T: Pod + Record> ShaderStruct for T {}

/// The bytes of a [`ShaderStruct`], or of a slice of them.
pub trait AsBytes {
    /// The bytes as the shader reads them.
    fn as_bytes(&self) -> &[u8];

    /// The bytes, for copying results into.
    fn as_bytes_mut(&mut self) -> &mut [u8];
}

impl<T: ShaderStruct> AsBytes for T {
    #[inline]
    fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    #[inline]
    fn as_bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(self)
    }
}

impl<T: ShaderStruct> AsBytes for [T] {
    #[inline]
    fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }

    #[inline]
    fn as_bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self)
    }
}

/// A push-constant block. Its struct starts at byte 0 even where its members do not.
///
/// For a struct with the derive, the range is that of the push block that it matches. Without
/// one, it covers the fields that are not padding, and nothing compares them with a shader's.
///
/// ```
/// use spirv_inlay::prelude::*;
///
/// mod tint {
///     spirv_inlay::shader! { stage: "fragment", src: "
///         #version 450
///         layout(push_constant) uniform Push { layout(offset = 64) vec4 color; float gain; };
///         layout(location = 0) out vec4 result;
///         void main() { result = color * gain; }
///     " }
/// }
///
/// let push = pack!(tint::Push { color: [1.0; 4], gain: 0.5 });
/// assert_eq!(tint::Push::RANGE, 64..84);
/// assert_eq!(push.push_bytes().len(), 20);
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a push-constant block")]
pub trait PushBlock: ShaderStruct {
    /// The bytes that the block occupies. Both ends are multiples of 4.
    const RANGE: Range<u32>;

    /// The bytes of [`RANGE`](Self::RANGE), to be pushed at its start.
    #[inline]
    fn push_bytes(&self) -> &[u8] {
        let end = size_of::<Self>().min(Self::RANGE.end as usize);
        &bytemuck::bytes_of(self)[end.min(Self::RANGE.start as usize)..end]
    }
}

/// A `T` may stand where a `Self` is wanted: it is `Self`, or has `#[inlay(matches = Self)]`.
///
/// The derive implements it; see [`ShaderLayout`](crate::ShaderLayout).
#[diagnostic::on_unimplemented(
    message = "the shader wants `{Self}` here, and `{T}` is not known to match it",
    note = "for a struct of your own, add `#[derive(ShaderLayout)]` and `#[inlay(matches = {Self})]`",
    note = "each `shader!` has structs of its own: put the shaders and their `header:` into one `shaders:`, or give one the other's struct with `types:`"
)]
pub trait Accepts<T> {}

#[diagnostic::do_not_recommend]
impl<T> Accepts<T> for T {}

impl<T: Pod, S: ShaderStruct + Accepts<T>> Pack<T> for S {
    #[inline]
    fn pack(value: T) -> Self {
        recast(&value)
    }
}

/// Copies between two structs with the same members, which may differ in their tail padding.
#[inline]
pub fn recast<From: Pod, To: Pod>(value: &From) -> To {
    let len = size_of::<From>().min(size_of::<To>());
    let mut result = To::zeroed();
    bytemuck::bytes_of_mut(&mut result)[..len].copy_from_slice(&bytemuck::bytes_of(value)[..len]);
    result
}
