//! `WORDS`, and the `ModuleInfo` that all entry points of a module share.

use spirv_inlay_compile::{OverrideDefault, Wgsl};
use spirv_inlay_reflect::{Length, Type};

use super::code::commas;
use super::{Code, ToRust};
use crate::plan::SpecializationPlan;
use crate::shader::Shader;
use crate::text::code_span;
use crate::wgsl::{marked_text, restricted};

/// Tells a specialization from that of another module. It is 0 for a module without constants.
pub(super) fn fingerprint(shader: &Shader) -> u64 {
    if shader.interface.spec_constants.is_empty() {
        return 0;
    }
    let mix = |hash: u64, word: &u32| {
        (hash.rotate_left(23) ^ u64::from(*word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    shader.words.iter().fold(1, mix) | 1
}

pub(super) fn define_module(
    code: &mut Code,
    shader: &Shader,
    plan: &SpecializationPlan,
    fingerprint: u64,
) {
    let interface = &shader.interface;
    code.words(&shader.words);
    put!(
        code,
        "/// The SPIR-V module of {}.",
        code_span(&shader.label)
    );
    put!(code, "pub const WORDS: &[__inlay::u32] = &__INLAY_WORDS;");

    put!(
        code,
        "static __INLAY_MODULE: __inlay::ModuleInfo = __inlay::ModuleInfo {{"
    );
    put!(
        code,
        "source: {},\nwords: &__INLAY_WORDS,",
        shader.label.to_rust()
    );
    if shader.is_variant {
        put!(code, "variant: __inlay::module_path!(),");
    }
    let is_specialized = |ty: &Type| {
        matches!(
            ty,
            Type::Array {
                length: Length::Specialized { .. },
                ..
            }
        )
    };
    let flags = [
        (
            "specializes_blocks",
            interface.types.iter().any(is_specialized),
        ),
        ("transposed", shader.dialect.transposes_matrices()),
        ("needs_scalar_layout", interface.needs_scalar_layout),
        (
            "needs_uniform_standard_layout",
            interface.needs_uniform_standard_layout,
        ),
    ];
    for (name, _) in flags.into_iter().filter(|(_, is_set)| *is_set) {
        put!(code, "{name}: true,");
    }
    let capabilities = interface
        .capabilities
        .iter()
        .map(|capability| format!("__inlay::Capability({})", capability.0));
    put!(code, "capabilities: &[{}],", commas(capabilities));
    if !interface.extensions.is_empty() {
        put!(code, "extensions: &{},", interface.extensions.to_rust());
    }
    if !interface.spec_constants.is_empty() {
        put!(code, "fingerprint: {fingerprint:#x},\nconstants: &[");
        for (constant, (name, _)) in interface.spec_constants.iter().zip(&plan.names) {
            let (id, name, scalar) = (constant.id, name.to_rust(), constant.scalar.to_rust());
            put!(
                code,
                "__inlay::ConstantInfo {{ id: {id}, name: {name}, scalar: {scalar}, default: {} }},",
                constant.default
            );
        }
        put!(code, "],\nnodes: &[");
        for node in &interface.nodes {
            put!(code, "{},", node.to_rust());
        }
        put!(code, "],\nrules: &[");
        for rule in &plan.rules {
            put!(
                code,
                "__inlay::SizeRule {{ node: {}, scalar: {}, subject: {}, limit: {}, constants: &{} }},",
                rule.node,
                rule.scalar.to_rust(),
                rule.subject.to_rust(),
                rule.limit.to_rust(),
                rule.constants.to_rust()
            );
        }
        put!(code, "],");
    }
    if let Some(wgsl) = &shader.wgsl {
        describe_wgsl(code, shader, wgsl);
    }
    match &shader.recipe {
        Some(recipe) => put!(code, "..__inlay::reloadable!({})\n}};", recipe.to_rust()),
        None => put!(code, "..__inlay::ModuleInfo::EMPTY\n}};"),
    }
}

fn describe_wgsl(code: &mut Code, shader: &Shader, wgsl: &Wgsl) {
    let constants = &shader.interface.spec_constants;
    let overrides = restricted(wgsl).filter_map(|own| {
        Some(format!(
            "__inlay::OverrideInfo {{ constant: {}, required_by: &{}, frozen_for: &{}, frozen_because: {} }}",
            constants.iter().position(|constant| constant.id == own.id)?,
            if own.default == OverrideDefault::Missing { &own.users[..] } else { &[] }.to_rust(),
            own.frozen_for.to_rust(),
            own.frozen_because.to_rust()
        ))
    });
    put!(
        code,
        "wgsl: __inlay::Some(&__inlay::WgslInfo {{\ntext: {},\ncapabilities: &{}, overrides: &[{}],\n}}),",
        marked_text(wgsl).to_rust(),
        wgsl.capabilities.to_rust(),
        commas(overrides)
    );
}
