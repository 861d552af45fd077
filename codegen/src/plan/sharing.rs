//! Decides where each struct is defined, and which ones `types:` replaces.

use std::collections::{HashMap, HashSet};

use super::PlanError;
use super::model::{Home, Meaning, Plan, StructId};
use crate::names::Case;

/// `modules` has the names of `shaders:`. A name with one meaning in all of them stands beside them.
pub(super) fn find_homes(plan: &mut Plan, modules: Option<&[String]>) {
    let mut meanings: HashMap<&str, Option<Meaning>> = HashMap::new();
    if let Some(modules) = modules {
        meanings.extend(modules.iter().map(|module| (&**module, None)));
        for named in plan.shaders.iter().flat_map(|shader| &shader.types) {
            let meaning = meanings.entry(&named.name).or_insert(Some(named.meaning));
            *meaning = meaning.filter(|known| *known == named.meaning);
        }
    }
    let mut listed = HashSet::new();
    for (index, shader) in plan.shaders.iter().enumerate() {
        for named in &shader.types {
            let is_shared = matches!(meanings.get(&*named.name), Some(Some(_)));
            if is_shared && listed.insert(&named.name) {
                plan.shared.push(named.clone());
            }
            if let Meaning::Struct(id) = named.meaning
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

/// Marks the structs that `keys` name, in Rust's spelling or the shader's.
pub(super) fn replace(plan: &mut Plan, keys: &[String], case: Case) -> Vec<PlanError> {
    let mut errors = Vec::new();
    for (index, key) in keys.iter().enumerate() {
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
                    keys[other]
                )
            } else {
                continue;
            };
            errors.push(PlanError::Replacement(index, message));
            break;
        }
    }
    errors
}

fn structs_called(plan: &Plan, name: &str) -> Vec<StructId> {
    let all = plan.shaders.iter().flat_map(|shader| &shader.types);
    all.filter(|named| named.name == name)
        .filter_map(|named| match named.meaning {
            Meaning::Struct(id) => Some(id),
            Meaning::Element(header) => plan.tail(header)?.0.held_struct(),
        })
        .collect()
}
