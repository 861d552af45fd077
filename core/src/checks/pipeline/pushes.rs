//! A pipeline's push types against the push blocks of its stages.

use super::PushType;
use crate::EntryPoint;
use crate::checks::structs::{Report, Reported, check_targets, cover_member, is_same_member};
use crate::interface::{EntryInfo, PushInfo};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::types::layout::{Member, StructLayout, TypeLayout};

pub(super) const fn check_supplied(
    types: &[PushType],
    entries: &[EntryPoint<'_>],
    report: &mut Report,
) -> Result<(), Reported> {
    each!(ty in types => if ty.is_faulty { return Ok(()); });
    // Ray-tracing stages mostly repeat one block.
    let mut last = None;
    each!(entry in entries => if let Some(push @ PushInfo { is_referenced: true, block: TypeLayout::Struct(block), .. }) = &entry.info.push
        && !matches!(last.replace(*block), Some(earlier) if block.is_same_as(earlier))
    {
        each!(member in block.members => attempt!(check_member(types, entry.info, push, block, member, report)));
        each!(ty in types => attempt!(check_targets(report, ty.layout, push.block, entry.info.label())));
    });
    Ok(())
}

/// Every type that has any of the member's bytes must have that very member, and one must.
const fn check_member(
    types: &[PushType],
    entry: &EntryInfo,
    push: &PushInfo,
    block: &StructLayout,
    member: &Member,
    report: &mut Report,
) -> Result<(), Reported> {
    let end = match member.layout {
        TypeLayout::Tail(..) => push.range.end as usize,
        layout => member.offset + layout.extent(),
    };
    let mut is_given = end == member.offset;
    each!(ty in types => if let TypeLayout::Struct(ours) = ty.layout && overlaps(ours, member.offset, end) {
        is_given = ty.range.end as usize >= end;
        if cover_member(report, ours, block, member, entry.label()).is_err() {
            report.message.clear();
            report.message.write("the push constants are another block's: ", &[]);
            _ = cover_member(report, ours, block, member, entry.label());
            let advice = match types.len() {
                1 => "give the pipeline that shader's `{}`",
                _ => "give the pipeline that shader's `{}`; blocks that differ need offsets that keep them apart",
            };
            report.message.help(advice, &[Text(block.name)]);
            return Err(Reported);
        }
    });
    if is_given {
        return Ok(());
    }
    let args = [
        entry.label(),
        Text(member.display_name()),
        Text(member.ty),
        Number(member.offset),
    ];
    report.message.write(
        "{} has the push constant `{}` ({}) at byte {}, but the pipeline pushes nothing there",
        &args,
    );
    report.message.help(
        "add that shader's `{}` to the pipeline's push types",
        &[Text(block.name)],
    );
    Err(Reported)
}

const fn overlaps(layout: &StructLayout, start: usize, end: usize) -> bool {
    each!(field in layout.members => if !field.may_be_padding && field.offset < end && start < field.offset + field.layout.extent() {
        return true;
    });
    false
}

pub(super) const fn check_wanted(
    types: &[PushType],
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), Reported> {
    each!(ty in types => if let (TypeLayout::Struct(ours), false) = (ty.layout, ty.is_faulty) {
        each!(field in ours.members => if !field.may_be_padding && !is_declared(field, entries) {
            let args = [Text(ours.name), Text(field.field), Number(field.offset)];
            message.write("the pipeline pushes `{}::{}` at byte {}, but no stage declares it", &args);
            message.help("give the pipeline the push blocks of its own stages, or `()` if they have none", &[]);
            return Err(Reported);
        });
    });
    Ok(())
}

const fn is_declared(field: &Member, entries: &[EntryPoint<'_>]) -> bool {
    each!(entry in entries => {
        let entry = entry.union();
        let blocks = match &entry.push {
            Some(push) => core::slice::from_ref(&push.block),
            None => entry.unused_pushes,
        };
        each!(block in blocks => if let TypeLayout::Struct(block) = block {
            each!(member in block.members => if is_same_member(field, member) { return true; });
        });
    });
    false
}
