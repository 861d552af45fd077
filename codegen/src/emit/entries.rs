//! `entry::`.

use spirv_inlay_reflect::{EntryPoint, StageVariable};

use super::code::commas;
use super::structs::doc_alias;
use super::{Code, Emitter, Scope, ToRust};
use crate::dialect::Dialect;
use crate::names::{escape, noise};
use crate::text::{code_span, printable};

impl Emitter<'_> {
    pub(super) fn define_entries(&self, code: &mut Code, shader: usize) {
        put!(
            code,
            "\n/// The entry points.\npub mod entry {{\nuse super::__inlay;"
        );
        for (entry, name) in self.shaders[shader]
            .interface
            .entry_points
            .iter()
            .zip(&self.plan.shaders[shader].entry_names)
        {
            put!(
                code,
                "/// The {} entry point {}.",
                entry.stage,
                code_span(&entry.name)
            );
            doc_alias(code, Some(&entry.name), name);
            put!(
                code,
                "pub const {}: __inlay::EntryPoint<'static> = {{",
                escape(name)
            );
            put!(
                code,
                "static INFO: __inlay::EntryInfo = __inlay::EntryInfo {{"
            );
            self.describe_entry(code, shader, entry);
            put!(code, "}};\n__inlay::EntryPoint::new(&INFO)\n}};");
        }
        put!(code, "}}");
    }

    fn describe_entry(&self, code: &mut Code, shader: usize, entry: &EntryPoint) {
        let planned = &self.plan.shaders[shader];
        let (name, stage) = (entry.name.to_rust(), entry.stage.to_rust());
        put!(
            code,
            "module: &super::__INLAY_MODULE, name: c{name}, stage: {stage}, can_discard: {},",
            entry.can_discard
        );
        let bindings = entry.resources.iter().map(|used| {
            let constant = escape(&planned.bindings[used.resource].constant);
            format!(
                "super::bindings::{constant}.used({})",
                used.access.to_rust()
            )
        });
        put!(code, "bindings: &[{}],", commas(bindings));
        match entry.push_block.map(|index| &planned.push_blocks[index]) {
            Some(push) => put!(
                code,
                "push: __inlay::Some(__inlay::PushInfo {{ name: {}, range: {}, block: {} }}),",
                self.plan[push.block].home.name.to_rust(),
                push.range.to_rust(),
                self.layout_of(
                    push.block,
                    Scope {
                        is_nested: true,
                        ..self.scope_of(shader)
                    }
                ),
            ),
            None => put!(code, "push: __inlay::None,"),
        }
        for (side, variables) in [("inputs", &entry.inputs), ("outputs", &entry.outputs)] {
            let variables = variables
                .iter()
                .map(|own| variable(own, self.shaders[shader].dialect));
            put!(code, "{side}: &[{}],", commas(variables));
        }
        let size = entry.workgroup_size.as_ref().map(|size| &size[..]);
        put!(code, "workgroup_size: {},", size.to_rust());
    }
}

fn variable(variable: &StageVariable, dialect: Dialect) -> String {
    let StageVariable {
        location,
        component,
        index,
        scalar,
        components,
        columns,
        array_len,
        patch,
        ..
    } = *variable;
    let name = printable(noise::stage_variable_name(
        variable.name.as_deref().unwrap_or_default(),
    ));
    let mut ty = match columns {
        1 => dialect.vector(scalar, components),
        _ if dialect.transposes_matrices() => dialect.matrix(scalar, columns, components),
        _ => dialect.matrix(scalar, components, columns),
    };
    if array_len > 0 {
        ty = format!("{ty}[{array_len}]");
    }
    let plain = format!(
        "__inlay::VariableInfo::new({}, {}, {location}, {}, {components})",
        name.to_rust(),
        ty.to_rust(),
        scalar.to_rust()
    );
    if (component, index, columns, array_len, patch) == (0, 0, 1, 0, false) {
        return plain;
    }
    format!(
        "__inlay::VariableInfo {{ component: {component}, index: {index}, columns: {columns}, array_len: {array_len}, patch: {patch}, ..{plain} }}"
    )
}
