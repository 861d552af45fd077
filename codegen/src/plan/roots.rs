//! The blocks and address targets of all shaders, as shapes.

use std::collections::HashMap;

use spirv_inlay_reflect::{BlockVariable, Resource, Type, TypeIndex};

use super::lower::{Lowered, Pointee};
use super::shape::{Shape, ShapeId, Shapes, TargetId};
use crate::limits::{STRUCT_BYTES, module::MAX_TYPE_NESTING};
use crate::names::{Case, noise};
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::Token;

/// A type that the host fills as a whole.
pub(super) struct Root {
    pub role: Role,
    pub ty: TypeIndex,
    pub shape: ShapeId,
    /// The name of its variable, or one made from its set and binding.
    pub variable: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Resource(usize),
    Push(usize),
    ShaderRecord(usize),
    /// A block that is reached through a descriptor heap.
    Heap,
    /// An item of `structs:`.
    Listed {
        stride: u64,
    },
    Target {
        id: TargetId,
        stride: Option<u64>,
        alignment: u64,
    },
}

/// One shader's part of [`Roots`].
pub(super) struct ShaderRoots {
    pub lowered: Lowered,
    pub roots: Vec<Root>,
}

pub(super) struct Roots {
    pub shapes: Shapes,
    pub shaders: Vec<ShaderRoots>,
}

impl Roots {
    /// Without `needs_structs`, a buffer that can have no struct is left out instead of refused.
    pub fn find(
        shaders: &[&Shader],
        needs_structs: bool,
        report: &mut Report<Token>,
    ) -> Option<Self> {
        // Addresses may form cycles. All start out alike, and each round tells apart those whose
        // targets differed in the round before.
        let mut targets: Vec<HashMap<Pointee, TargetId>> = vec![HashMap::new(); shaders.len()];
        let (mut round, mut last_count) = (0, 0);
        loop {
            let mut roots = Self::lower(shaders, &targets, needs_structs, report)?;
            let has_addresses = roots
                .shapes
                .iter()
                .any(|shape| matches!(shape, Shape::Address(_)));
            let is_settled =
                round > 0 && (roots.shapes.len() == last_count || round == MAX_TYPE_NESTING);
            if is_settled {
                return Some(roots);
            }
            targets = roots.classify_targets(shaders);
            if !has_addresses {
                return Some(roots);
            }
            (round, last_count) = (round + 1, roots.shapes.len());
        }
    }

    /// Gives equal targets one id.
    fn classify_targets(&mut self, shaders: &[&Shader]) -> Vec<HashMap<Pointee, TargetId>> {
        let mut classes: HashMap<(ShapeId, Option<u64>), TargetId> = HashMap::new();
        let classify = |(own, shader): (&mut ShaderRoots, &&Shader)| {
            let first_target = own.roots.len() - shader.interface.pointees.len();
            let pairs = own.roots[first_target..]
                .iter_mut()
                .zip(&shader.interface.pointees);
            let ids = pairs.filter_map(|(root, pointee)| {
                let Role::Target { id, stride, .. } = &mut root.role else {
                    return None;
                };
                let next = TargetId(classes.len());
                *id = *classes.entry((root.shape, *stride)).or_insert(next);
                Some(((pointee.ty, pointee.stride), *id))
            });
            ids.collect()
        };
        self.shaders.iter_mut().zip(shaders).map(classify).collect()
    }

    fn lower(
        shaders: &[&Shader],
        targets: &[HashMap<Pointee, TargetId>],
        needs_structs: bool,
        report: &mut Report<Token>,
    ) -> Option<Self> {
        let mut all = Self {
            shapes: Shapes::default(),
            shaders: Vec::new(),
        };
        for (shader, targets) in shaders.iter().zip(targets) {
            let lowered = Lowered::new(shader, targets, &mut all.shapes);
            let mut roots = Vec::new();
            for (mut role, ty, variable) in candidates(shader, targets) {
                let shape = match role {
                    Role::Target { .. } | Role::Listed { .. } => lowered.get(ty),
                    _ => lowered.block(ty, &variable, &mut all.shapes),
                };
                match shape {
                    Ok(shape) => {
                        // No array can be made of a header, or of elements that would overlap.
                        if let Role::Target { stride, .. } = &mut role {
                            let metrics = all.shapes.metrics(shape);
                            *stride = stride.filter(|stride| {
                                (metrics.extent..=STRUCT_BYTES).contains(stride)
                                    && !metrics.has_tail
                            });
                        }
                        roots.push(Root {
                            role,
                            ty,
                            shape,
                            variable,
                        });
                    }
                    Err(_)
                        if !needs_structs
                            && matches!(
                                role,
                                Role::Resource(_) | Role::ShaderRecord(_) | Role::Heap
                            ) => {}
                    Err(fault) => {
                        let name = match &shader.interface[ty] {
                            Type::Struct(block) => {
                                block.name.as_deref().and_then(noise::struct_name)
                            }
                            _ => None,
                        };
                        let message = fault.explain(&name.unwrap_or(variable), &shader.label);
                        report.error(shader.token, message);
                        break;
                    }
                }
            }
            all.shaders.push(ShaderRoots { lowered, roots });
        }
        report.gate().map(|()| all)
    }
}

/// The source's name for a resource's variable, if it has one that can be an identifier.
pub(super) fn variable_name(name: &Option<String>) -> Option<String> {
    name.as_deref()
        .map(noise::variable_name)
        .filter(|name| Case::Unchanged.apply(name).is_some())
}

pub(super) fn name_by_number(resource: &Resource) -> String {
    format!("Set{}Binding{}", resource.set, resource.binding)
}

/// `SparkBuffer` for a `StructuredBuffer<Spark>` that has no variable.
fn name_by_element(shader: &Shader, block: TypeIndex) -> Option<String> {
    let interface = &shader.interface;
    let Type::Struct(block) = &interface[block] else {
        return None;
    };
    let Type::Array { element, .. } = interface[block.members.first()?.ty] else {
        return None;
    };
    let name = match interface[element] {
        Type::Struct(ref element) => noise::struct_name(element.name.as_deref()?)?,
        Type::Scalar(scalar) => shader.dialect.vector(scalar, 1),
        Type::Vector { scalar, len } => shader.dialect.vector(scalar, len),
        Type::Matrix {
            scalar,
            columns,
            rows,
            ..
        } => format!("{scalar}{columns}x{rows}"),
        _ => return None,
    };
    Some(Case::Camel.apply(&name)? + "Buffer")
}

/// Targets come last.
fn candidates(
    shader: &Shader,
    targets: &HashMap<Pointee, TargetId>,
) -> Vec<(Role, TypeIndex, String)> {
    let interface = &shader.interface;
    let block = |role: Role, block: &BlockVariable, fallback: &str| {
        (
            role,
            block.ty,
            variable_name(&block.name).unwrap_or_else(|| fallback.to_owned()),
        )
    };
    let resources = interface
        .resources
        .iter()
        .enumerate()
        .filter_map(|(index, resource)| {
            let name = variable_name(&resource.name).unwrap_or_else(|| name_by_number(resource));
            Some((Role::Resource(index), resource.block?, name))
        });

    let pushes = interface
        .push_blocks
        .iter()
        .enumerate()
        .map(|(index, push)| block(Role::Push(index), push, "PushConstants"));
    let records = interface
        .shader_records
        .iter()
        .enumerate()
        .map(|(index, record)| block(Role::ShaderRecord(index), record, "ShaderRecord"));
    let heaps = (interface.heap_blocks.iter()).map(|&ty| {
        let name = name_by_element(shader, ty);
        (Role::Heap, ty, name.unwrap_or_else(|| "Heap".to_owned()))
    });
    let pointees = interface.pointees.iter().map(|pointee| {
        let id = targets
            .get(&(pointee.ty, pointee.stride))
            .copied()
            .unwrap_or(TargetId(0));
        (
            Role::Target {
                id,
                stride: pointee.stride.map(u64::from),
                alignment: pointee.alignment,
            },
            pointee.ty,
            "Pointee".to_owned(),
        )
    });
    // Without a variable to add to its name, it keeps that name beside other layouts of the struct.
    let listed = (shader.listed.iter()).map(|own| {
        (
            Role::Listed {
                stride: own.stride.into(),
            },
            own.ty,
            String::new(),
        )
    });
    listed
        .chain(resources)
        .chain(pushes)
        .chain(records)
        .chain(heaps)
        .chain(pointees)
        .collect()
}
