//! `WORDS`, and what all entry points of a module share.

use spirv_inlay_reflect::Node;

use super::Code;
use super::code::commas;
use crate::plan::{Rule, SpecializationPlan};
use crate::shader::Shader;
use crate::text::code_span;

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
    put!(code, "source: {:?},\nwords: &__INLAY_WORDS,", shader.label);
    let flags = [
        ("transposed", shader.is_transposed),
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
        put!(code, "extensions: &{:?},", interface.extensions);
    }
    if !interface.spec_constants.is_empty() {
        put!(code, "fingerprint: {fingerprint:#x},\nconstants: &[");
        for (constant, (name, _)) in interface.spec_constants.iter().zip(&plan.names) {
            let (id, scalar, default) = (constant.id, constant.scalar, constant.default);
            put!(
                code,
                "__inlay::ConstantInfo {{ id: {id}, name: {name:?}, scalar: __inlay::Scalar::{scalar:?}, default: {default} }},"
            );
        }
        put!(code, "],\nnodes: &[");
        interface
            .nodes
            .iter()
            .for_each(|node| define_node(code, node));
        put!(code, "],\nrules: &[");
        plan.rules.iter().for_each(|rule| define_rule(code, rule));
        put!(code, "],");
    }
    put!(code, "..__inlay::ModuleInfo::EMPTY\n}};");
}

fn define_node(code: &mut Code, node: &Node) {
    match node {
        Node::Operation {
            op,
            result,
            operand,
            args,
        } => put!(
            code,
            "__inlay::Node::Operation {{ op: __inlay::Operation::{op:?}, result: __inlay::Scalar::{result:?}, \
             operand: __inlay::Scalar::{operand:?}, args: {args:?} }},"
        ),
        // These hold only numbers.
        _ => {
            put!(code, "__inlay::Node::{node:?},")
        }
    }
}

fn define_rule(
    code: &mut Code,
    Rule {
        node,
        scalar,
        subject,
        limit,
        constants,
    }: &Rule,
) {
    put!(
        code,
        "__inlay::Rule {{ node: {node}, scalar: __inlay::Scalar::{scalar:?}, subject: {subject:?}, \
         limit: __inlay::{limit:?}, constants: &{constants:?} }},"
    );
}
