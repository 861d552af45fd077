//! Whether a Rust type holds all that a shader's block declares. The block may declare less.

use super::{Match, MemberPath, Report, Reported, check_targets, find, is_alike, members, types};
use crate::types::const_fn::Arg::{self, Number, Text};
use crate::types::const_fn::Path;
use crate::types::layout::{Member, StructLayout, TypeLayout};

/// Whether a buffer of `ours` holds `block`, and all that it points to. `source` names the shader.
pub(crate) const fn cover_block(
    report: &mut Report,
    ours: TypeLayout,
    block: &'static StructLayout,
    source: Arg<'_>,
) -> Result<(), Reported> {
    let theirs = TypeLayout::Struct(block);
    let name = match ours {
        TypeLayout::Tail(..) => "the slice",
        _ => "the value",
    };
    attempt!(cover_value(report, ours, theirs, name, source));
    check_targets(report, ours, theirs, source)
}

/// A block of one member may also be held as that member alone, which messages call `name`.
pub(super) const fn cover_value(
    report: &mut Report,
    ours: TypeLayout,
    theirs: TypeLayout,
    name: &'static str,
    source: Arg<'_>,
) -> Result<(), Reported> {
    let block = match (ours, theirs) {
        (TypeLayout::Struct(ours), TypeLayout::Struct(block)) => {
            return members::compare(report, ours, block, &root(ours.name, block.name, source));
        }
        (_, TypeLayout::Struct(block)) => block,
        _ => return types::compare(report, ours, theirs, &root(name, name, source)),
    };
    match (ours, block.members) {
        (
            _,
            [
                Member {
                    offset: 0,
                    layout: inner @ TypeLayout::Struct(_),
                    ..
                },
            ],
        ) => {
            return cover_value(report, ours, *inner, name, source);
        }
        (_, [only])
            if only.offset == 0
                && matches!(ours, TypeLayout::Tail(..))
                    == matches!(only.layout, TypeLayout::Tail(..)) =>
        {
            let (place, field) = (root("", block.name, source), Member::new(name, "", 0, ours));
            return types::compare(report, ours, only.layout, &place.member(&field, only));
        }
        (TypeLayout::Tail(..), _) => report.message.write(
            "it holds a slice, but `{}` in {} is more than a runtime array",
            &[Text(block.name), source],
        ),
        _ => report.message.write(
            "it holds one `{}`, but `{}` in {} is more than one value",
            &[Arg::Rust(ours), Text(block.name), source],
        ),
    }
    Err(Reported)
}

/// Like [`cover_block`], for one `member` of `block`.
pub(crate) const fn cover_member(
    report: &mut Report,
    ours: &StructLayout,
    block: &StructLayout,
    member: &Member,
    source: Arg<'_>,
) -> Result<(), Reported> {
    let place = root(ours.name, block.name, source);
    let field = attempt!(field_for(report, ours.members, &mut 0, member, &place));
    types::compare(
        report,
        field.layout,
        member.layout,
        &place.member(field, member),
    )
}

const fn root<'a>(name: &'a str, ty: &'a str, source: Arg<'a>) -> MemberPath<'a> {
    MemberPath {
        rust: Path::root(name),
        shader: Path::root(""),
        ty,
        source,
        offset: 0,
        is_partial: true,
    }
}

pub(super) const fn cover_struct(
    report: &mut Report,
    ours: &StructLayout,
    theirs: &StructLayout,
    place: &MemberPath<'_>,
) -> Result<(), Reported> {
    // GLSL wraps a struct in a block where HLSL and Slang make the struct the block.
    match (wrapped(ours), wrapped(theirs)) {
        (Some(inner), None) if !has_field_for(ours, theirs) => {
            return members::compare(report, inner, theirs, place);
        }
        (None, Some(inner)) if !has_field_for(ours, theirs) => {
            return members::compare(report, ours, inner, place);
        }
        _ => {}
    }
    let (mut next, mut last_struct) = (0, None);
    each!(member in theirs.members => {
        let field = attempt!(field_for(report, ours.members, &mut next, member, place));
        if !members::repeats(&mut last_struct, field, member) {
            attempt!(types::compare(report, field.layout, member.layout, &place.member(field, member)));
        }
    });
    Ok(())
}

const fn wrapped(layout: &StructLayout) -> Option<&'static StructLayout> {
    match layout.members {
        [
            Member {
                layout: TypeLayout::Struct(inner),
                offset: 0,
                ..
            },
        ] => Some(inner),
        _ => None,
    }
}

const fn has_field_for(ours: &StructLayout, theirs: &StructLayout) -> bool {
    matches!((ours.members, theirs.members), ([field, ..], [member, ..]) if is_alike(field.name, member.name))
}

/// Whether both start at one offset under one name. Compilers name a runtime array as they like.
pub(crate) const fn is_same_member(field: &Member, member: &Member) -> bool {
    let is_nameless = field.name.is_empty()
        || member.name.is_empty()
        || matches!(member.layout, TypeLayout::Tail(..));
    field.offset == member.offset
        && (is_alike(field.name, member.name) || (is_nameless && !field.may_be_padding))
}

/// Both structs are sorted by offset, so the search goes on from `next`.
const fn field_for<'a>(
    report: &mut Report,
    fields: &'a [Member],
    next: &mut usize,
    member: &Member,
    place: &MemberPath<'_>,
) -> Result<&'a Member, Reported> {
    while *next < fields.len() && fields[*next].offset <= member.offset {
        *next += 1;
        if is_same_member(&fields[*next - 1], member) {
            return Ok(&fields[*next - 1]);
        }
    }
    let (message, offset) = (&mut report.message, Number(place.offset + member.offset));
    if let Match::One(index) = find(member.name, fields) {
        let ours = Number(place.offset + fields[index].offset);
        place
            .member(&fields[index], member)
            .contrast(message, "is at byte {}", &[ours]);
        message.write("is at byte {}", &[offset]);
    } else {
        let path = place.shader.member(member.display_name());
        let args = [
            Arg::Path(&place.rust),
            Arg::Path(&path),
            Text(member.ty),
            place.source,
            offset,
        ];
        message.write("`{}` lacks `{}` ({}), which {} has at byte {}", &args);
    }
    Err(Reported)
}
