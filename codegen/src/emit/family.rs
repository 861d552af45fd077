//! `Variant`, its enums, and the constants that differ between variants.

use std::collections::HashMap;

use super::code::commas;
use super::constants::written;
use super::{Code, Emitter, ToRust};
use crate::names::{Case, Namespace, escape};
use crate::options::Invocation;
use crate::shader::Shader;
use crate::text::code_span;
use crate::variants::{Family, Merged, distinct};

const DERIVES: &str = "#[derive(__inlay::Clone, __inlay::Copy, __inlay::fmt::Debug, __inlay::PartialEq, __inlay::Eq, __inlay::Hash)]";

/// For `variants:` outside the members of `shaders:`.
pub(crate) fn define_shared_family(code: &mut Code, invocation: &Invocation, shaders: &[Shader]) {
    if let (Some(family), [_, ..]) = (
        &invocation.options.compile.variants,
        &invocation.shaders[..],
    ) {
        let all = shaders.iter().zip(&invocation.shaders);
        let own = all.filter_map(|(shader, (module, _))| {
            Some((shader, shader.variants.as_ref()?, &*module.value))
        });
        define(
            code,
            family,
            &Vec::from_iter(own.filter(|it| it.1.family.token == family.token)),
        );
    }
}

impl Emitter<'_> {
    /// Defines the shader's own family, or names the shared one in its module.
    pub(super) fn define_family(&self, code: &mut Code, shader: usize) {
        let Some(merged) = &self.shaders[shader].variants else {
            return;
        };
        let family = &merged.family;
        if !matches!(&self.group.shared_family, Some(shared) if shared.token == family.token) {
            return define(code, family, &[(self.shaders[shader], merged, "")]);
        }
        put!(code, "use super::__INLAY_FAMILY;");
        for name in family.type_names() {
            put!(
                code,
                "\n/// The same for all modules of this `shaders:`.\npub type {name} = super::{name};"
            );
        }
    }
}

/// Each of `shaders` has the name of its module.
fn define(code: &mut Code, family: &Family, shaders: &[(&Shader, &Merged, &str)]) {
    let (mut fields, mut from_number, mut to_number) = (Vec::new(), Vec::new(), "0".to_owned());
    let mut weight: u32 = family.dimensions.iter().map(|it| it.len()).product();
    for dimension in &family.dimensions {
        let (name, field, len) = (
            code_span(&dimension.name),
            escape(&dimension.field()),
            dimension.len(),
        );
        weight /= len;
        to_number += &format!(" + self.{field} as __inlay::usize * {weight}");
        let digit = format!("number / {weight} % {len}");
        let Some(ty) = dimension.enum_name() else {
            fields.push(format!(
                "/// Whether {name} is defined.\npub {field}: __inlay::bool,"
            ));
            from_number.push(format!("{field}: {digit} == 1"));
            continue;
        };
        fields.push(format!(
            "/// What {name} is defined as.\npub {field}: {ty},"
        ));
        let values = commas(
            dimension
                .values
                .iter()
                .map(|(value, _)| format!("{ty}::{value}")),
        );
        from_number.push(format!("{field}: [{values}][{digit}]"));
        put!(
            code,
            "\n/// The values of {name}.\n{DERIVES}\npub enum {ty} {{"
        );
        for (value, text) in &dimension.values {
            put!(code, "/// {}.\n{value},", code_span(text));
        }
        put!(code, "}}");
    }
    let (len, fields, from_number) = (family.len(), fields.join("\n"), commas(from_number));
    put!(
        code,
        "\n/// One permutation, for `variant` on a pipeline, a program or an entry point.\n{DERIVES}\n\
         #[allow(clippy::struct_excessive_bools)]\npub struct Variant {{\n{fields}\n}}\n\
         impl __inlay::ShaderVariant for Variant {{\n\
         fn __family() -> &'static __inlay::Family {{ &__INLAY_FAMILY }}\n\
         fn __number(self) -> __inlay::usize {{ self.__inlay_number() }}\n}}\n\
         impl Variant {{\n\
         /// Those that are compiled.\npub const ALL: &'static [Self] = &{{\n\
         let (mut all, mut index) = ([Self::__inlay_of(0); {len}], 0);\n\
         while index < {len} {{ all[index] = Self::__inlay_of(__INLAY_FAMILY.numbers[index] as __inlay::usize); index += 1; }}\n\
         all\n}};\n\
         const fn __inlay_of(number: __inlay::usize) -> Self {{ Self {{ {from_number} }} }}\n\
         const fn __inlay_number(self) -> __inlay::usize {{ {to_number} }}"
    );
    define_methods(code, family, shaders);
    put!(code, "}}");

    let dimensions = family.dimensions.iter().map(|it| {
        format!(
            "({}, &[{}])",
            it.name.to_rust(),
            commas(it.values.iter().map(|(name, _)| name.to_rust()))
        )
    });
    put!(
        code,
        "static __INLAY_FAMILY: __inlay::Family = __inlay::Family {{\n\
         path: __inlay::module_path!(), dimensions: &[{}],\nnumbers: &{},\nclasses: &[{}],\n}};",
        commas(dimensions),
        family.numbers.to_rust(),
        commas(
            classes(family, shaders)
                .iter()
                .map(|(first, count)| format!("({first}, {count})"))
        ),
    );
}

/// The variants that no check can tell apart: the first one's index, and how many.
fn classes(family: &Family, shaders: &[(&Shader, &Merged, &str)]) -> Vec<(usize, usize)> {
    let interfaces = (0..family.len()).map(|variant| {
        let entries = shaders
            .iter()
            .flat_map(|(_, merged, _)| &merged.each[variant].entry_points);
        Vec::from_iter(entries.map(|it| {
            (
                &it.inputs,
                &it.outputs,
                &it.payloads,
                it.push_block,
                it.references_push_block,
            )
        }))
    });
    let mut classes = Vec::new();
    for (variant, class) in distinct(interfaces).1.into_iter().enumerate() {
        classes.resize(classes.len().max(class + 1), (variant, 0));
        classes[class].1 += 1;
    }
    classes
}

/// A method for each constant that differs. Where two shaders disagree, the module's name goes first.
fn define_methods(code: &mut Code, family: &Family, shaders: &[(&Shader, &Merged, &str)]) {
    let mut methods = Vec::new();
    for (shader, merged, module) in shaders {
        for (name, each) in &merged.constants {
            let is_transposed = shader.dialect.transposes_matrices();
            let each = each.iter().map(|it| {
                it.as_ref().map(|it| {
                    written(
                        it.value.scalar,
                        &it.value.axes,
                        &it.value.bits,
                        is_transposed,
                    )
                })
            });
            let each = Vec::from_iter(each);
            if !methods
                .iter()
                .any(|(known, _, values)| (known, values) == (&name, &each))
            {
                methods.push((name, *module, each));
            }
        }
    }
    let mut counts: HashMap<&String, usize> = HashMap::new();
    methods
        .iter()
        .for_each(|(name, ..)| *counts.entry(name).or_default() += 1);
    let mut namespace = Namespace::new(Case::Snake);
    for (name, module, each) in &methods {
        let prefix = if counts[name] > 1 { module } else { "" };
        let method = Case::Snake
            .apply(format!("{prefix}_{}", name.replace("::", "_")).trim_start_matches('_'));
        let method = escape(&namespace.claim(method.unwrap_or_else(|| "constant".to_owned())));
        let ty = each.iter().flatten().next().map_or("", |(ty, _)| ty);
        let is_everywhere = each.iter().all(Option::is_some);
        let (ty, absent) = match is_everywhere {
            true => (ty.to_owned(), ""),
            false => (
                format!("__inlay::Option<{ty}>"),
                ", if it is declared there",
            ),
        };
        let (values, positions) = distinct(each.iter().map(|own| match own {
            Some((_, value)) if is_everywhere => value.clone(),
            Some((_, value)) => format!("__inlay::Some({value})"),
            None => "__inlay::None".to_owned(),
        }));
        put!(
            code,
            "/// The constant {} in this variant{absent}.\n///\n/// # Panics\n///\n/// When `except:` leaves the variant out.\n\
             #[must_use] #[track_caller]\npub const fn {method}(self) -> {ty} {{\n\
             const VALUES: [{ty}; {}] = [{}];\nconst POSITIONS: [__inlay::u16; {}] = [{}];\n\
             VALUES[POSITIONS[__INLAY_FAMILY.index_of(self.__inlay_number())] as __inlay::usize]\n}}",
            code_span(name),
            values.len(),
            commas(&values),
            family.len(),
            commas(positions),
        );
    }
}
