//! Push constants as the whole words that the graphics crates take.

use super::error::{Error, refuse};
use crate::checks::pipeline::PushType;
use crate::types::layout::TypeLayout;
use crate::{PushBlock, PushList};
use core::ops::Range;

/// From the first byte of any of these types to the last.
pub(crate) fn pushed_range(types: &[PushType]) -> Range<u32> {
    let ranges = types.iter().map(|ty| ty.range.clone());
    (ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))).unwrap_or_default()
}

/// Calls `push` with offsets and bytes that cover the [`pushed_range`]. It merges the structs member
/// by member, since one's padding may be another's data. It does not allocate.
pub(crate) fn push_all<P: PushList>(
    blocks: &P,
    mut push: impl FnMut(u32, &[u8]),
) -> Result<(), Error> {
    const CHUNK: usize = 256;
    let Range { start, end } = pushed_range(P::TYPES);
    for start in (start as usize..end as usize).step_by(CHUNK) {
        let end = (start + CHUNK).min(end as usize);
        let (mut merged, mut is_set, mut conflict) = ([0_u8; CHUNK], [false; CHUNK], None);
        blocks.each(|ty, bytes| {
            let TypeLayout::Struct(layout) = ty.layout else {
                return;
            };
            for member in layout
                .members
                .iter()
                .filter(|member| !member.may_be_padding)
            {
                let own =
                    member.offset.max(start)..(member.offset + member.layout.extent()).min(end);
                for (at, &byte) in own.clone().zip(bytes.get(own).unwrap_or_default()) {
                    if is_set[at - start] && merged[at - start] != byte {
                        conflict = Some((layout.name, member.field));
                    }
                    (merged[at - start], is_set[at - start]) = (byte, true);
                }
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

/// Calls `push` with offsets and whole words that cover the range of `block`. A struct of the
/// user's may end inside its last word.
pub(crate) fn push_words<P: PushBlock>(block: &P, mut push: impl FnMut(u32, &[u8])) {
    let bytes = block.push_bytes();
    let (words, rest) = bytes.split_at(bytes.len() / 4 * 4);
    if !words.is_empty() {
        push(P::RANGE.start, words);
    }
    if !rest.is_empty() {
        let mut last = [0; 4];
        last[..rest.len()].copy_from_slice(rest);
        push(P::RANGE.start + words.len() as u32, &last);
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
        const RECORD: TypeLayout = crate::__private::UNKNOWN;
    }

    impl crate::PushBlock for Ragged {
        const RANGE: Range<u32> = 4..12;
    }

    #[test]
    fn a_last_partial_word_is_filled_up() {
        let mut pushes = Vec::new();
        super::push_words(&Ragged([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]), |at, bytes| {
            pushes.push((at, bytes.to_vec()))
        });
        assert_eq!(
            pushes,
            [(4, [4, 5, 6, 7].to_vec()), (8, [8, 9, 0, 0].to_vec())]
        );
    }
}
