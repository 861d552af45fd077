//! Whether a field's type can feed a vertex input, and in which format.

use super::{VertexAttribute, VertexFormat};
use crate::interface::{VariableInfo, numeric_type};
use crate::types::layout::{Member, TypeLayout, VertexPacking};
use spirv_inlay_reflect::Scalar;

/// A field that feeds an input.
#[derive(Clone, Copy)]
pub(super) struct FieldBinding {
    field: &'static Member,
    buffer: usize,
    /// Of the input's first vector.
    offset: usize,
    element_stride: usize,
    column_stride: usize,
    format: VertexFormat,
}

impl FieldBinding {
    /// For the input's vector at `index`.
    pub(super) const fn attribute(&self, input: &VariableInfo, index: u32) -> VertexAttribute {
        let (_, vectors) = input.declared_shape();
        let (element, column) = ((index / vectors) as usize, (index % vectors) as usize);
        VertexAttribute {
            name: self.field.field,
            location: input.location + index * input.locations_per_vector(),
            buffer: self.buffer as u32,
            offset: (self.offset + element * self.element_stride + column * self.column_stride)
                as u32,
            format: self.format,
        }
    }
}

/// How `field` feeds `input`, or advice. The input may be only the element `part` of the field.
pub(super) const fn fit(
    field: &'static Member,
    buffer: usize,
    part: Option<usize>,
    input: &VariableInfo,
    transposed: bool,
) -> Result<FieldBinding, &'static str> {
    let (mut layout, mut element_stride, mut column_stride) = (field.layout.unwrapped(), 0, 0);
    let (mut offset, (array_len, vectors)) = (field.offset, input.declared_shape());
    if let Some(part) = part {
        attempt!(check_order(layout, transposed));
        (layout, offset) = match layout.sequence() {
            Some(parts) if part < parts.len => {
                (parts.element.unwrapped(), offset + part * parts.stride)
            }
            _ => return Err("use an array of the same length"),
        };
    }
    if array_len != 0 {
        (layout, element_stride) = match layout.sequence() {
            Some(parts) if parts.len == array_len as usize => {
                (parts.element.unwrapped(), parts.stride)
            }
            _ => return Err("use an array of the same length"),
        };
    }
    if vectors != 1 {
        attempt!(check_order(layout, input.holds_rows(transposed)));
        match layout {
            TypeLayout::Matrix(matrix) if matrix.vectors().1 != input.components as usize => {
                return Err("use a matrix of the same shape");
            }
            TypeLayout::Matrix(_) => {}
            _ if input.needs_order => {
                return Err(
                    "an array would be columns under slangc and rows under glslc: use a column-major matrix",
                );
            }
            _ => {}
        }
        (layout, column_stride) = match layout.sequence() {
            Some(parts) if parts.len == vectors as usize => {
                (parts.element.unwrapped(), parts.stride)
            }
            _ => return Err("use a matrix of the same shape, or an array of its vectors"),
        };
    }
    let format = attempt!(match field.packing {
        Some(_) if field.normalized => Err("remove `normalized`: its `format` says how it is read"),
        Some(packing) => packed_format(layout, packing, input),
        None => plain_format(layout, field.normalized, input),
    });
    Ok(FieldBinding {
        field,
        buffer,
        offset,
        element_stride,
        column_stride,
        format,
    })
}

const fn plain_format(
    layout: TypeLayout,
    normalized: bool,
    input: &VariableInfo,
) -> Result<VertexFormat, &'static str> {
    let (element, len, stride) = match layout.sequence() {
        Some(parts) => (parts.element.unwrapped(), parts.len, parts.stride),
        None => (layout, 1, layout.extent()),
    };
    let scalar = match element {
        TypeLayout::Scalar(scalar) if len <= 4 && stride == scalar.size() as usize => scalar,
        TypeLayout::Foreign(foreign) => return Err(foreign.1),
        _ => return Err("use one to four numbers side by side, as an attribute is"),
    };
    attempt!(check_scalar(scalar, normalized, input.scalar));

    let needed =
        (input.components + input.component / if scalar.size() == 8 { 2 } else { 1 }) as usize;
    let gets_w_of_one =
        len == 3 && needed == 4 && input.declared_shape().1 == 1 && scalar.size() != 8;
    if len < needed && !gets_w_of_one {
        return Err("give the field as many components as the input has");
    }
    if len > 2 && scalar.size() == 8 && input.locations_per_vector() == 1 {
        return Err("use at most two 64-bit components: more would take the next location too");
    }
    Ok(VertexFormat {
        scalar,
        components: len as u32,
        normalized,
        packing: None,
    })
}

const fn packed_format(
    layout: TypeLayout,
    packing: VertexPacking,
    input: &VariableInfo,
) -> Result<VertexFormat, &'static str> {
    let is_word = matches!(
        layout,
        TypeLayout::Scalar(Scalar::U32)
            | TypeLayout::Array(TypeLayout::Scalar(Scalar::U8), 4, 1)
            | TypeLayout::Vector(Scalar::U8, 4)
    );
    let read = packing.read_as();
    if !is_word {
        Err("use a `u32` or a `[u8; 4]` for a packed `format`")
    } else if !same!(read, numeric_type(input.scalar)) || input.scalar.size() == 8 {
        Err("choose a `format` that gives the input's kind of number")
    } else {
        Ok(VertexFormat {
            scalar: Scalar::U32,
            components: 1,
            normalized: false,
            packing: Some(packing),
        })
    }
}

/// An attribute's numbers lie side by side, so no matrix can be transposed on its way.
const fn check_order(layout: TypeLayout, holds_rows: bool) -> Result<(), &'static str> {
    match layout {
        TypeLayout::Matrix(matrix) if holds_rows && !matrix.row_major => {
            Err("each location holds a row: use a `Matrix` that is `RowMajor`")
        }
        TypeLayout::Matrix(matrix) if !holds_rows && matrix.row_major => {
            Err("each location holds a column: use a column-major matrix")
        }
        _ => Ok(()),
    }
}

const fn check_scalar(stored: Scalar, normalized: bool, read: Scalar) -> Result<(), &'static str> {
    let can_normalize = !stored.is_float() && stored.size() <= 2;
    if !read.is_float()
        && (normalized || stored.is_float() || stored.is_signed() != read.is_signed())
    {
        Err(match (read.is_signed(), normalized) {
            (true, false) => "use signed integers",
            (true, true) => "use signed integers, without `normalized`",
            (false, false) => "use unsigned integers",
            (false, true) => "use unsigned integers, without `normalized`",
        })
    } else if normalized && !can_normalize {
        Err(if stored.is_float() {
            "remove `normalized`, which is only for 8- and 16-bit integers"
        } else {
            "use 8- or 16-bit integers: no others can be normalized"
        })
    } else if read.is_float() && !stored.is_float() && !normalized {
        Err(if can_normalize {
            "add `#[inlay(normalized)]` to read it as a fraction, or use `f32`"
        } else {
            "use floats for a float input"
        })
    } else if (stored.size() == 8) != (read.size() == 8) || matches!(stored, Scalar::BFloat16) {
        Err("use numbers of the input's width: no vertex format converts between these")
    } else {
        Ok(())
    }
}
