//! Pipelines, bind groups and typed buffers for wgpu. `wgpu_30` and `wgpu_31` have the same items.
//!
//! ```
//! use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Error, Set};
//! use spirv_inlay::{Pipeline, Program, ShaderSet};
//!
//! mod double {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         layout(local_size_x = 64) in;
//!         layout(binding = 3) buffer Values { uint items[]; } values;
//!         void main() { if (gl_GlobalInvocationID.x < values.items.length()) values.items[gl_GlobalInvocationID.x] *= 2; }
//!     " }
//! }
//!
//! #[derive(ShaderSet)]
//! #[inlay(matches = double::entry::MAIN)]
//! struct Job { values: BlockBuffer<[u32]> }
//!
//! const DOUBLING: Pipeline<Job> = Pipeline::compute(Program::link(&[double::entry::MAIN]));
//!
//! fn doubled(device: &wgpu::Device, queue: &wgpu::Queue, numbers: &[u32]) -> Result<Vec<u32>, Error> {
//!     let job = Job { values: BlockBuffer::from_slice(device, numbers) };
//!     let invocations = [numbers.len() as u32, 1, 1];
//!     ComputePipeline::new(device, &DOUBLING)?.submit(device, queue, &Set::new(device, &job)?, &(), invocations)?;
//!     job.values.read(device, queue)
//! }
//! # fn main() {}
//! ```
//!
//! | For | Use |
//! |---|---|
//! | the device's features | [`required_features`] |
//! | a [`Pipeline`](spirv_inlay_core::Pipeline) | [`ComputePipeline`], [`GraphicsPipeline`]; [`PipelineLayout`] alone |
//! | a [`ShaderSet`](spirv_inlay_core::ShaderSet) | [`Set`] |
//! | buffers | [`BlockBuffer`] |
//!
//! Without a `Pipeline`, these give the descriptors of a program:
//!
//! | For | Use |
//! |---|---|
//! | a shader module, with the specialization baked in | [`shader_module`] |
//! | a shader that wgpu's translator refuses | [`Layout::passthrough`] |
//! | bind group and pipeline layouts | [`Layout`] |
//! | bind group entries | [`bind`], [`bind_combined`] |
//! | immediates, which are the push constants | [`ImmediateBlockExt`] |
//! | vertex buffers | [`VertexBuffers`] |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod binding_type;
mod browser;
mod buffer;
mod encoder;
mod features;
mod indirect;
mod layout;
mod markers;
mod module;
mod passthrough;
mod pipeline;
mod pipeline_layout;
mod refusals;
mod resource;
mod set;
mod set_layout;
mod sizes;
mod strictness;
mod vertex;

pub use binding_type::image_format;
pub use buffer::{BlockBuffer, Item};
pub use encoder::Encoder;
pub use features::required_features;
pub use layout::Layout;
#[doc(hidden)]
pub use module::TRANSLATOR;
pub use module::shader_module;
pub use pipeline::{ComputePipeline, GraphicsPipeline};
pub use pipeline_layout::PipelineLayout;
pub use resource::{ImmediateBlockExt, Resource, bind, bind_combined};
pub use set::{Set, SetContents, SetRefs};
pub use spirv_inlay_core::{Error, ErrorKind};
pub use vertex::VertexBuffers;
