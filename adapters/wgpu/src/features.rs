use super::module::{translate, translator, validator};
use super::{Error, binding_type, browser};
use naga::valid::Capabilities;
use spirv_inlay_core::adapter::reflect::binary::spirv::Capability;
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::{
    Access, AnyBinding, DescriptorKind, EntryPoint, ImageFormat, Program, Stage,
};
use wgpu::{Device, Features};

/// For `DeviceDescriptor::required_features`: what the stages of `program`, `&pipeline` or
/// `&entry` need.
///
/// It does not know the formats of your textures, nor whether you will
/// [pass a module through](super::Layout::passthrough).
///
/// ```
/// # use wgpu::Features;
/// mod scale {
///     spirv_inlay::shader! { stage: "compute", src: "
///         #version 450
///         layout(binding = 0) buffer Value { double value; };
///         layout(push_constant) uniform Push { float factor; };
///         void main() { value *= factor; }
///     " }
/// }
///
/// let features = spirv_inlay::wgpu_31::required_features(&scale::entry::MAIN);
/// assert_eq!(features, Features::SHADER_F64 | Features::IMMEDIATES);
/// ```
pub fn required_features<'a>(program: impl Into<Program<'a>>) -> Features {
    let mut features = Features::empty();
    for entry in program.into().entries().flat_map(EntryPoint::variants) {
        // For WGSL, naga has said what it needs.
        let capabilities = entry
            .capabilities()
            .filter(|_| !entry.is_wgsl())
            .filter_map(|capability| Capability::from_u32(capability.0));
        features = capabilities
            .map(|capability| for_capability(capability, entry.stage()))
            .chain(
                entry
                    .bindings()
                    .map(|binding| for_binding(binding, entry.stage())),
            )
            .fold(
                features | for_interface(entry) | for_code(entry),
                |all, more| all | more,
            );
    }
    // A browser refuses the request in words that say nothing, and creating the pipeline names the cause.
    features - when(!browser::HAS_NAGA, Features::IMMEDIATES)
}

/// Refuses a device that lacks a feature of `program`, or room for its immediates or its groups.
pub(super) fn require_support(
    device: &Device,
    program: Program<'_>,
    immediate_size: u32,
    group_count: u32,
) -> Result<(), Error> {
    let most = device.limits().max_bind_groups;
    if group_count > most {
        refuse!(
            Device,
            "set {} is used, but the device's `max_bind_groups` is {most}\n\
             help: number the sets from 0 without gaps, or raise that limit in the `required_limits` of its descriptor",
            group_count - 1
        );
    }
    for entry in program.entries() {
        let lacking = required_features(&entry).difference(device.features());
        if let (Some(push), true) = (
            entry.push_constants(),
            !device.features().contains(Features::IMMEDIATES) && browser::is_webgpu(device),
        ) {
            refuse!(
                Device,
                "{} has the push constants `{}`, but WebGPU has none\n\
                 help: make that block a uniform with a binding, and a field of a set. To change it between draws, mark the field `#[inlay(dynamic)]`",
                entry.label(),
                push.name()
            );
        } else if !lacking.is_empty() {
            let source = entry.label();
            refuse!(
                Device,
                "{source} needs {lacking}, which the device lacks\nhelp: add `required_features(…)` to its descriptor"
            );
        }
    }
    let most = device.limits().max_immediate_size;
    if immediate_size > most {
        refuse!(
            Device,
            "the immediates take {immediate_size} bytes, but the device's `max_immediate_size` is {most}\n\
             help: set it to {immediate_size} in the `required_limits` of its descriptor"
        );
    }
    Ok(())
}

fn when(condition: bool, features: Features) -> Features {
    if condition {
        features
    } else {
        Features::empty()
    }
}

/// naga's capabilities that a feature turns on, with that feature. By name, since versions differ.
const FEATURES: [(&str, &str); 24] = [
    ("IMMEDIATES", "IMMEDIATES"),
    ("FLOAT64", "SHADER_F64"),
    ("SHADER_FLOAT16", "SHADER_F16"),
    ("SHADER_INT16", "SHADER_I16"),
    ("SHADER_INT64", "SHADER_INT64"),
    ("SHADER_INT64_ATOMIC_ALL_OPS", "SHADER_INT64_ATOMIC_ALL_OPS"),
    ("SHADER_FLOAT32_ATOMIC", "SHADER_FLOAT32_ATOMIC"),
    ("PRIMITIVE_INDEX", "PRIMITIVE_INDEX"),
    (
        "TEXTURE_AND_SAMPLER_BINDING_ARRAY_NON_UNIFORM_INDEXING",
        "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING",
    ),
    (
        "STORAGE_TEXTURE_BINDING_ARRAY_NON_UNIFORM_INDEXING",
        "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING",
    ),
    (
        "STORAGE_TEXTURE_16BIT_NORM_FORMATS",
        "TEXTURE_FORMAT_16BIT_NORM",
    ),
    ("MULTIVIEW", "MULTIVIEW"),
    ("EARLY_DEPTH_TEST", "SHADER_EARLY_DEPTH_TEST"),
    ("DUAL_SOURCE_BLENDING", "DUAL_SOURCE_BLENDING"),
    ("CLIP_DISTANCES", "CLIP_DISTANCES"),
    ("SUBGROUP", "SUBGROUP"),
    ("SUBGROUP_BARRIER", "SUBGROUP_BARRIER"),
    ("SUBGROUP_VERTEX_STAGE", "SUBGROUP_VERTEX"),
    ("SHADER_BARYCENTRICS", "SHADER_BARYCENTRICS"),
    ("PER_VERTEX", "SHADER_PER_VERTEX"),
    ("DRAW_INDEX", "SHADER_DRAW_INDEX"),
    ("MEMORY_DECORATION_COHERENT", "MEMORY_DECORATION_COHERENT"),
    ("MEMORY_DECORATION_VOLATILE", "MEMORY_DECORATION_VOLATILE"),
    ("DEBUG_PRINTF", "DEBUG_PRINTF"),
];

/// The features that only WGSL can need, or that for SPIR-V follow from its own capabilities and bindings.
const WGSL_FEATURES: [(&str, &str); 18] = [
    ("TEXTURE_ATOMIC", "TEXTURE_ATOMIC"),
    ("TEXTURE_INT64_ATOMIC", "TEXTURE_INT64_ATOMIC"),
    ("SHADER_INT64_ATOMIC_MIN_MAX", "SHADER_INT64_ATOMIC_MIN_MAX"),
    ("TEXTURE_AND_SAMPLER_BINDING_ARRAY", "TEXTURE_BINDING_ARRAY"),
    ("BUFFER_BINDING_ARRAY", "BUFFER_BINDING_ARRAY"),
    ("STORAGE_TEXTURE_BINDING_ARRAY", "TEXTURE_BINDING_ARRAY"),
    (
        "STORAGE_TEXTURE_BINDING_ARRAY",
        "STORAGE_RESOURCE_BINDING_ARRAY",
    ),
    ("STORAGE_BUFFER_BINDING_ARRAY", "BUFFER_BINDING_ARRAY"),
    (
        "STORAGE_BUFFER_BINDING_ARRAY",
        "STORAGE_RESOURCE_BINDING_ARRAY",
    ),
    (
        "STORAGE_BUFFER_BINDING_ARRAY_NON_UNIFORM_INDEXING",
        "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING",
    ),
    (
        "ACCELERATION_STRUCTURE_BINDING_ARRAY",
        "ACCELERATION_STRUCTURE_BINDING_ARRAY",
    ),
    ("RAY_QUERY", "EXPERIMENTAL_RAY_QUERY"),
    (
        "RAY_HIT_VERTEX_POSITION",
        "EXPERIMENTAL_RAY_HIT_VERTEX_RETURN",
    ),
    ("RAY_TRACING_PIPELINE", "EXPERIMENTAL_RAY_TRACING_PIPELINES"),
    (
        "RAY_TRACING_INVOCATION_REORDER",
        "EXPERIMENTAL_RAY_TRACING_INVOCATION_REORDER",
    ),
    ("MESH_SHADER", "EXPERIMENTAL_MESH_SHADER"),
    (
        "MESH_SHADER_POINT_TOPOLOGY",
        "EXPERIMENTAL_MESH_SHADER_POINTS",
    ),
    ("COOPERATIVE_MATRIX", "EXPERIMENTAL_COOPERATIVE_MATRIX"),
];

/// The features without which naga refuses the module.
fn for_code(entry: EntryPoint<'_>) -> Features {
    if entry.is_wgsl() {
        let pairs = FEATURES.iter().chain(&WGSL_FEATURES);
        let needed = pairs.filter(|(capability, _)| entry.wgsl_capabilities().contains(capability));
        return needed
            .filter_map(|(_, feature)| Features::from_name(feature))
            .fold(Features::empty(), |all, more| all | more);
    }
    translator(entry).map_or(Features::empty(), |it| (it.features)(entry))
}

pub(super) fn for_translated(entry: EntryPoint<'_>) -> Features {
    let Ok(translated) = translate(entry) else {
        // Passed through, 16-bit storage comes with this feature.
        let has_16_bits = entry.capabilities().any(|own| {
            own.0 == Capability::StorageBuffer16BitAccess as u32
                || own.0 == Capability::UniformAndStorageBuffer16BitAccess as u32
        });
        return when(has_16_bits, Features::SHADER_F16);
    };
    let known = FEATURES.map(|(capability, feature)| {
        Capabilities::from_name(capability).zip(Features::from_name(feature))
    });
    let mut groups = alloc::vec![&known[..]];
    let mut features = Features::empty();
    // Most modules need none, so groups are halved only where one is needed.
    while let Some(group) = groups.pop() {
        let rest = group
            .iter()
            .flatten()
            .fold(Capabilities::all(), |rest, (capability, _)| {
                rest - *capability
            });
        match (validator(rest).validate(&translated.module), group) {
            (Ok(_), _) => {}
            (_, [one]) => features |= one.map_or(Features::empty(), |(_, feature)| feature),
            _ => groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2))),
        }
    }
    features
}

fn for_interface(entry: EntryPoint<'_>) -> Features {
    let has_wide_input = entry.inputs().any(|input| input.scalar().size() == 8);
    when(entry.push_constants().is_some(), Features::IMMEDIATES)
        | when(
            entry.outputs().any(|output| output.index() != 0),
            Features::DUAL_SOURCE_BLENDING,
        )
        | when(
            has_wide_input && entry.stage() == Stage::Vertex,
            Features::VERTEX_ATTRIBUTE_64BIT,
        )
}

fn for_capability(capability: Capability, stage: Stage) -> Features {
    use Capability as C;
    match capability {
        C::Float64 => Features::SHADER_F64,
        C::Float16 => Features::SHADER_F16,
        C::Int16 => Features::SHADER_I16,
        C::Int64 => Features::SHADER_INT64,
        C::Int64Atomics => Features::SHADER_INT64_ATOMIC_ALL_OPS,
        C::Int64ImageEXT => Features::TEXTURE_INT64_ATOMIC,
        C::AtomicFloat32AddEXT => Features::SHADER_FLOAT32_ATOMIC,
        C::ClipDistance => Features::CLIP_DISTANCES,
        C::MultiView => Features::MULTIVIEW,
        // A fragment stage declares it to read `gl_PrimitiveID`.
        C::Geometry => Features::PRIMITIVE_INDEX,
        C::FragmentBarycentricKHR => Features::SHADER_BARYCENTRICS,
        C::DrawParameters => Features::SHADER_DRAW_INDEX,
        C::MeshShadingEXT => Features::EXPERIMENTAL_MESH_SHADER,
        C::RayQueryKHR => Features::EXPERIMENTAL_RAY_QUERY,
        C::RayTracingKHR => Features::EXPERIMENTAL_RAY_TRACING_PIPELINES,
        C::CooperativeMatrixKHR => Features::EXPERIMENTAL_COOPERATIVE_MATRIX,
        C::SampledImageArrayNonUniformIndexing | C::StorageBufferArrayNonUniformIndexing => {
            Features::SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING
        }
        C::StorageImageArrayNonUniformIndexing => {
            Features::STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING
        }
        C::UniformBufferArrayNonUniformIndexing => Features::UNIFORM_BUFFER_BINDING_ARRAYS,
        // Every other subgroup capability implies this one, and compilers declare it too.
        C::GroupNonUniform => {
            Features::SUBGROUP | when(stage == Stage::Vertex, Features::SUBGROUP_VERTEX)
        }
        _ => Features::empty(),
    }
}

pub(super) fn for_binding(binding: AnyBinding<'_>, stage: Stage) -> Features {
    use ImageFormat::{self as F, R16, R16Snorm, Rg16, Rg16Snorm, Rgba16, Rgba16Snorm};
    let array = match binding.kind() {
        DescriptorKind::UniformBuffer => Features::BUFFER_BINDING_ARRAY,
        DescriptorKind::StorageBuffer => {
            Features::BUFFER_BINDING_ARRAY | Features::STORAGE_RESOURCE_BINDING_ARRAY
        }
        DescriptorKind::StorageImage => {
            Features::TEXTURE_BINDING_ARRAY | Features::STORAGE_RESOURCE_BINDING_ARRAY
        }
        DescriptorKind::AccelerationStructure => Features::ACCELERATION_STRUCTURE_BINDING_ARRAY,
        _ => Features::TEXTURE_BINDING_ARRAY,
    };
    let format = binding.image().map(|image| image.format());
    let is_16_bit_norm = matches!(
        format,
        Some(R16 | R16Snorm | Rg16 | Rg16Snorm | Rgba16 | Rgba16Snorm)
    );
    // WebGPU itself has only these formats for storage, and can both read and write only the first three.
    let is_portable = match format.filter(|_| binding.kind() == DescriptorKind::StorageImage) {
        None | Some(F::R32f | F::R32i | F::R32ui) => true,
        Some(
            F::Bgra8
            | F::Rgba8
            | F::Rgba8Snorm
            | F::Rgba8i
            | F::Rgba8ui
            | F::Rgba16f
            | F::Rgba16i
            | F::Rgba16ui
            | F::Rg32f
            | F::Rg32i
            | F::Rg32ui
            | F::Rgba32f
            | F::Rgba32i
            | F::Rgba32ui,
        ) => binding_type::image_access(binding) != Access::ReadWrite,
        Some(_) => false,
    };
    when(binding.is_array(), array)
        | when(
            !is_portable,
            Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        )
        | when(format == Some(F::Bgra8), Features::BGRA8UNORM_STORAGE)
        | when(is_16_bit_norm, Features::TEXTURE_FORMAT_16BIT_NORM)
        | when(
            stage == Stage::Vertex && binding.declared_access().writes(),
            Features::VERTEX_WRITABLE_STORAGE,
        )
}
