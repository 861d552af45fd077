//! Shader modules, typed descriptor writes and vertex input for vulkano 0.35.
//!
//! Generated structs are `BufferContents` already, and vulkano derives pipeline layouts itself.
//!
//! | For | Use |
//! |---|---|
//! | a pipeline stage, specialized | [`load`] |
//! | a module to specialize many times | [`load_module`], [`specialization_constants`] |
//! | a header with its elements | [`HeaderBuffer`] |
//! | descriptor writes | [`write`](fn@write), [`write_elements`] |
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
mod vertex;
mod writes;

pub use buffer::HeaderBuffer;
pub use module::{load, load_module, specialization_constants};
pub use writes::{PushBlockExt, Resource, write, write_elements};

use alloc::boxed::Box;
use alloc::string::String;
use vulkano_0_35::ValidationError;

/// An error as vulkano words its own.
fn invalid(context: &'static str, problem: String) -> Box<ValidationError> {
    Box::new(ValidationError {
        context: context.into(),
        problem: problem.into(),
        ..Default::default()
    })
}
