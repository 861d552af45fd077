//! Descriptors and typed buffers for wgpu 31.
//!
//! | For | Use |
//! |---|---|
//! | the device's features | [`required_features`] |
//! | a shader module, with the specialization baked in | [`shader_module`] |
//! | a shader that wgpu's translator refuses | [`Layout::passthrough`] |
//! | bind group and pipeline layouts | [`Layout`] |
//! | buffers and bind group entries | [`BlockBuffer`], [`bind`] |
//! | immediates, which are the push constants | [`ImmediateBlockExt`] |
//! | vertex buffers | [`VertexBuffers`] |
//!
//! ```
//! # use wgpu_31 as wgpu;
//! use spirv_inlay::wgpu_31::{Error, Layout, shader_module};
//!
//! mod fill {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         layout(local_size_x_id = 0) in;
//!         layout(binding = 3) buffer Values { uint values[]; };
//!         void main() { values[gl_GlobalInvocationID.x] = 1; }
//!     " }
//! }
//!
//! fn pipeline(device: &wgpu::Device) -> Result<wgpu::ComputePipeline, Error> {
//!     let wide = fill::Specialization::new().with_local_size_x(64);
//!     let main = wide.specialize(fill::entry::MAIN)?;
//!     let (layout, _groups) = Layout::new(&main).create(device)?;
//!     Ok(device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
//!         label: None,
//!         layout: Some(&layout),
//!         module: &device.create_shader_module(shader_module(main)?),
//!         entry_point: Some(main.name()),
//!         compilation_options: Default::default(),
//!         cache: None,
//!     }))
//! }
//! ```

mod binding_type;
mod blocks;
mod buffer;
mod features;
mod layout;
mod module;
mod passthrough;
mod resource;
mod vertex;

pub use crate::adapters::error::{Error, ErrorKind};
pub use buffer::BlockBuffer;
pub use features::required_features;
pub use layout::Layout;
pub use module::shader_module;
pub use resource::{ImmediateBlockExt, Resource, bind};
pub use vertex::VertexBuffers;
