//! Decides where each struct is defined, and which ones `types:` replaces.

use std::collections::{HashMap, HashSet};

use super::model::{Home, NamedType, Plan, StructId};
use crate::group::{Group, Modules};
use crate::names::Case;
use crate::options::Replacement;
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::Token;

/// A name that has one meaning in all the modules of `shaders:` is defined beside those modules.
pub(super) fn find_homes(plan: &mut Plan, group: &Group<'_>) {
    let of_family = Vec::from_iter(group.shared_family.iter().flat_map(|it| it.type_names()));
    let mut meanings: HashMap<&str, Option<NamedType>> = HashMap::new();
    if let Modules::Each(modules) = &group.modules {
        meanings.extend(of_family.iter().map(|name| (&**name, None)));
        meanings.extend(modules.iter().map(|module| (&*module.value, None)));
        for named in plan.shaders.iter().flat_map(|shader| &shader.types) {
            let meaning = meanings.entry(&named.name).or_insert(Some(named.meaning));
            *meaning = meaning.filter(|known| *known == named.meaning);
        }
    }
    let mut listed = HashSet::new();
    for (index, shader) in plan.shaders.iter().enumerate() {
        for named in &shader.types {
            let is_shared = meanings.get(&*named.name) == Some(&Some(named.meaning));
            if is_shared && listed.insert(&named.name) {
                plan.shared.push(named.clone());
            }
            if let NamedType::Struct(id) = named.meaning
                && plan.structs[id.0].home.name.is_empty()
            {
                plan.structs[id.0].home = Home {
                    name: named.name.clone(),
                    shader: index,
                    is_shared,
                };
            }
        }
    }
}

/// A header also names the structs that it declares and that only other shaders' blocks hold.
pub(super) fn lend_to_headers(plan: &mut Plan, shaders: &[&Shader]) {
    for (own, shader) in plan.shaders.iter_mut().zip(shaders) {
        let Some(declared) = &shader.header else {
            continue;
        };
        for named in &plan.shared {
            if let NamedType::Struct(id) = named.meaning
                && let Some(name) = plan
                    .shapes
                    .as_struct(plan.structs[id.0].shape)
                    .and_then(|shape| shape.name.as_ref())
                && declared.contains(name)
                && own.types.iter().all(|known| known.name != named.name)
            {
                own.types.push(named.clone());
            }
        }
    }
}

/// Marks the structs that `types:` names, in Rust's spelling or the shader's.
pub(super) fn replace(
    plan: &mut Plan,
    types: &[Replacement],
    case: Case,
    report: &mut Report<Token>,
) {
    for (index, Replacement { name, .. }) in types.iter().enumerate() {
        let key = &name.value;
        let mut ids = structs_called(plan, key);
        if let (true, Some(converted)) = (ids.is_empty(), case.apply(key)) {
            ids = structs_called(plan, &converted);
        }
        for id in ids {
            let planned = &mut plan.structs[id.0];
            let message = if planned.is_before_gap {
                format!(
                    "`{key}` cannot be replaced: it is an element of an array whose last element is cut short\n\
                     help: keep the generated struct, and give yours `#[inlay(matches = …)]`"
                )
            } else if let Some(other) = planned
                .replacement
                .replace(index)
                .filter(|&other| other != index)
            {
                format!(
                    "`{key}` and `{}` are one struct, which can be replaced only once",
                    types[other].name.value
                )
            } else {
                continue;
            };
            report.error(name.token, message);
            break;
        }
    }
}

fn structs_called(plan: &Plan, name: &str) -> Vec<StructId> {
    let all = plan.shaders.iter().flat_map(|shader| &shader.types);
    all.filter(|named| named.name == name)
        .filter_map(|named| match named.meaning {
            NamedType::Struct(id) => Some(id),
            NamedType::Element(header) => plan.tail(header)?.0.held_struct(),
        })
        .collect()
}
