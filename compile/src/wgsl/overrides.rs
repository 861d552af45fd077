//! Takes the overrides out of a shader, since naga's writer refuses them.
//!
//! Each becomes a `const` of its default, and functions read a private variable in its place.
//! `specialize` then makes that variable's initializer a specialization constant. Whatever still
//! reads the `const`, such as an array's length, freezes the override.

use std::collections::BTreeSet;
use std::ops::Range;

use naga::compact::{KeepUnused, compact};
use naga::{ArraySize, Expression, Handle, Module, Scalar, ScalarKind, ShaderStage, TypeInner};

use super::specialize::is_computable;
use super::{Override, OverrideDefault, refusal};
use crate::backend::Failure;
use crate::source::tokens::tokens;
use crate::{Error, Language};

/// For an override that has no default. Any will do under which the shader is valid.
const PLACEHOLDERS: [u32; 3] = [1, 8, 1024];

pub(super) struct Overrides<'a> {
    pub module: &'a Module,
    /// By id.
    pub list: Vec<Own>,
}

pub(super) struct Own {
    pub handle: Handle<naga::Override>,
    pub scalar: Scalar,
    pub declared: Override,
}

impl Own {
    /// The private variable in its place.
    pub fn variable(&self) -> String {
        format!("inlay_override_{}", self.declared.id)
    }

    fn type_name(&self) -> String {
        let bits = 8 * self.scalar.width;
        match self.scalar.kind {
            ScalarKind::Bool => "bool".to_owned(),
            ScalarKind::Sint => format!("i{bits}"),
            ScalarKind::Uint => format!("u{bits}"),
            _ => format!("f{bits}"),
        }
    }
}

impl<'a> Overrides<'a> {
    pub fn of(module: &'a Module, text: &str) -> Result<Self, Failure> {
        let mut named = Vec::from_iter(
            module
                .overrides
                .iter()
                .filter(|(_, own)| own.name.is_some()),
        );
        // So that moving a declaration changes no id.
        named.sort_by_key(|(_, own)| &own.name);
        let taken = BTreeSet::from_iter(named.iter().filter_map(|(_, own)| own.id.map(u32::from)));
        let mut free = (0..).filter(|id| !taken.contains(id));
        let mut list = Vec::new();
        for (handle, own) in named {
            let name = own.name.clone().unwrap_or_default();
            let declaration = module.overrides.get_span(handle).to_range();
            let declaration = declaration.filter(|it| text.get(it.clone()).is_some());
            let (Some(declaration), Some(scalar)) =
                (declaration, module.types[own.ty].inner.scalar())
            else {
                return Err(
                    Error::new(format!("naga does not describe the override `{name}`")).into(),
                );
            };
            let default = match own.init {
                None => OverrideDefault::Missing,
                Some(init) if behind(module, init).is_empty() => OverrideDefault::Constant,
                Some(_) => OverrideDefault::Derived,
            };
            let declared = Override {
                name,
                id: own
                    .id
                    .map(u32::from)
                    .or_else(|| free.next())
                    .unwrap_or_default(),
                declaration,
                default,
                users: Vec::new(),
                frozen_for: Vec::new(),
                frozen_because: String::new(),
            };
            list.push(Own {
                handle,
                scalar,
                declared,
            });
        }
        list.sort_by_key(|own| own.declared.id);
        let mut overrides = Self { module, list };
        if !overrides.list.is_empty() {
            overrides.find_users();
        }
        Ok(overrides)
    }

    pub fn get(&self, handle: Handle<naga::Override>) -> Option<&Own> {
        self.list.iter().find(|own| own.handle == handle)
    }

    /// An entry point uses what is left once all else is dropped.
    fn find_users(&mut self) {
        for entry in &self.module.entry_points {
            let mut alone = self.module.clone();
            alone.entry_points.retain(|own| own.name == entry.name);
            compact(&mut alone, KeepUnused::No);
            let readers = early_readers(&alone);
            for Own { declared, .. } in &mut self.list {
                let mut left = alone.overrides.iter();
                let Some((handle, _)) =
                    left.find(|(_, own)| own.name.as_ref() == Some(&declared.name))
                else {
                    continue;
                };
                declared.users.push(entry.name.clone());
                if let Some((_, reason)) = readers.iter().find(|(read, _)| read.contains(&handle)) {
                    declared.frozen_for.push(entry.name.clone());
                    declared.frozen_because.clone_from(reason);
                }
            }
        }
    }

    /// `text` without overrides, and its module.
    pub fn resolve(&self, text: &str) -> Result<(String, Module), Error> {
        let parse = |placeholder: u32| {
            let text = self.rewrite(text, placeholder);
            naga::front::wgsl::parse_str(&text).map(|module| (text, module))
        };
        let [first, others @ ..] = PLACEHOLDERS;
        (others.into_iter())
            .fold(parse(first), |result, value| {
                result.or_else(|_| parse(value))
            })
            .map_err(|error| refusal::under_defaults(&error))
    }

    fn rewrite(&self, text: &str, placeholder: u32) -> String {
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let mut variables = String::new();
        for own in &self.list {
            let Override {
                name, declaration, ..
            } = &own.declared;
            let (ty, old) = (own.type_name(), &text[declaration.clone()]);
            let value = initializer(old).map_or(format!("{ty}({placeholder});"), str::to_owned);
            edits.push((declaration.clone(), format!("const {name}: {ty} = {value}")));
            variables += &format!("var<private> {}: {ty} = {name};\n", own.variable());
        }
        let entries = self.module.entry_points.iter().map(|entry| &entry.function);
        for function in self
            .module
            .functions
            .iter()
            .map(|(_, own)| own)
            .chain(entries)
        {
            for (handle, expression) in function.expressions.iter() {
                if let Expression::Override(read) = expression
                    && let Some(own) = self.get(*read)
                {
                    let bytes = function.expressions.get_span(handle).to_range();
                    edits.extend(bytes.map(|bytes| (bytes, own.variable())));
                }
            }
        }
        edits.sort_by_key(|(bytes, _)| bytes.start);
        edits.dedup();
        let (mut rewritten, mut done) = (String::new(), 0);
        for (bytes, replacement) in edits {
            rewritten += text.get(done..bytes.start).unwrap_or_default();
            rewritten += &replacement;
            done = bytes.end;
        }
        rewritten + text.get(done..).unwrap_or_default() + &variables
    }
}

/// What reads overrides before specialization could: each with those that it reads, and in words.
fn early_readers(module: &Module) -> Vec<(Vec<Handle<naga::Override>>, String)> {
    let mut readers = Vec::new();
    for (_, ty) in module.types.iter() {
        if let TypeInner::Array { size, .. } | TypeInner::BindingArray { size, .. } = ty.inner
            && let ArraySize::Pending(length) = size
        {
            let mut all = module.overrides[length]
                .init
                .map_or(Vec::new(), |it| behind(module, it));
            all.push(length);
            readers.push((all, "sizes an array".to_owned()));
        }
    }
    for (_, variable) in module.global_variables.iter() {
        if let (Some(init), Some(name)) = (variable.init, &variable.name) {
            readers.push((behind(module, init), format!("initializes `{name}`")));
        }
    }
    // naga writes loops over these sizes.
    for entry in module
        .entry_points
        .iter()
        .filter(|it| it.stage != ShaderStage::Compute)
    {
        let outputs = (entry.mesh_info.iter())
            .flat_map(|mesh| [mesh.max_vertices_override, mesh.max_primitives_override]);
        for size in entry
            .workgroup_size_overrides
            .into_iter()
            .flatten()
            .chain(outputs)
            .flatten()
        {
            readers.push((
                behind(module, size),
                format!("sizes the work of `{}`", entry.name),
            ));
        }
    }
    for (_, own) in module.overrides.iter() {
        if let (Some(init), Some(name)) = (own.init, &own.name)
            && !is_computable(module, init)
        {
            readers.push((
                behind(module, init),
                format!("decides the default of `{name}`"),
            ));
        }
    }
    readers
}

/// The rest of a declaration, after its `=`.
fn initializer(declaration: &str) -> Option<&str> {
    let mut tokens = tokens(declaration, Language::Wgsl).into_iter();
    Some(&declaration[tokens.find(|token| token.text == "=")?.end()..])
}

/// The overrides that an expression outside functions reads, also through their defaults.
fn behind(module: &Module, root: Handle<Expression>) -> Vec<Handle<naga::Override>> {
    let (mut found, mut seen, mut pending) = (Vec::new(), BTreeSet::new(), vec![root]);
    while let Some(handle) = pending.pop() {
        if !seen.insert(handle) {
            continue;
        }
        match &module.global_expressions[handle] {
            Expression::Override(read) => {
                found.push(*read);
                pending.extend(module.overrides[*read].init);
            }
            expression => pending.extend(operands(expression)),
        }
    }
    found
}

pub(super) fn operands(expression: &Expression) -> Vec<Handle<Expression>> {
    use Expression as E;
    match *expression {
        E::Compose { ref components, .. } => components.clone(),
        E::Access { base, index } => vec![base, index],
        E::AccessIndex { base: one, .. }
        | E::Splat { value: one, .. }
        | E::Swizzle { vector: one, .. }
        | E::Unary { expr: one, .. }
        | E::Relational { argument: one, .. }
        | E::Bitcast { expr: one, .. }
        | E::As { expr: one, .. } => vec![one],
        E::Binary { left, right, .. } => vec![left, right],
        E::Select {
            condition,
            accept,
            reject,
        } => vec![condition, accept, reject],
        E::Math {
            arg,
            arg1,
            arg2,
            arg3,
            ..
        } => [Some(arg), arg1, arg2, arg3]
            .into_iter()
            .flatten()
            .collect(),
        _ => Vec::new(),
    }
}
