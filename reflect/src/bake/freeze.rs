//! Writes specialization constants as plain ones.

use alloc::{collections::BTreeMap, vec::Vec};

use spirv::Op;

use crate::Scalar;
use crate::binary::{Id, Instruction};
use crate::context::{Kind, Ty};
use crate::edit::Writer;
use crate::error::{Error, Result};
use crate::limits::MAX_TYPE_NESTING;
use crate::spec::{Constants, Value};

const STEPS_PER_PART: usize = 32;

pub(super) struct Freezer<'c, 'a> {
    constants: Constants<'c, 'a>,
    pub out: Writer,
    /// The constants written so far, by type and value.
    written: BTreeMap<(Id, Value), Id>,
}

impl<'c, 'a> Freezer<'c, 'a> {
    pub fn new(constants: Constants<'c, 'a>) -> Self {
        Self {
            out: Writer::new(constants.cx.module.words),
            constants,
            written: BTreeMap::new(),
        }
    }

    pub fn is_known(&self, constant: Instruction<'a>) -> Result<bool> {
        Ok(!matches!(
            self.constants.specialized(constant.defined_id()?),
            None | Some(Value::Unknown)
        ))
    }

    /// Writes a scalar specialization constant, or an operation, as a plain constant of the same id.
    pub fn freeze(&mut self, constant: Instruction<'a>) -> Result<()> {
        if self.is_known(constant)? {
            let (ty, value) = (
                self.constants.cx.type_of(constant)?,
                self.constants.value_of(constant)?,
            );
            return self.define(ty, constant.defined_id()?, value, 0);
        }
        if constant.is(Op::SpecConstant) {
            // Its type is unknown, so it cannot have been specialized.
            self.out.copy_as(Op::Constant, constant);
        } else {
            self.out.copy(constant);
        }
        Ok(())
    }

    fn define(&mut self, ty: Ty<'a>, id: Id, value: Value, depth: usize) -> Result<()> {
        if depth > MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        let head = [ty.id.0, id.0];
        if let Kind::Scalar(scalar) = ty.kind {
            let node = self.constants.node(value)?.ok_or_else(|| mismatch(ty))?;
            self.scalar(head, scalar, self.constants.result(node).unwrap_or(0));
        } else if matches!(value, Value::Null | Value::Undefined) {
            self.out.put(Op::ConstantNull, &[&head]);
        } else if let Some(count) = self.constants.part_count(ty)? {
            let parts = (0..count).map(|index| self.part(ty, value, index, depth));
            let parts: Vec<u32> = parts.collect::<Result<_>>()?;
            self.out.put(Op::ConstantComposite, &[&head, &parts]);
        } else if let Value::Listed(source) = value
            && let Some(source) = self.constants.cx.module.definition(source)
            && let [constituent] = source.operands()
        {
            // A cooperative matrix or vector has one constituent for all of its components.
            let replicates = source.is(Op::ConstantCompositeReplicateEXT)
                || source.is(Op::SpecConstantCompositeReplicateEXT);
            let op = if replicates {
                Op::ConstantCompositeReplicateEXT
            } else {
                Op::ConstantComposite
            };
            self.out.put(op, &[&head, &[*constituent]]);
        } else {
            return Err(mismatch(ty));
        }
        self.written.entry((ty.id, value)).or_insert(id);
        Ok(())
    }

    /// The id of one constituent of a composite. Its constant is written first if there is none
    /// yet.
    fn part(
        &mut self,
        composite_type: Ty<'a>,
        composite: Value,
        index: u32,
        depth: usize,
    ) -> Result<u32> {
        self.constants.cx.spend(STEPS_PER_PART)?;
        let ty = self.constants.part_type(composite_type, index)?;
        let value = self.constants.part(composite, index)?;
        if let Value::Listed(id) = value {
            return Ok(id.0);
        }
        if let Some(id) = self.written.get(&(ty.id, value)) {
            return Ok(id.0);
        }
        let id = self.out.new_id();
        self.define(ty, Id(id), value, depth + 1)?;
        Ok(id)
    }

    fn scalar(&mut self, head: [u32; 2], scalar: Scalar, bits: u64) {
        let (op, value): (Op, &[u32]) = match scalar {
            Scalar::Bool if bits == 0 => (Op::ConstantFalse, &[]),
            Scalar::Bool => (Op::ConstantTrue, &[]),
            _ if scalar.size() == 8 => (Op::Constant, &[bits as u32, (bits >> 32) as u32]),
            _ if scalar.is_signed() => (Op::Constant, &[scalar.sign_extend(bits) as u32]),
            _ => (Op::Constant, &[bits as u32]),
        };
        self.out.put(op, &[&head, value]);
    }
}

fn mismatch(ty: Ty<'_>) -> Error {
    ty.at
        .malformed("a constant does not have the shape of this type")
}
