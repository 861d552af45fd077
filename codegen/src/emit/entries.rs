//! `entry::`.

use spirv_inlay_reflect::{EntryPoint, Payload, Scalar, StageVariable};

use super::code::commas;
use super::structs::doc_alias;
use super::{Code, Emitter, Scope, ToRust};
use crate::dialect::Dialect;
use crate::names::{escape, noise};
use crate::plan::hash;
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

    /// Fields that have their default are left out.
    fn describe_entry(&self, code: &mut Code, shader: usize, entry: &EntryPoint) {
        let (planned, dialect) = (&self.plan.shaders[shader], self.shaders[shader].dialect);
        let scope = Scope {
            is_nested: true,
            ..self.scope_of(shader)
        };
        let (name, stage) = (entry.name.to_rust(), entry.stage.to_rust());
        put!(
            code,
            "module: &super::__INLAY_MODULE, name: c{name}, stage: {stage},"
        );

        let constant = |index: usize| {
            format!(
                "super::bindings::{}",
                escape(&planned.bindings[index].constant)
            )
        };
        let bindings = entry.resources.iter().map(|used| match used.is_referenced {
            true => format!(
                "{}.used({})",
                constant(used.resource),
                used.access.to_rust()
            ),
            false => format!("{}.listed()", constant(used.resource)),
        });
        put_list(code, "bindings", bindings);
        let is_unused = |index: &usize| {
            entry
                .resources
                .binary_search_by_key(index, |used| used.resource)
                .is_err()
        };
        let unused = (0..planned.bindings.len()).filter(is_unused);
        put_list(
            code,
            "unused",
            unused.map(|index| format!("{}.erase()", constant(index))),
        );

        if let Some(push) = entry.push_block.map(|index| &planned.push_blocks[index]) {
            put!(
                code,
                "push: __inlay::Some(__inlay::PushInfo {{ name: {}, range: {}, block: {}, is_referenced: {} }}),",
                self.plan[push.block].home.name.to_rust(),
                push.range.to_rust(),
                self.layout_of(push.block, scope),
                entry.references_push_block,
            );
        } else {
            put_list(
                code,
                "unused_pushes",
                planned
                    .push_blocks
                    .iter()
                    .map(|push| self.layout_of(push.block, scope)),
            );
        }
        put_list(
            code,
            "payloads",
            entry.payloads.iter().map(|own| payload(own, dialect)),
        );
        put_list(
            code,
            "inputs",
            entry.inputs.iter().map(|own| variable(own, dialect)),
        );
        put_list(
            code,
            "outputs",
            entry.outputs.iter().map(|own| variable(own, dialect)),
        );
        if let Some(size) = &entry.workgroup_size {
            put!(code, "workgroup_size: __inlay::Some({}),", size.to_rust());
        }
        if entry.can_discard {
            put!(code, "can_discard: true,");
        }
        put!(code, "..__inlay::EntryInfo::EMPTY");
    }
}

fn put_list(code: &mut Code, field: &str, items: impl Iterator<Item = String>) {
    let items = commas(items);
    if !items.is_empty() {
        put!(code, "{field}: &[{items}],");
    }
}

/// The shader's spelling of a type that has no explicit layout.
fn spelled(dialect: Dialect, scalar: Scalar, [components, columns, array_len]: [u32; 3]) -> String {
    let ty = match columns {
        1 => dialect.vector(scalar, components),
        _ if dialect.transposes_matrices() => dialect.matrix(scalar, columns, components),
        _ => dialect.matrix(scalar, components, columns),
    };
    if array_len == 0 {
        ty
    } else {
        format!("{ty}[{array_len}]")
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
        per_primitive,
        ..
    } = *variable;
    let name = printable(noise::stage_variable_name(
        variable.name.as_deref().unwrap_or_default(),
    ));
    let ty = spelled(dialect, scalar, [components, columns, array_len]);
    let plain = format!(
        "__inlay::VariableInfo::new({}, {}, {location}, {}, {components})",
        name.to_rust(),
        ty.to_rust(),
        scalar.to_rust()
    );
    if (component, index, columns, array_len) == (0, 0, 1, 0) && !patch && !per_primitive {
        return plain;
    }
    format!(
        "__inlay::VariableInfo {{ component: {component}, index: {index}, columns: {columns}, array_len: {array_len}, \
         patch: {patch}, per_primitive: {per_primitive}, ..{plain} }}"
    )
}

fn payload(payload: &Payload, dialect: Dialect) -> String {
    /// Messages cut a longer text short anyway.
    const SHOWN_MEMBERS: usize = 12;
    let types: Vec<(Scalar, [u32; 3])> = (payload.members.iter())
        .map(|member| {
            (
                member.scalar,
                [member.components, member.columns, member.array_len],
            )
        })
        .collect();
    let mut names: Vec<String> = (payload.members.iter())
        .map(|member| printable(member.name.as_deref().unwrap_or_default()))
        .collect();
    let members = types.iter().zip(&names).take(SHOWN_MEMBERS);
    let members = members.map(|(&(scalar, shape), name)| {
        format!("{} {name}", spelled(dialect, scalar, shape))
            .trim_end()
            .to_owned()
    });
    let (text, in_order) = (format!("{{ {} }}", commas(members)), hash(&names));
    names.sort_unstable();
    format!(
        "__inlay::PayloadInfo {{ kind: {}, text: {}, types: {:#x}, names: [{in_order:#x}, {:#x}] }}",
        payload.kind.to_rust(),
        text.to_rust(),
        hash(&types),
        hash(&names)
    )
}
