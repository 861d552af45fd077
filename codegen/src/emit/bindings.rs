//! `bindings::`.

use spirv_inlay_compile::Trait;
use spirv_inlay_reflect::{Access, DescriptorKind, Resource, ResourceCount, Type};

use super::structs::doc_alias;
use super::{Code, Emitter, Scope, ToRust};
use crate::names::{escape, name_hashes};
use crate::plan::{BindingPlan, sized_tail};
use crate::text::code_span;

impl Emitter<'_> {
    pub(super) fn define_bindings(&self, code: &mut Code, shader: usize, fingerprint: u64) {
        let interface = &self.shaders[shader].interface;
        let mut accesses = vec![Access::None; interface.resources.len()];
        for used in interface
            .entry_points
            .iter()
            .flat_map(|entry| &entry.resources)
        {
            accesses[used.resource] = accesses[used.resource].union(used.access);
        }
        let scope = Scope {
            is_nested: true,
            ..self.scope_of(shader)
        };
        put!(
            code,
            "\n/// The descriptor bindings, each named after its variable or else its block."
        );
        put!(code, "pub mod bindings {{\nuse super::__inlay;");
        for ((resource, planned), access) in interface
            .resources
            .iter()
            .zip(&self.plan.shaders[shader].bindings)
            .zip(accesses)
        {
            let Resource {
                set,
                binding,
                kind,
                declared,
                ..
            } = resource;
            put!(
                code,
                "/// The {kind} {} at set {set}, binding {binding}.",
                code_span(&planned.name)
            );
            doc_alias(code, Some(&planned.name), &planned.constant);
            let [exact, loose] = name_hashes(&planned.name);
            put!(
                code,
                "pub const {}: __inlay::Binding<{}> = __inlay::Binding::new(&__inlay::BindingInfo {{\n\
                 name: {}, hash: __inlay::NameHash {{ exact: {exact:#x}, loose: {loose:#x} }}, set: {set}, binding: {binding},",
                escape(&planned.constant),
                self.binding_type(planned, *kind, scope),
                planned.name.to_rust(),
            );
            // What `BindingInfo::EMPTY` has is left out.
            if *kind != DescriptorKind::UniformBuffer {
                put!(code, "kind: {},", kind.to_rust());
            }
            for (field, access) in [("access", access), ("declared", *declared)] {
                if access != Access::Read {
                    put!(code, "{field}: {},", access.to_rust());
                }
            }
            if let Some(block) = planned.block {
                put!(
                    code,
                    "block: __inlay::Some({}),",
                    self.layout_of(block, scope)
                );
            }
            if let Some(Type::Struct(block)) = resource.block.map(|ty| &interface[ty])
                && let Some((_, node)) = sized_tail(block, self.shaders[shader])
            {
                put!(code, "tail_node: __inlay::Some({node}),");
            }
            describe_rest(code, resource, fingerprint);
            if let (Some(wgsl), DescriptorKind::StorageImage) = (&self.shaders[shader].wgsl, kind) {
                let is_atomic = wgsl.has(Trait::Atomic, resource.name.as_deref());
                put!(code, "has_exact_access: true, is_atomic: {is_atomic},");
            }
            put!(code, "..__inlay::BindingInfo::EMPTY\n}});");
        }
        put!(code, "}}");
    }

    fn binding_type(&self, planned: &BindingPlan, kind: DescriptorKind, scope: Scope) -> String {
        match planned.block {
            Some(id) if !self.omits_structs() || self.plan[id].replacement.is_some() => {
                self.path(id, scope)
            }
            _ => kind.to_rust().replace("DescriptorKind", "resource"),
        }
    }
}

fn describe_rest(code: &mut Code, resource: &Resource, fingerprint: u64) {
    if let ResourceCount::Array(length) = resource.count {
        put!(
            code,
            "array: {}, fingerprint: {fingerprint:#x},",
            Some(length).to_rust()
        );
    }
    if let Some(image) = resource.image {
        put!(
            code,
            "image: __inlay::Some(__inlay::ImageInfo::new({}, {}, {}, {})),",
            image.dimension.to_rust(),
            image.format.to_rust(),
            image.sampled_type.to_rust(),
            [image.arrayed, image.multisampled, image.depth].to_rust(),
        );
    }
    if resource.is_comparison {
        put!(code, "is_comparison: true,");
    }
    if let Some(index) = resource.input_attachment_index {
        put!(code, "input_attachment_index: __inlay::Some({index}),");
    }
}
