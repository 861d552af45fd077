use super::buffer::Part;
use super::set_layout::GroupLayout;
use super::strictness::{advised, awaiting, catching};
use super::{BlockBuffer, Error, binding_type};
use alloc::{boxed::Box, format, sync::Arc, vec::Vec};
use once_cell::race::OnceBox;
use spirv_inlay_core::DescriptorKind as Kind;
use spirv_inlay_core::adapter::{
    BindingLayout, BufferContents, Contents, Descriptor, FieldType, SetLayout, contents, refuse,
    set_fields, typed_set,
};
use wgpu::{BindingResource, Device};

typed_set! {
    /// A bind group that holds an `S`, and keeps its buffers and textures alive. It fits every pipeline
    /// that has `S` among its sets.
    Wgpu, Handle, (wgpu::BindGroup, Arc<Parts>)
}

impl<S> Set<S> {
    /// The bind group. Its number is `S::SET`.
    pub const fn raw(&self) -> &wgpu::BindGroup {
        &self.bound.data().0
    }
}

/// What a set is made of, and the bind groups that it has for pipelines with layouts of their own.
#[doc(hidden)]
pub struct Parts {
    device: Device,
    name: &'static str,
    contents: Contents<Handle>,
    others: OnceBox<Other>,
    /// By binding, as the offsets are.
    dynamic: Vec<OffsetRule>,
}

/// The dynamic offsets that one buffer can take.
struct OffsetRule {
    binding: BindingLayout<'static>,
    step: u64,
    most: u64,
}

/// An item of a list that only grows.
struct Other {
    entries: Vec<wgpu::BindGroupLayoutEntry>,
    group: wgpu::BindGroup,
    next: OnceBox<Self>,
}

/// One descriptor.
#[doc(hidden)]
pub enum Handle {
    Buffer(Part),
    Sampler(wgpu::Sampler),
    View(wgpu::TextureView),
    Combined(wgpu::TextureView, wgpu::Sampler),
    Tlas(wgpu::Tlas),
}

impl Descriptor for Handle {
    fn buffer_size(&self) -> Option<u64> {
        match self {
            Self::Buffer(part) => Some(part.bound),
            _ => None,
        }
    }
}

set_fields! { Wgpu;
    [T: BufferContents + ?Sized] BlockBuffer<T>: FieldType::buffer::<T>(), |block| Handle::Buffer(block.part.clone());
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
    /// When wgpu has no such binding, `device` lacks a feature or the limits for one, a `Vec` does not fit its
    /// `count`, or wgpu refuses a handle, such as a view of another dimension.
    pub fn new(device: &Device, value: &S) -> Result<Self, Error> {
        let set = SetLayout::of::<S>();
        let layout = GroupLayout::of(device, &set)?;
        let contents = contents::<Wgpu, S>(value)?;
        let parts = Arc::new(Parts {
            device: device.clone(),
            name: set.name,
            dynamic: check_buffers(&device.limits(), &contents)?,
            contents,
            others: OnceBox::new(),
        });
        Ok(Self::wrap(
            (parts.create(&layout)?, parts.clone()),
            &parts.contents,
        ))
    }

    /// Like [`new`](Self::new), and waits for the verdict of WebGPU, which `new` leaves to the device's error handler.
    ///
    /// # Errors
    ///
    /// As `new`, and when the browser refuses it.
    pub async fn new_async(device: &Device, value: &S) -> Result<Self, Error> {
        awaiting(device, SetLayout::of::<S>().name, || {
            Self::new(device, value)
        })
        .await
    }
}

/// Refuses a range that cannot be bound, and gives the rules of those with dynamic offsets.
fn check_buffers(
    limits: &wgpu::Limits,
    contents: &Contents<Handle>,
) -> Result<Vec<OffsetRule>, Error> {
    let mut rules = Vec::new();
    for (binding, handle) in contents
        .iter()
        .flat_map(|(binding, all)| all.iter().map(move |it| (binding, it)))
    {
        let Handle::Buffer(part) = handle else {
            continue;
        };
        let Part {
            offset,
            size,
            bound,
            ..
        } = part;
        let alignment = u64::from(match binding.kind {
            Kind::UniformBuffer => limits.min_uniform_buffer_offset_alignment,
            _ => limits.min_storage_buffer_offset_alignment,
        });
        if offset % alignment != 0 {
            refuse!(
                Mismatch,
                "`{binding}` starts at byte {offset} of its buffer, but the device binds only at multiples of {alignment}"
            );
        } else if *bound == 0 {
            refuse!(
                Mismatch,
                "`{binding}` is a range of 0 bytes, which wgpu cannot bind\nhelp: give it room for one element"
            );
        }
        if binding.is_dynamic {
            rules.push(OffsetRule {
                binding: *binding,
                step: alignment.max(part.slot_stride()),
                most: size - bound,
            });
        }
    }
    rules.sort_by_key(|rule| rule.binding.number);
    Ok(rules)
}

impl Parts {
    /// wgpu would panic at the end of the pass.
    pub(super) fn check_offsets(&self, offsets: &[u32]) -> Result<(), Error> {
        for (
            OffsetRule {
                binding,
                step,
                most,
            },
            &offset,
        ) in self.dynamic.iter().zip(offsets)
        {
            if u64::from(offset) % step != 0 || u64::from(offset) > *most {
                refuse!(
                    Mismatch,
                    "`{binding}` has the dynamic offset {offset}, but it takes only multiples of {step} up to {}\n\
                     help: use the buffer's `offset_of(index)`, with the index of one of its slots",
                    most - most % step
                );
            }
        }
        Ok(())
    }

    /// The bind group for `layout`, which is made when it is first asked for.
    pub(super) fn group_for(&self, layout: &GroupLayout) -> Result<&wgpu::BindGroup, Error> {
        let mut link = &self.others;
        loop {
            let other = link.get_or_try_init(|| {
                let (entries, next) = (layout.entries.clone(), OnceBox::new());
                (self.create(layout)).map(|group| {
                    Box::new(Other {
                        entries,
                        group,
                        next,
                    })
                })
            })?;
            if other.entries == layout.entries {
                return Ok(&other.group);
            }
            link = &other.next;
        }
    }

    fn create(&self, layout: &GroupLayout) -> Result<wgpu::BindGroup, Error> {
        let (name, device, contents) = (self.name, &self.device, &self.contents);
        let lists: Vec<Lists<'_>> = contents
            .iter()
            .map(|(_, handles)| Lists::of(handles))
            .collect();
        let mut entries = Vec::new();
        for ((binding, _), lists) in contents.iter().zip(&lists) {
            let Some(resource) = lists.resource(binding) else {
                refuse!(
                    Count,
                    "`{binding}` is empty, but wgpu needs at least one element"
                );
            };
            if binding.kind != Kind::CombinedImageSampler {
                entries.push(wgpu::BindGroupEntry {
                    binding: binding.number,
                    resource,
                });
                continue;
            }
            let sampler = match (&lists.samplers[..], binding.is_array) {
                ([one], false) => BindingResource::Sampler(one),
                (all, _) => BindingResource::SamplerArray(all),
            };
            let halves = [
                (binding.number, resource),
                (binding_type::sampler_number(binding.number), sampler),
            ];
            // No program may use the one half.
            let used = halves
                .into_iter()
                .filter(|(number, _)| layout.entries.iter().any(|entry| entry.binding == *number));
            entries
                .extend(used.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        }
        let descriptor = wgpu::BindGroupDescriptor {
            label: Some(name),
            layout: &layout.raw,
            entries: &entries,
        };
        catching(device, || device.create_bind_group(&descriptor)).or_else(|error| {
            let fields = contents
                .iter()
                .map(|(binding, _)| format!("`{}` is binding {}", binding.name, binding.number));
            let fields = Vec::from_iter(fields).join(", ");
            refuse!(
                Mismatch,
                "wgpu refuses `{name}`, where {fields}: {}",
                advised(&error)
            )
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
                Handle::Buffer(part) => lists.buffers.push(part.binding()),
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

    fn resource(&self, binding: &BindingLayout<'_>) -> Option<BindingResource<'_>> {
        let is_array = binding.is_array;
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
