//! Structs that a compiler made where the source has a matrix, a vector or an array.

use super::model::{Struct, StructId};
use super::shape::{Matrix, Member, Shape, ShapeId, Shapes};

/// The type that the struct `name` wraps, if it is only a wrapper. `members` are by offset.
pub(super) fn unwrap(name: &str, members: &[Member], shapes: &Shapes) -> Option<Shape> {
    match members {
        [only] if only.offset == 0 && name.starts_with("_Array_") => {
            Some(shapes[only.shape].clone())
        }
        [only] if only.offset == 0 && name.starts_with("_MatrixStorage_") => {
            let Shape::Array {
                element,
                len: count,
                stride,
            } = shapes[only.shape]
            else {
                return None;
            };
            matrix(&shapes[element], count, stride, !name.contains("_ColMajor"))
        }
        [first, ..] if first.offset == 0 && name.starts_with("std140_mat") => {
            columns(members, shapes)
        }
        [first, ..] if first.offset == 0 && name.starts_with("glam::") => {
            match first.name.as_deref()? {
                "x_axis" => columns(members, shapes),
                "x" => components(members, shapes),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Joins the `m_col0`, `m_col1`, … that naga makes of a matrix `m` with two rows.
pub(super) fn join_columns(members: Vec<Member>, shapes: &mut Shapes) -> Vec<Member> {
    let (mut joined, mut rest) = (Vec::new(), &members[..]);
    while let [first, ..] = rest {
        let name = first
            .name
            .as_deref()
            .and_then(|name| name.strip_suffix("_col0"));
        let is_column = |(index, member): &(usize, &Member)| {
            name.is_some_and(|name| member.name == Some(format!("{name}_col{index}")))
        };
        let count = rest.iter().enumerate().take_while(is_column).count();
        let (member, count) = match columns(&rest[..count], shapes) {
            Some(matrix) => {
                let (name, shape) = (name.map(str::to_owned), shapes.intern(matrix));
                (
                    Member {
                        name,
                        offset: first.offset,
                        shape,
                    },
                    count,
                )
            }
            None => (first.clone(), 1),
        };
        joined.push(member);
        rest = &rest[count..];
    }
    joined
}

/// Without names, a matrix that became a struct cannot be told from the source's own struct of
/// vectors. So it stays a struct, and is marked to accept a matrix too.
pub(super) fn mark_lost_matrices(structs: &mut [Struct], shapes: &Shapes) {
    let nameless = |id: ShapeId| {
        let shape = shapes.as_struct(id).filter(|shape| shape.name.is_none())?;
        let has_names = shape.members.iter().any(|member| member.name.is_some());
        (!has_names && shape.members.first()?.offset == 0).then_some(&shape.members[..])
    };
    let lost = |id: ShapeId| {
        let members = nameless(id)?;
        let stride = even_stride(members)?;
        let column = match nameless(members[0].shape) {
            Some(numbers) => components(numbers, shapes)?,
            None => shapes[members[0].shape].clone(),
        };
        matrix(&column, members.len() as u32, stride, false)
    };
    let fields = structs.iter().flat_map(|planned| &planned.fields);
    let held: Vec<StructId> = fields.filter_map(|field| field.ty.held_struct()).collect();
    for id in held {
        let planned = &mut structs[id.0];
        if let Some(Shape::Matrix(matrix)) = lost(planned.shape)
            && matrix.scalar.is_float()
            && planned.size == u64::from(matrix.cols) * matrix.stride
        {
            planned.lost_matrix = Some(matrix);
        }
    }
}

fn columns(members: &[Member], shapes: &Shapes) -> Option<Shape> {
    let stride = even_stride(members)?;
    matrix(
        &shapes[members[0].shape],
        members.len() as u32,
        stride,
        false,
    )
}

fn components(members: &[Member], shapes: &Shapes) -> Option<Shape> {
    let Shape::Scalar(scalar) = shapes[members[0].shape] else {
        return None;
    };
    let is_tight = even_stride(members)? == u64::from(scalar.size());
    is_tight.then_some(Shape::Vector(scalar, members.len() as u32))
}

/// The distance between two to four members of one type, if it is always the same.
fn even_stride(members: &[Member]) -> Option<u64> {
    let [first, second, ..] = members else {
        return None;
    };
    let stride = second.offset - first.offset;
    let is_even =
        |pair: &[Member]| pair[1].shape == first.shape && pair[1].offset - pair[0].offset == stride;
    (members.len() <= 4 && members.windows(2).all(is_even)).then_some(stride)
}

fn matrix(vector: &Shape, count: u32, stride: u64, row_major: bool) -> Option<Shape> {
    let Shape::Vector(scalar, len) = *vector else {
        return None;
    };
    let (rows, cols) = if row_major {
        (count, len)
    } else {
        (len, count)
    };
    let matrix = Matrix {
        scalar,
        rows,
        cols,
        stride,
        row_major,
    };
    (count <= 4 && stride.is_multiple_of(scalar.size().into())).then_some(Shape::Matrix(matrix))
}
