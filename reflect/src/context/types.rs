use alloc::{borrow::Cow, vec::Vec};

use spirv::{FPEncoding, Op, StorageClass};

use super::Context;
use crate::Scalar;
use crate::binary::{Id, Instruction};
use crate::error::{Error, Result};
use crate::limits::MAX_TYPE_NESTING;

const STEPS_PER_TYPE: usize = 4;

/// A type as the module declares it.
#[derive(Clone, Copy)]
pub(crate) struct Ty<'a> {
    pub id: Id,
    /// The instruction that declares the type or, if that has an unknown opcode, one that uses it.
    pub at: Instruction<'a>,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        len: u32,
    },
    Matrix {
        scalar: Scalar,
        columns: u32,
        rows: u32,
    },
    /// A runtime array has no length.
    Array {
        element: Id,
        length: Option<Id>,
    },
    Struct,
    /// An untyped pointer has no pointee.
    Pointer {
        class: Option<StorageClass>,
        pointee: Option<Id>,
    },
    Image,
    Sampler,
    SampledImage {
        image: Id,
    },
    AccelerationStructure,
    Other,
}

impl Kind {
    /// The scalar type, the components of a column and the columns of a number, a matrix or an address.
    pub fn shape(self) -> Option<(Scalar, u32, u32)> {
        match self {
            Self::Scalar(scalar) => Some((scalar, 1, 1)),
            Self::Vector { scalar, len } => Some((scalar, len, 1)),
            Self::Matrix {
                scalar,
                columns,
                rows,
            } => Some((scalar, rows, columns)),
            Self::Pointer { .. } => Some((Scalar::U64, 1, 1)),
            _ => None,
        }
    }
}

impl<'a> Context<'a> {
    /// The type `id`, an operand of the instruction `user`.
    pub fn ty(&self, user: Instruction<'a>, id: Id) -> Result<Ty<'a>> {
        self.spend(STEPS_PER_TYPE)?;
        Ok(match self.module.dependency(user, id)? {
            Some(at) => Ty {
                id,
                at,
                kind: self.kind(at)?,
            },
            None => Ty {
                id,
                at: user,
                kind: Kind::Other,
            },
        })
    }

    /// The type that one of `Outline::types` declares.
    pub fn declared(&self, at: Instruction<'a>) -> Result<Ty<'a>> {
        Ok(Ty {
            id: at.defined_id()?,
            at,
            kind: self.kind(at)?,
        })
    }

    pub fn type_of(&self, value: Instruction<'a>) -> Result<Ty<'a>> {
        match value.result_type() {
            Some(id) => self.ty(value, id),
            None => Err(value.malformed("something that is no value is used as one")),
        }
    }

    /// The type of a variable's data. An untyped variable may have none.
    pub fn data_type(&self, variable: Instruction<'a>) -> Result<Option<Ty<'a>>> {
        if variable.is(Op::UntypedVariableKHR) {
            let data_type = variable.operands().get(1);
            return data_type.map(|&id| self.ty(variable, Id(id))).transpose();
        }
        let pointer = self.type_of(variable)?;
        match pointer.kind {
            Kind::Pointer {
                pointee: Some(id), ..
            } => self.ty(pointer.at, id).map(Some),
            Kind::Other if self.module.outline.has_unknown_opcodes => Ok(None),
            _ => Err(variable.malformed("the type of a variable is not a pointer")),
        }
    }

    /// Splits nested arrays into the array types, outermost first, and the innermost element type.
    pub fn peel_arrays(&self, mut ty: Ty<'a>) -> Result<(Vec<Ty<'a>>, Ty<'a>)> {
        let mut arrays = Vec::new();
        while let Kind::Array { element, .. } = ty.kind {
            if arrays.len() == MAX_TYPE_NESTING {
                return Err(Error::too_deep());
            }
            arrays.push(ty);
            ty = self.ty(ty.at, element)?;
        }
        Ok((arrays, ty))
    }

    /// The member types of a struct, or the constituents of a composite.
    pub fn constituents(&self, of: Instruction<'a>) -> Result<Cow<'a, [u32]>> {
        let operands = self.module.whole_operands(of);
        if let Cow::Owned(copy) = &operands {
            self.spend(copy.len())?;
        }
        Ok(operands)
    }

    fn kind(&self, at: Instruction<'a>) -> Result<Kind> {
        Ok(match at.op() {
            Some(Op::TypeBool | Op::TypeInt | Op::TypeFloat) => {
                scalar(at)?.map_or(Kind::Other, Kind::Scalar)
            }
            Some(Op::TypeVector) => self.vector(at)?,
            Some(Op::TypeMatrix) => self.matrix(at)?,
            Some(Op::TypeArray) => Kind::Array {
                element: at.id(0)?,
                length: Some(at.id(1)?),
            },
            Some(Op::TypeRuntimeArray) => Kind::Array {
                element: at.id(0)?,
                length: None,
            },
            Some(Op::TypeStruct) => Kind::Struct,
            Some(op @ (Op::TypePointer | Op::TypeUntypedPointerKHR)) => Kind::Pointer {
                class: StorageClass::from_u32(at.literal(0)?),
                pointee: if matches!(op, Op::TypePointer) {
                    Some(at.id(1)?)
                } else {
                    None
                },
            },
            Some(Op::TypeImage) => Kind::Image,
            Some(Op::TypeSampler) => Kind::Sampler,
            Some(Op::TypeSampledImage) => Kind::SampledImage { image: at.id(0)? },
            Some(Op::TypeAccelerationStructureKHR) => Kind::AccelerationStructure,
            _ => Kind::Other,
        })
    }

    fn vector(&self, at: Instruction<'a>) -> Result<Kind> {
        let len = at.literal(1)?;
        if len < 2 {
            return Err(at.malformed("a vector has fewer than 2 components"));
        }
        let Some(component) = self.module.dependency(at, at.id(0)?)? else {
            return Ok(Kind::Other);
        };
        Ok(scalar(component)?.map_or(Kind::Other, |scalar| Kind::Vector { scalar, len }))
    }

    fn matrix(&self, at: Instruction<'a>) -> Result<Kind> {
        let column = match self.module.dependency(at, at.id(0)?)? {
            Some(column) if column.is(Op::TypeVector) => self.vector(column)?,
            _ => Kind::Other,
        };
        match (column, at.literal(1)?) {
            (
                Kind::Vector {
                    scalar,
                    len: rows @ 2..=4,
                },
                columns @ 2..=4,
            ) => Ok(Kind::Matrix {
                scalar,
                columns,
                rows,
            }),
            (Kind::Vector { .. }, _) => Err(at.malformed("a matrix is not between 2x2 and 4x4")),
            _ => Ok(Kind::Other),
        }
    }
}

/// The scalar type that an instruction declares. `None` for other types, and for widths and
/// encodings that have no [`Scalar`].
pub fn scalar(at: Instruction<'_>) -> Result<Option<Scalar>> {
    Ok(Some(match (at.op(), at.operands()) {
        (Some(Op::TypeBool), _) => Scalar::Bool,
        (Some(Op::TypeInt), [8, 0]) => Scalar::U8,
        (Some(Op::TypeInt), [8, 1]) => Scalar::I8,
        (Some(Op::TypeInt), [16, 0]) => Scalar::U16,
        (Some(Op::TypeInt), [16, 1]) => Scalar::I16,
        (Some(Op::TypeInt), [32, 0]) => Scalar::U32,
        (Some(Op::TypeInt), [32, 1]) => Scalar::I32,
        (Some(Op::TypeInt), [64, 0]) => Scalar::U64,
        (Some(Op::TypeInt), [64, 1]) => Scalar::I64,
        (Some(Op::TypeFloat), [16]) => Scalar::F16,
        (Some(Op::TypeFloat), [32]) => Scalar::F32,
        (Some(Op::TypeFloat), [64]) => Scalar::F64,
        (Some(Op::TypeFloat), &[width, encoding]) => {
            match (width, FPEncoding::from_u32(encoding)) {
                (16, Some(FPEncoding::BFloat16KHR)) => Scalar::BFloat16,
                (8, Some(FPEncoding::Float8E4M3EXT)) => Scalar::Float8E4M3,
                (8, Some(FPEncoding::Float8E5M2EXT)) => Scalar::Float8E5M2,
                _ => return Ok(None),
            }
        }
        (Some(Op::TypeInt), [] | [_]) | (Some(Op::TypeFloat), []) => return Err(at.too_short()),
        _ => return Ok(None),
    }))
}
