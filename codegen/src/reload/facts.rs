//! All that generated Rust relies on about a shader, in words that a message can quote.

use serde::{Deserialize, Serialize};
use spirv_inlay_compile::{OverrideDefault, Trait};
use spirv_inlay_reflect::{
    EntryPoint, Interface, Length, Node, Resource, ResourceCount, Stage, StageVariable,
};

use crate::dialect::Dialect;
use crate::plan::{NamedType, Plan, StructId, Ty, hash};
use crate::probed::{Axis, Constant};
use crate::shader::Shader;
use crate::text::{printable, shown};
use crate::varyings::name_and_type;

/// What a fact is about. It decides whether the thing may come or go.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Topic {
    Struct,
    Pointee,
    /// One of `consts:`.
    Constant,
    Binding,
    /// What a shader has only while its code uses it.
    WhileUsed,
    Entry,
    /// A vertex input, a fragment output or a specialization constant.
    Fixed,
    /// A vertex input, where the compiler drops those that nothing reads.
    Droppable,
    /// What the device was opened with.
    Requirement,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fact {
    pub topic: Topic,
    /// Such as "the binding `camera`".
    pub subject: String,
    /// At least one. A binding's first is its place.
    pub lines: Vec<String>,
}

/// `plan` is that of this shader alone.
pub(super) fn of(shader: &Shader, plan: &Plan) -> Vec<Fact> {
    let mut facts = Facts {
        shader,
        plan,
        formulas: formulas(&shader.interface),
        list: Vec::new(),
    };
    // The most telling come first: a constant that sizes an array changes that struct too.
    for constant in shader.constants.iter().flatten() {
        facts.constant(constant);
    }
    facts.variants();
    facts.specialization();
    for (index, resource) in shader.interface.resources.iter().enumerate() {
        facts.binding(index, resource);
    }
    // A struct before those that hold it.
    for id in plan.struct_ids() {
        facts.structure(id);
    }
    for entry in &shader.interface.entry_points {
        facts.entry(entry);
    }
    facts.requirements();
    facts.list
}

struct Facts<'a> {
    shader: &'a Shader,
    plan: &'a Plan,
    /// For each node: a hash of how constants decide it.
    formulas: Vec<u64>,
    list: Vec<Fact>,
}

impl Facts<'_> {
    fn add(&mut self, topic: Topic, subject: String, lines: impl IntoIterator<Item = String>) {
        self.list.push(Fact {
            topic,
            subject,
            lines: lines.into_iter().collect(),
        });
    }

    fn constant(&mut self, Constant { name, value, .. }: &Constant) {
        let axes = value.axes.iter().map(|&(axis, len)| match axis {
            Axis::Matrix => format!("[{len} vectors]"),
            _ => format!("[{len}]"),
        });
        let ty = format!("{}{}", value.scalar, String::from_iter(axes));
        let parts = value
            .bits
            .chunks(16)
            .map(|part| Vec::from_iter(part.iter().map(|&bits| shown(value.scalar, bits))));
        let lines = parts.map(|part| format!("{} ({ty})", part.join(", ")));
        self.add(Topic::Constant, format!("the constant `{name}`"), lines);
    }

    /// What Rust has for each variant, beyond the union that the other facts are about.
    fn variants(&mut self) {
        let Some(merged) = &self.shader.variants else {
            return;
        };
        let label = |variant: usize| merged.family.label("", variant);
        for (name, each) in &merged.constants {
            let lines = each.iter().enumerate().map(|(variant, own)| {
                let value = own.iter().flat_map(|it| {
                    it.value
                        .bits
                        .iter()
                        .map(|&bits| shown(it.value.scalar, bits))
                });
                format!("{} for{}", Vec::from_iter(value).join(", "), label(variant))
            });
            self.add(Topic::Constant, format!("the constant `{name}`"), lines);
        }
        for (position, entry) in self.shader.interface.entry_points.iter().enumerate() {
            let sizes = merged.each.iter().enumerate().filter_map(|(variant, own)| {
                let size = own.entry_points[position]
                    .workgroup_size?
                    .map(|it| self.length(it));
                Some(format!("{} for{}", size.join(" by "), label(variant)))
            });
            if let (sizes @ [_, ..], None) = (&Vec::from_iter(sizes)[..], entry.workgroup_size) {
                self.add(
                    Topic::Entry,
                    format!("the workgroup of `{}`", printable(&entry.name)),
                    sizes.to_vec(),
                );
            }
        }
    }

    fn specialization(&mut self) {
        let planned = &self.plan.shaders[0].specialization;
        for (constant, (name, _)) in self
            .shader
            .interface
            .spec_constants
            .iter()
            .zip(&planned.names)
        {
            let (id, scalar) = (constant.id, constant.scalar);
            let mut lines = vec![format!(
                "id {id} ({}), with the default {}",
                self.shader.dialect.vector(scalar, 1),
                shown(scalar, constant.default)
            )];
            let mut overrides = self.shader.wgsl.iter().flat_map(|wgsl| &wgsl.overrides);
            if let Some(own) = overrides.find(|own| own.id == id) {
                let users = own.users.join("`, `");
                match own.default {
                    OverrideDefault::Missing => {
                        lines[0] = format!(
                            "id {id} ({}), which `{users}` must be given",
                            self.shader.dialect.vector(scalar, 1)
                        )
                    }
                    OverrideDefault::Derived => {
                        lines.push("a default that follows other overrides".to_owned())
                    }
                    OverrideDefault::Constant => {}
                }
                if !own.frozen_for.is_empty() {
                    lines.push(format!(
                        "it {}, for `{}`",
                        own.frozen_because,
                        own.frozen_for.join("`, `")
                    ));
                }
            }
            self.add(
                Topic::Fixed,
                format!("the specialization constant `{}`", printable(name)),
                lines,
            );
        }
    }

    fn binding(&mut self, index: usize, resource: &Resource) {
        let planned = &self.plan.shaders[0].bindings[index];
        let subject = format!("`bindings::{}`", planned.constant);
        let array = if resource.count == ResourceCount::One {
            "one"
        } else {
            "an array of the kind"
        };
        let mut lines = vec![
            format!("set {}, binding {}", resource.set, resource.binding),
            format!("{array} {}", resource.kind),
            format!("declared {}", resource.declared),
        ];
        lines.extend(
            planned
                .block
                .map(|id| format!("the block `{}`", self.plan[id].home.name)),
        );
        lines.extend(resource.image.map(|image| {
            let words = [
                (image.multisampled, "multisampled "),
                (image.depth, "depth "),
                (image.arrayed, "layered "),
            ];
            let words: String = words
                .iter()
                .filter(|(is_so, _)| *is_so)
                .map(|(_, word)| *word)
                .collect();
            format!(
                "a {words}{} image of {}, with the format {}",
                image.dimension, image.sampled_type, image.format
            )
        }));
        lines.extend(
            resource
                .input_attachment_index
                .map(|index| format!("input attachment {index}")),
        );
        if let Some(wgsl) = &self.shader.wgsl {
            let traits = [
                (Trait::Comparison, "a comparison sampler"),
                (Trait::Atomic, "atomic access"),
            ];
            let own = traits
                .into_iter()
                .filter(|(own, _)| wgsl.has(*own, resource.name.as_deref()));
            lines.extend(own.map(|(_, words)| words.to_owned()));
        }
        self.add(Topic::Binding, subject.clone(), lines);

        // glslang sizes `textures[]` by the code that indexes it, so the runtime judges other lengths.
        if let ResourceCount::Array(length @ Length::Specialized { .. }) = resource.count {
            self.add(
                Topic::WhileUsed,
                format!("the length of {subject}"),
                [self.length(length)],
            );
        }
    }

    fn structure(&mut self, id: StructId) {
        let (plan, own) = (self.plan, &self.plan.shaders[0]);
        let Some(named) = own
            .types
            .iter()
            .find(|named| named.meaning == NamedType::Struct(id))
        else {
            return;
        };
        let mut lines: Vec<String> = (plan[id].fields.iter())
            .map(|field| {
                let name = printable(field.member.as_deref().unwrap_or(&field.name));
                format!(
                    "`{name}` ({}) at byte {}",
                    self.ty(&field.ty, 0),
                    field.offset
                )
            })
            .collect();
        lines.push(format!("its end at byte {}", plan[id].size));
        for &(_, node) in own
            .specialization
            .sized
            .iter()
            .filter(|(header, _)| *header == id)
        {
            lines.push(format!(
                "an array whose length follows formula {:x}",
                self.formulas[node as usize]
            ));
        }
        let is_pointee = plan
            .targets
            .values()
            .any(|target| target.ty.held_struct() == Some(id));
        self.add(
            if is_pointee {
                Topic::Pointee
            } else {
                Topic::Struct
            },
            format!("the struct `{}`", named.name),
            lines,
        );
    }

    /// `depth` counts the pointers that were followed.
    fn ty(&self, ty: &Ty, depth: u32) -> String {
        let (dialect, inner) = (
            self.shader.dialect,
            ty.inner()
                .map(|inner| self.ty(inner, depth))
                .unwrap_or_default(),
        );
        match ty {
            Ty::Scalar(scalar) => dialect.vector(*scalar, 1),
            Ty::Vector(scalar, len) => dialect.vector(*scalar, *len),
            Ty::Matrix { matrix, .. } => {
                let order = if matrix.row_major { "row" } else { "column" };
                format!(
                    "{order}-major {} with a stride of {}",
                    dialect.matrix(matrix.scalar, matrix.rows, matrix.cols),
                    matrix.stride
                )
            }
            Ty::Address(target) => match target.and_then(|target| self.plan.targets.get(&target)) {
                Some(target) if depth < 4 => {
                    format!("the address of {}", self.ty(&target.ty, depth + 1))
                }
                _ => "an address".to_owned(),
            },
            Ty::Struct(id) => self.plan[*id].home.name.clone(),
            Ty::Array { len, stride, .. } => format!("{len} of {inner}, {stride} bytes apart"),
            Ty::Tail { stride, .. } => format!("any number of {inner}, {stride} bytes apart"),
            _ => inner,
        }
    }

    fn entry(&mut self, entry: &EntryPoint) {
        let subject = format!(
            "the {} entry point `{}`",
            entry.stage,
            printable(entry.function_name.as_ref().unwrap_or(&entry.name))
        );
        let size = entry.workgroup_size.map(|size| {
            format!(
                "a workgroup of {}",
                size.map(|length| self.length(length)).join(" by ")
            )
        });
        self.add(
            Topic::Entry,
            subject.clone(),
            size.into_iter()
                .chain([format!("the name `{}`", printable(&entry.name))]),
        );
        if let Some(push) = entry
            .push_block
            .map(|index| &self.plan.shaders[0].push_blocks[index])
        {
            let line = format!(
                "`{}`, in bytes {:?}",
                self.plan[push.block].home.name, push.range
            );
            self.add(
                Topic::WhileUsed,
                format!("the push block of {subject}"),
                [line],
            );
        }
        let (topic, kind, variables): (Topic, &str, &[StageVariable]) =
            match (entry.stage, self.shader.dialect) {
                (Stage::Vertex, Dialect::Hlsl) => (Topic::Droppable, "input", &entry.inputs),
                (Stage::Vertex, _) => (Topic::Fixed, "input", &entry.inputs),
                (Stage::Fragment, _) => (Topic::Fixed, "output", &entry.outputs),
                _ => return,
            };
        for variable in variables {
            let (name, ty) = name_and_type(variable, self.shader.dialect);
            let StageVariable {
                location,
                component,
                index,
                ..
            } = variable;
            let lines = [
                format!("{ty} at location {location}"),
                format!("component {component}"),
                format!("index {index}"),
            ];
            self.add(topic, format!("the {kind} `{name}` of {subject}"), lines);
        }
    }

    fn requirements(&mut self) {
        let interface = &self.shader.interface;
        let layouts = [
            (interface.needs_scalar_layout, "scalar block layout"),
            (
                interface.needs_uniform_standard_layout,
                "std430 layout for uniforms",
            ),
        ];
        // The runtime judges what SPIR-V's capabilities and code need.
        let features = layouts.iter().filter(|(is_needed, _)| *is_needed);
        let of_naga = self.shader.wgsl.iter().flat_map(|wgsl| &wgsl.capabilities);
        let subjects = (features.map(|(_, name)| format!("the feature for {name}")))
            .chain(of_naga.map(|name| format!("naga's capability {name}")))
            .chain([format!(
                "SPIR-V {}.{}",
                interface.version.0, interface.version.1
            )]);
        for subject in subjects {
            self.add(
                Topic::Requirement,
                subject,
                ["needed of the device".to_owned()],
            );
        }
    }

    fn length(&self, length: Length) -> String {
        match length {
            Length::Fixed(len) => len.to_string(),
            Length::Specialized { node, default } => format!(
                "{default} (specialized, by formula {:x})",
                self.formulas[node as usize]
            ),
            Length::Runtime => "any length".to_owned(),
        }
    }
}

/// Nodes are numbered anew by each compile, so they are told apart by what they compute.
fn formulas(interface: &Interface) -> Vec<u64> {
    let mut formulas: Vec<u64> = Vec::new();
    for node in &interface.nodes {
        let operands = Vec::from_iter(
            node.operands()
                .iter()
                .map(|&operand| formulas.get(operand as usize).copied()),
        );
        formulas.push(match *node {
            Node::Operation {
                op,
                result,
                operand,
                ..
            } => hash((op, result, operand, operands)),
            leaf => hash(leaf),
        });
    }
    formulas
}
