//! A 128-bit fingerprint that detects edits and damage. It is not cryptographic.
//!
//! Committed SPIR-V holds these values, so they must never change. The standard library's hasher
//! promises no such thing, and is ten times slower in the unoptimized build that a macro gets.

/// Odd, so that multiplying by it is invertible.
const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;

#[derive(Clone, Copy)]
pub(crate) struct Hasher(u128);

impl Hasher {
    pub fn new() -> Self {
        Self(MULTIPLIER)
    }

    /// Adds a field. Its length is hashed too, so that field boundaries matter.
    pub fn add(&mut self, bytes: &[u8]) {
        let (blocks, rest) = bytes.as_chunks::<16>();
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        self.mix(&[(bytes.len() as u128).to_le_bytes(), last]);
        self.mix(blocks);
    }

    pub fn finish(self) -> u128 {
        self.0
    }

    /// Every step is invertible, so a change within one block always changes the result.
    fn mix(&mut self, mut blocks: &[[u8; 16]]) {
        let mut state = self.0;
        // Unlike an iterator, a slice pattern makes no calls in an unoptimized build.
        while let [block, rest @ ..] = blocks {
            state = (state ^ u128::from_le_bytes(*block)).wrapping_mul(MULTIPLIER);
            state = (state ^ state >> 64).wrapping_mul(MULTIPLIER);
            state ^= state >> 64;
            blocks = rest;
        }
        self.0 = state;
    }
}

/// For the cache alone: what `Hash` feeds a hasher differs between releases of Rust.
impl std::hash::Hasher for Hasher {
    fn write(&mut self, bytes: &[u8]) {
        self.add(bytes);
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

pub(crate) fn hash(bytes: &[u8]) -> u128 {
    let mut hasher = Hasher::new();
    hasher.add(bytes);
    hasher.finish()
}
