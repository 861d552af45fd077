//! Array lengths and workgroup sizes, and the constant expressions that they depend on.
//!
//! These sizes count elements and invocations; sizes in bytes and alignments are a different
//! question, which `analysis::footprint` answers.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec,
    vec::Vec,
};

use spirv::{BuiltIn, Decoration, ExecutionMode, Op};

use super::{Constants, Value, inputs};
use crate::binary::{Id, Instruction};
use crate::context::{Context, Kind, Ty};
use crate::error::{Error, ErrorKind, Result, SizeProblem};
use crate::limits::MAX_NODES;
use crate::{Fault, Length, Node, Operation, Scalar, Size, SizeRole, SpecConstant};

/// A size, or the reason why no specialization can make it valid.
pub(crate) type SizeResult = core::result::Result<Length, SizeProblem>;

/// Checks that a size is defined, at least 1, and fits in 32 bits.
pub(crate) fn check_size(
    value: core::result::Result<u64, Fault>,
    scalar: Scalar,
) -> core::result::Result<u32, SizeProblem> {
    let bits = value.map_err(SizeProblem::Undefined)?;
    let number = if scalar.is_signed() {
        scalar.sign_extend(bits).into()
    } else {
        bits.into()
    };
    match u32::try_from(number) {
        Ok(size @ 1..) => Ok(size),
        _ => Err(SizeProblem::OutOfRange(number)),
    }
}

/// The error for a size that no specialization can make valid.
pub(crate) fn invalid_size(what: String, problem: SizeProblem, at: Instruction<'_>) -> Error {
    ErrorKind::InvalidSize {
        what,
        constants: Vec::new(),
        problem,
    }
    .at(at.word_offset())
}

pub(crate) fn workgroup_axis_name(entry_point: &str, axis: u8) -> String {
    format!(
        "the workgroup size of `{entry_point}` along {}",
        char::from(b'x' + axis)
    )
}

pub(crate) struct Sizes<'c, 'a> {
    cx: &'c Context<'a>,
    constants: Constants<'c, 'a>,
    /// The nodes of `constants` that sizes depend on, renumbered for `Interface::nodes`.
    nodes: Vec<Node>,
    exported_positions: BTreeMap<u32, u32>,
    source_positions: Vec<u32>,
    sizes: Vec<Size>,
    /// The constant decorated `WorkgroupSize`, which overrides every execution mode.
    workgroup_constant: Option<Instruction<'a>>,
}

impl<'c, 'a> Sizes<'c, 'a> {
    pub fn new(cx: &'c Context<'a>) -> Result<Self> {
        let built_in = [BuiltIn::WorkgroupSize as u32];
        let workgroup_constant = (cx
            .module
            .annotations
            .targets(Decoration::BuiltIn, &built_in))
        .filter_map(|id| cx.module.definition(id))
        .find(|found| found.result_type().is_some() && !found.is(Op::Variable));
        let mut sizes = Self {
            cx,
            constants: Constants::new(cx, &[])?,
            nodes: Vec::new(),
            exported_positions: BTreeMap::new(),
            source_positions: Vec::new(),
            sizes: Vec::new(),
            workgroup_constant,
        };
        if !sizes.constants.nodes.is_empty() {
            sizes.record_arrays()?;
        }
        Ok(sizes)
    }

    pub fn finish(self) -> (Vec<SpecConstant>, Vec<Node>, Vec<Size>) {
        (self.constants.inputs, self.nodes, self.sizes)
    }

    pub fn array_length(&mut self, array: Ty<'a>) -> Result<SizeResult> {
        let Kind::Array {
            length: Some(id), ..
        } = array.kind
        else {
            return Ok(Ok(Length::Runtime));
        };
        let definition = self.cx.module.dependency(array.at, id)?;
        Ok(self.measure_constant(definition)?.0)
    }

    /// The number of elements in arrays of arrays.
    pub fn total_length(&mut self, arrays: &[Ty<'a>], name: &Option<String>) -> Result<SizeResult> {
        let mut total = Length::Fixed(1);
        for &array in arrays {
            total = match (total, self.array_length(array)?) {
                (_, Err(problem)) => return Ok(Err(problem)),
                (Length::Fixed(1), Ok(length)) | (length, Ok(Length::Fixed(1))) => length,
                (Length::Runtime, _) | (_, Ok(Length::Runtime)) => Length::Runtime,
                (outer, Ok(inner)) => {
                    // In 64 bits, so that a product past 32 is seen instead of wrapping.
                    let wide = Scalar::U64;
                    let args = [self.source_node(outer)?, self.source_node(inner)?, 0];
                    let node = self
                        .constants
                        .operation(Operation::IMul, wide, wide, args)?;
                    let product = match self.measure(Value::Node(node), wide)? {
                        Ok(product) => product,
                        problem => return Ok(problem),
                    };
                    self.record_size(product, wide, SizeRole::ArrayLength { name: name.clone() });
                    product
                }
            };
        }
        Ok(Ok(total))
    }

    pub fn workgroup_size(
        &mut self,
        entry_point: usize,
        name: &str,
        function: Id,
    ) -> Result<Option<[Length; 3]>> {
        let modes = &self.cx.module.outline.local_sizes;
        self.cx.spend(modes.len())?;
        let mode = modes
            .iter()
            .find(|mode| mode.operands().first() == Some(&function.0));
        let Some(source) = self.workgroup_constant.or(mode.copied()) else {
            return Ok(None);
        };
        let mut size = [Length::Fixed(1); 3];
        for (axis, length) in (0..).zip(&mut size) {
            let (measured, scalar) = self.measure_axis(source, axis)?;
            *length = measured.map_err(|problem| {
                invalid_size(workgroup_axis_name(name, axis), problem, source)
            })?;
            self.record_size(*length, scalar, SizeRole::Workgroup { entry_point, axis });
            if let Length::Specialized { node, .. } = *length
                && let Node::Input { constant, .. } = self.nodes[node as usize]
            {
                self.constants.inputs[constant as usize]
                    .workgroup_axis
                    .get_or_insert(axis);
            }
        }
        Ok(Some(size))
    }

    fn measure_axis(&mut self, source: Instruction<'a>, axis: u8) -> Result<(SizeResult, Scalar)> {
        if self.workgroup_constant.is_some() {
            let Kind::Vector { scalar, len: 3 } = self.cx.type_of(source)?.kind else {
                return Err(source.malformed("WorkgroupSize is not a vector of 3 components"));
            };
            let vector = self.constants.value_of(source)?;
            let component = self.constants.part(vector, axis.into())?;
            return Ok((self.measure(component, scalar)?, scalar));
        }
        let operand = source.literal(2 + usize::from(axis))?;
        if source.literal(1)? == ExecutionMode::LocalSizeId as u32 {
            return self.measure_constant(self.cx.module.definition(Id(operand)));
        }
        Ok((
            check_size(Ok(operand.into()), Scalar::U32).map(Length::Fixed),
            Scalar::U32,
        ))
    }

    fn measure_constant(
        &mut self,
        definition: Option<Instruction<'a>>,
    ) -> Result<(SizeResult, Scalar)> {
        let unknown = (Err(SizeProblem::Unknown), Scalar::U32);
        let Some(definition) = definition else {
            return Ok(unknown);
        };
        if definition.is(Op::Constant)
            && let Some((scalar, bits)) = inputs::literal(self.cx, definition)?
            && !scalar.is_float()
        {
            return Ok((check_size(Ok(bits), scalar).map(Length::Fixed), scalar));
        }
        match self.cx.type_of(definition)?.kind {
            Kind::Scalar(scalar) if !scalar.is_float() => {
                let value = self.constants.value_of(definition)?;
                Ok((self.measure(value, scalar)?, scalar))
            }
            _ => Ok(unknown),
        }
    }

    fn measure(&mut self, value: Value, scalar: Scalar) -> Result<SizeResult> {
        let Some(node) = self.constants.node(value)? else {
            return Ok(Err(SizeProblem::Unknown));
        };
        let default = check_size(self.constants.result(node), scalar);
        Ok(match self.constants.nodes[node as usize] {
            Node::Constant(_) | Node::Undefined => default.map(Length::Fixed),
            _ => Ok(Length::Specialized {
                node: self.export_node(node)?,
                default: default.unwrap_or(0),
            }),
        })
    }

    fn source_node(&mut self, length: Length) -> Result<u32> {
        match length {
            Length::Specialized { node, .. } => Ok(self.source_positions[node as usize]),
            Length::Fixed(length) => self.constants.add(Node::Constant(length.into())),
            Length::Runtime => self.constants.add(Node::Undefined),
        }
    }

    /// Copies a node and its operands, operands first, to `nodes`. Returns its position there.
    fn export_node(&mut self, root: u32) -> Result<u32> {
        let mut pending = vec![root];
        while let Some(&old) = pending.last() {
            let mut node = self.constants.nodes[old as usize];
            let is_missing = |old: &u32| !self.exported_positions.contains_key(old);
            if let Some(missing) = node.operands().iter().copied().find(is_missing) {
                pending.push(missing);
                continue;
            }
            pending.pop();
            if !is_missing(&old) {
                continue;
            }
            if self.nodes.len() == MAX_NODES {
                return Err(Error::limit(
                    "constants and operations that sizes depend on",
                    MAX_NODES,
                ));
            }
            if let Node::Operation { op, args, .. } = &mut node {
                args[..op.arity()]
                    .iter_mut()
                    .for_each(|arg| *arg = self.exported_positions[arg]);
            }
            self.exported_positions.insert(old, self.nodes.len() as u32);
            self.source_positions.push(old);
            self.nodes.push(node);
        }
        Ok(self.exported_positions[&root])
    }

    fn record_size(&mut self, length: Length, scalar: Scalar, role: SizeRole) {
        if let Length::Specialized { node, .. } = length {
            self.sizes.push(Size { node, scalar, role });
        }
    }

    fn record_arrays(&mut self) -> Result<()> {
        let cx = self.cx;
        let mut arrays = Vec::new();
        for &array in cx
            .module
            .outline
            .types
            .iter()
            .filter(|ty| ty.is(Op::TypeArray))
        {
            let definition = cx.module.dependency(array, array.id(1)?)?;
            if let (Ok(Length::Specialized { node, .. }), scalar) =
                self.measure_constant(definition)?
            {
                arrays.push((array.defined_id()?, node, scalar));
            }
        }
        if arrays.is_empty() {
            return Ok(());
        }
        let mut names = super::array_names::array_names(cx, arrays.iter().map(|array| array.0))?;
        let found = arrays
            .iter()
            .map(|&(id, node, scalar)| (node, scalar, names.get_mut(&id.0).and_then(Option::take)));

        // An array in the source has one SPIR-V type for each layout that it is used in. Named ones
        // come first, so that an unnamed one of the same length is dropped.
        let (with_name, unnamed): (Vec<_>, Vec<_>) = found.partition(|it| it.2.is_some());
        let (mut lengths, mut named) = (BTreeSet::new(), BTreeSet::new());
        for (node, scalar, name) in with_name.into_iter().chain(unnamed) {
            let is_new_length = lengths.insert((node, scalar));
            let is_new_name = name.is_some() && named.insert((node, scalar, name.clone()));
            if is_new_length || is_new_name {
                self.sizes.push(Size {
                    node,
                    scalar,
                    role: SizeRole::ArrayLength { name },
                });
            }
        }
        Ok(())
    }
}
