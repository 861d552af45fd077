//! Finds a member that has different offsets in two stages' declarations of a struct.

use crate::types::const_fn::same_text;
use crate::types::layout::Member;

/// So many members go into one table, which is then at most half full.
const BATCH: usize = 2048;
const SLOTS: usize = 2 * BATCH;

/// A member of `ours`, and the one of the same name in `theirs` at another offset.
///
/// A hash table keeps structs of thousands of members within the steps that rustc gives a constant.
pub(super) const fn find<'a>(
    ours: &'a [Member],
    theirs: &'a [Member],
) -> Option<(&'a Member, &'a Member)> {
    let mut rest = theirs;
    while !rest.is_empty() {
        let (batch, later) = rest.split_at(if rest.len() < BATCH {
            rest.len()
        } else {
            BATCH
        });
        rest = later;
        // Positions in `batch`, counted from 1.
        let mut table = [0_u16; SLOTS];
        each!(index, member in batch => if !member.name.is_empty() {
            let mut slot = hash(member.name);
            while table[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            table[slot] = index as u16 + 1;
        });
        each!(member in ours => {
            let mut slot = hash(member.name);
            while table[slot] != 0 {
                let other = &batch[table[slot] as usize - 1];
                if other.offset != member.offset && same_text(other.name, member.name) && !is_in(member, theirs) {
                    return Some((member, other));
                }
                slot = (slot + 1) % SLOTS;
            }
        });
    }
    None
}

/// A binary may give several members one name.
const fn is_in(member: &Member, members: &[Member]) -> bool {
    each!(other in members => if other.offset == member.offset && same_text(other.name, member.name) {
        return true;
    });
    false
}

const fn hash(name: &str) -> usize {
    let (mut bytes, mut hash) = (name.as_bytes(), 0_u64);
    while let [byte, rest @ ..] = bytes {
        (bytes, hash) = (rest, (hash + *byte as u64 + 1) * 0x9e37_79b1 % 0xffff_fffb);
    }
    (hash >> 20) as usize % SLOTS
}
