//! Damages a module but keeps its framing, so that the damage gets past the parser.

use super::random::Random;

const HEADER_WORDS: usize = 5;
const BOUND_WORD: usize = 3;

#[rustfmt::skip]
const EDGES: &[u32] = &[
    0, 1, 2, 3, 4, 8, 12, 16, 32, 64, 255, 5349, 0xFFFF, 0x1_0000, 1 << 28, 0x7FFF_FFFF, 1 << 31,
    u32::MAX - 3, u32::MAX,
];

pub fn mutate(words: &mut Vec<u32>, random: &mut Random) {
    let starts = instruction_starts(words);
    if starts.is_empty() {
        return;
    }
    let (at, other) = (random.pick(&starts), random.pick(&starts));
    let (count, other_count) = (word_count(words[at]), word_count(words[other]));
    let operand = at + 1 + random.below(count.max(2) - 1);
    let bound = words[BOUND_WORD];
    let any_id = random.below(bound.max(1) as usize) as u32;
    match random.below(12) {
        0..=2 if count > 1 => words[operand] = any_id,
        3 | 4 if count > 1 => words[operand] = random.pick(EDGES),
        5 if count > 1 => words[operand] = words[other + random.below(other_count)],
        6 if count > 1 => {
            words.remove(operand);
            words[at] -= 1 << 16;
        }
        7 if count < 0xFFFF => {
            words.insert(operand, any_id);
            words[at] += 1 << 16;
        }
        8 => drop(words.drain(at..at + count)),
        9 => {
            // With a new id where results stand, the copy need not be a second definition.
            let mut copy = words[other..other + other_count].to_vec();
            if let Some(result) = copy.get_mut(1 + random.below(3)) {
                *result = bound;
                words[BOUND_WORD] = bound.saturating_add(1);
            }
            words.splice(at..at, copy);
        }
        10 => words[at] = words[at] & !0xFFFF | words[other] & 0xFFFF,
        _ => words[at] = words[at] & !0xFFFF | random.below(410) as u32,
    }
}

pub fn word_count(first_word: u32) -> usize {
    (first_word >> 16) as usize
}

pub fn instruction_starts(words: &[u32]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut at = HEADER_WORDS;
    while at < words.len() && (1..=words.len() - at).contains(&word_count(words[at])) {
        starts.push(at);
        at += word_count(words[at]);
    }
    starts
}
