//! The bind group layout of a set.
//!
//! wgpu counts a binding against the limits of every stage that can see it. A set's own layout shows
//! each binding to all its stages if the device allows, so that it also fits shaders that come later.
//! A pipeline that this layout does not suit has one of its own, and [`Set`](super::Set) follows it.

use super::layout::stage;
use super::strictness::{advised, catching};
use super::wgpu::{self, BindGroupLayoutEntry, BindingType, Device, Features, ShaderStages};
use super::{Error, binding_type, features};
use crate::adapters::error::refuse;
use crate::adapters::set::SetBinding;
use crate::checks::set::{FieldLen, SetInfo};
use crate::{AnyBinding, DescriptorKind as Kind, EntryPoint, Program, Stage, Stages};
use alloc::vec::Vec;
use core::num::NonZeroU32;

/// wgpu treats layouts with equal entries as one, so sets and pipelines each create their own.
#[derive(Clone, Debug)]
pub(super) struct SetLayout {
    pub entries: Vec<BindGroupLayoutEntry>,
    pub raw: wgpu::BindGroupLayout,
}

/// Which stages see a binding.
#[derive(Clone, Copy)]
enum Viewers<'a> {
    /// All stages of the set's programs.
    All,
    /// Those of them that use it.
    Users,
    /// The stages of this program that use it.
    UsersIn(Program<'a>),
}

impl SetLayout {
    /// The set's own.
    pub fn of(device: &Device, set: &'static SetInfo<'static>) -> Result<Self, Error> {
        let create =
            |viewers: Viewers<'_>| Self::create(device, set, entries(device, set, viewers)?);
        // A browser would refuse too late for a second try.
        match cfg!(target_family = "wasm") {
            true => create(Viewers::Users),
            false => create(Viewers::All).or_else(|_| create(Viewers::Users)),
        }
    }

    /// The one that asks the least of the device for `program`.
    pub fn for_program(
        device: &Device,
        set: &'static SetInfo<'static>,
        program: Program<'_>,
    ) -> Result<Self, Error> {
        Self::create(
            device,
            set,
            entries(device, set, Viewers::UsersIn(program))?,
        )
    }

    /// Whether it serves wherever `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.entries.len() == other.entries.len()
            && (self.entries.iter().zip(&other.entries))
                .all(|(own, other)| own.ty == other.ty && own.visibility.contains(other.visibility))
    }

    fn create(
        device: &Device,
        set: &SetInfo<'_>,
        entries: Vec<BindGroupLayoutEntry>,
    ) -> Result<Self, Error> {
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

fn entries(
    device: &Device,
    set: &'static SetInfo<'static>,
    viewers: Viewers<'_>,
) -> Result<Vec<BindGroupLayoutEntry>, Error> {
    let mut entries = Vec::new();
    for binding in set.layout() {
        entries.extend(binding_entries(device, set, &binding, viewers)?);
    }
    binding_type::require_distinct(&entries)?;
    Ok(entries)
}

fn binding_entries(
    device: &Device,
    set: &SetInfo<'static>,
    binding: &SetBinding,
    viewers: Viewers<'_>,
) -> Result<Vec<BindGroupLayoutEntry>, Error> {
    let (name, field) = (set.name, binding.field);
    let program = match viewers {
        Viewers::UsersIn(program) => program.entries,
        _ => &[],
    };
    let declarations = declarations(set, binding.number, program);
    let (mut types, mut needed) = (
        binding_type::merged(&declarations, binding.kind)?,
        Features::empty(),
    );
    for (entry, own) in &declarations {
        let stage = if own.is_referenced {
            entry.stage()
        } else {
            Stage::Other
        };
        needed |= features::for_binding(*own, stage);
    }
    for (_, ty) in &mut types {
        match (ty, field.filterable) {
            (
                BindingType::Buffer {
                    has_dynamic_offset, ..
                },
                _,
            ) => *has_dynamic_offset = field.dynamic,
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
    if field.partial {
        needed |= Features::PARTIALLY_BOUND_BINDING_ARRAY;
    }
    let lacking = needed.difference(device.features());
    if !lacking.is_empty() {
        refuse!(
            Device,
            "`{name}::{}` needs {lacking}, which the device lacks\nhelp: add that to its descriptor",
            field.field
        );
    }

    let users = |entries: &mut dyn Iterator<Item = &EntryPoint<'_>>| {
        // In WGSL `_ = x;` is a use, which leaves no code.
        let uses = |entry: &&EntryPoint<'_>| {
            let mut own = entry
                .bindings()
                .filter(|own| own.is_referenced || entry.info.module.wgsl.is_some());
            own.any(|own| (own.set(), own.binding()) == (set.set, binding.number))
        };
        entries
            .filter(uses)
            .fold(Stages::NONE, |all, entry| all.union(entry.stage().into()))
    };
    let stages = match viewers {
        Viewers::All => binding.stages,
        Viewers::Users => users(&mut (set.programs)().iter().copied().flatten()),
        Viewers::UsersIn(_) => users(&mut program.iter()),
    };
    let mut visibility = ShaderStages::NONE;
    for own in stages.iter() {
        visibility |= stage(own, name)?;
    }
    // A writable binding that the vertex stage can see needs a feature, even if it is not used there.
    let is_writable = declarations
        .iter()
        .any(|(_, own)| own.declared_access().writes());
    if is_writable && !needed.contains(Features::VERTEX_WRITABLE_STORAGE) {
        visibility.remove(ShaderStages::VERTEX);
    }
    let count = NonZeroU32::new(binding.count).filter(|_| !matches!(field.ty.len, FieldLen::One));
    Ok(types
        .into_iter()
        .map(|(binding, ty)| BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count,
        })
        .collect())
}

/// The uses of a binding in all programs of `set` and in `more`, or its declarations if it has no use.
fn declarations<'a>(
    set: &SetInfo<'static>,
    number: u32,
    more: &[EntryPoint<'a>],
) -> Vec<(EntryPoint<'a>, AnyBinding<'a>)> {
    let mut all = Vec::new();
    for entry in (set.programs)().iter().copied().flatten().chain(more) {
        let own = entry.info.bindings.iter().chain(entry.info.unused);
        all.extend(
            own.filter(|own| (own.set(), own.binding()) == (set.set, number))
                .map(|own| (*entry, *own)),
        );
    }
    if all.iter().any(|(_, own)| own.is_referenced) {
        all.retain(|(_, own)| own.is_referenced);
    }
    all
}

/// Refuses a use in `entry` that differs from the set's layout. Unlike Vulkan, wgpu wants a shader's
/// `readonly` to be exactly the layout's.
pub(super) fn require_same_access(
    set: &SetInfo<'static>,
    entry: EntryPoint<'_>,
) -> Result<(), Error> {
    for own in entry.bindings().filter(|own| {
        own.is_referenced && own.set() == set.set && own.kind() == Kind::StorageBuffer
    }) {
        let all = declarations(set, own.binding(), &[]);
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
