//! The sizes of a set's buffers, against those that a pipeline's blocks need.

use super::error::{Error, refuse};
use super::set::{BoundSet, SetBinding};
use crate::checks::pipeline::Adapter;
use crate::types::layout::TypeLayout;
use crate::{AnyBinding, EntryPoint, Pipeline, SetList};
use alloc::{sync::Arc, vec::Vec};
use core::sync::atomic::{AtomicU32, Ordering};
use spirv_inlay_reflect::Length;

/// One descriptor of a graphics crate.
pub(crate) trait Descriptor {
    /// The bytes that a shader sees of it, if it is a buffer of a known size.
    fn buffer_size(&self) -> Option<u64>;
}

/// For each field of a set, the size of its smallest buffer. ash's sets are handles that can be
/// written again, so copies share them.
#[derive(Clone, Debug)]
pub(crate) struct BufferSizes(Arc<[AtomicU32]>);

impl BufferSizes {
    pub fn of<H: Descriptor>(contents: &[(SetBinding, Vec<H>)]) -> Self {
        let sizes = Self(contents.iter().map(|_| AtomicU32::new(0)).collect());
        sizes.update(contents);
        sizes
    }

    pub fn update<H: Descriptor>(&self, contents: &[(SetBinding, Vec<H>)]) {
        for (size, (_, handles)) in self.0.iter().zip(contents) {
            let smallest = handles.iter().filter_map(H::buffer_size).min();
            let smallest = smallest.and_then(|it| u32::try_from(it).ok());
            size.store(smallest.unwrap_or(u32::MAX), Ordering::Relaxed);
        }
    }
}

/// The bytes from the start of the block of `binding` to the end of its data, in `entry`.
pub(crate) fn block_end(entry: EntryPoint<'_>, binding: AnyBinding<'_>) -> u64 {
    let Some(whole @ TypeLayout::Struct(block)) = binding.info.block else {
        return 0;
    };
    let tail = block.members.last().map(|last| (last.offset, last.layout));
    match (binding.info.tail_node, tail) {
        (Some(node), Some((offset, TypeLayout::Tail(element, stride)))) => {
            let len = entry
                .values()
                .length(Length::Specialized { node, default: 0 });
            u64::from(len.saturating_sub(1)) * stride as u64 + (offset + element.extent()) as u64
        }
        _ => whole.extent() as u64,
    }
}

/// What a pipeline needs of the buffers whose types do not say their size.
#[derive(Debug, Default)]
pub(crate) struct LeastSizes(Vec<Least>);

#[derive(Debug)]
struct Least {
    set: u32,
    field: usize,
    bytes: u64,
    /// Of the struct, the field and the shader.
    names: [&'static str; 3],
}

impl LeastSizes {
    /// `needed` gives the bytes for a block that ends in an array.
    pub fn of<Sets, Push>(
        pipeline: &Pipeline<'_, Sets, Push>,
        needed: impl Fn(EntryPoint<'_>, AnyBinding<'_>) -> u64,
    ) -> Self {
        let mut all = Vec::new();
        for entry in pipeline.program().entries() {
            let open = entry
                .bindings()
                .filter(|own| own.is_referenced && own.element_size().is_some());
            for (binding, set) in
                open.flat_map(|own| pipeline.host.sets.iter().map(move |set| (own, set)))
            {
                // The buffers of an `aliased` field hold different blocks.
                if let Some(field) = set
                    .field_at(binding.info)
                    .filter(|at| !set.fields[*at].aliased)
                {
                    let names = [set.name, set.fields[field].field, entry.info.module.source];
                    let bytes = needed(entry, binding);
                    all.push(Least {
                        set: set.set,
                        field,
                        bytes,
                        names,
                    });
                }
            }
        }
        Self(all)
    }

    pub fn check<Sets: SetList, A, Raw, Extra>(&self, sets: Sets::Refs<'_, A>) -> Result<(), Error>
    where
        A: Adapter<Untyped = BoundSet<Raw, Extra>>,
    {
        let mut short = None;
        Sets::each::<A>(sets, |set| {
            for least in self.0.iter().filter(|least| least.set == set.number) {
                let size = set.sizes.0[least.field].load(Ordering::Relaxed);
                if size != u32::MAX && u64::from(size) < least.bytes {
                    short = Some((least, size));
                }
            }
        });
        if let Some((
            Least {
                bytes,
                names: [set, field, source],
                ..
            },
            size,
        )) = short
        {
            refuse!(
                Mismatch,
                "`{set}::{field}` has {size} bytes, but {source} needs at least {bytes} for its block, which ends in an array\n\
                 help: give the buffer more elements"
            );
        }
        Ok(())
    }
}
