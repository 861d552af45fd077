//! Whether stages agree about the descriptors and the push constants that they share.

use super::{LinkErrorKind, blocks};
use crate::EntryPoint;
use crate::interface::{BindingInfo, EntryInfo};
use crate::message::Arg::{Number, Text};
use crate::message::Message;
use spirv_inlay_reflect::DescriptorKind;

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    each!(index, entry in entries => {
        let entry = entry.info;
        attempt!(check_kinds(entry, entry, message));
        each!(earlier in entries.split_at(index).0 => {
            let earlier = earlier.info;
            attempt!(check_kinds(earlier, entry, message));
            attempt!(check_blocks(earlier, entry, message));
            if let (Some(a), Some(b)) = (&earlier.push, &entry.push) {
                message.say("the stages disagree about the push constants: ", &[]);
                attempt!(blocks::compare(a.block, earlier, b.block, entry, message));
                message.clear();
            }
        });
    });
    Ok(())
}

const fn same_slot(a: &BindingInfo, b: &BindingInfo) -> bool {
    a.set == b.set && a.binding == b.binding
}

/// An image and a sampler that share a binding are one combined descriptor.
pub(super) const fn kind_in(entry: &EntryInfo, binding: &BindingInfo) -> DescriptorKind {
    use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
    each!(other in entry.bindings => if same_slot(binding, other.info) && matches!(
        (binding.kind, other.info.kind),
        (Sampler, SampledImage | CombinedImageSampler) | (SampledImage, Sampler | CombinedImageSampler)
    ) {
        return CombinedImageSampler;
    });
    binding.kind
}

const fn check_kinds(
    first: &EntryInfo,
    second: &EntryInfo,
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    each!(a in first.bindings => each!(b in second.bindings => if same_slot(a.info, b.info) {
        let (a, b) = (a.info, b.info);
        let (kind, other) = (kind_in(first, a), kind_in(second, b));
        if kind as u8 != other as u8 {
            message.say("set {}, binding {} has two kinds: ", &[Number(a.set as usize), Number(a.binding as usize)]);
            message.say("`{}` ({}) in {}", &[Text(a.name), Text(kind.name()), Text(first.module.source)]);
            message.say(", and `{}` ({}) in {}", &[Text(b.name), Text(other.name()), Text(second.module.source)]);
            message.help("give one of them another binding", &[]);
            return Err(LinkErrorKind::DescriptorKind);
        }
    }));
    Ok(())
}

/// A stage may view one buffer as several blocks on purpose, so one pair that agrees is enough.
const fn check_blocks(
    first: &EntryInfo,
    second: &EntryInfo,
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    each!(slot in first.bindings => {
        let (slot, mut result, mut agreed) = (slot.info, Ok(()), false);
        each!(a in first.bindings => if same_slot(a.info, slot) {
            each!(b in second.bindings => {
                if !agreed && same_slot(b.info, slot) && let (Some(a), Some(b)) = (a.info.block, b.info.block) {
                    message.clear();
                    let args = [Number(slot.set as usize), Number(slot.binding as usize)];
                    message.say("the stages disagree about set {}, binding {}: ", &args);
                    result = blocks::compare(a, first, b, second, message);
                    agreed = result.is_ok();
                }
            });
        });
        attempt!(result);
    });
    message.clear();
    Ok(())
}
