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
mod place;
mod roots;
mod shape;
mod sharing;
mod specialization;
mod type_names;
mod wrappers;

pub(crate) use math::Math;
pub(crate) use model::*;
pub(crate) use shape::{Matrix, Shape, ShapeId};

use std::collections::HashMap;

use spirv_inlay_reflect::{Length, Type, TypeIndex};

use crate::names::Style;
use crate::shader::Shader;
use place::Placer;
use roots::{Role, Root, Roots, ShaderRoots};

/// The options that shape the plan.
#[derive(Default)]
pub(crate) struct Wishes {
    pub math: Math,
    pub style: Style,
    pub uses_serde: bool,
    pub omits_structs: bool,
    /// The keys of `types:`.
    pub replaced: Vec<String>,
    /// The keys of `shaders:`, if the shaders have modules of their own.
    pub modules: Option<Vec<String>>,
}

/// A message, and the position of what it is about.
pub(crate) enum PlanError {
    Shader(usize, String),
    Replacement(usize, String),
}

pub(crate) fn plan(shaders: &[&Shader], wishes: &Wishes) -> Result<Plan, Vec<PlanError>> {
    let roots = Roots::find(shaders, !wishes.omits_structs)?;
    let mut placer = Placer::new(&roots, wishes.style);
    let mut root_types = Vec::new();
    for (index, own) in roots.shaders.iter().enumerate() {
        let past = |limit| {
            vec![PlanError::Shader(
                index,
                format!("{} is past the limit of {limit}", shaders[index].label),
            )]
        };
        root_types.push(placer.place_roots(&own.roots).map_err(past)?);
    }
    let mut structs = placer.structs;
    math::apply(&mut structs, wishes.math, wishes.uses_serde);

    let mut plan = Plan {
        shapes: roots.shapes,
        structs,
        targets: HashMap::new(),
        shaders: Vec::new(),
        shared: Vec::new(),
    };
    for ((shader, own), types) in shaders.iter().zip(&roots.shaders).zip(root_types) {
        let planned = plan_shader(&mut plan, shader, own, types, wishes.style);
        plan.shaders.push(planned);
    }
    sharing::find_homes(&mut plan, wishes.modules.as_deref());
    let errors = sharing::replace(&mut plan, &wishes.replaced, wishes.style.types());
    if errors.is_empty() {
        Ok(plan)
    } else {
        Err(errors)
    }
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
            (Role::Push, Some(id)) => push_blocks.push(plan_push(plan, shader, root.ty, id)),
            (Role::Target { id, .. }, _) => drop(plan.targets.entry(id).or_insert(ty)),
            _ => {}
        }
    }

    let specialization = if interface.spec_constants.is_empty() {
        ""
    } else {
        "Specialization"
    };
    let variables: Vec<(StructId, &str)> = blocks
        .iter()
        .map(|(root, id)| (*id, &*root.variable))
        .collect();
    let sources: Vec<(TypeIndex, StructId)> =
        blocks.iter().map(|(root, id)| (root.ty, *id)).collect();
    ShaderPlan {
        types: type_names::name_types(
            plan,
            &variables,
            style,
            &["entry", "bindings", specialization],
        ),
        bindings: item_names::bindings(plan, interface, of_resources),
        push_blocks,
        entry_names: item_names::entry_points(interface),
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
