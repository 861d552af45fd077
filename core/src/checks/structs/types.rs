//! Compares two types that start at the same offset.

use super::{MemberPath, Report, Reported, members, nameless};
use crate::types::const_fn::Arg::{Number, Rust, Text};
use crate::types::const_fn::{Message, same_text};
use crate::types::layout::{MatrixLayout, TypeLayout};
use spirv_inlay_reflect::Scalar;

pub(super) const fn compare(
    report: &mut Report,
    mut ours: TypeLayout,
    mut theirs: TypeLayout,
    place: &MemberPath<'_>,
) -> Result<(), Reported> {
    if let (TypeLayout::Struct(ours), TypeLayout::Struct(theirs)) = (ours, theirs) {
        return members::compare(report, ours, theirs, place);
    }
    let (whole, mut is_inner) = (theirs, false);
    loop {
        let message = &mut report.message;
        if let TypeLayout::Struct(lost) = theirs
            && !matches!(ours, TypeLayout::Struct(_))
            && nameless::is_nameless(lost)
        {
            if let Some(count) = nameless::members_for(ours, lost.members)
                && count == lost.members.len()
                && lost.members[0].offset == 0
            {
                return Ok(());
            } else if let Some(inner) = nameless::wrapped(lost) {
                return compare(report, ours, inner, place);
            }
        }
        if !matches!(theirs, TypeLayout::Struct(_)) {
            ours = ours.unwrapped();
        }
        (ours, theirs) = match (ours, theirs) {
            (TypeLayout::Foreign(foreign), _) => {
                explain_kind(message, ours, theirs, place);
                if matches!(whole, TypeLayout::Scalar(Scalar::U32)) && same_text(foreign.0, "bool")
                {
                    message.help(foreign.1, &[]);
                    return Err(Reported);
                }
                return suggest(message, whole);
            }
            (TypeLayout::Matrix(ours), TypeLayout::Matrix(theirs)) => {
                return compare_matrices(message, ours, theirs, place, whole);
            }
            (TypeLayout::Matrix(_), _) => break,
            (_, TypeLayout::Matrix(theirs)) => {
                return compare_stored(message, ours, theirs, place, whole);
            }
            (TypeLayout::Tail(ours, our_stride), TypeLayout::Tail(theirs, stride)) => (
                TypeLayout::Array(ours, 0, our_stride),
                TypeLayout::Array(theirs, 0, stride),
            ),
            (TypeLayout::Array(_, len, _), TypeLayout::Tail(element, stride))
                if place.is_partial =>
            {
                (ours, TypeLayout::Array(element, len, stride))
            }
            (TypeLayout::Array(element, len, stride), TypeLayout::Array(_, part, _))
                if place.is_partial && part < len =>
            {
                (TypeLayout::Array(element, part, stride), theirs)
            }
            (_, TypeLayout::Tail(..)) => {
                place.contrast(message, "is a field", &[]);
                message.write("has no fixed length", &[]);
                message.help(
                    "leave it out: the struct is the header, and `with_elements` adds the array",
                    &[],
                );
                return Err(Reported);
            }
            _ if can_store(ours, theirs) => return Ok(()),
            _ => match (ours.sequence(), theirs.sequence()) {
                (Some(a), Some(b)) if a.len != b.len && is_inner => break,
                (Some(a), Some(b)) if a.len != b.len => {
                    place.contrast(message, "has {} elements", &[Number(a.len)]);
                    message.write("has {}", &[Number(b.len)]);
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
                        .write("has a stride of {}", &[Number(b.stride)]);
                    if let (TypeLayout::Struct(element), TypeLayout::Struct(_)) =
                        (a.element, b.element)
                    {
                        report.message.help(
                            "make `{}` {} bytes long",
                            &[Text(element.name), Number(b.stride)],
                        );
                        return Err(Reported);
                    }
                    return suggest(&mut report.message, whole);
                }
                (Some(a), Some(b)) => match (a.element, b.element) {
                    (TypeLayout::Struct(ours), TypeLayout::Struct(theirs)) => {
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
    ours: TypeLayout,
    theirs: TypeLayout,
    place: &MemberPath<'_>,
    whole: TypeLayout,
) -> Result<(), Reported> {
    if matches!(
        theirs.innermost(),
        TypeLayout::Struct(_) | TypeLayout::Matrix(_)
    ) {
        return compare(report, ours, theirs, &place.first_element());
    }
    match compare(report, ours, theirs, place) {
        Err(_) => {
            // That message describes the element as if it were the whole member.
            report.message.clear();
            explain_kind(&mut report.message, ours, theirs, place);
            suggest(&mut report.message, whole)
        }
        result => result,
    }
}

const fn explain_kind(
    message: &mut Message,
    ours: TypeLayout,
    theirs: TypeLayout,
    place: &MemberPath<'_>,
) {
    place.contrast(message, "holds `{}`", &[Rust(ours)]);
    message.write("holds `{}`", &[Rust(theirs)]);
}

/// Whether the number `ours` is the right way to store the number `theirs`.
const fn can_store(ours: TypeLayout, theirs: TypeLayout) -> bool {
    match (ours, theirs) {
        (
            TypeLayout::Scalar(Scalar::U64) | TypeLayout::Address(_),
            TypeLayout::Scalar(Scalar::U64) | TypeLayout::Address(_),
        )
        | (TypeLayout::Scalar(Scalar::U16), TypeLayout::Scalar(Scalar::BFloat16))
        | (
            TypeLayout::Scalar(Scalar::U8),
            TypeLayout::Scalar(Scalar::Float8E4M3 | Scalar::Float8E5M2),
        ) => true,
        (TypeLayout::Scalar(ours), TypeLayout::Scalar(theirs)) => ours as u8 == theirs as u8,
        _ => false,
    }
}

const fn compare_matrices(
    message: &mut Message,
    ours: MatrixLayout,
    theirs: MatrixLayout,
    place: &MemberPath<'_>,
    whole: TypeLayout,
) -> Result<(), Reported> {
    let (our_scalar, scalar) = (
        TypeLayout::Scalar(ours.scalar),
        TypeLayout::Scalar(theirs.scalar),
    );
    if !can_store(our_scalar, scalar) {
        explain_kind(message, our_scalar, scalar, place);
    } else if ours.rows != theirs.rows || ours.cols != theirs.cols {
        place.contrast(
            message,
            "has {} rows and {} columns",
            &[Number(ours.rows), Number(ours.cols)],
        );
        message.write("has {} and {}", &[Number(theirs.rows), Number(theirs.cols)]);
    } else if ours.row_major != theirs.row_major {
        place.contrast(message, "is {}", &[Text(ours.order())]);
        message.write("is {}", &[Text(theirs.order())]);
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
    ours: TypeLayout,
    theirs: MatrixLayout,
    place: &MemberPath<'_>,
    whole: TypeLayout,
) -> Result<(), Reported> {
    let (count, len) = theirs.vectors();
    if let Some(vectors) = ours.sequence()
        && let Some(scalars) = vectors.element.unwrapped().sequence()
        && can_store(
            scalars.element.unwrapped(),
            TypeLayout::Scalar(theirs.scalar),
        )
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
        let vector = Rust(TypeLayout::Vector(theirs.scalar, len));
        message.write(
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
    place: &MemberPath<'_>,
) {
    place.contrast(
        message,
        "has its {} {} bytes apart",
        &[Text(vector_name(theirs)), Number(ours)],
    );
    message.write("has them {} apart", &[Number(theirs.stride)]);
}

const fn vector_name(matrix: MatrixLayout) -> &'static str {
    if matrix.row_major { "rows" } else { "columns" }
}

const fn suggest(message: &mut Message, wanted: TypeLayout) -> Result<(), Reported> {
    message.help("use `{}`", &[Rust(wanted)]);
    let glam = match wanted {
        TypeLayout::Matrix(MatrixLayout {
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
        message.write(", or glam's `{}`", &[Text(glam)]);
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
