use crate::types::layout::TypeLayout;
use crate::{ImageInfo, SpecializationInfo};
use core::fmt;
use core::marker::PhantomData;
use spirv_inlay_reflect::{Access, DescriptorKind, Length, Sampling};

/// A descriptor variable, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct BindingInfo {
    pub name: &'static str,
    pub hash: NameHash,
    pub set: u32,
    pub binding: u32,
    pub kind: DescriptorKind,
    /// By all entry points together.
    pub access: Access,
    pub declared: Access,
    /// `None` where the variable is no array.
    pub array: Option<Length>,
    pub block: Option<TypeLayout>,
    pub image: Option<ImageInfo>,
    pub is_comparison: bool,
    /// The length of the array that ends the block, if specialization constants decide it.
    pub tail_node: Option<u32>,
    /// For WGSL's storage textures, whose layout on wgpu must have just the declared access.
    pub has_exact_access: bool,
    pub is_atomic: bool,
    pub input_attachment_index: Option<u32>,
    /// Of the module; set only where `array` can be specialized.
    pub fingerprint: u64,
}

/// Stands for a name in the checks, where comparing text is slow. The macros compute it.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct NameHash {
    pub exact: u64,
    /// Equal for names that differ only in case and underscores.
    pub loose: u64,
}

impl NameHash {
    pub(crate) const NONE: Self = Self { exact: 0, loose: 0 };
}

impl BindingInfo {
    /// For generated code to fill in.
    pub const EMPTY: Self = Self {
        name: "",
        hash: NameHash::NONE,
        set: 0,
        binding: 0,
        kind: DescriptorKind::UniformBuffer,
        access: Access::Read,
        declared: Access::Read,
        array: None,
        block: None,
        image: None,
        is_comparison: false,
        tail_node: None,
        has_exact_access: false,
        is_atomic: false,
        input_attachment_index: None,
        fingerprint: 0,
    };

    /// Orders bindings by set and number.
    pub const fn key(&self) -> u64 {
        (self.set as u64) << 32 | self.binding as u64
    }
}

/// A binding of a shader, typed by its block or by its [kind of resource](crate::resource).
///
/// ```
/// use spirv_inlay::{Access, Binding, DescriptorKind};
///
/// mod count {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(set = 1, binding = 3) buffer Totals { uint hits; } totals;
///         void main() { totals.hits = 1; }
///     " }
/// }
///
/// let totals: Binding<count::Totals> = count::bindings::TOTALS;
/// assert_eq!((totals.set(), totals.binding()), (1, 3));
/// assert_eq!((totals.kind(), totals.access()), (DescriptorKind::StorageBuffer, Access::Write));
/// ```
pub struct Binding<T> {
    any: AnyBinding<'static>,
    ty: PhantomData<fn() -> T>,
}

/// A [`Binding`] without its type, as lists hold it.
#[derive(Clone, Copy)]
pub struct AnyBinding<'a> {
    pub(crate) info: &'a BindingInfo,
    pub(crate) access: Access,
    array: Option<Length>,
    /// The code of the entry point names it. From SPIR-V 1.4, glslang lists unused bindings too.
    pub(crate) is_referenced: bool,
    pub(crate) sampling: Sampling,
}

impl AnyBinding<'_> {
    #[doc(hidden)]
    pub const fn sampled(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }
}

impl<T> Binding<T> {
    #[doc(hidden)]
    pub const fn new(info: &'static BindingInfo) -> Self {
        Self {
            any: AnyBinding {
                info,
                access: info.access,
                array: info.array,
                is_referenced: false,
                sampling: Sampling::Never,
            },
            ty: PhantomData,
        }
    }

    /// As one entry point uses it.
    #[doc(hidden)]
    pub const fn used(self, access: Access) -> AnyBinding<'static> {
        AnyBinding {
            access,
            is_referenced: true,
            ..self.any
        }
    }

    /// As an entry point has it that lists it, but does not use it.
    #[doc(hidden)]
    pub const fn listed(self) -> AnyBinding<'static> {
        AnyBinding {
            access: Access::None,
            ..self.any
        }
    }

    /// Drops the type.
    pub const fn erase(self) -> AnyBinding<'static> {
        self.any
    }
}

impl AnyBinding<'_> {
    const fn erase(self) -> Self {
        self
    }

    /// With the count that these values give it.
    pub(crate) const fn specialized(self, values: &SpecializationInfo<'_>) -> Self {
        match self.array {
            Some(length @ Length::Specialized { .. }) => Self {
                array: Some(Length::Fixed(values.length(length))),
                ..self
            },
            _ => self,
        }
    }
}

macro_rules! accessors {
    ($lifetime:lifetime) => {
        /// The variable's name, else the block's.
        pub const fn name(&self) -> &$lifetime str {
            self.erase().info.name
        }

        /// The descriptor set.
        pub const fn set(&self) -> u32 {
            self.erase().info.set
        }

        /// The binding's number in its set.
        pub const fn binding(&self) -> u32 {
            self.erase().info.binding
        }

        /// The kind of descriptor. Whether a buffer has a dynamic offset is the host's choice.
        pub const fn kind(&self) -> DescriptorKind {
            self.erase().info.kind
        }

        /// How many descriptors it has: 1 unless it is an array. `None` for a runtime array, and
        /// where specialization constants decide: ask the `Specialization` then.
        pub const fn count(&self) -> Option<u32> {
            match self.erase().array {
                None => Some(1),
                Some(Length::Fixed(count)) => Some(count),
                Some(_) => None,
            }
        }

        /// Whether it is an array of descriptors, of any length.
        pub const fn is_array(&self) -> bool {
            self.erase().array.is_some()
        }

        /// Whether it is an array whose length the host chooses.
        pub const fn is_runtime_array(&self) -> bool {
            matches!(self.erase().array, Some(Length::Runtime))
        }

        /// What the code does with it: that of one entry point where it comes from
        /// [`EntryPoint::bindings`](crate::EntryPoint::bindings), else that of all.
        pub const fn access(&self) -> Access {
            self.erase().access
        }

        /// What its kind and qualifiers, such as `readonly`, allow.
        pub const fn declared_access(&self) -> Access {
            self.erase().info.declared
        }

        /// The size in bytes of a buffer's struct, which for a header is without elements.
        pub const fn block_size(&self) -> Option<usize> {
            match self.erase().info.block {
                Some(TypeLayout::Struct(layout)) => Some(layout.size),
                _ => None,
            }
        }

        /// The stride of the array after a buffer's header, if it has one.
        pub const fn element_size(&self) -> Option<usize> {
            match self.erase().info.block {
                Some(layout) => layout.tail_stride(),
                None => None,
            }
        }

        /// What is declared about an image or a texel buffer.
        pub const fn image(&self) -> Option<ImageInfo> {
            self.erase().info.image
        }

        /// Whether the code uses this sampler or image in a depth comparison, or WGSL declares it a
        /// `sampler_comparison`.
        pub const fn is_comparison(&self) -> bool {
            self.erase().info.is_comparison
        }

        /// The `input_attachment_index` of an input attachment.
        pub const fn input_attachment_index(&self) -> Option<u32> {
            self.erase().info.input_attachment_index
        }
    };
}

impl<T> Binding<T> {
    accessors!('static);
}

impl<'a> AnyBinding<'a> {
    accessors!('a);
}

impl<T> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Binding<T> {}

impl<T> From<Binding<T>> for AnyBinding<'_> {
    fn from(binding: Binding<T>) -> Self {
        binding.erase()
    }
}

impl<T> fmt::Debug for Binding<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.any.fmt(f)
    }
}

impl fmt::Debug for AnyBinding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Binding")
            .field("name", &self.name())
            .field("set", &self.set())
            .field("binding", &self.binding())
            .field("kind", &self.kind())
            .field("count", &self.count())
            .field("access", &self.access())
            .finish_non_exhaustive()
    }
}
