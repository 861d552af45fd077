//! Chooses every Rust type and name for a group of shaders that share their structs.
//!
//! ```text
//! interfaces ─► shapes ─► structs ─► library types ─► names ─► homes ─► replacements
//!             roots, lower   place       math        *_names      sharing
//! ```

mod fault;
mod item_names;
mod lower;
mod math;
mod model;
mod owners;
mod place;
mod roots;
mod shape;
mod sharing;
mod specialization;
mod type_names;
mod wrappers;

pub(crate) use lower::sized_tail;
pub(crate) use model::*;
pub(crate) use shape::{Matrix, Shape, ShapeId, hash};

use std::collections::BTreeMap;

use spirv_inlay_reflect::{Length, Type, TypeIndex};

use crate::group::Group;
use crate::names::Style;
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::Token;
use owners::Owners;
use place::Placer;
use roots::{Role, Root, Roots, ShaderRoots};

/// `None` if `report` got an error.
pub(crate) fn plan(group: &Group<'_>, report: &mut Report<Token>) -> Option<Plan> {
    let Group {
        shaders, options, ..
    } = group;
    let style = options.style.unwrap_or_default();
    let roots = Roots::find(shaders, options.generate_structs != Some(false), report)?;
    let mut placer = Placer::new(&roots, style);
    let mut root_types = Vec::new();
    for (shader, own) in shaders.iter().zip(&roots.shaders) {
        let past = |limit| {
            report.error(
                shader.token,
                format!("{} is past the limit of {limit}", shader.label),
            )
        };
        root_types.push(placer.place_roots(&own.roots).map_err(past).ok()?);
    }
    let mut structs = placer.structs;
    wrappers::mark_lost_matrices(&mut structs, &roots.shapes);
    let math = options.math.map(|math| math.value).unwrap_or_default();
    math::apply(&mut structs, math, group.derives.serde.is_some());

    let mut plan = Plan {
        shapes: roots.shapes,
        structs,
        targets: BTreeMap::new(),
        shaders: Vec::new(),
        shared: Vec::new(),
    };
    for ((shader, own), types) in shaders.iter().zip(&roots.shaders).zip(root_types) {
        let planned = plan_shader(&mut plan, shader, own, types, style);
        plan.shaders.push(planned);
    }
    sharing::find_homes(&mut plan, group);
    sharing::lend_to_headers(&mut plan, shaders);
    sharing::replace(&mut plan, &options.types, style.types(), report);
    report.gate().map(|()| plan)
}

fn plan_shader(
    plan: &mut Plan,
    shader: &Shader,
    own: &ShaderRoots,
    types: Vec<Ty>,
    style: Style,
) -> ShaderPlan {
    let interface = &shader.interface;
    let mut of_resources = vec![None; interface.resources.len()];
    let mut push_blocks = Vec::new();
    let mut blocks: Vec<(&Root, StructId)> = Vec::new();
    for (root, ty) in own.roots.iter().zip(types) {
        let held = ty.held_struct();
        blocks.extend(held.map(|id| (root, id)));
        match (root.role, held) {
            (Role::Resource(index), _) => of_resources[index] = held,
            (Role::Push(_), Some(id)) => push_blocks.push(plan_push(plan, shader, root.ty, id)),
            (
                Role::Target {
                    id,
                    stride,
                    alignment,
                },
                _,
            ) => {
                if let Some(held) = held {
                    let least = alignment.max(plan.shapes.metrics(root.shape).alignment);
                    let known = &mut plan.structs[held.0].target_alignment;
                    *known = (*known).max(Some(least));
                }
                let shape = root.shape;
                plan.targets
                    .entry(id)
                    .or_insert(Target { ty, shape, stride });
            }
            _ => {}
        }
    }

    let specialization = if interface.spec_constants.is_empty() {
        ""
    } else {
        "Specialization"
    };
    let entry_names = item_names::entry_points(interface);
    let owners = Owners::new(interface, &entry_names);
    let sources: Vec<(TypeIndex, StructId)> =
        blocks.iter().map(|(root, id)| (root.ty, *id)).collect();
    let constants = shader.constants.as_ref().map_or("", |_| "consts");
    let mut reserved =
        Vec::from(["entry", "bindings", specialization, constants].map(String::from));
    reserved.extend(shader.variants.iter().flat_map(|it| it.family.type_names()));
    ShaderPlan {
        types: type_names::name_types(plan, &owners.qualify(plan, &blocks), style, &reserved),
        bindings: item_names::bindings(plan, interface, of_resources, &owners.resources),
        push_blocks,
        constants: item_names::constant_scopes(shader.constants.as_deref().unwrap_or_default()),
        entry_names,
        specialization: specialization::plan(shader, &sources, &own.lowered, &plan.shapes),
    }
}

fn plan_push(plan: &mut Plan, shader: &Shader, ty: TypeIndex, block: StructId) -> PushPlan {
    let start = plan[block]
        .fields
        .first()
        .map_or(0, |first| first.offset / 4 * 4);
    let mut end = plan[block].size;
    // An array that constants size counts with its default length, which it may not exceed.
    if let Type::Struct(source) = &shader.interface[ty]
        && let Some((index, _)) = lower::sized_tail(source, shader)
        && let Type::Array {
            length: Length::Specialized { default, .. },
            stride,
            ..
        } = shader.interface[source.members[index].ty]
    {
        end += u64::from(default) * u64::from(stride);
    }
    let range = start..end.next_multiple_of(4).min(u64::from(u32::MAX - 3));
    if plan.tail(block).is_none() {
        plan.structs[block.0].push_range = Some(range.clone());
    }
    PushPlan { block, range }
}
