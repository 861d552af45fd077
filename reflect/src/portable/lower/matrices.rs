//! The matrix functions that naga cannot write for Metal and HLSL. For Vulkan it gives a non-square
//! outer product the wrong type.

use alloc::vec::Vec;

use spirv::{GlslStd450Op as F, Op};

use super::{Inst, Lowering, Result, malformed};
use crate::portable::number::Number;

impl Lowering<'_> {
    pub(super) fn matrix(&mut self, inst: &mut Inst) -> Result<Option<u32>> {
        match (inst.op, &inst.args[..], self.callee(inst)) {
            (Op::OuterProduct, &[column, row], _) => {
                let mut columns = Vec::new();
                for index in 0..self.number_of(row)?.len {
                    let factor = self.part(row, index)?;
                    columns.push(self.apply(Op::VectorTimesScalar, &[column, factor])?);
                }
                Ok(Some(self.emit(Op::CompositeConstruct, inst.ty, &columns)))
            }
            (.., Some((F::MatrixInverse, &[matrix]))) => self.inverse(inst.ty, matrix).map(Some),
            _ => Ok(None),
        }
    }

    /// The transposed cofactors, over the determinant.
    fn inverse(&mut self, ty: u32, matrix: u32) -> Result<u32> {
        let vector = self.editor.part_type(ty, 0)?;
        let number = self.editor.number(vector)?;
        if number.len == 1 {
            return Err(malformed());
        }
        let scalar = self.editor.number_type(Number { len: 1, ..number });
        let determinant = self.call(F::Determinant, scalar, &[matrix]);
        let mut columns = Vec::new();
        for row in 0..number.len {
            let mut parts = Vec::new();
            for column in 0..number.len {
                let mut cofactor = self.minor(matrix, number, column, row)?;
                if (row + column) % 2 == 1 {
                    cofactor = self.apply(Op::FNegate, &[cofactor])?;
                }
                parts.push(self.apply(Op::FDiv, &[cofactor, determinant])?);
            }
            columns.push(self.emit(Op::CompositeConstruct, vector, &parts));
        }
        Ok(self.emit(Op::CompositeConstruct, ty, &columns))
    }

    /// The determinant of `matrix` without one column and one row.
    fn minor(&mut self, matrix: u32, number: Number, column: u32, row: u32) -> Result<u32> {
        let (len, scalar) = (
            number.len - 1,
            self.editor.number_type(Number { len: 1, ..number }),
        );
        if len == 1 {
            return Ok(self.emit(Op::CompositeExtract, scalar, &[matrix, 1 - column, 1 - row]));
        }
        let others = |skipped: u32| (0..number.len).filter(move |index| *index != skipped);
        let (vector, mut columns) = (
            self.editor.number_type(Number { len, ..number }),
            Vec::new(),
        );
        for index in others(column) {
            let whole = self.part(matrix, index)?;
            let args = Vec::from_iter([whole, whole].into_iter().chain(others(row)));
            columns.push(self.emit(Op::VectorShuffle, vector, &args));
        }
        let ty = self.editor.intern(Op::TypeMatrix, 0, &[vector, len]);
        let smaller = self.emit(Op::CompositeConstruct, ty, &columns);
        Ok(self.call(F::Determinant, scalar, &[smaller]))
    }
}
