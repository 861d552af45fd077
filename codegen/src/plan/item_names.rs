//! The constants in `bindings`, `entry` and `consts`.

use std::collections::BTreeMap;

use spirv_inlay_reflect::{EntryPoint, Interface};

use super::model::{BindingPlan, ConstantScope, Plan, StructId};
use super::roots::{name_by_number, variable_name};
use super::type_names::repeated;
use crate::names::{Case, Namespace, noise};
use crate::probed::Constant;

/// `blocks` has each resource's struct, and `owners` its entry points.
pub(super) fn bindings(
    plan: &Plan,
    interface: &Interface,
    blocks: Vec<Option<StructId>>,
    owners: &[Vec<&str>],
) -> Vec<BindingPlan> {
    let names: Vec<String> = (interface.resources.iter().zip(&blocks))
        .map(|(resource, block)| {
            let of_block = || plan.shapes.as_struct(plan[(*block)?].shape)?.name.clone();
            variable_name(&resource.name)
                .or_else(of_block)
                .unwrap_or_else(|| name_by_number(resource))
        })
        .collect();
    let plain = constants(&names, "BINDING");
    let ambiguous = repeated(&names);
    let qualified: Vec<String> = (names.iter().zip(owners))
        .map(|(name, owners)| {
            // Slang's heaps are numbered in an order that no use changes, which an owner's name would.
            let namesake = ambiguous.get(name).filter(|name| !name.starts_with("__"));
            let own = noise::entry_parameter(name).or(namesake.map(|name| &**name))?;
            Case::Screaming.apply(&format!("{}_{}", owners.first()?, Case::Snake.apply(own)?))
        })
        .map(Option::unwrap_or_default)
        .collect();
    let mut taken = repeated(&qualified);
    taken.extend(plain.iter().cloned().chain([String::new()]));
    let bindings = plain.into_iter().zip(qualified).zip(names).zip(blocks);
    bindings
        .map(|(((plain, qualified), name), block)| BindingPlan {
            constant: if taken.contains(&qualified) {
                plain
            } else {
                qualified
            },
            name,
            block,
        })
        .collect()
}

/// Each takes the first of its possible names that no other one has.
pub(super) fn entry_points(interface: &Interface) -> Vec<String> {
    let choices: [fn(&EntryPoint) -> String; 3] = [
        |entry| entry.name.clone(),
        // Slang calls every entry point `main`.
        |entry| {
            entry
                .function_name
                .clone()
                .unwrap_or_else(|| entry.name.clone())
        },
        |entry| format!("{}_{}", entry.name, entry.stage),
    ];
    let entries = &interface.entry_points;
    let mut names: Vec<String> = entries
        .iter()
        .map(|entry| noise::without_paths(&entry.name))
        .collect();
    for choice in choices {
        let repeated = repeated(&names);
        for (name, entry) in names
            .iter_mut()
            .zip(entries)
            .filter(|(name, _)| repeated.contains(*name))
        {
            *name = choice(entry);
        }
    }
    constants(&names, "ENTRY")
}

/// `Tonemap::REINHARD` for `Tonemap::Reinhard`.
pub(super) fn constant_scopes(all: &[Constant]) -> Vec<ConstantScope> {
    let mut scopes: BTreeMap<&str, Vec<(usize, String)>> = BTreeMap::new();
    for (index, constant) in all.iter().enumerate() {
        let (scope, name) = constant
            .name
            .rsplit_once("::")
            .unwrap_or(("", &constant.name));
        scopes
            .entry(scope)
            .or_default()
            .push((index, name.to_owned()));
    }
    let lasts: Vec<Option<&str>> = scopes
        .keys()
        .map(|scope| scope.rsplit("::").next())
        .collect();
    let names = Namespace::new(Case::Camel).claim_all(&lasts, |index| format!("Scope{index}"));
    let planned = scopes
        .into_iter()
        .zip(names)
        .map(|((spelled, mut members), name)| {
            // Names that become one in Rust are numbered, which must not follow their order in the source.
            members.sort_by(|a, b| a.1.cmp(&b.1));
            let (indices, names): (Vec<usize>, Vec<String>) = members.into_iter().unzip();
            ConstantScope {
                name: (!spelled.is_empty()).then(|| (name, spelled.to_owned())),
                constants: indices
                    .into_iter()
                    .zip(constants(&names, "CONSTANT"))
                    .collect(),
            }
        });
    planned.collect()
}

fn constants(names: &[String], fallback: &str) -> Vec<String> {
    let names: Vec<Option<&str>> = names.iter().map(|name| Some(&**name)).collect();
    Namespace::new(Case::Screaming).claim_all(&names, |index| format!("{fallback}_{index}"))
}
