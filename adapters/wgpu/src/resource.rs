//! Filling a layout: bind group entries and immediates.

use super::{BlockBuffer, binding_type::sampler_number};
use spirv_inlay_core::adapter::push_all;
use spirv_inlay_core::resource::{CombinedImageSampler, SampledImage, Sampler, StorageImage};
use spirv_inlay_core::{Accepts, Binding, PushBlock};
use wgpu::{BindGroupEntry, BindingResource};

/// The entry that puts `resource` into `binding`, for the bind group `binding.set()`.
///
/// ```
/// # use spirv_inlay::wgpu_31::{BlockBuffer, bind};
/// # mod cs { spirv_inlay::shader! { stage: "compute", src: "#version 450
/// #     layout(binding = 0) uniform Sim { float speed; } sim;
/// #     layout(binding = 1) buffer Total { float sum; } total;
/// #     void main() { total.sum = sim.speed; }" } }
/// fn entry(sim: &BlockBuffer<cs::Sim>) -> wgpu::BindGroupEntry<'_> {
///     bind(cs::bindings::SIM, sim)
/// }
/// ```
///
/// Another block does not compile.
pub fn bind<'a, T>(
    binding: Binding<T>,
    resource: &'a (impl Resource<T> + ?Sized),
) -> BindGroupEntry<'a> {
    BindGroupEntry {
        binding: binding.binding(),
        resource: resource.binding_resource(),
    }
}

/// The two entries of a combined image sampler such as `sampler2D`, which wgpu takes apart. For an
/// array, give a slice of views and one of samplers.
pub fn bind_combined<'a>(
    binding: Binding<CombinedImageSampler>,
    view: &'a (impl Resource<SampledImage> + ?Sized),
    sampler: &'a (impl Resource<Sampler> + ?Sized),
) -> [BindGroupEntry<'a>; 2] {
    [
        BindGroupEntry {
            binding: binding.binding(),
            resource: view.binding_resource(),
        },
        BindGroupEntry {
            binding: sampler_number(binding.binding()),
            resource: sampler.binding_resource(),
        },
    ]
}

/// What can be [bound](bind) to a `Binding<T>`. Implement it for a buffer type of your own.
#[diagnostic::on_unimplemented(
    message = "the binding takes `{T}`, and `{Self}` does not hold one",
    note = "a combined image sampler takes a view and a sampler, through `bind_combined`"
)]
pub trait Resource<T> {
    /// As wgpu takes it.
    fn binding_resource(&self) -> BindingResource<'_>;
}

impl<T: Accepts<U>, U> Resource<T> for BlockBuffer<U> {
    fn binding_resource(&self) -> BindingResource<'_> {
        self.as_entire_binding()
    }
}

macro_rules! resources {
    ($($kind:ident: $ty:ty => $variant:ident,)*) => {$(
        impl Resource<$kind> for $ty {
            fn binding_resource(&self) -> BindingResource<'_> {
                BindingResource::$variant(self)
            }
        }
    )*};
}

resources! {
    Sampler: wgpu::Sampler => Sampler,
    Sampler: [&wgpu::Sampler] => SamplerArray,
    SampledImage: wgpu::TextureView => TextureView,
    SampledImage: [&wgpu::TextureView] => TextureViewArray,
    StorageImage: wgpu::TextureView => TextureView,
    StorageImage: [&wgpu::TextureView] => TextureViewArray,
}

/// `set_immediates` for a push-constant block, on compute passes, render passes and bundles.
pub trait ImmediateBlockExt {
    /// Sets the bytes of the block's [range](PushBlock::RANGE). wgpu wants the bytes before it set
    /// too: by another stage's block, or else by `set_immediates`.
    fn set_immediate_block<P: PushBlock>(&mut self, block: &P);
}

macro_rules! encoders {
    ($($encoder:ident),*) => {$(
        impl ImmediateBlockExt for wgpu::$encoder<'_> {
            fn set_immediate_block<P: PushBlock>(&mut self, block: &P) {
                // Only several blocks can fail.
                _ = push_all(block, |offset, bytes| self.set_immediates(offset, bytes));
            }
        }
    )*};
}

encoders!(ComputePass, RenderPass, RenderBundleEncoder);
