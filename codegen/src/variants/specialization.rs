//! One set of specialization constants for all variants, and the sizes that follow from them.

use std::collections::HashMap;

use spirv_inlay_compile::{OverrideDefault, Wgsl};
use spirv_inlay_reflect::limits::MAX_NODES;
use spirv_inlay_reflect::{Interface, Length, Node};

use super::{Result, Sources, distinct, group};
use crate::text::printable;

/// For each variant: where each of its nodes is among the merged ones.
pub(super) struct Nodes(Vec<Vec<u32>>);

impl Nodes {
    pub fn length(&self, variant: usize, length: Length) -> Length {
        match length {
            Length::Specialized { node, default } => Length::Specialized {
                node: self.0[variant][node as usize],
                default,
            },
            _ => length,
        }
    }
}

pub(super) fn merge(sources: Sources<'_>, interface: &mut Interface) -> Result<Nodes> {
    let all = || sources.all(|own| &own.interface.spec_constants);
    let help = "give each constant an id of its own, the same in every variant";
    for among in group(all().filter(|(_, it)| it.name.is_some()), |_, it| &it.name) {
        let subject = format!(
            "the constant `{}`",
            printable(among[0].1.name.as_deref().unwrap_or_default())
        );
        sources.agree(
            &among,
            |_, it| it.id,
            &subject,
            |id| format!("has the id {id}"),
            help,
        )?;
    }
    interface.spec_constants.clear();
    for among in group(all(), |_, it| it.id) {
        let mut merged = among[0].1.clone();
        let describe = |(name, scalar): &(&Option<String>, _)| {
            format!(
                "is `{scalar} {}`",
                printable(name.as_deref().unwrap_or_default())
            )
        };
        sources.agree(
            &among,
            |_, it| (&it.name, it.scalar),
            &format!("the constant with the id {}", merged.id),
            describe,
            help,
        )?;
        merged.defaults_differ = among
            .iter()
            .any(|(_, it)| it.defaults_differ || it.default != merged.default);
        interface.spec_constants.push(merged);
    }
    interface.spec_constants.sort_by_key(|it| it.id);

    let (mut known, mut places) = (HashMap::new(), Vec::new());
    (interface.nodes, interface.sizes) = Default::default();
    for own in sources.shaders.iter().map(|it| &it.interface) {
        let mut moved: Vec<u32> = Vec::new();
        for mut node in own.nodes.iter().copied() {
            match &mut node {
                Node::Input { constant, .. } => {
                    let id = own.spec_constants[*constant as usize].id;
                    *constant = interface.spec_constants.partition_point(|it| it.id < id) as u32;
                }
                Node::Operation { op, args, .. } => args[..op.arity()]
                    .iter_mut()
                    .for_each(|it| *it = moved[*it as usize]),
                _ => {}
            }
            moved.push(*known.entry(node).or_insert_with(|| {
                interface.nodes.push(node);
                interface.nodes.len() as u32 - 1
            }));
        }
        for mut size in own.sizes.iter().cloned() {
            size.node = moved[size.node as usize];
            interface.sizes.push(size);
        }
        places.push(moved);
    }
    interface.sizes = distinct(std::mem::take(&mut interface.sizes)).0;
    if interface.nodes.len() > MAX_NODES {
        let label = &sources.shaders[0].label;
        return Err(format!(
            "the variants of {label} are past the limit of {MAX_NODES} operations on specialization constants"
        ));
    }
    Ok(Nodes(places))
}

/// Without a text, which each variant has for itself.
pub(super) fn merge_wgsl(sources: Sources<'_>) -> Option<Wgsl> {
    sources.shaders[0].wgsl.as_ref()?;
    let (all, mut merged) = (
        sources.shaders.iter().flat_map(|it| &it.wgsl),
        Wgsl::default(),
    );
    for own in all {
        merged.sizes.extend_from_slice(&own.sizes);
        merged.capabilities.extend_from_slice(&own.capabilities);
        let is_new = |it: &&(_, String)| !merged.traits.contains(it);
        merged
            .traits
            .extend(Vec::from_iter(own.traits.iter().filter(is_new).cloned()));
        for own in &own.overrides {
            let Some(known) = merged.overrides.iter_mut().find(|it| it.id == own.id) else {
                merged.overrides.push(own.clone());
                continue;
            };
            known.users = distinct(known.users.iter().chain(&own.users).cloned()).0;
            known.frozen_for = distinct(known.frozen_for.iter().chain(&own.frozen_for).cloned()).0;
            known.frozen_because = known.frozen_because.clone().max(own.frozen_because.clone());
            if known.default != OverrideDefault::Missing && own.default != OverrideDefault::Constant
            {
                known.default = own.default;
            }
        }
    }
    merged.capabilities = distinct(merged.capabilities).0;
    // A struct has the members of all variants, so the largest size is its own.
    merged.sizes.sort_unstable_by(|a, b| b.cmp(a));
    merged.sizes.dedup_by(|a, b| a.0 == b.0);
    Some(merged)
}
