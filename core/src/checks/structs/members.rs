//! Compares two structs: the names and offsets of their members.

use super::names::{Match, member_of};
use super::{MemberPath, Report, Reported, nameless, types};
use crate::types::const_fn::Arg::{Number, Path, Rust, Text};
use crate::types::const_fn::Message;
use crate::types::const_fn::same_text;
use crate::types::layout::{Member, StructLayout, TypeLayout};

pub(super) const fn compare(
    report: &mut Report,
    ours: &StructLayout,
    theirs: &StructLayout,
    place: &MemberPath<'_>,
) -> Result<(), Reported> {
    if ours.fingerprint != 0 && ours.fingerprint == theirs.fingerprint {
        return Ok(());
    }
    if place.is_partial {
        return super::cover::cover_struct(report, ours, theirs, place);
    }
    let mut has_underscores = false;
    each!(member in theirs.members => has_underscores |= matches!(member.name.as_bytes(), [b'_', ..]));
    let mut pair = StructPair {
        fields: ours.members,
        members: theirs.members,
        has_underscores,
        by_position: false,
        our_name: ours.name,
        name: theirs.name,
        size: theirs.size,
        place,
    };
    pair.by_position = nameless::is_nameless(theirs) && pair.has_unknown_name();
    // The plan takes a nameless block for a wrapper if it holds just one struct.
    if let (true, Some(TypeLayout::Struct(inner)), [_, _, ..]) =
        (pair.by_position, only_field(ours), theirs.members)
    {
        return compare(report, inner, theirs, place);
    }
    // By position, a wrong type says more than the member that is left over because of it.
    let mut result = if pair.by_position {
        Ok(())
    } else {
        pair.check_names(report)
    };

    let (mut hint, mut last_struct) = (0, None);
    each!(index, field in pair.fields => {
        let Ok(()) = result else { break };
        let Match::One(at) = pair.member_of(index, hint) else { continue };
        let member = &pair.members[at];
        hint = at + pair.span(index, at);
        pair.blame(report, Some(index));
        if field.offset != member.offset {
            pair.explain_offset(&mut report.message, index, at);
            result = Err(Reported);
        } else if hint == at + 1 && !repeats(&mut last_struct, field, member) {
            result = types::compare(report, field.layout, member.layout, &place.member(field, member));
        }
    });
    if pair.by_position && result.is_ok() {
        result = pair.check_names(report);
    }
    if result.is_err() && !ours.source.is_empty() {
        report.message.help(
            "this `{}` comes from {}: declare it once, in a file that both shaders include",
            &[Text(ours.name), Text(ours.source)],
        );
    }
    result
}

/// The layout of the only field of a struct, apart from padding after it.
const fn only_field(layout: &StructLayout) -> Option<TypeLayout> {
    let [first, rest @ ..] = layout.members else {
        return None;
    };
    each!(field in rest => if !field.may_be_padding { return None; });
    if first.offset == 0 {
        Some(first.layout)
    } else {
        None
    }
}

/// Whether this pair of structs was the `last` one compared. Without this shortcut, structs that
/// each hold the previous one twice take exponential time.
pub(super) const fn repeats(
    last: &mut Option<(&'static str, u64)>,
    field: &Member,
    member: &Member,
) -> bool {
    let (TypeLayout::Struct(ours), TypeLayout::Struct(theirs)) = (field.layout, member.layout)
    else {
        return false;
    };
    // Within one of the user's structs, one spelling is one type.
    let is_known = ours.source.is_empty() && theirs.fingerprint != 0;
    let earlier = last.replace((field.ty, theirs.fingerprint));
    is_known
        && matches!(earlier, Some((ty, print)) if print == theirs.fingerprint && same_text(ty, field.ty))
}

struct StructPair<'a> {
    fields: &'a [Member],
    members: &'a [Member],
    /// Some member's name starts with `_`.
    has_underscores: bool,
    /// The members have no names, and the fields do not use the generated ones.
    by_position: bool,
    our_name: &'a str,
    /// Of the shader's struct.
    name: &'a str,
    /// Of the shader's struct.
    size: usize,
    place: &'a MemberPath<'a>,
}

impl StructPair<'_> {
    /// `hint` is the member after those of the fields before it.
    const fn member_of(&self, index: usize, hint: usize) -> Match {
        if self.by_position {
            let (field, [member, ..]) = (&self.fields[index], self.members.split_at(hint).1) else {
                return Match::None;
            };
            // rust-gpu's structs have their padding fields as members.
            let is_member = field.offset == member.offset && field.size > 0 && needs_field(member);
            return if is_member || !field.may_be_padding {
                Match::One(hint)
            } else {
                Match::None
            };
        }
        if self.fields[index].may_be_padding && !self.has_underscores {
            return Match::None;
        }
        member_of(self.fields, index, self.members, hint)
    }

    /// How many members from `at` the field stands for: a matrix may have become its columns.
    const fn span(&self, index: usize, at: usize) -> usize {
        if self.by_position
            && !matches!(self.members[at].layout, TypeLayout::Scalar(_))
            && let Some(count) =
                nameless::members_for(self.fields[index].layout, self.members.split_at(at).1)
        {
            count
        } else {
            1
        }
    }

    const fn has_unknown_name(&self) -> bool {
        let mut hint = 0;
        each!(index, field in self.fields => match self.member_of(index, hint) {
            Match::One(at) => hint = at + 1,
            _ if field.may_be_padding => {}
            _ => return true,
        });
        false
    }

    /// The first field, other than `except`, that stands for `members[at]`.
    const fn field_of(&self, at: usize, except: Option<usize>) -> Option<usize> {
        let mut hint = 0;
        each!(index, _field in self.fields => if let Match::One(found) = self.member_of(index, hint) {
            if found == at && !matches!(except, Some(other) if other == index) {
                return Some(index);
            }
            hint = found + self.span(index, found);
        });
        None
    }

    /// The error can point only at a field of the outermost struct, which has the derive.
    const fn blame(&self, report: &mut Report, field: Option<usize>) {
        if self.place.shader.parent.is_none() {
            report.field = field;
        }
    }

    const fn check_names(&self, report: &mut Report) -> Result<(), Reported> {
        let (mut matched, mut hint) = (0, 0);
        each!(index, field in self.fields => match self.member_of(index, hint) {
            Match::One(at) => {
                hint = at + self.span(index, at);
                matched += if needs_field(&self.members[at]) { hint - at } else { 0 };
            }
            Match::None if field.may_be_padding => {}
            found => {
                self.blame(report, Some(index));
                self.explain_name(&mut report.message, index, found);
                return Err(Reported);
            }
        });
        let mut needed = 0;
        each!(member in self.members => needed += needs_field(member) as usize);
        if matched < needed
            && let Some(member) = self.first_missing()
        {
            self.blame(report, None);
            let (place, name) = (self.place, member.display_name());
            let path = place.shader.member(name);
            let args = [
                Path(&place.rust),
                Path(&path),
                Text(member.ty),
                place.source,
            ];
            report
                .message
                .write("`{}` has no field for `{}` ({}) in {}", &args);
            let args = [
                Text(member.field),
                Rust(member.layout),
                Number(member.offset),
                Text(self.our_name),
            ];
            report
                .message
                .help("add `{}: {}` at byte {} of `{}`", &args);
            each!(field in self.fields => if field.may_be_padding && field.offset <= member.offset && member.offset < field.offset + field.size {
                report.message.write(", and take those bytes from `{}`", &[Text(field.field)]);
            });
            return Err(Reported);
        }
        Ok(())
    }

    const fn first_missing(&self) -> Option<&Member> {
        let mut hint = 0;
        // While the fields follow the members' order, none is missing.
        each!(index, _field in self.fields => if matches!(self.member_of(index, hint), Match::One(at) if at == hint) {
            hint += self.span(index, hint);
        });
        each!(at, member in self.members => {
            if at >= hint && needs_field(member) && self.field_of(at, None).is_none() {
                return Some(member);
            }
        });
        None
    }

    const fn explain_name(&self, message: &mut Message, index: usize, found: Match) {
        let field = &self.fields[index];
        let (path, source) = (self.place.rust.member(field.field), self.place.source);
        if let Match::Several(first, second) = found {
            let (first, second) = (&self.members[first], &self.members[second]);
            let args = [
                Path(&path),
                Text(first.display_name()),
                Text(second.display_name()),
                source,
            ];
            message.write("`{}` could be `{}` or `{}` in {}", &args);
            let distinct = !same_text(first.name, second.name);
            let name = if distinct {
                first.display_name()
            } else {
                second.field
            };
            return message.help(
                "say which, as in `#[inlay(rename = \"{}\")]`",
                &[Text(name)],
            );
        }
        let args = [Path(&path), Text(self.name), source];
        message.write("`{}` stands for nothing: `{}` in {} has no ", &args);
        match self.by_position {
            true => message.write("more members", &[]),
            false => message.write("member `{}`", &[Text(field.display_name())]),
        }
        match self.first_missing() {
            Some(member) => {
                let args = [
                    Text(member.display_name()),
                    Text(member.ty),
                    Text(member.display_name()),
                ];
                message.help(
                    "if it is `{}` ({}), rename it or add `#[inlay(rename = \"{}\")]`",
                    &args,
                );
            }
            None => self.advise_on_spare(message, index),
        }
    }

    /// Removing a field moves all that follows it, which may be in the right place already.
    const fn advise_on_spare(&self, message: &mut Message, index: usize) {
        let spare = &self.fields[index];
        let (mut is_padding, mut hint) = (spare.offset + spare.size <= self.size, 0);
        each!(later, field in self.fields => if let Match::One(at) = self.member_of(later, hint) {
            if later > index {
                is_padding = field.offset <= self.members[at].offset;
                break;
            }
            hint = at + self.span(later, at);
        });
        let (name, ty) = (Text(spare.field), Text(spare.ty));
        match is_padding {
            true => message.help("replace it with padding, as in `_{}: {}`", &[name, ty]),
            false => message.help("remove `{}`", &[name]),
        }
    }

    const fn explain_offset(&self, message: &mut Message, index: usize, at: usize) {
        let (field, member) = (&self.fields[index], &self.members[at]);
        let place = self.place.member(field, member);
        if let Some(twin) = self.field_of(at, Some(index)) {
            let args = [
                Path(&place.rust),
                Text(self.fields[twin].field),
                Path(&place.shader),
                place.source,
            ];
            message.write("`{}` and `{}` both stand for `{}` in {}", &args);
            return self.advise_on_spare(message, index);
        }
        place.contrast(
            message,
            "is at byte {}",
            &[Number(self.place.offset + field.offset)],
        );
        message.write("is at byte {}", &[Number(place.offset)]);

        each!(earlier, other in self.members.split_at(at).0 => {
            if other.offset >= field.offset
                && let Some(later) = self.field_of(earlier, None)
                && later > index
            {
                return message.help("put the fields in the shader's order, in which `{}` comes before it", &[Text(self.fields[later].field)]);
            }
        });
        if field.offset < member.offset {
            let missing = Number(member.offset - field.offset);
            return message.help("add {} bytes of padding before it", &[missing]);
        }
        let excess = Number(field.offset - member.offset);
        let [.., previous] = self.fields.split_at(index).0 else {
            return;
        };
        let end = previous.offset + previous.size;
        if previous.may_be_padding && end > member.offset {
            message.help("remove {} bytes of padding before it", &[excess]);
        } else if end <= member.offset && matches!(member.layout.innermost(), TypeLayout::Struct(_))
        {
            let advice = "its type's alignment moves it by {} bytes: use arrays for that struct's most aligned fields";
            message.help(advice, &[excess]);
        } else if end <= member.offset {
            message.help(
                "its type's alignment moves it by {} bytes: use `{}`",
                &[excess, Rust(member.layout)],
            );
        } else if matches!(previous.layout, TypeLayout::Vector(_, 3)) {
            let advice = "`{}` is a `{}`, {} bytes long: use `Vec3` or `{}`";
            let args = [
                Text(previous.field),
                Text(previous.ty),
                Number(previous.size),
                Rust(previous.layout),
            ];
            message.help(advice, &args);
        } else {
            let advice =
                "it lies in the tail padding of `{}`: give that a type of at most {} bytes";
            message.help(
                advice,
                &[
                    Text(previous.field),
                    Number(member.offset.saturating_sub(previous.offset)),
                ],
            );
        }
    }
}

/// A header's struct has no field for the array after it.
const fn needs_field(member: &Member) -> bool {
    !member.may_be_padding && !matches!(member.layout, TypeLayout::Tail(..))
}
