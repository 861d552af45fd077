//! Any bytes give an interface that keeps its promises, or an error.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_inlay_fuzz::{mutator, properties, words};

fuzz_target!(|bytes: &[u8]| {
    let words = spirv_inlay_reflect::words_from_bytes(bytes).unwrap_or_else(|_| words(bytes));
    properties::check_reflection(&words);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutator(data, size, max_size, seed)
});
