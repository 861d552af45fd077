//! What the adapters share.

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
