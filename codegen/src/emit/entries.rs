//! `entry::`.

use spirv_inlay_reflect::{EntryPoint, Payload, Sampling, StageVariable, WrappedMatrix};

use super::code::commas;
use super::module::other_needs;
use super::structs::doc_alias;
use super::{Code, Emitter, Scope, ToRust};
use crate::dialect::Dialect;
use crate::names::escape;
use crate::shader::Shader;
use crate::text::code_span;
use crate::variants::{Merged, Variant, distinct};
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
        let names = &self.plan.shaders[shader].entry_names;
        for (position, (entry, name)) in interface.entry_points.iter().zip(names).enumerate() {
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
            self.describe_bindings(code, shader, entry);
            self.describe_entry(code, shader, entry, "");
            match &self.shaders[shader].variants {
                Some(merged) => self.define_variants(code, shader, merged, position),
                None => put!(code, "..__inlay::EntryInfo::EMPTY\n}};"),
            }
            put!(code, "__inlay::EntryPoint::new(&INFO)\n}};");
        }
        put!(code, "}}");
    }

    /// Ends the union's `INFO`, and defines the variants of the entry point at `position`.
    fn define_variants(&self, code: &mut Code, shader: usize, merged: &Merged, position: usize) {
        let other_needs = other_needs(self.shaders[shader]);
        let (interfaces, interface_of) = distinct(merged.each.iter().map(|own| {
            let module = other_needs.iter().position(|it| **it == own.needs);
            let (module, mut text) = (module.map(|index| format!("_{index}")), Code::default());
            self.describe_entry(
                &mut text,
                shader,
                &own.entry_points[position],
                &module.unwrap_or_default(),
            );
            text.to_string()
        }));
        put!(
            code,
            "variants: __inlay::Some(__inlay::Shallow::new(&VARIANTS)), ..__inlay::EntryInfo::EMPTY\n}};"
        );
        put!(
            code,
            "static INTERFACES: [__inlay::EntryInfo; {}] = [",
            interfaces.len()
        );
        for interface in interfaces {
            put!(
                code,
                "__inlay::EntryInfo {{\n{interface}bindings: INFO.bindings, unused: INFO.unused, variants: INFO.variants, ..__inlay::EntryInfo::EMPTY\n}},"
            );
        }
        let users = self.shaders[shader].interface.entry_points[position]
            .resources
            .iter()
            .map(|of_any| {
                let uses = |own: &Variant| {
                    own.entry_points[position]
                        .resources
                        .iter()
                        .any(|it| it.resource == of_any.resource && it.is_referenced)
                };
                let bytes = merged.each.chunks(8).map(|eight| {
                    eight
                        .iter()
                        .rev()
                        .fold(0, |bits, own| bits << 1 | u8::from(uses(own)))
                });
                format!("b\"{}\"", Vec::from_iter(bytes).escape_ascii())
            });
        put!(
            code,
            "];\nstatic VARIANTS: __inlay::Variants = __inlay::Variants {{\n\
             family: &super::__INLAY_FAMILY, code: &super::__INLAY_CODE, union: &INFO, interfaces: &INTERFACES,\n\
             interface_of: &[{}],\nusers: &[{}],\n}};",
            commas(interface_of),
            commas(users),
        );
    }

    fn describe_bindings(&self, code: &mut Code, shader: usize, entry: &EntryPoint) {
        let planned = &self.plan.shaders[shader];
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
    }

    /// Fields that have their default are left out. `module` ends the name of its `ModuleInfo`.
    fn describe_entry(&self, code: &mut Code, shader: usize, entry: &EntryPoint, module: &str) {
        let (planned, dialect) = (&self.plan.shaders[shader], self.shaders[shader].dialect);
        let scope = Scope {
            is_nested: true,
            ..self.scope_of(shader)
        };
        let (name, stage) = (entry.name.to_rust(), entry.stage.to_rust());
        put!(
            code,
            "module: &super::__INLAY_MODULE{module}, name: c{name}, stage: {stage},"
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
