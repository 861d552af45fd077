//! Which field feeds a vertex input.

use super::VertexBuffer;
use super::fit::{FieldBinding, fit};
use super::position;
use crate::checks::structs::{Match, Report, Reported, find as find_by_name, is_alike};
use crate::interface::{EntryInfo, VariableInfo};
use crate::types::const_fn::Arg::{self, Number, Rust, Text};
use crate::types::const_fn::Message;
use crate::types::const_fn::{after_last, is_suffix, same_text};
use crate::types::layout::{Member, TypeLayout};

/// The field that is meant for an input.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub buffer: usize,
    pub index: usize,
    /// The input is only this element of the field.
    pub part: Option<usize>,
}

/// The ways to find an input's field, in the order in which they are tried.
#[derive(Clone, Copy)]
enum Rule {
    Location,
    Name,
    /// Compilers of HLSL and Slang may make the inputs `bones[0]` and `bones[1]` of an array.
    ArrayName,
}

pub(super) const fn find(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    report: &mut Report,
) -> Result<FieldBinding, Reported> {
    report.field = None;
    let chosen = choose(input, entry, buffers, &mut report.message);
    attempt!(check_stale_locations(input, entry, buffers, chosen, report));
    let Choice {
        buffer,
        index,
        part,
    } = attempt!(chosen);
    let field = &buffers[buffer].fields[index];
    report.field = Some(index);
    match fit(field, buffer, part, input, entry.module.transposed) {
        Ok(feed) => Ok(feed),
        Err(advice) => {
            let message = &mut report.message;
            let normalized = if field.normalized {
                "a normalized "
            } else {
                ""
            };
            let args = [
                Text(buffers[buffer].name),
                Text(field.field),
                Text(normalized),
                Text(field.ty),
            ];
            message.write("`{}::{}` is {}`{}`, but ", &args);
            describe(message, input, entry);
            message.help(advice, &[]);
            Err(Reported)
        }
    }
}

/// Refuses a field whose `location` no longer leads to the input of its name.
const fn check_stale_locations(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    chosen: Result<Choice, Reported>,
    report: &mut Report,
) -> Result<(), Reported> {
    let name = input.short_name();
    if let Ok(Choice { buffer, index, .. }) = chosen
        && is_alike(buffers[buffer].fields[index].name, name)
    {
        return Ok(());
    }
    each!(buffer in buffers => each!(index, field in buffer.fields => {
        if let Some(location) = field.location && location != input.location && is_alike(field.name, name) && !has_input(entry, location, name) {
            let message = &mut report.message;
            message.clear();
            message.write("`{}::{}` has location {}, but ", &[Text(buffer.name), Text(field.field), Number(location as usize)]);
            describe(message, input, entry);
            message.help("remove `location` from each field that has an input's name, or rename those that mean another input", &[]);
            report.field = Some(index);
            return Err(Reported);
        }
    }));
    Ok(())
}

const fn has_input(entry: &EntryInfo, location: u32, name: &str) -> bool {
    each!(input in entry.inputs => if input.location == location && is_alike(input.short_name(), name) {
        return true;
    });
    false
}

/// The field with the input's location, else the one with its name, else the one in its position.
const fn choose(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    message: &mut Message,
) -> Result<Choice, Reported> {
    let (mut shares_location, mut shares_name) = (false, false);
    each!(other in entry.inputs => if other.location == input.location {
        shares_location |= other.component != 0;
    } else {
        shares_name |= same_text(other.short_name(), input.short_name());
    });
    let element = split_index(input.short_name());
    let by_position = position::choose(input.location, entry.inputs, buffers);

    each!(rule in &[Rule::Location, Rule::Name, Rule::ArrayName] => {
        let mut chosen: Option<(usize, usize)> = None;
        each!(at, buffer in buffers => {
            let found = match (*rule, element) {
                (Rule::Location, _) => at_location(input.location, buffer.fields),
                _ if shares_location || shares_name => Match::None,
                (Rule::Name, _) => by_own_name(input.short_name(), buffer.fields),
                (Rule::ArrayName, Some((name, _))) => by_own_name(name, buffer.fields),
                _ => Match::None,
            };
            let (first, second) = match (chosen, found) {
                (_, Match::None) => continue,
                (None, Match::One(index)) => {
                    chosen = Some((at, index));
                    continue;
                }
                (Some(first), Match::One(index)) => (first, index),
                (_, Match::Several(first, second)) => ((at, first), second),
            };
            let owner = &buffers[first.0];
            let args = [Text(owner.name), Text(owner.fields[first.1].field), Text(buffer.name), Text(buffer.fields[second].field)];
            message.write("both `{}::{}` and `{}::{}` could feed one input: ", &args);
            describe(message, input, entry);
            message.help("give only one of them `#[inlay(location = {})]`", &[Number(input.location as usize)]);
            return Err(Reported);
        });
        if let Some((buffer, index)) = chosen {
            let part = match (*rule, element, by_position) {
                (Rule::ArrayName, Some((_, part)), _) => Some(part),
                (_, _, Some(own)) if own.buffer == buffer && own.index == index => own.part,
                _ => None,
            };
            return Ok(Choice { buffer, index, part });
        }
    });
    if let Some(choice) = by_position {
        return Ok(choice);
    }

    describe(message, input, entry);
    message.write(", but no field feeds it", &[]);
    let location = Number(input.location as usize);
    if shares_location {
        message.help("the inputs at one location are one attribute: give one field `#[inlay(location = {})]`", &[location]);
    } else if input.name.is_empty() {
        message.help("give a field `#[inlay(location = {})]`", &[location]);
    } else if shares_name {
        message.help("inputs that share a name need a field each, with a location, as in `#[inlay(location = {})]`", &[location]);
    } else {
        let (name, len) = match element {
            Some((name, part)) => (name, part + 1),
            None => (input.short_name(), input.declared_shape().0 as usize),
        };
        let (name, ty) = (Text(name), Rust(wanted(input, entry)));
        // After a rename, a new field would compile and leave the data in the old one.
        let spare = spare_field(input, entry, buffers);
        match spare {
            Some(args) => message.help("if it is `{}::{}`, rename that field; otherwise ", &args),
            None => message.help("", &[]),
        }
        match len {
            0 => message.write("add a field `{}: {}`", &[name, ty]),
            len => message.write("add a field `{}: [{}; {}]`", &[name, ty, Number(len)]),
        }
        if spare.is_none() {
            message.write(", or give one `#[inlay(location = {})]`", &[location]);
        }
    }
    Err(Reported)
}

/// The struct and the name of a field that could feed `input`, and is named after no input.
const fn spare_field(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
) -> Option<[Arg<'static>; 2]> {
    each!(at, buffer in buffers => each!(field in buffer.fields => {
        let mut is_taken = field.location.is_some() || field.may_be_padding;
        each!(other in entry.inputs => is_taken |= match split_index(other.short_name()) {
            Some((name, _)) => is_alike(field.name, name),
            None => is_alike(field.name, other.short_name()),
        });
        if !is_taken && fit(field, at, None, input, entry.module.transposed).is_ok() {
            return Some([Text(buffer.name), Text(field.field)]);
        }
    }));
    None
}

const fn at_location(location: u32, fields: &[Member]) -> Match {
    let mut found = Match::None;
    each!(index, field in fields => if matches!(field.location, Some(own) if own == location) {
        found = found.and(index);
    });
    found
}

/// A field with an explicit location is not matched by name.
const fn by_own_name(name: &str, fields: &[Member]) -> Match {
    match find_by_name(name, fields) {
        Match::One(index) if fields[index].location.is_some() => Match::None,
        found => found,
    }
}

/// `bones` and 2 for `bones[2]`.
const fn split_index(name: &str) -> Option<(&str, usize)> {
    let end = after_last(b'[', name);
    if !is_suffix("]", end) || end.len() == name.len() {
        return None;
    }
    match u16::from_str_radix(end.split_at(end.len() - 1).0, 10) {
        Ok(index) => Some((name.split_at(name.len() - end.len() - 1).0, index as usize)),
        Err(_) => None,
    }
}

const fn wanted(input: &VariableInfo, entry: &EntryInfo) -> TypeLayout {
    let (scalar, len) = (input.scalar, input.components as usize);
    match (input.declared_shape().1, len) {
        (1, 1) => TypeLayout::Scalar(scalar),
        (1, _) => TypeLayout::Vector(scalar, len),
        (rows, _) if input.holds_rows(entry.module.transposed) => {
            TypeLayout::row_major(scalar, rows as usize, len, len * scalar.size() as usize)
        }
        (columns, _) => {
            TypeLayout::column_major(scalar, len, columns as usize, len * scalar.size() as usize)
        }
    }
}

const fn describe(message: &mut Message, input: &VariableInfo, entry: &EntryInfo) {
    let args = [
        Text(input.name),
        entry.label(),
        Text(input.ty),
        Number(input.location as usize),
    ];
    match input.name.is_empty() {
        true => message.write("an input in {} is {} at location {}", args.split_at(1).1),
        false => message.write("the input `{}` in {} is {} at location {}", &args),
    }
}
