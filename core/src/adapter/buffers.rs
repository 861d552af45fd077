//! Parts of typed buffers.

use super::refuse;
use crate::{Error, Pipeline, VertexBuffer};
use alloc::vec::Vec;
use bytemuck::Pod;
use core::any::{TypeId, type_name};

/// The offset of the member that `pick` chooses, as in `|draws| &draws.count`.
///
/// # Errors
///
/// When it gives something outside the block.
pub fn member_offset<T: Pod, M>(pick: impl FnOnce(&T) -> &M) -> Result<u64, Error> {
    // A block may be larger than the stack.
    let block = bytemuck::zeroed_box::<T>();
    let offset = core::ptr::from_ref(pick(&block))
        .addr()
        .wrapping_sub((&raw const *block).addr());
    if offset.saturating_add(size_of::<M>()) > size_of::<T>() {
        refuse!(
            Mismatch,
            "the `{}` is no member of `{}`",
            type_name::<M>(),
            type_name::<T>()
        );
    }
    Ok(offset as u64)
}

/// The vertex buffers of a pipeline, for finding one by its type.
#[derive(Debug)]
pub struct VertexSlots(Vec<VertexBuffer>);

impl VertexSlots {
    /// The slots of `pipeline`.
    pub fn new<Sets, Push>(pipeline: &Pipeline<'_, Sets, Push>) -> Self {
        Self(pipeline.host.buffers.into())
    }

    /// The slot whose elements are `E`s. It does not allocate.
    ///
    /// # Errors
    ///
    /// When there is none.
    pub fn find<E: 'static>(&self) -> Result<u32, Error> {
        match self
            .0
            .iter()
            .position(|it| (it.element)() == TypeId::of::<E>())
        {
            Some(slot) => Ok(slot as u32),
            None => refuse!(
                Mismatch,
                "the pipeline has no vertex buffer of `{}`; it has {:?}\nhelp: give the buffer the element type of one of those",
                type_name::<E>(),
                Vec::from_iter(self.0.iter().map(|it| it.name))
            ),
        }
    }
}
