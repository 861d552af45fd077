use super::layout::stage;
use super::strictness::catching;
use super::wgpu::{self, BindingResource, BindingType, Device, Features, ShaderStages};
use super::{BlockBuffer, Error, binding_type, features};
use crate::adapters::error::refuse;
use crate::adapters::set::{SetBinding, contents};
use crate::checks::set::{BufferContents, FieldLen, FieldType, SetInfo};
use crate::{AnyBinding, DescriptorKind as Kind, EntryPoint, Stage};
use alloc::{format, vec::Vec};
use core::num::{NonZeroU32, NonZeroU64};

typed_set! {
    /// A bind group that holds an `S`, and keeps its buffers and textures alive. It fits every pipeline
    /// that has `S` among its sets.
    Wgpu, wgpu::BindGroup
}

/// One descriptor.
#[doc(hidden)]
pub enum Handle {
    /// With the size of one block, where the buffer holds several.
    Buffer(wgpu::Buffer, Option<NonZeroU64>),
    Sampler(wgpu::Sampler),
    View(wgpu::TextureView),
    Combined(wgpu::TextureView, wgpu::Sampler),
    Tlas(wgpu::Tlas),
}

set_fields! { Handle;
    [T: BufferContents] BlockBuffer<T>: FieldType::buffer::<T>(),
        |block| Handle::Buffer(wgpu::Buffer::clone(block), block.binding_size());
    [] wgpu::Sampler: FieldType::of(&[Kind::Sampler]), |sampler| Handle::Sampler(sampler.clone());
    [] wgpu::TextureView: FieldType::of(&[Kind::SampledImage, Kind::StorageImage]), |view| Handle::View(view.clone());
    [] (wgpu::TextureView, wgpu::Sampler): FieldType::of(&[Kind::CombinedImageSampler]),
        |pair| Handle::Combined(pair.0.clone(), pair.1.clone());
    [] wgpu::Tlas: FieldType::of(&[Kind::AccelerationStructure]), |tlas| Handle::Tlas(tlas.clone());
}

impl<S: SetContents> Set<S> {
    /// Creates the bind group, and its layout.
    ///
    /// # Errors
    ///
    /// When wgpu has no such binding, `device` lacks a feature for one, a `Vec` does not fit its
    /// `count`, or wgpu refuses a handle, such as a view of another dimension.
    pub fn new(device: &Device, value: &S) -> Result<Self, Error> {
        let (described, contents) = (layout_entries(device, S::INFO)?, contents(value)?);
        let lists: Vec<Lists<'_>> = contents
            .iter()
            .map(|(_, handles)| Lists::of(handles))
            .collect();
        let mut entries = Vec::new();
        for ((binding, _), lists) in contents.iter().zip(&lists) {
            let Some(resource) = lists.resource(binding) else {
                let (name, field) = (S::INFO.name, binding.field.field);
                refuse!(
                    Count,
                    "`{name}::{field}` is empty, but wgpu needs at least one element"
                );
            };
            if binding.kind != Kind::CombinedImageSampler {
                entries.push(wgpu::BindGroupEntry {
                    binding: binding.number,
                    resource,
                });
                continue;
            }
            let sampler = match (&lists.samplers[..], binding.field.ty.len) {
                ([one], FieldLen::One) => BindingResource::Sampler(one),
                (all, _) => BindingResource::SamplerArray(all),
            };
            let halves = [
                (binding.number, resource),
                (binding_type::sampler_number(binding.number), sampler),
            ];
            // No program may use the one half.
            let used = halves
                .into_iter()
                .filter(|(number, _)| described.iter().any(|entry| entry.binding == *number));
            entries
                .extend(used.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        }
        let name = S::INFO.name;
        let group = catching(device, || {
            let layout = &device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(name),
                entries: &described,
            });
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(name),
                layout,
                entries: &entries,
            })
        });
        group.map(Self::wrap).or_else(|error| {
            let fields = contents.iter().map(|(binding, _)| {
                format!("`{}` is binding {}", binding.field.field, binding.number)
            });
            let fields = Vec::from_iter(fields).join(", ");
            refuse!(Mismatch, "wgpu refuses `{name}`, where {fields}: {error}")
        })
    }
}

/// A field's handles, borrowed as wgpu takes them.
#[derive(Default)]
struct Lists<'a> {
    buffers: Vec<wgpu::BufferBinding<'a>>,
    samplers: Vec<&'a wgpu::Sampler>,
    views: Vec<&'a wgpu::TextureView>,
    structures: Vec<&'a wgpu::Tlas>,
}

impl<'a> Lists<'a> {
    fn of(handles: &'a [Handle]) -> Self {
        let mut lists = Self::default();
        for handle in handles {
            match handle {
                Handle::Buffer(buffer, size) => lists.buffers.push(wgpu::BufferBinding {
                    buffer,
                    offset: 0,
                    size: *size,
                }),
                Handle::Sampler(sampler) => lists.samplers.push(sampler),
                Handle::View(view) => lists.views.push(view),
                Handle::Combined(view, sampler) => {
                    lists.views.push(view);
                    lists.samplers.push(sampler);
                }
                Handle::Tlas(tlas) => lists.structures.push(tlas),
            }
        }
        lists
    }

    fn resource(&self, binding: &SetBinding) -> Option<BindingResource<'_>> {
        let is_array = !matches!(binding.field.ty.len, FieldLen::One);
        Some(
            match (
                &self.buffers[..],
                &self.views[..],
                &self.samplers[..],
                &self.structures[..],
            ) {
                (all @ [_, ..], ..) if is_array => BindingResource::BufferArray(all),
                ([one], ..) => BindingResource::Buffer(one.clone()),
                (_, all @ [_, ..], ..) if is_array => BindingResource::TextureViewArray(all),
                (_, [one], ..) => BindingResource::TextureView(one),
                (.., all @ [_, ..], _) if is_array => BindingResource::SamplerArray(all),
                (.., [one], _) => BindingResource::Sampler(one),
                (.., all @ [_, ..]) if is_array => BindingResource::AccelerationStructureArray(all),
                (.., [one]) => BindingResource::AccelerationStructure(one),
                _ => return None,
            },
        )
    }
}

/// wgpu treats layouts with equal entries as one, so sets and pipelines each create their own.
pub(super) fn create_layout(
    device: &Device,
    set: &'static SetInfo<'static>,
) -> Result<wgpu::BindGroupLayout, Error> {
    let entries = layout_entries(device, set)?;
    let descriptor = wgpu::BindGroupLayoutDescriptor {
        label: Some(set.name),
        entries: &entries,
    };
    Ok(device.create_bind_group_layout(&descriptor))
}

fn layout_entries(
    device: &Device,
    set: &'static SetInfo<'static>,
) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
    let mut entries = Vec::new();
    for binding in set.layout() {
        entries.extend(binding_entries(device, set, &binding)?);
    }
    binding_type::require_distinct(&entries)?;
    Ok(entries)
}

fn binding_entries(
    device: &Device,
    set: &SetInfo<'static>,
    binding: &SetBinding,
) -> Result<Vec<wgpu::BindGroupLayoutEntry>, Error> {
    let (name, field) = (set.name, binding.field);
    let declarations = declarations(set, binding.number);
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

    let mut visibility = ShaderStages::NONE;
    for own in binding.stages.iter() {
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
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count,
        })
        .collect())
}

/// The uses of a binding in all programs of `set`, or its declarations if it has no use.
fn declarations(
    set: &SetInfo<'static>,
    number: u32,
) -> Vec<(EntryPoint<'static>, AnyBinding<'static>)> {
    let mut all = Vec::new();
    for entry in (set.programs)().iter().copied().flatten() {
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
        let all = declarations(set, own.binding());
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
