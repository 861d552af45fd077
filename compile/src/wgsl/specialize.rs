//! Gives naga's SPIR-V a specialization constant for each override.

use naga::{BinaryOperator as Binary, Expression, Handle, Literal, MathFunction as Math};
use naga::{Module, Scalar, ScalarKind as Kind, UnaryOperator as Unary};
use spirv::{BuiltIn, Decoration, ExecutionMode, Op};

use super::overrides::{Overrides, Own, operands};
use super::patch::{Instruction, Patch, Value};
use super::{OverrideDefault, refusal};
use crate::Error;
use crate::backend::Failure;
use crate::binary;

/// Whether `OpSpecConstantOp` can work out an expression, which has no floats then.
pub(super) fn is_computable(module: &Module, handle: Handle<Expression>) -> bool {
    use Expression as E;
    let expression = &module.global_expressions[handle];
    let is_whole = |ty: Handle<naga::Type>| matches!(module.types[ty].inner, naga::TypeInner::Scalar(it) if it.kind != Kind::Float);
    let is_known = match *expression {
        E::Literal(literal) => bits(literal).is_some(),
        E::Constant(constant) => is_computable(module, module.constants[constant].init),
        E::ZeroValue(ty) => is_whole(ty),
        E::Override(read) => is_whole(module.overrides[read].ty),
        E::Unary { .. } | E::Binary { .. } | E::Select { .. } => true,
        E::As { target, .. } => target.kind != Kind::Float,
        E::Math { fun, .. } => matches!(fun, Math::Min | Math::Max | Math::Clamp),
        _ => false,
    };
    is_known
        && operands(expression)
            .into_iter()
            .all(|it| is_computable(module, it))
}

fn bits(literal: Literal) -> Option<u64> {
    Some(match literal {
        Literal::Bool(value) => value.into(),
        Literal::U16(value) => value.into(),
        Literal::U32(value) => value.into(),
        Literal::U64(value) => value,
        Literal::I16(value) => i64::from(value).cast_unsigned(),
        Literal::I32(value) => i64::from(value).cast_unsigned(),
        Literal::I64(value) => value.cast_unsigned(),
        _ => return None,
    })
}

impl Patch {
    pub fn specialize(&mut self, overrides: &Overrides<'_>) -> Result<(), Failure> {
        for own in &overrides.list {
            self.constant(own, overrides);
        }
        let module = overrides.module;
        let mut sizes: Vec<(u32, Option<[u32; 3]>)> = Vec::new();
        for entry in module
            .entry_points
            .iter()
            .filter(|entry| entry.stage.compute_like())
        {
            let name = binary::literal(&entry.name);
            let is_it =
                |(op, words): &&Instruction| *op == Op::EntryPoint && words[2..].starts_with(&name);
            let Some(function) = self.globals.iter().find(is_it).map(|(_, words)| words[1]) else {
                continue;
            };
            let mut ids = [0; 3];
            for (axis, size) in entry
                .workgroup_size_overrides
                .into_iter()
                .flatten()
                .enumerate()
            {
                ids[axis] = match size {
                    None => {
                        self.number(Scalar::U32, entry.workgroup_size[axis].into())
                            .0
                    }
                    Some(size) if is_computable(module, size) => {
                        let size = self.value(size, overrides);
                        self.convert(size, Scalar::U32).0
                    }
                    Some(size) => {
                        let error = Error::new("Rust cannot work out this workgroup size, which it needs to dispatch")
                            .help("compute it from integer overrides, with operators, `select`, `min`, `max` and `clamp`");
                        return Err(refusal::at(
                            Some(module.global_expressions.get_span(size)),
                            error,
                        ));
                    }
                };
            }
            sizes.push((function, entry.workgroup_size_overrides.map(|_| ids)));
        }
        self.set_workgroup_sizes(&sizes);
        Ok(())
    }

    /// The `WorkgroupSize` constant needs no device feature, but holds for every entry point.
    fn set_workgroup_sizes(&mut self, sizes: &[(u32, Option<[u32; 3]>)]) {
        if let [(_, first @ Some(ids)), others @ ..] = sizes
            && others.iter().all(|(_, other)| other == first)
        {
            let component = self.ty(Scalar::U32);
            let ty = self.declare_type(Op::TypeVector, &[component, 3]);
            let size = self.declare(Op::SpecConstantComposite, ty, ids);
            return self.decorate(size, Decoration::BuiltIn, BuiltIn::WorkgroupSize as u32);
        }
        for &(function, ids) in sizes {
            let is_size = |(op, words): &&mut Instruction| {
                *op == Op::ExecutionMode
                    && words[..2] == [function, ExecutionMode::LocalSize as u32]
            };
            if let (Some(mode), Some([x, y, z])) = (self.globals.iter_mut().find(is_size), ids) {
                *mode = (
                    Op::ExecutionModeId,
                    vec![function, ExecutionMode::LocalSizeId as u32, x, y, z],
                );
                self.has_local_size_id = true;
            }
        }
    }

    /// Declares an override's constant, unless that was done, and has its variable start from it.
    fn constant(&mut self, own: &Own, overrides: &Overrides<'_>) -> Value {
        if let Some(value) = self.constants.get(&own.handle) {
            return *value;
        }
        let variable = self.take_variable(&own.variable());
        let is_default =
            |(op, words): &&Instruction| op.is_constant() && variable.get(3) == words.get(1);
        let default = match self.globals.iter().find(is_default) {
            Some((Op::ConstantTrue, _)) => 1,
            Some((Op::Constant, words)) => words[2..]
                .iter()
                .rfold(0, |high, &low| high << 32 | u64::from(low)),
            _ => 0,
        };
        let mut value = self.input(own, default);
        let init = overrides.module.overrides[own.handle].init;
        if let Some(init) = init.filter(|&init| {
            own.declared.default == OverrideDefault::Derived
                && is_computable(overrides.module, init)
        }) {
            // Two constants of one id, with different defaults, are equal only once the id is set.
            let twin = self.input(own, default ^ 1);
            let is_set = self.binary(Binary::Equal, value, twin);
            let derived = self.value(init, overrides);
            value = self.operation(Op::Select, own.scalar, &[is_set, value, derived]);
        }
        if let [ty, id, class, _] = variable[..] {
            self.globals
                .push((Op::Variable, vec![ty, id, class, value.0]));
        }
        self.constants.insert(own.handle, value);
        value
    }

    fn input(&mut self, own: &Own, default: u64) -> Value {
        let ops = [
            Op::SpecConstantFalse,
            Op::SpecConstantTrue,
            Op::SpecConstant,
        ];
        let value = self.scalar(ops, own.scalar, default);
        self.decorate(value.0, Decoration::SpecId, own.declared.id);
        let name = [vec![value.0], binary::literal(&own.declared.name)].concat();
        self.insert_before(|op| op == Op::Name, (Op::Name, name));
        value
    }

    /// `handle` must be [computable](is_computable).
    fn value(&mut self, handle: Handle<Expression>, overrides: &Overrides<'_>) -> Value {
        if let Some(value) = self.values.get(&handle) {
            return *value;
        }
        let (module, expression) = (
            overrides.module,
            &overrides.module.global_expressions[handle],
        );
        let parts = Vec::from_iter(
            operands(expression)
                .into_iter()
                .map(|it| self.value(it, overrides)),
        );
        let value = match (expression, &parts[..]) {
            (&Expression::Literal(literal), _) => {
                self.number(literal.scalar(), bits(literal).unwrap_or(0))
            }
            (&Expression::Constant(constant), _) => {
                self.value(module.constants[constant].init, overrides)
            }
            (&Expression::Override(read), _) => match overrides.get(read) {
                Some(own) => self.constant(own, overrides),
                None => self.number(Scalar::U32, 0),
            },
            (&Expression::Unary { op, .. }, &[a]) => match op {
                Unary::Negate => self.operation(Op::SNegate, a.1, &parts),
                Unary::LogicalNot => self.operation(Op::LogicalNot, a.1, &parts),
                Unary::BitwiseNot => self.operation(Op::Not, a.1, &parts),
            },
            (&Expression::Binary { op, .. }, &[a, b]) => self.binary(op, a, b),
            (Expression::Select { .. }, &[_, a, _]) => self.operation(Op::Select, a.1, &parts),
            (&Expression::As { target, .. }, &[a]) => self.convert(a, target),
            (Expression::Math { fun: Math::Min, .. }, &[a, b]) => self.pick(Binary::Less, a, b),
            (Expression::Math { fun: Math::Max, .. }, &[a, b]) => self.pick(Binary::Greater, a, b),
            (Expression::Math { .. }, &[a, low, high]) => {
                let raised = self.pick(Binary::Greater, a, low);
                self.pick(Binary::Less, raised, high)
            }
            (&Expression::ZeroValue(ty), _) => {
                self.number(module.types[ty].inner.scalar().unwrap_or(Scalar::U32), 0)
            }
            _ => self.number(Scalar::U32, 0),
        };
        self.values.insert(handle, value);
        value
    }

    fn pick(&mut self, comparison: Binary, a: Value, b: Value) -> Value {
        let is_a = self.binary(comparison, a, b);
        self.operation(Op::Select, a.1, &[is_a, a, b])
    }

    fn binary(&mut self, operator: Binary, a: Value, b: Value) -> Value {
        let by_kind = |unsigned: Op, signed: Op, boolean: Op| match a.1.kind {
            Kind::Bool => boolean,
            Kind::Sint => signed,
            _ => unsigned,
        };
        let by_sign = |unsigned: Op, signed: Op| by_kind(unsigned, signed, unsigned);
        let (op, result) = match operator {
            Binary::Add => (Op::IAdd, a.1),
            Binary::Subtract => (Op::ISub, a.1),
            Binary::Multiply => (Op::IMul, a.1),
            Binary::Divide => (by_sign(Op::UDiv, Op::SDiv), a.1),
            // Vulkan leaves the remainder of negative numbers undefined.
            Binary::Modulo => {
                let quotient = self.binary(Binary::Divide, a, b);
                let whole = self.binary(Binary::Multiply, quotient, b);
                return self.binary(Binary::Subtract, a, whole);
            }
            Binary::And | Binary::LogicalAnd => {
                (by_kind(Op::BitwiseAnd, Op::BitwiseAnd, Op::LogicalAnd), a.1)
            }
            Binary::InclusiveOr | Binary::LogicalOr => {
                (by_kind(Op::BitwiseOr, Op::BitwiseOr, Op::LogicalOr), a.1)
            }
            Binary::ExclusiveOr => (Op::BitwiseXor, a.1),
            Binary::ShiftLeft => (Op::ShiftLeftLogical, a.1),
            Binary::ShiftRight => (
                by_sign(Op::ShiftRightLogical, Op::ShiftRightArithmetic),
                a.1,
            ),
            Binary::Equal => (
                by_kind(Op::IEqual, Op::IEqual, Op::LogicalEqual),
                Scalar::BOOL,
            ),
            Binary::NotEqual => (
                by_kind(Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual),
                Scalar::BOOL,
            ),
            Binary::Less => (by_sign(Op::ULessThan, Op::SLessThan), Scalar::BOOL),
            Binary::LessEqual => (
                by_sign(Op::ULessThanEqual, Op::SLessThanEqual),
                Scalar::BOOL,
            ),
            Binary::Greater => (by_sign(Op::UGreaterThan, Op::SGreaterThan), Scalar::BOOL),
            Binary::GreaterEqual => (
                by_sign(Op::UGreaterThanEqual, Op::SGreaterThanEqual),
                Scalar::BOOL,
            ),
        };
        self.operation(op, result, &[a, b])
    }

    fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let from = value.1;
        if from == to {
            value
        } else if from.kind == Kind::Bool {
            let [one, zero] = [1, 0].map(|bits| self.number(to, bits));
            self.operation(Op::Select, to, &[value, one, zero])
        } else if to.kind == Kind::Bool {
            let zero = self.number(from, 0);
            self.binary(Binary::NotEqual, value, zero)
        } else if from.width == to.width {
            let zero = self.number(to, 0);
            self.operation(Op::IAdd, to, &[value, zero])
        } else {
            // `OpUConvert` would need SPIR-V 1.4.
            let extended = self.operation(Op::SConvert, to, &[value]);
            if from.kind == Kind::Sint || from.width > to.width {
                return extended;
            }
            let mask = self.number(to, (1 << (8 * from.width)) - 1);
            self.binary(Binary::And, extended, mask)
        }
    }
}
