//! Two stages' views of the same bytes. Either may leave bytes out, and name them as it likes.

use super::stages::stage_label;
use super::{ErrorKind, moved};
use crate::checks::structs::Targets;
use crate::interface::EntryInfo;
use crate::types::const_fn::Arg::{self, Integer, Number, Text};
use crate::types::const_fn::{Message, Path};
use crate::types::layout::{MatrixLayout, Member, Pointee, Sequence, StructLayout, TypeLayout};
use spirv_inlay_reflect::Scalar;

/// Stands for the length of a runtime array: past any offset that a block can have.
const ENDLESS: u64 = 1 << 40;

/// A part of one stage's block.
#[derive(Clone, Copy)]
struct Part<'a> {
    layout: TypeLayout,
    start: u64,
    path: Path<'a>,
    /// Of the innermost member.
    ty: &'a str,
    source: Arg<'a>,
}

type Agreed = Result<(), ErrorKind>;

pub(super) const fn compare(
    a: TypeLayout,
    first: &EntryInfo,
    b: TypeLayout,
    second: &EntryInfo,
    message: &mut Message,
) -> Agreed {
    let sources = [stage_label(first, second), stage_label(second, first)];
    attempt!(agree(
        &Part::block(a, sources[0]),
        &Part::block(b, sources[1]),
        message
    ));
    match Targets::may_differ(a, b) {
        true => compare_targets(Targets::new(a, b), sources, message),
        false => Ok(()),
    }
}

const fn compare_targets(
    mut targets: Targets,
    sources: [Arg<'_>; 2],
    message: &mut Message,
) -> Agreed {
    while let Some(sides) = targets.next() {
        if agree_as_targets(sides, sources, &mut Message::new()).is_err() {
            message.write("`", &[]);
            targets.write_path(1, message);
            message.write("` points to two types: ", &[]);
            return agree_as_targets(sides, sources, message);
        }
    }
    if targets.is_whole(message) {
        Ok(())
    } else {
        Err(ErrorKind::BlockLayout)
    }
}

const fn agree_as_targets(
    [a, b]: [Pointee; 2],
    sources: [Arg<'_>; 2],
    message: &mut Message,
) -> Agreed {
    let (first, second) = (Part::target(a, sources[0]), Part::target(b, sources[1]));
    attempt!(agree(&first, &second, message));
    if a.is_stepped && b.is_stepped && a.size != b.size {
        return disagree(
            &first,
            &second,
            "has a stride of {}",
            &[Number(a.size)],
            &[Number(b.size)],
            message,
        );
    }
    Ok(())
}

impl<'a> Part<'a> {
    const fn block(layout: TypeLayout, source: Arg<'a>) -> Self {
        Self {
            layout,
            start: 0,
            path: Path::root(""),
            ty: "",
            source,
        }
    }

    const fn target(target: Pointee, source: Arg<'a>) -> Self {
        let name = match target.layout {
            TypeLayout::Struct(layout) => layout.name,
            _ => "value",
        };
        Self {
            path: Path::root(name),
            ty: "the target",
            ..Self::block(target.layout, source)
        }
    }

    const fn member(&'a self, member: &'a Member) -> Self {
        let start = self.start + member.offset as u64;
        Self {
            layout: member.layout,
            start,
            path: self.path.member(member.display_name()),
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
            (TypeLayout::Tail(element, stride), _) => Some((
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

    /// An upper bound for the end of its data: a struct's tail padding may be included.
    const fn end(&self) -> u64 {
        match self.layout {
            layout if layout.tail_stride().is_some() => ENDLESS,
            TypeLayout::Struct(layout) => self.start + layout.size as u64,
            layout => self.start + layout.extent() as u64,
        }
    }

    const fn is_array(&self) -> bool {
        matches!(self.layout, TypeLayout::Array(..) | TypeLayout::Tail(..))
    }

    /// Whether this struct is compared with `other` member by member, and not as one of its
    /// elements. Only that way do the arrays inside it show their strides.
    const fn is_opened_for(&self, other: &Self) -> bool {
        match other.sequence() {
            Some((parts, _)) if other.is_array() => {
                self.start < other.start
                    || self.end() == ENDLESS
                    || self.layout.extent() > parts.stride
            }
            _ => true,
        }
    }

    const fn describe(&self, message: &mut Message, what: &str, args: &[Arg<'_>]) {
        message.write(
            "`{}` ({}) in {} ",
            &[Arg::Path(&self.path), Text(self.ty), self.source],
        );
        message.write(what, args);
    }
}

const fn agree(a: &Part<'_>, b: &Part<'_>, message: &mut Message) -> Agreed {
    if let (TypeLayout::Struct(first), TypeLayout::Struct(second), true) =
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
        (TypeLayout::Struct(layout), _) if a.is_opened_for(b) => {
            each!(member in layout.members => attempt!(agree(&a.member(member), b, message)));
            return Ok(());
        }
        (_, TypeLayout::Struct(layout)) if b.is_opened_for(a) => {
            each!(member in layout.members => attempt!(agree(a, &b.member(member), message)));
            return Ok(());
        }
        (TypeLayout::Matrix(first), TypeLayout::Matrix(second)) => {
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
            if a.is_array() || (!b.is_array() && !matches!(b.layout, TypeLayout::Matrix(_))) =>
        {
            agree_by_element(a, parts, b, false, false, message)
        }
        (_, Some(parts)) => agree_by_element(b, parts, a, false, true, message),
        _ if a.start == b.start && scalar(a.layout) as u8 == scalar(b.layout) as u8 => Ok(()),
        _ => {
            let ours = [Text(scalar(a.layout).name()), Integer(a.start as i128)];
            let theirs = [Text(scalar(b.layout).name()), Integer(b.start as i128)];
            disagree(a, b, "holds `{}` at byte {}", &ours, &theirs, message)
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
    if let Some((ours, theirs)) = moved::find(first.members, second.members) {
        let (a, b) = (a.member(ours), b.member(theirs));
        let (ours, theirs) = ([Integer(a.start as i128)], [Integer(b.start as i128)]);
        return disagree(&a, &b, "is at byte {}", &ours, &theirs, message);
    }
    // Both lists are by offset, so each member meets only its neighbours.
    let (mut rest, mut last_structs) = (second.members, (0, 0));
    each!(ours in first.members => {
        let ours = a.member(ours);
        let (end, mut near) = (ours.end(), rest);
        while let [theirs, later @ ..] = near && b.start + (theirs.offset as u64) < end {
            let theirs = b.member(theirs);
            near = later;
            if theirs.end() <= ours.start {
                // This member ends before ours starts, and so do all earlier ones: skip them.
                rest = later;
                continue;
            }
            // Skip a repeated pair, or structs that each hold the previous one twice take exponential time.
            if let (TypeLayout::Struct(x), TypeLayout::Struct(y), true) = (ours.layout, theirs.layout, ours.start == theirs.start) {
                if x.fingerprint == last_structs.0 && y.fingerprint == last_structs.1 {
                    continue;
                }
                last_structs = (x.fingerprint, y.fingerprint);
            }
            attempt!(agree(&ours, &theirs, message));
        }
    });
    Ok(())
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
    let reach = match repeats {
        true => whole.start + (first + if whole.start == other.start { 1 } else { 2 }) * stride,
        false => other.end(),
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

const fn scalar(layout: TypeLayout) -> Scalar {
    if let TypeLayout::Scalar(scalar) = layout {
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
    message.write(", but ", &[]);
    b.describe(message, what, theirs);
    message.help("declare the block once, in a file that both include", &[]);
    Err(ErrorKind::BlockLayout)
}
