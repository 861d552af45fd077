//! Opens a buffer as its generated struct, and exchanges each scalar there for a new one.

use crate::leaves::Leaves;
use bytemuck::{Pod, Zeroable};
use spirv_inlay::prelude::*;
use spirv_inlay::{Binding, DescriptorKind};

/// What padding and unwritten scalars hold.
pub const POISON: u8 = 0xA5;

/// Where a block's bytes go.
#[derive(Clone, Copy)]
pub enum Place {
    Binding(DescriptorKind, u32),
    Push(u32),
}

/// A scalar's Rust type, and its bits.
pub type Value = (&'static str, u64);

pub struct Visitor {
    /// Empty before the first visit.
    pub bytes: Vec<u8>,
    /// What the scalars held.
    pub found: Vec<Value>,
    new: std::vec::IntoIter<u64>,
}

impl Visitor {
    pub fn new(bytes: &[u8], new: Vec<u64>) -> Self {
        Self {
            bytes: bytes.to_vec(),
            found: Vec::new(),
            new: new.into_iter(),
        }
    }

    pub fn exchange(&mut self, ty: &'static str, old: u64) -> u64 {
        self.found.push((ty, old));
        self.new.next().unwrap_or(old)
    }

    /// Notes what `field` holds, and gives its new scalars as a `T` for `pack!`.
    pub fn plain<T: Leaves + Zeroable>(&mut self, field: &mut dyn Leaves) -> T {
        let new = std::mem::take(&mut self.new);
        field.visit(self);
        let mut source = Self {
            bytes: Vec::new(),
            found: Vec::new(),
            new,
        };
        let mut plain = T::zeroed();
        plain.visit(&mut source);
        self.new = source.new;
        plain
    }

    pub fn sized<B: ShaderStruct>(
        &mut self,
        binding: Binding<B>,
        visit: fn(&mut Self, &mut B),
    ) -> Place {
        let block = self.open(visit);
        self.bytes.copy_from_slice(block.as_bytes());
        Place::Binding(binding.kind(), binding.binding())
    }

    pub fn push<B: PushBlock>(&mut self, visit: fn(&mut Self, &mut B)) -> Place {
        self.bytes = self.open(visit).push_bytes().to_vec();
        Place::Push(B::RANGE.start)
    }

    pub fn runtime<B: Header<E>, E: Pod>(
        &mut self,
        binding: Binding<B>,
        length: usize,
        visit: fn(&mut Self, &mut B, &mut [E]),
    ) -> Place {
        self.in_aligned_copy(
            B::size_for(length),
            &|visitor, bytes| match B::split_mut::<E>(bytes) {
                Ok((header, elements)) => visit(visitor, header, elements),
                Err(error) => panic!("{error}"),
            },
        );
        Place::Binding(binding.kind(), binding.binding())
    }

    fn open<B: ShaderStruct>(&mut self, visit: fn(&mut Self, &mut B)) -> B {
        self.bytes.resize(size_of::<B>(), POISON);
        let mut block = B::zeroed();
        block.as_bytes_mut().copy_from_slice(&self.bytes);
        visit(self, &mut block);
        block
    }

    fn in_aligned_copy(&mut self, size: usize, work: &dyn Fn(&mut Self, &mut [u8])) {
        self.bytes.resize(size, POISON);
        let mut aligned = vec![0_u128; size.div_ceil(16)];
        let bytes = &mut bytemuck::cast_slice_mut(&mut aligned)[..size];
        bytes.copy_from_slice(&self.bytes);
        work(self, bytes);
        self.bytes.copy_from_slice(bytes);
    }
}
