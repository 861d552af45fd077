//! Gives something a name that Rust, the generated code or a producer has its own use for.

use spirv_inlay_reflect::binary::spirv::Op;

use crate::mutate::{instruction_starts, word_count};
use crate::random::Random;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "_", "a", "A", "a", "0", "1", ".", "::", "<", ">", "$", "@", "\"", "\\", "\n", "\r", "*/", "{",
    "é", "ß", "İ", "重", "\u{301}", "\u{202E}", "self", "Self", "crate", "type", "gen", "r#", "u32",
    "Option", "core", "main", "Data", "data", "_pad0", "Element", "Tight", "Specialization", "entry",
    "bindings", "WORDS", "ZERO", "local_size_x", "constant_0", "type.", "type.ConstantBuffer.",
    "type.StructuredBuffer.", "$Globals", "@data", "@count", "_std140", "std140_", "_col0", "_col1",
    "_Array_std140_", "_MatrixStorage_float2x2", "_ColMajor", "std430",
];

pub fn rename(words: &mut Vec<u32>, random: &mut Random) {
    let mut starts = instruction_starts(words);
    let head = |first_word: u32| match Op::from_u32(first_word & 0xFFFF) {
        Some(Op::Name) => 2,
        Some(Op::MemberName) => 3,
        _ => usize::MAX,
    };
    starts.retain(|&at| head(words[at]) < word_count(words[at]));
    if starts.is_empty() {
        return;
    }
    let at = random.pick(&starts);
    let pieces = (0..=random.below(3)).map(|_| random.pick(PIECES));
    let mut name = pieces.collect::<String>().into_bytes();
    name.resize((name.len() + 1).next_multiple_of(4), 0);

    let (head, end) = (head(words[at]), at + word_count(words[at]));
    words[at] = ((head + name.len() / 4) as u32) << 16 | words[at] & 0xFFFF;
    words.splice(at + head..end, crate::words(&name));
}
