//! `Specialization`.

use spirv_inlay_reflect::{Scalar, SpecConstant};

use super::constants::shown;
use super::structs::doc_alias;
use super::{Code, Emitter, types};
use crate::text::code_span;

/// The methods that every `Specialization` has.
const METHODS: &str = include_str!("specialization.rs.in");

impl Emitter<'_> {
    pub(super) fn define_specialization(&self, code: &mut Code, shader: usize) {
        let constants = &self.shaders[shader].interface.spec_constants;
        let planned = &self.plan.shaders[shader].specialization;
        if constants.is_empty() {
            return;
        }
        put!(
            code,
            "\n/// Values for the specialization constants of {}. What is not set is not sent.",
            code_span(&self.shaders[shader].label)
        );
        put!(
            code,
            "#[derive(__inlay::Clone, __inlay::Copy, __inlay::PartialEq, __inlay::Eq, __inlay::Hash)]\n#[must_use]"
        );
        put!(
            code,
            "pub struct Specialization {{ values: __inlay::Values<{}> }}",
            constants.len()
        );
        put!(code, "impl Specialization {{");
        for (index, (constant, (name, method))) in constants.iter().zip(&planned.names).enumerate()
        {
            define_accessors(code, index, constant, name, method);
        }
        put!(code, "}}\n{}", METHODS.trim_end());

        for &(id, node) in planned.sized.iter().filter(|_| !self.omits_structs()) {
            let (header, stride) = (
                self.path(id, self.scope_of(shader)),
                self.plan.tail(id).map_or(0, |tail| tail.1),
            );
            put!(
                code,
                "impl __inlay::SizedBy<Specialization> for {header} {{ const NODE: __inlay::u32 = {node}; const STRIDE: __inlay::usize = {stride}; }}"
            );
        }
    }
}

fn define_accessors(
    code: &mut Code,
    index: usize,
    constant: &SpecConstant,
    name: &str,
    method: &str,
) {
    let ty = types::scalar(constant.scalar);
    let bits = format!("self.values.get({index})");
    let (to_bits, value) = match constant.scalar {
        Scalar::Bool => ("value", format!("{bits} != 0")),
        Scalar::F16 | Scalar::F32 | Scalar::F64 => {
            ("value.to_bits()", format!("{ty}::from_bits({bits} as _)"))
        }
        _ => ("value", format!("{bits} as _")),
    };
    let (spelled, setter) = (code_span(name), format!("with_{method}"));
    put!(
        code,
        "/// Sets {spelled} (`{}`, id {}), whose default is {}.",
        constant.scalar,
        constant.id,
        default(constant)
    );
    if constant.defaults_differ {
        put!(
            code,
            "///\n/// Constants that share this id have different defaults: set it to make them agree."
        );
    }
    doc_alias(code, Some(name), &setter);
    put!(
        code,
        "pub const fn {setter}(self, value: {ty}) -> Self {{ Self {{ values: self.values.with({index}, {to_bits} as _) }} }}"
    );
    put!(
        code,
        "/// The value of {spelled}, which is {} unless it is set.",
        default(constant)
    );
    put!(
        code,
        "#[must_use]\npub const fn get_{method}(&self) -> {ty} {{ {value} }}"
    );
}

fn default(constant: &SpecConstant) -> String {
    format!("`{}`", shown(constant.scalar, constant.default))
}
