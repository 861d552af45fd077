//! `entry::`.

use spirv_inlay_reflect::{EntryPoint, StageVariable};

use super::code::commas;
use super::structs::doc_alias;
use super::{Code, Emitter, Scope, spelling};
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
        let EntryPoint {
            name,
            stage,
            can_discard,
            ..
        } = entry;
        put!(
            code,
            "module: &super::__INLAY_MODULE, name: c{name:?}, stage: __inlay::Stage::{stage:?}, can_discard: {can_discard},"
        );
        let bindings = entry.resources.iter().map(|used| {
            let constant = escape(&planned.bindings[used.resource].constant);
            format!(
                "super::bindings::{constant}.used(__inlay::Access::{:?})",
                used.access
            )
        });
        put!(code, "bindings: &[{}],", commas(bindings));
        match entry.push_block.map(|index| &planned.push_blocks[index]) {
            Some(push) => put!(
                code,
                "push: __inlay::Some(__inlay::PushInfo {{ name: {:?}, range: {:?}, block: {} }}),",
                self.plan[push.block].home.name,
                push.range,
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
                .map(|own| variable(own, self.shaders[shader].is_transposed));
            put!(code, "{side}: &[{}],", commas(variables));
        }
        match entry.workgroup_size {
            Some(size) => put!(
                code,
                "workgroup_size: __inlay::Some([{}]),",
                commas(size.map(|len| format!("__inlay::Length::{len:?}")))
            ),
            None => put!(code, "workgroup_size: __inlay::None,"),
        }
    }
}

fn variable(variable: &StageVariable, is_hlsl: bool) -> String {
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
        1 => spelling::vector(scalar, components, is_hlsl),
        _ if is_hlsl => spelling::matrix(scalar, columns, components, true),
        _ => spelling::matrix(scalar, components, columns, false),
    };
    if array_len > 0 {
        ty = format!("{ty}[{array_len}]");
    }
    let plain = format!(
        "__inlay::VariableInfo::new({name:?}, {ty:?}, {location}, __inlay::Scalar::{scalar:?}, {components})"
    );
    if (component, index, columns, array_len, patch) == (0, 0, 1, 0, false) {
        return plain;
    }
    format!(
        "__inlay::VariableInfo {{ component: {component}, index: {index}, columns: {columns}, array_len: {array_len}, patch: {patch}, ..{plain} }}"
    )
}
