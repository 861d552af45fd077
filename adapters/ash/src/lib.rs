//! Pipelines, sets and create infos for ash 0.38. You destroy every object yourself.
//!
//! | For | Use |
//! |---|---|
//! | the device's features and extensions | [`Requirements`] |
//! | a [`Pipeline`](spirv_inlay_core::Pipeline) | [`ComputePipeline`], [`GraphicsPipeline`], [`RayTracingPipeline`]; [`PipelineLayout`] alone |
//! | a [`ShaderSet`](spirv_inlay_core::ShaderSet) | [`SetPool`], [`Set`]; [`SetLayout`] for your own pools |
//!
//! Without a `Pipeline`, these give the create infos of a program:
//!
//! | For | Use |
//! |---|---|
//! | a shader module, and its stage with the specialization | [`ShaderStage`] |
//! | set layouts, pools, descriptor writes, push constants | [`Layout`], [`BufferRange`] |
//! | vertex input | [`VertexState`] |
//!
//! ```
//! use ash::vk;
//! use spirv_inlay::ash_0_38::{Layout, ShaderStage};
//!
//! mod fill {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         layout(binding = 3) buffer Values { uint values[]; };
//!         layout(push_constant) uniform Push { uint value; };
//!         void main() { values[gl_GlobalInvocationID.x] = value; }
//!     " }
//! }
//!
//! let stage = ShaderStage::new(fill::entry::MAIN);
//! assert_eq!(stage.module_info().code_size, size_of_val(fill::WORDS));
//!
//! let layout = Layout::new(&fill::entry::MAIN);
//! let values = layout.set_bindings(0)?[0];
//! assert_eq!((values.binding, values.descriptor_type), (3, vk::DescriptorType::STORAGE_BUFFER));
//! assert_eq!(layout.push_constant_ranges()[0].size, 4);
//! # Ok::<(), spirv_inlay::ash_0_38::Error>(())
//! ```

#![no_std]

extern crate alloc;

mod buffer;
mod descriptors;
mod indirect;
mod layout;
mod pipeline;
mod pipeline_layout;
mod requirements;
mod set;
mod set_layout;
mod stage;
mod vertex;
mod writes;

pub use buffer::BufferRange;
pub use descriptors::{
    CombinedImageSampler, InputAttachment, MutableDescriptor, SampledImage, StorageImage,
    image_format,
};
pub use layout::Layout;
pub use pipeline::{ComputePipeline, GraphicsPipeline, RayTracingPipeline};
pub use pipeline_layout::PipelineLayout;
pub use requirements::Requirements;
pub use set::{Set, SetContents, SetPool, SetRefs};
pub use set_layout::SetLayout;
pub use spirv_inlay_core::{Error, ErrorKind};
pub use stage::ShaderStage;
pub use vertex::VertexState;

/// A failed Vulkan call as an [`Error`], for `map_err`.
pub fn failed(result: ash::vk::Result) -> Error {
    Error::new(
        ErrorKind::Driver,
        format_args!("Vulkan failed with {result:?}"),
    )
}
