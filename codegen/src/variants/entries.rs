//! The entry points that stand for all variants.

use spirv_inlay_reflect::{EntryPoint, Interface, Length, ResourceUse, StageVariable};

use super::resources::Places;
use super::specialization::Nodes;
use super::{Result, Sources, distinct, group};
use crate::text::printable;

/// Gives each variant's own entry points, with positions in the merged lists.
pub(super) fn merge(
    sources: Sources<'_>,
    places: &[Places],
    nodes: &Nodes,
    interface: &mut Interface,
) -> Result<Vec<Vec<EntryPoint>>> {
    let mut each = vec![Vec::new(); sources.shaders.len()];
    let all = sources.all(|own| &own.interface.entry_points);
    interface.entry_points.clear();
    for among in group(all, |_, it| (&it.name, &it.function_name, it.stage)) {
        let name = printable(
            among[0]
                .1
                .function_name
                .as_ref()
                .unwrap_or(&among[0].1.name),
        );
        let subject = format!("the {} entry point `{name}`", among[0].1.stage);
        let everyone = Vec::from_iter((0..each.len()).map(|variant| (variant, ())));
        let has_it = |variant, (): &()| among.binary_search_by_key(&variant, |it| it.0).is_ok();
        let help = "declare it in every variant, or choose another with `entry`";
        sources.agree(
            &everyone,
            has_it,
            &subject,
            |has_it| (if *has_it { "is" } else { "is not" }).to_owned(),
            help,
        )?;

        let moved = among.iter().map(|&(variant, own)| {
            (
                variant,
                moved(own, &places[variant], |it| nodes.length(variant, it)),
            )
        });
        let moved = Vec::from_iter(moved);
        let pushes = Vec::from_iter(
            moved
                .iter()
                .filter_map(|(variant, it)| Some((*variant, it.push_block?))),
        );
        if !pushes.is_empty() {
            let help = "declare one block for all variants";
            sources.agree(
                &pushes,
                |_, it| *it,
                &subject,
                |it| format!("has push block {}", it + 1),
                help,
            )?;
        }
        interface
            .entry_points
            .push(union(&Vec::from_iter(moved.iter().map(|(_, it)| it))));
        moved
            .into_iter()
            .for_each(|(variant, own)| each[variant].push(own));
    }
    Ok(each)
}

fn moved(own: &EntryPoint, places: &Places, length: impl Fn(Length) -> Length) -> EntryPoint {
    let mut entry = own.clone();
    entry
        .resources
        .iter_mut()
        .for_each(|it| it.resource = places.resources[it.resource]);
    entry.resources.sort_by_key(|it| it.resource);
    entry.push_block = own.push_block.map(|it| places.push_blocks[it]);
    entry.shader_record = own.shader_record.map(|it| places.shader_records[it]);
    entry.workgroup_size = own.workgroup_size.map(|size| size.map(&length));
    entry
}

fn union(all: &[&EntryPoint]) -> EntryPoint {
    let mut entry = all[0].clone();
    let mut uses: Vec<ResourceUse> = distinct(all.iter().flat_map(|it| &it.resources).copied()).0;
    uses.sort_by_key(|it| it.resource);
    uses.dedup_by(|later, kept| {
        let is_same = later.resource == kept.resource;
        if is_same {
            kept.access = kept.access.union(later.access);
            kept.is_referenced |= later.is_referenced;
            kept.sampling = kept.sampling.max(later.sampling);
        }
        is_same
    });
    let variables = |list: fn(&EntryPoint) -> &Vec<StageVariable>| {
        let mut variables = distinct(all.iter().flat_map(|it| list(it))).0;
        variables.sort_by_key(|it| (it.location, it.component));
        variables.into_iter().cloned().collect()
    };
    (entry.resources, entry.inputs, entry.outputs) = (
        uses,
        variables(|it| &it.inputs),
        variables(|it| &it.outputs),
    );
    entry.push_block = all.iter().find_map(|it| it.push_block);
    entry.references_push_block = all.iter().any(|it| it.references_push_block);
    entry.shader_record = all.iter().find_map(|it| it.shader_record);
    entry.can_discard = all.iter().any(|it| it.can_discard);
    entry
        .workgroup_size
        .take_if(|size| all.iter().any(|it| it.workgroup_size != Some(*size)));
    entry
}
