//! What one shader calls each of its structs.

use std::collections::{HashMap, HashSet};

use super::model::{Meaning, Plan, StructId, Ty, TypeName};
use crate::names::{Case, Scope, Style};

/// A struct, and the way to it from the first block that holds it.
struct Sighting {
    id: StructId,
    /// As the shader spells it, or made from its place.
    name: String,
    is_declared: bool,
    /// What tells it from another of that name: its block, or for a block its variable.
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
    let sightings = sight_all(plan, roots);
    let fuller = fuller_forms(plan, &sightings);
    let heads: Vec<&Sighting> = sightings
        .iter()
        .filter(|seen| !fuller.contains_key(&seen.id))
        .collect();
    let mut scope = Scope::new(style.types());
    for name in reserved {
        scope.try_claim(name);
    }
    let mut names = name_heads(&heads, &mut scope, style.types());

    let mut types = Vec::new();
    for seen in &sightings {
        if let Some(full) = fuller.get(&seen.id) {
            names.insert(seen.id, scope.claim(format!("{}Tight", names[full])));
        }
        types.push(TypeName {
            name: names[&seen.id].clone(),
            meaning: Meaning::Struct(seen.id),
        });
    }
    for seen in &sightings {
        let Some((element, _)) = plan.tail(seen.id) else {
            continue;
        };
        let name = format!("{}Element", names[&seen.id]);
        if !matches!(element, Ty::Struct(id) if names[id] == name) {
            types.push(TypeName {
                name: scope.claim(name),
                meaning: Meaning::Element(seen.id),
            });
        }
    }
    types
}

/// Blocks first, so that a block is never named as a part of another.
fn sight_all(plan: &Plan, roots: &[(StructId, &str)]) -> Vec<Sighting> {
    let declared = |id: StructId| {
        plan.shapes
            .as_struct(plan[id].shape)
            .filter(|shape| shape.name.is_some())
    };
    let sight = |id: StructId, fallback: String, owner: &str, member: &str| Sighting {
        id,
        name: declared(id)
            .and_then(|shape| shape.name.clone())
            .unwrap_or(fallback),
        is_declared: declared(id).is_some_and(|shape| !shape.is_name_borrowed),
        owner: owner.to_owned(),
        member: member.to_owned(),
    };
    let mut seen = HashSet::new();
    let mut sightings: Vec<Sighting> = (roots.iter().filter(|(id, _)| seen.insert(*id)))
        .map(|&(id, variable)| sight(id, variable.to_owned(), variable, ""))
        .collect();
    for root in 0..sightings.len() {
        let mut pending = vec![root];
        while let Some(holder) = pending.pop() {
            for field in &plan[sightings[holder].id].fields {
                let Some(id) = field.ty.held_struct().filter(|&id| seen.insert(id)) else {
                    continue;
                };
                let member = if matches!(field.ty, Ty::Tail { .. }) && declared(id).is_none() {
                    "element"
                } else {
                    &field.name
                };
                let fallback = joined(&[&sightings[holder].name, member]);
                pending.push(sightings.len());
                sightings.push(sight(id, fallback, &sightings[root].name, member));
            }
        }
    }
    sightings
}

/// For each struct that lacks tail padding which another of its shape has, that other one.
fn fuller_forms(plan: &Plan, sightings: &[Sighting]) -> HashMap<StructId, StructId> {
    let mut largest = HashMap::new();
    for seen in sightings {
        let best = largest.entry(plan[seen.id].shape).or_insert(seen.id);
        if plan[seen.id].size > plan[*best].size {
            *best = seen.id;
        }
    }
    let pairs = sightings
        .iter()
        .map(|seen| (seen.id, largest[&plan[seen.id].shape]));
    pairs
        .filter(|&(id, full)| !plan[id].is_whole && plan[id].size < plan[full].size)
        .collect()
}

fn name_heads(heads: &[&Sighting], scope: &mut Scope, case: Case) -> HashMap<StructId, String> {
    let (declared, made_up): (Vec<&Sighting>, Vec<&Sighting>) =
        heads.iter().partition(|seen| seen.is_declared);
    let mut wanted: Vec<String> = declared.iter().map(|seen| seen.name.clone()).collect();
    for with_member in [false, true] {
        let repeated = repeated(&wanted);
        for (name, seen) in wanted
            .iter_mut()
            .zip(&declared)
            .filter(|(name, _)| repeated.contains(*name))
        {
            let member = if with_member { &seen.member } else { "" };
            *name = match seen.owner.eq_ignore_ascii_case(&seen.name) && member.is_empty() {
                true => joined(&[&seen.name, "Block"]),
                false => joined(&[&seen.owner, member, &seen.name]),
            };
        }
    }
    let wanted: Vec<Option<&str>> = wanted.iter().map(|name| Some(&**name)).collect();
    let claimed = scope.claim_all(&wanted, |_| "Struct".to_owned());
    let mut names: HashMap<StructId, String> =
        declared.iter().map(|seen| seen.id).zip(claimed).collect();

    for seen in made_up {
        let name = case
            .apply(&seen.name)
            .unwrap_or_else(|| "Struct".to_owned());
        let name = match scope.try_claim(&name) {
            true => name,
            // As for a `StructuredBuffer<Particle> particle`.
            false if seen.member.is_empty() && seen.owner != "Pointee" => {
                scope.claim(format!("{name}Block"))
            }
            false => scope.claim(name),
        };
        names.insert(seen.id, name);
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
