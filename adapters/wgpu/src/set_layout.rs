//! The bind group layout of a set.
//!
//! wgpu counts a binding against the limits of every stage that can see it. A set's own layout shows
//! each binding to all its stages if the device allows, so that it also fits shaders that come later.
//! A pipeline that this layout does not suit has one of its own, and [`Set`](super::Set) follows it.

use super::binding_type::{self, place};
use super::strictness::{advised, catching};
use super::{Error, features};
use alloc::vec::Vec;
use core::num::NonZeroU32;
use spirv_inlay_core::adapter::{BindingLayout, SetLayout, refuse};
use spirv_inlay_core::{AnyBinding, DescriptorKind as Kind, EntryPoint, Program, Stage};
use wgpu::{BindGroupLayoutEntry, BindingType, Device, Features, ShaderStages};

/// wgpu treats layouts with equal entries as one, so sets and pipelines each create their own.
#[derive(Clone, Debug)]
pub(super) struct GroupLayout {
    pub entries: Vec<BindGroupLayoutEntry>,
    pub raw: wgpu::BindGroupLayout,
}

/// Which stages see a binding.
#[derive(Clone, Copy)]
pub(super) enum Viewers<'a> {
    /// All stages of its layout.
    All,
    /// The stages of the set's programs that use it.
    Users,
    /// The stages of this program that use it.
    UsersIn(Program<'a>),
}

impl GroupLayout {
    /// The set's own.
    pub fn of(device: &Device, set: &SetLayout<'_>) -> Result<Self, Error> {
        let create = |viewers| Self::create(device, set, entries(set, viewers)?);
        // WebGPU would refuse too late for a second try.
        match super::browser::is_webgpu(device) {
            true => create(Viewers::Users),
            false => create(Viewers::All).or_else(|_| create(Viewers::Users)),
        }
    }

    /// Whether it serves wherever `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.entries.len() == other.entries.len()
            && (self.entries.iter().zip(&other.entries))
                .all(|(own, other)| own.ty == other.ty && own.visibility.contains(other.visibility))
    }

    pub fn create(
        device: &Device,
        set: &SetLayout<'_>,
        entries: Vec<BindGroupLayoutEntry>,
    ) -> Result<Self, Error> {
        for binding in &set.bindings {
            let declarations = declarations(set.entries(), (set.number, binding.number));
            let mut needed = needed_features(&declarations);
            if binding.is_partial {
                needed |= Features::PARTIALLY_BOUND_BINDING_ARRAY;
            }
            let lacking = needed.difference(device.features());
            if !lacking.is_empty() {
                refuse!(
                    Device,
                    "`{binding}` needs {lacking}, which the device lacks\nhelp: add that to its descriptor"
                );
            }
        }
        let descriptor = wgpu::BindGroupLayoutDescriptor {
            label: Some(set.name),
            entries: &entries,
        };
        match catching(device, || device.create_bind_group_layout(&descriptor)) {
            Ok(raw) => Ok(Self { entries, raw }),
            Err(error) => refuse!(
                Device,
                "wgpu refuses the layout of `{}`: {}",
                set.name,
                advised(&error)
            ),
        }
    }
}

pub(super) fn entries<'a>(
    set: &SetLayout<'a>,
    viewers: Viewers<'a>,
) -> Result<Vec<BindGroupLayoutEntry>, Error> {
    let mut entries = Vec::new();
    for binding in &set.bindings {
        entries.extend(binding_entries(set, binding, viewers)?);
    }
    binding_type::require_distinct(&entries)?;
    Ok(entries)
}

fn binding_entries<'a>(
    set: &SetLayout<'a>,
    binding: &BindingLayout<'_>,
    viewers: Viewers<'a>,
) -> Result<impl Iterator<Item = BindGroupLayoutEntry>, Error> {
    let at = (set.number, binding.number);
    let viewing = match viewers {
        Viewers::UsersIn(program) => Vec::from_iter(program.entries()),
        _ => Vec::from_iter(set.entries()),
    };
    let declarations = declarations(set.entries().chain(viewing.iter().copied()), at);
    let mut types = binding_type::merged(&declarations, binding.kind)?;
    for (_, ty) in &mut types {
        match (ty, binding.filterable) {
            (
                BindingType::Buffer {
                    has_dynamic_offset, ..
                },
                _,
            ) => *has_dynamic_offset = binding.is_dynamic,
            (BindingType::Sampler(ty @ wgpu::SamplerBindingType::Filtering), Some(false)) => {
                *ty = wgpu::SamplerBindingType::NonFiltering
            }
            (BindingType::Sampler(ty @ wgpu::SamplerBindingType::NonFiltering), Some(true)) => {
                *ty = wgpu::SamplerBindingType::Filtering
            }
            (
                BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable },
                    ..
                },
                Some(given),
            ) => *filterable = given,
            _ => {}
        }
    }

    let mut visibility = ShaderStages::NONE;
    for entry in viewing {
        let can_see = match viewers {
            Viewers::All => binding.stages.contains(entry.stage()),
            _ => (entry.bindings()).any(|own| place(own) == at && is_use(entry, own)),
        };
        if can_see {
            visibility |= stage(entry)?;
        }
    }
    // A writable binding that the vertex stage can see needs a feature, even if it is not used there.
    let is_writable = (declarations.iter()).any(|(_, own)| own.declared_access().writes());
    if is_writable && !needed_features(&declarations).contains(Features::VERTEX_WRITABLE_STORAGE) {
        visibility.remove(ShaderStages::VERTEX);
    }
    let count = NonZeroU32::new(binding.count).filter(|_| binding.is_array);
    let entry = move |(binding, ty)| BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count,
    };
    Ok(types.into_iter().map(entry))
}

/// For one of the bindings that `entry` lists. In WGSL `_ = x;` is a use, which leaves no code.
fn is_use(entry: EntryPoint<'_>, binding: AnyBinding<'_>) -> bool {
    binding.is_used() || entry.is_wgsl()
}

/// The uses of the binding `at` in `entries`, or its declarations if it has no use.
fn declarations<'a>(
    entries: impl Iterator<Item = EntryPoint<'a>>,
    at: binding_type::Place,
) -> Vec<(EntryPoint<'a>, AnyBinding<'a>)> {
    let (mut uses, mut others) = (Vec::new(), Vec::new());
    for entry in entries {
        let listed = entry.bindings().map(|own| (own, is_use(entry, own)));
        let all = listed.chain(entry.unused_bindings().map(|own| (own, false)));
        for (own, is_use) in all.filter(|(own, _)| place(*own) == at) {
            if is_use { &mut uses } else { &mut others }.push((entry, own));
        }
    }
    if uses.is_empty() { others } else { uses }
}

fn needed_features(declarations: &[(EntryPoint<'_>, AnyBinding<'_>)]) -> Features {
    let each = declarations
        .iter()
        .map(|&(entry, own)| match own.is_used() {
            true => features::for_binding(own, entry.stage()),
            false => features::for_binding(own, Stage::Other),
        });
    each.fold(Features::empty(), Features::union)
}

/// Refuses a use in `entry` that differs from the set's layout. Unlike Vulkan, wgpu wants a shader's
/// `readonly` to be exactly the layout's.
pub(super) fn require_same_access(set: &SetLayout<'_>, entry: EntryPoint<'_>) -> Result<(), Error> {
    for own in entry
        .bindings()
        .filter(|own| own.is_used() && own.set() == set.number && own.kind() == Kind::StorageBuffer)
    {
        let all = declarations(set.entries(), place(own));
        let writer = all
            .iter()
            .find(|(_, other)| other.declared_access().writes());
        if writer.is_some() != own.declared_access().writes() {
            let Some((other, _)) = writer.or(all.first()) else {
                continue;
            };
            refuse!(
                Unsupported,
                "`{}` is `readonly` in only one of {} and {}, but on wgpu all shaders of `{}` must agree about that\n\
                 help: declare it alike in both, or give each its own `ShaderSet`",
                own.name(),
                entry.source_name(),
                other.source_name(),
                set.name
            );
        }
    }
    Ok(())
}

fn stage(entry: EntryPoint<'_>) -> Result<ShaderStages, Error> {
    let (stage, source) = (entry.stage(), entry.source_name());
    Ok(match stage {
        Stage::Vertex => ShaderStages::VERTEX,
        Stage::Fragment => ShaderStages::FRAGMENT,
        Stage::Compute => ShaderStages::COMPUTE,
        Stage::Task => ShaderStages::TASK,
        Stage::Mesh => ShaderStages::MESH,
        Stage::RayGeneration => ShaderStages::RAY_GENERATION,
        Stage::AnyHit => ShaderStages::ANY_HIT,
        Stage::ClosestHit => ShaderStages::CLOSEST_HIT,
        Stage::Miss => ShaderStages::MISS,
        _ => refuse!(
            Unsupported,
            "{source} has the {} stage, which wgpu does not have",
            stage.name()
        ),
    })
}
