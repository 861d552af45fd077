//! Two stages' views of the same bytes. Either may leave bytes out, and name them as it likes.

use super::LinkErrorKind;
use crate::control::same_text;
use crate::interface::EntryInfo;
use crate::layout::{Layout, MatrixLayout, Member, Sequence, StructLayout};
use crate::message::Arg::{self, Integer, Number, Text};
use crate::message::{Message, Path};
use spirv_inlay_reflect::Scalar;

/// Stands for the length of a runtime array: past any offset that a block can have.
const ENDLESS: u64 = 1 << 40;

/// A part of one stage's block.
#[derive(Clone, Copy)]
struct Part<'a> {
    layout: Layout,
    start: u64,
    path: Path<'a>,
    /// Of the innermost member.
    ty: &'a str,
    source: &'a str,
}

type Agreed = Result<(), LinkErrorKind>;

pub(super) const fn compare(
    a: Layout,
    first: &EntryInfo,
    b: Layout,
    second: &EntryInfo,
    message: &mut Message,
) -> Agreed {
    agree(&Part::block(a, first), &Part::block(b, second), message)
}

impl<'a> Part<'a> {
    const fn block(layout: Layout, entry: &'a EntryInfo) -> Self {
        Self {
            layout,
            start: 0,
            path: Path::root(""),
            ty: "",
            source: entry.module.source,
        }
    }

    const fn member(&'a self, member: &'a Member) -> Self {
        let name = if member.name.is_empty() {
            member.field
        } else {
            member.name
        };
        let start = self.start + member.offset as u64;
        Self {
            layout: member.layout,
            start,
            path: self.path.member(name),
            ty: member.ty,
            source: self.source,
        }
    }

    const fn element(&self, parts: Sequence, index: u64) -> Self {
        Self {
            layout: parts.element,
            start: self.start + index * parts.stride as u64,
            ..*self
        }
    }

    /// Its elements, and how many.
    const fn sequence(&self) -> Option<(Sequence, u64)> {
        match (self.layout, self.layout.sequence()) {
            (Layout::Tail(element, stride), _) => Some((
                Sequence {
                    element: *element,
                    len: 0,
                    stride,
                },
                ENDLESS,
            )),
            (_, Some(parts)) => Some((parts, parts.len as u64)),
            _ => None,
        }
    }

    /// Not before the end of its data; a struct's padding may count.
    const fn end(&self) -> u64 {
        match self.layout {
            layout if layout.tail_stride().is_some() => ENDLESS,
            Layout::Struct(layout) => self.start + layout.size as u64,
            layout => self.start + layout.extent() as u64,
        }
    }

    const fn is_array(&self) -> bool {
        matches!(self.layout, Layout::Array(..) | Layout::Tail(..))
    }

    const fn describe(&self, message: &mut Message, what: &str, args: &[Arg<'_>]) {
        message.say(
            "`{}` ({}) in {} ",
            &[Arg::Path(&self.path), Text(self.ty), Text(self.source)],
        );
        message.say(what, args);
    }
}

const fn agree(a: &Part<'_>, b: &Part<'_>, message: &mut Message) -> Agreed {
    if let (Layout::Struct(first), Layout::Struct(second), true) =
        (a.layout, b.layout, a.start == b.start)
    {
        if first.fingerprint == second.fingerprint {
            return Ok(());
        }
        return agree_as_structs(a, first, b, second, message);
    }
    if a.end() <= b.start || b.end() <= a.start {
        return Ok(());
    }
    match (a.layout, b.layout) {
        (Layout::Struct(layout), _) if !b.is_array() || a.start < b.start => {
            each!(member in layout.members => attempt!(agree(&a.member(member), b, message)));
            return Ok(());
        }
        (_, Layout::Struct(layout)) if !a.is_array() || b.start < a.start => {
            each!(member in layout.members => attempt!(agree(a, &b.member(member), message)));
            return Ok(());
        }
        (Layout::Matrix(first), Layout::Matrix(second)) => {
            attempt!(agree_as_matrices(a, first, b, second, message))
        }
        _ => {}
    }
    match (a.sequence(), b.sequence()) {
        (Some((first, _)), Some((second, _)))
            if a.is_array() && b.is_array() && first.stride != second.stride =>
        {
            let (what, x, y) = (
                "has a stride of {}",
                Number(first.stride),
                Number(second.stride),
            );
            disagree(a, b, what, &[x], &[y], message)
        }
        (Some(first), Some(_)) if a.is_array() && b.is_array() => {
            agree_by_element(a, first, b, true, false, message)
        }
        (Some(parts), _)
            if a.is_array() || (!b.is_array() && !matches!(b.layout, Layout::Matrix(_))) =>
        {
            agree_by_element(a, parts, b, false, false, message)
        }
        (_, Some(parts)) => agree_by_element(b, parts, a, false, true, message),
        _ if a.start == b.start && scalar(a.layout) as u8 == scalar(b.layout) as u8 => Ok(()),
        _ => {
            let ours = [Text(scalar(a.layout).name()), Integer(a.start as i128)];
            let theirs = [Text(scalar(b.layout).name()), Integer(b.start as i128)];
            disagree(a, b, "has a {} at byte {}", &ours, &theirs, message)
        }
    }
}

const fn agree_as_structs(
    a: &Part<'_>,
    first: &StructLayout,
    b: &Part<'_>,
    second: &StructLayout,
    message: &mut Message,
) -> Agreed {
    // Where both list the same member, as they mostly do, its name needs no search.
    each!(index, ours in first.members => {
        let is_in_place = index < second.members.len() && is_twin(ours, &second.members[index]);
        if !ours.name.is_empty() && !is_in_place && !has_twin(ours, second) {
            each!(theirs in second.members => if same_text(ours.name, theirs.name) {
                let (a, b) = (a.member(ours), b.member(theirs));
                return disagree(&a, &b, "is at byte {}", &[Integer(a.start as i128)], &[Integer(b.start as i128)], message);
            });
        }
    });
    // Both lists are by offset, so each member meets only its neighbours.
    let mut rest = second.members;
    each!(ours in first.members => {
        let ours = a.member(ours);
        while let [theirs, later @ ..] = rest && b.member(theirs).end() <= ours.start {
            rest = later;
        }
        let mut near = rest;
        while let [theirs, later @ ..] = near && b.start + (theirs.offset as u64) < ours.end() {
            attempt!(agree(&ours, &b.member(theirs), message));
            near = later;
        }
    });
    Ok(())
}

const fn is_twin(a: &Member, b: &Member) -> bool {
    a.offset == b.offset && same_text(a.name, b.name)
}

const fn has_twin(member: &Member, layout: &StructLayout) -> bool {
    each!(other in layout.members => if is_twin(member, other) { return true; });
    false
}

const fn agree_as_matrices(
    a: &Part<'_>,
    first: MatrixLayout,
    b: &Part<'_>,
    second: MatrixLayout,
    message: &mut Message,
) -> Agreed {
    if first.row_major != second.row_major {
        disagree(
            a,
            b,
            "is {}",
            &[Text(first.order())],
            &[Text(second.order())],
            message,
        )
    } else if first.stride != second.stride {
        disagree(
            a,
            b,
            "has a matrix stride of {}",
            &[Number(first.stride)],
            &[Number(second.stride)],
            message,
        )
    } else if a.start != b.start {
        disagree(
            a,
            b,
            "starts at byte {}",
            &[Integer(a.start as i128)],
            &[Integer(b.start as i128)],
            message,
        )
    } else {
        Ok(())
    }
}

/// Compares with `other` each element of `whole` that reaches into it. Against an array of the
/// same stride the pattern `repeats`, so two elements show all of it.
const fn agree_by_element(
    whole: &Part<'_>,
    (parts, len): (Sequence, u64),
    other: &Part<'_>,
    repeats: bool,
    is_second: bool,
    message: &mut Message,
) -> Agreed {
    let stride = if parts.stride == 0 {
        1
    } else {
        parts.stride as u64
    };
    let first = other.start.saturating_sub(whole.start) / stride;
    // Past the other's fixed part, a header has only its own repeating array left.
    let reach = match other.layout {
        _ if repeats => {
            whole.start + (first + if whole.start == other.start { 1 } else { 2 }) * stride
        }
        Layout::Struct(layout) if other.end() == ENDLESS => {
            other.start + layout.size as u64 + 2 * stride
        }
        _ => other.end(),
    };
    let mut index = first;
    while index < len && whole.start + index * stride < reach {
        let element = whole.element(parts, index);
        let other = match other.sequence() {
            Some((parts, _)) if repeats && whole.start == other.start => other.element(parts, 0),
            _ => *other,
        };
        attempt!(if is_second {
            agree(&other, &element, message)
        } else {
            agree(&element, &other, message)
        });
        index += 1;
    }
    Ok(())
}

const fn scalar(layout: Layout) -> Scalar {
    if let Layout::Scalar(scalar) = layout {
        scalar
    } else {
        Scalar::U64
    }
}

const fn disagree(
    a: &Part<'_>,
    b: &Part<'_>,
    what: &str,
    ours: &[Arg<'_>],
    theirs: &[Arg<'_>],
    message: &mut Message,
) -> Agreed {
    a.describe(message, what, ours);
    message.say(", but ", &[]);
    b.describe(message, what, theirs);
    message.help("declare the block once, in a file that both include", &[]);
    Err(LinkErrorKind::BlockLayout)
}
