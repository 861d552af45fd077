//! The names of specialization constants, and the sizes that they must not break.

use std::collections::{HashMap, HashSet};

use spirv_inlay_reflect::{self as reflect, Interface, Length, SizeRole, Type, TypeIndex};

use super::lower::{Lowered, member_label, sized_tail};
use super::model::{SizeRule, SpecializationPlan, StructId};
use super::shape::Shapes;
use crate::names::{Case, Namespace};
use crate::shader::Shader;
use crate::text::printable;

/// The most elements that an array in a block may have, with the texts of its [`SizeRule`].
struct Limit {
    subject: String,
    most: u32,
    obstacle: String,
}

/// `blocks` has each block's type in the module, and its struct.
pub(super) fn plan(
    shader: &Shader,
    blocks: &[(TypeIndex, StructId)],
    lowered: &Lowered,
    shapes: &Shapes,
) -> SpecializationPlan {
    let interface = &shader.interface;
    if interface.spec_constants.is_empty() {
        return SpecializationPlan::default();
    }
    let mut limits = limits(shader, lowered, shapes);
    let mut seen = HashSet::new();
    let mut rules = Vec::new();
    for size in interface.sizes.iter().filter(|size| seen.insert(size.node)) {
        let (node, scalar, constants) = (
            size.node,
            size.scalar,
            interface.constants_behind(size.node),
        );
        if let Some(Limit {
            subject,
            most,
            obstacle,
        }) = limits.remove(&node)
        {
            rules.push(SizeRule {
                node,
                scalar,
                subject,
                limit: Some((most, obstacle)),
                constants,
            });
            continue;
        }
        let subject = match &size.role {
            SizeRole::ArrayLength { name: Some(name) } => {
                format!("the length of `{}`", printable(name))
            }
            SizeRole::ArrayLength { name: None } => "the length of an array".to_owned(),
            SizeRole::Workgroup { axis, .. } => {
                format!("the workgroup's {} size", axis_name(*axis))
            }
            _ => "a size".to_owned(),
        };
        rules.push(SizeRule {
            node,
            scalar,
            subject,
            limit: None,
            constants,
        });
    }
    SpecializationPlan {
        names: names(interface),
        rules,
        sized: sized_headers(shader, blocks),
    }
}

fn names(interface: &Interface) -> Vec<(String, String)> {
    let constants = &interface.spec_constants;
    let declared: Vec<Option<&str>> = constants
        .iter()
        .map(|constant| constant.name.as_deref())
        .collect();
    let methods = Namespace::new(Case::Snake).claim_all(&declared, |index| {
        match constants[index].workgroup_axis {
            Some(axis) => format!("local_size_{}", axis_name(axis)),
            None => format!("constant_{}", constants[index].id),
        }
    });
    let pairs = declared.into_iter().zip(methods);
    pairs
        .map(|(name, method)| (name.map_or_else(|| method.clone(), printable), method))
        .collect()
}

fn axis_name(axis: u8) -> char {
    char::from(b'x' + axis)
}

/// Leaves out a struct that serves two blocks whose lengths differ.
fn sized_headers(shader: &Shader, blocks: &[(TypeIndex, StructId)]) -> Vec<(StructId, u32)> {
    let node_of = |ty: TypeIndex| match &shader.interface[ty] {
        Type::Struct(source) => sized_tail(source, shader).map(|(_, node)| node),
        _ => None,
    };
    let mut nodes: HashMap<StructId, Option<u32>> = HashMap::new();
    for &(ty, id) in blocks {
        let node = node_of(ty);
        nodes
            .entry(id)
            .and_modify(|known| *known = known.filter(|_| *known == node))
            .or_insert(node);
    }
    blocks
        .iter()
        .filter_map(|(_, id)| Some((*id, nodes.remove(id)??)))
        .collect()
}

/// The tightest limit for each node. Offsets and strides were fixed for the default lengths.
fn limits(shader: &Shader, lowered: &Lowered, shapes: &Shapes) -> HashMap<u32, Limit> {
    let interface = &shader.interface;
    let mut limits: HashMap<u32, Limit> = HashMap::new();
    for (position, ty) in interface.types.iter().enumerate() {
        let Type::Struct(source) = ty else { continue };
        let is_push = interface
            .push_blocks
            .iter()
            .any(|push| push.ty.0 as usize == position);
        let free_tail = sized_tail(source, shader)
            .filter(|_| !is_push)
            .map(|(index, _)| index);
        let mut order: Vec<usize> = (0..source.members.len()).collect();
        order.sort_by_key(|&index| source.members[index].offset);

        for (rank, &index) in order.iter().enumerate() {
            let (member, next) = (&source.members[index], order.get(rank + 1));
            let (mut layer, mut is_outermost) = (member.ty, true);
            while let Type::Array {
                element,
                length,
                stride,
            } = interface[layer]
            {
                if let Length::Specialized { node, default } = length
                    && !(is_outermost && free_tail == Some(index))
                {
                    let (most, obstacle) = match next {
                        _ if !is_outermost => (default, "the next element".to_owned()),
                        Some(&next) => {
                            let element = lowered
                                .get(element)
                                .map_or(0, |id| shapes.metrics(id).extent as u32);
                            let room = source.members[next].offset - member.offset;
                            let most = room
                                .checked_sub(element)
                                .map_or(0, |head| head / stride + 1);
                            (
                                most,
                                format!("`{}`", printable(&member_label(source, next))),
                            )
                        }
                        None => (default, format!("the end of `{}`", struct_name(source))),
                    };
                    if limits.get(&node).is_none_or(|known| most < known.most) {
                        let subject = format!(
                            "the length of `{}.{}`",
                            struct_name(source),
                            printable(&member_label(source, index))
                        );
                        limits.insert(
                            node,
                            Limit {
                                subject,
                                most,
                                obstacle,
                            },
                        );
                    }
                }
                (layer, is_outermost) = (element, false);
            }
        }
    }
    limits
}

fn struct_name(source: &reflect::Struct) -> String {
    printable(source.name.as_deref().unwrap_or("struct"))
}
