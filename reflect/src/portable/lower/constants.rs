//! Computes the constants that naga cannot read: infinities, NaNs and 16-bit integers.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use spirv::Op;

use super::{Editor, Inst, Lowering, Result};
use crate::f16_to_f32;
use crate::portable::number::{Kind, Number};

/// The value of a float constant, if it is not finite.
fn non_finite(width: u32, constant: &Inst) -> Option<f32> {
    let (low, high) = (constant.arg(0), constant.arg(1));
    let value = match width {
        16 => f64::from(f16_to_f32(low as u16)),
        32 => f64::from(f32::from_bits(low)),
        _ => f64::from_bits(u64::from(high) << 32 | u64::from(low)),
    };
    (!value.is_finite()).then_some(value as f32)
}

/// The constants that naga cannot read, and the composites that hold one.
pub(super) fn unreadable(editor: &Editor) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    for inst in editor.declarations() {
        let ty = editor.get(inst.ty).map(|ty| (ty.op, ty.arg(0)));
        let is_unreadable = match (inst.op, ty) {
            (Op::Constant, Ok((Op::TypeFloat, width))) => non_finite(width, inst).is_some(),
            (Op::Constant, Ok((Op::TypeInt, width))) => width == 16,
            (Op::ConstantComposite, _) => inst.args.iter().any(|part| found.contains(part)),
            _ => false,
        };
        found.extend(is_unreadable.then_some(inst.id));
    }
    found
}

impl Lowering<'_> {
    pub(super) fn compute_constants(&mut self, inst: &mut Inst) -> Result<()> {
        for at in 0..inst.args.len() {
            if inst.is_id(at) {
                inst.args[at] = self.computed(inst.args[at], 0)?;
            }
        }
        Ok(())
    }

    fn computed(&mut self, id: u32, depth: usize) -> Result<u32> {
        if !self.unreadable.contains(&id) {
            return Ok(id);
        }
        self.editor.step(depth)?;
        let constant = self.editor.get(id)?.clone();
        if constant.op == Op::ConstantComposite {
            let parts = (constant.args.iter()).map(|&part| self.computed(part, depth + 1));
            let parts: Vec<u32> = parts.collect::<Result<_>>()?;
            return Ok(self.emit(Op::CompositeConstruct, constant.ty, &parts));
        }
        let number = self.editor.number(constant.ty)?;
        let wide = self.editor.number_type(Number {
            width: 32,
            ..number
        });
        let (op, value) = match non_finite(number.width, &constant) {
            Some(value) if number.kind == Kind::Float => {
                // From a variable, since WGSL refuses a constant expression that is not finite.
                let bits = self.editor.constant(value.to_bits());
                let (uint, variable) = (self.editor.uint(), self.editor.private_variable(bits)?);
                let bits = self.emit(Op::Load, uint, &[variable]);
                (Op::FConvert, self.emit(Op::Bitcast, wide, &[bits]))
            }
            _ => {
                let is_signed = number.kind == Kind::Signed;
                let op = if is_signed {
                    Op::SConvert
                } else {
                    Op::UConvert
                };
                (op, self.editor.intern(Op::Constant, wide, &constant.args))
            }
        };
        Ok(match number.width {
            32 => value,
            _ => self.emit(op, constant.ty, &[value]),
        })
    }
}
