//! Code that the adapters share.

#[cfg(any(feature = "ash-0_38", feature = "wgpu-31"))]
pub(crate) mod choices;
#[cfg(any(feature = "ash-0_38", feature = "wgpu-31"))]
pub(crate) mod error;
#[cfg(any(feature = "ash-0_38", feature = "vulkano-0_35"))]
pub(crate) mod formats;

/// Calls `push` with offsets and whole words that cover the range of `block`. A struct of the
/// user's may end inside its last word.
pub(crate) fn push_words<P: crate::PushBlock>(block: &P, mut push: impl FnMut(u32, &[u8])) {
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
        type Members = ();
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
