//! `entry::`.

use spirv_inlay_reflect::{EntryPoint, Payload, Sampling, StageVariable, WrappedMatrix};

use super::code::commas;
use super::structs::doc_alias;
use super::{Code, Emitter, Scope, ToRust};
use crate::dialect::Dialect;
use crate::names::escape;
use crate::shader::Shader;
use crate::text::code_span;
use crate::varyings::{PayloadDigest, name_and_type};

impl Emitter<'_> {
    pub(super) fn define_entries(&self, code: &mut Code, shader: usize) {
        put!(
            code,
            "\n/// The entry points.\npub mod entry {{\nuse super::__inlay;"
        );
        let (interface, bindings) = (
            &self.shaders[shader].interface,
            &self.plan.shaders[shader].bindings,
        );
        if (interface.entry_points.iter()).any(|entry| entry.resources.len() < bindings.len()) {
            let all = bindings
                .iter()
                .map(|own| format!("super::bindings::{}.erase()", escape(&own.constant)));
            put!(
                code,
                "static __INLAY_DECLARED: &[__inlay::AnyBinding<'static>] = &[{}];",
                commas(all)
            );
        }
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
        let bindings = entry.resources.iter().map(|used| {
            let (constant, access) = (constant(used.resource), used.access.to_rust());
            match (used.is_referenced, used.sampling) {
                (false, _) => format!("{constant}.listed()"),
                (_, Sampling::Never) => format!("{constant}.used({access})"),
                (_, sampling) => {
                    format!("{constant}.used({access}).sampled({})", sampling.to_rust())
                }
            }
        });
        put_list(code, "bindings", bindings);
        // A list for each entry point would grow with the square of a file that has hundreds.
        let used = || entry.resources.iter().map(|used| used.resource);
        let starts = [0].into_iter().chain(used().map(|index| index + 1));
        let runs = starts.zip(used().chain([planned.bindings.len()]));
        let runs = (runs.filter(|(start, end)| start < end))
            .map(|(start, end)| format!("__inlay::run_of(__INLAY_DECLARED, {start}, {end})"));
        put_list(code, "unused", runs);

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
            entry
                .inputs
                .iter()
                .map(|own| variable(own, self.shaders[shader])),
        );
        put_list(
            code,
            "outputs",
            entry
                .outputs
                .iter()
                .map(|own| variable(own, self.shaders[shader])),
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

fn variable(variable: &StageVariable, shader: &Shader) -> String {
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
    let (name, ty) = name_and_type(variable, shader.dialect);
    let plain = format!(
        "__inlay::VariableInfo::new({}, {}, {location}, {}, {components})",
        name.to_rust(),
        ty.to_rust(),
        scalar.to_rust()
    );
    if (component, index, columns, array_len) == (0, 0, 1, 0) && !patch && !per_primitive {
        return plain;
    }
    let wrapped = match variable.wrapped_matrix {
        Some(WrappedMatrix::Rows) => ".rows()",
        Some(WrappedMatrix::Columns) if shader.is_hlsl => ".columns(true)",
        Some(WrappedMatrix::Columns) => ".columns(false)",
        None => "",
    };
    format!(
        "__inlay::VariableInfo {{ component: {component}, index: {index}, columns: {columns}, array_len: {array_len}, \
         patch: {patch}, per_primitive: {per_primitive}, ..{plain}{wrapped} }}"
    )
}

fn payload(payload: &Payload, dialect: Dialect) -> String {
    let PayloadDigest {
        kind,
        text,
        types,
        names: [in_order, sorted],
    } = PayloadDigest::of(payload, dialect);
    format!(
        "__inlay::PayloadInfo {{ kind: {}, text: {}, types: {types:#x}, names: [{in_order:#x}, {sorted:#x}] }}",
        kind.to_rust(),
        text.to_rust()
    )
}
