//! `Specialization`.

use spirv_inlay_compile::{Override, OverrideDefault};
use spirv_inlay_reflect::{Scalar, SpecConstant};

use super::structs::doc_alias;
use super::{Code, Emitter, types};
use crate::dialect::Dialect;
use crate::text::{code_span, shown};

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
            "#[repr(transparent)]\npub struct Specialization {{ values: __inlay::Values<{0}> }}\n\
             unsafe impl __inlay::Specializes<{0}> for Specialization {{}}",
            constants.len()
        );
        put!(code, "impl Specialization {{");
        for (index, (constant, (name, method))) in constants.iter().zip(&planned.names).enumerate()
        {
            let mut overrides = self.shaders[shader]
                .wgsl
                .iter()
                .flat_map(|wgsl| &wgsl.overrides);
            let own = overrides.find(|own| own.id == constant.id);
            let follows_variant =
                constant.defaults_differ && self.shaders[shader].variants.is_some();
            define_accessors(
                code,
                (index, constant),
                (own, follows_variant),
                name,
                method,
            );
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
    (index, constant): (usize, &SpecConstant),
    (wgsl, follows_variant): (Option<&Override>, bool),
    name: &str,
    method: &str,
) {
    let (scalar, id, ty) = (constant.scalar, constant.id, types::scalar(constant.scalar));
    let from_bits = |bits: &str| match scalar {
        Scalar::Bool => format!("{bits} != 0"),
        _ if has_float_type(scalar) => format!("{ty}::from_bits({bits} as _)"),
        _ => format!("{bits} as _"),
    };
    let to_bits = if has_float_type(scalar) {
        "value.to_bits()"
    } else {
        "value"
    };
    let (spelled, setter) = (code_span(name), format!("with_{method}"));
    let (kind, value) = (
        wgsl.map_or(OverrideDefault::Constant, |own| own.default),
        shown(scalar, constant.default),
    );
    let default = match kind {
        OverrideDefault::Constant if follows_variant => {
            "whose default differs between variants".to_owned()
        }
        OverrideDefault::Constant => format!("whose default is `{value}`"),
        OverrideDefault::Derived => "whose default follows other overrides".to_owned(),
        OverrideDefault::Missing => "which has no default and must be set".to_owned(),
    };
    let dialect = if wgsl.is_some() {
        Dialect::Wgsl
    } else {
        Dialect::Other
    };
    put!(
        code,
        "/// Sets {spelled} (`{}`, id {id}), {default}.",
        dialect.vector(scalar, 1)
    );
    match wgsl {
        Some(own) if !own.frozen_for.is_empty() => {
            put!(
                code,
                "///\n/// It {}, so only wgpu can change it.",
                own.frozen_because
            )
        }
        None if constant.defaults_differ && !follows_variant => put!(
            code,
            "///\n/// Constants that share this id have different defaults: set it to make them agree."
        ),
        _ => {}
    }
    doc_alias(code, Some(name), &setter);
    put!(
        code,
        "pub const fn {setter}(self, value: {ty}) -> Self {{ Self {{ values: self.values.with({index}, {to_bits} as _) }} }}"
    );
    let (ty, body) = if kind == OverrideDefault::Constant && !follows_variant {
        put!(
            code,
            "/// The value of {spelled}, which is `{value}` unless it is set."
        );
        (ty.clone(), from_bits(&format!("self.values.get({index})")))
    } else {
        put!(code, "/// The value of {spelled}, if it is set.");
        let body = format!(
            "match self.values.get_if_set({index}) {{ __inlay::Some(bits) => __inlay::Some({}), __inlay::None => __inlay::None }}",
            from_bits("bits")
        );
        (format!("__inlay::Option<{ty}>"), body)
    };
    put!(
        code,
        "#[must_use]\npub const fn get_{method}(&self) -> {ty} {{ {body} }}"
    );
}

/// Other floats are their bits in Rust.
fn has_float_type(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::F64)
}
