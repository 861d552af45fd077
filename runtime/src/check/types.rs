//! One type against another, at the same offset.

use super::{Place, Report, Reported, members};
use crate::layout::{Layout, MatrixLayout};
use crate::message::Arg::{Number, Rust, Text};
use crate::message::Message;
use spirv_inlay_reflect::Scalar;

pub(super) const fn compare(
    report: &mut Report,
    mut ours: Layout,
    mut theirs: Layout,
    place: &Place<'_>,
) -> Result<(), Reported> {
    if let (Layout::Struct(ours), Layout::Struct(theirs)) = (ours, theirs) {
        return members::compare(report, ours, theirs, place);
    }
    let (whole, mut is_inner) = (theirs, false);
    loop {
        let message = &mut report.message;
        if !matches!(theirs, Layout::Struct(_)) {
            ours = ours.unwrapped();
        }
        (ours, theirs) = match (ours, theirs) {
            (Layout::Foreign(foreign), _) => {
                explain_kind(message, ours, theirs, place);
                if matches!(theirs, Layout::Scalar(Scalar::U32 | Scalar::U64)) {
                    message.help(foreign.1, &[]);
                    return Err(Reported);
                }
                return suggest(message, whole);
            }
            (Layout::Matrix(ours), Layout::Matrix(theirs)) => {
                return compare_matrices(message, ours, theirs, place, whole);
            }
            (Layout::Matrix(_), _) => break,
            (_, Layout::Matrix(theirs)) => {
                return compare_stored(message, ours, theirs, place, whole);
            }
            (Layout::Tail(ours, our_stride), Layout::Tail(theirs, stride)) => (
                Layout::Array(ours, 0, our_stride),
                Layout::Array(theirs, 0, stride),
            ),
            (_, Layout::Tail(..)) => {
                place.contrast(message, "is a field", &[]);
                message.say("has no fixed length", &[]);
                message.help(
                    "leave it out: the struct is the header, and `with_elements` adds the array",
                    &[],
                );
                return Err(Reported);
            }
            _ if holds(ours, theirs) => return Ok(()),
            _ => match (ours.sequence(), theirs.sequence()) {
                (Some(a), Some(b)) if a.len != b.len && is_inner => break,
                (Some(a), Some(b)) if a.len != b.len => {
                    place.contrast(message, "has {} elements", &[Number(a.len)]);
                    message.say("has {}", &[Number(b.len)]);
                    return suggest(message, whole);
                }
                (Some(a), Some(b)) if a.stride != b.stride => {
                    // A wrong element is the better explanation.
                    attempt!(compare_elements(report, a.element, b.element, place, whole));
                    place.contrast(
                        &mut report.message,
                        "has a stride of {} bytes",
                        &[Number(a.stride)],
                    );
                    report
                        .message
                        .say("has a stride of {}", &[Number(b.stride)]);
                    if let (Layout::Struct(element), Layout::Struct(_)) = (a.element, b.element) {
                        report.message.help(
                            "make `{}` {} bytes long",
                            &[Text(element.name), Number(b.stride)],
                        );
                        return Err(Reported);
                    }
                    return suggest(&mut report.message, whole);
                }
                (Some(a), Some(b)) => match (a.element, b.element) {
                    (Layout::Struct(ours), Layout::Struct(theirs)) => {
                        return members::compare(report, ours, theirs, &place.first_element());
                    }
                    elements => elements,
                },
                _ => break,
            },
        };
        is_inner = true;
    }
    explain_kind(&mut report.message, ours, theirs, place);
    suggest(&mut report.message, whole)
}

const fn compare_elements(
    report: &mut Report,
    ours: Layout,
    theirs: Layout,
    place: &Place<'_>,
    whole: Layout,
) -> Result<(), Reported> {
    if matches!(theirs.innermost(), Layout::Struct(_) | Layout::Matrix(_)) {
        return compare(report, ours, theirs, &place.first_element());
    }
    match compare(report, ours, theirs, place) {
        Err(_) => {
            // That message took the element for the whole member.
            report.message.clear();
            explain_kind(&mut report.message, ours, theirs, place);
            suggest(&mut report.message, whole)
        }
        result => result,
    }
}

const fn explain_kind(message: &mut Message, ours: Layout, theirs: Layout, place: &Place<'_>) {
    place.contrast(message, "holds `{}`", &[Rust(ours)]);
    message.say("holds `{}`", &[Rust(theirs)]);
}

/// Whether the number `ours` is the right way to store the number `theirs`.
const fn holds(ours: Layout, theirs: Layout) -> bool {
    match (ours, theirs) {
        (
            Layout::Scalar(Scalar::U64) | Layout::Address,
            Layout::Scalar(Scalar::U64) | Layout::Address,
        )
        | (Layout::Scalar(Scalar::U16), Layout::Scalar(Scalar::BFloat16))
        | (Layout::Scalar(Scalar::U8), Layout::Scalar(Scalar::Float8E4M3 | Scalar::Float8E5M2)) => {
            true
        }
        (Layout::Scalar(ours), Layout::Scalar(theirs)) => ours as u8 == theirs as u8,
        _ => false,
    }
}

const fn compare_matrices(
    message: &mut Message,
    ours: MatrixLayout,
    theirs: MatrixLayout,
    place: &Place<'_>,
    whole: Layout,
) -> Result<(), Reported> {
    let (our_scalar, scalar) = (Layout::Scalar(ours.scalar), Layout::Scalar(theirs.scalar));
    if !holds(our_scalar, scalar) {
        explain_kind(message, our_scalar, scalar, place);
    } else if ours.rows != theirs.rows || ours.cols != theirs.cols {
        place.contrast(
            message,
            "has {} rows and {} columns",
            &[Number(ours.rows), Number(ours.cols)],
        );
        message.say("has {} and {}", &[Number(theirs.rows), Number(theirs.cols)]);
    } else if ours.row_major != theirs.row_major {
        place.contrast(message, "is {}", &[Text(ours.order())]);
        message.say("is {}", &[Text(theirs.order())]);
    } else if ours.stride != theirs.stride {
        explain_matrix_stride(message, ours.stride, theirs, place);
    } else {
        return Ok(());
    }
    suggest(message, whole)
}

/// A nested array is the matrix as it is stored. Its vectors may spell out their padding.
const fn compare_stored(
    message: &mut Message,
    ours: Layout,
    theirs: MatrixLayout,
    place: &Place<'_>,
    whole: Layout,
) -> Result<(), Reported> {
    let (count, len) = theirs.vectors();
    if let Some(vectors) = ours.sequence()
        && let Some(scalars) = vectors.element.unwrapped().sequence()
        && holds(scalars.element.unwrapped(), Layout::Scalar(theirs.scalar))
        && scalars.stride == theirs.scalar.size() as usize
        && vectors.len == count
        && scalars.len >= len
    {
        if vectors.stride == theirs.stride {
            return Ok(());
        }
        explain_matrix_stride(message, vectors.stride, theirs, place);
    } else {
        place.contrast(message, "holds `{}`", &[Rust(ours)]);
        let vector = Rust(Layout::Vector(theirs.scalar, len));
        message.say(
            "is stored as {} {} of `{}`",
            &[Number(count), Text(vector_name(theirs)), vector],
        );
    }
    suggest(message, whole)
}

const fn explain_matrix_stride(
    message: &mut Message,
    ours: usize,
    theirs: MatrixLayout,
    place: &Place<'_>,
) {
    place.contrast(
        message,
        "has its {} {} bytes apart",
        &[Text(vector_name(theirs)), Number(ours)],
    );
    message.say("has them {} apart", &[Number(theirs.stride)]);
}

const fn vector_name(matrix: MatrixLayout) -> &'static str {
    if matrix.row_major { "rows" } else { "columns" }
}

const fn suggest(message: &mut Message, wanted: Layout) -> Result<(), Reported> {
    message.help("use `{}`", &[Rust(wanted)]);
    let glam = match wanted {
        Layout::Matrix(MatrixLayout {
            scalar: Scalar::F32,
            row_major: false,
            rows,
            cols,
            stride,
        }) => match (rows, cols, stride) {
            (2, 2, 8) => "Mat2",
            (3, 3, 12) => "Mat3",
            (3, 3, 16) => "Mat3A",
            (4, 4, 16) => "Mat4",
            _ => "",
        },
        _ => "",
    };
    if !glam.is_empty() {
        message.say(", or glam's `{}`", &[Text(glam)]);
    }
    Err(Reported)
}

pub(super) const fn advise_on_size(message: &mut Message, actual: usize, wanted: usize) {
    if actual < wanted {
        message.help(
            "add {} bytes of padding at its end",
            &[Number(wanted - actual)],
        );
    } else {
        message.help(
            "remove {} bytes of padding from its end",
            &[Number(actual - wanted)],
        );
    }
}
