use super::invalid;
use alloc::{borrow::Cow, boxed::Box, sync::Arc};
use alloc::{format, string::ToString};
use spirv_inlay_core::{EntryPoint, Scalar, Stage};
use vulkano::device::Device;
use vulkano::half::f16;
use vulkano::shader::spirv::ExecutionModel;
use vulkano::shader::{self, ShaderModule, ShaderModuleCreateInfo, SpecializationConstant};
use vulkano::{Validated, ValidationError, VulkanError};

/// vulkano's entry point for `entry`, in a new module with the
/// [values](EntryPoint::specialization) baked in.
///
/// It trusts the module to be valid, as [`load_module`] explains.
///
/// # Errors
///
/// When `device` lacks a feature or an extension, or the module cannot be parsed or [baked](EntryPoint::bake).
pub fn load(
    device: Arc<Device>,
    entry: EntryPoint<'_>,
) -> Result<shader::EntryPoint, Validated<VulkanError>> {
    let module = create(device, &specialized(entry)?)?;
    let found = models(entry.stage())
        .iter()
        .find_map(|model| module.entry_point_with_execution(entry.name(), *model));
    let (source, stage) = (entry.source_name(), entry.stage().name());
    Ok(found.ok_or_else(|| {
        invalid(
            "entry",
            format!("is of a stage that vulkano does not have: {stage}, in {source}"),
        )
    })?)
}

/// vulkano's own evaluation of constants panics where one is divided by zero, so they are baked.
fn specialized(entry: EntryPoint<'_>) -> Result<Cow<'_, [u32]>, Box<ValidationError>> {
    entry.require_chosen().map_err(super::refused)?;
    if !entry.is_specializable() {
        return Ok(entry.words().into());
    }
    Ok(entry
        .bake()
        .map_err(|error| invalid("entry", error.to_string()))?
        .into())
}

/// The module that holds `entry`, not specialized. Vulkan forbids a specialized array length in a
/// block, so such a module has the values of `entry` baked in.
///
/// It is safe because it trusts your build, as vulkano's own macro does. A driver given invalid
/// SPIR-V has undefined behaviour, and neither `shader!` nor vulkano validates a module in full. So
/// this relies on the shader's compiler, also on a reload, and for `bytes:` and committed SPIR-V on
/// whoever made the file. Run `spirv-val` on a module from elsewhere.
///
/// # Errors
///
/// When `device` lacks a feature or an extension, which the error names, or vulkano cannot parse
/// the module. When it must be baked, and `entry` has no values.
pub fn load_module(
    device: Arc<Device>,
    entry: EntryPoint<'_>,
) -> Result<Arc<ShaderModule>, Validated<VulkanError>> {
    let words = entry.vulkan_words();
    let words = words.map_err(|error| invalid("entry", error.to_string()))?;
    match (entry.specializes_blocks(), entry.specialization()) {
        (false, _) | (_, Some(_)) => create(device, &words),
        (true, None) => {
            let problem = format!(
                "has no values, but a constant sizes an array in a block of {}, which cannot be specialized later\n\
                 help: give it the entry point that `Specialization::specialize` returns",
                entry.source_name()
            );
            Err(invalid("entry", problem).into())
        }
    }
}

fn create(device: Arc<Device>, words: &[u32]) -> Result<Arc<ShaderModule>, Validated<VulkanError>> {
    // SAFETY: the module must be valid SPIR-V. It comes from the program's own build or
    // shader sources, which `load_module` documents as trusted.
    unsafe { ShaderModule::new(device, ShaderModuleCreateInfo::new(words)) }
}

/// The [values](EntryPoint::specialization) of `entry`, to be collected for
/// `ShaderModule::specialize`.
///
/// ```
/// # use vulkano::shader::SpecializationConstant;
/// use spirv_inlay::vulkano_0_35::specialization_constants;
///
/// mod cs {
///     spirv_inlay::shader! { ty: "compute", src: "
///         #version 450
///         layout(constant_id = 4) const int BIAS = 0;
///         layout(binding = 0) buffer Result { int value; };
///         void main() { value = BIAS; }
///     " }
/// }
///
/// let low = cs::Specialization::new().with_bias(-3);
/// let values = specialization_constants(low.specialize(cs::entry::MAIN)?);
/// assert!(values.eq([(4, SpecializationConstant::I32(-3))]));
/// # Ok::<(), spirv_inlay::SpecializationError>(())
/// ```
pub fn specialization_constants<'a>(
    entry: EntryPoint<'a>,
) -> impl Iterator<Item = (u32, SpecializationConstant)> + use<'a> {
    use SpecializationConstant as Value;
    entry.values().constants().filter_map(|(id, scalar, bits)| {
        let value = match scalar {
            Scalar::Bool => Value::Bool(bits != 0),
            Scalar::U8 => Value::U8(bits as u8),
            Scalar::I8 => Value::I8(bits as i8),
            Scalar::U16 => Value::U16(bits as u16),
            Scalar::I16 => Value::I16(bits as i16),
            Scalar::U32 => Value::U32(bits as u32),
            Scalar::I32 => Value::I32(bits as i32),
            Scalar::U64 => Value::U64(bits),
            Scalar::I64 => Value::I64(bits as i64),
            Scalar::F16 => Value::F16(f16::from_bits(bits as u16)),
            Scalar::F32 => Value::F32(f32::from_bits(bits as u32)),
            Scalar::F64 => Value::F64(f64::from_bits(bits)),
            // vulkano refuses to load a module that has any other.
            _ => return None,
        };
        Some((id, value))
    })
}

pub(super) fn models(stage: Stage) -> &'static [ExecutionModel] {
    use ExecutionModel as Model;
    match stage {
        Stage::Vertex => &[Model::Vertex],
        Stage::TessellationControl => &[Model::TessellationControl],
        Stage::TessellationEvaluation => &[Model::TessellationEvaluation],
        Stage::Geometry => &[Model::Geometry],
        Stage::Task => &[Model::TaskEXT, Model::TaskNV],
        Stage::Mesh => &[Model::MeshEXT, Model::MeshNV],
        Stage::Fragment => &[Model::Fragment],
        Stage::Compute => &[Model::GLCompute],
        Stage::RayGeneration => &[Model::RayGenerationKHR],
        Stage::Intersection => &[Model::IntersectionKHR],
        Stage::AnyHit => &[Model::AnyHitKHR],
        Stage::ClosestHit => &[Model::ClosestHitKHR],
        Stage::Miss => &[Model::MissKHR],
        Stage::Callable => &[Model::CallableKHR],
        _ => &[],
    }
}
