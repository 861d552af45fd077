use crate::adapters::formats::vulkan_format;
use crate::{VertexFormat, VertexInput};
use alloc::boxed::Box;
use vulkano_0_35::ValidationError;
use vulkano_0_35::format::Format;
use vulkano_0_35::pipeline::graphics::vertex_input::{
    VertexDefinition, VertexInputAttributeDescription, VertexInputBindingDescription,
    VertexInputRate, VertexInputState,
};
use vulkano_0_35::shader::EntryPoint;

/// Buffers are bound from 0, in order.
impl From<VertexInput<'_>> for VertexInputState {
    fn from(input: VertexInput<'_>) -> Self {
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

// SAFETY: the state describes the buffers' structs truly, and vulkano compares it with the shader
// when it creates the pipeline.
unsafe impl VertexDefinition for VertexInput<'_> {
    fn definition(&self, _: &EntryPoint) -> Result<VertexInputState, Box<ValidationError>> {
        Ok((*self).into())
    }
}

impl From<VertexFormat> for Format {
    fn from(format: VertexFormat) -> Self {
        vulkan_format!(Self, format)
    }
}
