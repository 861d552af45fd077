//! Which field feeds a vertex input, and whether its type can.

use super::{VertexAttribute, VertexBuffer, VertexFormat};
use crate::check::{Match, Report, Reported, find as find_by_name};
use crate::interface::{EntryInfo, VariableInfo};
use crate::layout::{Layout, Member};
use crate::message::Arg::{Number, Rust, Text};
use crate::message::Message;
use spirv_inlay_reflect::{Scalar, Stage};

/// A field that feeds an input.
#[derive(Clone, Copy)]
pub(super) struct Feed {
    field: &'static Member,
    buffer: usize,
    element_stride: usize,
    column_stride: usize,
    format: VertexFormat,
}

impl Feed {
    /// For the input's vector at `index`.
    pub(super) const fn attribute(&self, input: &VariableInfo, index: u32) -> VertexAttribute {
        let (element, column) = (
            (index / input.columns) as usize,
            (index % input.columns) as usize,
        );
        VertexAttribute {
            name: self.field.field,
            location: input.location + index * input.locations_per_vector(),
            buffer: self.buffer as u32,
            offset: (self.field.offset
                + element * self.element_stride
                + column * self.column_stride) as u32,
            format: self.format,
        }
    }
}

pub(super) const fn check_all(
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    report: &mut Report,
) -> Result<(), Reported> {
    if !matches!(entry.stage, Stage::Vertex) {
        let args = [Text(entry.module.source), Text(entry.stage.name())];
        report.message.say(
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
) -> Result<Feed, Reported> {
    report.field = None;
    let (buffer, index) = attempt!(choose(input, entry, buffers, &mut report.message));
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
            message.say("`{}::{}` is {}`{}`, but ", &args);
            describe(message, input, entry);
            message.help(advice, &[]);
            Err(Reported)
        }
    }
}

/// The buffer and the field: the one with the input's location, else the one with its name.
const fn choose(
    input: &VariableInfo,
    entry: &EntryInfo,
    buffers: &[VertexBuffer],
    message: &mut Message,
) -> Result<(usize, usize), Reported> {
    let mut shares_location = false;
    each!(other in entry.inputs => shares_location |= other.location == input.location && other.component != 0);

    each!(by_name in &[false, true] => {
        let mut chosen: Option<(usize, usize)> = None;
        each!(at, buffer in buffers => {
            let found = match *by_name {
                false => at_location(input.location, buffer.fields),
                true if shares_location => Match::None,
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
            message.say("both `{}::{}` and `{}::{}` could feed one input: ", &args);
            describe(message, input, entry);
            message.help("give only one of them `#[inlay(location = {})]`", &[Number(input.location as usize)]);
            return Err(Reported);
        });
        if let Some(chosen) = chosen {
            return Ok(chosen);
        }
    });

    describe(message, input, entry);
    message.say(", but no field feeds it", &[]);
    let location = Number(input.location as usize);
    if shares_location {
        message.help("the inputs at one location are one attribute: give one field `#[inlay(location = {})]`", &[location]);
    } else {
        let args = [
            Text(last_segment(input.name)),
            Rust(wanted(input)),
            location,
        ];
        message.help(
            "add a field `{}: {}`, or give one `#[inlay(location = {})]`",
            &args,
        );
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

/// A field with a location of its own does not go by its name.
const fn by_own_name(input: &VariableInfo, fields: &[Member]) -> Match {
    match find_by_name(last_segment(input.name), fields) {
        Match::One(index) if fields[index].location.is_some() => Match::None,
        found => found,
    }
}

/// `position` of `input.position`.
const fn last_segment(name: &str) -> &str {
    let mut start = 0;
    each!(at, byte in name.as_bytes() => if *byte == b'.' { start = at + 1; });
    name.split_at(start).1
}

const fn wanted(input: &VariableInfo) -> Layout {
    let (scalar, len) = (input.scalar, input.components as usize);
    match (input.columns, len) {
        (1, 1) => Layout::Scalar(scalar),
        (1, _) => Layout::Vector(scalar, len),
        (columns, _) => {
            Layout::column_major(scalar, len, columns as usize, len * scalar.size() as usize)
        }
    }
}

const fn describe(message: &mut Message, input: &VariableInfo, entry: &EntryInfo) {
    let args = [
        Text(input.name),
        Text(entry.module.source),
        Text(input.ty),
        Number(input.location as usize),
    ];
    message.say("the input `{}` in {} is {} at location {}", &args);
}

/// How `field` feeds `input`, or advice.
const fn fit(
    field: &'static Member,
    buffer: usize,
    input: &VariableInfo,
    transposed: bool,
) -> Result<Feed, &'static str> {
    let (mut layout, mut element_stride, mut column_stride) = (field.layout.unwrapped(), 0, 0);
    if input.array_len != 0 {
        (layout, element_stride) = match layout.sequence() {
            Some(parts) if parts.len == input.array_len as usize => {
                (parts.element.unwrapped(), parts.stride)
            }
            _ => return Err("use an array of the same length"),
        };
    }
    if input.columns != 1 {
        match layout {
            Layout::Matrix(matrix) if transposed && !matrix.row_major => {
                return Err(
                    "in HLSL and Slang each location holds a row: use a `Matrix` that is `RowMajor`",
                );
            }
            Layout::Matrix(matrix) if !transposed && matrix.row_major => {
                return Err("each location holds a column: use a column-major matrix");
            }
            Layout::Matrix(matrix) if matrix.vectors().1 != input.components as usize => {
                return Err("use a matrix of the same shape");
            }
            _ => {}
        }
        (layout, column_stride) = match layout.sequence() {
            Some(parts) if parts.len == input.columns as usize => {
                (parts.element.unwrapped(), parts.stride)
            }
            _ => return Err("use a matrix of the same shape, or an array of its vectors"),
        };
    }
    let (element, len, stride) = match layout.sequence() {
        Some(parts) => (parts.element.unwrapped(), parts.len, parts.stride),
        None => (layout, 1, layout.extent()),
    };
    let scalar = match element {
        Layout::Scalar(scalar) if len <= 4 && stride == scalar.size() as usize => scalar,
        Layout::Foreign(advice) => return Err(advice),
        _ => return Err("an attribute is one to four numbers side by side"),
    };
    attempt!(check_scalar(scalar, field.normalized, input.scalar));

    let needed =
        (input.components + input.component / if scalar.size() == 8 { 2 } else { 1 }) as usize;
    let gets_w_of_one = len == 3 && needed == 4 && input.columns == 1 && scalar.size() != 8;
    if len < needed && !gets_w_of_one {
        return Err("give the field as many components as the input has");
    }
    if len > 2 && scalar.size() == 8 && input.locations_per_vector() == 1 {
        return Err("more than two 64-bit components would take the next location too");
    }
    let format = VertexFormat {
        scalar,
        components: len as u32,
        normalized: field.normalized,
    };
    Ok(Feed {
        field,
        buffer,
        element_stride,
        column_stride,
        format,
    })
}

const fn check_scalar(stored: Scalar, normalized: bool, read: Scalar) -> Result<(), &'static str> {
    let can_normalize = !stored.is_float() && stored.size() <= 2;
    if normalized && !can_normalize {
        Err("only 8- and 16-bit integers can be normalized")
    } else if read.is_float() && !stored.is_float() && !normalized {
        Err(if can_normalize {
            "add `#[inlay(normalized)]` to read it as a fraction, or use `f32`"
        } else {
            "use floats for a float input"
        })
    } else if !read.is_float() && (stored.is_float() || normalized) {
        Err("use plain integers for an integer input")
    } else if !read.is_float() && stored.is_signed() != read.is_signed() {
        Err(if read.is_signed() {
            "use signed integers"
        } else {
            "use unsigned integers"
        })
    } else if (stored.size() == 8) != (read.size() == 8) || matches!(stored, Scalar::BFloat16) {
        Err("no vertex format converts between these widths")
    } else {
        Ok(())
    }
}
