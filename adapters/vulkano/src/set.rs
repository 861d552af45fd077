use super::{HeaderBuffer, invalid, refused};
use alloc::{boxed::Box, string::ToString, sync::Arc, vec::Vec};
use core::fmt;
use core::marker::PhantomData;
use spirv_inlay_core::adapter::{
    self, BindingLayout, BoundSet, BufferContents, Contents, Descriptor, Field, FieldType,
    SetLayout, contents, set_fields, typed_set, vulkan_image_format,
};
use spirv_inlay_core::{Binding, DescriptorKind as Kind, ImageFormat, ShaderSet, Stages};
use vulkano::acceleration_structure::AccelerationStructure;
use vulkano::buffer::{Subbuffer, view::BufferView};
use vulkano::descriptor_set::allocator::DescriptorSetAllocator;
use vulkano::descriptor_set::layout::{
    DescriptorBindingFlags, DescriptorSetLayout, DescriptorSetLayoutBinding,
    DescriptorSetLayoutCreateFlags, DescriptorSetLayoutCreateInfo, DescriptorType,
};
use vulkano::descriptor_set::{
    DescriptorBufferInfo, DescriptorSet, DescriptorSetWithOffsets, WriteDescriptorSet as Write,
};
use vulkano::device::Device;
use vulkano::format::Format;
use vulkano::image::{sampler::Sampler, view::ImageView};
use vulkano::shader::ShaderStages;
use vulkano::{Validated, ValidationError, VulkanError};

typed_set! {
    /// A descriptor set that holds an `S`, from a [`SetPool`]. It keeps its buffers and images alive,
    /// and fits every pipeline that has `S` among its sets.
    Vulkano, Handle, (Arc<DescriptorSet>, Arc<Parts>)
}

impl<S> Set<S> {
    /// The descriptor set. Its number is `S::SET`.
    pub const fn raw(&self) -> &Arc<DescriptorSet> {
        &self.bound.data().0
    }
}

impl<S: ShaderSet> Set<S> {
    /// Writes one element of the array for `binding`, in constant time. A bindless heap can start as an
    /// empty `Vec` that is `partial`, and be filled this way.
    ///
    /// # Errors
    ///
    /// When the set has no such field, or that has no element at `index`, or elements of another type.
    /// When the set has a `dynamic` field, or vulkano refuses the descriptor.
    ///
    /// # Safety
    ///
    /// No other thread uses the set, and no command buffer does unless the field is `update_after_bind`.
    pub unsafe fn write_at<T, Route>(
        &self,
        binding: Binding<T>,
        index: u32,
        element: &impl Field<Vulkano, Route>,
    ) -> Result<(), Box<ValidationError>> {
        // `with_offsets` may make such a set again from its first contents.
        if !self.bound.offsets().is_empty() {
            return Err(invalid(
                "self",
                "has a `dynamic` field: move that to another set".into(),
            ));
        }
        let found =
            adapter::element::<Vulkano, S, _, _, _>(&self.bound, binding.erase(), index, element);
        let (own, handle) = found.map_err(refused)?;
        // SAFETY: the caller makes the same promise.
        unsafe {
            self.raw()
                .update_by_ref([handle.write(own.number, index, None)], [])
        }
    }
}

/// What a set is made of.
#[doc(hidden)]
pub struct Parts {
    allocator: Arc<dyn DescriptorSetAllocator>,
    layout: Arc<DescriptorSetLayout>,
    /// By binding.
    contents: Contents<Handle>,
}

impl Parts {
    /// A set whose dynamic buffers start `offsets` later.
    fn create(&self, offsets: &[u32]) -> Result<Arc<DescriptorSet>, Validated<VulkanError>> {
        let (mut writes, mut offsets) = (Vec::new(), offsets.iter().copied());
        for (binding, handles) in &self.contents {
            for (element, handle) in (0..).zip(handles) {
                let offset = binding.is_dynamic.then(|| offsets.next().unwrap_or(0));
                writes.push(handle.clone().write(binding.number, element, offset));
            }
        }
        DescriptorSet::new(self.allocator.clone(), self.layout.clone(), writes, [])
    }
}

/// vulkano synchronizes every dynamic binding as if it had the offsets of the first. Where that would
/// guard the wrong bytes, the offsets go into a set of their own.
pub(super) fn with_offsets(
    set: &BoundSet<(Arc<DescriptorSet>, Arc<Parts>)>,
) -> Result<DescriptorSetWithOffsets, Box<ValidationError>> {
    let ((raw, parts), offsets) = (set.data(), set.offsets());
    let bindings = parts.contents.iter().map(|(binding, _)| binding);
    let elements = bindings
        .filter(|it| it.is_dynamic)
        .flat_map(|it| 0..it.count as usize);
    if elements
        .zip(offsets)
        .all(|(element, own)| offsets[element] == *own)
    {
        return Ok(raw.clone().offsets(offsets.iter().copied()));
    }
    match parts.create(offsets) {
        Ok(moved) => Ok(moved.offsets(offsets.iter().map(|_| 0))),
        Err(Validated::ValidationError(error)) => Err(error),
        Err(Validated::Error(error)) => Err(invalid("sets", error.to_string())),
    }
}

/// One descriptor.
#[derive(Clone)]
#[doc(hidden)]
pub enum Handle {
    Buffer(Subbuffer<[u8]>),
    Sampler(Arc<Sampler>),
    View(Arc<ImageView>),
    Combined(Arc<ImageView>, Arc<Sampler>),
    Texels(Arc<BufferView>),
    AccelerationStructure(Arc<AccelerationStructure>),
}

set_fields! { Vulkano;
    [T: BufferContents] Subbuffer<T>: FieldType::buffer::<T>().sized(),
        |buffer| Handle::Buffer(buffer.as_bytes().clone());
    [E: spirv_inlay_core::ShaderLayout] Subbuffer<[E]>: FieldType::buffer::<[E]>(), |buffer| Handle::Buffer(buffer.as_bytes().clone());
    [H: BufferContents, E] HeaderBuffer<H, E>: FieldType::buffer::<H>(), |buffer| Handle::Buffer(buffer.as_bytes().clone());
    [] Arc<Sampler>: FieldType::of(&[Kind::Sampler]), |sampler| Handle::Sampler(sampler.clone());
    [] Arc<ImageView>: FieldType::of(&[Kind::SampledImage, Kind::StorageImage, Kind::InputAttachment]), |view| Handle::View(view.clone());
    [] (Arc<ImageView>, Arc<Sampler>): FieldType::of(&[Kind::CombinedImageSampler]), |pair| Handle::Combined(pair.0.clone(), pair.1.clone());
    [] Arc<BufferView>: FieldType::of(&[Kind::UniformTexelBuffer, Kind::StorageTexelBuffer]), |view| Handle::Texels(view.clone());
    [] Arc<AccelerationStructure>: FieldType::of(&[Kind::AccelerationStructure]),
        |structure| Handle::AccelerationStructure(structure.clone());
}

impl Descriptor for Handle {
    fn buffer_size(&self) -> Option<u64> {
        match self {
            Self::Buffer(buffer) => Some(buffer.size()),
            _ => None,
        }
    }
}

impl Handle {
    /// A dynamic buffer has an `offset`.
    fn write(self, number: u32, element: u32, offset: Option<u32>) -> Write {
        match self {
            // vulkano wants the range to stay inside the subbuffer at every dynamic offset.
            Self::Buffer(part) if offset.is_some() => {
                let start = part.offset() + offset.map_or(0, u64::from);
                let (buffer, range) = (
                    Subbuffer::new(part.buffer().clone()),
                    start..start + part.size(),
                );
                Write::buffer_with_range_array(
                    number,
                    element,
                    [DescriptorBufferInfo { buffer, range }],
                )
            }
            Self::Buffer(buffer) => Write::buffer_array(number, element, [buffer]),
            Self::Sampler(sampler) => Write::sampler_array(number, element, [sampler]),
            Self::View(view) => Write::image_view_array(number, element, [view]),
            Self::Combined(view, sampler) => {
                Write::image_view_sampler_array(number, element, [(view, sampler)])
            }
            Self::Texels(view) => Write::buffer_view_array(number, element, [view]),
            Self::AccelerationStructure(structure) => {
                Write::acceleration_structure_array(number, element, [structure])
            }
        }
    }
}

/// The layout of the set `S`, and an allocator for it. Keep it: vulkano's allocator has a pool for
/// each layout.
pub struct SetPool<S> {
    allocator: Arc<dyn DescriptorSetAllocator>,
    layout: Arc<DescriptorSetLayout>,
    fields: PhantomData<fn() -> S>,
}

impl<S: ShaderSet> SetPool<S> {
    /// Creates the layout. For `update_after_bind`, the allocator must allow that.
    ///
    /// # Errors
    ///
    /// When the device lacks a feature that a field needs.
    pub fn new(allocator: Arc<dyn DescriptorSetAllocator>) -> Result<Self, Validated<VulkanError>> {
        let layout = create_layout(allocator.device().clone(), &SetLayout::of::<S>())?;
        Ok(Self {
            allocator,
            layout,
            fields: PhantomData,
        })
    }

    /// Allocates a set, and writes `value` into it.
    ///
    /// # Errors
    ///
    /// When a `Vec` does not fit its `count`, or vulkano refuses a descriptor.
    pub fn create_set(&self, value: &S) -> Result<Set<S>, Validated<VulkanError>>
    where
        S: SetContents,
    {
        let by_field = contents::<Vulkano, S>(value).map_err(refused)?;
        let mut parts = Parts {
            allocator: self.allocator.clone(),
            layout: self.layout.clone(),
            contents: by_field.clone(),
        };
        parts.contents.sort_by_key(|(binding, _)| binding.number);
        Ok(Set::wrap((parts.create(&[])?, Arc::new(parts)), &by_field))
    }
}

impl<S> fmt::Debug for SetPool<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout.fmt(f)
    }
}

pub(super) fn create_layout(
    device: Arc<Device>,
    set: &SetLayout<'_>,
) -> Result<Arc<DescriptorSetLayout>, Validated<VulkanError>> {
    let mut info = DescriptorSetLayoutCreateInfo::default();
    for binding in &set.bindings {
        let mut own = DescriptorSetLayoutBinding::descriptor_type(descriptor_type(binding));
        (own.descriptor_count, own.stages) = (binding.count, shader_stages(binding.stages));
        if binding.is_partial {
            own.binding_flags |= DescriptorBindingFlags::PARTIALLY_BOUND;
        }
        if binding.updates_after_bind {
            own.binding_flags |= DescriptorBindingFlags::UPDATE_AFTER_BIND;
            info.flags |= DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL;
        }
        info.bindings.insert(binding.number, own);
    }
    DescriptorSetLayout::new(device, info)
}

fn descriptor_type(binding: &BindingLayout<'_>) -> DescriptorType {
    use DescriptorType as Type;
    match (binding.kind, binding.is_dynamic) {
        (Kind::UniformBuffer, false) => Type::UniformBuffer,
        (Kind::UniformBuffer, true) => Type::UniformBufferDynamic,
        (Kind::StorageBuffer, false) => Type::StorageBuffer,
        (Kind::StorageBuffer, true) => Type::StorageBufferDynamic,
        (Kind::Sampler, _) => Type::Sampler,
        (Kind::CombinedImageSampler, _) => Type::CombinedImageSampler,
        (Kind::SampledImage, _) => Type::SampledImage,
        (Kind::StorageImage, _) => Type::StorageImage,
        (Kind::UniformTexelBuffer, _) => Type::UniformTexelBuffer,
        (Kind::StorageTexelBuffer, _) => Type::StorageTexelBuffer,
        (Kind::InputAttachment, _) => Type::InputAttachment,
        // A field's type accepts no other kind.
        _ => Type::AccelerationStructure,
    }
}

pub(super) fn shader_stages(stages: Stages) -> ShaderStages {
    let models = stages
        .iter()
        .filter_map(|stage| super::module::models(stage).first());
    models
        .map(|&model| vulkano::shader::ShaderStage::from(model))
        .collect()
}

/// The Vulkan format of a storage image. `Unknown` is `UNDEFINED`.
pub fn image_format(format: ImageFormat) -> Format {
    vulkan_image_format!(Format, format)
}
