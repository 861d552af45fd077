//! Names the structs of one shader.

use std::collections::{HashMap, HashSet};

use super::model::{NamedType, Plan, StructId, Ty, TypeName};
use crate::names::{Case, Namespace, Style};

/// A struct that the host fills as a whole.
pub(super) struct Block {
    pub id: StructId,
    pub variable: String,
    /// In place of the struct's own name. One struct may get several of these.
    pub name: Option<String>,
}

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

/// The first name of a struct is the one that it is defined by.
pub(super) fn name_types(
    plan: &Plan,
    blocks: &[Block],
    style: Style,
    reserved: &[String],
) -> Vec<TypeName> {
    let uses = find_uses(plan, blocks);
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

    let (mut types, mut elements) = (Vec::new(), Vec::new());
    for found in &uses {
        if let Some(full) = padded.get(&found.id) {
            let name = namespace.claim(format!("{}Tight", names[full][0]));
            names.entry(found.id).or_default().push(name);
        }
    }
    let mut seen = HashSet::new();
    for id in uses
        .iter()
        .map(|found| found.id)
        .filter(|&id| seen.insert(id))
    {
        for name in &names[&id] {
            types.push((name.clone(), NamedType::Struct(id)));
            let Some((element, _)) = plan.tail(id) else {
                continue;
            };
            let name = format!("{name}Element");
            if !matches!(element, Ty::Struct(id) if names[id][0] == name) {
                elements.push((namespace.claim(name), NamedType::Element(id)));
            }
        }
    }
    let all = types.into_iter().chain(elements);
    all.map(|(name, meaning)| TypeName { name, meaning })
        .collect()
}

/// Blocks first, so that a block is never named as a part of another. Blocks and members are visited
/// by their names, the shortest first, so that the order of declarations decides no name.
fn find_uses(plan: &Plan, blocks: &[Block]) -> Vec<StructUse> {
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
    let mut uses: Vec<StructUse> = Vec::from_iter(blocks.iter().map(|block| {
        let mut found = new_use(block.id, block.variable.clone(), &block.variable, "");
        if let Some(name) = &block.name {
            (found.name, found.is_declared) = (name.clone(), false);
        }
        found
    }));
    uses.sort_by(|a, b| (rank(&a.name), rank(&a.owner)).cmp(&(rank(&b.name), rank(&b.owner))));
    let mut seen = HashSet::new();
    uses.retain(|found| seen.insert((found.id, found.name.clone())));
    let mut seen: HashSet<StructId> = uses.iter().map(|found| found.id).collect();
    for root in 0..uses.len() {
        let mut pending = vec![root];
        while let Some(holder) = pending.pop() {
            let mut fields = Vec::from_iter(&plan[uses[holder].id].fields);
            fields.sort_by_key(|field| rank(&field.name));
            for field in fields {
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

/// Puts `member_2` before `member_10`.
fn rank(name: &str) -> (usize, &str) {
    (name.len(), name)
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
) -> HashMap<StructId, Vec<String>> {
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
    let mut names: HashMap<StructId, Vec<String>> = (declared.iter().zip(claimed))
        .map(|(found, name)| (found.id, vec![name]))
        .collect();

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
        names.entry(found.id).or_default().push(name);
    }
    names
}

/// `SrcItem` for `src` and `Item`.
pub(super) fn joined(words: &[&str]) -> String {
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
