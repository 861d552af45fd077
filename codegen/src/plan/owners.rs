//! Tells apart the variables of one name by the entry points that they belong to.
//!
//! Slang calls the `uniform` parameters of every entry point `entryPointParams`. A number after
//! that name would follow their order, and reordering two kernels would swap their structs.

use std::collections::{HashMap, HashSet};

use spirv_inlay_reflect::{BlockVariable, EntryPoint, Interface, Stage};

use super::model::{Plan, StructId, Ty};
use super::roots::{Role, Root};
use super::type_names::{Block, joined};
use crate::names::noise;

/// For each resource, push block and shader record, the constants of its entry points, sorted.
pub(super) struct Owners<'a> {
    pub resources: Vec<Vec<&'a str>>,
    pushes: Vec<Vec<&'a str>>,
    records: Vec<Vec<&'a str>>,
    are_several: bool,
}

impl<'a> Owners<'a> {
    /// `names` has the constant of each entry point.
    pub fn new(interface: &Interface, names: &'a [String]) -> Self {
        let mut resources = vec![Vec::new(); interface.resources.len()];
        let entries =
            Vec::from_iter((interface.entry_points.iter()).zip(names.iter().map(|name| &**name)));
        for &(entry, name) in &entries {
            for used in entry.resources.iter().filter(|used| used.is_referenced) {
                resources[used.resource].push(name);
            }
        }
        if let [(_, only)] = entries[..] {
            resources.fill(vec![only]);
        }
        resources.iter_mut().for_each(|own| own.sort_unstable());
        Self {
            resources,
            are_several: entries.len() > 1,
            pushes: of_blocks(&interface.push_blocks, &entries, |entry| {
                (entry.push_block, !traces_rays(entry.stage))
            }),
            records: of_blocks(&interface.shader_records, &entries, |entry| {
                (entry.shader_record, traces_rays(entry.stage))
            }),
        }
    }

    /// The blocks, each once for every owner that its name needs.
    pub fn qualify(&self, plan: &Plan, blocks: &[(&Root, StructId)]) -> Vec<Block> {
        let shape = |id: StructId| plan.shapes.as_struct(plan[id].shape);
        let own_name = |id: StructId| shape(id).and_then(|shape| shape.name.as_deref());
        let mut namesakes: HashMap<_, HashSet<StructId>> = HashMap::new();
        for &(root, id) in blocks {
            namesakes
                .entry((&root.variable, own_name(id)))
                .or_default()
                .insert(id);
        }
        let (mut qualified, mut pointing) = (Vec::new(), None);
        for &(root, id) in blocks {
            let parameter = noise::entry_parameter(&root.variable);
            let is_ambiguous = namesakes[&(&root.variable, own_name(id))].len() > 1;
            let mut owners = match root.role {
                Role::Target { .. } if is_ambiguous => {
                    let pointing = pointing.get_or_insert_with(|| pointing_members(plan));
                    Vec::from_iter(pointing.get(&id).copied())
                }
                _ if parameter.is_none() && !(is_ambiguous && self.are_several) => Vec::new(),
                Role::Resource(index) => self.resources[index].clone(),
                Role::Push(index) => self.pushes[index].clone(),
                Role::ShaderRecord(index) => self.records[index].clone(),
                _ => Vec::new(),
            };
            let is_params = parameter == Some(noise::PARAMS);
            // Unread parameters of an unknown entry point are named after the first of them.
            if owners.is_empty() && is_params {
                owners.extend(plan[id].fields.first().map(|first| &*first.name));
            }
            if owners.is_empty() {
                let variable = root.variable.clone();
                qualified.push(Block {
                    id,
                    variable,
                    name: None,
                });
            }
            let has_own_name = !is_params
                && shape(id).is_some_and(|shape| shape.name.is_some() && !shape.is_name_borrowed);
            for owner in owners {
                let variable = joined(&[owner, parameter.unwrap_or(&root.variable)]);
                let name = (!has_own_name).then(|| variable.clone());
                qualified.push(Block { id, variable, name });
            }
        }
        qualified
    }
}

/// `of` gives the block that an entry point uses, and whether Slang puts its parameters into
/// blocks of this kind.
fn of_blocks<'a>(
    blocks: &[BlockVariable],
    entries: &[(&EntryPoint, &'a str)],
    of: impl Fn(&EntryPoint) -> (Option<usize>, bool),
) -> Vec<Vec<&'a str>> {
    let is_params = |index: usize| {
        (blocks[index].name.as_deref()).is_some_and(|name| noise::entry_parameter(name).is_some())
    };
    let (mut owners, mut idle) = (vec![Vec::new(); blocks.len()], Vec::new());
    for &(entry, name) in entries {
        let (used, is_of_kind) = of(entry);
        if let Some(index) = used {
            owners[index].push(name);
        }
        if is_of_kind && !used.is_some_and(is_params) {
            idle.push(name);
        }
    }
    // Nothing ties parameters that are not read to their entry point, but both are in one order.
    let unread = (0..blocks.len()).filter(|&index| owners[index].is_empty() && is_params(index));
    let unread = Vec::from_iter(unread);
    if unread.len() == idle.len() {
        for (index, name) in unread.into_iter().zip(idle) {
            owners[index].push(name);
        }
    }
    owners.iter_mut().for_each(|own| own.sort_unstable());
    owners
}

fn traces_rays(stage: Stage) -> bool {
    use Stage::{AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration};
    matches!(
        stage,
        RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable
    )
}

/// For each pointee, the first name by alphabet among the members that hold its address.
fn pointing_members(plan: &Plan) -> HashMap<StructId, &str> {
    let mut names: HashMap<StructId, &str> = HashMap::new();
    for field in plan.structs.iter().flat_map(|planned| &planned.fields) {
        if let Some(Ty::Address(Some(target))) = field.ty.layers().last()
            && let Some(id) = plan.targets.get(target).and_then(|it| it.ty.held_struct())
            && let Some(name) = field.member.as_deref()
        {
            let first = names.entry(id).or_insert(name);
            *first = name.min(first);
        }
    }
    names
}
