//! The pairs of targets that the addresses in two agreeing types lead to.

use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::{Message, same_text};
use crate::types::layout::{Member, Pointee, StructLayout, TypeLayout};

/// A `const fn` cannot allocate. Only targets that differ, or are the user's structs, count.
const MOST_PAIRS: usize = 256;

/// A work list, since addresses may form cycles, and chains that are deeper than rustc's stack.
pub(crate) struct Targets {
    /// The first holds the two types themselves.
    pairs: [Pair; MOST_PAIRS],
    len: usize,
    current: usize,
    is_full: bool,
}

#[derive(Clone, Copy)]
struct Pair {
    sides: [Pointee; 2],
    /// The pair that has the addresses, and their offset in it.
    holder: usize,
    offset: usize,
}

impl Targets {
    /// Whether there can be any pair to compare. A list is too large to make for nothing.
    pub(crate) const fn may_differ(ours: TypeLayout, theirs: TypeLayout) -> bool {
        match (ours.innermost(), theirs.innermost()) {
            (TypeLayout::Struct(ours), TypeLayout::Struct(theirs)) if ours.is_same_as(theirs) => {
                false
            }
            (_, TypeLayout::Struct(theirs)) => theirs.targets != 0,
            (_, theirs) => matches!(theirs, TypeLayout::Address(Some(_))),
        }
    }

    pub(crate) const fn new(ours: TypeLayout, theirs: TypeLayout) -> Self {
        let root = Pair {
            sides: [Pointee::of::<()>(ours, ""), Pointee::of::<()>(theirs, "")],
            holder: 0,
            offset: 0,
        };
        Self {
            pairs: [root; MOST_PAIRS],
            len: 1,
            current: 0,
            is_full: false,
        }
    }

    /// The next pair. The one before it must have been found to agree.
    pub(crate) const fn next(&mut self) -> Option<[Pointee; 2]> {
        let [ours, theirs] = self.pairs[self.current].sides;
        if Self::may_differ(ours.layout, theirs.layout) {
            self.add_addresses(ours.layout, theirs.layout, 0);
        }
        if self.current + 1 == self.len {
            return None;
        }
        self.current += 1;
        Some(self.pairs[self.current].sides)
    }

    /// Whether every pair was given. If not, `message` says so.
    pub(crate) const fn is_whole(&self, message: &mut Message) -> bool {
        if self.is_full {
            message.write(
                "the addresses lead to more than {} targets to compare",
                &[Number(MOST_PAIRS - 1)],
            );
            message.help(
                "use the generated structs, or a `u64` for some of the addresses",
                &[],
            );
        }
        !self.is_full
    }

    /// `part` is at `offset` of the shader's side. Of an array, one element stands for all.
    const fn add_addresses(&mut self, ours: TypeLayout, part: TypeLayout, offset: usize) {
        match part.innermost() {
            TypeLayout::Struct(layout) if layout.targets != 0 => {
                each!(member in layout.members => self.add_addresses(ours, member.layout, offset + member.offset));
            }
            TypeLayout::Address(Some(theirs)) => {
                if let Some(TypeLayout::Address(Some(ours))) = leaf_at(ours, offset, None) {
                    self.add(unwrapped(*ours.get(), *theirs.get()), offset);
                }
            }
            _ => {}
        }
    }

    const fn add(&mut self, sides: [Pointee; 2], offset: usize) {
        each!(pair in self.pairs.split_at(self.len).0 => if is_same(&pair.sides[1], &sides[1]) && is_same(&pair.sides[0], &sides[0]) {
            return;
        });
        self.is_full |= self.len == MOST_PAIRS;
        if !self.is_full {
            self.pairs[self.len] = Pair {
                sides,
                holder: self.current,
                offset,
            };
            self.len += 1;
        }
    }

    /// The offset of the address in the first two types that leads to the current pair.
    pub(crate) const fn first_offset(&self) -> usize {
        self.ancestor(self.depth() - 1).offset
    }

    /// Writes the members of one side that lead to the current pair, as in `mesh.lods[0].vertices`.
    pub(crate) const fn write_path(&self, side: usize, message: &mut Message) {
        /// Of a longer chain, only both ends are shown.
        const MOST_SHOWN: usize = 4;
        let depth = self.depth();
        let (mut up, mut is_first) = (depth, true);
        while up > 0 {
            up -= 1;
            if up < MOST_SHOWN || depth - up <= MOST_SHOWN {
                let pair = self.ancestor(up);
                let layout = self.pairs[pair.holder].sides[side].layout;
                leaf_at(layout, pair.offset, Some((&mut *message, &mut is_first)));
            } else if up == MOST_SHOWN {
                message.write(".…", &[]);
            }
        }
    }

    const fn depth(&self) -> usize {
        let (mut depth, mut at) = (0, self.current);
        while at != 0 {
            (depth, at) = (depth + 1, self.pairs[at].holder);
        }
        depth
    }

    const fn ancestor(&self, mut up: usize) -> &Pair {
        let mut pair = &self.pairs[self.current];
        while up > 0 {
            (up, pair) = (up - 1, &self.pairs[pair.holder]);
        }
        pair
    }
}

/// The index of the member that holds the byte at `offset`, if any does.
pub(super) const fn member_at(layout: &StructLayout, offset: usize) -> Option<usize> {
    let mut found = None;
    each!(index, member in layout.members => if member.offset <= offset && !member.may_be_padding {
        found = Some(index);
    });
    found
}

/// The number or address that starts at `offset`. `path` gets the way there, and has whether it is empty.
const fn leaf_at(
    mut layout: TypeLayout,
    mut offset: usize,
    mut path: Option<(&mut Message, &mut bool)>,
) -> Option<TypeLayout> {
    loop {
        let mut name = None;
        (layout, offset) = match layout {
            TypeLayout::Struct(holder) => {
                let Some(index) = member_at(holder, offset) else {
                    return None;
                };
                let member = &holder.members[index];
                name = Some(if holder.source.is_empty() {
                    member.field
                } else {
                    member.display_name()
                });
                (member.layout, offset - member.offset)
            }
            TypeLayout::Array(_, len, stride) if offset >= len * stride => return None,
            TypeLayout::Array(element, _, stride) | TypeLayout::Tail(element, stride)
                if stride != 0 =>
            {
                (*element, offset % stride)
            }
            _ => return if offset == 0 { Some(layout) } else { None },
        };
        if let Some((message, is_empty)) = &mut path {
            match name {
                Some(name) => message.write(if **is_empty { "{}" } else { ".{}" }, &[Text(name)]),
                None => message.write("[0]", &[]),
            }
            **is_empty = false;
        }
    }
}

/// The address of a block that is only a runtime array is that of its elements.
pub(super) const fn unwrapped(ours: Pointee, theirs: Pointee) -> [Pointee; 2] {
    let [mut ours, elements] = [elements_of(ours), elements_of(theirs)];
    // So is the address of an array of them.
    if let (TypeLayout::Array(element, _, stride), Some(_)) =
        (ours.layout, theirs.layout.tail_stride())
        && elements.is_stepped
        && stride == elements.size
        && ours.size != stride
    {
        ours = Pointee {
            layout: *element,
            size: stride,
            ..ours
        };
    }
    [ours, elements]
}

const fn elements_of(target: Pointee) -> Pointee {
    match target.layout {
        TypeLayout::Tail(element, stride)
        | TypeLayout::Struct(&StructLayout {
            members:
                &[
                    Member {
                        offset: 0,
                        layout: TypeLayout::Tail(element, stride),
                        ..
                    },
                ],
            ..
        }) => Pointee {
            layout: *element,
            size: stride,
            is_stepped: true,
            ..target
        },
        _ => target,
    }
}

/// Only a struct can be told from others, and every cycle has one.
const fn is_same(a: &Pointee, b: &Pointee) -> bool {
    let (TypeLayout::Struct(first), TypeLayout::Struct(second)) = (a.layout, b.layout) else {
        return false;
    };
    a.size == b.size
        && a.is_stepped == b.is_stepped
        && match first.fingerprint {
            0 => !a.path.is_empty() && same_text(a.path, b.path),
            _ => first.is_same_as(second),
        }
}
