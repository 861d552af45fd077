//! Turns each `OpSpecConstant*` into scalar nodes. Vectors and composites exist only here.

use alloc::vec::Vec;

use spirv::Op;

use super::{Constants, Value, inputs};
use crate::binary::{Id, Instruction};
use crate::context::{Kind, Ty};
use crate::error::{Error, Result};
use crate::limits::MAX_TYPE_NESTING;
use crate::{Node, Operation, Scalar};

/// In `OpVectorShuffle`, a component that is taken from neither vector.
const UNDEFINED_COMPONENT: u32 = u32::MAX;

impl<'a> Constants<'_, 'a> {
    pub(super) fn lower(&mut self, instruction: Instruction<'a>) -> Result<Value> {
        match instruction.op() {
            Some(Op::SpecConstantOp) => self.lower_operation(instruction),
            Some(Op::SpecConstantComposite | Op::SpecConstantCompositeReplicateEXT) => {
                for &id in self.cx.constituents(instruction)?.iter() {
                    if self.value(instruction, Id(id))? == Value::Unknown {
                        return Ok(Value::Unknown);
                    }
                }
                Ok(Value::Listed(instruction.defined_id()?))
            }
            _ => self.lower_scalar(instruction),
        }
    }

    fn lower_scalar(&mut self, instruction: Instruction<'a>) -> Result<Value> {
        let Some((scalar, default)) = inputs::literal(self.cx, instruction)? else {
            return Ok(Value::Unknown);
        };
        let spec_id = self.cx.decorations(instruction.defined_id()?)?.spec_id;
        let position = spec_id.and_then(|id| self.inputs.binary_search_by_key(&id, |c| c.id).ok());
        let Some(position) = position else {
            return self.add(Node::Constant(default)).map(Value::Node);
        };
        let mut node = self.add(Node::Input {
            constant: position as u32,
            default,
        })?;
        if scalar == Scalar::Bool && self.inputs[position].scalar != Scalar::Bool {
            // This `bool` shares its `SpecId` with a number, and is true unless that is 0.
            let zero = self.add(Node::Constant(0))?;
            node = self.operation(Operation::INotEqual, scalar, Scalar::U32, [node, zero, 0])?;
        }
        Ok(Value::Node(node))
    }

    fn lower_operation(&mut self, instruction: Instruction<'a>) -> Result<Value> {
        let Some(op) = Op::from_u32(instruction.literal(0)?) else {
            return Ok(Value::Unknown);
        };
        let scalar_op = Operation::from_op(op);
        let arity = match (scalar_op, op) {
            (Some(scalar_op), _) => scalar_op.arity(),
            (None, Op::CompositeExtract) => 1,
            (None, Op::CompositeInsert | Op::VectorShuffle) => 2,
            (None, _) => return Ok(Value::Unknown),
        };
        let mut args = [Value::Null; 3];
        for (index, arg) in args.iter_mut().enumerate().take(arity) {
            *arg = self.value(instruction, instruction.id(1 + index)?)?;
        }
        let first = self.cx.module.definition(instruction.id(1)?);
        let Some(first) = first.filter(|_| !args.contains(&Value::Unknown)) else {
            return Ok(Value::Unknown);
        };
        let (result, operand) = (self.cx.type_of(instruction)?, self.cx.type_of(first)?);
        let literals = &instruction.operands()[1 + arity..];

        match (scalar_op, op, operand.kind) {
            (Some(op), _, Kind::Scalar(scalar)) => self.map(op, result, scalar, args, false, 0),
            (Some(op), _, Kind::Vector { scalar, .. }) => {
                self.map(op, result, scalar, args, true, 0)
            }
            (None, Op::CompositeExtract, _) => literals
                .iter()
                .try_fold(args[0], |composite, &index| self.part(composite, index)),
            (None, Op::CompositeInsert, _) if literals.len() > MAX_TYPE_NESTING => {
                Err(Error::too_deep())
            }
            (None, Op::CompositeInsert, _) => self.insert(result, args[1], literals, args[0]),
            (None, Op::VectorShuffle, Kind::Vector { len, .. }) => {
                self.collect(literals.len() as u32, |this, index| {
                    match literals[index as usize] {
                        UNDEFINED_COMPONENT => Ok(Value::Undefined),
                        component if component < len => this.part(args[0], component),
                        component => this.part(args[1], component - len),
                    }
                })
            }
            _ => Ok(Value::Unknown),
        }
    }

    /// Applies `op` component-wise. Only `Select` may mix a scalar first operand with composite
    /// ones; `split_first` says that the first operand is a vector.
    fn map(
        &mut self,
        op: Operation,
        result: Ty<'a>,
        operand: Scalar,
        args: [Value; 3],
        split_first: bool,
        depth: usize,
    ) -> Result<Value> {
        if let Kind::Scalar(result) = result.kind {
            let mut nodes = [0; 3];
            for (node, &arg) in nodes.iter_mut().zip(&args).take(op.arity()) {
                let Some(found) = self.node(arg)? else {
                    return Ok(Value::Unknown);
                };
                *node = found;
            }
            return self.operation(op, result, operand, nodes).map(Value::Node);
        }
        if depth == MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        let Some(count) = self.part_count(result)? else {
            return Ok(Value::Unknown);
        };
        self.collect(count, |this, index| {
            let first = if split_first {
                this.part(args[0], index)?
            } else {
                args[0]
            };
            let args = [
                first,
                this.part(args[1], index)?,
                this.part(args[2], index)?,
            ];
            this.map(
                op,
                this.part_type(result, index)?,
                operand,
                args,
                false,
                depth + 1,
            )
        })
    }

    fn insert(
        &mut self,
        ty: Ty<'a>,
        composite: Value,
        path: &[u32],
        object: Value,
    ) -> Result<Value> {
        let Some((&replaced, rest)) = path.split_first() else {
            return Ok(object);
        };
        let Some(count) = self.part_count(ty)? else {
            return Ok(Value::Unknown);
        };
        self.collect(count, |this, index| {
            let part = this.part(composite, index)?;
            if index != replaced {
                return Ok(part);
            }
            this.insert(this.part_type(ty, index)?, part, rest, object)
        })
    }

    fn collect(
        &mut self,
        count: u32,
        mut part: impl FnMut(&mut Self, u32) -> Result<Value>,
    ) -> Result<Value> {
        let parts: Vec<_> = (0..count)
            .map(|index| part(self, index))
            .collect::<Result<_>>()?;
        Ok(if parts.contains(&Value::Unknown) {
            Value::Unknown
        } else {
            self.build(&parts)
        })
    }
}
