//! Finds the variable that holds a constant exactly.
//!
//! Without a type, naga makes an abstract integer past 32 bits an `f32`, and refuses a float past `f32`.

use naga::front::wgsl::parse_str;
use naga::{Expression, Literal, Module};

use super::overrides::operands;

/// The start of each such variable's name.
pub(super) const VARIABLE: &str = "inlay_value_";

/// An abstract number that is no `i32` takes the first of these that holds it.
const SCALARS: [&str; 4] = ["u32", "i64", "f32", "f64"];

/// What the text must start with, if a variable has this type.
pub(super) const F64_DIRECTIVE: &str = "enable wgpu_f64;";

/// Stands for one of [`SCALARS`] in a type.
const SCALAR: &str = "$";

/// The longest array whose type is searched for.
const LONGEST: u32 = 1 << 16;

fn variable(name: &str, ty: &str) -> String {
    format!("var<private> {VARIABLE}{name}{ty} = {name};\n")
}

/// The variables for all of `names`, if naga can be left to choose their types.
pub(super) fn untyped<'a>(source: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let lines = String::from_iter(names.map(|name| variable(name, "")));
    let module = parse_str(&format!("{source}{lines}")).ok()?;
    (!may_have_overflowed(&module)).then_some(lines)
}

/// The variable for `name`, or `None` if that is no constant.
pub(super) fn typed(source: &str, name: &str) -> Option<String> {
    let accepts = |line: &str| parse_str(&format!("{F64_DIRECTIVE}{source}{line}")).is_ok();
    let is_constant = |expression: &str| accepts(&format!("const {VARIABLE} = {expression};"));
    let shapes = is_constant(name).then(|| shapes(name, &is_constant))?;
    let types = SCALARS.iter().flat_map(|scalar| {
        shapes
            .iter()
            .map(|shape| format!(": {}", shape.replace(SCALAR, scalar)))
    });
    types
        .chain([String::new()])
        .map(|ty| variable(name, &ty))
        .find(|line| accepts(line))
}

/// Whether one of the variables holds an `f32` that is too large for an `i32`.
fn may_have_overflowed(module: &Module) -> bool {
    let variables = module.global_variables.iter().map(|(_, own)| own);
    let asked = variables.filter(|own| {
        own.name
            .as_ref()
            .is_some_and(|name| name.starts_with(VARIABLE))
    });
    let mut pending = Vec::from_iter(asked.filter_map(|own| own.init));
    while let Some(handle) = pending.pop() {
        match &module.global_expressions[handle] {
            Expression::Literal(Literal::F32(value)) if value.abs() >= i32::MAX as f32 => {
                return true;
            }
            expression => pending.extend(operands(expression)),
        }
    }
    false
}

/// The types that the constant `expression` may have, going by the indices that it takes.
fn shapes(expression: &str, is_constant: &dyn Fn(&str) -> bool) -> Vec<String> {
    let has = |index: u32| is_constant(&format!("{expression}[{index}]"));
    if !has(0) {
        return vec![SCALAR.to_owned()];
    }
    let len = Vec::from_iter(0..LONGEST).partition_point(|index| has(*index));
    let mut found = Vec::new();
    for part in shapes(&format!("{expression}[0]"), is_constant) {
        found.push(format!("array<{part}, {len}>"));
        found.extend((part == SCALAR).then(|| format!("vec{len}<{SCALAR}>")));
        found.extend(
            part.strip_prefix("vec")
                .map(|column| format!("mat{len}x{column}")),
        );
    }
    found
}
