//! The values in a module that are known before it runs.
//!
//! glslang folds all of a constant. slangc folds scalars, and leaves `float3(0)` or `UP * 2` as
//! instructions: those that IEEE 754 defines to the bit are carried out here.

use std::collections::HashMap;

use spirv_inlay_reflect::binary::spirv::Op;
use spirv_inlay_reflect::binary::{Instruction, Module};
use spirv_inlay_reflect::{Operation, Scalar, f16_from_f64, f16_to_f32, scalar_type};

use crate::limits::CONSTANT_SCALARS;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Array,
    /// The columns of a matrix, as SPIR-V has them.
    Matrix,
    Vector,
}

/// A scalar, or lists of lists of them.
#[derive(Clone)]
pub(crate) struct Value {
    pub scalar: Scalar,
    /// With their lengths, the outermost first.
    pub axes: Vec<(Axis, usize)>,
    /// Of each scalar, zero-extended.
    pub bits: Vec<u64>,
}

/// Why a value is not known. Of several reasons, the greatest holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unknown {
    /// A function of constants, which the device works out.
    Unfolded,
    TooLarge,
    Struct,
    Specialized,
    NotConstant,
}

pub(super) type Known = Result<Value, Unknown>;

/// By id: the value of each instruction that has a result, and for a type a value without bits.
#[derive(Default)]
pub(super) struct Values(HashMap<u32, Known>);

impl Values {
    pub fn of(module: &Module<'_>) -> Self {
        let mut values = Self::default();
        for at in module.instructions() {
            if let (Some(id), Some(op)) = (at.result_id(), at.op()) {
                let known = match at.result_type() {
                    Some(ty) => values.value(at, op, ty.0),
                    None => values.ty(at, op),
                };
                values.0.insert(id.0, known);
            }
        }
        values
    }

    pub fn get(&self, id: u32) -> Result<&Value, Unknown> {
        self.0
            .get(&id)
            .ok_or(Unknown::NotConstant)?
            .as_ref()
            .map_err(|unknown| *unknown)
    }

    fn ty(&self, at: Instruction<'_>, op: Op) -> Known {
        let (axis, part, len) = match (op, at.operands()) {
            (Op::TypeVector, &[part, len]) => (Axis::Vector, part, len as usize),
            (Op::TypeMatrix, &[part, len]) => (Axis::Matrix, part, len as usize),
            (Op::TypeArray, &[part, len]) => (
                Axis::Array,
                part,
                self.get(len)?.bits.first().map_or(0, |len| *len as usize),
            ),
            (Op::TypeStruct, _) => return Err(Unknown::Struct),
            _ => {
                let scalar = scalar_type(at).ok().flatten().ok_or(Unknown::NotConstant)?;
                return Ok(Value {
                    scalar,
                    axes: Vec::new(),
                    bits: Vec::new(),
                });
            }
        };
        let mut ty = self.get(part)?.clone();
        if len == 0 || ty.len().saturating_mul(len) > CONSTANT_SCALARS {
            return Err(Unknown::TooLarge);
        }
        ty.axes.insert(0, (axis, len));
        Ok(ty)
    }

    fn value(&self, at: Instruction<'_>, op: Op, ty: u32) -> Known {
        let operands = at.operands();
        let ids = match op {
            Op::SpecConstant
            | Op::SpecConstantTrue
            | Op::SpecConstantFalse
            | Op::SpecConstantOp
            | Op::SpecConstantComposite => {
                return Err(Unknown::Specialized);
            }
            Op::Variable | Op::Load | Op::Function | Op::FunctionParameter | Op::Undef => {
                return Err(Unknown::NotConstant);
            }
            Op::Constant => None,
            Op::CompositeExtract => operands.get(..1),
            Op::VectorShuffle => operands.get(..2),
            Op::ExtInst => operands.get(2..),
            Op::FunctionCall => operands.get(1..),
            _ => Some(operands),
        };
        let ids = ids.unwrap_or_default();
        let unknowns = ids.iter().chain([&ty]).filter_map(|&id| self.get(id).err());
        unknowns.max().map_or(Ok(()), Err)?;
        let parts: Vec<&Value> = ids.iter().flat_map(|&id| self.get(id)).collect();
        let ty = self.get(ty)?;
        let all = || parts.iter().flat_map(|part| &part.bits).copied();

        let bits: Option<Vec<u64>> = match (op, &parts[..]) {
            (Op::Constant, _) => Some(vec![
                operands
                    .iter()
                    .rev()
                    .fold(0, |high, &word| high << 32 | u64::from(word)),
            ]),
            (Op::ConstantTrue, _) => Some(vec![1]),
            (Op::ConstantFalse | Op::ConstantNull, _) => Some(vec![0; ty.len()]),
            (Op::ConstantComposite | Op::CompositeConstruct | Op::CopyObject | Op::Bitcast, _) => {
                Some(all().take(ty.len() + 1).collect())
            }
            (Op::CompositeExtract, [whole]) => {
                let indices = whole.axes.iter().zip(&operands[1..]);
                let index = indices.fold(0, |outer, (&(_, len), &index)| {
                    outer * len + (index as usize).min(len)
                });
                whole.bits.chunks(ty.len()).nth(index).map(Vec::from)
            }
            (Op::VectorShuffle, [_, _]) => operands[2..]
                .iter()
                .map(|&index| all().nth(index as usize))
                .collect(),
            (_, [first, ..]) => {
                let operand =
                    |part: usize, index: usize| match parts.get(part).map(|part| &part.bits[..]) {
                        Some([only]) => *only,
                        bits => bits
                            .and_then(|bits| bits.get(index))
                            .map_or(0, |bits| *bits),
                    };
                (0..ty.len())
                    .map(|index| {
                        apply(
                            op,
                            ty.scalar,
                            first.scalar,
                            [0, 1, 2].map(|part| operand(part, index)),
                        )
                    })
                    .collect()
            }
            _ => None,
        };
        let mut bits = bits
            .filter(|bits| bits.len() == ty.len())
            .ok_or(Unknown::Unfolded)?;
        bits.iter_mut()
            .for_each(|bits| *bits &= u64::MAX >> (64 - 8 * ty.scalar.size()));
        Ok(Value { bits, ..ty.clone() })
    }
}

impl Value {
    /// How many scalars its type has.
    fn len(&self) -> usize {
        self.axes.iter().map(|(_, len)| len).product()
    }
}

/// One component of an instruction's result. A `double` holds the exact result of narrower floats
/// closely enough that rounding twice changes nothing.
fn apply(op: Op, result: Scalar, operand: Scalar, [a, b, c]: [u64; 3]) -> Option<u64> {
    if let Some(op) = Operation::from_op(op) {
        return op.apply(result, operand, [a, b, c].map(Ok)).ok();
    }
    let float = |bits: u64| match operand {
        Scalar::F16 => Some(f64::from(f16_to_f32(bits as u16))),
        Scalar::F32 => Some(f64::from(f32::from_bits(bits as u32))),
        Scalar::F64 => Some(f64::from_bits(bits)),
        _ => None,
    };
    let signed = operand.sign_extend(a);
    let value = match op {
        Op::ConvertSToF if result == Scalar::F32 => f64::from(signed as f32),
        Op::ConvertUToF if result == Scalar::F32 => f64::from(a as f32),
        Op::ConvertSToF => signed as f64,
        Op::ConvertUToF => a as f64,
        Op::ConvertFToS => return Some((float(a)? as i64).cast_unsigned()),
        Op::ConvertFToU => return Some(float(a)? as u64),
        Op::FNegate => -float(a)?,
        Op::FAdd => float(a)? + float(b)?,
        Op::FSub => float(a)? - float(b)?,
        Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => float(a)? * float(b)?,
        Op::FDiv => float(a)? / float(b)?,
        _ => return None,
    };
    match result {
        Scalar::F16 => Some(f16_from_f64(value).into()),
        Scalar::F32 => Some((value as f32).to_bits().into()),
        Scalar::F64 => Some(value.to_bits()),
        _ => None,
    }
}
