//! Binding a pipeline's sets, whose buffers must be as long as its blocks.

use super::{Adapter, BoundSet, refuse};
use crate::{AnyBinding, EntryPoint, Error, Pipeline, SetList};
use alloc::vec::Vec;
use core::marker::PhantomData;

/// References to the adapter `A`'s `Set`s, shaped like a pipeline's `Sets`.
pub type SetRefs<'a, Sets, A> = <Sets as SetList>::Refs<'a, A>;

/// Hands out a pipeline's sets for binding, and checks the buffers whose types do not say their size.
#[derive(Debug)]
pub struct SetBinder<Sets> {
    least: Vec<LeastSize>,
    sets: PhantomData<fn() -> Sets>,
}

#[derive(Debug)]
struct LeastSize {
    set: u32,
    field: usize,
    bytes: u64,
    /// Of the struct, the field and the shader.
    names: [&'static str; 3],
}

impl<Sets: SetList> SetBinder<Sets> {
    /// `needed` gives the bytes for a block that ends in an array. On Vulkan that is
    /// [`EntryPoint::block_end`].
    pub fn new<Push>(
        pipeline: &Pipeline<'_, Sets, Push>,
        needed: impl Fn(EntryPoint<'_>, AnyBinding<'_>) -> u64,
    ) -> Self {
        let mut least = Vec::new();
        for entry in pipeline.program().entries() {
            let open = (entry.bindings()).filter(|it| it.is_used() && it.element_size().is_some());
            for (binding, set) in open.flat_map(|it| Sets::SETS.iter().map(move |set| (it, set))) {
                // The buffers of an `aliased` field hold different blocks.
                let (field, fields) = (set.field_at(binding.info), set.declared.get().fields);
                if let Some(field) = field.filter(|at| !fields[*at].aliased) {
                    least.push(LeastSize {
                        set: set.set,
                        field,
                        bytes: needed(entry, binding),
                        names: [set.name(), fields[field].field, entry.info.module.source],
                    });
                }
            }
        }
        let sets = PhantomData;
        Self { least, sets }
    }

    /// Calls `bind` with each of `sets`, in the order of `Sets`. It does not allocate.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its block, or `bind` fails. No later set is bound then.
    pub fn bind<A: Adapter<Bound = BoundSet<Data>>, Data>(
        &self,
        sets: SetRefs<'_, Sets, A>,
        mut bind: impl FnMut(&BoundSet<Data>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        Sets::each::<A>(sets, |set| {
            if result.is_ok() {
                result = self.check(set).and_then(|()| bind(set));
            }
        });
        result
    }

    /// Checks one set, which is then bound alone.
    ///
    /// # Errors
    ///
    /// When a buffer is too short for its block.
    pub fn check<Data>(&self, set: &BoundSet<Data>) -> Result<(), Error> {
        for least in self.least.iter().filter(|it| it.set == set.number()) {
            let (bytes, [holder, field, source]) = (least.bytes, least.names);
            if let Some(size) = set.buffer_size(least.field).filter(|size| *size < bytes) {
                refuse!(
                    Mismatch,
                    "`{holder}::{field}` has {size} bytes, but {source} needs at least {bytes} for its block, which ends in an array\n\
                     help: give the buffer more elements"
                );
            }
        }
        Ok(())
    }
}
