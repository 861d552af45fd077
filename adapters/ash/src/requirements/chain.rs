//! `pNext` chains of feature structs whose types are known only at run time.

use alloc::{vec, vec::Vec};
use ash::vk;

/// A feature's `Bool32`: the `sType` and size of its struct, and its offset in that struct.
#[derive(Clone, Copy, Debug)]
pub(super) struct FeatureField {
    pub s_type: vk::StructureType,
    pub size: usize,
    pub offset: usize,
}

pub(super) type ChainPtr = *mut vk::BaseOutStructure<'static>;

/// A feature struct on the heap, aligned for any Vulkan struct.
#[derive(Debug)]
pub(super) struct FeatureStruct(Vec<u64>);

impl FeatureStruct {
    /// The struct that has `field`, with every feature off.
    pub fn new(field: FeatureField) -> Self {
        let mut features = Self(vec![0; field.size.div_ceil(size_of::<u64>())]);
        // SAFETY: the struct starts with a `BaseOutStructure`, for which zeros are valid.
        unsafe { (*features.as_mut_ptr()).s_type = field.s_type };
        features
    }

    /// The pointer stays valid when `self` is moved.
    pub fn as_mut_ptr(&mut self) -> ChainPtr {
        self.0.as_mut_ptr().cast()
    }
}

/// Points to the first of `fields` that a struct in `chain` has.
///
/// # Safety
///
/// `chain` is null, or a valid chain of Vulkan structs.
pub(super) unsafe fn find(mut chain: ChainPtr, fields: &[FeatureField]) -> Option<*mut vk::Bool32> {
    while !chain.is_null() {
        // SAFETY: each struct starts with a `BaseOutStructure`, and is as large as its `sType` says.
        unsafe {
            if let Some(field) = fields.iter().find(|field| field.s_type == (*chain).s_type) {
                return Some(chain.byte_add(field.offset).cast());
            }
            chain = (*chain).p_next;
        }
    }
    None
}
