//! What only an adapter asks of an entry point, a binding or specialization values.

use crate::types::layout::TypeLayout;
use crate::{
    Access, AnyBinding, EntryPoint, Error, ErrorKind, MapEntry, Scalar, SpecializationError,
    SpecializationInfo,
};
use alloc::borrow::Cow;
use spirv_inlay_reflect::{Length, Sampling};

/// # For adapters
impl<'a> EntryPoint<'a> {
    /// Whether both are one entry point of one shader, whatever their values and variants.
    pub fn is(&self, other: &EntryPoint<'_>) -> bool {
        // Each entry point's description is a `static`.
        core::ptr::eq(self.union(), other.union())
    }

    /// The same with `values`, unless it has values of its own or these are another shader's.
    #[must_use]
    pub const fn or_values(self, values: SpecializationInfo<'a>) -> Self {
        match self.specialization {
            Some(_) => self,
            None => self.with_values_among(&[Some(values)]),
        }
    }

    /// Checks that it has a module.
    ///
    /// # Errors
    ///
    /// When it stands for all variants.
    pub fn require_chosen(&self) -> Result<(), Error> {
        if self.open_variants().is_some() {
            return Err(Error::new(
                ErrorKind::Variant,
                SpecializationError::unchosen(self.info.module),
            ));
        }
        Ok(())
    }

    /// Whether its module has specialization constants.
    pub const fn is_specializable(&self) -> bool {
        !self.info.module.constants.is_empty()
    }

    /// Whether a specialization constant sizes an array in a block, which Vulkan forbids.
    pub const fn specializes_blocks(&self) -> bool {
        self.info.module.specializes_blocks
    }

    /// The module for Vulkan, to be given its [values](Self::values) when the pipeline is created.
    /// They are baked in where they [size an array in a block](Self::specializes_blocks).
    ///
    /// # Errors
    ///
    /// When no variant is chosen. When a WGSL override that has no default is not set, or one is set that only wgpu can change.
    pub fn vulkan_words(&self) -> Result<Cow<'a, [u32]>, SpecializationError> {
        if self.specializes_blocks() || self.open_variants().is_some() {
            return self.bake().map(Cow::Owned);
        }
        self.values().require_for_vulkan(Some(self.name()))?;
        Ok(self.words().into())
    }

    /// Whether its source is HLSL or Slang, for messages that name a construct.
    pub const fn is_hlsl(&self) -> bool {
        self.info.module.transposed
    }

    /// The other bindings of its module, which a layout for it may have or not.
    pub fn unused_bindings(&self) -> impl Iterator<Item = AnyBinding<'a>> + Clone + use<'a> {
        let of_others = self
            .listed()
            .filter_map(|(binding, has_it)| (!has_it).then_some(binding));
        let unused = self.info.unused.iter().flat_map(|run| run.get());
        of_others.copied().chain(unused.copied())
    }

    /// Its workgroup size, with 1 for each dimension that the host can still choose.
    pub fn least_workgroup_size(&self) -> Option<[u32; 3]> {
        let fixed = |length| match length {
            Length::Fixed(length) => length,
            _ => 1,
        };
        (self.workgroup_size()).or(self.info.workgroup_size.map(|size| size.map(fixed)))
    }

    /// The bytes from the start of the block of `binding`, which is one of its own, to the end of its
    /// data. An array that its values size counts in full, and a runtime array not at all.
    pub fn block_end(self, binding: AnyBinding<'_>) -> u64 {
        let Some(whole @ TypeLayout::Struct(block)) = binding.info.block else {
            return 0;
        };
        let tail = block.members.last().map(|last| (last.offset, last.layout));
        match (binding.info.tail_node, tail) {
            (Some(node), Some((offset, TypeLayout::Tail(element, stride)))) => {
                let len = (self.values()).length(Length::Specialized { node, default: 0 });
                u64::from(len.saturating_sub(1)) * stride as u64
                    + (offset + element.extent()) as u64
            }
            _ => whole.extent() as u64,
        }
    }
}

/// # For adapters
impl AnyBinding<'_> {
    /// Whether the code of its entry point names it. From SPIR-V 1.4, glslang lists unused ones too.
    pub const fn is_used(&self) -> bool {
        self.is_referenced
    }

    /// How its entry point samples with this texture or sampler.
    pub const fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// Whether this storage image takes atomic operations.
    pub const fn is_atomic(&self) -> bool {
        self.info.is_atomic
    }

    /// What a layout must allow of this storage image: what any entry point of its module does, or
    /// in WGSL just what it declares.
    pub const fn least_access(&self) -> Access {
        match self.info.has_exact_access {
            true => self.info.declared,
            false => self.info.access.union(self.access),
        }
    }
}

/// # For adapters
impl<'a> SpecializationInfo<'a> {
    /// Its [entries](Self::entries), for Vulkan to point to.
    pub const fn entry_slice(&self) -> &'a [MapEntry] {
        self.entries
    }

    /// The id, the type and the bits of each constant that was set.
    pub fn constants(&self) -> impl Iterator<Item = (u32, Scalar, u64)> + use<'a> {
        (self.values()).map(|(constant, bits)| (constant.id, constant.scalar, bits))
    }
}
