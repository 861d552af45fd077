//! `WORDS`, and the `ModuleInfo` that all entry points of a module share.

use spirv_inlay_compile::{OverrideDefault, Wgsl};
use spirv_inlay_reflect::{Length, Type};

use super::code::commas;
use super::{Code, ToRust};
use crate::plan::SpecializationPlan;
use crate::shader::{Needs, Shader};
use crate::text::code_span;
use crate::variants::{Merged, distinct};
use crate::wgsl::{marked_text, restricted};

/// Tells a specialization from that of another module. It is 0 for a module without constants.
pub(super) fn fingerprint(shader: &Shader) -> u64 {
    if shader.interface.spec_constants.is_empty() {
        return 0;
    }
    let mix = |hash: u64, word: &u32| {
        (hash.rotate_left(23) ^ u64::from(*word)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let of_variants = shader
        .variants
        .iter()
        .flat_map(|it| &it.each)
        .flat_map(|it| &it.words);
    shader.words.iter().chain(of_variants).fold(1, mix) | 1
}

pub(super) fn define_module(
    code: &mut Code,
    shader: &Shader,
    plan: &SpecializationPlan,
    fingerprint: u64,
) {
    let interface = &shader.interface;
    let words = match &shader.variants {
        Some(merged) => define_variant_code(code, merged),
        None => {
            code.words(&shader.words);
            put!(
                code,
                "/// The SPIR-V module of {}.",
                code_span(&shader.label)
            );
            put!(code, "pub const WORDS: &[__inlay::u32] = &__INLAY_WORDS;");
            "&__INLAY_WORDS"
        }
    };
    put!(
        code,
        "static __INLAY_MODULE: __inlay::ModuleInfo = __inlay::ModuleInfo {{"
    );
    put!(code, "source: {},\nwords: {words},", shader.label.to_rust());
    if shader.is_named_by_module {
        put!(code, "rust_module: __inlay::module_path!(),");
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
    ];
    for (name, _) in flags.into_iter().filter(|(_, is_set)| *is_set) {
        put!(code, "{name}: true,");
    }
    if shader.wgsl.is_none() {
        put!(code, "translators: __inlay::TRANSLATORS,");
    }
    describe_needs(code, shader, &shader.needs(), false);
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
    match &shader.recipe {
        Some(recipe) => put!(code, "..__inlay::reloadable!({})\n}};", recipe.to_rust()),
        None => put!(code, "..__inlay::ModuleInfo::EMPTY\n}};"),
    }
    for (index, needs) in other_needs(shader).iter().enumerate() {
        put!(
            code,
            "static __INLAY_MODULE_{index}: __inlay::ModuleInfo = __inlay::ModuleInfo {{"
        );
        describe_needs(code, shader, needs, true);
        put!(code, "..__INLAY_MODULE\n}};");
    }
}

/// The needs of the variants that have less than all together, each once.
pub(super) fn other_needs(shader: &Shader) -> Vec<&Needs> {
    let (all, each) = (
        shader.needs(),
        shader.variants.iter().flat_map(|it| &it.each),
    );
    distinct(each.map(|it| &it.needs).filter(|it| **it != all)).0
}

/// Gives the words of the union, which has none.
fn define_variant_code(code: &mut Code, merged: &Merged) -> &'static str {
    let (modules, module_of) = distinct(merged.each.iter().map(|it| (&it.words, &it.text)));
    let (mut words, mut starts) = (Vec::new(), vec![0]);
    for (own, _) in &modules {
        words.extend_from_slice(own);
        starts.push(words.len());
    }
    code.words(&words);
    let texts = modules
        .iter()
        .map(|(_, text)| text)
        .filter(|it| !it.is_empty());
    put!(
        code,
        "static __INLAY_CODE: __inlay::VariantCode = __inlay::VariantCode {{\n\
         words: &__INLAY_WORDS,\nstarts: &[{}],\ntexts: &[{}],\nmodule_of: &[{}],\n}};",
        commas(starts),
        commas(texts.map(ToRust::to_rust)),
        commas(module_of),
    );
    "&[]"
}

/// Defaults are left out, unless this `overrides` another module's.
fn describe_needs(code: &mut Code, shader: &Shader, needs: &Needs, overrides: bool) {
    let flags = [
        ("needs_scalar_layout", needs.scalar_layout),
        (
            "needs_uniform_standard_layout",
            needs.uniform_standard_layout,
        ),
    ];
    for (name, is_set) in flags.into_iter().filter(|(_, is_set)| *is_set || overrides) {
        put!(code, "{name}: {is_set},");
    }
    let capabilities =
        (needs.capabilities.iter()).map(|it| format!("__inlay::Capability({})", it.0));
    put!(code, "capabilities: &[{}],", commas(capabilities));
    if !needs.extensions.is_empty() || overrides {
        put!(code, "extensions: &{},", needs.extensions.to_rust());
    }
    if let Some(wgsl) = &shader.wgsl {
        describe_wgsl(code, shader, wgsl, needs);
    }
}

fn describe_wgsl(code: &mut Code, shader: &Shader, wgsl: &Wgsl, needs: &Needs) {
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
        shader
            .variants
            .as_ref()
            .map_or_else(|| marked_text(wgsl), |_| String::new())
            .to_rust(),
        needs.of_naga.to_rust(),
        commas(overrides)
    );
}
