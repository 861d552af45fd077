//! Names the structs of one shader.

use std::collections::{HashMap, HashSet};

use super::model::{NamedType, Plan, StructId, Ty, TypeName};
use crate::names::{Case, Namespace, Style};

/// A struct, and the path to it from the first block that holds it.
struct StructUse {
    id: StructId,
    /// As the shader spells it, or made from its holder and member.
    name: String,
    is_declared: bool,
    /// Distinguishes structs of one name: the block that holds it, or for a block its variable.
    owner: String,
    member: String,
}

/// `roots` has each block's struct and variable.
pub(super) fn name_types(
    plan: &Plan,
    roots: &[(StructId, &str)],
    style: Style,
    reserved: &[&str],
) -> Vec<TypeName> {
    let uses = find_uses(plan, roots);
    let padded = padded_forms(plan, &uses);
    let untrimmed: Vec<&StructUse> = uses
        .iter()
        .filter(|found| !padded.contains_key(&found.id))
        .collect();
    let mut namespace = Namespace::new(style.types());
    for name in reserved {
        namespace.try_claim(name);
    }
    let mut names = name_structs(&untrimmed, &mut namespace, style.types());

    let mut types = Vec::new();
    for found in &uses {
        if let Some(full) = padded.get(&found.id) {
            names.insert(found.id, namespace.claim(format!("{}Tight", names[full])));
        }
        types.push(TypeName {
            name: names[&found.id].clone(),
            meaning: NamedType::Struct(found.id),
        });
    }
    for found in &uses {
        let Some((element, _)) = plan.tail(found.id) else {
            continue;
        };
        let name = format!("{}Element", names[&found.id]);
        if !matches!(element, Ty::Struct(id) if names[id] == name) {
            types.push(TypeName {
                name: namespace.claim(name),
                meaning: NamedType::Element(found.id),
            });
        }
    }
    types
}

/// Blocks first, so that a block is never named as a part of another.
fn find_uses(plan: &Plan, roots: &[(StructId, &str)]) -> Vec<StructUse> {
    let declared = |id: StructId| {
        plan.shapes
            .as_struct(plan[id].shape)
            .filter(|shape| shape.name.is_some())
    };
    let new_use = |id: StructId, fallback: String, owner: &str, member: &str| StructUse {
        id,
        name: declared(id)
            .and_then(|shape| shape.name.clone())
            .unwrap_or(fallback),
        is_declared: declared(id).is_some_and(|shape| !shape.is_name_borrowed),
        owner: owner.to_owned(),
        member: member.to_owned(),
    };
    let mut seen = HashSet::new();
    let mut uses: Vec<StructUse> = (roots.iter().filter(|(id, _)| seen.insert(*id)))
        .map(|&(id, variable)| new_use(id, variable.to_owned(), variable, ""))
        .collect();
    for root in 0..uses.len() {
        let mut pending = vec![root];
        while let Some(holder) = pending.pop() {
            for field in &plan[uses[holder].id].fields {
                let Some(id) = field.ty.held_struct().filter(|&id| seen.insert(id)) else {
                    continue;
                };
                let member = if matches!(field.ty, Ty::Tail { .. }) && declared(id).is_none() {
                    "element"
                } else {
                    &field.name
                };
                let fallback = joined(&[&uses[holder].name, member]);
                pending.push(uses.len());
                uses.push(new_use(id, fallback, &uses[root].name, member));
            }
        }
    }
    uses
}

/// Maps each struct whose tail padding was cut off to the struct of the same shape that has it.
fn padded_forms(plan: &Plan, uses: &[StructUse]) -> HashMap<StructId, StructId> {
    let mut largest = HashMap::new();
    for found in uses {
        let best = largest.entry(plan[found.id].shape).or_insert(found.id);
        if plan[found.id].size > plan[*best].size {
            *best = found.id;
        }
    }
    let pairs = uses
        .iter()
        .map(|found| (found.id, largest[&plan[found.id].shape]));
    pairs
        .filter(|&(id, full)| !plan[id].is_whole && plan[id].size < plan[full].size)
        .collect()
}

fn name_structs(
    untrimmed: &[&StructUse],
    namespace: &mut Namespace,
    case: Case,
) -> HashMap<StructId, String> {
    let (declared, made_up): (Vec<&StructUse>, Vec<&StructUse>) =
        untrimmed.iter().partition(|found| found.is_declared);
    let mut wanted: Vec<String> = declared.iter().map(|found| found.name.clone()).collect();
    for with_member in [false, true] {
        let repeated = repeated(&wanted);
        for (name, found) in wanted
            .iter_mut()
            .zip(&declared)
            .filter(|(name, _)| repeated.contains(*name))
        {
            let member = if with_member { &found.member } else { "" };
            *name = match found.owner.eq_ignore_ascii_case(&found.name) && member.is_empty() {
                true => joined(&[&found.name, "Block"]),
                false => joined(&[&found.owner, member, &found.name]),
            };
        }
    }
    let wanted: Vec<Option<&str>> = wanted.iter().map(|name| Some(&**name)).collect();
    let claimed = namespace.claim_all(&wanted, |_| "Struct".to_owned());
    let mut names: HashMap<StructId, String> =
        declared.iter().map(|found| found.id).zip(claimed).collect();

    for found in made_up {
        let name = case
            .apply(&found.name)
            .unwrap_or_else(|| "Struct".to_owned());
        let name = match namespace.try_claim(&name) {
            true => name,
            // As for a `StructuredBuffer<Particle> particle`.
            false if found.member.is_empty() && found.owner != "Pointee" => {
                namespace.claim(format!("{name}Block"))
            }
            false => namespace.claim(name),
        };
        names.insert(found.id, name);
    }
    names
}

/// `SrcItem` for `src` and `Item`.
fn joined(words: &[&str]) -> String {
    words
        .iter()
        .filter_map(|word| Case::Camel.apply(word))
        .collect()
}

/// The names that occur more than once.
pub(super) fn repeated(names: &[String]) -> HashSet<String> {
    let mut seen = HashSet::new();
    names
        .iter()
        .filter(|name| !seen.insert(*name))
        .cloned()
        .collect()
}
