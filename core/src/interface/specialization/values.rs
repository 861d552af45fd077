use super::{MapEntry, SizedBy, SpecializationError, SpecializationInfo};
use crate::interface::{ModuleInfo, group_counts};
use crate::types::const_fn::{Arg, Message};
use crate::{AnyBinding, EntryPoint};
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use spirv_inlay_reflect::Length;

/// The inside of a generated `Specialization` for `N` constants, whose methods these are.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Values<const N: usize> {
    module: &'static ModuleInfo,
    set: [Option<u64>; N],
    // `set` as Vulkan wants it, kept here so that `info` can lend it.
    entries: [MapEntry; N],
    entry_count: usize,
    data: [[u8; 8]; N],
    data_len: usize,
}

/// A generated `Specialization` for `N` constants.
///
/// # Safety
///
/// It is `repr(transparent)` over a [`Values<N>`], since a `const fn` cannot call a trait's method.
#[diagnostic::on_unimplemented(message = "`{Self}` is not the `Specialization` of a shader")]
#[doc(hidden)]
pub unsafe trait Specializes<const N: usize> {}

#[doc(hidden)]
impl<const N: usize> Values<N> {
    /// The values of `specialization`, for those of `entries` that are of its module.
    #[track_caller]
    pub(crate) const fn for_stages<'a, S: Specializes<N>>(
        specialization: &'a S,
        entries: &[EntryPoint<'_>],
    ) -> SpecializationInfo<'a> {
        // SAFETY: the trait's promise.
        let own = unsafe { &*core::ptr::from_ref(specialization).cast::<Self>() };
        let (values, mut has_stage) = (own.unchecked(), false);
        each!(entry in entries => if entry.info.module.fingerprint == own.module.fingerprint {
            has_stage = true;
            if let Some(bad) = values.first_bad_override(Some(entry.name()), false) {
                panic!("{}", bad.explain(own.module).text());
            }
        });
        if !has_stage {
            let mut message = Message::new();
            message.write(
                "the values are those of {}, which is no stage of this pipeline",
                &[Arg::Text(own.module.source)],
            );
            message.help(
                "use the `Specialization` beside the pipeline's `entry`",
                &[],
            );
            panic!("{}", message.text());
        }
        if let Some(broken) = values.first_broken() {
            panic!("{}", broken.explain(own.module).text());
        }
        values
    }

    pub const fn new(module: &'static ModuleInfo) -> Self {
        let entries = [MapEntry {
            id: 0,
            offset: 0,
            size: 0,
        }; N];
        Self {
            module,
            set: [None; N],
            entries,
            entry_count: 0,
            data: [[0; 8]; N],
            data_len: 0,
        }
    }

    /// Sets the module's constant at `index`. Bits beyond its width are dropped.
    pub const fn with(mut self, index: usize, bits: u64) -> Self {
        let constants = self.module.constants;
        self.set[index] = Some(bits & (u64::MAX >> (64 - 8 * constants[index].scalar.size())));

        (self.entry_count, self.data_len) = (0, 0);
        each!(at, constant in constants => if let Some(bits) = self.set[at] {
            let size = constant.scalar.size() as usize;
            let bytes = bits.to_ne_bytes();
            let bytes = if cfg!(target_endian = "big") { bytes.split_at(8 - size).1 } else { bytes.split_at(size).0 };
            let free = self.data.as_flattened_mut().split_at_mut(self.data_len).1;
            free.split_at_mut(size).0.copy_from_slice(bytes);
            self.entries[self.entry_count] = MapEntry { id: constant.id, offset: self.data_len as u32, size };
            self.entry_count += 1;
            self.data_len += size;
        });
        self
    }

    pub const fn get(&self, index: usize) -> u64 {
        self.unchecked().bits(index)
    }

    pub const fn get_if_set(&self, index: usize) -> Option<u64> {
        self.set[index]
    }

    pub const fn info(&self) -> Result<SpecializationInfo<'_>, SpecializationError> {
        if let Some(bad) = self.unchecked().first_bad_override(None, true) {
            return Err(SpecializationError::bad_override(self.module, bad));
        }
        match self.unchecked().first_broken() {
            Some(broken) => Err(SpecializationError::broken(self.module, broken)),
            None => Ok(self.unchecked()),
        }
    }

    #[track_caller]
    pub const fn checked(self) -> Self {
        if let Some(bad) = self.unchecked().first_bad_override(None, false) {
            panic!("{}", bad.explain(self.module).text());
        }
        if let Some(broken) = self.unchecked().first_broken() {
            panic!("{}", broken.explain(self.module).text());
        }
        self
    }

    pub const fn specialize<'a>(
        &'a self,
        entry: EntryPoint<'a>,
    ) -> Result<EntryPoint<'a>, SpecializationError> {
        let other = entry.info.module;
        if other.fingerprint != self.module.fingerprint {
            return Err(SpecializationError::other_shader(self.module, other.source));
        }
        if let Some(bad) = self
            .unchecked()
            .first_bad_override(Some(entry.name()), false)
        {
            return Err(SpecializationError::bad_override(self.module, bad));
        }
        match self.unchecked().first_broken() {
            Some(broken) => Err(SpecializationError::broken(self.module, broken)),
            None => Ok(EntryPoint {
                specialization: Some(self.unchecked()),
                ..entry
            }),
        }
    }

    pub fn bake(&self) -> Result<Vec<u32>, SpecializationError> {
        self.info()?.bake(self.module.words)
    }

    #[track_caller]
    pub const fn workgroup_size(&self, entry: EntryPoint<'_>) -> [u32; 3] {
        let is_ours = entry.info.module.fingerprint == self.module.fingerprint;
        assert!(
            is_ours,
            "the entry point belongs to another shader than this `Specialization`"
        );
        match (EntryPoint {
            specialization: Some(self.unchecked()),
            ..entry
        })
        .workgroup_size()
        {
            Some(size) => size,
            None => {
                let is_open = matches!(entry.open_variants(), Some(all) if all.interfaces[0].workgroup_size.is_some());
                assert!(
                    !is_open,
                    "the variants differ in their workgroup size\nhelp: choose one, with `.variant(…)`"
                );
                [1; 3]
            }
        }
    }

    #[track_caller]
    pub const fn group_counts(&self, entry: EntryPoint<'_>, invocations: [u32; 3]) -> [u32; 3] {
        group_counts(self.workgroup_size(entry), invocations)
    }

    #[track_caller]
    pub const fn descriptor_count(&self, binding: AnyBinding<'_>) -> Option<u32> {
        if let Some(Length::Specialized { .. }) = binding.info.array {
            let is_ours = binding.info.fingerprint == self.module.fingerprint;
            assert!(
                is_ours,
                "the binding belongs to another shader than this `Specialization`"
            );
        }
        binding.specialized(&self.unchecked()).count()
    }

    pub const fn array_len<S, T: SizedBy<S>>(&self) -> usize {
        self.unchecked().length(Length::Specialized {
            node: T::NODE,
            default: 0,
        }) as usize
    }

    pub const fn block_size<S, T: SizedBy<S>>(&self) -> usize {
        self.array_len::<S, T>()
            .saturating_mul(T::STRIDE)
            .saturating_add(size_of::<T>())
    }

    const fn unchecked(&self) -> SpecializationInfo<'_> {
        SpecializationInfo {
            module: self.module,
            entries: self.entries.split_at(self.entry_count).0,
            data: self.data.as_flattened().split_at(self.data_len).0,
            set: &self.set,
        }
    }
}

// By bits, so that a specialization can be the key of a pipeline cache.
impl<const N: usize> PartialEq for Values<N> {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set
    }
}

impl<const N: usize> Eq for Values<N> {}

impl<const N: usize> Hash for Values<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.set.hash(state);
    }
}

impl<const N: usize> fmt::Debug for Values<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unchecked().fmt(f)
    }
}
