//! Pipelines, descriptor sets and shader modules for vulkano 0.35.
//!
//! Generated structs are `BufferContents` already.
//!
//! | For | Use |
//! |---|---|
//! | a [`Pipeline`](spirv_inlay_core::Pipeline) | [`ComputePipeline`], [`GraphicsPipeline`]; [`PipelineLayout`] alone |
//! | a [`ShaderSet`](spirv_inlay_core::ShaderSet) | [`SetPool`], [`Set`] |
//!
//! Without a `Pipeline`, vulkano derives the set layouts itself:
//!
//! | For | Use |
//! |---|---|
//! | a pipeline stage, specialized | [`load`] |
//! | a module to specialize many times | [`load_module`], [`specialization_constants`] |
//! | a pipeline layout | [`layout_info`] |
//! | a header with its elements | [`HeaderBuffer`] |
//! | descriptor writes | [`write`](fn@write), [`try_write`], [`write_elements`] |
//! | push constants | [`PushBlockExt`] |
//! | vertex input | [`VertexInput`](spirv_inlay_core::VertexInput)'s `definition` and `into` |
//!
//! ```
//! use spirv_inlay::vulkano_0_35::load;
//! use std::{error::Error, sync::Arc};
//! use vulkano::{device::Device, pipeline::PipelineShaderStageCreateInfo};
//!
//! mod idle {
//!     spirv_inlay::shader! { ty: "compute", src: "
//!         #version 450
//!         layout(local_size_x_id = 0) in;
//!         void main() {}
//!     " }
//! }
//!
//! fn stage(device: Arc<Device>) -> Result<PipelineShaderStageCreateInfo, Box<dyn Error>> {
//!     let wide = idle::Specialization::new().with_local_size_x(64);
//!     Ok(PipelineShaderStageCreateInfo::new(load(device, wide.specialize(idle::entry::MAIN)?)?))
//! }
//! ```

#![no_std]

extern crate alloc;

mod buffer;
mod indirect;
mod module;
mod pipeline;
mod pushes;
mod set;
mod vertex;
mod writes;

pub use buffer::{HeaderBuffer, VertexElements, member};
pub use module::{load, load_module, specialization_constants};
pub use pipeline::{ComputePipeline, GraphicsPipeline, PipelineLayout};
pub use pushes::{PushBlockExt, layout_info};
pub use set::{Set, SetContents, SetPool, SetRefs, image_format};
pub use writes::{Resource, try_write, write, write_elements};

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use spirv_inlay_core::Error;
use vulkano::ValidationError;

/// An error as vulkano words its own.
fn invalid(context: &'static str, problem: String) -> Box<ValidationError> {
    Box::new(ValidationError {
        context: context.into(),
        problem: problem.into(),
        ..Default::default()
    })
}

fn refused(error: Error) -> Box<ValidationError> {
    invalid("", error.to_string())
}
