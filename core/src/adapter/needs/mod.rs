//! What an entry point needs of a Vulkan device, in no graphics crate's terms.

mod code;
mod rules;

pub use rules::{DEVICE_SCOPE, SHARED_SCALAR_LAYOUT};

use self::{code::Code, rules::Implied};
use crate::{Capability, DescriptorKind, EntryPoint, Error, Stage};
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use spirv_inlay_reflect::binary::spirv::{BuiltIn, Decoration, ExecutionMode, Op, StorageClass};

/// What an entry point needs of a Vulkan device. A size that the host can still choose counts as 1.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Needs {
    /// The names of its module's SPIR-V extensions and capabilities.
    pub declared: Vec<String>,
    /// The features that follow from its stage, its interface and its code, as ash spells their
    /// fields. Each has the reason, worded for messages.
    pub implied: BTreeSet<(String, &'static str)>,
    /// Whether it has quad operations.
    pub has_quads: bool,
    /// The bytes of shared memory that it uses, without padding.
    pub shared_memory: u64,
    /// The bytes of its task payload, without padding.
    pub payload: u64,
    /// The vertices that a mesh stage may write.
    pub output_vertices: u32,
    /// The primitives that a mesh stage may write.
    pub output_primitives: u32,
}

impl Needs {
    /// Reads the module of `entry`, with the values that it carries.
    ///
    /// # Errors
    ///
    /// When no variant is chosen, or the module cannot be baked with those values.
    pub fn of(entry: EntryPoint<'_>) -> Result<Self, Error> {
        entry.require_chosen()?;
        let code = Code::parse(entry.words());
        let declared = declared(entry, code.as_ref());
        let mut needs = Self {
            implied: implied(entry, &declared, code.as_ref()),
            declared,
            ..Self::default()
        };
        let baked = entry.specialization.map(|it| it.bake(entry.words()));
        let baked = baked.transpose()?;
        if let Some(code) = baked.as_deref().map_or(code, Code::parse)
            && let Some(function) = code.entry_point(entry)
        {
            needs.measure(&code, function);
        }
        Ok(needs)
    }

    fn measure(&mut self, code: &Code<'_>, function: u32) {
        let mut blocks = 0;
        for (class, ty) in code.variables(function) {
            match class {
                // Shared blocks all start at the same address.
                StorageClass::Workgroup if code.is_decorated(ty, Decoration::Block) => {
                    blocks = ty.bytes.max(blocks);
                }
                StorageClass::Workgroup => {
                    self.shared_memory = self.shared_memory.saturating_add(ty.bytes);
                }
                StorageClass::TaskPayloadWorkgroupEXT => self.payload = self.payload.max(ty.bytes),
                _ => {}
            }
        }
        self.shared_memory = self.shared_memory.saturating_add(blocks);
        self.has_quads = code.call_tree(function).iter().any(|own| {
            matches!(
                own.op(),
                Some(Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap)
            )
        });
        for own in code.module.instructions() {
            if let (Some(Op::ExecutionMode), &[target, mode, count]) = (own.op(), own.operands())
                && target == function
            {
                match ExecutionMode::from_u32(mode) {
                    Some(ExecutionMode::OutputVertices) => self.output_vertices = count,
                    Some(ExecutionMode::OutputPrimitivesEXT) => self.output_primitives = count,
                    _ => {}
                }
            }
        }
    }
}

/// Vendors' extensions whose capabilities have the numbers of later ones, and how those start.
const VENDOR_TWINS: [(&str, &str); 2] = [
    (
        "SPV_NV_compute_shader_derivatives",
        "ComputeDerivativeGroup",
    ),
    (
        "SPV_NV_shader_subgroup_partitioned",
        "GroupNonUniformPartitioned",
    ),
];

fn declared(entry: EntryPoint<'_>, code: Option<&Code<'_>>) -> Vec<String> {
    let capabilities = entry.capabilities().map(|each| each.to_string());
    let mut names = Vec::from_iter(entry.extensions().map(String::from).chain(capabilities));
    // A reloaded module may declare more than the built one did.
    for own in code.into_iter().flat_map(|code| code.module.instructions()) {
        let name = match (own.op(), own.operands()) {
            (Some(Op::Capability), &[number]) => Some(Capability(number).to_string()),
            (Some(Op::Extension), _) => own.string(0).ok().map(|(name, _)| name),
            _ => None,
        };
        names.extend(name.filter(|name| !names.contains(name)));
    }
    for (extension, start) in VENDOR_TWINS {
        if names.iter().any(|name| name == extension) {
            names.retain(|name| !name.starts_with(start));
        }
    }
    names
}

fn implied(
    entry: EntryPoint<'_>,
    declared: &[String],
    code: Option<&Code<'_>>,
) -> BTreeSet<Implied> {
    let has = |name| declared.iter().any(|own| own == name);
    let writes = entry
        .bindings()
        .any(|binding| binding.declared_access().writes());
    let stage = entry.stage();
    let is_pre_rasterization = matches!(
        stage,
        Stage::Vertex
            | Stage::TessellationControl
            | Stage::TessellationEvaluation
            | Stage::Geometry
    );
    let reads_unnumbered = entry.bindings().any(|own| {
        own.kind() == DescriptorKind::InputAttachment && own.input_attachment_index().is_none()
    });
    let sets_mesh_rate =
        stage == Stage::Mesh && has("MeshShadingEXT") && code.is_some_and(has_primitive_rate);
    #[rustfmt::skip]
    let features = [
        ("vertex_pipeline_stores_and_atomics", "a writable resource before the fragment stage", writes && is_pre_rasterization),
        ("fragment_stores_and_atomics", "a writable resource in the fragment stage", writes && stage == Stage::Fragment),
        ("scalar_block_layout", "a block in scalar layout", entry.needs_scalar_layout()),
        ("uniform_buffer_standard_layout", "a uniform block in std430 layout", entry.needs_uniform_standard_layout()),
        ("task_shader", "a task stage", stage == Stage::Task && has("MeshShadingEXT")),
        ("variable_pointers_storage_buffer", "VariablePointers", has("VariablePointers")),
        ("dynamic_rendering_local_read", "an input attachment without an index", reads_unnumbered),
        ("primitive_fragment_shading_rate", "a mesh's shading rate", sets_mesh_rate),
        ("primitive_fragment_shading_rate_mesh_shader", "a mesh's shading rate", sets_mesh_rate),
    ];
    (features.into_iter().filter(|(.., applies)| *applies))
        .map(|(feature, reason, _)| (feature.into(), reason))
        .chain(code.into_iter().flat_map(rules::implied))
        .collect()
}

fn has_primitive_rate(code: &Code<'_>) -> bool {
    let rate = [
        Decoration::BuiltIn as u32,
        BuiltIn::PrimitiveShadingRateKHR as u32,
    ];
    code.module.instructions().any(|own| {
        matches!(own.op(), Some(Op::Decorate | Op::MemberDecorate))
            && own.operands().ends_with(&rate)
    })
}
