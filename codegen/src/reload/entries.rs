//! The parts of an entry point that a reload may change, as data for the runtime crate.
#![allow(missing_docs)]

use std::ops::Range;

use spirv_inlay_reflect::{Access, EntryPoint, Resource, Sampling, Stage, StageVariable};

use crate::plan::{Plan, StructId};
use crate::shader::Shader;
use crate::varyings::{PayloadDigest, name_and_type};

pub struct Entry {
    pub name: String,
    pub stage: Stage,
    pub bindings: Vec<Used>,
    pub push: Option<Push>,
    pub inputs: Vec<Variable>,
    pub outputs: Vec<Variable>,
    pub payloads: Vec<PayloadDigest>,
    pub can_discard: bool,
}

pub struct Used {
    pub name: String,
    pub resource: Resource,
    /// Of its block's layout.
    pub fingerprint: Option<u64>,
    pub access: Access,
    pub sampling: Sampling,
    pub is_referenced: bool,
}

pub struct Push {
    pub fingerprint: u64,
    pub range: Range<u32>,
    pub is_referenced: bool,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub ty: String,
    pub reflected: StageVariable,
}

pub(super) fn describe(shader: &Shader, entry_points: &[EntryPoint], plan: &Plan) -> Vec<Entry> {
    let (interface, planned) = (&shader.interface, &plan.shaders[0]);
    let fingerprint = |id: StructId| plan.shapes.metrics(plan[id].shape).fingerprint;
    let variables = |list: &[StageVariable]| -> Vec<Variable> {
        let described = list
            .iter()
            .map(|own| (name_and_type(own, shader.dialect), own.clone()));
        described
            .map(|((name, ty), reflected)| Variable {
                name,
                ty,
                reflected,
            })
            .collect()
    };
    let entries = entry_points.iter().map(|entry| Entry {
        name: entry.name.clone(),
        stage: entry.stage,
        bindings: Vec::from_iter(entry.resources.iter().map(|used| Used {
            name: planned.bindings[used.resource].name.clone(),
            resource: interface.resources[used.resource].clone(),
            fingerprint: planned.bindings[used.resource].block.map(fingerprint),
            access: used.access,
            sampling: used.sampling,
            is_referenced: used.is_referenced,
        })),
        push: entry
            .push_block
            .map(|index| &planned.push_blocks[index])
            .map(|push| Push {
                fingerprint: fingerprint(push.block),
                range: push.range.start as u32..push.range.end as u32,
                is_referenced: entry.references_push_block,
            }),
        inputs: variables(&entry.inputs),
        outputs: variables(&entry.outputs),
        payloads: entry
            .payloads
            .iter()
            .map(|payload| PayloadDigest::of(payload, shader.dialect))
            .collect(),
        can_discard: entry.can_discard,
    });
    entries.collect()
}
