//! Which field feeds a vertex input.

use super::VertexBuffer;
use super::fit::{FieldBinding, fit};
use crate::checks::structs::{Match, Report, Reported, find as find_by_name, is_alike};
use crate::interface::{EntryInfo, VariableInfo};
use crate::types::const_fn::Arg::{Number, Rust, Text};
use crate::types::const_fn::Message;
use crate::types::const_fn::same_text;
use crate::types::layout::{Member, TypeLayout};
use spirv_inlay_reflect::Stage;

pub(super) const fn check_all(
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    report: &mut Report,
) -> Result<(), Reported> {
    if !matches!(entry.stage, Stage::Vertex) {
        let args = [entry.label(), Text(entry.stage.name())];
        report.message.write(
            "vertex buffers feed a vertex stage, but the entry point of {} has the {} stage",
            &args,
        );
        return Err(Reported);
    }
    each!(input in entry.inputs => { attempt!(find(input, entry, buffers, report)); });
    Ok(())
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
    let (buffer, index) = attempt!(chosen);
    let field = &buffers[buffer].fields[index];
    report.field = Some(index);
    match fit(field, buffer, input, entry.module.transposed) {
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
    chosen: Result<(usize, usize), Reported>,
    report: &mut Report,
) -> Result<(), Reported> {
    let name = input.short_name();
    if let Ok((buffer, index)) = chosen
        && is_alike(buffers[buffer].fields[index].name, name)
    {
        return Ok(());
    }
    each!(buffer in buffers => each!(index, field in buffer.fields => {
        if let Some(location) = field.location && location != input.location && is_alike(field.name, name) {
            let message = &mut report.message;
            message.clear();
            message.write("`{}::{}` has location {}, but ", &[Text(buffer.name), Text(field.field), Number(location as usize)]);
            describe(message, input, entry);
            message.help("remove its `location`, or rename it if it means another input", &[]);
            report.field = Some(index);
            return Err(Reported);
        }
    }));
    Ok(())
}

/// The buffer and the field: the one with the input's location, else the one with its name.
const fn choose(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    message: &mut Message,
) -> Result<(usize, usize), Reported> {
    let (mut shares_location, mut shares_name) = (false, false);
    each!(other in entry.inputs => if other.location == input.location {
        shares_location |= other.component != 0;
    } else {
        shares_name |= same_text(other.short_name(), input.short_name());
    });

    each!(by_name in &[false, true] => {
        let mut chosen: Option<(usize, usize)> = None;
        each!(at, buffer in buffers => {
            let found = match *by_name {
                false => at_location(input.location, buffer.fields),
                true if shares_location || shares_name => Match::None,
                true => by_own_name(input, buffer.fields),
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
        if let Some(chosen) = chosen {
            return Ok(chosen);
        }
    });

    describe(message, input, entry);
    message.write(", but no field feeds it", &[]);
    let location = Number(input.location as usize);
    if shares_location {
        message.help("the inputs at one location are one attribute: give one field `#[inlay(location = {})]`", &[location]);
    } else if input.name.is_empty() || shares_name {
        message.help("give a field `#[inlay(location = {})]`", &[location]);
    } else {
        let (name, ty) = (Text(input.short_name()), Rust(wanted(input, entry)));
        match input.array_len {
            0 => message.help("add a field `{}: {}`", &[name, ty]),
            len => message.help(
                "add a field `{}: [{}; {}]`",
                &[name, ty, Number(len as usize)],
            ),
        }
        message.write(", or give one `#[inlay(location = {})]`", &[location]);
    }
    Err(Reported)
}

const fn at_location(location: u32, fields: &[Member]) -> Match {
    let mut found = Match::None;
    each!(index, field in fields => if matches!(field.location, Some(own) if own == location) {
        found = found.and(index);
    });
    found
}

/// A field with an explicit location is not matched by name.
const fn by_own_name(input: &VariableInfo, fields: &[Member]) -> Match {
    match find_by_name(input.short_name(), fields) {
        Match::One(index) if fields[index].location.is_some() => Match::None,
        found => found,
    }
}

const fn wanted(input: &VariableInfo, entry: &EntryInfo) -> TypeLayout {
    let (scalar, len) = (input.scalar, input.components as usize);
    match (input.columns, len) {
        (1, 1) => TypeLayout::Scalar(scalar),
        (1, _) => TypeLayout::Vector(scalar, len),
        (rows, _) if entry.module.transposed => {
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
    message.write("the input `{}` in {} is {} at location {}", &args);
}
