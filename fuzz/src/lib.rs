//! What the fuzz targets share. The checks are those of the mutation test in `reflect`.

#[path = "../../reflect/tests/reflect/support/mutate.rs"]
mod mutate;
#[path = "../../reflect/tests/reflect/support/properties.rs"]
pub mod properties;
#[path = "../../reflect/tests/reflect/support/random.rs"]
pub mod random;
mod rename;

use random::Random;

/// Little-endian, as the seeds are. Bytes behind the last whole word are ignored.
pub fn words(bytes: &[u8]) -> Vec<u32> {
    let (chunks, _) = bytes.as_chunks();
    chunks.iter().copied().map(u32::from_le_bytes).collect()
}

/// Mostly changes whole instructions: few of libFuzzer's own changes get past the parser.
pub fn mutator(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Random(seed.into());
    if random.below(3) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let mut words = words(&data[..size]);
    for _ in 0..=random.below(3) {
        match random.below(5) {
            0 => rename::rename(&mut words, &mut random),
            _ => mutate::mutate(&mut words, &mut random),
        }
    }
    words.truncate(max_size / 4);
    for (chunk, word) in data.as_chunks_mut().0.iter_mut().zip(&words) {
        *chunk = word.to_le_bytes();
    }
    4 * words.len()
}
