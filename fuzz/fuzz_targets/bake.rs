//! Baking, stripping and rewriting any words gives a module that agrees with them, or an error.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spirv_inlay_fuzz::{mutator, properties, random::Random, words};

fuzz_target!(|bytes: &[u8]| {
    let words = words(bytes);
    // The header's last word is unused, so the fuzzer can choose the constants' values there.
    let seed = words.get(4).copied().unwrap_or(0);
    properties::check_baking(&words, &mut Random(seed.into()));
    properties::check_stripping(&words);
    #[cfg(feature = "portable")]
    properties::check_rewriting(&words);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutator(data, size, max_size, seed)
});
