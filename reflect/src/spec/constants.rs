//! The value of every constant of a module, as scalar nodes and composites of them.

use alloc::{collections::BTreeMap, vec::Vec};

use spirv::Op;

use super::inputs;
use crate::binary::{Id, Instruction};
use crate::context::{Context, Kind, Ty};
use crate::error::{Error, Result};
use crate::limits::MAX_CONSTANT_PARTS;
use crate::{Fault, Node, Operation, Scalar, SpecConstant};

const STEPS_PER_NODE: usize = 64;
const STEPS_PER_PART: usize = 16;

/// The value of a constant. Composites are expanded lazily, so a huge null one costs nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Value {
    Node(u32),
    /// A composite whose instruction lists its constituents.
    Listed(Id),
    /// A composite that an operation made, as a range of `Constants::parts`.
    Built {
        first: u32,
        len: u32,
    },
    Null,
    Undefined,
    /// The value depends on the device, or on an instruction that shaders may not use.
    Unknown,
}

pub(crate) struct Constants<'c, 'a> {
    pub cx: &'c Context<'a>,
    pub inputs: Vec<SpecConstant>,
    /// The specialized value of each of `inputs`, or `None` for its default.
    set: &'c [Option<u64>],
    pub(super) nodes: Vec<Node>,
    /// The value of each node under `set`.
    results: Vec<core::result::Result<u64, Fault>>,
    positions: BTreeMap<Node, u32>,
    parts: Vec<Value>,
    specialized: BTreeMap<Id, Value>,
}

impl<'c, 'a> Constants<'c, 'a> {
    pub fn new(cx: &'c Context<'a>, set: &'c [Option<u64>]) -> Result<Self> {
        let mut constants = Self {
            cx,
            inputs: inputs::spec_constants(cx)?,
            set,
            nodes: Vec::new(),
            results: Vec::new(),
            positions: BTreeMap::new(),
            parts: Vec::new(),
            specialized: BTreeMap::new(),
        };
        for &instruction in &cx.module.outline.spec_constants {
            let value = constants.lower(instruction)?;
            constants
                .specialized
                .insert(instruction.defined_id()?, value);
        }
        Ok(constants)
    }

    /// The value of an `OpSpecConstant*`.
    pub fn specialized(&self, id: Id) -> Option<Value> {
        self.specialized.get(&id).copied()
    }

    /// The value of the constant `id`, an operand of the instruction `user`.
    pub fn value(&mut self, user: Instruction<'a>, id: Id) -> Result<Value> {
        match self.cx.module.dependency(user, id)? {
            Some(definition) => self.value_of(definition),
            None => Ok(Value::Unknown),
        }
    }

    pub fn value_of(&mut self, definition: Instruction<'a>) -> Result<Value> {
        let id = definition.defined_id()?;
        if let Some(value) = self.specialized(id) {
            return Ok(value);
        }
        Ok(match definition.op() {
            Some(Op::ConstantComposite | Op::ConstantCompositeReplicateEXT) => Value::Listed(id),
            Some(Op::ConstantNull) => Value::Null,
            Some(Op::Undef) => Value::Undefined,
            _ => match inputs::literal(self.cx, definition)? {
                Some((_, bits)) => Value::Node(self.add(Node::Constant(bits))?),
                None => Value::Unknown,
            },
        })
    }

    /// One component, element or member of a composite.
    pub fn part(&mut self, composite: Value, index: u32) -> Result<Value> {
        self.cx.spend(STEPS_PER_PART)?;
        match composite {
            Value::Built { first, len } if index < len => Ok(self.parts[(first + index) as usize]),
            Value::Listed(id) => {
                let Some(definition) = self.cx.module.definition(id) else {
                    return Ok(Value::Unknown);
                };
                let replicates = definition.is(Op::ConstantCompositeReplicateEXT)
                    || definition.is(Op::SpecConstantCompositeReplicateEXT);
                let index = if replicates { 0 } else { index as usize };
                let constituent = match definition.operands().get(index) {
                    Some(&id) => Some(id),
                    None => self.cx.constituents(definition)?.get(index).copied(),
                };
                constituent.map_or(Ok(Value::Undefined), |id| self.value(definition, Id(id)))
            }
            Value::Built { .. } | Value::Node(_) => Ok(Value::Undefined),
            Value::Null | Value::Undefined | Value::Unknown => Ok(composite),
        }
    }

    /// The number of components, elements or members, if the type is a composite.
    pub fn part_count(&mut self, ty: Ty<'a>) -> Result<Option<u32>> {
        let count = match ty.kind {
            Kind::Vector { len, .. } | Kind::Matrix { columns: len, .. } => len.into(),
            Kind::Struct => self.cx.constituents(ty.at)?.len() as u64,
            Kind::Array {
                length: Some(length),
                ..
            } => {
                let length = self.value(ty.at, length)?;
                let Some(node) = self.node(length)? else {
                    return Ok(None);
                };
                self.result(node).unwrap_or(0)
            }
            _ => return Ok(None),
        };
        if count > MAX_CONSTANT_PARTS.into() {
            return Err(Error::limit(
                "parts in a computed constant",
                MAX_CONSTANT_PARTS as usize,
            ));
        }
        Ok(Some(count as u32))
    }

    pub fn part_type(&self, composite: Ty<'a>, index: u32) -> Result<Ty<'a>> {
        let id = match composite.kind {
            Kind::Struct => self
                .cx
                .constituents(composite.at)?
                .get(index as usize)
                .copied(),
            _ => composite.at.operands().first().copied(),
        };
        self.cx.ty(
            composite.at,
            Id(id.ok_or_else(|| composite.at.too_short())?),
        )
    }

    pub(super) fn build(&mut self, parts: &[Value]) -> Value {
        let first = self.parts.len() as u32;
        self.parts.extend_from_slice(parts);
        Value::Built {
            first,
            len: parts.len() as u32,
        }
    }

    /// The node of a scalar, unless it is unknown.
    pub fn node(&mut self, scalar: Value) -> Result<Option<u32>> {
        match scalar {
            Value::Node(node) => Ok(Some(node)),
            Value::Null => self.add(Node::Constant(0)).map(Some),
            Value::Undefined => self.add(Node::Undefined).map(Some),
            Value::Listed(_) | Value::Built { .. } | Value::Unknown => Ok(None),
        }
    }

    pub fn result(&self, node: u32) -> core::result::Result<u64, Fault> {
        self.results[node as usize]
    }

    /// Adds an operation, folded to a constant if it depends on no specialization constant.
    pub(super) fn operation(
        &mut self,
        op: Operation,
        result: Scalar,
        operand: Scalar,
        args: [u32; 3],
    ) -> Result<u32> {
        let node = Node::Operation {
            op,
            result,
            operand,
            args,
        };
        if let (Operation::Select, Node::Constant(condition)) = (op, self.nodes[args[0] as usize]) {
            return Ok(if condition != 0 { args[1] } else { args[2] });
        }
        let is_constant = |&arg: &u32| matches!(self.nodes[arg as usize], Node::Constant(_));
        match node.value(&[], &self.results) {
            Ok(bits) if node.operands().iter().all(is_constant) => self.add(Node::Constant(bits)),
            _ => self.add(node),
        }
    }

    pub(super) fn add(&mut self, node: Node) -> Result<u32> {
        self.cx.spend(STEPS_PER_NODE)?;
        if let Some(&position) = self.positions.get(&node) {
            return Ok(position);
        }
        let position = self.nodes.len() as u32;
        self.results.push(node.value(self.set, &self.results));
        self.nodes.push(node);
        self.positions.insert(node, position);
        Ok(position)
    }
}
