//! Gives naga's SPIR-V a specialization constant for each override.

use std::collections::HashMap;

use naga::{BinaryOperator as Binary, Expression, Handle, Literal, MathFunction as Math};
use naga::{Module, Scalar, ScalarKind as Kind, UnaryOperator as Unary};
use spirv_inlay_reflect::binary::spirv::{BuiltIn, Decoration, ExecutionMode, Op};
use spirv_inlay_reflect::edit::{Editor, Inst};

use super::operations::{Constants, Value};
use super::overrides::{Overrides, Own, operands};
use super::{OverrideDefault, refusal};
use crate::Error;
use crate::backend::Failure;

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

pub(super) fn run(editor: &mut Editor, overrides: &Overrides<'_>) -> Result<(), Failure> {
    let mut specializer = Specializer {
        out: Constants(editor),
        overrides,
        values: HashMap::new(),
        constants: HashMap::new(),
    };
    for own in &overrides.list {
        specializer.constant(own);
    }
    let mut sizes = Vec::new();
    for entry in (overrides.module.entry_points.iter()).filter(|it| it.stage.compute_like()) {
        let entries = &specializer.out.0.entries;
        if let Some(written) = entries.iter().find(|it| it.name == entry.name) {
            sizes.push((written.function, specializer.workgroup_size(entry)?));
        }
    }
    specializer.set_workgroup_sizes(&sizes);
    Ok(())
}

struct Specializer<'a> {
    out: Constants<'a>,
    overrides: &'a Overrides<'a>,
    values: HashMap<Handle<Expression>, Value>,
    constants: HashMap<Handle<naga::Override>, Value>,
}

impl Specializer<'_> {
    /// The id of each dimension, if any of them depends on an override.
    fn workgroup_size(&mut self, entry: &naga::EntryPoint) -> Result<Option<[u32; 3]>, Failure> {
        let (module, mut ids) = (self.overrides.module, [0; 3]);
        for (axis, size) in entry.workgroup_size_overrides.iter().flatten().enumerate() {
            let size = match *size {
                None => (self.out).number(Scalar::U32, entry.workgroup_size[axis].into()),
                Some(size) if is_computable(module, size) => self.value(size),
                Some(size) => {
                    let error = Error::new("Rust cannot work out this workgroup size, which it needs to dispatch")
                        .help("compute it from integer overrides, with operators, `select`, `min`, `max` and `clamp`");
                    let span = module.global_expressions.get_span(size);
                    return Err(refusal::at(Some(span), error));
                }
            };
            ids[axis] = self.out.convert(size, Scalar::U32).0;
        }
        Ok(entry.workgroup_size_overrides.map(|_| ids))
    }

    /// The `WorkgroupSize` constant needs no device feature, but holds for every entry point.
    fn set_workgroup_sizes(mut self, sizes: &[(u32, Option<[u32; 3]>)]) {
        if let [(_, first @ Some(ids)), others @ ..] = sizes
            && others.iter().all(|(_, other)| other == first)
        {
            let (component, editor) = (self.out.ty(Scalar::U32), self.out.0);
            let ty = editor.intern(Op::TypeVector, 0, &[component, 3]);
            let size = editor.declare(Op::SpecConstantComposite, ty, ids);
            let built_in = BuiltIn::WorkgroupSize as u32;
            return editor.decorate(size, None, Decoration::BuiltIn, &[built_in]);
        }
        for &(function, ids) in sizes {
            let head = [function, ExecutionMode::LocalSize as u32];
            let mode = (self.out.0.modes.iter_mut()).find(|it| it.args.starts_with(&head));
            if let (Some(mode), Some([x, y, z])) = (mode, ids) {
                let args = [function, ExecutionMode::LocalSizeId as u32, x, y, z];
                *mode = Inst::new(Op::ExecutionModeId, &args);
            }
        }
    }

    /// Declares an override's constant, unless that was done, and has its variable start from it.
    fn constant(&mut self, own: &Own) -> Value {
        if let Some(value) = self.constants.get(&own.handle) {
            return *value;
        }
        let (module, editor, name) = (self.overrides.module, &*self.out.0, Some(own.variable()));
        let is_it = |it: &&Inst| it.op == Op::Variable && editor.name(it.id, None) == name;
        let variable = editor.declarations().find(is_it).cloned();
        let initializer = variable
            .as_ref()
            .and_then(|it| editor.globals.get(&it.arg(1)));
        let default = match initializer {
            Some(it) if it.op == Op::ConstantTrue => 1,
            Some(it) if it.op == Op::Constant => u64::from(it.arg(1)) << 32 | u64::from(it.arg(0)),
            _ => 0,
        };
        let mut value = self.input(own, default);
        if let Some(init) = module.overrides[own.handle].init
            && own.declared.default == OverrideDefault::Derived
            && is_computable(module, init)
        {
            // Two constants of one id, with different defaults, are equal only once the id is set.
            let twin = self.input(own, default ^ 1);
            let is_set = self.out.binary(Binary::Equal, value, twin);
            let choice = [is_set, value, self.value(init)];
            value = self.out.operation(Op::Select, own.scalar, &choice);
        }
        if let Some(mut variable) = variable {
            variable.args = vec![variable.arg(0), value.0];
            self.out.0.redeclare(variable);
        }
        self.constants.insert(own.handle, value);
        value
    }

    fn input(&mut self, own: &Own, default: u64) -> Value {
        let (value, editor) = (self.out.input(own.scalar, default), &mut self.out.0);
        editor.decorate(value.0, None, Decoration::SpecId, &[own.declared.id]);
        editor.set_name(value.0, &own.declared.name);
        value
    }

    /// `handle` must be [computable](is_computable).
    fn value(&mut self, handle: Handle<Expression>) -> Value {
        if let Some(value) = self.values.get(&handle) {
            return *value;
        }
        let (module, overrides) = (self.overrides.module, self.overrides);
        let expression = &module.global_expressions[handle];
        let parts = Vec::from_iter(operands(expression).into_iter().map(|it| self.value(it)));
        let out = &mut self.out;
        let value = match (expression, &parts[..]) {
            (&Expression::Literal(it), _) => out.number(it.scalar(), bits(it).unwrap_or(0)),
            (&Expression::Constant(constant), _) => self.value(module.constants[constant].init),
            (&Expression::Override(read), _) => match overrides.get(read) {
                Some(own) => self.constant(own),
                None => out.number(Scalar::U32, 0),
            },
            (&Expression::Unary { op, .. }, &[a]) => match op {
                Unary::Negate => out.operation(Op::SNegate, a.1, &parts),
                Unary::LogicalNot => out.operation(Op::LogicalNot, a.1, &parts),
                Unary::BitwiseNot => out.operation(Op::Not, a.1, &parts),
            },
            (&Expression::Binary { op, .. }, &[a, b]) => out.binary(op, a, b),
            (Expression::Select { .. }, &[_, a, _]) => out.operation(Op::Select, a.1, &parts),
            (&Expression::As { target, .. }, &[a]) => out.convert(a, target),
            (Expression::Math { fun: Math::Min, .. }, &[a, b]) => out.pick(Binary::Less, a, b),
            (Expression::Math { fun: Math::Max, .. }, &[a, b]) => out.pick(Binary::Greater, a, b),
            (Expression::Math { .. }, &[a, low, high]) => {
                let raised = out.pick(Binary::Greater, a, low);
                out.pick(Binary::Less, raised, high)
            }
            (&Expression::ZeroValue(ty), _) => {
                out.number(module.types[ty].inner.scalar().unwrap_or(Scalar::U32), 0)
            }
            _ => out.number(Scalar::U32, 0),
        };
        self.values.insert(handle, value);
        value
    }
}
