//! Whether stages agree about the descriptors and the push constants that they share.

use super::stages::stage_label;
use super::{ErrorKind, Matched, blocks, each_entry};
use crate::EntryPoint;
use crate::checks::variants::note_users;
use crate::interface::{BindingInfo, EntryInfo, each_declared};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::{Message, same_text};
use crate::types::layout::TypeLayout;
use spirv_inlay_reflect::{DescriptorKind, Length};

/// A binding or the push block, as one stage declares it.
#[derive(Clone, Copy)]
struct View<'a> {
    entry: &'a EntryInfo,
    /// `None` for the push block.
    binding: Option<&'a BindingInfo>,
    key: u64,
    block: Option<TypeLayout>,
    is_referenced: bool,
}

const PUSH_KEY: u64 = u64::MAX;

/// The distinct views met so far, hashed by key. Stages mostly repeat each other's declarations, so
/// comparing each with these alone takes linear time.
struct Views<'a> {
    slots: [Option<View<'a>>; SLOTS],
    len: usize,
    /// How many views were offered, and how many of them an earlier round has stored.
    offered: usize,
    stored: usize,
    /// The first view for which there was no room.
    overflow: Option<usize>,
}

const SLOTS: usize = 509;

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), ErrorKind> {
    match entries {
        [only] if !has_aliases(only.info) => Ok(()),
        _ => check_aliases(
            &[Matched {
                entries,
                programs: &[],
            }],
            None,
            message,
        ),
    }
}

/// Whether two of its bindings have one place.
const fn has_aliases(entry: &EntryInfo) -> bool {
    let mut rest = entry.bindings;
    while let [first, later @ ..] = rest
        && let [second, ..] = later
    {
        if first.info.binding == second.info.binding && first.info.set == second.info.set {
            return true;
        }
        rest = later;
    }
    false
}

/// Compares the views of several programs: all, or those of the binding with the key `only`.
pub(crate) const fn check_aliases(
    programs: &[Matched<'_>],
    only: Option<u64>,
    message: &mut Message,
) -> Result<(), ErrorKind> {
    let mut start = Some(0);
    while let Some(stored) = start {
        let mut views = Views {
            slots: [None; SLOTS],
            len: 0,
            offered: 0,
            stored,
            overflow: None,
        };
        each_entry!(entry in programs => {
            let entry = entry.info;
            each!(used in entry.bindings => {
                let (key, block, is_referenced) = (used.info.key(), used.info.block, used.is_referenced);
                if !matches!(only, Some(wanted) if wanted != key) {
                    attempt!(views.offer(View { entry, binding: Some(used.info), key, block, is_referenced }, message));
                }
            });
            if let (Some(push), None) = (&entry.push, only) {
                attempt!(views.offer(View { entry, binding: None, key: PUSH_KEY, block: Some(push.block), is_referenced: true }, message));
            }
        });
        start = views.overflow;
    }
    Ok(())
}

impl View<'_> {
    const fn note_users(&self, message: &mut Message) -> bool {
        matches!(self.binding, Some(binding) if note_users(self.entry, binding, message))
    }
}

impl<'a> Views<'a> {
    const fn offer(&mut self, view: View<'a>, message: &mut Message) -> Result<(), ErrorKind> {
        self.offered += 1;
        if self.offered <= self.stored {
            return Ok(());
        }
        let mut slot = (view.key % SLOTS as u64 * 31) as usize % SLOTS;
        while let Some(earlier) = &self.slots[slot] {
            if earlier.key == view.key {
                if is_repeat(earlier, &view) {
                    return Ok(());
                }
                if let Err(kind) = compare(earlier, &view, message) {
                    _ = view.note_users(message) || earlier.note_users(message);
                    return Err(kind);
                }
            }
            slot = (slot + 1) % SLOTS;
        }
        if self.len < SLOTS / 2 {
            (self.slots[slot], self.len) = (Some(view), self.len + 1);
        } else if self.overflow.is_none() {
            self.overflow = Some(self.offered - 1);
        }
        Ok(())
    }
}

const fn is_repeat(a: &View<'_>, b: &View<'_>) -> bool {
    let is_same_block = match (a.block, b.block) {
        (Some(TypeLayout::Struct(a)), Some(TypeLayout::Struct(b))) => {
            a.is_same_as(b) && same_text(a.name, b.name)
        }
        (a, b) => a.is_none() && b.is_none(),
    };
    let (Some(first), Some(second)) = (a.binding, b.binding) else {
        return is_same_block;
    };
    let is_same_image = match (&first.image, &second.image) {
        (Some(a), Some(b)) => a.has_view_type_of(b),
        _ => true,
    };
    is_same_block
        && is_same_image
        && same!(first.kind, second.kind)
        && first.array.is_some() == second.array.is_some()
        && (a.is_referenced || !b.is_referenced)
        && first.hash.exact == second.hash.exact
}

const fn compare(a: &View<'_>, b: &View<'_>, message: &mut Message) -> Result<(), ErrorKind> {
    if let (Some(first), Some(second)) = (a.binding, b.binding) {
        let is_one_name = has_one_name(first, second);
        // A heap of mutable descriptors holds several kinds.
        let is_heap = matches!(
            (first.array, second.array),
            (Some(Length::Runtime), Some(Length::Runtime))
        );
        if !share_a_descriptor(first.kind, second.kind) && (is_one_name || !is_heap) {
            write_place(first, message);
            message.write(
                " has two kinds: `{}` ({}) in {}",
                &[
                    Text(first.name),
                    Text(first.kind.name()),
                    stage_label(a.entry, b.entry),
                ],
            );
            message.write(
                ", and `{}` ({}) in {}",
                &[
                    Text(second.name),
                    Text(second.kind.name()),
                    stage_label(b.entry, a.entry),
                ],
            );
            message.help("give one of them another binding", &[]);
            return Err(ErrorKind::DescriptorKind);
        }
        let is_plain =
            first.array.is_none() && second.array.is_none() && !has_alias(a) && !has_alias(b);
        if let (Some(x), Some(y)) = (&first.image, &second.image)
            && is_plain
            && a.is_referenced
            && b.is_referenced
            && !x.has_view_type_of(y)
        {
            write_place(first, message);
            message.write(
                " has two types: `{}` in {} is ",
                &[Text(first.name), stage_label(a.entry, b.entry)],
            );
            x.describe(message);
            message.write(
                ", and `{}` in {} is ",
                &[Text(second.name), stage_label(b.entry, a.entry)],
            );
            y.describe(message);
            message.help(
                "no image view suits both: declare them alike, or give one another binding",
                &[],
            );
            return Err(ErrorKind::ImageType);
        }
        // Aliases of other names are other views on purpose.
        if !is_plain && !is_one_name {
            return Ok(());
        }
    }
    let (Some(ours), Some(theirs)) = (a.block, b.block) else {
        return Ok(());
    };
    if blocks::compare(ours, a.entry, theirs, b.entry, message).is_ok() {
        return Ok(());
    }
    message.clear();
    message.write("the stages disagree about ", &[]);
    match a.binding {
        Some(binding) => write_place(binding, message),
        None => message.write("the push constants", &[]),
    }
    message.write(": ", &[]);
    blocks::compare(ours, a.entry, theirs, b.entry, message)
}

const fn write_place(binding: &BindingInfo, message: &mut Message) {
    message.write(
        "set {}, binding {}",
        &[
            Number(binding.set as usize),
            Number(binding.binding as usize),
        ],
    );
}

/// Whether the variables or their blocks have one name. Slang gives all views of its heap the same
/// made-up one, which starts with two underscores.
const fn has_one_name(a: &BindingInfo, b: &BindingInfo) -> bool {
    let is_one_block = matches!((a.block, b.block), (Some(TypeLayout::Struct(a)), Some(TypeLayout::Struct(b))) if same_text(a.name, b.name));
    !matches!(a.name.as_bytes(), [b'_', b'_', ..])
        && !is_numbered(a.name)
        && (is_one_block || a.hash.exact == b.hash.exact)
}

/// A binding without a name is called `Set0Binding1`.
const fn is_numbered(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        [b'S', b'e', b't', b'0'..=b'9', .., b'0'..=b'9']
    )
}

/// Whether its module declares another block or image at the same binding.
const fn has_alias(view: &View<'_>) -> bool {
    let mut count = 0;
    each_declared!(other in view.entry => {
        count += (other.info.key() == view.key && !matches!(other.info.kind, DescriptorKind::Sampler)) as usize;
    });
    count > 1
}

/// A combined descriptor also serves a variable that is only an image, or only a sampler.
pub(crate) const fn share_a_descriptor(a: DescriptorKind, b: DescriptorKind) -> bool {
    use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
    same!(a, b)
        || matches!(
            (a, b),
            (
                Sampler | SampledImage | CombinedImageSampler,
                Sampler | SampledImage | CombinedImageSampler
            )
        )
}
