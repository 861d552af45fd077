//! Push constants as the whole words that the graphics crates take.

use super::refuse;
use crate::types::layout::TypeLayout;
use crate::{Error, PushConstants, PushList};
use core::ops::Range;

/// From the first byte of any of the blocks `P` to the last. Both ends are multiples of 4.
pub fn pushed_range<P: PushList>() -> Range<u32> {
    let ranges = P::TYPES.iter().map(|ty| ty.range.clone());
    (ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))).unwrap_or_default()
}

/// Calls `push` with offsets and whole words that cover the [`pushed_range`]. It does not allocate.
///
/// # Errors
///
/// When two of `blocks` share a member, and give it different values. One block never fails.
pub fn push_all<P: PushList>(blocks: &P, mut push: impl FnMut(u32, &[u8])) -> Result<(), Error> {
    const CHUNK: usize = 256;
    let Range { start, end } = pushed_range::<P>();
    for start in (start as usize..end as usize).step_by(CHUNK) {
        let end = (start + CHUNK).min(end as usize);
        let (mut merged, mut is_set, mut conflict) = ([0_u8; CHUNK], [false; CHUNK], None);
        blocks.each(|ty, bytes| match ty.layout {
            // One struct's padding may be another's data, so several merge member by member.
            TypeLayout::Struct(layout) if P::TYPES.len() > 1 => {
                for member in layout.members.iter().filter(|it| !it.may_be_padding) {
                    let own =
                        member.offset.max(start)..(member.offset + member.layout.extent()).min(end);
                    for (at, &byte) in own.clone().zip(bytes.get(own).unwrap_or_default()) {
                        if is_set[at - start] && merged[at - start] != byte {
                            conflict = Some((layout.name, member.field));
                        }
                        (merged[at - start], is_set[at - start]) = (byte, true);
                    }
                }
            }
            _ => {
                // A struct of the user's may end inside its last word.
                let own = bytes.get(start..end.min(bytes.len())).unwrap_or_default();
                merged[..own.len()].copy_from_slice(own);
            }
        });
        if let Some((holder, field)) = conflict {
            refuse!(
                Mismatch,
                "`{holder}::{field}` shares its bytes with an earlier push block, which gives it another value\n\
                 help: give it the same value in both"
            );
        }
        push(start as u32, &merged[..end - start]);
    }
    Ok(())
}

/// Where the blocks `P` end with the whole last stride of every array and matrix, in whole words.
pub fn padded_push_end<P: PushList>() -> u32 {
    let ends = P::TYPES.iter().map(|ty| padded_end(ty.layout));
    ends.max().unwrap_or(0).next_multiple_of(4) as u32
}

/// # For adapters
impl PushConstants<'_> {
    /// Whether the code of the entry point reads it.
    pub const fn is_used(&self) -> bool {
        self.0.is_referenced
    }

    /// As [`padded_push_end`], for this block.
    pub fn padded_end(&self) -> u32 {
        padded_end(self.0.block).next_multiple_of(4) as u32
    }
}

fn padded_end(layout: TypeLayout) -> usize {
    match (layout, layout.sequence()) {
        (TypeLayout::Struct(parent), _) => {
            let members = parent.members.iter().filter(|own| !own.may_be_padding);
            let ends = members.map(|own| own.offset + padded_end(own.layout));
            ends.max().unwrap_or(0)
        }
        (_, Some(parts)) => parts.len * parts.stride,
        _ => layout.extent(),
    }
}

#[cfg(test)]
mod tests {
    use crate::types::block::Record;
    use crate::types::layout::TypeLayout;
    use alloc::vec::Vec;
    use core::ops::Range;

    #[derive(Clone, Copy)]
    #[repr(transparent)]
    struct Ragged([u8; 10]);

    // SAFETY: it is bytes alone.
    unsafe impl bytemuck::Zeroable for Ragged {}
    // SAFETY: it is bytes alone.
    unsafe impl bytemuck::Pod for Ragged {}

    impl Record for Ragged {
        const RECORD: TypeLayout = crate::expansion::UNKNOWN;
    }

    impl crate::PushBlock for Ragged {
        const RANGE: Range<u32> = 4..12;
    }

    #[test]
    fn a_last_partial_word_is_filled_up() {
        let mut pushes = Vec::new();
        super::push_all(&Ragged([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]), |at, bytes| {
            pushes.push((at, bytes.to_vec()))
        })
        .unwrap();
        assert_eq!(pushes, [(4, [4, 5, 6, 7, 8, 9, 0, 0].to_vec())]);
    }
}
