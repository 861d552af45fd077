use super::buffer::check_range;
use super::descriptors::{Handle, Info, descriptor_type};
use super::set_layout::type_of;
use super::{Error, SetLayout, failed};
use ash::{Device, vk};
use core::fmt;
use core::marker::PhantomData;
use core::ops::Range;
use core::slice::from_ref;
use spirv_inlay_core::adapter::{self, BindingLayout, Contents, Field, refuse, typed_set};
use spirv_inlay_core::{Binding, ShaderSet};

typed_set! {
    /// A descriptor set that holds an `S`. It is a handle: its pool owns the set, and you keep the
    /// buffers and images alive.
    Ash, Handle, vk::DescriptorSet
}

/// The descriptors of `value`, if Vulkan takes them.
fn contents<S: SetContents>(value: &S) -> Result<Contents<Handle>, Error> {
    let mut contents = adapter::contents::<Ash, S>(value)?;
    for (binding, handles) in &mut contents {
        handles
            .iter_mut()
            .try_for_each(|handle| fit(binding, handle))?;
    }
    Ok(contents)
}

/// Checks the range of a buffer. A whole one with a dynamic offset is one block long.
fn fit(binding: &BindingLayout<'_>, Handle(info, _): &mut Handle) -> Result<(), Error> {
    let Info::Buffer(info) = info else {
        return Ok(());
    };
    let is_one_block = binding.least_size > 0 && !binding.ends_in_array;
    if binding.is_dynamic && is_one_block && info.range == vk::WHOLE_SIZE {
        info.range = binding.least_size;
    }
    check_range(binding, info.range)
}

impl<S> Set<S> {
    /// The descriptor set. Its number is `S::SET`.
    pub const fn raw(&self) -> &vk::DescriptorSet {
        self.bound.data()
    }
}

impl<S: SetContents> Set<S> {
    /// Writes `value` into a set from a pool of your own.
    ///
    /// # Errors
    ///
    /// When [`update`](Self::update) would refuse `value`.
    ///
    /// # Safety
    ///
    /// `raw` has the layout [`SetLayout::of::<S>`], and may be [updated](Self::update) with `value`.
    pub unsafe fn from_raw(
        device: &Device,
        raw: vk::DescriptorSet,
        value: &S,
    ) -> Result<Self, Error> {
        let set = Self::wrap(raw, &contents(value)?);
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
    /// All handles are of `device`, each image is of the type that
    /// its field's attributes say, and no command buffer uses the set.
    pub unsafe fn update(&self, device: &Device, value: &S) -> Result<(), Error> {
        let contents = contents(value)?;
        self.bound.record(&contents);
        for (binding, handles) in contents {
            // SAFETY: the caller makes the same promise.
            unsafe { self.write(device, &binding, 0, &handles) };
        }
        Ok(())
    }

    /// Writes one element of the array for `binding`, in constant time. A bindless heap can start as an
    /// empty `Vec` that is `partial`, and be filled this way.
    ///
    /// # Errors
    ///
    /// When the set has no such field, or that has no element at `index`, or elements of another type.
    /// When a buffer's range is empty or shorter than its block.
    ///
    /// # Safety
    ///
    /// As for [`update_elements`](Self::update_elements).
    pub unsafe fn write_at<T, Route>(
        &self,
        device: &Device,
        binding: Binding<T>,
        index: u32,
        element: &impl Field<Ash, Route>,
    ) -> Result<(), Error> {
        let (own, mut handle) =
            adapter::element::<Ash, S, _, _, _>(&self.bound, binding.erase(), index, element)?;
        fit(&own, &mut handle)?;
        // SAFETY: the caller makes the same promise.
        unsafe { self.write(device, &own, index, &[handle]) };
        Ok(())
    }

    /// Writes only the `elements` of the field for `binding`, after it has checked all of `value`.
    ///
    /// # Errors
    ///
    /// When [`update`](Self::update) would refuse `value`, or the set has no such field or elements.
    ///
    /// # Safety
    ///
    /// The set may be [updated](Self::update) with `value`. With `update_after_bind`, it may also be
    /// bound in a command buffer that has not been submitted yet.
    pub unsafe fn update_elements<T>(
        &self,
        device: &Device,
        value: &S,
        binding: Binding<T>,
        elements: Range<usize>,
    ) -> Result<(), Error> {
        let contents = contents(value)?;
        let place = (binding.set(), binding.binding());
        let Some((own, handles)) = contents.iter().find(|it| (S::SET, it.0.number) == place) else {
            let name = adapter::SetLayout::of::<S>().name;
            refuse!(Mismatch, "`{name}` has no field for `{}`", binding.name());
        };
        let Some(chosen) = handles.get(elements.clone()) else {
            let len = handles.len();
            refuse!(Count, "`{own}` has {len} elements, so not {elements:?}");
        };
        self.bound.record(&contents);
        // SAFETY: the caller makes the same promise.
        unsafe { self.write(device, own, elements.start as u32, chosen) };
        Ok(())
    }

    /// One write for each descriptor, since those of a mutable binding differ in type.
    unsafe fn write(
        &self,
        device: &Device,
        binding: &BindingLayout<'_>,
        first: u32,
        handles: &[Handle],
    ) {
        for (element, Handle(info, kind)) in (first..).zip(handles) {
            let own_type = kind.map(|kind| descriptor_type(kind, false));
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
    /// When a Vulkan call fails.
    ///
    /// # Safety
    ///
    /// `device` has the features that the set's [layout](SetLayout) needs.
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
            let pool = pool.inspect_err(|_| device.destroy_descriptor_set_layout(layout, None));
            let pool = pool.map_err(failed)?;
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
    /// When [`Set::update`] would refuse `value`, or the pool is full.
    ///
    /// # Safety
    ///
    /// The pool and all handles are of `device`, and each image is of the type that its field says.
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
        unsafe {
            let sets = device.allocate_descriptor_sets(&info).map_err(failed)?;
            Set::from_raw(device, sets[0], value)
        }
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
