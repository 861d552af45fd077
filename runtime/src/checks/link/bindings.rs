//! Whether stages agree about the descriptors and the push constants that they share.

use super::stages::stage_label;
use super::{LinkErrorKind, blocks};
use crate::interface::{BindingInfo, EntryInfo};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::{AnyBinding, EntryPoint};
use spirv_inlay_reflect::DescriptorKind;

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    each!(index, entry in entries => {
        let entry = entry.info;
        attempt!(check_shared_bindings(entry, entry, message));
        each!(earlier in entries.split_at(index).0 => {
            let earlier = earlier.info;
            attempt!(check_shared_bindings(earlier, entry, message));
            if let (Some(a), Some(b)) = (&earlier.push, &entry.push)
                && blocks::compare(a.block, earlier, b.block, entry, message).is_err()
            {
                message.clear();
                message.write("the stages disagree about the push constants: ", &[]);
                return blocks::compare(a.block, earlier, b.block, entry, message);
            }
        });
    });
    Ok(())
}

/// One stage's variables at one binding.
#[derive(Clone, Copy)]
struct Aliases<'a> {
    entry: &'a EntryInfo,
    variables: &'a [AnyBinding<'a>],
}

const fn key(binding: &BindingInfo) -> u64 {
    (binding.set as u64) << 32 | binding.binding as u64
}

/// Removes the variables at the binding `wanted` from the front of `rest`.
const fn take<'a>(
    entry: &'a EntryInfo,
    rest: &mut &'a [AnyBinding<'a>],
    wanted: u64,
) -> Aliases<'a> {
    let (all, mut len) = (*rest, 0);
    while let [next, later @ ..] = *rest
        && key(next.info) == wanted
    {
        (*rest, len) = (later, len + 1);
    }
    let variables = all.split_at(len).0;
    Aliases { entry, variables }
}

/// Both lists are in order, so one pass finds the bindings that they share.
const fn check_shared_bindings(
    first: &EntryInfo,
    second: &EntryInfo,
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    let (mut ours, mut theirs) = (first.bindings, second.bindings);
    while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
        let (a, b) = (key(a.info), key(b.info));
        if a < b {
            ours = our_rest;
        } else if b < a {
            theirs = their_rest;
        } else {
            let (a, b) = (take(first, &mut ours, a), take(second, &mut theirs, b));
            attempt!(check_kinds(a, b, message));
            attempt!(check_blocks(a, b, message));
        }
    }
    Ok(())
}

/// An image and a sampler that share a binding are one combined descriptor.
pub(super) const fn kind_among(others: &[AnyBinding<'_>], binding: &BindingInfo) -> DescriptorKind {
    use DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
    each!(other in others => if matches!(
        (binding.kind, other.info.kind),
        (Sampler, SampledImage | CombinedImageSampler) | (SampledImage, Sampler | CombinedImageSampler)
    ) && key(binding) == key(other.info) {
        return CombinedImageSampler;
    });
    binding.kind
}

const fn check_kinds(
    first: Aliases<'_>,
    second: Aliases<'_>,
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    each!(a in first.variables => each!(b in second.variables => {
        let (a, b) = (a.info, b.info);
        let (kind, other) = (kind_among(first.variables, a), kind_among(second.variables, b));
        if kind as u8 != other as u8 {
            message.write("set {}, binding {} has two kinds: ", &[Number(a.set as usize), Number(a.binding as usize)]);
            message.write("`{}` ({}) in {}", &[Text(a.name), Text(kind.name()), Text(stage_label(first.entry, second.entry))]);
            message.write(", and `{}` ({}) in {}", &[Text(b.name), Text(other.name()), Text(stage_label(second.entry, first.entry))]);
            message.help("give one of them another binding", &[]);
            return Err(LinkErrorKind::DescriptorKind);
        }
    }));
    Ok(())
}

/// A stage may view one buffer as several blocks on purpose, so one pair that agrees is enough.
const fn check_blocks(
    first: Aliases<'_>,
    second: Aliases<'_>,
    message: &mut Message,
) -> Result<(), LinkErrorKind> {
    let mut culprits = None;
    each!(a in first.variables => each!(b in second.variables => {
        if let (Some(ours), Some(theirs)) = (a.info.block, b.info.block) {
            let result = blocks::compare(ours, first.entry, theirs, second.entry, message);
            message.clear();
            if result.is_ok() {
                return Ok(());
            }
            culprits = Some((a.info, ours, theirs));
        }
    }));
    let Some((slot, ours, theirs)) = culprits else {
        return Ok(());
    };
    let args = [Number(slot.set as usize), Number(slot.binding as usize)];
    message.write("the stages disagree about set {}, binding {}: ", &args);
    blocks::compare(ours, first.entry, theirs, second.entry, message)
}
