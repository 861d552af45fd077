//! Pipelines, descriptor sets and shader modules for vulkano 0.35.
//!
//! Generated structs are `BufferContents` already.
//!
//! | For | Use |
//! |---|---|
//! | a [`Pipeline`](crate::Pipeline) | [`ComputePipeline`], [`GraphicsPipeline`]; [`PipelineLayout`] alone |
//! | a [`ShaderSet`](derive@crate::ShaderSet) | [`SetPool`], [`Set`] |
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
//! | vertex input | [`VertexInput`](crate::VertexInput), which is a `VertexDefinition` |
//!
//! ```
//! # use vulkano_0_35 as vulkano;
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

mod buffer;
mod module;
mod pipeline;
mod pushes;
mod set;
mod vertex;
mod writes;

pub use buffer::HeaderBuffer;
pub use module::{load, load_module, specialization_constants};
pub use pipeline::{ComputePipeline, GraphicsPipeline, PipelineLayout};
pub use pushes::{PushBlockExt, layout_info};
pub use set::{Set, SetContents, SetPool, SetRefs, image_format};
pub use writes::{Resource, try_write, write, write_elements};

use crate::adapters::error::Error;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use vulkano_0_35::{Validated, ValidationError};

/// An error as vulkano words its own.
fn invalid(context: &'static str, problem: String) -> Box<ValidationError> {
    Box::new(ValidationError {
        context: context.into(),
        problem: problem.into(),
        ..Default::default()
    })
}

#[doc(hidden)]
impl From<Error> for Box<ValidationError> {
    fn from(error: Error) -> Self {
        invalid("", error.to_string())
    }
}

#[doc(hidden)]
impl<E> From<Error> for Validated<E> {
    fn from(error: Error) -> Self {
        Self::ValidationError(error.into())
    }
}
