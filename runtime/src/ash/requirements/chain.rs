//! Feature structs whose type is known only at run time.

use alloc::{vec, vec::Vec};
use ash_0_38::vk;

/// Where a feature's `Bool32` is: the type and size of a struct, and an offset in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub s_type: vk::StructureType,
    pub size: usize,
    pub offset: usize,
}

pub(super) type Link = *mut vk::BaseOutStructure<'static>;

/// A feature struct on the heap, aligned for any of them.
#[derive(Debug)]
pub(super) struct Features(Vec<u64>);

impl Features {
    /// The struct of `place`, with every feature off.
    pub fn new(place: Place) -> Self {
        let mut features = Self(vec![0; place.size.div_ceil(size_of::<u64>())]);
        // SAFETY: the struct starts with a `BaseOutStructure`, for which zeros are valid.
        unsafe { (*features.link()).s_type = place.s_type };
        features
    }

    /// Stays valid when `self` is moved.
    pub fn link(&mut self) -> Link {
        self.0.as_mut_ptr().cast()
    }
}

/// The feature that has these `places`, in the first struct of `chain` that is one of them.
///
/// # Safety
///
/// `chain` is null, or a valid chain of Vulkan structs.
pub(super) unsafe fn find(mut chain: Link, places: &[Place]) -> Option<*mut vk::Bool32> {
    while !chain.is_null() {
        // SAFETY: each link starts with a `BaseOutStructure`, and is as large as its type says.
        unsafe {
            if let Some(place) = places.iter().find(|place| place.s_type == (*chain).s_type) {
                return Some(chain.byte_add(place.offset).cast());
            }
            chain = (*chain).p_next;
        }
    }
    None
}
