use super::buffer::check_range;
use super::descriptors::{Handle, Info, descriptor_type};
use super::set_layout::type_of;
use super::{Error, SetLayout};
use crate::adapters::error::refuse;
use crate::adapters::set::SetBinding;
use crate::adapters::sizes::BufferSizes;
use crate::{Binding, ShaderSet};
use alloc::vec::Vec;
use ash_0_38::{Device, vk};
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
use core::slice::from_ref;

typed_set! {
    /// A descriptor set that holds an `S`. It is a handle: its pool owns the set, and you keep the
    /// buffers and images alive.
    Ash, vk::DescriptorSet, ()
}

/// The descriptors of `value`, if Vulkan takes them.
fn contents<S: SetContents>(value: &S) -> Result<Vec<(SetBinding, Vec<Handle>)>, Error> {
    let mut contents = crate::adapters::set::contents(value)?;
    for (SetBinding { field, .. }, handles) in &mut contents {
        let end = field.ty.block.map_or(0, |block| block.extent() as u64);
        let is_sized = field
            .ty
            .block
            .is_some_and(|block| block.tail_stride().is_none());
        for Handle(info, _) in handles {
            if let Info::Buffer(info) = info {
                if field.dynamic && is_sized && info.range == vk::WHOLE_SIZE {
                    info.range = end;
                }
                let name = format_args!("{}::{}", S::INFO.name, field.field);
                check_range(name, info.range, end, field.dynamic)?;
            }
        }
    }
    Ok(contents)
}

impl<S: SetContents> Set<S> {
    /// Writes `value` into a set from a pool of your own.
    ///
    /// # Errors
    ///
    /// Those of [`update`](Self::update).
    ///
    /// # Safety
    ///
    /// That of [`update`](Self::update), and `raw` has the layout [`SetLayout::of::<S>`].
    pub unsafe fn from_raw(
        device: &Device,
        raw: vk::DescriptorSet,
        value: &S,
    ) -> Result<Self, Error> {
        let set = Self::wrap(raw, BufferSizes::of(&contents(value)?), ());
        // SAFETY: the caller makes the same promise.
        unsafe { set.update(device, value)? };
        Ok(set)
    }

    /// Writes all descriptors anew.
    ///
    /// # Errors
    ///
    /// When a `Vec` is longer than its `count`, or shorter and not `partial`. When a buffer's range is
    /// empty or shorter than its block. Nothing is written then.
    ///
    /// # Safety
    ///
    /// That of `update_descriptor_sets`: all handles are of `device`, each image is of the type that
    /// its field's attributes say, and no command buffer uses the set.
    pub unsafe fn update(&self, device: &Device, value: &S) -> Result<(), Error> {
        let contents = contents(value)?;
        self.bound.sizes.update(&contents);
        for (binding, handles) in contents {
            // SAFETY: the caller makes the same promise.
            unsafe { self.write(device, &binding, 0, &handles) };
        }
        Ok(())
    }

    /// Writes only the `elements` of the field for `binding`, as a bindless heap needs when it grows.
    ///
    /// # Errors
    ///
    /// Those of [`update`](Self::update), and when the set has no such field or elements.
    ///
    /// # Safety
    ///
    /// That of [`update`](Self::update). With `update_after_bind`, the set may be bound in a command
    /// buffer that has not been submitted yet.
    pub unsafe fn update_elements<T>(
        &self,
        device: &Device,
        value: &S,
        binding: Binding<T>,
        elements: Range<usize>,
    ) -> Result<(), Error> {
        let (contents, name) = (contents(value)?, S::INFO.name);
        let Some((own, handles)) = S::INFO
            .field_at(binding.erase().info)
            .map(|index| &contents[index])
        else {
            refuse!(Mismatch, "`{name}` has no field for `{}`", binding.name());
        };
        let Some(chosen) = handles.get(elements.clone()) else {
            refuse!(
                Count,
                "`{name}::{}` has {} elements, so not {elements:?}",
                own.field.field,
                handles.len()
            );
        };
        self.bound.sizes.update(&contents);
        // SAFETY: the caller makes the same promise.
        unsafe { self.write(device, own, elements.start as u32, chosen) };
        Ok(())
    }

    /// One write for each descriptor, since those of a mutable binding differ in type.
    unsafe fn write(&self, device: &Device, binding: &SetBinding, first: u32, handles: &[Handle]) {
        for (element, Handle(info, kind)) in (first..).zip(handles) {
            let own_type = kind.and_then(|kind| descriptor_type(kind, false));
            let write = vk::WriteDescriptorSet::default()
                .dst_set(*self.raw())
                .dst_binding(binding.number)
                .dst_array_element(element)
                .descriptor_type(own_type.unwrap_or(type_of(binding)));
            let mut structures = vk::WriteDescriptorSetAccelerationStructureKHR::default();
            let write = match info {
                Info::Buffer(info) => write.buffer_info(from_ref(info)),
                Info::Image(info) => write.image_info(from_ref(info)),
                Info::Texels(view) => write.texel_buffer_view(from_ref(view)),
                Info::AccelerationStructure(structure) => {
                    structures = structures.acceleration_structures(from_ref(structure));
                    write.descriptor_count(1).push_next(&mut structures)
                }
            };
            // SAFETY: type and element fit the set's layout, and the caller vouches for the handles.
            unsafe { device.update_descriptor_sets(&[write], &[]) };
        }
    }
}

/// The layout of the set `S`, and a descriptor pool for some of them.
pub struct SetPool<S> {
    layout: vk::DescriptorSetLayout,
    pool: vk::DescriptorPool,
    fields: PhantomData<fn() -> S>,
}

impl<S: ShaderSet> SetPool<S> {
    /// A pool for `capacity` sets.
    ///
    /// # Errors
    ///
    /// Those of Vulkan's calls.
    ///
    /// # Safety
    ///
    /// That of [`SetLayout::create`].
    pub unsafe fn new(device: &Device, capacity: u32) -> Result<Self, Error> {
        let (layout, capacity) = (SetLayout::of::<S>(), capacity.max(1));
        let sizes = layout.pool_sizes(capacity);
        let info = vk::DescriptorPoolCreateInfo::default()
            .flags(layout.pool_flags())
            .max_sets(capacity)
            .pool_sizes(&sizes);
        // SAFETY: the caller vouches for the features, and the objects are new.
        unsafe {
            let layout = layout.create(device)?;
            let pool = device.create_descriptor_pool(&info, None);
            let pool = pool.inspect_err(|_| device.destroy_descriptor_set_layout(layout, None))?;
            Ok(Self {
                layout,
                pool,
                fields: PhantomData,
            })
        }
    }

    /// Allocates a set, and writes `value` into it.
    ///
    /// # Errors
    ///
    /// Those of [`Set::update`], and when the pool is full.
    ///
    /// # Safety
    ///
    /// That of [`Set::update`], and the pool is of `device`.
    pub unsafe fn create_set(&mut self, device: &Device, value: &S) -> Result<Set<S>, Error>
    where
        S: SetContents,
    {
        // A value that is refused must not use up a set.
        contents(value)?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(self.pool)
            .set_layouts(from_ref(&self.layout));
        // SAFETY: the set has the layout of `S`, and the caller vouches for the rest.
        unsafe { Set::from_raw(device, device.allocate_descriptor_sets(&info)?[0], value) }
    }

    /// The pool, for `reset_descriptor_pool`.
    pub const fn raw(&self) -> vk::DescriptorPool {
        self.pool
    }

    /// Destroys the pool, its sets and their layout.
    ///
    /// # Safety
    ///
    /// They are of `device`, and are never used again.
    pub unsafe fn destroy(&self, device: &Device) {
        // SAFETY: the caller's promise is all that Vulkan asks.
        unsafe {
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_descriptor_set_layout(self.layout, None);
        }
    }
}

impl<S> fmt::Debug for SetPool<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pool.fmt(f)
    }
}
