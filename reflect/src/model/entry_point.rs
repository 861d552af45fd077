use alloc::{string::String, vec::Vec};

use spirv::ExecutionModel;

use super::{Access, Length, Payload, Scalar};

/// An entry point and its interface.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name that a pipeline asks for. Entry points of different stages may share it.
    pub name: String,
    /// The debug name of its function. Slang keeps the source's name only here.
    pub function_name: Option<String>,
    /// Its stage.
    pub stage: Stage,
    /// The resources that Vulkan counts as statically used: those that its call tree mentions, and
    /// those in its interface list. They are in the order of
    /// [`Interface::resources`](crate::Interface::resources).
    pub resources: Vec<ResourceUse>,
    /// The position in [`Interface::push_blocks`](crate::Interface::push_blocks) of the block that
    /// it statically uses.
    pub push_block: Option<usize>,
    /// Whether the code names that block, as opposed to only the interface list.
    pub references_push_block: bool,
    /// The task payloads, ray payloads and callable data in its interface list.
    pub payloads: Vec<Payload>,
    /// The position in [`Interface::shader_records`](crate::Interface::shader_records) of the block
    /// that it statically uses.
    pub shader_record: Option<usize>,
    /// The inputs that have a location, so no built-ins, by location and component.
    pub inputs: Vec<StageVariable>,
    /// The outputs that have a location, so no built-ins, by location and component.
    pub outputs: Vec<StageVariable>,
    /// The size of a workgroup, in the stages that have one. It is never [`Length::Runtime`].
    pub workgroup_size: Option<[Length; 3]>,
    /// Whether control flow can reach a kill or a demotion. In a fragment shader, an instruction
    /// that this crate does not know counts as one.
    pub can_discard: bool,
}

/// How an [`EntryPoint`] accesses a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ResourceUse {
    /// The position in [`Interface::resources`](crate::Interface::resources).
    pub resource: usize,
    /// The access that reachable code may make. An instruction that this crate does not know counts
    /// as every access that the kind of descriptor allows.
    pub access: Access,
    /// Whether the code names it. From SPIR-V 1.4, glslang also puts unused resources into the
    /// interface list; [`unlist_unused`](crate::unlist_unused) takes them out.
    pub is_referenced: bool,
    /// For an image or a sampler.
    pub sampling: Sampling,
}

named_enum! {
    /// How code samples with an image or a sampler. Each asks more of a layout than the one before.
    pub enum Sampling {
        /// Not at all. A fetch is no sample.
        Never = "never sampled",
        /// Only floats, or with a comparison.
        Filterable = "filterable",
        /// Integers or depths, without a comparison.
        Unfilterable = "unfilterable",
    }
}

/// An input or output of a stage.
///
/// Blocks and structs are flattened to their leaves. The outer per-vertex array of tessellation,
/// geometry and mesh shaders is removed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StageVariable {
    /// Its path, such as `normal` or `lights[1].color`.
    pub name: Option<String>,
    /// Its first location.
    pub location: u32,
    /// Its first component in that location.
    pub component: u32,
    /// Its `Index` decoration, for dual-source blending; otherwise 0.
    pub index: u32,
    /// The type of each component.
    pub scalar: Scalar,
    /// The components of the vector or matrix column; 1 for a scalar.
    pub components: u32,
    /// The columns of a matrix; otherwise 1.
    pub columns: u32,
    /// The product of its array lengths, specialized ones at their default; 0 if it is no array.
    pub array_len: u32,
    /// Whether it belongs to a tessellation patch rather than a vertex.
    pub patch: bool,
    /// Whether it belongs to a primitive of a mesh shader rather than a vertex.
    pub per_primitive: bool,
    /// Whether the source has a matrix in place of this array of vectors.
    pub wrapped_matrix: Option<WrappedMatrix>,
}

/// A matrix that Slang passes as an array of vectors. Only the debug name of a struct around the
/// array tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WrappedMatrix {
    /// The vectors are its rows, as the source sees them.
    Rows,
    /// The vectors are its columns.
    Columns,
}

named_enum! {
    /// A stage of a pipeline.
    pub enum Stage {
        /// A vertex shader.
        Vertex = "vertex",
        /// A tessellation control (hull) shader.
        TessellationControl = "tessellation control",
        /// A tessellation evaluation (domain) shader.
        TessellationEvaluation = "tessellation evaluation",
        /// A geometry shader.
        Geometry = "geometry",
        /// A task (amplification) shader.
        Task = "task",
        /// A mesh shader.
        Mesh = "mesh",
        /// A fragment (pixel) shader.
        Fragment = "fragment",
        /// A compute shader.
        Compute = "compute",
        /// A ray generation shader.
        RayGeneration = "ray generation",
        /// An intersection shader.
        Intersection = "intersection",
        /// An any-hit shader.
        AnyHit = "any-hit",
        /// A closest-hit shader.
        ClosestHit = "closest-hit",
        /// A miss shader.
        Miss = "miss",
        /// A callable shader.
        Callable = "callable",
        /// An OpenCL kernel, or a stage that this crate does not know.
        Other = "other",
    }
}

impl Stage {
    /// From the number of an execution model.
    #[doc(hidden)]
    pub fn from_word(word: u32) -> Self {
        match ExecutionModel::from_u32(word) {
            Some(ExecutionModel::Vertex) => Self::Vertex,
            Some(ExecutionModel::TessellationControl) => Self::TessellationControl,
            Some(ExecutionModel::TessellationEvaluation) => Self::TessellationEvaluation,
            Some(ExecutionModel::Geometry) => Self::Geometry,
            Some(ExecutionModel::TaskEXT | ExecutionModel::TaskNV) => Self::Task,
            Some(ExecutionModel::MeshEXT | ExecutionModel::MeshNV) => Self::Mesh,
            Some(ExecutionModel::Fragment) => Self::Fragment,
            Some(ExecutionModel::GLCompute) => Self::Compute,
            Some(ExecutionModel::RayGenerationKHR) => Self::RayGeneration,
            Some(ExecutionModel::IntersectionKHR) => Self::Intersection,
            Some(ExecutionModel::AnyHitKHR) => Self::AnyHit,
            Some(ExecutionModel::ClosestHitKHR) => Self::ClosestHit,
            Some(ExecutionModel::MissKHR) => Self::Miss,
            Some(ExecutionModel::CallableKHR) => Self::Callable,
            _ => Self::Other,
        }
    }
}
