use super::set::Vulkano;
use alloc::boxed::Box;
use spirv_inlay_core::adapter::{Convert, VertexStage, vulkan_format};
use spirv_inlay_core::{VertexFormat, VertexInput};
use vulkano::ValidationError;
use vulkano::format::Format;
use vulkano::pipeline::graphics::vertex_input::{
    VertexInputAttributeDescription, VertexInputBindingDescription, VertexInputRate,
    VertexInputState,
};
use vulkano::shader::EntryPoint;

/// Buffers are bound from 0, in order.
impl Convert<VertexInput<'_>, Vulkano> for VertexInputState {
    fn convert(input: VertexInput<'_>) -> Self {
        let bindings = input.buffers().map(|buffer| VertexInputBindingDescription {
            stride: buffer.stride(),
            input_rate: if buffer.is_per_instance() {
                VertexInputRate::Instance { divisor: 1 }
            } else {
                VertexInputRate::Vertex
            },
            ..Default::default()
        });
        let attributes = input.attributes().map(|attribute| {
            let description = VertexInputAttributeDescription {
                binding: attribute.buffer(),
                format: attribute.format().into(),
                offset: attribute.offset(),
                ..Default::default()
            };
            (attribute.location(), description)
        });
        Self::new()
            .bindings((0..).zip(bindings))
            .attributes(attributes)
    }
}

/// vulkano compares the state with the shader when it creates the pipeline.
impl VertexStage<Vulkano> for EntryPoint {
    type Definition = Result<VertexInputState, Box<ValidationError>>;

    fn define(&self, input: VertexInput<'_>) -> Self::Definition {
        Ok(input.into())
    }
}

impl Convert<VertexFormat, Vulkano> for Format {
    fn convert(format: VertexFormat) -> Self {
        vulkan_format!(Self, format)
    }
}
